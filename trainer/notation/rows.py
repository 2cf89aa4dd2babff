"""What a row of cells is: a divider, a title, or seats under a heading."""

import re
from collections.abc import Sequence
from itertools import zip_longest
from string import ascii_lowercase

from trainer.errors import AduqError
from trainer.language.spelling import means, pattern
from trainer.language.translator import excerpt
from trainer.notation.cells import Cell, Kind, Token, tokenize
from trainer.notation.seats import size_of

Row = Sequence[str]
"""The texts of a line's cells."""


def says(heading: str, word: str) -> bool:
    """Whether a heading has one of the spellings of a word."""
    return bool(re.search(rf"(?i)(?<![^\W\d]){pattern(word)}(?![^\W\d])", heading))


def is_divider(line: str) -> bool:
    if line.strip("-=_*~:|+,; \t"):
        is_fence = line.strip().rstrip(ascii_lowercase) == "```"
        return is_fence or (len(line) < 9 and means(line, "versus"))
    return bool(re.search(r"[-=_*~]{3}", line))


def is_title(row: Row) -> bool:
    """Whether a row has nothing that could be a seat, or what is left of one."""
    if re.match(r"[^\W\d]+:", row[0]) and says(row[0].partition(":")[0], "aside"):
        return not re.search(r"\d[| ]\d\b", row[0])  # Such as `Date: 3/1/2027`.
    try:
        if any(token.tile for cell in row for token in tokenize(cell)):
            return False
    except AduqError:
        return False
    cells = list(map(tokenize, row))
    kinds = {token.kind for cell in cells for token in cell}
    if any(sum(len(t.text) for t in c if t.kind is Kind.NUMBER) > 1 for c in cells):
        return False
    is_labelled = len(cells) == 1 and cells[0][1:] and kinds & {Kind.LABEL, Kind.SEAT}
    return Kind.DEAL in kinds or not (is_labelled or kinds & {Kind.DASH, Kind.SITS_OUT})


def is_numbered(title: Row) -> bool:
    """Whether a title is a deal's, such as `Round 12`, and not the heading of some columns."""
    return bool(re.search(rf"(?i){pattern('deal')} ?#?\d", title[0]))


def skipped(number: int, line: str) -> AduqError:
    return AduqError("skipped-heading", line=number, text=excerpt(line.strip()))


def cells_of(row: Row, heading: Row = ()) -> list[Cell]:
    """Return the tokens of a row's cells, less a bullet and what is about the whole deal."""
    cells: list[Cell] = []
    for text, above in zip_longest(row, heading[: len(row)], fillvalue=""):
        of_totals = above and says(above, "total") and not says(above, "tile")
        if of_totals and re.fullmatch(r"\d{0,2}|-", text):
            cells += [(Token(Kind.NUMBER, text),)] * text.isdecimal()
        elif not (above and says(above, "aside")) or re.search(r"\d[| ]\d\b", text):
            cell = tokenize(text)
            if above and size_of(cell) == 2 and re.fullmatch(rf"(?i){pattern('seat')} ?\d", above):
                cell = (Token(Kind.SEAT, above), *cell)
            if not cells:
                cell = tuple(token for token in cell if token.kind is not Kind.DEAL)
                # Before more than one seat, a dash could as well be a seat itself.
                if cell[1:] and cell[0].kind is Kind.DASH and size_of(cell) <= 4:
                    cell = cell[1:]
            if cell or not re.search(r"\d", text):  # It held only a deal's number or a time stamp.
                cells.append(cell)
    return cells
