"""Tiles, hands of two, and the table that they lie on."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import combinations, combinations_with_replacement
from typing import Any, NamedTuple, Self

from trainer.errors import AduqError
from trainer.language.translator import excerpt

ENDS = range(7)
MAX_SEATS = 8
MAX_TOTAL = 23  # The pips of [6|6] and [5|6].
VALUES = range(10)
QIU = 9  # The players' name for the best value.


def as_integer(number: Any) -> int | None:
    """Return any library's integer as an `int`, or None for anything else, like `1.0` or `True`."""
    if isinstance(number, bool):
        return None
    try:
        return operator.index(number)
    except TypeError:
        return None


class _Ends(NamedTuple):
    low: int
    high: int


class Tile(_Ends):
    """One domino. It has no right way up.

    >>> Tile(5, 2) == Tile(2, 5)
    True
    """

    __slots__ = ()

    def __new__(cls, one: int, other: int, /) -> Self:
        ends = []
        for given in (one, other):
            end = as_integer(given)
            if end is None or end not in ENDS:
                raise AduqError("end", tile=excerpt(f"{one!r}|{other!r}"))
            ends.append(end)
        return super().__new__(cls, *sorted(ends))

    @classmethod
    def _make(cls, ends: Iterable[int]) -> Self:  # type: ignore[override]
        """Make a tile for `_replace`, which would otherwise skip the check."""
        return cls(*ends)

    @property
    def pips(self) -> int:
        return self.low + self.high

    @property
    def value(self) -> int:
        """The last digit of its pips, which is all that it adds to a hand's value."""
        return self.pips % 10

    @property
    def is_double(self) -> bool:
        return self.low == self.high

    def __str__(self) -> str:
        return f"[{self.low}|{self.high}]"


TILES = tuple(Tile(*ends) for ends in combinations_with_replacement(ENDS, 2))
DOUBLES = tuple(tile for tile in TILES if tile.is_double)

_HAND_INDEX = {frozenset(pair): index for index, pair in enumerate(combinations(TILES, 2))}


def _as_tile(tile: object) -> Tile:
    """Return a tile that was given as itself or as a pair of ends. Refuse anything else."""
    if isinstance(tile, Tile):
        return tile
    if isinstance(tile, tuple) and len(tile) == 2:
        return Tile(*tile)
    raise AduqError("type", given=excerpt(repr(tile)), wanted="Tile")


@dataclass(frozen=True)
class Hand:
    """Two tiles. They print in the order given, which equality ignores.

    >>> hand = Hand(Tile(5, 5), Tile(5, 6))
    >>> hand.total, hand.value
    (21, 1)
    """

    first: Tile = field(compare=False)
    second: Tile = field(compare=False)
    tiles: frozenset[Tile] = field(init=False, repr=False, compare=False)
    index: int = field(init=False, repr=False)  # Its place in `HANDS`.

    def __post_init__(self) -> None:
        first = _as_tile(self.first)
        second = _as_tile(self.second)
        if first == second:
            raise AduqError("twice-in-hand", tile=first)
        tiles = frozenset((first, second))
        # The class is frozen, so its fields cannot be assigned in the usual way.
        vars(self).update(first=first, second=second, tiles=tiles, index=_HAND_INDEX[tiles])

    @cached_property
    def total(self) -> int:
        return self.first.pips + self.second.pips

    @cached_property
    def value(self) -> int:
        return self.total % 10

    @cached_property
    def doubles(self) -> tuple[Tile, ...]:
        """Its doubles, highest first."""
        doubles = [tile for tile in self if tile.is_double]
        return tuple(sorted(doubles, reverse=True))

    @cached_property
    def heaviest(self) -> Tile:
        """The tile with more pips or, of two that weigh the same, the one with the higher end."""
        return max(self, key=lambda tile: (tile.pips, tile.high))

    def beside(self, tile: Tile) -> Tile:
        """Return the hand's other tile."""
        return self.second if tile == self.first else self.first

    def __iter__(self) -> Iterator[Tile]:
        return iter((self.first, self.second))

    @cached_property
    def _text(self) -> str:
        return f"{self.first} {self.second}"

    def __str__(self) -> str:
        return self._text


HANDS = tuple(Hand(*tiles) for tiles in combinations(TILES, 2))


@dataclass(frozen=True)
class Table:
    """Up to eight seats, numbered from 1. `None` is a seat that sits out."""

    seats: tuple[Hand | None, ...]

    def __post_init__(self) -> None:
        if not isinstance(self.seats, Iterable):
            raise AduqError("type", given=excerpt(repr(self.seats)), wanted="list[Hand | None]")
        vars(self).update(seats=tuple(self.seats))
        if len(self.seats) > MAX_SEATS:
            raise AduqError("seats", n=len(self.seats), most=MAX_SEATS)
        for hand in self.seats:
            if hand is not None and not isinstance(hand, Hand):
                raise AduqError("type", given=excerpt(repr(hand)), wanted="Hand")
        if not any(self.seats):
            raise AduqError("nobody")
        self._check_no_tile_twice()

    def _check_no_tile_twice(self) -> None:
        """Refuse a tile that two seats hold, as a set has only one of each."""
        holders: dict[Tile, int] = {}
        for seat, hand in enumerate(self.seats, 1):
            if hand is None:
                continue
            for tile in hand:
                if tile in holders:
                    raise AduqError("twice-at-table", tile=tile, seat=holders[tile], other=seat)
                holders[tile] = seat

    @property
    def hands(self) -> dict[int, Hand]:
        """The hands in play, by seat number. The dictionary is the caller's own."""
        return {seat: hand for seat, hand in enumerate(self.seats, 1) if hand}

    @property
    def values(self) -> list[int | None]:
        return [hand.value if hand else None for hand in self.seats]

    @cached_property
    def players(self) -> int:
        return len(self.hands)

    @property
    def contested(self) -> bool:
        """Whether there is a winner to find. A lone hand has only a value."""
        return self.players > 1

    def __str__(self) -> str:
        return "; ".join(str(hand or "-") for hand in self.seats)


@dataclass(frozen=True)
class LoneTile(Table):
    """A table with no seats, and one tile on it."""

    seats: tuple[()] = field(default=(), init=False)
    tile: Tile

    def __post_init__(self) -> None:
        """Skip the checks of `Table`, which refuse a table with no players."""

    def __str__(self) -> str:
        return str(self.tile)


@cache
def miscounts_of(hand: Hand) -> tuple[Hand, ...]:
    """Return the hands that this one is taken for when one of its ends is seen a pip off.

    A double has two ends to misread in the same way, so each of its miscounts comes twice.

    >>> for miscount in miscounts_of(Hand(Tile(0, 0), Tile(0, 6))):
    ...     print(miscount)
    [0|1] [0|6]
    [0|1] [0|6]
    [1|6] [0|0]
    [0|5] [0|0]
    """
    miscounts = []
    for tile in sorted(hand):
        other_tile = hand.beside(tile)
        for end, other_end in ((tile.low, tile.high), (tile.high, tile.low)):
            for seen_end in (end - 1, end + 1):
                if seen_end not in ENDS:
                    continue
                seen_tile = Tile(seen_end, other_end)
                if seen_tile != other_tile:
                    miscounts.append(Hand(seen_tile, other_tile))
    return tuple(miscounts)
