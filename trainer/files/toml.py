"""TOML, with errors that a file's author can act on."""

import re
import tomllib
from itertools import accumulate
from typing import Any

from trainer.errors import AduqError
from trainer.files.text import lookalike

MAX_DEPTH = 16

_STRING_OR_COMMENT = (
    r'''"""(?:\\.|.)*?(?:"{3,5}|\Z)|\'\'\'.*?(?:'{3,5}|\Z)'''
    r"""|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?|#[^\n]*"""
)


def parse_toml(text: str) -> dict[str, Any]:
    _check_depth(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:  # Besides TOMLDecodeError, a number too long for int().
        reason, _, place = str(error).partition(" (at ")
        lines = text.split("\n")
        number = int(found[1]) if (found := re.match(r"line (\d+)", place)) else len(lines)
        bare = _bare(lines[number - 1])
        if re.search(r"^[ \t]*\[ *part *\]", text, re.MULTILINE) and "part" in bare:
            raise AduqError("single-brackets") from None
        # A string left open may be one that a curly quote was meant to close.
        suspect = lines[number - 1] if "Illegal character '\\n'" in reason else bare
        raise AduqError(lookalike(suspect) or "toml", line=number, reason=reason) from None


def _bare(text: str) -> str:
    return re.sub(_STRING_OR_COMMENT, "", text, flags=re.DOTALL)


def _check_depth(text: str) -> None:
    """tomllib recurses on brackets and takes quadratic time on dotted keys, so look first."""
    bare = _bare(text)
    brackets = accumulate(1 if mark in "[{" else -1 for mark in re.findall(r"[][{}]", bare))
    dots = (key.count(".") for key in re.split(r"[\n=,]", bare))
    if max(0, *brackets, *dots) > MAX_DEPTH:
        raise AduqError("too-deep", most=MAX_DEPTH)
