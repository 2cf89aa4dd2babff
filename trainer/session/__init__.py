"""The one quiz state machine, and the modes that feed it."""

# Here, so that home and the command line can offer them without importing the modes.
PRACTICE_DEALS = 15
SPRINT_SECONDS = 60
MAX_SECONDS = 3600
