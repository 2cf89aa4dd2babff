"""Tiles drawn as upright cards, and the table that they lie on."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple
from zlib import crc32

from trainer.engine.tiles import Table, Tile
from trainer.views.text import Line, Span, centre, flow, pad, wrap
from trainer.words import Words

PIPS = ("000000000", "000010000", "001000100", "001010100", "101000101", "101010101", "101101101")
"""The dice patterns for 0 to 6, each three rows of three."""

_CARD, _SEAT = 7, 15
_GAP = 4


class Marks(NamedTuple):
    """What to point out on a table."""

    values: Collection[int] = ()  # The seats whose value is known.
    active: int = 0
    tiles: Collection[tuple[int, Tile]] = ()  # Each with its seat.
    tags: Mapping[int, Span] = {}
    clickable: bool = False


@cache
def _card(top: int, bottom: int, look: str) -> tuple[Line, ...]:
    """A marked card has a doubled edge, so that it stands out without colour too."""
    side, *edges = ("║", "╔═╗", "╟─╢", "╚═╝") if look else ("│", "┌─┐", "├─┤", "└─┘")
    style = f"card {look}"
    head, waist, foot = ([Span(left + rule * 5 + right, style)] for left, rule, right in edges)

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
    return [*line, Span(" "), marks.tags[seat]] if seat in marks.tags else line


def _seat(words: Words, table: Table, seat: int, marks: Marks, edges: bool) -> list[Line]:
    if hand := table.seats[seat - 1]:
        cards = []
        for tile in hand:
            look = "lit" if (seat, tile) in marks.tiles else "asked" if seat == marks.active else ""
            upturned = crc32(f"{seat} {hand} {tile}".encode()) >> 7 & 1  # Steady between repaints.
            cards.append(_card(*(tile.high, tile.low) if upturned else (tile.low, tile.high), look))
        rows = [[*left, Span(" "), *right] for left, right in zip(*cards, strict=True)]
    else:
        note = wrap([[Span(words("table.sits-out"), "faint")]], _SEAT)
        rows = [[]] * 4 + note + [[]] * (5 - len(note))
    rows = [_label(words, table, seat, marks), *(rows if edges else rows[1:-1])]
    return [_clicking(row, seat) for row in rows] if hand and marks.clickable else rows


def _clicking(line: Line, seat: int) -> Line:
    return [Span(text, style, str(seat)) for text, style, _ in line]


def side_by_side(blocks: Sequence[list[Line]], cells: int) -> list[Line]:
    """Blocks of one height, each in a column so many cells wide."""
    return [
        [span for line in row[:-1] for span in pad(line, cells)] + row[-1]
        for row in zip(*blocks, strict=True)
    ]


def _in_rows(blocks: Sequence[list[Line]], across: int, pitch: int, gap: int) -> list[Line]:
    """Fill as few rows as possible, evenly."""
    rows = -(-len(blocks) // across)
    across = -(-len(blocks) // rows)
    lines: list[Line] = []
    for first in range(0, len(blocks), across):
        lines += [[]] * (gap if lines else 0) + side_by_side(blocks[first : first + across], pitch)
    return lines


def card_table(
    words: Words,
    table: Table,
    marks: Marks,
    cells: int,
    *,
    seats: Sequence[int] = (),
    edges: bool = True,
    gap: int = 0,
) -> list[Line]:
    """Every seat, or the given ones, as cards. Without their edges they are two lines shorter."""
    blocks = [_seat(words, table, s, marks, edges) for s in seats or range(1, len(table.seats) + 1)]
    across = min(4, (cells + _GAP) // (_SEAT + _GAP))
    return centre(_in_rows(blocks, across, _SEAT + _GAP, gap), cells)


def numeral_table(words: Words, table: Table, marks: Marks, cells: int, rows: int) -> list[Line]:
    """A seat a line or, where there are too few rows, two."""
    roomy = len(table.seats) <= rows
    lines = []
    for seat, hand in enumerate(table.seats, 1):
        active = seat == marks.active
        name = words("table.seat", seat=seat) if roomy else seat
        line = [Span(f"{'►' if active else ' '}{' ' * roomy}{name} ", "active" if active else "strong")]
        if not hand:
            line.append(Span(words("table.sits-out") if roomy else "-", "faint"))
        for tile in hand or ():
            line += [Span(str(tile), "lit" if (seat, tile) in marks.tiles else "tile"), Span(" ")]
        line.append(Span(f"· {hand.value}" if hand and seat in marks.values else "   ", "value"))
        lines.append([_clicking(line, seat) if hand and marks.clickable else line])
    return centre(_in_rows(lines, 1 if roomy else 2, 19, 0), cells)


def best_table(
    words: Words, table: Table, marks: Marks, cells: int, rows: int, *, numerals: bool
) -> list[Line]:
    """The richest drawing that fits."""
    for edges, gap in () if numerals else ((True, 1), (True, 0), (False, 1), (False, 0)):
        tiers = -(-len(table.seats) // min(4, (cells + _GAP) // (_SEAT + _GAP)))
        if tiers * ((10 if edges else 8) + gap) - gap <= rows:
            return card_table(words, table, marks, cells, edges=edges, gap=gap)
    return numeral_table(words, table, marks, cells, rows)


def loose_tiles(tiles: Sequence[Tile], cells: int, rows: int, *, numerals: bool) -> list[Line]:
    """Tiles that are in no hand, each over its name."""
    blocks = [[*_card(t.low, t.high, ""), [Span(f" {t} ", "tile")]] for t in tiles]
    cards = _in_rows(blocks, cells // (_CARD + 2), _CARD + 2, 1) if tiles else []
    names = flow(([Span(str(tile), "tile")] for tile in tiles), cells)
    return centre(names if numerals or len(cards) > rows else cards, cells)
