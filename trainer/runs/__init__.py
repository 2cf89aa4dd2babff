"""The quiz state machine, and the modes that feed it: a file for each kind of run."""
