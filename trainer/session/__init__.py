"""The one quiz state machine, and the modes that feed it."""
