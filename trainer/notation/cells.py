"""Cutting a line into cells, and a cell into tokens.

Runs of spaces are collapsed first. After that every pattern either consumes what it looks at or
looks a bounded way ahead, so the time is linear in the text.
"""

import csv
import re
import unicodedata
from collections.abc import Iterable
from enum import IntEnum, auto
from functools import cache, lru_cache
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.tiles import ENDS, MAX_TOTAL, Tile
from trainer.language.spelling import pattern, spellings
from trainer.language.translator import excerpt

MAX_TEXT = 10_000
_TOTALS_AND_YEARS = {str(n) for n in (*range(10, MAX_TOTAL + 1), *range(2020, 2070))}


class Kind(IntEnum):
    """The kinds of token."""

    TILE = auto()
    NUMBER = auto()  # A seat's number, or a total or a value.
    SUM = auto()  # What follows `=`: some arithmetic, or the hand again.
    DASH = auto()  # A seat that sits out, or a bullet.
    SITS_OUT = auto()
    SEAT = auto()  # As in `Seat 3`.
    DEAL = auto()  # As in `Round 12`.
    LABEL = auto()  # Words that end in a colon or an arrow.
    WORD = auto()
    CITED = auto()  # A tile that a remark names.


class Token(NamedTuple):
    """One piece of a cell."""

    kind: Kind
    text: str
    tile: Tile | None = None

    @property
    def may_be_number(self) -> bool:
        """Whether it is written in digits that could as well be a total or a year."""
        return self.text in _TOTALS_AND_YEARS


Cell = tuple[Token, ...]

# Unicode has each domino both ways round, lying and standing. Editors curl quotes and dashes, and
# chats wrap text in marks of its direction.
_SPELLINGS = {
    **{first + n: f"[{n // 7}|{n % 7}]" for first in (0x1F031, 0x1F063) for n in range(49)},
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0x2500, 0x2550], "-"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0xFE0E, 0xFE0F, 0xFEFF], ""),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2060, 0x206A)], ""),
    0x2192: "->",
}
_FLAGS = re.VERBOSE | re.IGNORECASE
_DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}"
_TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:[ ]?[ap]m)?"
_ARROW = r"(?:-{1,3}|=)>"
_BRACKETED = r"(?:[\[(][ ]?\d[ ]?[-|/:+ ][ ]?\d[ ]?[\])]|\[\d\d\])"
_END = r"(?![-|/:]?\d|[-|/]?[^\W\d]|[|/]|\.\d)"
_DECORATION = re.compile(
    rf"""^[ ]?(?:[*>\u00b7\u2022\u2023\u25aa\u25cf\u25e6][ ])?
    (?: \[ (?=[^\]]{{0,30}}?\d[:.]\d\d) [^\]]{{4,40}} \]  # A chat's time stamp.
      | (?:{_DATE},?[ ])? {_TIME} (?:,?[ ]{_DATE})? [ ] (?:-[ ])? (?=[^\W\d]) )?
    | \*\* | ` | \\(?=\|)""",
    _FLAGS,
)
_WORDLESS = re.compile(
    rf"""(?P<empty> [,;][ ]?[,;] ) | (?P<bullet> [,;][ ]?-[ ](?![,;]) )
    | (?P<LABEL> \+\d\d?[ ][\d -]{{8,18}} ):  # A chat gives a stranger's phone number.
    | [ ,;+&"'#)] | [.!](?!\d) | -{{3,}}+(?!>)
    | (?P<tile> {_BRACKETED} | \d (?:[ ]?[-|/+][ ]?|:) \d {_END} )
    | (?P<digits> \d++ {_END} ) | \( (?P<NUMBER> \d\d? ) \)
    | (?P<DASH> --?(?![->\d]) )""",
    re.VERBOSE,
)


@cache
def _word(name: str) -> str:
    return rf"(?:{pattern(name)}(?![^\W\d]|[ ]?:))"


@cache
def _worded() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return the patterns of a sum and of any other token. They need every language's words."""
    ends = "|".join(_word(f"number.{end}") for end in ENDS)
    filler = rf"(?:(?:{pattern('is-worth')}|{pattern('total')}):?[ ]?)"
    term = r"\d{1,3} (?:[ ]?[-+][ ]?\d{1,3} (?=[ ]?(?:[=,;().]|-{1,3}>|$)))? (?![|/:\d])"
    statement = rf"""(?: (?:{_ARROW}|=|{_word("or")}|\((?!\d.?\d?\)))[ ]? {filler}? | {filler} )
        (?P<SUM> {_BRACKETED}[ ]?(?:\+|{_word("and")})?[ ]?{_BRACKETED} | {term} )
        (?:[ :]{{0,2}}\(?{_word("qiu")})?"""
    month, number = pattern("month"), r"[ ]?\#?\d{1,3} (?!\d|[-|/]\d)"
    token = rf"""(?P<stamp> {_DATE} | {_TIME} | \d\d?[-/]{month} | {month}[-/]\d\d? ) (?!\w)
        | (?P<SEAT> {pattern("seat")}{number} )
        | (?P<DEAL> {pattern("deal")}{number} (?:[ ]{pattern("of")}[ ]\d+)? )
        | {_word("double")}[ ]? (?P<double> \d{_END} | {ends} )
        | (?P<SITS_OUT> {_word("sits-out")} ) | (?P<joint> {_word("and")} )
        | {_word("is-worth")}(?=[ ]?[\[(\d]) | (?P<colon> : | = | {_ARROW} )
        | (?P<WORD> \( | .(?:(?!{_ARROW}|:(?!\d\b[^|/-])|[ ,;=()\["]).)*+ )"""
    return re.compile(statement, _FLAGS), re.compile(token, _FLAGS)


def respell(text: object) -> str:
    """Return a text with one spelling for each character and each line ending."""
    if not isinstance(text, str):
        raise AduqError("type", given=excerpt(repr(text)), wanted="str")
    if len(text) > MAX_TEXT:
        raise AduqError("long-line", most=MAX_TEXT)
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_SPELLINGS)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def split_cells(line: str) -> list[str]:
    """Cut a respelt line at its strongest separator, and drop any empty cells at its end."""
    line = "\t".join(" ".join(piece.split()) for piece in line.split("\t"))
    line = _DECORATION.sub("", line).strip(" ")
    if line.startswith("|"):  # A row of a Markdown table.
        line = re.sub(r"(?<!\d)\||\|(?!\d)", "\t", line[1:])
    if "," in line:
        line = re.sub(r"([\[(] ?\d) ?, ?(\d ?[\])])", r"\1|\2", line)
    if any(map(str.isalpha, line := line.rstrip(" \t,;"))):
        line = re.sub(rf"(?i)(?<=[ \d\]]){_word('versus')}\.?", ";", line)
        line = re.sub(rf"(?i)(?<=\d){pattern('and')}(?=\d)", " ", line)
    unquoted = "".join(line.split('"')[::2])
    separator = next((each for each in ";\t" if each in unquoted), ",")
    cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    cells = [" ".join(cell.strip().replace("\t", ",").split()) for cell in cells]
    while cells and not cells[-1].strip("."):
        cells.pop()
    return cells


@lru_cache(maxsize=1024)
def tokenize(cell: str) -> Cell:
    """Return the tokens of a cell, or raise an error for something that is almost a tile."""
    tokens: list[Token] = []
    in_remark = False
    at, words = 0, None  # Where some words began that may prove to be a label, and in which token.
    while at < len(cell):
        after_hand = tokens[-1].kind in (Kind.TILE, Kind.SUM) if tokens else cell[0] in "=oa"
        found = _WORDLESS.match(cell, at) or (after_hand and _worded()[0].match(cell, at))
        found = found or _worded()[1].match(cell, at)
        assert found
        name, start, at = found.lastgroup, at, found.end()
        if name == "joint":  # Unless it comes before a second tile, it is a name such as Dan.
            name = None if tokens or re.fullmatch(r" ?\S{1,9}", cell[at : at + 11]) else "WORD"
        if name == "DASH" and words and re.match(r" [\[(\d]", cell[at : at + 2]):
            name = "colon"
        in_remark |= after_hand and (name == "colon" or found[0] == "(")
        if name == "colon" and words and not in_remark and len(tiles_in(tokens[words[1] :])) < 2:
            tokens[words[1] :] = [Token(Kind.LABEL, cell[words[0] : start].strip())]
        elif name == "colon":  # After a hand it opens a remark, as a bracket does.
            tokens += [Token(Kind.WORD, found[0])] * in_remark
        elif name:
            if name == "WORD" and (after_hand or not words):
                words = start, len(tokens)
            more = _tokens(name, found[found.lastgroup or 0])
            tokens += [Token(Kind.CITED, t.text) if in_remark and t.tile else t for t in more]
        if name in ("colon", "SITS_OUT", "SUM", "SEAT", "DEAL"):
            words = None
    return tuple(tokens)


def tiles_in(tokens: Iterable[Token]) -> list[Tile]:
    return [token.tile for token in tokens if token.tile]


def _tokens(name: str, text: str) -> list[Token]:
    digits = [int(digit) for digit in re.findall(r"\d", text)]
    if name == "tile":
        return [Token(Kind.TILE, text, Tile(*digits))]
    if name == "digits":
        if len(digits) % 2 or len(digits) > 40 or max(digits) not in ENDS:
            return [Token(Kind.NUMBER, text)]
        return [
            Token(Kind.TILE, text, Tile(*ends))
            for ends in zip(digits[::2], digits[1::2], strict=True)
        ]
    if name == "double":
        (end,) = digits or (n for n in ENDS if text.casefold() in spellings(f"number.{n}"))
        return [Token(Kind.TILE, f"[{end}|{end}]", Tile(end, end))]
    if name == "stamp":  # Spreadsheets make dates and times of tiles such as 2-5 and 2:5.
        if all(int(n) in ENDS for n in re.findall(r"\b\d\d?\b", text)[:2]):
            raise AduqError("date", text=text)
        return []
    if name in ("empty", "bullet"):
        raise AduqError("empty-seat" if name == "empty" else "dash-ambiguous")
    if name == "WORD" and re.search(r"\d\W\d|[\[\]|\U0001f030-\U0001f093]|^\W*\d+\D?\d*\W*$", text):
        raise AduqError("tile", text=excerpt(text))
    return [Token(Kind[name], text)]
