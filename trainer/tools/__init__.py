"""The tools that ask nothing and store nothing: the referee, and sheets to print."""
