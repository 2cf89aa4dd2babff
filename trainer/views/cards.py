"""Tiles drawn as cards, in several sizes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from trainer.game.tiles import Tile
from trainer.views.canvas import Canvas
from trainer.views.text import Line, Span, centre, flow, side_by_side

PIPS = ("000000000", "000010000", "001000100", "001010100", "101000101", "101010101", "101101101")
"""The dice patterns for 0 to 6, each three rows of three."""

_UNKNOWN = "0000?0000"


class Face(NamedTuple):
    """One card. An end that has not been typed yet is None."""

    top: int | None
    bottom: int | None
    look: str = ""  # A style. A card that has one gets a doubled edge, to show without colour too.

    @property
    def numerals(self) -> str:
        if self.top is None or self.bottom is None:
            return "[{}|{}]".format(*("_" if end is None else end for end in self[:2]))
        return str(Tile(self.top, self.bottom))


class Size(NamedTuple):
    """One size of card."""

    narrow: bool = False  # No spaces between the pips.
    edges: bool = True  # A top and a bottom edge.
    lying: bool = False
    gap: int = 1  # Between the two cards of a hand.

    @property
    def cells(self) -> int:
        half = 3 if self.narrow else 5
        return 2 * half + 3 if self.lying else half + 2

    @property
    def hand_cells(self) -> int:
        return 2 * self.cells + self.gap

    @property
    def rows(self) -> int:
        return (3 if self.lying else 7) + 2 * self.edges


FULL = Size()
SIZES = (
    FULL,
    Size(edges=False),
    Size(narrow=True),
    Size(narrow=True, edges=False),
    Size(lying=True),
    Size(lying=True, edges=False),
    Size(narrow=True, lying=True, edges=False),
    Size(narrow=True, lying=True, edges=False, gap=0),
)
"""From the one that looks most like a real card."""


@lru_cache(maxsize=256)
def card(face: Face, size: Size = FULL) -> tuple[Line, ...]:
    side, flat, corners = ("║", "═", "╔╗╟╢╚╝╤╧") if face.look else ("│", "─", "┌┐├┤└┘┬┴")
    style, half = f"card {face.look}", 3 if size.narrow else 5

    def dots(end: int | None) -> Iterator[Span]:
        pattern = (_UNKNOWN if end is None else PIPS[end]).replace("1", "●").replace("0", " ")
        for row in range(0, 9, 3):
            yield Span(("" if size.narrow else " ").join(pattern[row : row + 3]), f"{style} pip")

    def edge(left: int, right: int, middle: int, stroke: str = flat) -> Line:
        second = corners[middle] + stroke * half if size.lying else ""
        return [Span(corners[left] + stroke * half + second + corners[right], style)]

    wall = Span(side, style)
    if size.lying:
        pairs = zip(dots(face.top), dots(face.bottom), strict=True)
        body = [[wall, left, Span("│", style), right, wall] for left, right in pairs]
    else:
        top, bottom = ([[wall, row, wall] for row in dots(end)] for end in face[:2])
        body = [*top, edge(2, 3, 0, "─"), *bottom]
    return (edge(0, 1, 6), *body, edge(4, 5, 7)) if size.edges else tuple(body)


def lone_card(canvas: Canvas, face: Face) -> list[Line]:
    """Draw one card with no name, as large as fits."""
    return centre(canvas.first_fit(list(card(face, size)) for size in SIZES), canvas.cells)


def loose_tiles(canvas: Canvas, tiles: Sequence[Tile]) -> list[Line]:
    """Tiles that are in no hand, each over its name. They keep their pips if any size fits."""
    for size in () if canvas.numerals or not tiles else SIZES:
        for gap in (2, 1, 0):
            tiers = ceil(len(tiles) / max((canvas.cells + gap) // (size.cells + gap), 1))
            if tiers * (size.rows + 1) <= canvas.rows:
                blocks = [
                    [*card(Face(*tile), size), *centre([[Span(str(tile), "tile")]], size.cells)]
                    for tile in tiles
                ]
                across = ceil(len(tiles) / tiers)
                rows = (blocks[first : first + across] for first in range(0, len(tiles), across))
                lines = [line for row in rows for line in side_by_side(row, size.cells + gap)]
                return centre(lines, canvas.cells)
    return centre(flow(([Span(str(tile), "tile")] for tile in tiles), canvas.cells), canvas.cells)
