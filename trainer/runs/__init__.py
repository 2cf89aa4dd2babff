"""The quiz state machine, the modes that feed it, and the path that leads from one to the next."""
