"""Every two-player table under some rules, as arrays.

The tutor samples its traps, the tables on which a wrong rule errs, from these.
"""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from trainer.game.deal_spec import PLAYERS
from trainer.game.rulesets import DRAW, Ruleset
from trainer.game.tiles import HANDS, TILES
from trainer.tutor.inference.posterior import Floats

Integers = NDArray[np.integer]
Booleans = NDArray[np.bool_]

Pair = tuple[int, int]
"""A winning hand and a rival, by `Hand.index`."""

# [hand, tile]: 1 where the hand holds the tile. Its product with itself counts shared tiles.
_HOLDS = np.array([[tile in hand.tiles for tile in TILES] for hand in HANDS], dtype=np.float32)

COMPATIBLE: Booleans = (_HOLDS @ _HOLDS.T) == 0
"""Whether one set of tiles can deal both of two hands, as [hand, hand]."""


class Duels:
    """The pairs of a winning hand and a rival that it beats or draws with.

    The pairs are numbered, and a pair that draws is listed both ways round.

    These two hands are both worth 2, so the step at place 1, the double, decides between them:

    >>> from trainer import PRESETS, parse_hand
    >>> duels = duels_under(PRESETS["standard"])
    >>> with_double = parse_hand("2|4 3|3").index
    >>> without = parse_hand("1|5 0|6").index
    >>> bool(duels.beats[with_double, without])
    True
    >>> int(duels.deciding_places[with_double, without])
    1

    Each of the 378 hands can meet 325 others, and these rules have no draws:

    >>> len(duels.winners) == 378 * 325 // 2
    True
    """

    def __init__(self, rules: Ruleset) -> None:
        ranks = np.array(rules.ranks)  # [hand]

        # [hand, hand]: whether the two can meet, and the first then wins or draws.
        self.beats: Booleans = COMPATIBLE & (ranks[:, None] >= ranks)
        self.deciding_places = _deciding_places(rules)  # [hand, hand]

        self.winners, self.rivals = np.nonzero(self.beats)  # [pair]: each one's `Hand.index`.
        self.drawn = ranks[self.winners] == ranks[self.rivals]  # [pair]
        self.weights: Floats = _weights_by_winner(self.beats)[self.winners]  # [pair]

        outcome_at_place = (*rules.ids, DRAW)
        places = self.deciding_places[self.winners, self.rivals]  # [pair]
        self._by_outcome = {
            outcome: np.flatnonzero(places == outcome_at_place.index(outcome))
            for outcome in rules.outcomes
        }

    def hands_of(self, pair: int) -> Pair:
        """Return the winner and the rival of the pair with this number."""
        return self.winners[pair], self.rivals[pair]

    def sample(self, rng: np.random.Generator, outcome: str, count: int) -> Integers:
        """Draw the numbers of pairs with an outcome, each as often as real tables hold it."""
        return self.choose(rng, self._by_outcome[outcome], count)

    def choose(self, rng: np.random.Generator, pairs: Integers, count: int) -> Integers:
        """Draw from the numbers of some pairs, each as often as real tables hold it."""
        weights = self.weights[pairs]
        return rng.choice(pairs, count, p=weights / weights.sum())

    def frequency(self, outcome: str) -> float:
        """Return how many pairs with an outcome a shuffled table holds, on average.

        A pair is the table's winner and one of its rivals, so a table of four holds three.
        """
        return float(self.weights[self._by_outcome[outcome]].sum())

    def misjudged(self, ranks: Integers, pairs: Integers | slice = slice(None)) -> Booleans:
        """Return whether a ranking errs on each of some pairs, or on each of them all.

        One ranking, [hand], gives [pair]. Several, [hand, rule], give [pair, rule].
        The true ranking errs on no pair, and its reverse on every one:

        >>> from trainer import PRESETS
        >>> rules = PRESETS["standard"]
        >>> true_ranks = np.array(rules.ranks, dtype=int)
        >>> ranks = np.stack([true_ranks, -true_ranks], axis=1)
        >>> duels_under(rules).misjudged(ranks, np.array([0, 1, 2])).tolist()
        [[False, True], [False, True], [False, True]]
        """
        # Transposing puts the pair axis last, where it lines up with `drawn`.
        winner_ranks = ranks[self.winners[pairs]].T
        rival_ranks = ranks[self.rivals[pairs]].T
        prefers_rival = rival_ranks > winner_ranks
        is_wrong_about_draw = (rival_ranks == winner_ranks) != self.drawn[pairs]
        return np.asarray((prefers_rival | is_wrong_about_draw).T)


def _deciding_places(rules: Ruleset) -> Integers:
    """Return the place of the first step that tells two hands apart, as [hand, hand].

    Places count from 0. Two hands that draw get the place after the last step.
    """
    places = np.full(COMPATIBLE.shape, len(rules.steps), dtype=np.int8)
    # Going backwards lets an earlier step overwrite a later one.
    for place, step in reversed(list(enumerate(rules.steps))):
        scores = np.array(step.scores)  # [hand]
        places[scores[:, None] != scores] = place
    return places


def _weights_by_winner(beats: Booleans) -> Floats:
    """Return the chance that a shuffled table has a hand and one given rival, and the hand wins.

    The result is [hand]. It is a mean over the sizes of table, and an estimate, as it takes the
    hands of the other players to be independent.
    """
    rival_count = COMPATIBLE.sum(axis=1)  # [hand]
    share_beaten = beats.sum(axis=1) / rival_count  # [hand]
    wins_by_size = []  # [size, hand]
    for players in PLAYERS:
        ways_to_seat_both = players * (players - 1)
        beats_the_others = share_beaten ** (players - 2)
        wins_by_size.append(ways_to_seat_both * beats_the_others)
    wins = np.mean(wins_by_size, axis=0)
    return np.asarray(wins / rival_count / len(HANDS))


duels_under = lru_cache(maxsize=2)(Duels)
