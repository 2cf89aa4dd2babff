"""Tiles drawn as cards, in several sizes."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from math import ceil
from typing import NamedTuple

from trainer.game.tiles import Tile
from trainer.views.canvas import Canvas
from trainer.views.text import Line, Span, centre, flow, side_by_side

PIPS = ("000000000", "000010000", "001000100", "001010100", "101000101", "101010101", "101101101")
"""The dice patterns for 0 to 6, each three rows of three."""

_UNKNOWN = "0000?0000"
_END_ROWS = 3
_GAPS_BETWEEN_TILES = (2, 1, 0)  # The widest that fits is used.


class Face(NamedTuple):
    """One card. An end that has not been typed yet is None."""

    top: int | None
    bottom: int | None
    look: str = ""  # A style. A card that has one gets a doubled edge, to show without colour too.

    @property
    def numerals(self) -> str:
        """The card as text.

        >>> Face(5, 2).numerals, Face(5, None).numerals
        ('[2|5]', '[5|_]')
        """
        if self.top is not None and self.bottom is not None:
            return str(Tile(self.top, self.bottom))
        top = "_" if self.top is None else self.top
        bottom = "_" if self.bottom is None else self.bottom
        return f"[{top}|{bottom}]"


class Size(NamedTuple):
    """One size of card."""

    narrow: bool = False  # No spaces between the pips.
    edges: bool = True  # A top and a bottom edge.
    lying: bool = False  # The two ends side by side.
    gap: int = 1  # Between the two cards of a hand.

    @property
    def end_cells(self) -> int:
        """The width of one end's pips."""
        return 3 if self.narrow else 5

    @property
    def cells(self) -> int:
        """The width of a card, with its two sides."""
        if self.lying:
            return 2 * self.end_cells + 3  # The line between the ends takes a cell too.
        return self.end_cells + 2

    @property
    def hand_cells(self) -> int:
        return 2 * self.cells + self.gap

    @property
    def rows(self) -> int:
        inside = _END_ROWS if self.lying else 2 * _END_ROWS + 1
        return inside + 2 if self.edges else inside


class _Border(NamedTuple):
    """The characters of a card's outline. A row's three are its left, middle and right."""

    side: str
    flat: str
    top_row: str
    dividing_row: str
    bottom_row: str


_SINGLE = _Border(side="│", flat="─", top_row="┌┬┐", dividing_row="├─┤", bottom_row="└┴┘")
_DOUBLED = _Border(side="║", flat="═", top_row="╔╤╗", dividing_row="╟─╢", bottom_row="╚╧╝")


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
"""Every size, starting with the one that looks most like a real card."""


@lru_cache(maxsize=256)
def card(face: Face, size: Size = FULL) -> tuple[Line, ...]:
    """Draw one card.

    >>> from trainer.views.text import plain
    >>> for line in card(Face(2, 5), Size(lying=True)):
    ...     print(plain(line))
    ┌─────┬─────┐
    │    ●│●   ●│
    │     │  ●  │
    │●    │●   ●│
    └─────┴─────┘
    """
    border = _DOUBLED if face.look else _SINGLE
    style = f"card {face.look}"
    side = Span(border.side, style)
    top_pips = _pip_rows(face.top, size, style)
    bottom_pips = _pip_rows(face.bottom, size, style)

    def edge(characters: str, stroke: str) -> Line:
        left, middle, right = tuple(characters)
        inside = stroke * size.end_cells
        if size.lying:
            inside = inside + middle + inside
        return [Span(left + inside + right, style)]

    if size.lying:
        pairs = zip(top_pips, bottom_pips, strict=True)
        body = [[side, left, Span("│", style), right, side] for left, right in pairs]
    else:
        body = [[side, row, side] for row in top_pips]
        body.append(edge(border.dividing_row, "─"))
        body += [[side, row, side] for row in bottom_pips]
    if not size.edges:
        return tuple(body)
    return (edge(border.top_row, border.flat), *body, edge(border.bottom_row, border.flat))


def _pip_rows(end: int | None, size: Size, style: str) -> list[Span]:
    """Draw the three rows of one end."""
    pattern = _UNKNOWN if end is None else PIPS[end]
    dots = pattern.replace("1", "●").replace("0", " ")
    between = "" if size.narrow else " "
    return [Span(between.join(row), f"{style} pip") for row in (dots[:3], dots[3:6], dots[6:])]


def lone_card(canvas: Canvas, face: Face) -> list[Line]:
    """Draw one card with no name, as large as fits."""
    largest = canvas.first_fit(list(card(face, size)) for size in SIZES)
    return centre(largest, canvas.cells)


def loose_tiles(canvas: Canvas, tiles: Sequence[Tile]) -> list[Line]:
    """Draw tiles that are in no hand: as cards if any size fits, or else in numerals."""
    if tiles and not canvas.numerals:
        for size, gap in product(SIZES, _GAPS_BETWEEN_TILES):
            pitch = size.cells + gap
            most_across = max((canvas.cells + gap) // pitch, 1)  # The last needs no gap after it.
            tiers = ceil(len(tiles) / most_across)
            tier_rows = size.rows + 1  # A card has its numerals under it.
            if tiers * tier_rows <= canvas.rows:
                return centre(_cards_in_tiers(tiles, size, tiers, pitch), canvas.cells)
    numerals = [[Span(str(tile), "tile")] for tile in tiles]
    return centre(flow(numerals, canvas.cells), canvas.cells)


def _cards_in_tiers(tiles: Sequence[Tile], size: Size, tiers: int, pitch: int) -> list[Line]:
    """Share tiles evenly among some rows of cards, with each card over its numerals."""
    blocks = []
    for tile in tiles:
        numerals = centre([[Span(str(tile), "tile")]], size.cells)
        blocks.append([*card(Face(tile.low, tile.high), size), *numerals])
    across = ceil(len(tiles) / tiers)
    lines = []
    for first in range(0, len(blocks), across):
        lines += side_by_side(blocks[first : first + across], pitch)
    return lines
