"""The ways in which a learner may pick a winner, and what each of them expects at a table."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from trainer.game.questions import NOBODY
from trainer.game.rulesets import DRAW, Ruleset
from trainer.game.showdown import Verdict, play
from trainer.game.skills import CROWD, CROWDED
from trainer.game.steps import Step
from trainer.game.tiles import HANDS, MAX_SEATS, VALUES, Hand, Table
from trainer.tutor.inference.duels import Integers, duels_under
from trainer.tutor.inference.parameters import ACCIDENT, ALIKE, RECOUNT, UNLISTED_ERRORS
from trainer.tutor.inference.posterior import PARTIAL_SHARE, RATES, Floats, Forecast
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation, miscounts_at

_ANSWERS = MAX_SEATS + 1  # A draw, then the seats.


Contest = tuple[tuple[int, Hand], ...]
"""The seats and hands that bear on whether one seat is picked: its own, and those that tie best."""


def rank(steps: Iterable[Step]) -> Integers:
    """Rank every hand by some steps, as `rank_hands` does, but quickly enough for thousands."""
    scores = np.array([step.scores for step in steps], dtype=np.int8)
    order = np.lexsort(scores[::-1])
    ordered = scores[:, order]
    ranks = np.zeros(len(HANDS), dtype=np.int16)
    ranks[order[1:]] = (ordered[:, 1:] != ordered[:, :-1]).any(axis=0).cumsum()
    return ranks


class Hypotheses:
    """Some rules, the true one first, and after them the rivals that need no rule.

    There is a rival for each outcome and one for crowded tables. It errs there in a way that we
    have no rule for, but it is consistent: it gives the same answer when the same hands meet again.
    The last rival guesses.
    """

    def __init__(
        self, truth: Ruleset, ranks: Integers, by_seats: Mapping[int, WrongRule], *, may_draw: bool
    ) -> None:
        self.truth, self.may_draw, self.duels = truth, may_draw, duels_under(truth)
        self.ranks = ranks  # [hand, rule]
        self.by_seats = by_seats  # The rules that are more than a ranking, by their numbers.
        self.listed = ranks.shape[1]
        self.unlisted = (*truth.outcomes, CROWDED)
        self.guessing = self.listed + len(self.unlisted)
        self._picked: dict[tuple[int, Contest], bool] = {}  # For each losing seat that was met.
        self.to_retest: list[Observation] = []  # The deals that were missed, or met only once.

    def remember(self, observation: Observation) -> None:
        """Note which losing seat was picked at a table, or that none was."""
        hands = observation.table.hands
        verdict = play(hands, self.truth)
        contests = {
            seat: _contest(hands, verdict, seat) for seat in hands if seat != verdict.winner
        }
        if observation.miscounted and observation.missed:
            return
        is_new = self._picked.keys().isdisjoint(contests.values())
        best = verdict.winners[0]
        self.to_retest = [
            earlier
            for earlier in self.to_retest
            if is_new or earlier.table.hands.get(best) != hands[best]
        ] + ([observation] if is_new or observation.missed else [])
        for seat, contest in contests.items():
            if seat == observation.pick or not observation.missed:
                self._picked[contest] = observation.missed

    def forecast(self, table: Table, values: Mapping[int, int] | None = None) -> Forecast:
        """Forecast the pick at a table, jointly with any values that were given there."""
        hands = table.hands
        verdict = play(hands, self.truth)
        options = [NOBODY, *hands] if self.may_draw else list(hands)
        contests = {seat: _contest(hands, verdict, seat) for seat in hands}
        picked = {seat: self._picked[c] for seat, c in contests.items() if c in self._picked}
        recalled = np.array([picked.get(answer, PARTIAL_SHARE) for answer in range(_ANSWERS)])
        meant = np.zeros((_ANSWERS, self.guessing + 1), dtype=np.float32)
        meant[:, : self.listed] = self._picks_by_rule(table, verdict)
        meant[:, self.listed : self.guessing] = self._unlisted_picks(hands, verdict, picked)
        meant[options, self.guessing] = 1 / len(options)
        kept, astray = self._miscounts(table, verdict.winner or NOBODY, values or {})
        return Forecast(meant, kept, astray, meant[:, self.guessing], recalled)

    def _picks_by_rule(self, table: Table, verdict: Verdict) -> Floats:
        hands = table.hands
        ranks = self.ranks[[hand.index for hand in hands.values()]]
        best = ranks == ranks.max(axis=0)
        level = best.sum(axis=0, dtype=np.float32)
        picks = np.zeros((_ANSWERS, self.listed), dtype=np.float32)
        if self.may_draw:
            picks[NOBODY], picks[list(hands)] = level > 1, best & (level == 1)
        else:
            picks[list(hands)] = best / level
        if len(verdict.steps[0].left) > 1:  # A rule about seats shows only in a tie.
            picks[:, list(self.by_seats)] = 0
            for number, rule in self.by_seats.items():
                for seat in (seats := rule.picks(table)):
                    picks[seat, number] = 1 / len(seats)
        return picks

    def _unlisted_picks(
        self, hands: Mapping[int, Hand], verdict: Verdict, picked: Mapping[int, bool]
    ) -> Floats:
        winner = verdict.winner or NOBODY
        tempting: dict[str, Sequence[int]] = {cut.step: cut.out for cut in verdict.steps}
        if verdict.is_draw:
            tempting[DRAW] = verdict.winners
        elif self.may_draw:
            tempting[verdict.outcome] = (*tempting[verdict.outcome], NOBODY)
        if len(hands) >= CROWD:
            tempting[CROWDED] = [seat for seat in hands if seat != winner]
        picks = np.zeros((_ANSWERS, len(self.unlisted)))
        for number, place in enumerate(self.unlisted):
            seats = [seat for seat in tempting.get(place, ()) if picked.get(seat, True)]
            again = [seat for seat in seats if seat in picked]
            errs = 1 if again else UNLISTED_ERRORS if seats else 0
            for seat in again or seats:
                picks[seat, number] = errs / len(again or seats)
            picks[winner, number] = 1 - errs
        return picks

    def _miscounts(
        self, table: Table, winner: int, values: Mapping[int, int]
    ) -> tuple[Floats, Floats]:
        """Return the chance that no miscount changes the pick, and that one leads to each answer.

        At most one hand is taken to be miscounted. The values that were given show which.
        """
        hands, leads_to = table.hands, [0.0] * _ANSWERS
        for seat, value, pick, chance in miscounts_at(table, self.truth, may_draw=self.may_draw):
            if seat in values:
                if_counted = _chance_of_value(values[seat], hands[seat].value)
                if_miscounted = _chance_of_value(values[seat], value)
                chance *= RECOUNT + (1 - RECOUNT) * if_miscounted / if_counted
            leads_to[pick] += chance / len(hands)
        none = (1 - RATES) ** len(hands)
        astray = np.outer(leads_to, 1 - none)
        kept = none + astray[winner]
        astray[winner] = 0
        return kept, astray

    def alike(self, rule: int, others: Collection[int]) -> list[int]:
        """Return those of some rules that misjudge nearly the same real tables as this one."""
        if rule in self.by_seats:
            return [rule] if rule in others else []
        ranked, weights = [each for each in others if each not in self.by_seats], self.duels.weights
        errors = self.duels.misjudged(self.ranks[:, rule])
        theirs = (self.duels.misjudged(self.ranks[:, each]) for each in ranked)
        return [
            each
            for each, its in zip(ranked, theirs, strict=True)
            if weights[errors & its].sum() >= ALIKE * max(weights[errors].sum(), weights[its].sum())
        ]


def _contest(hands: Mapping[int, Hand], verdict: Verdict, seat: int) -> tuple[int, Contest]:
    return seat, tuple((each, hands[each]) for each in sorted({seat, *verdict.steps[0].left}))


def _chance_of_value(answer: int, seen: int) -> float:
    return (1 - ACCIDENT) * (answer == seen) + ACCIDENT / len(VALUES)
