"""One table from a text, in which a seat may be a row, a column or a part of the one line."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, takewhile, zip_longest

from trainer.errors import AduqError
from trainer.game.tiles import MAX_SEATS, Hand, Table, Tile
from trainer.language.spelling import pattern
from trainer.language.translator import excerpt
from trainer.notation.cells import Cell, Kind, Token, respell, split_cells, tiles_in, tokenize
from trainer.notation.rows import Row, cells_of, is_divider, is_numbered, is_title, says, skipped
from trainer.notation.seats import (
    Seat,
    part,
    read_row,
    read_seat,
    size_of,
    unreadable,
    with_numbers,
)

MAX_LINES = 100  # Of one table, counting each item of a list as a line.


@dataclass(frozen=True)
class Seating:
    """A table as it was typed, before the check that one set could deal it."""

    seats: tuple[Hand | None, ...]
    names: dict[int, str]
    remarks: tuple[AduqError, ...] = ()  # What the user should be told about how it was read.

    @cached_property
    def table(self) -> Table:
        return Table(self.seats)


def parse_tile(text: str) -> Tile:
    """Read `2|5`, `[2|5]`, `2-5`, `2/5`, `2:5`, `[2+5]`, `25`, `balak 3` or a Unicode domino."""
    match _tokens(text):
        case [Token(tile=Tile() as tile)]:
            return tile
        case [Token(Kind.NUMBER) as number]:
            raise unreadable(number)
    raise AduqError("tile", text=excerpt(text))


def parse_hand(text: str) -> Hand:
    """Read two tiles, perhaps after a name.

    >>> print(parse_hand("52 dan [6+6]"))
    [2|5] [6|6]
    """
    tokens = _tokens(text)
    if not (hand := tokens and read_seat(tokens).hand):
        raise AduqError("hand", text=excerpt(text.strip()), n=0)
    return hand


def parse_table(text: str | Iterable[str]) -> Table:
    """Read a list of hands, or one string of them. A lone `-` sits out."""
    return read_seating(text).table


def read_seating(text: str | Iterable[str]) -> Seating:
    """Read a table with the names of its seats, from a string or from a list of them."""
    given = text if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    items = [respell(item).strip(" \n") for item in given]
    if len(items) + sum(item.count("\n") for item in items) > MAX_LINES:
        raise AduqError("many-lines", most=MAX_LINES)
    # Between semicolons that each end a hand, a line break only parts two tiles.
    hands = items[0].split(";") if len(items) == 1 and "\n" in items[0] else []
    if hands[1:] and all(len(tiles_in(_tokens(hand))) == 2 for hand in hands):
        items = hands
    if items[1:] and all(re.fullmatch(r"[^\s\d]*(?:\d[^\s\d]*){0,2}", item) for item in items):
        # A shell has cut one line into words.
        items = [" ".join("sits out" if item == "-" else item for item in items)]
    if len(items) == 1:
        return read_lines(items[0].split("\n"))
    seats: list[Seat] = []
    for cells in (cells_of(split_cells(item)) for item in items):
        one = [*chain(*with_numbers(cells))]
        seats += read_row(cells) if is_crowded(cells) else [read_seat(one, len(seats) + 1)]
    return _seated(seats)


def _tokens(text: str) -> list[Token]:
    return [*chain(*cells_of(split_cells(respell(text))))]


def read_table_row(row: Row, heading: Row = ()) -> Seating:
    """Read a line that holds a whole table, under the heading of its columns if it has one."""
    seats = read_row(cells_of(row, heading))
    above = _above_tiles(heading, row)
    pairs = ([*above[n:], *above] for n in range(0, len(above) - 1, 2))
    if 1 < len(seats) < len(above) and any(map(_may_be_seats, pairs)):
        raise AduqError("rows-or-columns")  # Its hands took their tiles from two seats' columns.
    return _seated(seats)


def read_lines(lines: Sequence[str]) -> Seating:
    """Read respelt lines as one table. Its remarks name any titles that were skipped."""
    if len(lines) == 1:
        return read_table_row(split_cells(lines[0]))
    rows = {n: split_cells(line) for n, line in enumerate(lines, 1) if not is_divider(line)}
    for n, row in list(rows.items()):  # A name on a line of its own belongs to the hand under it.
        if (
            row[-1:]
            and row[-1].endswith(":")
            and re.match(r"[\[(]?\d[^.) ]|-$", "".join(rows.get(n + 1, ())))
        ):
            rows[n + 1] = [*rows.pop(n), *rows[n + 1]]
    titles = [n for n in takewhile(lambda n: not rows[n] or is_title(rows[n]), rows) if rows[n]]
    heading = next((n for n in titles if rows[n][1:] and says(" ".join(rows[n]), "tile")), None)
    titles = [n for n in titles if n <= (heading or n)]  # What follows that is a seat.
    filled = [n for n in rows if rows[n] and n not in titles]
    for row in map(rows.__getitem__, filled):
        if is_title(row) and is_numbered(row):
            raise AduqError("not-a-seat", text=excerpt(row[0]))
    if not 0 < len(filled) <= MAX_LINES:
        raise AduqError("many-lines", most=MAX_LINES) if filled else AduqError("nobody")
    body = [row for n, row in rows.items() if filled[0] <= n <= filled[-1]]
    seating = _grid(body, rows[titles[-1]] if titles else ())
    return replace(seating, remarks=tuple(skipped(n, lines[n - 1]) for n in titles))


def _grid(body: Sequence[Row], title: Row) -> Seating:
    """Read some rows by rows or by columns, as their shape, their labels and their heading say."""
    heading = title if title[1:] and not is_numbered(title) else ()
    rows = [cells_of(row, heading) for row in body]
    tokens = [[*chain(*row)] for row in rows]
    if max(map(len, rows)) == 1 and max(len(tiles_in(each)) for each in tokens) == 1:
        return _seated(read_row([*chain(*rows)]))
    above, crowded = _above_tiles(heading, body[0]), any(map(is_crowded, rows))
    labels = [row[0] for row in body if row and not size_of(tokenize(row[0]))]

    of_seats = above[1:] and (crowded or all(says(text, "seat") for text in above))
    if labels[1:] and all(says(label, "tile") for label in labels[:2]):
        first, *columns = zip_longest(*filter(None, [heading, *body]), fillvalue="")
        return _by_rows([cells_of(column, first) for column in columns])
    if of_seats and not labels and _may_be_seats(above):
        return _by_rows([*map(cells_of, zip_longest(heading, *body, fillvalue=""))])
    if crowded and not body[1:]:
        return read_table_row(body[0], heading)
    # Two rows of two tiles need names or a heading. Words all in one case may be names in columns.
    words, unnamed = " ".join(title).split(), all(size_of(each[:1]) for each in tokens)
    alike = any(all(map(case, words)) for case in (str.istitle, str.islower, str.isupper))
    known = any(says(" ".join(title), word) for word in ("aside", "tile", "deal", "total"))
    as_names = words[1:] and alike and not known
    in_cells = sum(bool(tiles_in(cell)) for cell in rows[0]) == 2
    in_doubt = _may_be_seats(above) if len(above) == 2 else in_cells or (as_names and unnamed)
    if crowded or (_is_square(tokens) and in_doubt and (unnamed or above)):
        raise AduqError("rows-or-columns")
    return _by_rows(rows)


def _is_square(rows: list[list[Token]]) -> bool:
    """Whether there are two rows of two tiles, and then at most the totals of their columns."""
    first, second, *rest = map(tiles_in, [*rows, [], []])
    totals = [str(one.pips + other.pips) for one, other in zip(first, second, strict=False)]
    only_totals = not any(rest) or [token.text for token in rows[2]] == totals
    return len(first) == len(second) == 2 and only_totals


def is_crowded(cells: Sequence[Cell]) -> bool:
    """Whether a row holds a hand and something of another seat."""
    seats = [tokens for tokens in part(with_numbers(cells)) if size_of(tokens)]
    return len(seats) > 1 and any(map(tiles_in, seats))


def _above_tiles(heading: Row, row: Row) -> list[str]:
    """Return the headings of the cells that hold tiles, or a seat that sits out."""
    pairs = zip(heading, row, strict=False)
    return [above for above, text in pairs if any(map(size_of, cells_of([text], [above])))]


def _may_be_seats(headings: Row) -> bool:
    """Whether the first two headings may be two seats', and not those of one hand's two tiles."""
    one, other, third, *_ = (re.sub(r"\d", "", text) for text in (*headings, ""))
    is_pair = one == other != third and bool(third)  # As in `Ani 1, Ani 2, Budi 1`.
    return bool(headings[1]) and not says(other, "tile") and not is_pair


def _by_rows(rows: list[list[Cell]]) -> Seating:
    """Read a seat from each row. A blank row is let pass if every seat has a label."""
    cells = iter(with_numbers([*chain(*rows)]))
    written = [[*chain(*(next(cells) for _ in row))] for row in rows]
    seats = [read_seat(tokens, n) for n, tokens in enumerate(filter(None, written), 1)]
    for seat in seats:
        if re.fullmatch(
            rf"(?i){pattern('total')}|{pattern('tile')} ?(?:\d|{pattern('tile')})", seat.name
        ):
            raise AduqError("not-a-seat", text=seat.name)
    if [] in written and not all(seat.name or seat.number for seat in seats):
        raise AduqError("in-seat", seat=written.index([]) + 1, cause=AduqError("empty-seat"))
    return _seated(seats)


def _seated(seats: Iterable[Seat]) -> Seating:
    """Put each seat at its number, or else after the one before."""
    placed: dict[int, Seat] = {}
    number = 0
    for seat in seats:
        number = number + 1 if seat.number is None else seat.number
        if number in placed or not number:
            raise AduqError("seat-twice" if number else "no-seat", seat=number)
        placed[number] = seat
    if (last := max(placed, default=0)) > MAX_SEATS:
        raise AduqError("seats", n=last, most=MAX_SEATS)
    hands = tuple(placed[n].hand if n in placed else None for n in range(1, last + 1))
    return Seating(hands, {number: seat.name for number, seat in placed.items() if seat.name})
