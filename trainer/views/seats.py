"""Seats with their cards, set clockwise: around a table if there is room, or else in rows.

A block is the lines of one seat, and a tier is a row of blocks. The pitch is the number of cells
from the start of one block to the start of the next.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple
from zlib import crc32

from trainer.game.tiles import Table, Tile
from trainer.language.translator import Translator
from trainer.views.canvas import Canvas
from trainer.views.cards import FULL, SIZES, Face, Size, card
from trainer.views.text import Line, Span, centre, length, shorten, side_by_side, wrap


class _Slot(NamedTuple):
    """A place in the three-by-three grid that has the table in its middle."""

    tier: int
    column: int


_RING = (
    _Slot(0, 1),
    _Slot(0, 2),
    _Slot(1, 2),
    _Slot(2, 2),
    _Slot(2, 1),
    _Slot(2, 0),
    _Slot(1, 0),
    _Slot(0, 0),
)
"""The places around the table, clockwise from the top."""

_MIDDLE_TIER = 1
_RING_PITCH = 26
_RING_CELLS = 3 * _RING_PITCH - 4  # The last column needs no gap after it.
_SPARE_ROWS = 3  # A roomy layout must leave so many, so that a longer message does not undo it.
_TABLE_TOP_CELLS = _RING_PITCH - 5
_TABLE_TOP_ROWS = 5
_TABLE_TOP_START = _RING_PITCH - 4  # It is wider than a hand, so it starts a little to the left.

_MOST_ACROSS = 4
_WIDEST_GAP = 6
_SHORTEST_NAME = 6
_POINTER_CELLS = 3  # The pointer at the active seat, and a space on each side of its name.

_LONGEST_NAME_IN_NUMERALS = 12
_WIDEST_COLUMN_OF_NUMERALS = 22


class Result(NamedTuple):
    """What a verdict says of a seat: a message, a sign for where that has no room, and a style."""

    message: str
    sign: str
    style: str


_WINS = Result("game.wins", "★", "correct")
_DRAWS = Result("game.draws", "★", "correct")
_PICKED = Result("quiz.you", "←", "wrong")


class Seat(NamedTuple):
    """What is drawn for one seat."""

    number: int
    name: str
    faces: Sequence[Face] = ()  # It has none if it sits out.
    active: bool = False
    result: Result | None = None
    caption: str = ""  # Under the cards.
    key: str = ""  # What a click on it stands for.
    value: int | None = None  # If it is to be shown.
    given: str = ""  # A value as the learner typed it. It is shown in place of the true one.
    wrong_value: int | None = None  # As it was given, to set beside the true one.


class Highlights(NamedTuple):
    """What to point out on a table."""

    values: Collection[int] = ()  # The seats whose value is known.
    given: Mapping[int, str] = {}  # Values as the learner typed them, before they are graded.
    active: int | None = None
    tiles: Collection[Tile] = ()
    winners: Collection[int] = ()
    pick: int | None = None
    sums: Mapping[int, str] = {}
    names: Mapping[int, str] = {}
    clickable: bool = False
    wrong_values: Mapping[int, int] = {}  # As the learner gave them, to set beside the right ones.

    @property
    def with_results_alone(self) -> "Highlights":
        """The same, but with no value over a winner or a pick, so that no label has both."""
        values = set(self.values) - {*self.winners, self.pick}
        return self._replace(values=values)


def seats_of(
    tr: Translator, table: Table, highlights: Highlights, only: Sequence[int] = ()
) -> list[Seat]:
    """Work out what to draw for each seat of a table, or for `only` some."""
    numbers = only or range(1, len(table.seats) + 1)
    seats = []
    for number in numbers:
        hand = table.seats[number - 1]
        seat = Seat(
            number,
            name=highlights.names.get(number) or tr("game.seat", seat=number),
            faces=[_face(tile, number, highlights) for tile in hand] if hand else [],
            active=number == highlights.active,
            result=_result(number, highlights),
            caption=highlights.sums.get(number, ""),
            key=str(number) if hand and highlights.clickable else "",
            value=hand.value if hand and number in highlights.values else None,
            given=highlights.given.get(number, ""),
            wrong_value=highlights.wrong_values.get(number),
        )
        seats.append(seat)
    return seats


def _face(tile: Tile, seat: int, highlights: Highlights) -> Face:
    """Choose a tile's look, and which way up it lies."""
    if tile in highlights.tiles:
        look = "lit"
    elif seat == highlights.active:
        look = "asked"
    else:
        look = ""
    # One bit of a checksum looks random, and yet stays the same between repaints.
    checksum = crc32(f"{seat} {tile}".encode())
    is_upturned = (checksum >> 7) & 1
    if is_upturned:
        return Face(tile.high, tile.low, look)
    return Face(tile.low, tile.high, look)


def _result(seat: int, highlights: Highlights) -> Result | None:
    if seat in highlights.winners:
        return _WINS if len(highlights.winners) == 1 else _DRAWS
    return _PICKED if seat == highlights.pick else None


def _tags(tr: Translator, seat: Seat, value_key: str) -> Line:
    """Return what follows a seat's name: its value, in the message of that key, and its result."""
    if seat.given:
        return [Span(" " + tr("game.equals", value=seat.given), "entry")]
    tags = []
    if seat.value is not None:
        tags.append(Span(" " + tr(value_key, value=seat.value), "value"))
        if seat.wrong_value is not None:
            tags.append(Span(", " + tr("game.not", given=seat.wrong_value), "wrong"))
    if seat.result:
        tags.append(Span(" " + tr(seat.result.message), seat.result.style))
    return tags


def _short_tag(tr: Translator, seat: Seat) -> Line:
    """Return a seat's value, with a cross if it was given wrongly, or else its result's sign."""
    if seat.result and seat.value is None:
        return [Span(f" {seat.result.sign}", seat.result.style)]
    value = _tags(tr, seat, "game.equals")[:1]
    return [*value, Span("✗", "wrong")] if value and seat.wrong_value is not None else value


def draw_seats(canvas: Canvas, seats: Sequence[Seat]) -> list[Line]:
    """Draw the seats with the largest cards that fit, or in numerals if none do."""
    for largest in as_cards(canvas, seats):
        return largest
    return as_numerals(canvas, seats)


def as_cards(canvas: Canvas, seats: Sequence[Seat]) -> Iterator[list[Line]]:
    """Yield each way in which the seats fit as cards, the largest first."""
    if canvas.numerals:
        return
    if _ring_fits(canvas, seats):
        yield centre(_ring(canvas.tr, seats), canvas.cells)

    widest_caption = max(len(seat.caption) for seat in seats)
    text_rows = 2 if widest_caption else 1  # A label above the cards, and any caption below.
    usable_cells = canvas.cells + 1  # The last block of a tier needs no space after it.
    for size in SIZES:
        block_cells = max(size.hand_cells, widest_caption)
        if block_cells > canvas.cells:
            continue
        most_across = min(usable_cells // (block_cells + 1), _MOST_ACROSS)
        tiers = ceil(len(seats) / most_across)
        rows = tiers * (size.rows + text_rows)
        if rows > canvas.rows:
            continue
        across = ceil(len(seats) / tiers)
        pitch = min(block_cells + _WIDEST_GAP, usable_cells // across)
        blocks = _blocks(canvas.tr, seats, size, pitch - 1)
        has_room_for_gaps = rows + (tiers - 1) + _SPARE_ROWS <= canvas.rows
        yield centre(_clockwise(blocks, across, pitch, has_room_for_gaps), canvas.cells)


def _labels(tr: Translator, seats: Sequence[Seat], cells: int) -> list[Line]:
    """Return the lines over the seats' cards, all in the fullest form that all have room for."""
    for value_key in ("game.worth", "game.equals"):
        labels = [_label(tr, seat, seat.name, value_key, cells) for seat in seats]
        if max(map(length, labels)) <= cells:
            return labels
    return [_label(tr, seat, f"#{seat.number}", "game.equals", cells) for seat in seats]


def _label(tr: Translator, seat: Seat, name: str, value_key: str, cells: int) -> Line:
    """Write a seat's name, then its value in the message that `value_key` names, and its tags."""
    if seat.caption:  # It ends in the value.
        seat = seat._replace(value=None)
    tags = _tags(tr, seat, value_key)
    can_be_shortened = not name.endswith(str(seat.number))  # "Seat 3" would lose its number.
    if can_be_shortened:
        name_cells = cells - length(tags)
        if seat.active:
            name_cells -= _POINTER_CELLS
        name = shorten(name, max(name_cells, _SHORTEST_NAME))
    if seat.active:
        return [Span(f"► {name}" if tags else f"► {name} ", "active"), *tags]
    return [Span(name, "strong" if seat.faces else "faint"), *tags]


def _blocks(tr: Translator, seats: Sequence[Seat], size: Size, cells: int) -> list[list[Line]]:
    labels = _labels(tr, seats, cells)
    return [_block(tr, seat, size, label) for seat, label in zip(seats, labels, strict=True)]


def _block(tr: Translator, seat: Seat, size: Size, label: Line) -> list[Line]:
    """Draw one seat: its label, its two cards or a note that it sits out, and any caption."""
    rows = [label]
    if seat.faces:
        left_card, right_card = (card(face, size) for face in seat.faces)
        gap = Span(" " * size.gap)
        for left, right in zip(left_card, right_card, strict=True):
            rows.append([*left, gap, *right])
    else:
        note = wrap([[Span(tr("game.sits-out"), "faint")]], size.hand_cells)
        above = (size.rows - len(note)) // 2
        below = size.rows - len(note) - above
        rows += [Line()] * above + note + [Line()] * below
    if seat.caption:
        rows.append([Span(seat.caption)])
    return [_clickable(row, seat.key) for row in rows]


def _clickable(line: Line, key: str) -> Line:
    """Make a click anywhere on a line stand for a key, if one is given."""
    if not key:
        return line
    return [Span(span.text, span.style, key) for span in line]


def _clockwise(
    blocks: Sequence[list[Line]], across: int, pitch: int, with_gaps: bool
) -> list[Line]:
    """Set seats along the top and back along the bottom. More than two tiers go left to right.

    >>> from trainer.views.text import plain
    >>> blocks = [[[Span(name)]] for name in "12345"]
    >>> [plain(line) for line in _clockwise(blocks, across=3, pitch=2, with_gaps=False)]
    ['1 2 3', '  5 4']
    """
    tiers = [list(blocks[first : first + across]) for first in range(0, len(blocks), across)]
    if len(tiers) == 2:
        top, bottom = tiers
        empty_places: list[list[Line]] = [[]] * (across - len(bottom))
        tiers = [top, [*empty_places, *reversed(bottom)]]
    lines: list[Line] = []
    for tier in tiers:
        if lines and with_gaps:
            lines.append([])
        lines += side_by_side(tier, pitch)
    return lines


def _ring_slots(seat_count: int) -> list[_Slot]:
    """Spread so many seats evenly around the table.

    >>> [(slot.tier, slot.column) for slot in _ring_slots(4)]
    [(0, 1), (1, 2), (2, 1), (1, 0)]
    """
    return [_RING[round(len(_RING) * place / seat_count)] for place in range(seat_count)]


def _ring_fits(canvas: Canvas, seats: Sequence[Seat]) -> bool:
    """Whether to set the seats around a table, which takes three or more with no captions."""
    if len(seats) <= 2 or any(seat.caption for seat in seats):
        return False
    tiers = {slot.tier for slot in _ring_slots(len(seats))}
    rows = len(tiers) * (FULL.rows + 1)  # Each tier has a row of labels.
    return canvas.cells >= _RING_CELLS and canvas.rows >= rows + _SPARE_ROWS


def _ring(tr: Translator, seats: Sequence[Seat]) -> list[Line]:
    """Draw the seats around a table, with full-sized cards."""
    slots = _ring_slots(len(seats))
    blocks = dict(zip(slots, _blocks(tr, seats, FULL, _RING_PITCH - 1), strict=True))
    lines: list[Line] = []
    for tier in sorted({slot.tier for slot in slots}):
        left, middle, right = (blocks.get(_Slot(tier, column), []) for column in range(3))
        if tier == _MIDDLE_TIER:
            left_and_table = side_by_side([left, _table_top()], _TABLE_TOP_START)
            lines += side_by_side([left_and_table, right], 2 * _RING_PITCH)
        else:
            lines += side_by_side([left, middle, right], _RING_PITCH)
    return lines


def _table_top() -> list[Line]:
    """Draw the empty table, two rows down, so that it is level with the cards beside it."""
    edge = "─" * _TABLE_TOP_CELLS
    inside = [f"│{' ' * _TABLE_TOP_CELLS}│"] * _TABLE_TOP_ROWS
    outline = [[Span(text, "faint")] for text in (f"╭{edge}╮", *inside, f"╰{edge}╯")]
    return [[], [], *outline]


def as_numerals(canvas: Canvas, seats: Sequence[Seat]) -> list[Line]:
    """Draw a seat on each line or, where there are too few rows, two."""
    is_roomy = len(seats) <= max(canvas.rows, 2)
    lines = [_seat_in_numerals(canvas.tr, seat, is_roomy=is_roomy) for seat in seats]
    if not is_roomy:
        pitch = min(canvas.cells // 2, _WIDEST_COLUMN_OF_NUMERALS)
        left_column = lines[::2]
        right_column = lines[1::2]
        lines = side_by_side([left_column, right_column], pitch)
    return centre(lines, canvas.cells)


def _seat_in_numerals(tr: Translator, seat: Seat, *, is_roomy: bool) -> Line:
    """Write one seat on a line. If it must share the line, it has only a number and one tag."""
    pointer = "►" if seat.active else " "
    if is_roomy:
        label = f"{pointer} {shorten(seat.name, _LONGEST_NAME_IN_NUMERALS)} "
    else:
        label = f"{pointer}{seat.number} "
    line = [Span(label, "active" if seat.active else "strong")]

    if not seat.faces:
        line.append(Span(tr("game.sits-out") if is_roomy else "-", "faint"))
    for place, face in enumerate(seat.faces):
        style = face.look if face.look in ("lit", "twice") else "tile"
        space = " " if place > 0 else ""
        line += [Span(space), Span(face.numerals, style)]

    tags = _tags(tr, seat, "game.equals") if is_roomy else _short_tag(tr, seat)
    if not tags:
        tags = [Span("    ")]  # As wide as a value, so that nothing moves when one is shown.
    return _clickable(line + tags, seat.key)
