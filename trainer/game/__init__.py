"""The game itself, and the questions that are asked about it. Nothing here has any state."""
