"""A run of random tables, as a drill, a worksheet or a lesson orders it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple, TypeVar

from trainer.errors import AduqError
from trainer.game.dealing import Dealer
from trainer.game.rulesets import DRAW, Ruleset
from trainer.game.showdown import judge
from trainer.game.steps import KNOWN_STEPS, find_step
from trainer.game.tiles import MAX_SEATS, Table
from trainer.language.spelling import means

T = TypeVar("T")

MAX_COUNT = 10_000
PLAYERS = range(2, MAX_SEATS + 1)

TIES, CHANCE = "ties", "chance"
DECIDERS = (*KNOWN_STEPS, DRAW, TIES, CHANCE)
"""What `--decided-by` takes: an outcome, any outcome of a tie, or a plain shuffle."""

_MIXED_SIZES = (2, 2, 3, 3, 4, 5, 6, 7, 8)


def read_decider(key: str, typed: str) -> str:
    """One of `DECIDERS`, by its id or by its name in any language."""
    if step := find_step(typed):
        return step.id
    for decider in (DRAW, TIES, CHANCE):
        if means(typed, decider):
            return decider
    raise AduqError("choice", key=key, known=", ".join(DECIDERS))


def rounds(rng: Random, things: Sequence[T]) -> Iterator[T]:
    """Yield each thing once in random order, over and over, so that none is long absent."""
    while True:
        yield from rng.sample(things, len(things))


def some_sitting_out(rng: Random, players: int) -> int:
    """Empty seats for about one table in three."""
    return min(rng.choice((0, 0, 0, 0, 1, 2)), MAX_SEATS - players)


class DealSpec(NamedTuple):
    """Which random tables to deal, and how many."""

    deals: int = 10
    players: int | None = None  # None for mixed sizes.
    decided_by: tuple[str, ...] = ()  # Of `DECIDERS`. With none, every outcome has its turn.

    def outcomes(self, rules: Ruleset) -> list[str | None]:
        """Return the outcomes to deal for, with None for a plain shuffle, or refuse them."""
        outcomes: list[str | None] = []
        for decider in self.decided_by:
            if decider == TIES:
                outcomes += rules.outcomes[1:]
            elif decider == CHANCE:
                outcomes.append(None)
            else:
                rules.check_outcome(decider)
                outcomes.append(decider)
        return outcomes or list(rules.outcomes)

    def tables(self, dealer: Dealer) -> Iterator[Table]:
        rng = dealer.rng
        spec = self if self.decided_by or self.deals > 1 else self._replace(decided_by=(TIES,))
        outcomes = list(islice(rounds(rng, spec.outcomes(dealer.rules)), self.deals))
        rng.shuffle(outcomes)  # Or the last of each round could be told from those before it.
        sizes = rounds(rng, [self.players] if self.players else _MIXED_SIZES)
        for outcome, players in zip(outcomes, sizes, strict=False):
            sitting_out = some_sitting_out(rng, players)
            if self.players and self.decided_by == (outcome,):
                yield dealer.deal(players, outcome, sitting_out=sitting_out)
            else:
                yield dealer.deal_at_most(players, outcome, sitting_out)

    def admits(self, table: Table, rules: Ruleset) -> bool:
        """Whether a table is one of the kind that this orders."""
        if self.players not in (None, table.players):
            return False
        if not self.decided_by or CHANCE in self.decided_by:
            return True
        if not table.contested:
            return False
        outcome = judge(table, rules).outcome
        return outcome in self.decided_by or (TIES in self.decided_by and outcome != rules.ids[0])
