"""Cutting a text into the tokens of a table."""

import re
import unicodedata
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.tiles import ENDS, Tile
from trainer.language.spelling import pattern, spellings
from trainer.language.translator import excerpt

MAX_TEXT = 10_000


class Kind(Enum):
    """The kinds of token."""

    TILE = auto()
    DASH = auto()  # It is a seat that sits out, or a bullet.
    SITS_OUT = auto()
    LABEL = auto()
    STATEMENT = auto()  # What follows `=`: a sum, or the hand again.
    COMMA = auto()
    TAB = auto()  # Or the end of a line.
    SEMICOLON = auto()  # Or `vs`, or the end of an item in a list.
    UNREADABLE = auto()  # It is the last token, and holds the error.


SEPARATORS = (Kind.COMMA, Kind.TAB, Kind.SEMICOLON)


class Token(NamedTuple):
    """One piece of a table's text."""

    kind: Kind
    text: str = ""
    tile: Tile | None = None
    error: AduqError | None = None


# Unicode has each domino both ways round, lying and standing. Editors curl quotes and dashes.
_SPELLINGS = {
    **{
        first + 7 * left + right: f"[{left}|{right}]"
        for first in (0x1F031, 0x1F063)
        for left in range(7)
        for right in range(7)
    },
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0xFE0E, 0xFE0F, 0xFEFF], ""),
    0x2192: "->",
}

_BRACKETED = r"[\[(] \s* (?: \d{1,9} (?: \s*[-|/:+,]\s* | \s+ ) \d{1,9} | \d\d ) \s* [\])]"
_ARROW = r"(?:-{1,3}|=)>"
_TILES = re.compile(
    rf"""
      {_BRACKETED}
    | (?: \d \s*[-|/:+]\s* \d | \d{{1,9}} [-|/:] \d{{1,9}} ) (?![-|/:\d])
    | \d+ (?![-|/:\d])
    """,
    re.VERBOSE,
)
_PUNCTUATION = re.compile(
    r"""
      (?P<SEMICOLON> ; ) | (?P<TAB> [\t\n] ) | (?P<COMMA> , ) | (?P<DASH> - (?![\d>]) )
    | [^\S\t\n]+ | [+&"'] | [.!] (?=[\s"]*(?:[;\t\n]|$))
    """,
    re.VERBOSE,
)
_LABEL = re.compile(rf'(\d*[^\W\d_][^:,;|\[\]"\t\n]{{0,79}}?)(?::|\s*{_ARROW})')
_TILE_IN_A_NAME = re.compile(r"(?<!\w)\d\W?\d(?!\d*[^\W\d])")
_HAND_IN_A_NAME = re.compile(r"\d\W?\d(?:\W*|and|dan)\d\W?\d\W+\w", re.IGNORECASE)


def respell(text: object) -> str:
    """Return a text with one spelling for each character and each line ending."""
    if not isinstance(text, str):
        raise AduqError("type", given=excerpt(repr(text)), wanted="str")
    if len(text) > MAX_TEXT:
        raise AduqError("long-line", most=MAX_TEXT)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SPELLINGS)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _word(name: str) -> str:
    return rf"(?:(?<![^\W\d]){pattern(name)}(?![^\W\d]))"


@cache
def _words() -> re.Pattern[str]:
    """Return the pattern of the tokens that hold words, for which every language must be read."""
    ends = "|".join(_word(f"number.{end}") for end in ENDS)
    filler = rf"(?:{_word('is-worth')}[ ]*)"
    term = (
        r"\d{1,9} (?: [ ]* (?: \+[ ]*\d{1,9} | -[ ]*[12]0 ) (?=[ ]*(?:[=;,\t\n]|$)) )? (?![|/:\d])"
    )
    return re.compile(
        rf"""
          (?: {_ARROW} | = | ,[ ]*{_word("or")} ) [ ]* {filler}*
          (?P<STATEMENT> {_BRACKETED} [ ]* (?:\+|{_word("and")})? [ ]* {_BRACKETED} | {term} | $ )
          (?: [ :]* \(? {_word("qiu")} \)? )?
        | {_word("double")} [ ]* (?P<double> \d(?![-|/:\d]) | {ends} )
        | (?P<SITS_OUT> {_word("sits-out")} )
        | (?P<SEMICOLON> {_word("versus")} \.? )
        | {_word("and")} | {filler}
        """,
        re.VERBOSE | re.IGNORECASE,
    )


@cache
def _dates() -> re.Pattern[str]:
    month = rf"{pattern('month')}\b"
    numeric = r"\d{1,2}([-/.])\d{1,2}\1\d{2,4}\b|\d{4}([-/])\d\d?\2\d\d?|\d\d?:\d\d:\d\d"
    return re.compile(rf"\b(?:{numeric}|\d\d?[-/ .]{month}|{month}[-/ .]\d\d?\b)", re.IGNORECASE)


def find_date(text: str) -> str | None:
    """Return anything in a text that a spreadsheet may have made of a tile such as 2-5."""
    return found[0] if (found := _dates().search(text)) else None


def tokenize(text: str) -> list[Token]:
    """Return the tokens of a respelt text, up to the first thing that is none."""
    tokens: list[Token] = []
    at = 0
    while at < len(text):
        try:
            at, more = _next(text, at, starts_cell=not tokens or tokens[-1].kind in SEPARATORS)
        except AduqError as error:
            date = find_date(text[at : at + 24])
            return [
                *tokens,
                Token(Kind.UNREADABLE, error=AduqError("date", text=date) if date else error),
            ]
        tokens += more
    return tokens


def _next(text: str, at: int, *, starts_cell: bool) -> tuple[int, list[Token]]:
    """Read what stands at a place, and return where it ends. A gap gives no token."""
    may_be_word = text[at].isalpha() or text.startswith(("=", "->", "--", ", or", ", atau"), at)
    word = _words().match(text, at) if may_be_word else None
    label = _LABEL.match(text, at) if starts_cell or not text[at].isdigit() else None
    if label and _is_label(label, word, starts_cell):
        return label.end(), [Token(Kind.LABEL, label[1])]
    if found := _TILES.match(text, at):
        return found.end(), [Token(Kind.TILE, tile=tile) for tile in _tiles(found[0])]
    if not (found := word or _PUNCTUATION.match(text, at)):
        raise AduqError("tile", text=excerpt(re.split(r"[\s;]", text[at:])[0]))
    if not (name := found.lastgroup):
        return found.end(), []
    if name == "double":
        return found.end(), [Token(Kind.TILE, tile=_double(found[name]))]
    return found.end(), [Token(Kind[name], found[name])]


def _is_label(label: re.Match[str], word: re.Match[str] | None, starts_cell: bool) -> bool:
    """Whether a text is a name. One may begin with our words, as Dan does, but not hide a seat."""
    has_colon = label[0].endswith(":")
    if (_HAND_IN_A_NAME if has_colon else _TILE_IN_A_NAME).search(label[1]):
        return False
    if not word or (has_colon and word.end() >= label.end(1)):
        return True
    return starts_cell and not word.lastgroup


def _tiles(text: str) -> list[Tile]:
    """Read a tile with something between its ends, or a run of digits that are each an end."""
    numbers = re.findall(r"\d+", text)
    ends = numbers if len(numbers) == 2 else list(numbers[0])
    if len(ends) % 2:
        raise AduqError("odd-digits" if len(ends) > 1 else "tile", text=excerpt(text))
    return [Tile(int(one), int(other)) for one, other in zip(ends[::2], ends[1::2], strict=True)]


def _double(end: str) -> Tile:
    spelt = (n for n in ENDS if end.lower() in spellings(f"number.{n}"))
    pips = int(end) if end.isdecimal() else next(spelt, -1)
    return Tile(pips, pips)
