"""Stage 1: lines become cells, by a separator, the bars of a Markdown row, or gaps of spaces.

Every pattern here either consumes what it looks at or looks a bounded way ahead, so the time is
linear in the text.
"""

import csv
import re
import unicodedata
from bisect import bisect_right
from functools import cache
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.language.spelling import means, pattern
from trainer.language.translator import excerpt
from trainer.notation.plain import plain_seat

MAX_TEXT = 10_000  # Characters, of one line and of all the lines of one table.

BAR = "|"
GAP = "  "
UNCUT = ""  # The separator of a line that is one seat in the plain form.

DATE = r"\d{1,4}[-/.]\d\d?[-/.]\d{2,4}"
TIME = r"\d\d?[:.]\d\d(?:[:.]\d\d)?(?:[ ]?[ap]\.?[ ]?m\b\.?)?+"

_LYING_DOMINOES = 0x1F031  # Unicode has each domino both ways round, lying and standing.
_STANDING_DOMINOES = 0x1F063
_RESPELLINGS = {
    **{
        first + 7 * one + other: f"[{one}|{other}]"
        for first in (_LYING_DOMINOES, _STANDING_DOMINOES)
        for one in range(7)
        for other in range(7)
    },
    # The corners and joints of a drawn box, and then its sides.
    **dict.fromkeys(range(0x2500, 0x2571), "+"),
    **dict.fromkeys([0x2502, 0x2503, 0x2551], "|"),
    **dict.fromkeys([0x2500, 0x2501, 0x2550], "-"),
    # Editors curl dashes, quotes and arrows.
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    0x2192: "->",
    # Chats wrap text in invisible marks, such as those of its direction.
    **dict.fromkeys([0x200B, 0x200E, 0x200F, 0xFE0E, 0xFE0F, 0xFEFF], ""),
    **dict.fromkeys([*range(0x202A, 0x202F), *range(0x2060, 0x206A)], ""),
}

_FLAGS = re.VERBOSE | re.IGNORECASE
_BRACKETED_STAMP = r"\[ (?=[^\]]{0,30}?\d[:.]\d\d) [^\]]{4,40} \]"
_OPENING = re.compile(
    rf"""^[ ]? (?:[*>\u00b7\u2022\u2023\u25aa\u25cf\u25e6][ ])?  # A bullet, and a chat's stamp.
    (?: {_BRACKETED_STAMP}
      | (?:{DATE},?[ ])? {TIME} (?:,?[ ]{DATE})? (?: [ ]-[ ] | :[ ] | [ ](?=[^\W\d]) ) )?
    """,
    _FLAGS,
)
_QUOTE_MARKS = re.compile(r"^ ?(?:> ?)+")
_EMPHASIS = re.compile(r"\*\*|`|(?<![\w*])\*(?=[^\s*])|(?<=[^\s*])\*(?![\w*])")
_PAIR_WITH_A_COMMA = re.compile(r"([\[(] ?\d) ?, ?(\d ?[\])])")
_BAR_BETWEEN_CELLS = re.compile(r"^\||(?<![\d\\])[^\W\d]\||\|[^\W\d]| \| ")
_TILE_OR_BAR = re.compile(r"\\\||(?<![-/:+\d])\d\|\d(?![-/:+\d])|\[ ?\d ?\| ?\d ?\]|(?P<bar>\|)")
_SPACED_TILE = re.compile(r"(?<![-/:+|\w])(\d) \| (\d)(?![-/:+|\w])")
_MARKDOWN_DASHES = re.compile(r":?-+:?")
_PIECE = re.compile(r"\S+(?: \S+)*")


class InputLine(NamedTuple):
    """One line of a text, with its cells."""

    number: int
    text: str  # As it was written, but for the spelling of its characters.
    cells: tuple[str, ...]
    separator: str = ","
    is_divider: bool = False
    in_lesson: bool = False

    @property
    def is_blank(self) -> bool:
        return not self.cells and not self.is_divider

    @property
    def quoted(self) -> str:
        """Enough of it for the user to recognise."""
        return excerpt(" ".join(self.text.split()))

    def by_gaps(self) -> "InputLine":
        """Return the line cut at gaps of two spaces or more, if nothing else has cut it."""
        if len(self.cells) != 1 or self.separator in (BAR, UNCUT):
            return self
        return self._replace(
            cells=tuple(map(_undecorated, _PIECE.findall(self.text))), separator=GAP
        )

    def under(self, heading: "InputLine") -> list[str]:
        """Return the line's cells as a heading's separator cuts them, at least one for each column.

        >>> heading = read_line(1, "Name    Hand       Town").by_gaps()
        >>> read_line(2, "        2-4 3-3    Solo, Java").under(heading)
        ['', '2-4 3-3', 'Solo, Java']
        """
        if heading.separator == GAP:
            cells = _lined_up(self.text, heading.text)
        elif heading.separator in (BAR, self.separator):
            cells = list(self.cells)
        else:
            cells = _split_at(heading.separator, _undecorated(self.text))
        return cells + [""] * (len(heading.cells) - len(cells))


class LineReader:
    """Reads lines in turn. It remembers the line above, as a Markdown divider depends on that."""

    def __init__(self) -> None:
        self._row_above: InputLine | None = None  # If it is the first of a run of rows with bars.
        self._is_among_bars = False
        self._markdown_columns = 0  # Set by a divider, until its table ends.

    def read(self, number: int, text: str) -> InputLine:
        text = _QUOTE_MARKS.sub("", respell(text))
        if BAR not in text:
            self._row_above = None
            self._is_among_bars = False
            self._markdown_columns = 0
            return read_line(number, text)
        if self._row_above and (columns := _markdown_divider(text, self._row_above)):
            self._row_above = None
            self._markdown_columns = columns
            return InputLine(number, text, (), is_divider=True)
        if self._markdown_columns:
            return _markdown_row(number, text, self._markdown_columns)
        line = read_line(number, text)
        self._row_above = line if line.separator == BAR and not self._is_among_bars else None
        self._is_among_bars = line.separator == BAR
        return line


def respell(text: object) -> str:
    """Return a text with one spelling for each character and each line ending."""
    if not isinstance(text, str):
        raise AduqError("type", given=excerpt(repr(text)), wanted="str")
    if len(text) > MAX_TEXT:
        raise AduqError("long-line", most=MAX_TEXT)
    spelt = text
    if not text.isascii():
        spelt = unicodedata.normalize("NFKC", text).translate(_RESPELLINGS)
    if len(spelt) > 2 * MAX_TEXT:  # One character can stand for as many as 18.
        raise AduqError("long-line", most=MAX_TEXT)
    return spelt.replace("\r\n", "\n").replace("\r", "\n")


def check_table_size(characters: int) -> None:
    """Refuse a text that is far longer than any table, before the layouts spend time on it."""
    if characters > MAX_TEXT:
        raise AduqError("long-table", most=MAX_TEXT)


def read_line(number: int, text: str) -> InputLine:
    """Cut a respelt line at its strongest separator: a bar, a semicolon, a tab or a comma.

    A seat in the plain form is not cut.

    >>> read_line(1, "[10:32] **Ani**: 2-4, 3-3; Budi: 1-5 0-6;").cells
    ('Ani: 2-4, 3-3', 'Budi: 1-5 0-6')
    """
    if _is_divider(text):
        return InputLine(number, text, (), is_divider=True)
    line = _undecorated(text)
    if plain_seat(whole := line.replace("\\|", BAR).rstrip(" \t,;.")):
        return InputLine(number, text, (whole,), UNCUT)
    if BAR in line and _has_bars_between_cells(line):
        return InputLine(number, text, _trimmed(_split_at_bars(line)), BAR)
    line = line.replace("\\|", BAR).rstrip(" \t,;")
    if any(map(str.isalpha, line)):
        line = _with_words_as_separators(line)
    unquoted = "".join(line.split('"')[::2])
    separator = next((each for each in ";\t" if each in unquoted), ",")
    return InputLine(number, text, _trimmed(_split_at(separator, line)), separator)


def _is_divider(text: str) -> bool:
    if not text.strip("-=_*~:|+,; \t"):
        return bool(re.search(r"[-=_*~]{3}", text))
    is_code_fence = bool(re.fullmatch(r"\s*```[a-z]*\s*", text))
    return is_code_fence or (len(text) < 9 and text.strip().isalpha() and means(text, "versus"))


def _undecorated(text: str) -> str:
    """Collapse runs of spaces, and remove a bullet, a chat's time stamp and Markdown's emphasis."""
    line = "\t".join(" ".join(piece.split()) for piece in text.split("\t"))
    line = _EMPHASIS.sub("", _OPENING.sub("", line, count=1)).strip(" ")
    if ":" in line or "." in line:
        line = _closing_stamp().sub("", line)
    if "," in line:
        line = _PAIR_WITH_A_COMMA.sub(r"\1|\2", line)
    return line


def is_time(text: str) -> bool:
    """Whether a text is only the time of a chat's message, such as `- Today at 8:28 PM`."""
    return bool(re.fullmatch(rf"{_when()}|{DATE}", text.strip(" -\u00b7[]"), _FLAGS))


@cache
def _when() -> str:
    return rf"(?: (?:{pattern('day')}|{DATE}) ,?[ ] ){{0,3}} {TIME}"


@cache
def _closing_stamp() -> re.Pattern[str]:
    """Return the pattern of a stamp after a name: `, [23/04/2025 21:35]` or `- Today at 21:35`."""
    return re.compile(rf"(?: ,?[ ]{_BRACKETED_STAMP} | [ ][-\u00b7][ ]{_when()} ) $", _FLAGS)


def _with_words_as_separators(line: str) -> str:
    """Turn the `vs` between two seats into a semicolon, and the `dan` of `04dan45` into a space."""
    line = re.sub(rf"(?i)(?<=[ \d\]]){pattern('versus')}(?![^\W\d]| ?:)\.?", ";", line)
    return re.sub(rf"(?i)(?<=\d){pattern('and')}(?=\d)", " ", line)


def _split_at(separator: str, line: str) -> list[str]:
    cells = next(
        csv.reader([line.replace("\n", " ")], delimiter=separator, skipinitialspace=True), []
    )
    return [" ".join(cell.strip().replace("\t", ",").split()) for cell in cells]


def _trimmed(cells: list[str]) -> tuple[str, ...]:
    """Drop the empty cells at the end of a row, which spreadsheets add, and a closing stop."""
    while cells and not cells[-1].strip("."):
        cells.pop()
    return tuple(cells)


def _has_bars_between_cells(line: str) -> bool:
    """Whether a line has a bar that is not the middle of a tile."""
    return bool(_BAR_BETWEEN_CELLS.search(_SPACED_TILE.sub(r"\1|\2", line)))


def _split_at_bars(line: str) -> list[str]:
    """Cut at each bar but those of tiles, which people seldom escape as Markdown wants."""
    cut = _TILE_OR_BAR.sub(lambda found: "\n" if found["bar"] else found[0], line.removeprefix(BAR))
    return [cell.replace("\\|", BAR).strip() for cell in cut.split("\n")]


def _markdown_divider(text: str, row_above: InputLine) -> int:
    """Return how many columns a Markdown divider has, or 0 if the line is none."""
    cells = [cell.strip() for cell in text.strip().strip(BAR).split(BAR)]
    if not all(map(_MARKDOWN_DASHES.fullmatch, cells)):
        return 0
    is_heading_above = not row_above.cells or any(map(str.isalpha, row_above.text))
    if set(cells) == {"-"} and not is_heading_above:
        raise AduqError("divider-or-seat")
    return len(cells)


def _markdown_row(number: int, text: str, columns: int) -> InputLine:
    """Cut a row at every bar that is not escaped, if that gives as many cells as its table has."""
    if re.fullmatch(r"[-=+| ]*\+[-=+| ]*", text):  # The bottom of a drawn box.
        return InputLine(number, text, (), is_divider=True)
    line = _undecorated(text)
    inner = re.sub(r"^\||(?<!\\)\|$", "", line)
    cells = [cell.replace("\\|", BAR).strip() for cell in re.split(r"(?<!\\)\|", inner)]
    if len(cells) != columns:
        cells = _split_at_bars(line)
    return InputLine(number, text, _trimmed(cells), BAR)


def _lined_up(text: str, heading: str) -> list[str]:
    """Cut a line at its gaps, and put each piece in the column of a heading that it stands in."""
    pieces = list(_PIECE.finditer(text))
    starts = [column.start() for column in _PIECE.finditer(heading)]
    if len(pieces) == len(starts):
        return [_undecorated(piece[0]) for piece in pieces]
    cells = [""] * len(starts)
    for piece in pieces:
        # Going by a piece's first few characters allows for one that is set a little to the left.
        place = piece.start() + min(len(piece[0]) - 1, 2)
        column = max(bisect_right(starts, place) - 1, 0)
        cells[column] = f"{cells[column]} {piece[0]}"
    return [_undecorated(cell) for cell in cells]
