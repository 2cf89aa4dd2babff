"""The full screen. `application` alone knows the terminal; the rest turns keys into frames."""
