"""TOML, with errors that a file's author can act on."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import tomli

from trainer.errors import AduqError
from trainer.files.fields import closest
from trainer.files.text import lookalike
from trainer.language.translator import Phrase, excerpt

MAX_DEPTH = 16

Forms = Mapping[str, Phrase]
"""For each key of a kind of file, a sentence that shows how it is written."""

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
_PART_IN_SINGLE_BRACKETS = r"(?m)^[ \t]*\[ *part *\]"
_KEY = re.compile(r"(?<![\w-])([\w-]++)[ \t]*=")
_NEW_STATEMENT = re.compile(r"[ \t]*(?:[\w-]++[ \t]*=|\[\[)")
_LONGEST_QUOTE = 70  # Characters of a line.


def parse_toml(text: str, forms: Forms) -> dict[str, Any]:
    """Return the contents of a TOML text, or raise an error that quotes the line at fault."""
    _check_depth(text)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise _diagnose(text, error, forms) from None
    except ValueError:  # A number is too long for int().
        raise AduqError("long-number") from None


def _diagnose(text: str, error: tomli.TOMLDecodeError, forms: Forms) -> AduqError:
    """Quote the line that cannot be read, and show how its key is written.

    >>> forms = {"guided": Phrase("error.write-like", form="guided = true")}
    >>> try:
    ...     parse_toml("format = 2\\nguided = Yes", forms)
    ... except AduqError as error:
    ...     print(error)
    Line 2: guided = Yes
    That cannot be read. Write it like this: guided = true
    """
    structure = _structure_of(text)
    lines = text.split("\n")
    line = lines[error.lineno - 1]
    bare_line = _structure_of(line)
    if "part" in bare_line and re.search(_PART_IN_SINGLE_BRACKETS, text):
        return AduqError("single-brackets")
    # A curly quote inside a string is harmless, unless it was meant to close the string.
    string_is_left_open = "Illegal character '\\n'" in error.msg
    if code := lookalike(line if string_is_left_open else bare_line):
        return AduqError(code, line=error.lineno)

    starts = _statement_starts(structure[: error.pos])
    key = _key_at_fault(structure, starts, error.pos, forms)
    is_repeated = error.msg.startswith("Cannot overwrite")
    if is_repeated:
        repeated = structure[starts[-1] :].partition("=")[0]
        advice = Phrase("error.key-twice", key=excerpt(repeated.strip()))
    else:
        advice = forms[key] if key else Phrase("error.check-punctuation")

    # A bracket or a text that was left open is noticed only at the next key, or at the end.
    is_at_next_key = _NEW_STATEMENT.match(bare_line) and "=" not in bare_line[: error.colno - 1]
    began_earlier = is_repeated or is_at_next_key or error.pos == len(text)
    number = text.count("\n", 0, starts[-1]) + 1 if began_earlier else error.lineno
    quote = excerpt(lines[number - 1].strip(), _LONGEST_QUOTE)
    return AduqError("toml", line=number, text=quote, advice=advice)


def _statement_starts(structure: str) -> list[int]:
    """Return where each line starts that is not inside a string, a list or a `{ }`."""
    starts = [0]
    depth = 0
    for found in re.finditer(r"[][{}\n]", structure):
        depth += (found[0] in "[{") - (found[0] in "]}")
        if found[0] == "\n" and depth <= 0:
            starts.append(found.end())
    return starts


def _key_at_fault(structure: str, starts: Sequence[int], at: int, forms: Forms) -> str | None:
    """Return the last known key before a fault, or else the word that its line starts with.

    A line with neither is taken to go on from the key above, as the rest of a text would.
    """
    start = starts[-1]
    keys = _KEY.findall(structure[start:at])
    if known := [key for key in keys if key in forms]:
        return str(known[-1])
    if keys:
        return closest(excerpt(keys[0]), forms)
    first_word = re.match(r"[ \t[]*(\w+)", structure[start:])
    if first_word and first_word[1].lower() in forms:
        return first_word[1].lower()
    above = _KEY.match(structure[starts[-2] : start].lstrip()) if len(starts) > 1 else None
    return above[1] if above and above[1] in forms else None


def _structure_of(text: str) -> str:
    """Return some TOML with spaces in place of its strings and comments.

    >>> _structure_of('say = ["[1]", "x"]# [a]')
    'say = [     ,    ]     '
    """
    return re.sub(_STRING_OR_COMMENT, lambda found: " " * len(found[0]), text, flags=re.DOTALL)


def _check_depth(text: str) -> None:
    """Refuse a text that is nested too deeply, before the parser is given it.

    The parser recurses on brackets, and takes quadratic time on dotted keys.
    """
    bare = _structure_of(text)
    depth = 0
    for bracket in re.findall(r"[][{}]", bare):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_DEPTH:
            raise AduqError("too-deep", most=MAX_DEPTH)
    for key_or_value in re.split(r"[\n=,]", bare):
        if key_or_value.count(".") > MAX_DEPTH:
            raise AduqError("too-deep", most=MAX_DEPTH)
