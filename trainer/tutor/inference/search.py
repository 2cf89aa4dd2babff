"""The search for the table that tells most for each hand that the learner must add up.

Throughout, `weights` is [listed rule]: the probability of each wrong rule, with 0 for the true one.
A losing hand *tempts* a rule if that rule would pick it over the winner.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from heapq import nlargest
from math import ceil
from random import Random
from typing import NamedTuple

import numpy as np

from trainer.game.deal_spec import PLAYERS
from trainer.game.dealing import Dealer
from trainer.game.showdown import judge
from trainer.game.tiles import HANDS, MAX_SEATS, Hand, Table
from trainer.tutor.inference.duels import COMPATIBLE, Duels, Integers, Pair
from trainer.tutor.inference.hypotheses import Hypotheses
from trainer.tutor.inference.parameters import DEAL_COST
from trainer.tutor.inference.posterior import TRUE_RULE, Floats, Posterior
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation

SMALL = (2, 3, 4)
"""The usual numbers of seats."""

# How wide the search is. More would choose slightly better tables, and take longer.
_SAMPLED_DUELS = 300  # So many pairs are drawn, shared evenly among the outcomes.
_BEST_DUELS = 5  # So many of them, the likeliest to be misjudged, are grown into tables.
_SUSPECTS = 3  # So many likely rules get a trap of their own.
_UNTIED_LOSERS_A_SEAT = 16  # To grow a table, so many hands that lose at the first step are tried,
_TIED_LOSERS = 48  # and so many in all that lose at a later one.
_RETESTS = 2  # So many missed deals may be retested, and as many that were answered rightly.
_RETESTED_AMONG = 20  # They are sought among so many of the latest that wait for a retest.
_TRAPS = 100  # At most so many tables are drawn to find one trap.


class TableSearch:
    """Proposes pairs of hands that likely rules misjudge, and grows each into a few tables.

    With one wrong rule in doubt, which compares totals, it finds a table where the two disagree:

    >>> from trainer import PRESETS
    >>> from trainer.game.steps import HIGHER_TOTAL
    >>> from trainer.tutor.inference.hypotheses import rank
    >>> truth = PRESETS["standard"]
    >>> ranks = np.stack([rank(truth.steps), rank([HIGHER_TOTAL])], axis=1)
    >>> hypotheses = Hypotheses(truth, ranks, {}, may_draw=False)
    >>> prior = np.zeros(hypotheses.guessing + 1)
    >>> prior[: hypotheses.listed] = 0.5
    >>> search = TableSearch(Random(1), is_fresh=lambda table: True)
    >>> table = search.most_informative(hypotheses, Posterior(prior))
    >>> winning_hand = table.hands[judge(table).winner]
    >>> winning_hand.total < max(hand.total for hand in table.hands.values())
    True
    """

    def __init__(self, rng: Random, is_fresh: Callable[[Table], bool]) -> None:
        self._dealer = Dealer(rng)
        self._is_fresh = is_fresh
        self._rng = np.random.default_rng(rng.getrandbits(64))

    def most_informative(
        self,
        hypotheses: Hypotheses,
        posterior: Posterior,
        *,
        sizes: Collection[int] = SMALL,
        outcomes: Sequence[str] = (),
    ) -> Table:
        """Return the best table found with one of these sizes and outcomes.

        It is smaller only if the tiles ran out for every table. It is fresh if any that fits is.
        """
        weights = posterior.by_rule[: hypotheses.listed].astype(np.float32)
        weights[TRUE_RULE] = 0
        tables = self._candidates(hypotheses, weights, sizes, outcomes)

        information = posterior.information([hypotheses.forecast(table) for table in tables])
        efforts = [table.players + DEAL_COST for table in tables]
        worth = information / efforts  # [question]
        best_first = [tables[int(place)] for place in np.argsort(-worth, kind="stable")]

        large_enough = [table for table in best_first if table.players >= min(sizes)]
        if large_enough:
            best_first = large_enough
        for table in best_first:
            if self._is_fresh(table):
                return table
        return best_first[0]

    def trap(self, hypotheses: Hypotheses, rule: int) -> Table | None:
        """Return a table that a rule misjudges, drawn as real tables hold its errors.

        For a rule that only ranks hands, it has two seats, and is fresh if any that was drawn is.
        """
        if rule in hypotheses.by_seats:
            return self._trap_about_seats(hypotheses, hypotheses.by_seats[rule])
        table = None
        for pair in self._trap_pairs(hypotheses, rule, _TRAPS):
            table = self._seat(pair)
            if self._is_fresh(table):
                break
        return table

    def _trap_about_seats(self, hypotheses: Hypotheses, wrong: WrongRule) -> Table | None:
        """Deal whole tables with a tie until a rule errs, as it may take several seats to show."""
        rng = self._dealer.rng
        dealer = Dealer(rng, hypotheses.truth)
        right = WrongRule(hypotheses.truth)
        ties = _outcomes_of_ties(hypotheses)
        frequencies = [hypotheses.duels.frequency(outcome) for outcome in ties]
        for outcome in rng.choices(ties, frequencies, k=_TRAPS):
            table = dealer.deal_at_most(rng.choice(PLAYERS), outcome)
            if wrong.picks(table) != right.picks(table):
                return table
        return None

    def _candidates(
        self,
        hypotheses: Hypotheses,
        weights: Floats,
        sizes: Collection[int],
        outcomes: Sequence[str],
    ) -> list[Table]:
        """Return the tables that are worth a forecast."""
        # A suspect's trap may have any outcome, and a retest any outcome and any size.
        if outcomes:
            pairs = self._likeliest_misses(hypotheses, weights, outcomes)
        else:
            pairs = self._likeliest_misses(hypotheses, weights, hypotheses.truth.outcomes)
            pairs += self._tests_of_suspects(hypotheses, weights)

        tables: list[Table] = []
        for pair in pairs:
            tables += self._grow(hypotheses, weights, pair, sizes)
        if not outcomes and sizes == SMALL:
            tables += self._retests(hypotheses, weights)
        return tables

    def _likeliest_misses(
        self, hypotheses: Hypotheses, weights: Floats, outcomes: Sequence[str]
    ) -> list[Pair]:
        """Return the sampled pairs that are likeliest to be misjudged, and one for each outcome."""
        duels = hypotheses.duels
        per_outcome = _SAMPLED_DUELS // len(outcomes)
        samples = [duels.sample(self._rng, outcome, per_outcome) for outcome in outcomes]
        sample = np.concatenate(samples)  # [sampled pair]: its number.

        misjudged = duels.misjudged(hypotheses.ranks, sample)  # [sampled pair, rule]
        risks = misjudged.astype(np.float32) @ weights  # [sampled pair]
        riskiest = sample[np.argsort(-risks, kind="stable")[:_BEST_DUELS]]
        first_of_each_outcome = sample[::per_outcome]
        distinct = dict.fromkeys([*riskiest, *first_of_each_outcome])
        return [duels.hands_of(pair) for pair in distinct]

    def _tests_of_suspects(self, hypotheses: Hypotheses, weights: Floats) -> list[Pair]:
        """Return a trap for each of a few likely rules."""
        if not weights.any():
            return []
        suspects = self._dealer.rng.choices(range(len(weights)), weights.tolist(), k=_SUSPECTS)
        pairs = []
        for rule in suspects:
            pairs += self._trap_pairs(hypotheses, rule, count=1)
        return pairs

    def _retests(self, hypotheses: Hypotheses, weights: Floats) -> Iterator[Table]:
        """Yield earlier contests in disguise.

        They tell an accident or a waverer from an unlisted rule, which always answers alike.
        """

        def rival_at(earlier: Observation) -> _Rival:
            return _main_rival(earlier, hypotheses.ranks, weights)

        waiting = hypotheses.to_retest[-_RETESTED_AMONG:]
        if waiting and waiting[-1].missed:  # Its explanation has only just been read.
            waiting = waiting[:-1]
        answered_rightly = [each for each in waiting if not each.missed]
        missed = [each for each in waiting if each.missed]
        most_tempting = nlargest(_RETESTS, answered_rightly, key=rival_at)
        latest_missed = missed[-_RETESTS:]
        for earlier in [*most_tempting, *latest_missed]:
            yield self._disguise(hypotheses, earlier.table, rival_at(earlier).seat)

    def _disguise(self, hypotheses: Hypotheses, table: Table, rival_seat: int) -> Table:
        """Keep the best hands and one rival in their seats, among new losing hands."""
        duels = hypotheses.duels
        hands = table.hands
        verdict = judge(table, hypotheses.truth)
        kept = {seat: hands[seat] for seat in (*verdict.steps[0].left, rival_seat)}

        # A hand that loses at the first step leaves the contest as it was.
        best = hands[verdict.winners[0]].index
        loses_at_once = duels.beats[best] & (duels.deciding_places[best] == 0)  # [hand]
        spare = [HANDS[index] for index in np.flatnonzero(loses_at_once)]

        # There must be room for a new hand, or the table would be the same one.
        size = max(len(table.seats), len(kept) + 1)
        size = min(size, MAX_SEATS)
        filled = self._dealer.fill(list(kept.values()), spare, size)
        new_hands = iter(filled[len(kept) :])
        seats: list[Hand | None] = []
        for seat in range(1, size + 1):
            if seat in kept:
                seats.append(kept[seat])
            else:
                seats.append(next(new_hands, None))  # If the tiles ran out, the seat sits out.
        return Table(tuple(seats))

    def _trap_pairs(self, hypotheses: Hypotheses, rule: int, count: int) -> list[Pair]:
        """Return pairs that a rule misjudges or, for a rule about seats, pairs that tie."""
        duels = hypotheses.duels
        drawn: list[int] = []
        if rule in hypotheses.by_seats:
            ties = _outcomes_of_ties(hypotheses)
            for outcome in ties:
                drawn.extend(duels.sample(self._rng, outcome, ceil(count / len(ties))))
        else:
            errors = np.flatnonzero(duels.misjudged(hypotheses.ranks[:, rule]))
            if len(errors) > 0:
                drawn.extend(duels.choose(self._rng, errors, count))
        return [duels.hands_of(pair) for pair in drawn]

    def _grow(
        self, hypotheses: Hypotheses, weights: Floats, pair: Pair, sizes: Collection[int]
    ) -> Iterator[Table]:
        """Add losing hands to a pair, each the one that tempts most rules that the rest do not.

        Yield a table at each of the sizes. The outcome stays that of the pair. If the tiles run
        out, the last table is smaller.
        """
        winner, rival = pair
        ranks = hypotheses.ranks
        largest = max(sizes)
        losers = self._sample_losers(hypotheses.duels, pair, largest)  # [loser]: its `Hand.index`.
        tempts = _temptation(ranks[losers], ranks[winner])  # [loser, rule]

        hands = [winner, rival]
        is_free = np.ones(len(losers), dtype=bool)  # [loser]: none of its tiles is on the table.
        # [rule]: the probability of each rule, less the share that the hands so far would tempt.
        untempted = weights * (1 - _temptation(ranks[rival], ranks[winner]))
        while len(hands) < largest and is_free.any():
            if len(hands) in sizes:
                yield self._seat(hands)
            gains = tempts @ untempted  # [loser]. None is negative, so -1 rules a hand out.
            best = np.where(is_free, gains, -1).argmax()
            hands.append(losers[best])
            is_free &= COMPATIBLE[losers[best], losers]
            untempted *= 1 - tempts[best]
        yield self._seat(hands)

    def _sample_losers(self, duels: Duels, pair: Pair, seat_count: int) -> Integers:
        """Draw hands, by `Hand.index`, that can join a pair and leave its outcome as it is."""
        winner, rival = pair
        loses_at = duels.deciding_places[winner]  # [hand]
        loses_no_later = loses_at <= loses_at[rival]
        may_join = duels.beats[winner] & COMPATIBLE[rival] & loses_no_later  # [hand]
        losers = self._rng.permutation(np.flatnonzero(may_join))

        # Hands that tie at the first step are few, so they are sampled apart from the rest.
        is_tied = loses_at[losers] > 0
        untied = losers[~is_tied][: _UNTIED_LOSERS_A_SEAT * seat_count]
        tied = losers[is_tied][:_TIED_LOSERS]
        return np.concatenate([untied, tied])

    def _seat(self, indexes: Sequence[int]) -> Table:
        return self._dealer.seat(HANDS[index] for index in indexes)


def _outcomes_of_ties(hypotheses: Hypotheses) -> Sequence[str]:
    """Return the outcomes of the tables that the first step does not decide."""
    return hypotheses.truth.outcomes[1:]


def _temptation(loser_ranks: Integers, winner_ranks: Integers) -> Floats:
    """Return the chance that each rule picks a losing hand over the winner.

    The winner's ranks are [rule]. The loser's are [rule] or [loser, rule], and so is the result.
    These three rules put the loser below the winner, level with it, and above it:

    >>> _temptation(np.array([3, 5, 9]), np.array([5, 5, 5])).tolist()
    [0.0, 0.5, 1.0]
    """
    comparison = np.sign(loser_ranks - winner_ranks)
    return np.asarray((comparison + 1).astype(np.float32) / 2)


class _Rival(NamedTuple):
    """A losing seat. Rivals sort by how much they tempt."""

    temptation: float  # The probability of the wrong rules that rank its hand best.
    seat: int


def _main_rival(earlier: Observation, ranks: Integers, weights: Floats) -> _Rival:
    """Return the losing seat that was picked at a table or, if none was, the most tempting one."""
    hands = earlier.table.hands
    seat_ranks = ranks[[hand.index for hand in hands.values()]]  # [seat in play, rule]
    seems_best = seat_ranks == seat_ranks.max(axis=0)
    temptations = dict(zip(hands, seems_best @ weights, strict=True))
    if earlier.missed and earlier.pick in hands:
        seat = earlier.pick
    else:
        losers = [seat for seat in hands if seat != earlier.winner]
        seat = max(losers, key=lambda loser: temptations[loser])
    return _Rival(temptations[seat], seat)
