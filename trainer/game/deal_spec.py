"""Which random tables a drill, a worksheet or a lesson asks for, and how they are dealt."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple, Self, TypeVar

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

TIES = "ties"
CHANCE = "chance"
DECIDERS = (*KNOWN_STEPS, DRAW, TIES, CHANCE)
"""What `--decided-by` takes: an outcome, any outcome of a tie, or a plain shuffle."""

_MIXED_SIZES = (2, 2, 3, 3, 4, 5, 6, 7, 8)  # Tables of two and of three come twice as often.
_EMPTY_SEATS = (0, 0, 0, 0, 1, 2)  # One table in three has a seat or two that sit out.


def read_decider(key: str, typed: str) -> str:
    """Return the member of `DECIDERS` that was typed, as its id or its name in any language.

    `key` is the flag or the field that an error names.

    >>> read_decider("--decided-by", "Balak tertinggi")
    'higher-double'
    """
    if step := find_step(typed):
        return step.id
    for decider in (DRAW, TIES, CHANCE):
        if means(typed, decider):
            return decider
    raise AduqError("choices", key=key, known=", ".join(DECIDERS))


def shuffled_cycle(rng: Random, things: Sequence[T]) -> Iterator[T]:
    """Yield each thing once in random order, over and over, so that none is long absent."""
    while True:
        yield from rng.sample(things, len(things))


def some_sitting_out(rng: Random, players: int) -> int:
    """Choose at random how many seats sit out, as far as the table has room for them."""
    return min(rng.choice(_EMPTY_SEATS), MAX_SEATS - players)


class DealSpec(NamedTuple):
    """Which random tables to deal, and how many."""

    deals: int = 10
    players: int | None = None  # None for mixed sizes.
    decided_by: tuple[str, ...] = ()  # Of `DECIDERS`. With none, every outcome has its turn.

    def outcomes(self, rules: Ruleset) -> list[str | None]:
        """Return the outcomes to deal for, with None for a plain shuffle.

        An outcome that cannot happen under the rules is refused.

        >>> from trainer.game.rulesets import PRESETS
        >>> DealSpec(decided_by=("ties", "chance")).outcomes(PRESETS["doubles-only"])
        ['double', 'higher-double', 'draw', None]
        """
        outcomes: list[str | None] = []
        for decider in self.decided_by:
            if decider == TIES:
                # Every outcome but the first follows a tie at the first step.
                outcomes += rules.outcomes[1:]
            elif decider == CHANCE:
                outcomes.append(None)
            else:
                rules.check_outcome(decider)
                outcomes.append(decider)
        if not outcomes:
            return list(rules.outcomes)
        return outcomes

    def tables(self, dealer: Dealer) -> Iterator[Table]:
        """Deal the tables, with the outcomes and the sizes spread evenly among them."""
        outcomes = self._draw_outcomes(dealer)
        sizes = [self.players] if self.players else _MIXED_SIZES
        for outcome, players in zip(outcomes, shuffled_cycle(dealer.rng, sizes), strict=False):
            sitting_out = some_sitting_out(dealer.rng, players)
            # Someone who named one size and one outcome is told if there is no such table.
            is_exact_request = bool(self.players) and self.decided_by == (outcome,)
            if is_exact_request:
                yield dealer.deal(players, outcome, sitting_out=sitting_out)
            else:
                yield dealer.deal_at_most(players, outcome, sitting_out)

    def _draw_outcomes(self, dealer: Dealer) -> list[str | None]:
        """Return the outcome of each deal, in the order of dealing."""
        spec = self
        if not self.decided_by and self.deals <= 1:
            # At least half of the default mix are ties, so a single deal is one.
            spec = self._replace(decided_by=(TIES,))
        in_turn = shuffled_cycle(dealer.rng, spec.outcomes(dealer.rules))
        outcomes = list(islice(in_turn, self.deals))
        # Without this, the last outcome of each cycle could be told from those before it.
        dealer.rng.shuffle(outcomes)
        return outcomes

    def possible_under(self, rules: Ruleset) -> Self:
        """Return the same request, less any outcome that cannot happen under some rules."""
        possible = (*rules.outcomes, TIES, CHANCE)
        return self._replace(decided_by=tuple(each for each in self.decided_by if each in possible))

    def admits(self, table: Table, rules: Ruleset) -> bool:
        """Whether a table has the size and the outcome that this asks for."""
        if self.players is not None and self.players != table.players:
            return False
        takes_any_outcome = not self.decided_by or CHANCE in self.decided_by
        if takes_any_outcome:
            return True
        if not table.contested:
            return False
        outcome = judge(table, rules).outcome
        if outcome in self.decided_by:
            return True
        was_tied = outcome != rules.ids[0]
        return was_tied and TIES in self.decided_by
