"""Tiles drawn as upright cards, and the table that they lie on."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import product
from math import ceil
from typing import NamedTuple
from zlib import crc32

from trainer.engine.tiles import Table, Tile
from trainer.views.text import Line, Span, centre, flow, side_by_side, wrap
from trainer.words import Words

PIPS = ("000000000", "000010000", "001000100", "001010100", "101000101", "101010101", "101101101")
"""The dice patterns for 0 to 6, each three rows of three."""

_CARD, _SEAT, _GAP = 7, 15, 4  # Widths.
_TALL = 8  # A seat without the top and bottom edges of its cards, which go when room is short.


class Marks(NamedTuple):
    """What to point out on a table."""

    values: Collection[int] = ()  # The seats whose value is known.
    active: int = 0
    tiles: Collection[tuple[int, Tile]] = ()  # Each with its seat.
    winner: int = 0
    clickable: bool = False


@cache
def card(top: int, bottom: int, look: str = "") -> tuple[Line, ...]:
    """A marked card has a doubled edge, so that it stands out without colour too."""
    side, *edges = ("║", "╔═╗", "╟─╢", "╚═╝") if look else ("│", "┌─┐", "├─┤", "└─┘")
    style = f"card {look}"
    head, waist, foot = ([Span(edge[0] + edge[1] * 5 + edge[2], style)] for edge in edges)

    def half(pips: int) -> Iterator[Line]:
        for row in range(0, 9, 3):
            dots = " ".join("●" if dot == "1" else " " for dot in PIPS[pips][row : row + 3])
            yield [Span(side, style), Span(dots, f"{style} pip"), Span(side, style)]

    return (head, *half(top), waist, *half(bottom), foot)


def _label(words: Words, table: Table, seat: int, marks: Marks) -> Line:
    name, hand = words("table.seat", seat=seat), table.seats[seat - 1]
    if seat == marks.active:
        line = [Span(f"► {name} ", "active")]
    else:
        line = [Span(name, "strong" if hand else "faint")]
    if hand and seat in marks.values:
        line.append(Span(f"{'' if seat == marks.active else ' '}· {hand.value}", "value"))
    if seat == marks.winner:
        line.append(Span(f" {words('ladder.wins')}", "correct"))
    return line


def _seat(words: Words, table: Table, seat: int, marks: Marks, edges: bool) -> list[Line]:
    if hand := table.seats[seat - 1]:
        cards = []
        for tile in hand:
            look = "lit" if (seat, tile) in marks.tiles else "asked" if seat == marks.active else ""
            upturned = crc32(f"{seat} {tile}".encode()) >> 7 & 1  # Steady between repaints.
            cards.append(card(*(tile.high, tile.low) if upturned else (tile.low, tile.high), look))
        rows = [[*left, Span(" "), *right] for left, right in zip(*cards, strict=True)]
    else:
        note = wrap([[Span(words("table.sits-out"), "faint")]], _SEAT)
        rows = [[]] * 4 + note + [[]] * (5 - len(note))
    rows = [_label(words, table, seat, marks), *(rows if edges else rows[1:-1])]
    return [_clicking(row, seat) for row in rows] if hand and marks.clickable else rows


def _clicking(line: Line, seat: int) -> Line:
    return [Span(text, style, str(seat)) for text, style, _ in line]


def _in_rows(blocks: Sequence[list[Line]], across: int, pitch: int, gap: int) -> list[Line]:
    """Fill as few rows as possible, evenly."""
    across = ceil(len(blocks) / ceil(len(blocks) / across))
    lines: list[Line] = []
    for first in range(0, len(blocks), across):
        lines += [[]] * (gap if lines else 0) + side_by_side(blocks[first : first + across], pitch)
    return lines


def card_tables(
    words: Words, table: Table, marks: Marks, cells: int, rows: int, seats: Sequence[int] = ()
) -> Iterator[list[Line]]:
    """Each way that every seat, or the given ones, fits as cards, the roomiest first."""
    seats = seats or range(1, len(table.seats) + 1)
    across = min(4, (cells + _GAP) // (_SEAT + _GAP))
    tiers = ceil(len(seats) / across)
    for edges, gap in product((True, False), (1, 0) if tiers > 1 else (0,)):
        if tiers * (_TALL + 2 * edges + gap) - gap <= rows:
            blocks = [_seat(words, table, seat, marks, edges) for seat in seats]
            yield centre(_in_rows(blocks, across, _SEAT + _GAP, gap), cells)


def numeral_table(words: Words, table: Table, marks: Marks, cells: int, rows: int) -> list[Line]:
    """A seat a line or, where there are too few rows, two."""
    roomy = len(table.seats) <= rows
    lines = []
    for seat, hand in enumerate(table.seats, 1):
        active = seat == marks.active
        name = words("table.seat", seat=seat) if roomy else seat
        line = [
            Span(f"{'►' if active else ' '}{' ' * roomy}{name} ", "active" if active else "strong")
        ]
        if not hand:
            line.append(Span(words("table.sits-out") if roomy else "-", "faint"))
        for tile in hand or ():
            line += [Span(str(tile), "lit" if (seat, tile) in marks.tiles else "tile"), Span(" ")]
        line.append(Span(f"· {hand.value}" if hand and seat in marks.values else "   ", "value"))
        lines.append([_clicking(line, seat) if hand and marks.clickable else line])
    return centre(_in_rows(lines, 1 if roomy else 2, 19, 0), cells)


def loose_tiles(tiles: Sequence[Tile], cells: int, rows: int, *, numerals: bool) -> list[Line]:
    """Tiles that are in no hand, each over its name."""
    blocks = [[*card(t.low, t.high), [Span(f" {t} ", "tile")]] for t in tiles]
    cards = _in_rows(blocks, cells // (_CARD + 2), _CARD + 2, 1) if tiles else []
    names = flow(([Span(str(tile), "tile")] for tile in tiles), cells)
    return centre(names if numerals or len(cards) > rows else cards, cells)
