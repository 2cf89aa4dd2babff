"""Files that people write: lessons and rules."""
