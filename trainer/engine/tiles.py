"""Tiles, hands of two, and the table that they lie on."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import combinations, combinations_with_replacement
from typing import NamedTuple, Self

from trainer.errors import AduqError

ENDS = range(7)
MAX_SEATS = 8
MAX_TOTAL = 23
VALUES = range(10)
QIU = 9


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
        if one not in ENDS or other not in ENDS:
            raise AduqError("end", tile=f"{one}|{other}")
        return super().__new__(cls, min(one, other), max(one, other))

    @property
    def pips(self) -> int:
        return self.low + self.high

    @property
    def is_double(self) -> bool:
        return self.low == self.high

    def __str__(self) -> str:
        return f"[{self.low}|{self.high}]"


@dataclass(frozen=True)
class Hand:
    """Two tiles. They print in the order given, which equality ignores.

    >>> hand = Hand(Tile(5, 5), Tile(5, 6))
    >>> hand.total, hand.value
    (21, 1)
    """

    first: Tile = field(compare=False)
    second: Tile = field(compare=False)
    tiles: frozenset[Tile] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        if self.first == self.second:
            raise AduqError("twice-in-hand", tile=self.first)
        object.__setattr__(self, "tiles", frozenset(self))

    @property
    def total(self) -> int:
        return sum(self.first) + sum(self.second)

    @cached_property
    def value(self) -> int:
        return self.total % 10

    @cached_property
    def doubles(self) -> tuple[Tile, ...]:
        """Its doubles, highest first."""
        return tuple(sorted((tile for tile in self if tile.is_double), reverse=True))

    @cached_property
    def heaviest(self) -> Tile:
        """The tile with more pips or, of two that weigh the same, the one with the higher end."""
        return max(self, key=lambda tile: (tile.pips, tile.high))

    def __iter__(self) -> Iterator[Tile]:
        return iter((self.first, self.second))

    def __str__(self) -> str:
        return f"{self.first} {self.second}"


@dataclass(frozen=True)
class Table:
    """Up to eight seats, numbered from 1. `None` is a seat that sits out."""

    seats: tuple[Hand | None, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "seats", tuple(self.seats))
        if len(self.seats) > MAX_SEATS:
            raise AduqError("seats", n=len(self.seats), most=MAX_SEATS)
        if not self.hands:
            raise AduqError("nobody")
        holders: dict[Tile, int] = {}
        for seat, hand in self.hands.items():
            for tile in hand:
                if holders.setdefault(tile, seat) != seat:
                    raise AduqError("twice-at-table", tile=tile, seat=holders[tile], other=seat)

    @cached_property
    def hands(self) -> dict[int, Hand]:
        """The hands in play, by seat number."""
        return {seat: hand for seat, hand in enumerate(self.seats, 1) if hand}

    @property
    def values(self) -> list[int | None]:
        return [hand.value if hand else None for hand in self.seats]

    @property
    def contested(self) -> bool:
        """Whether there is a winner to find. A lone hand has only a value."""
        return len(self.hands) > 1

    def __str__(self) -> str:
        return "; ".join(str(hand or "-") for hand in self.seats)


TILES = tuple(Tile(*ends) for ends in combinations_with_replacement(ENDS, 2))
HANDS = tuple(Hand(*tiles) for tiles in combinations(TILES, 2))
