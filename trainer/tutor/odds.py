"""A probability for each of a few thousand accounts, kept so that whole sets are weighed at once.

A set of accounts is an integer with a bit for each, as in a chess program's bitboards. Accounts
are filed by weight, in steps of about an eighth, so the chance of a set takes one count of bits
for each step and no loop over its members.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from math import log2
from typing import Self

Mask = int
"""A set of accounts."""

_STEPS = 6  # To a doubling.
_FLOOR = -26 * _STEPS  # No account sinks further below the best, so any can recover.


def members(mask: Mask) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def _level(weight: float) -> int:
    return round(_STEPS * log2(weight))


class Odds:
    def __init__(self, levels: Mapping[int, Mask]) -> None:
        best = max((level for level, mask in levels.items() if mask), default=0)
        filed: dict[int, Mask] = defaultdict(int)
        for level, mask in levels.items():
            if mask:
                filed[max(level - best, _FLOOR)] |= mask
        self._levels = dict(sorted(filed.items(), reverse=True))
        weights = [(2 ** (level / _STEPS), mask) for level, mask in self._levels.items()]
        total = sum(weight * mask.bit_count() for weight, mask in weights)
        self._chances = [(weight / total, mask) for weight, mask in weights]

    @classmethod
    def from_weights(cls, weights: Iterable[float]) -> Self:
        levels: dict[int, Mask] = defaultdict(int)
        for account, weight in enumerate(weights):
            levels[_level(weight)] |= 1 << account
        return cls(levels)

    def times(self, factors: Iterable[tuple[Mask, float]]) -> Self:
        """Multiply the weights in each of some sets, which must not overlap, by a factor."""
        shifts: dict[int, Mask] = defaultdict(int)
        for mask, factor in factors:
            shifts[_level(factor)] |= mask
        shifts[0] |= ~sum(shifts.values())
        levels: dict[int, Mask] = defaultdict(int)
        for shift, moved in shifts.items():
            for level, mask in self._levels.items():
                levels[level + shift] |= mask & moved
        return type(self)(levels)

    def tempered(self, power: float) -> Self:
        """Each weight raised to a power. One under 1 evens them out."""
        levels: dict[int, Mask] = defaultdict(int)
        for level, mask in self._levels.items():
            levels[round(level * power)] |= mask
        return type(self)(levels)

    def chance(self, accounts: Mask) -> float:
        if not accounts:
            return 0.0
        return sum([each * (mask & accounts).bit_count() for each, mask in self._chances])

    def at_least(self, chance: float) -> Mask:
        """The accounts that are each so likely."""
        return sum(mask for each, mask in self._chances if each >= chance)

    def ranked(self, accounts: Mask) -> Iterator[int]:
        """The members of a set, the likeliest first."""
        for _, mask in self._chances:
            yield from members(mask & accounts)

    def rough(self, accounts: Mask, doublings: int = 11) -> "Odds":
        """A set's own odds, without its long shots and in coarser steps, which weigh quicker."""
        held = {level: mask & accounts for level, mask in self._levels.items() if mask & accounts}
        best = max(held, default=0)
        levels: dict[int, Mask] = defaultdict(int)
        for level, mask in held.items():
            if best - level <= doublings * _STEPS:
                levels[level - (level - best) % _STEPS] |= mask
        return Odds(levels)
