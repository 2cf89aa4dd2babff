"""A run of random tables, as a drill, a worksheet or a lesson orders it."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple, TypeVar

from trainer.engine.dealing import Dealer
from trainer.engine.showdown import STEPS, TIE_BREAKS, judge
from trainer.engine.tiles import MAX_SEATS, Table

T = TypeVar("T")

MAX_COUNT = 10_000
PLAYERS = range(2, MAX_SEATS + 1)

KINDS: dict[str, tuple[str | None, ...]] = {
    **{step: (step,) for step in STEPS},
    "ties": TIE_BREAKS,
    "chance": (None,),
}
"""What `--decided-by` takes, and the steps that each stands for. None is a plain shuffle."""

_MIXED_SIZES = (2, 2, 3, 3, 4, 5, 6, 7, 8)


def rounds(rng: Random, things: Sequence[T]) -> Iterator[T]:
    """Each thing once in random order, over and over, so that none is long absent."""
    while True:
        yield from rng.sample(things, len(things))


def some_sitting_out(rng: Random, players: int) -> int:
    """Empty seats for about one table in three."""
    return min(rng.choice((0, 0, 0, 0, 1, 2)), MAX_SEATS - players)


class Mix(NamedTuple):
    deals: int = 10
    players: int | None = None
    steps: tuple[str | None, ...] = STEPS

    def tables(self, dealer: Dealer) -> Iterator[Table]:
        rng = dealer.rng
        # Shuffled as a whole, or the last step of each round could be told from those before it.
        steps = list(islice(rounds(rng, self.steps), self.deals))
        if self.deals == 1 and self.steps == STEPS:
            steps = [rng.choice(TIE_BREAKS)]
        rng.shuffle(steps)
        sizes = rounds(rng, [self.players] if self.players else _MIXED_SIZES)
        for step, players in zip(steps, sizes, strict=False):
            yield dealer.deal(players, step, sitting_out=some_sitting_out(rng, players))

    def admits(self, table: Table) -> bool:
        """Whether a table could have come from this mix."""
        if self.players not in (None, len(table.hands)):
            return False
        if self.steps in (STEPS, (None,)):
            return True
        return table.contested and judge(table).decided_by in self.steps
