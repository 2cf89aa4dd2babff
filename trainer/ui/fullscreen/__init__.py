"""The full screen. `application` and `surface` alone know the terminal."""
