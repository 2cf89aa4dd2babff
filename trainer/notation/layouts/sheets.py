"""The layouts of a sheet: a seat a row under a heading, and a seat a column."""

from collections.abc import Sequence
from itertools import chain, takewhile, zip_longest
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.notation.cells import InputLine
from trainer.notation.headings import (
    Role,
    are_one_hands_tiles,
    as_heading,
    heads_tiles,
    role_of,
    roles_of,
)
from trainer.notation.layouts.finish import Found, finish
from trainer.notation.layouts.margins import skipped_heading
from trainer.notation.layouts.misfit import DirectionError, at_line
from trainer.notation.layouts.records import Sheet, cell_at, tile_tokens, with_name_or_number
from trainer.notation.layouts.table_a_line import unused_columns
from trainer.notation.rows import size_of
from trainer.notation.seats import Seat, Seating, quoted, read_seat
from trainer.notation.tokens import Notation, tiles_in, tokenize
from trainer.notation.unused import check_unused


def seat_a_row(lines: Sequence[InputLine], notation: Notation) -> Seating | None:
    """A heading names the columns of tiles, and each row under it is one seat.

    The other columns give no tile.

    >>> from trainer.notation.pasted import read_one_table
    >>> seating = read_one_table(["Wins,Name,Hand", "5,Ani,2-4 3-3", "3,Budi,1-5 0-6"])
    >>> print(seating.table, seating.remarks[-1])
    [2|4] [3|3]; [1|5] [0|6] A column was not used: "Wins".
    """
    lines = [line for line in lines if line.cells]
    for place, line in enumerate(lines):
        heading = as_heading(line)
        if heading and Role.TILES in roles_of(heading.cells):
            return _read_rows(lines[:place], heading, lines[place + 1 :], notation)
    return None


def _read_rows(
    above: Sequence[InputLine], heading: InputLine, rest: Sequence[InputLine], notation: Notation
) -> Seating | None:
    records = [line.under(heading) for line in rest]
    sheet = Sheet(heading.cells, records, in_lesson=heading.in_lesson)
    count = len(records)
    while count and sheet.is_footer(records[count - 1]):
        count -= 1
    found = []
    for place, (line, record) in enumerate(zip(rest[:count], records, strict=False), 1):
        with at_line(line):
            if sheet.is_footer(record):
                raise AduqError("not-a-seat")
            found.append(Found(sheet.read(record, place), line))
    if not any(each.seat.hand for each in found):
        return None
    with at_line(heading):
        sheet.check_others([each.seat for each in found])
    remarks = [skipped_heading(heading), *unused_columns(sheet.unused)]
    return finish(found, above, rest[count:], notation, remarks)


def seat_a_column(lines: Sequence[InputLine], notation: Notation) -> Seating | None:
    """Each column is one seat. Either its rows have labels, or it has a name over its two tiles.

    >>> from trainer.notation.pasted import read_one_table
    >>> print(read_one_table([",Ani,Budi", "Tile 1,2-4,1-5", "Tile 2,3-3,0-6", "Bet,50,20"]).table)
    [2|4] [3|3]; [1|5] [0|6]
    >>> print(read_one_table(["Seat 1  Seat 2", "2-4     1-5", "3-3     0-6"]).table)
    [2|4] [3|3]; [1|5] [0|6]
    """
    lines = [line for line in lines if line.cells]
    return _labelled_rows(lines, notation) or _names_over_tiles(lines, notation)


def _labelled_rows(lines: Sequence[InputLine], notation: Notation) -> Seating | None:
    """Read a sheet whose headings run down its first column, by turning it on its side."""
    rows = [line.by_gaps() for line in lines]
    tile_rows = [place for place, row in enumerate(rows) if _is_labelled_tiles(row)]
    if not tile_rows:
        return None
    model = rows[tile_rows[0]]

    def is_of_the_sheet(row: InputLine) -> bool:
        return row.separator == model.separator and len(row.cells) > 1

    first = tile_rows[0] - len(list(takewhile(is_of_the_sheet, reversed(rows[: tile_rows[0]]))))
    end = tile_rows[0] + len(list(takewhile(is_of_the_sheet, rows[tile_rows[0] :])))
    widest = max(rows[first:end], key=lambda row: len(row.cells))
    grid = [line.under(widest) for line in lines[first:end]]
    headings, *records = zip_longest(*grid, fillvalue="")
    if len(records) < 2 or len(tile_rows) > 2:
        return None
    sheet = Sheet(headings, records, in_lesson=model.in_lesson)
    with at_line(model):
        found = [Found(sheet.read(record, n), model) for n, record in enumerate(records, 1)]
        sheet.check_others([each.seat for each in found])
    unused = [AduqError("unused-rows", texts=quoted(sheet.unused))] if sheet.unused else []
    return finish(found, lines[:first], lines[end:], notation, unused)


def _is_labelled_tiles(row: InputLine) -> bool:
    """Whether a row is a label such as `Tile 1`, and then the tiles of two seats or more."""
    label, *cells = row.cells
    holdings = [cell for cell in cells if size_of(tile_tokens(cell))]
    return role_of(label) is Role.TILES and len(holdings) > 1


class _Grid(NamedTuple):
    """Two rows of single tiles, in which each column makes a hand."""

    above: Sequence[InputLine]
    heading: InputLine | None
    rows: Sequence[InputLine]
    seats: dict[int, Seat]  # By column.
    below: Sequence[InputLine]


def _names_over_tiles(lines: Sequence[InputLine], notation: Notation) -> Seating | None:
    """Read two rows of single tiles by their columns, if the line above shows that they are seats.

    | over the columns | rows with no labels | rows with labels      |
    | `Seat 1,Seat 2`  | read by columns     | read by columns       |
    | other names      | read by columns     | refused               |
    | nothing          | refused             | left to other layouts |

    Two names over two columns may also be a title over two hands. `pasted` refuses that, as it then
    has two tables.
    """
    grid = _grid_in(lines, notation)
    if not grid:
        return None
    heading = grid.heading
    names = [cell_at(heading.cells, column) for column in grid.seats] if heading else []
    rows_have_labels = 0 not in grid.seats and any(row.cells[0] for row in grid.rows)
    if not heading or not _are_seats(names):
        if rows_have_labels:
            return None
        raise DirectionError(grid.rows[0])
    if rows_have_labels and not all(role_of(name) is Role.SEAT for name in names):
        raise DirectionError(grid.rows[0])

    seats = [
        with_name_or_number(seat, "", name)
        for name, seat in zip(names, grid.seats.values(), strict=True)
    ]
    columns = zip_longest(*(row.under(heading) for row in grid.rows), fillvalue="")
    others = [" ".join(texts).strip() for n, texts in enumerate(columns) if n not in grid.seats]
    with at_line(grid.rows[0]):
        for text in others:
            check_unused(text, seats, notation)
    found = [Found(seat, grid.rows[0]) for seat in seats]
    notices = unused_columns([text for text in others if text])
    return finish(found, grid.above, grid.below, notation, notices)


def _grid_in(lines: Sequence[InputLine], notation: Notation) -> _Grid | None:
    """Find the two rows, which must be the only lines with tiles, and have no heading of tiles."""
    if any(map(heads_tiles, lines)):
        return None
    with_tiles = (place for place, line in enumerate(lines) if _count_tiles(line, notation) > 0)
    first = next(with_tiles, len(lines))
    rows = lines[first : first + 2]
    if len(rows) < 2:
        return None
    heading = as_heading(lines[first - 1]) if first else None
    if heading and len(rows[0].cells) > 1 and heading.separator != rows[0].separator:
        heading = None  # It is only a title with a comma in it.
    seats = _columns_of_two_tiles(rows, heading, notation)
    if not seats:
        return None
    below = _without_totals(lines[first + 2 :], seats, heading or rows[0])
    if any(_count_tiles(line, notation) for line in below):
        return None
    above = lines[: first - 1] if heading else lines[:first]
    return _Grid(above, heading, rows, seats, below)


def _count_tiles(line: InputLine, notation: Notation) -> int:
    return sum(len(tiles_in(tokenize(cell, notation))) for cell in line.cells)


def _columns_of_two_tiles(
    pair: Sequence[InputLine], heading: InputLine | None, notation: Notation
) -> dict[int, Seat]:
    """Return a seat for each column of two lines that holds one, if they all have a tile a line."""
    rows = [line.under(heading) if heading else line.cells for line in pair]
    seats = {}
    for column, texts in enumerate(zip_longest(*rows, fillvalue="")):
        cells = [tokenize(text, notation) for text in texts]
        tokens = tuple(chain.from_iterable(cells))
        if not size_of(tokens):
            continue
        tile_counts = [len(tiles_in(cell)) for cell in cells]
        if tile_counts not in ([1, 1], [0, 0]):
            return {}
        try:
            seats[column] = read_seat(tokens)
        except AduqError:
            return {}
    is_unbroken = bool(seats) and len(seats) == max(seats) - min(seats) + 1
    return seats if len(seats) > 1 and is_unbroken else {}


def _without_totals(
    below: Sequence[InputLine], columns: dict[int, Seat], heading: InputLine
) -> Sequence[InputLine]:
    """Return the lines under some columns of seats, less any first ones that are their totals."""

    def is_totals(line: InputLine) -> bool:
        cells = line.under(heading)
        stated = [
            (cell_at(cells, column), seat.hand) for column, seat in columns.items() if seat.hand
        ]
        return all(text in (str(hand.total), str(hand.value)) for text, hand in stated)

    return below[len(list(takewhile(is_totals, below))) :]


def _are_seats(names: Sequence[str]) -> bool:
    """Whether some headings name a seat each, and are not `Ani 1, Ani 2, Budi 1, Budi 2`."""
    are_words = bool(names) and all(any(map(str.isalnum, name)) for name in names)
    are_named = are_words and all(role_of(name) in (Role.SEAT, Role.OTHER) for name in names)
    return are_named and not are_one_hands_tiles(names)
