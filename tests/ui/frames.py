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


def look(navigator, clock, seconds):
    """Let time pass as it does on a terminal, where every change is painted at once."""
    end = clock.seconds + seconds
    while navigator.screens:
        navigator.frame(*navigator.size)
        navigator.painted()
        if clock.seconds >= end:
            break
        clock.wait(max(min(navigator.deadline or end, end) - clock.seconds, 1e-9))


def everything_shown(navigator, size):
    """Every line that scrolling brings into sight."""
    frames = [shown(navigator, size)]
    for key in ("pageup", "pagedown"):
        while navigator.press(key) or shown(navigator, size) != frames[-1]:
            frames.append(shown(navigator, size))
    return "\n".join(frames)
