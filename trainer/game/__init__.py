"""The game itself: pure functions and immutable values."""
