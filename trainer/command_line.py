"""Commands written out so that they can be pasted into the system's shell."""

import os
import re
import shlex
from collections.abc import Sequence

_NEEDS_NO_QUOTES = re.compile(r"--[\w-]+|\w[\w\\/:.-]*")
_ACTIVE_IN_DOUBLE_QUOTES = re.compile(r'[$`"\u201c-\u201e]|\\$')  # In one shell, or in both.
_SINGLE_QUOTE = re.compile(r"['\u2018-\u201b]")  # PowerShell takes a curly one for a straight one.


def command_line(*arguments: object) -> str:
    words = list(map(str, arguments))
    return for_windows(words) if os.name == "nt" else shlex.join(["aduq", *words])


def for_windows(arguments: Sequence[str]) -> str:
    """Write a command that means the same in cmd and in PowerShell, as either may be in use.

    If there is none, write PowerShell's, with a comment that says so.

    >>> print(for_windows(["stats", "--profile", "Tom&Jerry"]))
    aduq stats --profile "Tom&Jerry"
    >>> print(for_windows(["stats", "--profile", "A$AP"]))
    aduq stats --profile 'A$AP' # for PowerShell
    """
    to_quote = [word for word in arguments if not _NEEDS_NO_QUOTES.fullmatch(word)]
    may_name_a_variable = "".join(to_quote).count("%") > 1  # In cmd, as %PATH% does.
    if may_name_a_variable or any(map(_ACTIVE_IN_DOUBLE_QUOTES.search, to_quote)):
        words = [_in_single_quotes(word) if word in to_quote else word for word in arguments]
        return " ".join(["aduq", *words, "# for PowerShell"])
    words = [f'"{word}"' if word in to_quote else word for word in arguments]
    return " ".join(["aduq", *words])


def _in_single_quotes(word: str) -> str:
    """Quote a word so that PowerShell expands nothing in it. A quote within it is doubled."""
    doubled = _SINGLE_QUOTE.sub(lambda quote: 2 * quote[0], word)
    return f"'{doubled}'"
