"""Commands written out so that they can be pasted into the system's shell."""

import os
import re
import shlex
from collections.abc import Sequence

AS_WRITTEN = "--%"
"""After this, PowerShell hands on the line as cmd does. From cmd, it reaches us and is dropped."""

_NEEDS_NO_QUOTES = re.compile(r"--[\w-]+|\w[\w\\/:.-]*")
_ACTIVE_IN_QUOTES = re.compile(r'[$`%"\u201c\u201d\u201e]|\\$')  # In one shell, or in both.


def command_line(*arguments: object) -> str:
    words = list(map(str, arguments))
    return for_windows(words) if os.name == "nt" else shlex.join(["aduq", *words])


def for_windows(arguments: Sequence[str]) -> str:
    """Write a command that means the same in cmd and in PowerShell, as either may be in use.

    >>> print(for_windows(["stats", "--profile", "Tom&Jerry"]))
    aduq stats --profile "Tom&Jerry"
    >>> print(for_windows(["stats", "--profile", "A$AP"]))
    aduq --% stats --profile "A$AP"
    """
    words = [word if _NEEDS_NO_QUOTES.fullmatch(word) else _quoted(word) for word in arguments]
    if any(map(_ACTIVE_IN_QUOTES.search, arguments)):
        words.insert(0, AS_WRITTEN)
    return " ".join(["aduq", *words])


def _quoted(word: str) -> str:
    """Put a word in double quotes. A `%` is left outside them, so that it names no variable.

    >>> print(_quoted("a%PATH%b"))
    "a"%"PATH"%"b"
    """
    return "%".join(map(_in_quotes, word.split("%")))


def _in_quotes(text: str) -> str:
    """Windows reads a doubled quote as one, and halves any backslashes that precede a quote."""
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", text).replace('"', '""')
    return f'"{escaped}"'
