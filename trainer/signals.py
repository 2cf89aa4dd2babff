"""Ending in good order when the system asks the program to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
"""Windows has no SIGHUP."""


def _exit(number: int, _: FrameType | None) -> None:
    sys.exit(128 + number)


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Make a stop signal or Ctrl-C raise an exception at once, within this block.

    That rolls back any transaction, removes any half-written file and restores the terminal.
    """
    earlier = {number: signal.signal(number, _exit) for number in STOP_SIGNALS}
    earlier[signal.SIGINT] = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
