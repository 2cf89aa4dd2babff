"""The search for the table that tells most for each hand that the learner must add up."""

from collections.abc import Callable, Collection, Iterator, Sequence
from heapq import nlargest
from random import Random

import numpy as np

from trainer.game.deal_spec import PLAYERS
from trainer.game.dealing import Dealer
from trainer.game.showdown import judge
from trainer.game.tiles import HANDS, MAX_SEATS, Table
from trainer.tutor.inference.duels import COMPATIBLE
from trainer.tutor.inference.hypotheses import Hypotheses
from trainer.tutor.inference.parameters import DEAL_COST
from trainer.tutor.inference.posterior import Floats, Posterior
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation

SMALL = (2, 3, 4)
"""The usual numbers of seats."""

# How wide the search is. More would choose slightly better tables, and take longer.
_SAMPLED_DUELS, _BEST_DUELS, _SUSPECTS, _SAMPLED_RIVALS = 300, 5, 3, 48
_RETESTS, _RECALLED = 2, 20
_TRAPS = 100  # At most so many tables are drawn to find one trap.

Pair = tuple[int, int]
"""A winning hand and a rival, by `Hand.index`."""


class TableSearch:
    """Proposes pairs of hands that likely rules misjudge, and grows each into a few tables."""

    def __init__(self, rng: Random, is_fresh: Callable[[Table], bool]) -> None:
        self._dealer, self._is_fresh = Dealer(rng), is_fresh
        self._rng = np.random.default_rng(rng.getrandbits(64))

    def most_informative(
        self,
        hypotheses: Hypotheses,
        posterior: Posterior,
        *,
        sizes: Collection[int] = SMALL,
        outcomes: Sequence[str] = (),
    ) -> Table:
        """Return the best table found with one of these sizes and outcomes."""
        weights = posterior.by_rule[: hypotheses.listed].astype(np.float32)
        weights[0] = 0
        pairs = self._likeliest_misses(hypotheses, weights, outcomes or hypotheses.truth.outcomes)
        pairs += [] if outcomes else self._tests_of_suspects(hypotheses, weights)
        tables = [t for pair in pairs for t in self._grow(hypotheses, weights, pair, sizes)]
        if not outcomes and sizes == SMALL:
            tables += self._retests(hypotheses, weights)
        information = posterior.information([hypotheses.forecast(table) for table in tables])
        worth = information / [table.players + DEAL_COST for table in tables]
        ranked = [tables[int(n)] for n in np.argsort(-worth, kind="stable")]
        ranked = [table for table in ranked if table.players >= min(sizes)] or ranked
        return next(filter(self._is_fresh, ranked), ranked[0])

    def trap(self, hypotheses: Hypotheses, rule: int) -> Table | None:
        """Return a fresh table that a rule misjudges, drawn as real tables hold its errors."""
        truth, rng = hypotheses.truth, self._dealer.rng
        if wrong := hypotheses.by_seats.get(rule):  # It may take several seats to show.
            dealer, right, ties = Dealer(rng, truth), WrongRule(truth), truth.outcomes[1:]
            outcomes = rng.choices(ties, list(map(hypotheses.duels.frequency, ties)), k=_TRAPS)
            dealt = (dealer.deal_at_most(rng.choice(PLAYERS), each) for each in outcomes)
            return next((t for t in dealt if wrong.picks(t) != right.picks(t)), None)
        pairs, table = self._traps(hypotheses, rule, _TRAPS), None
        for table in (self._dealer.seat(HANDS[hand] for hand in pair) for pair in pairs):
            if self._is_fresh(table):
                break
        return table

    def _likeliest_misses(
        self, hypotheses: Hypotheses, weights: Floats, outcomes: Sequence[str]
    ) -> list[Pair]:
        """Return the sampled pairs that are likeliest to be misjudged, and one for each outcome."""
        duels, each = hypotheses.duels, _SAMPLED_DUELS // len(outcomes)
        sample = np.concatenate([duels.sample(self._rng, outcome, each) for outcome in outcomes])
        risks = duels.misjudged(hypotheses.ranks, sample).astype(np.float32) @ weights
        chosen = [*sample[np.argsort(-risks, kind="stable")[:_BEST_DUELS]], *sample[::each]]
        return [(duels.winners[pair], duels.rivals[pair]) for pair in dict.fromkeys(chosen)]

    def _tests_of_suspects(self, hypotheses: Hypotheses, weights: Floats) -> list[Pair]:
        """Return a trap for each of a few likely rules."""
        if not weights.any():
            return []
        suspects = self._dealer.rng.choices(range(len(weights)), weights.tolist(), k=_SUSPECTS)
        return [pair for rule in suspects for pair in self._traps(hypotheses, rule, 1)]

    def _retests(self, hypotheses: Hypotheses, weights: Floats) -> Iterator[Table]:
        """Yield earlier contests in disguise: their hands keep their seats, among new losing hands.

        They tell an accident or a waverer from an unlisted rule, which always answers alike.
        """
        ranks, duels, truth = hypotheses.ranks, hypotheses.duels, hypotheses.truth

        def rival(earlier: Observation) -> tuple[float, int]:
            """Return how much the most tempting loser tempts, and its seat or the one picked."""
            hands = earlier.table.hands
            seeming = ranks[[hand.index for hand in hands.values()]]
            tempts = dict(zip(hands, (seeming == seeming.max(axis=0)) @ weights, strict=True))
            losers = [seat for seat in hands if seat != earlier.winner]
            seat = (
                earlier.pick
                if earlier.missed and earlier.pick
                else max(losers, key=tempts.__getitem__)
            )
            return tempts[seat], seat

        waiting = hypotheses.to_retest[-_RECALLED:]
        if waiting and waiting[-1].missed:  # Its explanation has only just been read.
            waiting = waiting[:-1]
        right = nlargest(_RETESTS, (each for each in waiting if not each.missed), key=rival)
        for earlier in [*right, *[each for each in waiting if each.missed][-_RETESTS:]]:
            hands, verdict = earlier.table.hands, judge(earlier.table, truth)
            kept = {seat: hands[seat] for seat in (*verdict.steps[0].left, rival(earlier)[1])}
            best = hands[verdict.winners[0]].index
            spare = [
                HANDS[n] for n in np.flatnonzero(duels.beats[best] & (duels.depths[best] == 0))
            ]
            size = min(max(len(earlier.table.seats), len(kept) + 1), MAX_SEATS)
            new = iter(self._dealer.fill(list(kept.values()), spare, size)[len(kept) :])
            yield Table(tuple(kept.get(seat) or next(new, None) for seat in range(1, size + 1)))

    def _traps(self, hypotheses: Hypotheses, rule: int, count: int) -> list[Pair]:
        """Return pairs that a rule misjudges or, for a rule about seats, pairs that tie."""
        duels = hypotheses.duels
        if rule in hypotheses.by_seats:
            ties = hypotheses.truth.outcomes[1:]
            drawn = [duels.sample(self._rng, outcome, -(-count // len(ties))) for outcome in ties]
        else:
            errors = np.flatnonzero(duels.misjudged(hypotheses.ranks[:, rule]))
            drawn = [duels.choose(self._rng, errors, count)] if len(errors) else []
        return [(duels.winners[pair], duels.rivals[pair]) for pairs in drawn for pair in pairs]

    def _grow(
        self, hypotheses: Hypotheses, weights: Floats, pair: Pair, sizes: Collection[int]
    ) -> Iterator[Table]:
        """Add losing hands to a pair, each the one that tempts most rules that the rest do not.

        The outcome stays that of the pair. If the tiles run out, the last table is smaller.
        """
        (winner, rival), duels, ranks = pair, hypotheses.duels, hypotheses.ranks
        depths = duels.depths[winner]
        losers = np.flatnonzero(duels.beats[winner] & COMPATIBLE[rival] & (depths <= depths[rival]))
        losers = self._rng.permutation(losers)
        tied = depths[losers] > 0
        losers = np.concatenate([losers[~tied][: 16 * max(sizes)], losers[tied][:_SAMPLED_RIVALS]])
        seeming = ranks[[rival, *losers]] - ranks[winner]
        # A hand that seems level with the winner's is picked half the time.
        tempts = (np.sign(seeming) + 1).astype(np.float32) / 2
        hands, free = [winner, rival], np.ones(len(losers), dtype=bool)
        untempted = weights * (1 - tempts[0])
        while len(hands) < max(sizes) and free.any():
            if len(hands) in sizes:
                yield self._dealer.seat(HANDS[hand] for hand in hands)
            best = np.where(free, tempts[1:] @ untempted, -1).argmax()
            hands.append(losers[best])
            free &= COMPATIBLE[losers[best], losers]
            untempted *= 1 - tempts[1 + best]
        yield self._dealer.seat(HANDS[hand] for hand in hands)
