"""Seats with their cards, set clockwise: around a table if there is room, or else in rows."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from math import ceil
from typing import NamedTuple
from zlib import crc32

from trainer.game.tiles import Table, Tile
from trainer.language.translator import Translator
from trainer.views.canvas import Canvas
from trainer.views.cards import FULL, SIZES, Face, Size, card
from trainer.views.text import Line, Span, centre, length, shorten, side_by_side, wrap

_RING = ((0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0), (0, 0))  # Tier and column.
_RING_PITCH = 26
_RING_SPARE = 3  # Rows that a ring must leave, so that a longer message does not undo it.
_WIDEST_GAP = _SHORTEST_NAME = 6


class Seat(NamedTuple):
    """What is drawn for one seat."""

    number: int
    name: str
    faces: Sequence[Face] = ()  # None if it sits out.
    active: bool = False
    tags: Line = []  # noqa: RUF012 (never changed)
    caption: str = ""  # Under the cards.
    key: str = ""  # What a click on it stands for.
    value: int | None = None  # If it is to be shown.


class Highlights(NamedTuple):
    """What to point out on a table."""

    values: Collection[int] = ()  # The seats whose value is known.
    active: int | None = None
    tiles: Collection[Tile] = ()
    winners: Collection[int] = ()
    pick: int | None = None
    sums: Mapping[int, str] = {}
    names: Mapping[int, str] = {}
    clickable: bool = False
    wrong_values: Mapping[int, int] = {}  # As the learner gave them, to set beside the right ones.


def seats_of(
    tr: Translator, table: Table, highlights: Highlights, only: Sequence[int] = ()
) -> list[Seat]:
    seats = []
    for number in only or range(1, len(table.seats) + 1):
        hand, active = table.seats[number - 1], number == highlights.active
        faces, tags = [], []
        for tile in hand or ():
            look = "lit" if tile in highlights.tiles else "asked" if active else ""
            upturned = crc32(f"{number} {tile}".encode()) >> 7 & 1  # Steady between repaints.
            faces.append(Face(tile.high, tile.low, look) if upturned else Face(*tile, look))
        if number in highlights.values and number in highlights.wrong_values:
            given = highlights.wrong_values[number]
            tags.append(Span(f" {tr('game.not', given=given)}", "wrong"))
        if number in highlights.winners:
            outcome = "game.wins" if len(highlights.winners) == 1 else "game.draws"
            tags.append(Span(f" {tr(outcome)}", "correct"))
        if number == highlights.pick and number not in highlights.winners:
            tags.append(Span(f" {tr('quiz.you')}", "wrong"))
        name = highlights.names.get(number) or tr("game.seat", seat=number)
        key = str(number) if hand and highlights.clickable else ""
        value = hand.value if hand and number in highlights.values else None
        caption = highlights.sums.get(number, "")
        seats.append(Seat(number, name, faces, active, tags, caption, key, value))
    return seats


def draw_seats(canvas: Canvas, seats: Sequence[Seat]) -> list[Line]:
    """Draw the seats with the largest cards that fit, or in numerals if none do."""
    return next(as_cards(canvas, seats), None) or as_numerals(canvas, seats)


def as_cards(canvas: Canvas, seats: Sequence[Seat]) -> Iterator[list[Line]]:
    """Yield each way in which the seats fit as cards, the largest first."""
    if canvas.numerals:
        return
    captioned = any(seat.caption for seat in seats)
    if len(seats) > 2 and not captioned and canvas.cells >= 3 * _RING_PITCH - 4:
        slots = [_RING[round(len(_RING) * n / len(seats))] for n in range(len(seats))]
        if len({tier for tier, _ in slots}) * (FULL.rows + 1) + _RING_SPARE <= canvas.rows:
            yield centre(_ring(canvas.tr, dict(zip(slots, seats, strict=True))), canvas.cells)
    for size in SIZES:
        cells = max(size.hand_cells, *(len(seat.caption) for seat in seats))
        tiers = ceil(len(seats) / max(min(4, (canvas.cells + 1) // (cells + 1)), 1))
        rows = tiers * (size.rows + 1 + captioned)
        if rows <= canvas.rows and cells <= canvas.cells:
            across = ceil(len(seats) / tiers)
            pitch = min(cells + _WIDEST_GAP, (canvas.cells + 1) // across)
            blocks = _blocks(canvas.tr, seats, size, pitch - 1)
            gap = rows + tiers - 1 + _RING_SPARE <= canvas.rows
            yield centre(_clockwise(blocks, across, pitch, gap), canvas.cells)


def _labels(tr: Translator, seats: Sequence[Seat], cells: int) -> list[Line]:
    """Return the lines over the seats' cards, all in the fullest form that all have room for."""

    def label(seat: Seat, worth: str, *, numbered: bool) -> Line:
        tags = seat.tags
        if seat.value is not None and not seat.caption:  # A caption ends in the value.
            tags = [Span(" " * (not seat.active) + tr(worth, value=seat.value), "value"), *tags]
        name = f"#{seat.number}" if numbered else seat.name
        if not name.endswith(str(seat.number)):
            name = shorten(name, max(cells - length(tags) - 3 * seat.active, _SHORTEST_NAME))
        if seat.active:
            return [Span(f"► {name} ", "active"), *tags]
        return [Span(name, "strong" if seat.faces else "faint"), *tags]

    for worth, numbered in (("game.worth", False), ("game.equals", False), ("game.equals", True)):
        labels = [label(seat, worth, numbered=numbered) for seat in seats]
        if max(map(length, labels)) <= cells:
            break
    return labels


def _blocks(tr: Translator, seats: Sequence[Seat], size: Size, cells: int) -> list[list[Line]]:
    labels = _labels(tr, seats, cells)
    return [_block(tr, seat, size, label) for seat, label in zip(seats, labels, strict=True)]


def _block(tr: Translator, seat: Seat, size: Size, label: Line) -> list[Line]:
    if seat.faces:
        left, right = (card(face, size) for face in seat.faces)
        rows = [
            [*one, Span(" " * size.gap), *other] for one, other in zip(left, right, strict=True)
        ]
    else:
        note = wrap([[Span(tr("game.sits-out"), "faint")]], size.hand_cells)
        above = (size.rows - len(note)) // 2
        rows = [Line()] * above + note + [Line()] * (size.rows - above - len(note))
    rows = [label, *rows]
    if seat.caption:
        rows.append([Span(seat.caption)])
    return [_clickable(row, seat.key) for row in rows]


def _clickable(line: Line, key: str) -> Line:
    return [Span(text, style, key) for text, style, _ in line] if key else line


def _clockwise(blocks: Sequence[list[Line]], across: int, pitch: int, gap: bool) -> list[Line]:
    """Set seats along the top and back along the bottom. More than two rows go left to right."""
    tiers = [list(blocks[first : first + across]) for first in range(0, len(blocks), across)]
    if len(tiers) == 2:
        tiers[1] = [[]] * (across - len(tiers[1])) + tiers[1][::-1]
    lines: list[Line] = []
    for tier in tiers:
        if lines and gap:
            lines.append([])
        lines += side_by_side(tier, pitch)
    return lines


def _ring(tr: Translator, seats: Mapping[tuple[int, int], Seat]) -> list[Line]:
    blocks = dict(zip(seats, _blocks(tr, [*seats.values()], FULL, _RING_PITCH - 1), strict=True))
    inside = _RING_PITCH - 5
    felt = [f"╭{'─' * inside}╮", *[f"│{' ' * inside}│"] * 5, f"╰{'─' * inside}╯"]
    lines: list[Line] = []
    for tier in sorted({tier for tier, _ in seats}):
        row = [blocks.get((tier, column), []) for column in range(3)]
        if tier == 1:  # The table is wider than a hand, so it starts a little to the left.
            table = [[], [], *([Span(line, "faint")] for line in felt)]
            left = side_by_side([row[0], table], _RING_PITCH - 4)
            lines += side_by_side([left, row[2]], 2 * _RING_PITCH)
        else:
            lines += side_by_side(row, _RING_PITCH)
    return lines


def as_numerals(canvas: Canvas, seats: Sequence[Seat]) -> list[Line]:
    """Draw a seat on each line or, where there are too few rows, two."""
    roomy = len(seats) <= max(canvas.rows, 2)
    lines = []
    for seat in seats:
        name = shorten(seat.name, 12) if roomy else seat.number
        pointer = ("►" if seat.active else " ") + (" " if roomy else "")
        line = [Span(f"{pointer}{name} ", "active" if seat.active else "strong")]
        if not seat.faces:
            line.append(Span(canvas.tr("game.sits-out") if roomy else "-", "faint"))
        for place, face in enumerate(seat.faces):
            style = face.look if face.look in ("lit", "twice") else "tile"
            line += [Span(" " if place else ""), Span(face.numerals, style)]
        tags = seat.tags if seat.value is None else [Span(f" = {seat.value}", "value"), *seat.tags]
        line += (tags if roomy else tags[:1]) or [Span("    ")]
        lines.append(_clickable(line, seat.key))
    if not roomy:
        lines = side_by_side([lines[::2], lines[1::2]], min(canvas.cells // 2, 22))
    return centre(lines, canvas.cells)
