"""The full screen. `application` and `surface` know the terminal; the rest is keys and frames."""
