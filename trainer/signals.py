"""Ending in good order when the system asks the program to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_STATUS_BASE = 128  # A shell reports an end by signal N as the status 128 + N.


def is_heeded(number: int) -> bool:
    """Whether a signal is ours to handle. `nohup` and a shell's `&` leave some to be ignored."""
    return signal.getsignal(number) is not signal.SIG_IGN


def stop_signals() -> list[signal.Signals]:
    """Return the signals that end the program, other than Ctrl-C. Windows has no SIGHUP."""
    known = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    return [number for number in known if is_heeded(number)]


def exit_status(number: int) -> int:
    return _STATUS_BASE + number


def _unwind(number: int, _: FrameType | None) -> None:
    if number == signal.SIGINT:
        raise KeyboardInterrupt
    sys.exit(exit_status(number))


@contextmanager
def unwinding_on_signals() -> Iterator[None]:
    """Make a stop signal or Ctrl-C raise an exception at once, within this block.

    That rolls back any transaction, removes any half-written file and restores the terminal.
    """
    heeded = filter(is_heeded, [*stop_signals(), signal.SIGINT])
    earlier = {number: signal.signal(number, _unwind) for number in heeded}
    try:
        yield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
