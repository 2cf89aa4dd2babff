"""Every two-player table under some rules, as arrays. Traps are drawn from them."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trainer.game.deal_spec import PLAYERS
from trainer.game.rulesets import DRAW, Ruleset
from trainer.game.tiles import HANDS, TILES
from trainer.tutor.inference.posterior import Floats

Integers = NDArray[np.integer]
Booleans = NDArray[np.bool_]

_HOLDS = np.array([[tile in hand.tiles for tile in TILES] for hand in HANDS], dtype=np.float32)
COMPATIBLE: Booleans = _HOLDS @ _HOLDS.T == 0
"""For each two hands, whether one set of tiles can deal both."""


class Duels:
    """The pairs of a winning hand and a rival that it beats or draws with, by `Hand.index`."""

    def __init__(self, rules: Ruleset) -> None:
        ranks, self._places = np.array(rules.ranks), (*rules.ids, DRAW)
        self.beats: Booleans = COMPATIBLE & (ranks[:, None] >= ranks)
        self.winners, self.rivals = np.nonzero(self.beats)
        self.drawn = ranks[self.winners] == ranks[self.rivals]

        # For each two hands, the place in the rules of the step that tells them apart.
        self.depths = np.full(self.beats.shape, len(rules.steps), dtype=np.int8)
        for place, step in reversed(list(enumerate(rules.steps))):
            scores = np.array(step.scores)
            self.depths[scores[:, None] != scores] = place
        depths = self.depths[self.winners, self.rivals]
        self._by_outcome = {
            outcome: np.flatnonzero(depths == self._places.index(outcome))
            for outcome in rules.outcomes
        }

        # For each pair, the chance that a shuffled table has both and that the first wins there.
        rivals = COMPATIBLE.sum(axis=1)
        strength = self.beats.sum(axis=1) / rivals
        wins = np.mean([n * (n - 1) * strength ** (n - 2) for n in PLAYERS], axis=0)
        self.weights: Floats = (wins / rivals / len(HANDS))[self.winners]

    def sample(self, rng: np.random.Generator, outcome: str, count: int) -> Integers:
        """Draw pairs with an outcome, each as often as real tables hold it."""
        return self.choose(rng, self._by_outcome[outcome], count)

    def choose(self, rng: np.random.Generator, pairs: Integers, count: int) -> Integers:
        """Draw from some pairs, each as often as real tables hold it."""
        weights = self.weights[pairs]
        return rng.choice(pairs, count, p=weights / weights.sum())

    def frequency(self, outcome: str) -> float:
        """Return how many pairs with an outcome a real table holds, on average."""
        return float(self.weights[self._by_outcome[outcome]].sum())

    def misjudged(self, ranks: Integers, pairs: Integers | slice = slice(None)) -> Booleans:
        """Return whether a ranking errs on each pair. For [hand, rule], give [pair, rule]."""
        winners, rivals = ranks[self.winners[pairs]].T, ranks[self.rivals[pairs]].T
        drawn = self.drawn[pairs]
        return np.asarray(((rivals > winners) | ((rivals == winners) != drawn)).T)


duels_under = lru_cache(maxsize=2)(Duels)
