"""The standard streams, whatever is at their other ends."""

import errno
import io
import os
import shutil
import sys
from functools import cache
from typing import TextIO

from trainer.errors import AduqError
from trainer.files.text import encoding_of
from trainer.ui.glyphs import encodable

MAX_LINE = 10_000
NO_MOUSE_SWITCH = "ADUQ_NO_MOUSE"


def is_terminal(stream: TextIO) -> bool:
    if not stream.isatty():
        return False
    if sys.platform == "win32":  # There NUL calls itself a terminal too.
        import ctypes
        import msvcrt

        handle = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(ctypes.c_ulong())))
    return True


def attended() -> bool:
    """Whether a person is at both ends."""
    return is_terminal(sys.stdin) and is_terminal(sys.stdout)


def on_terminal() -> bool:
    """Whether that person's terminal can move its cursor."""
    return attended() and os.environ.get("TERM") not in ("dumb", "unknown")


def page_width() -> int:
    if not is_terminal(sys.stdout):
        return 80
    return max(20, min(shutil.get_terminal_size().columns, 81) - 1)


def write(stream: TextIO, text: str) -> None:
    """Write at once. If the stream is gone or full, end the program."""
    try:
        stream.write(encodable(text, stream.encoding or "utf-8"))
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # For the writes of clean-up.
        # A reader that has had enough, as in `aduq sheet | head -1`, or a closed window.
        gone = error.errno in (errno.EPIPE, errno.EIO, errno.EINVAL)
        sys.exit(0 if gone else f"aduq: {error.strerror}")


@cache
def _input(stdin: TextIO) -> TextIO:
    """Piped input is UTF-8 on every system, unless its first bytes show another Unicode."""
    if isinstance(stdin, io.TextIOWrapper) and not is_terminal(stdin):
        start = stdin.buffer.peek(4)[:4] if isinstance(stdin.buffer, io.BufferedReader) else b""
        stdin.reconfigure(encoding=encoding_of(start), errors="replace", newline=None)
    return stdin


def read_line() -> str:
    """One line of standard input. One past the limit is dropped without being held in memory."""
    stdin = _input(sys.stdin)
    line = stdin.readline(MAX_LINE + 1)
    if not line:
        raise EOFError
    if len(line) > MAX_LINE and not line.endswith("\n"):
        while line and not line.endswith("\n"):
            line = stdin.readline(1 << 20)
        raise AduqError("long-line", most=MAX_LINE)
    return line.rstrip("\r\n").removeprefix("\ufeff")
