"""Driving the full screen without a terminal."""

from tests.support import text_of
from trainer.views.text import length

SIZES = [(40, 12), (60, 20), (80, 24), (200, 60)]


def shown(navigator, size=(80, 24)):
    lines = navigator.frame(*size)
    navigator.painted()
    assert len(lines) == size[1], text_of(lines)
    assert max(map(length, lines)) <= size[0], text_of(lines)
    return text_of(lines)


def everything_shown(navigator, size):
    """Every line that scrolling brings into sight."""
    frames = [shown(navigator, size)]
    for key in ("pageup", "pagedown"):
        while navigator.press(key) or shown(navigator, size) != frames[-1]:
            frames.append(shown(navigator, size))
    return "\n".join(frames)
