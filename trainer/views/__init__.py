"""Pure functions from state to styled text."""
