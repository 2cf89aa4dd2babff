"""What is kept on disk: a log of facts, from which everything else is worked out."""
