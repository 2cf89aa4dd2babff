"""The layouts of a sheet: a seat a row under a heading, and a seat a column."""

from collections.abc import Sequence
from itertools import chain, takewhile, zip_longest

from trainer.errors import AduqError
from trainer.notation import words
from trainer.notation.cells import InputLine
from trainer.notation.headings import (
    Role,
    are_one_hands_tiles,
    as_heading,
    role_of,
    roles_of,
)
from trainer.notation.layouts.margins import ASIDES, YEAR, Found, finish, skipped_heading
from trainer.notation.layouts.misfit import DirectionError, at_line
from trainer.notation.layouts.records import Sheet, cell_at, tile_tokens, with_name_or_number
from trainer.notation.layouts.table_a_line import unused_columns
from trainer.notation.rows import size_of
from trainer.notation.seats import Seat, Seating, quoted, read_seat
from trainer.notation.tokens import Kind, Notation, tiles_in, tokenize


def seat_a_row(lines: Sequence[InputLine], notation: Notation) -> Seating | None:
    """A heading names the columns of tiles, and each row under it is one seat.

    The other columns may hold anything, and give no tile.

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
    sheet = Sheet(heading.cells, records)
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
    sheet = Sheet(headings, records)
    with at_line(model):
        found = [Found(sheet.read(record, n), model) for n, record in enumerate(records, 1)]
    unused = [AduqError("unused-rows", texts=quoted(sheet.unused))] if sheet.unused else []
    return finish(found, lines[:first], lines[end:], notation, unused)


def _is_labelled_tiles(row: InputLine) -> bool:
    """Whether a row is a label such as `Tile 1`, and then the tiles of two seats or more."""
    label, *cells = row.cells
    holdings = [cell for cell in cells if size_of(tile_tokens(cell))]
    return role_of(label) is Role.TILES and len(holdings) > 1


def _names_over_tiles(lines: Sequence[InputLine], notation: Notation) -> Seating | None:
    """Read two rows of single tiles by their columns, which the line above must name."""
    if any(heading and Role.TILES in roles_of(heading.cells) for heading in map(as_heading, lines)):
        return None
    with_tiles = (place for place, line in enumerate(lines) if _count_tiles(line, notation) > 0)
    first = next(with_tiles, len(lines))
    pair = lines[first : first + 2]
    if len(pair) < 2:
        return None
    heading = as_heading(lines[first - 1]) if first else None
    if heading and len(pair[0].cells) > 1 and heading.separator != pair[0].separator:
        heading = None  # It is only a title with a comma in it.
    columns = _columns_of_two_tiles(pair, heading, notation)
    if not columns:
        rest = lines[first : first + 3]
        if any(_may_be_names_over_a_square(title, rest, notation) for title in lines[:first]):
            raise DirectionError(lines[first])
        return None
    below = _without_totals(lines[first + 2 :], columns, heading or pair[0])
    if any(_count_tiles(line, notation) for line in below):
        return None  # With three rows of tiles, the columns are no hands.
    names = [cell_at(heading.cells, column) for column in columns] if heading else []
    has_labels = any(cell_at(line.cells, 0) and 0 not in columns for line in pair)
    if has_labels and not _are_seats(names):
        return None  # The rows have the names.
    are_numbered = all(role_of(name) is Role.SEAT for name in names)
    if not _are_seats(names) or (has_labels and not are_numbered):
        raise DirectionError(pair[0])
    assert heading
    found = [
        Found(with_name_or_number(seat, "", name), pair[0])
        for name, seat in zip(names, columns.values(), strict=True)
    ]
    others = [
        text for column, text in enumerate(pair[0].under(heading)) if text and column not in columns
    ]
    return finish(found, lines[: first - 1], below, notation, unused_columns(others))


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


def _may_be_names_over_a_square(
    title: InputLine, rest: Sequence[InputLine], notation: Notation
) -> bool:
    """Whether words such as `Ani Budi` stand over just two lines of two tiles, with no names."""
    if size_of(tokenize(title.text, notation)):
        return False  # It is a seat that sits out.
    is_square = [_count_tiles(line, notation) for line in rest] in ([2, 2], [2, 2, 0])
    are_unnamed = all(size_of(tokenize(line.cells[0], notation)[:1]) for line in rest[:2])
    are_in_columns = any(len(line.by_gaps().cells) > 1 for line in (title, *rest[:2]))
    return is_square and are_unnamed and _may_be_names(" ".join(title.cells), are_in_columns)


def _may_be_names(text: str, is_over_columns: bool) -> bool:
    """Whether a line could be several names.

    Over columns, any two words could. Otherwise `Ani Budi` could, but `Friday night` is a title.
    """
    tokens = tokenize(text, Notation.MARKED)
    if sum(token.kind is Kind.SEAT for token in tokens) > 1:
        return True
    has_date = any(token.kind is Kind.STAMP or YEAR.fullmatch(token.text) for token in tokens)
    if has_date or words.mentions(text, *ASIDES) or words.is_only(text, "tile", "hand", "held"):
        return False
    names = [token.text for token in tokens if token.kind is Kind.WORD]
    are_in_one_case = not any(map(str.islower, names)) or all(map(str.islower, names))
    return len(names) > 1 and (is_over_columns or are_in_one_case)
