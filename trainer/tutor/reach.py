"""What a wrong rule misjudges: which pairs of hands, and about what share of shuffled tables.

A table is judged rightly when every other hand at it is one that the learner compares rightly with
the winner. Taking those hands to be independent, the share follows from counts of rivals alone.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from operator import and_, or_
from statistics import fmean

from trainer.engine.rulesets import Ruleset
from trainer.engine.tiles import HANDS, TILES
from trainer.questions.deal_spec import PLAYERS

Hands = int
"""A set of hands, with a bit for each `Hand.index`."""

_ALONE: list[Hands] = [1 << hand.index for hand in HANDS]
_HOLDING = {tile: sum(_ALONE[h.index] for h in HANDS if tile in h.tiles) for tile in TILES}
_RIVALS = [sum(_ALONE) & ~_HOLDING[hand.first] & ~_HOLDING[hand.second] for hand in HANDS]
_MOST_RIVALS = _RIVALS[0].bit_count()
_FACING = [
    fmean([n / len(HANDS) * (rivals / _MOST_RIVALS) ** (n - 1) for n in PLAYERS])
    for rivals in range(_MOST_RIVALS + 1)
]
"""The share of tables at which a given hand faces none but some number of given rivals."""


def _at_rank(rules: Ruleset) -> list[Hands]:
    at_rank = [0] * len(HANDS)
    for hand, rank in zip(_ALONE, rules.ranks, strict=True):
        at_rank[rank] |= hand
    return at_rank


def _below(rules: Ruleset) -> Iterable[Hands]:
    """For each hand, those that it beats."""
    below = list(accumulate(_at_rank(rules), or_, initial=0))
    return map(below.__getitem__, rules.ranks)


def _level(rules: Ruleset) -> Iterable[Hands]:
    """For each hand, those that it draws with."""
    return map(_at_rank(rules).__getitem__, rules.ranks)


def _share(faced: Iterable[Hands]) -> float:
    return sum(map(_FACING.__getitem__, map(int.bit_count, faced)))


@lru_cache(maxsize=4)
def _beaten(right: Ruleset) -> tuple[list[Hands], float]:
    """For each hand, the rivals that it beats. And the share of tables that have a winner."""
    beaten = list(map(and_, _RIVALS, _below(right)))
    return beaten, _share(beaten)


def misjudged(right: Ruleset, wrong: Ruleset) -> list[Hands]:
    """For each hand, the rivals that it beats or draws with, but not by the wrong rules."""
    beats = zip(_beaten(right)[0], _below(wrong), strict=True)
    draws = zip(_RIVALS, _level(right), _level(wrong), strict=True)
    return [
        beaten & ~seems_beaten | rivals & level & ~seems_level
        for (beaten, seems_beaten), (rivals, level, seems_level) in zip(beats, draws, strict=True)
    ]


def reach(right: Ruleset, *wrong: Ruleset) -> float:
    """The share of tables that one of some rules misjudges, leaving aside those that are draws."""
    agreed, won = _beaten(right)
    for rules in wrong:
        agreed = list(map(and_, agreed, _below(rules)))
    return won - _share(agreed)


@lru_cache(maxsize=256)
def overlap(right: Ruleset, one: Ruleset, other: Ruleset) -> float:
    """Of the tables that either of two rules misjudges, the share that both do."""
    either = reach(right, one, other)
    return (reach(right, one) + reach(right, other)) / either - 1 if either else 0
