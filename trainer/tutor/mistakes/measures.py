"""Ways to look at a hand, from which wrong rules are built.

Each has its wording in `tutor.toml`, under the same name.
"""

from collections.abc import Callable
from typing import NamedTuple

from trainer.game.steps import HIGHEST_END, OTHER_END, Measure
from trainer.game.tiles import ENDS, MAX_TOTAL, TILES, VALUES, Hand, Tile
from trainer.language.translator import Phrase


def _lighter(hand: Hand) -> Tile:
    return hand.beside(hand.heaviest)


def _ends(hand: Hand) -> list[int]:
    return [*hand.first, *hand.second]


def _highest_ends(hand: Hand) -> int:
    """Measure the highest end and then the other end of its tile, as two digits in base 7."""
    return len(ENDS) * HIGHEST_END.measure(hand) + OTHER_END.measure(hand)


def _most_alike_ends(hand: Hand) -> int:
    ends = _ends(hand)
    return max(ends.count(end) for end in ends)


def _digit_sum(hand: Hand) -> int:
    tens, units = divmod(hand.total, 10)
    return tens + units


MEASURES: dict[str, Measure] = {
    "total": lambda hand: hand.total,
    "tens": lambda hand: hand.total // 10,
    "heavier-tile": lambda hand: hand.heaviest.pips,
    "heavier-tile-digit": lambda hand: hand.heaviest.value,
    "heavier-high-end": lambda hand: hand.heaviest.high,
    "heavier-low-end": lambda hand: hand.heaviest.low,
    "lighter-tile": lambda hand: _lighter(hand).pips,
    "lighter-high-end": lambda hand: _lighter(hand).high,
    "highest-end": HIGHEST_END.measure,
    "highest-ends": _highest_ends,
    "lowest-end": lambda hand: min(_ends(hand)),
    "tile-gap": lambda hand: hand.heaviest.pips - _lighter(hand).pips,
    "doubles": lambda hand: len(hand.doubles),
    "blanks": lambda hand: _ends(hand).count(0),
    "sixes": lambda hand: _ends(hand).count(6),
    "alike-ends": _most_alike_ends,
}
"""Numbers by which a learner may compare any two hands."""

DOUBLE_MEASURES: dict[str, Measure] = {
    "higher-double": lambda hand: hand.doubles[0].high,
    "lower-double": lambda hand: hand.doubles[-1].high,
    "double-digit": lambda hand: hand.doubles[0].value,
    "double-pips": lambda hand: sum(tile.pips for tile in hand.doubles),
    "beside-double": lambda hand: hand.beside(hand.doubles[0]).pips,
    "total-with-double": lambda hand: hand.total,
}
"""These apply only to a hand that holds a double."""

REDUCTIONS: dict[str, Measure] = {
    "ten-once": lambda hand: hand.total - 10 if hand.total >= 10 else hand.total,
    "digit-sum": _digit_sum,
    "nines": lambda hand: (hand.total - 1) % 9 + 1,
    "first-digit": lambda hand: hand.total // 10 if hand.total >= 10 else hand.total,
    "twelves": lambda hand: hand.total % 12,
    "each-tile": lambda hand: hand.first.value + hand.second.value,
    "best-tile": lambda hand: max(tile.value for tile in hand),
    "product": lambda hand: hand.first.pips * hand.second.pips % 10,
    "nearest-nine": lambda hand: -abs(hand.total - 9),
    "nearest-ten": lambda hand: abs(hand.value - 5),
    "capped": lambda hand: min(hand.total, 9),
    "double-bonus": lambda hand: hand.value + 1 if hand.doubles else hand.value,
}
"""Wrong ways to turn a hand's pips into its value."""


class Weighing(NamedTuple):
    """A way of counting that gives some tiles the wrong number of pips."""

    id: str
    wording: Phrase
    pips: Callable[[Tile], int]


def _end_as(end: int, pips: int) -> Weighing:
    """Make the weighing that counts one end as some other number of pips.

    >>> _end_as(0, 10).pips(Tile(0, 3))
    13
    """
    wording = Phrase("tutor.weighing.end", end=end, pips=pips)
    return Weighing(
        f"end {end} {pips}",
        wording,
        lambda tile: sum(pips if each == end else each for each in tile),
    )


def _tile_as(odd: Tile, pips: int) -> Weighing:
    """Make the weighing that counts one tile as some other number of pips."""
    wording = Phrase("tutor.weighing.tile", tile=odd, pips=pips)
    return Weighing(f"tile {odd} {pips}", wording, lambda tile: pips if tile == odd else tile.pips)


_WEIGHINGS: dict[str, Callable[[Tile], int]] = {
    "double-once": lambda tile: tile.high if tile.is_double else tile.pips,
    "double-twice": lambda tile: 2 * tile.pips if tile.is_double else tile.pips,
    "double-nothing": lambda tile: 0 if tile.is_double else tile.pips,
    "blank-nothing": lambda tile: 0 if tile.low == 0 else tile.pips,
    "high-end": lambda tile: tile.high,
    "multiplied": lambda tile: tile.low * tile.high,
    "subtracted": lambda tile: tile.high - tile.low,
    "ten-at-most": lambda tile: min(tile.pips, 10),
}

KIND_WEIGHINGS = [
    *(Weighing(name, Phrase(f"tutor.weighing.{name}"), pips) for name, pips in _WEIGHINGS.items()),
    *(_end_as(0, pips) for pips in (1, 7, 10)),
    *(_end_as(end, pips) for end, pips in ((1, 0), (4, 5), (5, 4), (5, 6), (6, 0), (6, 5))),
]
"""The weighings that miscount a whole kind of tile, such as the doubles or those with a six."""

TILE_WEIGHINGS = [
    *(_tile_as(tile, 0) for tile in TILES if tile.value != 0),
    *(_tile_as(tile, tile.high) for tile in TILES if tile.is_double and tile.high > 0),
    *(_tile_as(Tile(0, 0), pips) for pips in (1, 9, 12, 14, 25)),
]
"""The weighings that miscount one tile: as nothing, as half a double, or [0|0] as something."""


class Feature(NamedTuple):
    """Something that a hand has or lacks."""

    id: str
    wording: Phrase
    holds: Callable[[Hand], bool]


def _tile(tile: Tile) -> Feature:
    wording = Phrase("tutor.feature.tile", tile=tile)
    return Feature(f"tile {tile}", wording, lambda hand: tile in hand.tiles)


def _total(total: int) -> Feature:
    wording = Phrase("tutor.feature.total", total=total)
    return Feature(f"total {total}", wording, lambda hand: hand.total == total)


def _value(value: int) -> Feature:
    wording = Phrase("tutor.feature.value", value=value)
    return Feature(f"value {value}", wording, lambda hand: hand.value == value)


_PATTERNS: dict[str, Callable[[Hand], bool]] = {
    "double": lambda hand: bool(hand.doubles),
    "two-doubles": lambda hand: len(hand.doubles) == 2,
    "blank": lambda hand: 0 in _ends(hand),
    "two-blanks": lambda hand: hand.first.low == 0 and hand.second.low == 0,
    "one": lambda hand: 1 in _ends(hand),
    "six": lambda hand: 6 in _ends(hand),
    "ten-or-more": lambda hand: hand.total >= 10,
    "twenty-or-more": lambda hand: hand.total >= 20,
    "equal-tiles": lambda hand: hand.first.pips == hand.second.pips,
    "matching-ends": lambda hand: not set(hand.first).isdisjoint(hand.second),
    "nine-tile": lambda hand: any(tile.pips == 9 for tile in hand),
    "big-tile": lambda hand: hand.heaviest.pips >= 10,
}

FEATURES = [
    *(Feature(name, Phrase(f"tutor.feature.{name}"), holds) for name, holds in _PATTERNS.items()),
    *map(_tile, TILES),
    *map(_total, range(1, MAX_TOTAL + 1)),
    *map(_value, VALUES),
]
