"""The layout in which one line holds a whole table, perhaps under the heading of its columns."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.language.translator import excerpt
from trainer.notation import words
from trainer.notation.cells import InputLine
from trainer.notation.headings import (
    Role,
    are_one_hands_tiles,
    as_heading,
    names_columns,
    role_of,
    seat_number,
)
from trainer.notation.layouts.finish import Found, finish
from trainer.notation.layouts.margins import skipped_heading
from trainer.notation.layouts.misfit import at_line
from trainer.notation.playing import speaks_of_sitting_out
from trainer.notation.rows import has_several_seats, read_row, size_of, tokenize_row
from trainer.notation.seats import (
    MAX_NAME,
    Seat,
    Seating,
    check_name,
    check_sum,
    in_seat,
    quoted,
    read_seat,
)
from trainer.notation.tokens import (
    WORDS_FOR_OUT,
    Cell,
    Kind,
    Notation,
    Token,
    as_holding,
    tiles_in,
    tokenize,
)
from trainer.notation.unused import ASIDES, check_unused, check_unused_cells


class TableRow(NamedTuple):
    """The seats on one line, and the headings of the columns that gave none."""

    seats: list[Seat]
    unused_columns: list[str]


class _Column(NamedTuple):
    """One cell of a line, with what stands over it."""

    heading: str
    text: str

    @property
    def role(self) -> Role:
        return role_of(self.heading)


def table_a_line(lines: Sequence[InputLine], notation: Notation) -> Seating | None:
    """One line holds every seat. A heading may say which of its cells do.

    >>> from trainer.notation.pasted import read_one_table
    >>> print(read_one_table(["Seat 2,Seat 1,Bet", "1-5 0-6,2-4 3-3,5000"]).table)
    [2|4] [3|3]; [1|5] [0|6]
    """
    lines = [line for line in lines if line.cells]
    place = _first_with_several_seats(lines, notation)
    if place is None:
        return None
    line = lines[place]
    heading = _heading_over(line, lines[:place])
    with at_line(line):
        row = read_table_row(line, heading, notation)
    if len(row.seats) < 2:
        return None
    above = [each for each in lines[:place] if not heading or each.number != heading.number]
    remarks = [skipped_heading(heading), *unused_columns(row.unused_columns)] if heading else []
    found = [Found(seat, line) for seat in row.seats]
    return finish(found, above, lines[place + 1 :], notation, remarks)


def _first_with_several_seats(lines: Sequence[InputLine], notation: Notation) -> int | None:
    for place, line in enumerate(lines):
        if has_several_seats(tokenize_row(line.cells, notation)):
            return place
    return None


def _heading_over(line: InputLine, above: Sequence[InputLine]) -> InputLine | None:
    """Return the nearest line above that names the columns, or else the last, if it fits."""
    headings = [as_heading(each) for each in reversed(above)]
    naming = [heading for heading in headings if heading and names_columns(heading)]
    candidates = filter(None, [*naming, *headings[:1]])
    return next((heading for heading in candidates if _stands_over(heading, line)), None)


def _stands_over(heading: InputLine, line: InputLine) -> bool:
    """Whether a heading has a column for each cell of a line, and is not just a title above it."""
    cells = line.under(heading)
    return len(cells) == len(heading.cells) and sum(map(bool, cells)) > 1


def unused_columns(headings: Sequence[str]) -> list[AduqError]:
    """Return a remark that names some columns, if there are any."""
    names = quoted(headings)
    return [AduqError("unused-columns", n=len(names), texts=names)] if names else []


def read_table_row(line: InputLine, heading: InputLine | None, notation: Notation) -> TableRow:
    """Read a pasted line that holds a whole table."""
    if heading:
        return _read_under_heading(line, heading, notation)
    seats = _a_seat_a_cell(line, notation) or _seats_and_notes(line, notation)
    _check_names(seats, line)
    return TableRow(seats, [])


def _a_seat_a_cell(line: InputLine, notation: Notation) -> list[Seat]:
    """Read the plainest row, in which each cell is just one seat. For any other, return no seat."""
    seats = [_plain_seat(text, notation) for text in line.cells]
    return [seat for seat in seats if seat] if all(seats) else []


@lru_cache(maxsize=4096)  # There are few hands, and a long input has each many times.
def _plain_seat(text: str, notation: Notation) -> Seat | None:
    tokens = tokenize(text, notation)
    match [token.kind for token in tokens]:
        case [Kind.TILE, Kind.TILE] | [Kind.LABEL, Kind.TILE, Kind.TILE] | [Kind.DASH]:
            with suppress(AduqError):
                return read_seat(tokens)
    return None


def _seats_and_notes(line: InputLine, notation: Notation) -> list[Seat]:
    notes = [text for text in line.cells if _is_note(text)]
    seats = read_row(tokenize_row([text for text in line.cells if text not in notes], notation))
    seats[-1] = seats[-1]._replace(unused=(*seats[-1].unused, *notes))
    return seats


def _is_note(text: str) -> bool:
    """Whether a cell such as `Pot: 5000` is about the deal, and holds no seat."""
    if not text[:1].isalpha() or not words.opens_with(text, "aside"):
        return False
    tokens = tokenize(text, Notation.PAIRS)
    return not size_of(tokens) and not any(token.kind is Kind.DEAL for token in tokens)


def _check_names(seats: Sequence[Seat], line: InputLine) -> None:
    """Refuse a row with names if it leaves a doubt.

    A seat may be named like a note. The dash in `Hands - 24 33 15 06` may be a seat, and a lone
    `fold` may be said of the seat before.
    """
    if not any(seat.name for seat in seats):
        return
    has_dash = "-" in (cell.strip() for cell in line.cells) or " - " in line.text
    has_unnamed_hand = any(seat.hand and not (seat.name or seat.number) for seat in seats)
    for seat in seats:
        if seat.name and has_unnamed_hand and f"{seat.name.rstrip(' -')} -" in line.text:
            raise AduqError("dash-ambiguous")
        check_name(seat)
        if seat.digits and words.is_only(seat.name, *ASIDES):
            raise AduqError("not-a-seat")
        if not (seat.hand or seat.name or seat.number or has_dash):
            raise AduqError("may-be-out", text=line.quoted)


def _read_under_heading(line: InputLine, heading: InputLine, notation: Notation) -> TableRow:
    texts = zip_longest(heading.cells, line.under(heading), fillvalue="")
    columns = [_Column(*pair) for pair in texts]
    named = [column for column in columns if column.role in (Role.SEAT, Role.TILES)]
    if named:  # The heading is evidence enough that whatever stands under it is tiles.
        notation = Notation.ANY
    holding = named or _columns_with_seats(columns, notation)
    others = [column for column in columns if column not in holding and column.text]
    while holding and not holding[-1].text:
        holding.pop()
    # Under a heading, digits that are run together are no weaker than any others.
    seats = [seat._replace(digits="") for seat in read_row(_labelled_cells(holding, notation))]
    _check_others(others, seats, notation)
    totals = [column for column in others if _is_total(column)]
    if _check_totals(totals, seats):
        others = [column for column in others if column not in totals]
    return TableRow(seats, [column.heading or column.text for column in others])


def _columns_with_seats(columns: Sequence[_Column], notation: Notation) -> list[_Column]:
    """Return the columns that a heading does not show to hold something else."""

    def may_hold_seat(column: _Column) -> bool:
        if column.role is Role.OTHER:
            is_number_sign = words.is_only(column.heading, "number-sign") or column.heading == "#"
            return not is_number_sign
        # A title with a comma in it is no heading, so even under `Game`, a plain hand is a seat.
        tiles = [token for token in tokenize(column.text, notation) if token.is_tile]
        return column.role is not Role.TOTAL and len({tile.text for tile in tiles}) == 2

    return [column for column in columns if may_hold_seat(column)]


def _labelled_cells(columns: Sequence[_Column], notation: Notation) -> list[Cell]:
    """Return the tokens of some columns. A whole seat gets its heading as its number or name."""
    cells = [as_holding(tokenize(column.text, notation)) for column in columns]
    if max(map(len, map(tiles_in, cells)), default=0) == 1:
        sized = [
            column.heading for column, cell in zip(columns, cells, strict=True) if tiles_in(cell)
        ]
        if not are_one_hands_tiles(sized):
            raise AduqError("tile-a-column")
    labelled = []
    for column, cell in zip(columns, cells, strict=True):
        is_bare_seat = size_of(cell) == 2 and bool(size_of(cell[:1]))
        is_name = column.role is Role.OTHER and 0 < len(column.heading) <= MAX_NAME
        if is_bare_seat and seat_number(column.heading) is not None:
            cell = (Token(Kind.SEAT, column.heading), *cell)
        elif is_bare_seat and is_name and tiles_in(cell):
            cell = (Token(Kind.LABEL, column.heading), *cell)
        elif tiles_in(cell) and speaks_of_sitting_out(column.heading):
            raise AduqError("may-be-out", text=excerpt(column.heading))
        labelled.append(cell)
    return labelled


def _check_others(others: Sequence[_Column], seats: Sequence[Seat], notation: Notation) -> None:
    """Refuse an unused column that may hold another hand, or that says who has folded."""
    for column in others:
        tokens = tokenize(column.text, Notation.MARKED)
        says_folded = any(token.kind in WORDS_FOR_OUT for token in tokens)
        is_money = column.text.isdecimal() and not words.mentions(column.heading, "seat", "tile")
        is_headed_out = speaks_of_sitting_out(column.heading) and not is_money  # As `Cash out` is.
        is_about_playing = column.role is Role.PLAYS or is_headed_out
        if says_folded or (is_about_playing and column.text != "-"):
            raise AduqError("may-be-out", text=f"{column.heading}: {column.text}")
        check_unused(column.text, seats, notation)
    check_unused_cells((column.text for column in others if column.role is Role.OTHER), seats)


def _is_total(column: _Column) -> bool:
    return column.role is Role.TOTAL and column.text.isdecimal() and len(column.text) <= 2


def _check_totals(totals: Sequence[_Column], seats: Sequence[Seat]) -> bool:
    """Check the totals against the hands if there is one for each, and return whether there is."""
    hands = [(place, seat.hand) for place, seat in enumerate(seats, 1) if seat.hand]
    if len(totals) != len(hands):
        return False
    for (place, hand), total in zip(hands, totals, strict=True):
        try:
            check_sum(total.text, list(hand))
        except AduqError as cause:
            raise in_seat(place, cause) from None
    return True
