"""TOML, with errors that a file's author can act on."""

import re
import tomllib
from typing import Any

from trainer.errors import AduqError
from trainer.files.text import lookalike

MAX_DEPTH = 16

# Each kind of string also matches when it is left open, as the text may not be valid TOML.
_STRING_OR_COMMENT = "|".join(
    [
        r'"""(?:\\.|.)*?(?:"{3,5}|\Z)',  # A string of several lines, with escapes.
        r"'''.*?(?:'{3,5}|\Z)",  # A string of several lines, without escapes.
        r'"(?:\\.|[^"\\\n])*"?',  # A string of one line, with escapes.
        r"'[^'\n]*'?",  # A string of one line, without escapes.
        r"#[^\n]*",  # A comment.
    ]
)
_PART_IN_SINGLE_BRACKETS = r"^[ \t]*\[ *part *\]"


def parse_toml(text: str) -> dict[str, Any]:
    """Return the contents of a TOML text, or raise the likeliest reason why it is not valid."""
    _check_depth(text)
    try:
        return tomllib.loads(text)
    except ValueError as error:  # Besides TOMLDecodeError, a number too long for int().
        raise _diagnose(text, str(error)) from None


def _diagnose(text: str, message: str) -> AduqError:
    r"""Turn a message of tomllib's into an error that names the line and the likely cause.

    >>> error = _diagnose("a = 1\nb = \u201cx\u201d", "Invalid value (at line 2, column 5)")
    >>> error.code, error.facts["line"]
    ('curly-quotes', 2)
    """
    reason, _, place = message.partition(" (at ")
    lines = text.split("\n")
    numbered = re.match(r"line (\d+)", place)
    # A message with no line's number is taken to be about the end of the text.
    number = int(numbered[1]) if numbered else len(lines)
    line = lines[number - 1]
    bare_line = _without_strings_and_comments(line)

    if "part" in bare_line and re.search(_PART_IN_SINGLE_BRACKETS, text, re.MULTILINE):
        return AduqError("single-brackets")

    # A curly quote inside a string is harmless, unless it was meant to close the string.
    string_is_left_open = "Illegal character '\\n'" in reason
    suspect = line if string_is_left_open else bare_line
    return AduqError(lookalike(suspect) or "toml", line=number, reason=reason)


def _without_strings_and_comments(text: str) -> str:
    """Return only the structure of some TOML.

    >>> _without_strings_and_comments('say = ["[1|2]", "x"]# [a.b]')
    'say = [, ]'
    """
    return re.sub(_STRING_OR_COMMENT, "", text, flags=re.DOTALL)


def _check_depth(text: str) -> None:
    """Refuse a text that is nested too deeply, before tomllib is given it.

    tomllib recurses on brackets, and takes quadratic time on dotted keys.
    """
    bare = _without_strings_and_comments(text)
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_DEPTH:
            raise AduqError("too-deep", most=MAX_DEPTH)
    for key_or_value in re.split(r"[\n=,]", bare):
        if key_or_value.count(".") > MAX_DEPTH:
            raise AduqError("too-deep", most=MAX_DEPTH)
