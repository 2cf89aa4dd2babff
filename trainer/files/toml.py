"""TOML, with errors that a file's author can act on."""

import re
from collections.abc import Mapping
from typing import Any

import tomli

from trainer.errors import AduqError
from trainer.files.fields import closest
from trainer.files.text import lookalike
from trainer.language.translator import LANGUAGES, Phrase, excerpt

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
_KEY = re.compile(r"(?<![\w.-])([\w-]++)(?:\.\w++)?[ \t]*=")  # Of `say.en`, it gives `say`.
_NEW_STATEMENT = re.compile(r"[ \t]*(?:[\w.-]++[ \t]*=|\[\[)")
_CLOSED_BY_NEXT_TEXT = re.compile(r'\n[ \t]*+[\w.]++[ \t]*=[ \t]*"""\Z')
_BAD_ESCAPES = ("Unescaped '\\'", "Invalid hex value", "Escaped character")  # As tomli words them.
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
    lines = text.split("\n")
    line = lines[error.lineno - 1]
    bare_line = _structure_of(line)
    if "part" in bare_line and re.search(_PART_IN_SINGLE_BRACKETS, text):
        return AduqError("single-brackets")
    # A curly quote inside a string is harmless, unless it was meant to close the string.
    string_is_left_open = "Illegal character '\\n'" in error.msg
    meant_to_close = line.rstrip(" ,]}")[-1:] if string_is_left_open else ""
    if code := lookalike(bare_line + meant_to_close):
        return AduqError(code, line=error.lineno)

    structure = _structure_of(text)
    at = _place_of_fault(text, structure, error)
    if _is_repeated_key(error):
        advice = _advice_on_repeat(structure[:at])
    elif error.msg.startswith(_BAD_ESCAPES):
        advice = Phrase("error.backslash")
    elif key := _key_at_fault(structure, at, forms):
        advice = forms[key]
    else:
        advice = Phrase("error.check-punctuation")

    number = text.count("\n", 0, at) + 1
    quote = excerpt(lines[number - 1].strip(), _LONGEST_QUOTE)
    return AduqError("toml", line=number, text=quote, advice=advice)


def _is_repeated_key(error: tomli.TOMLDecodeError) -> bool:
    return error.msg.startswith("Cannot overwrite")


def _place_of_fault(text: str, structure: str, error: tomli.TOMLDecodeError) -> int:
    """Return where the parser stopped or, if the fault began earlier, the end of its key.

    A repeated key is noticed only after its value. A bracket or a text that was left open is
    noticed at the next key, or at the end. Three quotes are closed by those of the next text.
    """
    for string in re.finditer(_STRING_OR_COMMENT, text[: error.pos], flags=re.DOTALL):
        if _CLOSED_BY_NEXT_TEXT.search(string[0]):
            return string.start()
    bare_line = _structure_of(text.split("\n")[error.lineno - 1])
    is_at_next_key = _NEW_STATEMENT.match(bare_line) and "=" not in bare_line[: error.colno - 1]
    if not (_is_repeated_key(error) or is_at_next_key or error.pos == len(text)):
        return error.pos
    start = _statement_starts(structure[: error.pos])[-1]
    first_line, _, _ = structure[start : error.pos].partition("\n")
    key, equals, _ = first_line.partition("=")
    return start + len(key + equals)


def _advice_on_repeat(structure: str) -> Phrase:
    """Say what to do about the key that some TOML ends in, which was given before."""
    above, _, line = structure.rpartition("\n")
    key = excerpt(line.strip(" \t=[]"))
    text_key, _, language = key.partition(".")
    if language in LANGUAGES:
        return Phrase("error.language-twice", key=text_key)
    is_in_a_part = "[[" in above
    return Phrase("error.key-twice" if is_in_a_part else "error.top-key-twice", key=key)


def _statement_starts(structure: str) -> list[int]:
    """Return where each line starts that is not inside a string, a list or a `{ }`."""
    starts = [0]
    depth = 0
    for found in re.finditer(r"[][{}\n]", structure):
        depth += (found[0] in "[{") - (found[0] in "]}")
        if found[0] == "\n" and depth <= 0:
            starts.append(found.end())
    return starts


def _key_at_fault(structure: str, at: int, forms: Forms) -> str | None:
    """Return the last known key before a fault, or else the one that its line seems to start with.

    A line with neither, under a line that ends in a text, is taken for the rest of that text.
    """
    *earlier_starts, start = _statement_starts(structure[:at])
    if known := [key for key in _KEY.findall(structure[start:at]) if key in forms]:
        return str(known[-1])
    line = structure[start:].partition("\n")[0]
    if label := re.match(r"([\w -]++)[=:]", line.lstrip()):
        return closest(excerpt(label[1]), forms)
    first_word = re.match(r"[ \t[]*(\w+)", line)
    if first_word and first_word[1].lower() in forms:
        return first_word[1].lower()
    above = structure[earlier_starts[-1] : start].strip() if earlier_starts else ""
    key_of_text = _KEY.fullmatch(above)  # A text has been blanked, so only its key is left.
    return key_of_text[1] if key_of_text and key_of_text[1] in forms else None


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
