"""The game itself: pure, with no prose and no I/O."""
