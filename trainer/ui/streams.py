"""The standard streams, whatever is at their other ends."""

import errno
import io
import os
import shutil
import sys
from collections.abc import Callable
from typing import Any, TextIO

from trainer.errors import AduqError
from trainer.files.text import encoding_of

if sys.platform == "win32":
    import ctypes
    import msvcrt

MAX_LINE = 10_000
_FIRST_READ = 64 * 1024  # Bytes.
_SKIPPED_AT_ONCE = 1024 * 1024  # Characters of a line that is too long.
_FEWEST_CELLS = 20
_PAGE_CELLS = 80
_UNDECODABLE = "\ufffd"  # What the decoder puts in place of bytes that it cannot read.
_BYTE_ORDER_MARK = "\ufeff"


def is_terminal(stream: TextIO) -> bool:
    if not stream.isatty():
        return False
    if sys.platform == "win32":  # There NUL calls itself a terminal too.
        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        mode = ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return True


def attended() -> bool:
    """Whether a person is at both ends."""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def can_move_cursor() -> bool:
    return os.environ.get("TERM") not in ("dumb", "unknown")


def on_terminal() -> bool:
    """Whether that person's terminal can move its cursor."""
    return attended() and can_move_cursor()


def terminal_width() -> int:
    """Return the cells that a line may take. The last column is left, as some terminals wrap it."""
    return max(_FEWEST_CELLS, shutil.get_terminal_size().columns - 1)


def page_width() -> int:
    """Return the cells that text is wrapped to. A pipe always gets the same."""
    if is_terminal(sys.stdout):
        return min(terminal_width(), _PAGE_CELLS)
    return _PAGE_CELLS


def write(stream: TextIO, text: str) -> None:
    """Write at once. If the stream is gone or full, end the program."""
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # For the writes of clean-up.
        # A reader that has had enough, as in `aduq sheet | head -1`, or a closed window.
        gone = error.errno in (errno.EPIPE, errno.EIO, errno.EINVAL)
        sys.exit(0 if gone else f"aduq: {error.strerror}")


class _Announcing(io.RawIOBase):
    """A stream that calls a function before each read, as that read may have to wait."""

    def __init__(self, source: io.BufferedIOBase, before_reading: Callable[[], None]) -> None:
        self._source = source
        self._before_reading = before_reading

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._before_reading()
        return self._source.readinto1(buffer)


def open_input(before_reading: Callable[[], None]) -> TextIO:
    """Open standard input. A pipe's encoding is that of the first text to arrive."""
    source = getattr(sys.stdin, "buffer", None)
    if not source or is_terminal(sys.stdin):
        return sys.stdin
    buffer = io.BufferedReader(_Announcing(source, before_reading), _FIRST_READ)
    return io.TextIOWrapper(buffer, encoding_of(buffer.peek()), errors="replace")


def read_line(stdin: TextIO) -> str:
    """Read one line. One that is past the limit is dropped without being held in memory."""
    line = stdin.readline(MAX_LINE + 1)
    if not line:
        raise EOFError
    if len(line) > MAX_LINE and not line.endswith("\n"):
        while line and not line.endswith("\n"):
            line = stdin.readline(_SKIPPED_AT_ONCE)
        raise AduqError("long-line", most=MAX_LINE)
    if _UNDECODABLE in line:
        raise AduqError("mixed-encoding")
    return line.rstrip("\r\n").removeprefix(_BYTE_ORDER_MARK)
