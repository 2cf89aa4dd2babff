"""The ways in which a learner may pick a winner, and what each of them expects at a table."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from trainer.game.causes import is_miscount
from trainer.game.questions import NOBODY
from trainer.game.rulesets import DRAW, Ruleset
from trainer.game.showdown import Verdict, play
from trainer.game.skills import CROWD, CROWDED
from trainer.game.steps import Step
from trainer.game.tiles import MAX_SEATS, VALUES, Hand, Table
from trainer.tutor.inference.duels import Integers, duels_under
from trainer.tutor.inference.parameters import ACCIDENT, ALIKE, RECOUNT, UNLISTED_ERRORS
from trainer.tutor.inference.posterior import PARTIAL_SHARE, RATES, Floats, Forecast
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation, miscounts_at

_ANSWER_COUNT = MAX_SEATS + 1  # A draw, then the seats.

Contest = tuple[int, tuple[tuple[int, Hand], ...]]
"""One seat, with the seats and hands that bear on whether it is picked.

Those are its own, and the ones that are left after the first step. Two tables that differ only in
their other hands hold the same contest.
"""


def rank(steps: Iterable[Step]) -> Integers:
    """Order the hands as `rank_hands` does, but quickly enough for thousands of rules.

    The result is [hand]. A hand's rank is the number of hands that it beats, so level hands share
    one. By the double alone, a hand that has one beats the 210 that have none:

    >>> from trainer.game.steps import DOUBLE
    >>> sorted(set(rank([DOUBLE]).tolist()))
    [0, 210]
    """
    keys, _ = _sort_keys(tuple(steps))
    return np.sort(keys).searchsorted(keys).astype(np.int16)


@lru_cache(maxsize=512)
def _sort_keys(steps: tuple[Step, ...]) -> tuple[Integers, int]:
    """Return a number for each hand that sorts as some steps do, and a bound on those numbers.

    Each step gives one digit, and the first step's counts most. Most wrong rules end in the same
    steps as the true one, so those digits are worked out once.
    """
    if len(steps) == 1:
        scores = np.array(steps[0].scores, dtype=np.int64)
        digits = scores - scores.min()
        return digits, int(digits.max()) + 1
    digits, base = _sort_keys(steps[:1])
    rest, bound = _sort_keys(steps[1:])
    return digits * bound + rest, base * bound


class Hypotheses:
    """The ways to pick a winner. The rule axis holds three groups, in this order:

    1. The listed rules, with the true one first.
    2. The unlisted rules: one for each outcome, and one for crowded tables. Each errs there in a
       way that we have no rule for, but gives the same answer when the same hands meet again.
    3. Guessing.

    Here the listed rules are the true one and one that compares totals:

    >>> from trainer import PRESETS, parse_table
    >>> from trainer.game.steps import HIGHER_TOTAL
    >>> truth = PRESETS["standard"]
    >>> ranks = np.stack([rank(truth.steps), rank([HIGHER_TOTAL])], axis=1)
    >>> hypotheses = Hypotheses(truth, ranks, {}, may_draw=False)
    >>> hypotheses.listed, len(hypotheses.unlisted), hypotheses.guessing
    (2, 6, 8)

    Seat 1 has a total of 9, which beats seat 2's total of 13 by its value. The rows shown are for
    a draw and the two seats. Column 2 is the unlisted rule that errs at the value.

    >>> table = parse_table("0|4 2|3; 3|4 1|5")
    >>> print(hypotheses.forecast(table).meant[:3])
    [[0.   0.   0.   0.   0.   0.   0.   0.   0.  ]
     [1.   0.   0.75 1.   1.   1.   1.   1.   0.5 ]
     [0.   1.   0.25 0.   0.   0.   0.   0.   0.5 ]]

    Once seat 2 has been picked, that unlisted rule is sure to pick it again:

    >>> hypotheses.remember(Observation(table, truth, values={}, pick=2))
    >>> hypotheses.forecast(table).meant[:3, 2].tolist()
    [0.0, 0.0, 1.0]
    """

    def __init__(
        self, truth: Ruleset, ranks: Integers, by_seats: Mapping[int, WrongRule], *, may_draw: bool
    ) -> None:
        self.truth = truth
        self.may_draw = may_draw
        self.duels = duels_under(truth)
        self.ranks = ranks  # [hand, listed rule]
        self.by_seats = by_seats  # The rules that are more than a ranking, by their numbers.
        self.listed: int = ranks.shape[1]  # How many rules are listed.
        self.unlisted = (*truth.outcomes, CROWDED)  # Where each unlisted rule errs.
        self.guessing = self.listed + len(self.unlisted)  # Its place on the rule axis.
        self._was_picked: dict[Contest, bool] = {}  # For each losing seat that was met.
        self.to_retest: list[Observation] = []  # The deals that were missed, or met only once.

    def remember(self, observation: Observation) -> None:
        """Note which losing seat was picked at a table, or that none was."""
        missed = observation.missed
        if is_miscount(observation.cause):
            return  # A miscount says nothing about the rule.
        hands = observation.table.hands
        verdict = play(hands, self.truth)
        contests = {
            seat: _contest(hands, verdict, seat) for seat in hands if seat != verdict.winner
        }

        is_new = self._was_picked.keys().isdisjoint(contests.values())
        if not is_new:
            # This deal was a retest. A retest keeps the best hand in its seat, which tells us the
            # earlier deals that need wait no longer.
            best_seat = verdict.winners[0]
            self.to_retest = [
                earlier
                for earlier in self.to_retest
                if earlier.table.hands.get(best_seat) != hands[best_seat]
            ]
        if is_new or missed:
            self.to_retest.append(observation)

        for seat, contest in contests.items():
            # A miss does not show whether the other losing seats would have been passed over.
            if seat == observation.pick or not missed:
                self._was_picked[contest] = missed

    def forecast(self, table: Table, values: Mapping[int, int] | None = None) -> Forecast:
        """Forecast the pick at a table, jointly with any values that were given there, by seat."""
        hands = table.hands
        verdict = play(hands, self.truth)
        was_picked = self._earlier_picks(hands, verdict)
        options = [NOBODY, *hands] if self.may_draw else list(hands)

        meant = np.zeros((_ANSWER_COUNT, self.guessing + 1), dtype=np.float32)  # [answer, rule]
        meant[:, : self.listed] = self._listed_picks(table, verdict)
        meant[:, self.listed : self.guessing] = self._unlisted_picks(hands, verdict, was_picked)
        meant[options, self.guessing] = 1 / len(options)

        # A partial rule is consistent too. In a contest that was met before, it surely applies if
        # the seat was picked then, and surely does not if the seat was passed over.
        partly_followed = [was_picked.get(answer, PARTIAL_SHARE) for answer in range(_ANSWER_COUNT)]
        unchanged, miscounted = self._miscounts(table, _right_answer(verdict), values or {})
        return Forecast(
            meant=meant,
            unchanged=unchanged,
            miscounted=miscounted,
            accidental=meant[:, self.guessing],
            partly_followed=np.array(partly_followed),
        )

    def _earlier_picks(self, hands: Mapping[int, Hand], verdict: Verdict) -> dict[int, bool]:
        """Return, for each seat whose contest was met before, whether it was picked then."""
        was_picked = {}
        for seat in hands:
            contest = _contest(hands, verdict, seat)
            if contest in self._was_picked:
                was_picked[seat] = self._was_picked[contest]
        return was_picked

    def _listed_picks(self, table: Table, verdict: Verdict) -> Floats:
        """Return the chance that each listed rule gives each answer, as [answer, listed rule]."""
        hands = table.hands
        seats = list(hands)
        ranks = self.ranks[[hand.index for hand in hands.values()]]  # [seat in play, rule]
        is_best = ranks == ranks.max(axis=0)  # [seat in play, rule]
        best_count = is_best.sum(axis=0, dtype=np.float32)  # [rule]

        picks = np.zeros((_ANSWER_COUNT, self.listed), dtype=np.float32)
        if self.may_draw:
            picks[NOBODY] = best_count > 1
            picks[seats] = is_best & (best_count == 1)
        else:
            picks[seats] = is_best / best_count  # A rule that leaves seats level must guess.

        # A rule about seats has to be played out, which is slow, but it shows only in a tie.
        is_tie = len(verdict.steps[0].left) > 1
        if is_tie:
            picks[:, list(self.by_seats)] = 0
            for number, rule in self.by_seats.items():
                answers = rule.picks(table)
                for answer in answers:
                    picks[answer, number] = 1 / len(answers)
        return picks

    def _unlisted_picks(
        self, hands: Mapping[int, Hand], verdict: Verdict, was_picked: Mapping[int, bool]
    ) -> Floats:
        """Return the chance that each unlisted rule gives each answer, as [answer, rule]."""
        right_answer = _right_answer(verdict)
        wrong_answers = self._wrong_answers(hands, verdict)
        passed_over = {seat for seat, picked in was_picked.items() if not picked}

        picks = np.zeros((_ANSWER_COUNT, len(self.unlisted)))
        for number, place in enumerate(self.unlisted):
            tempting = [each for each in wrong_answers.get(place, ()) if each not in passed_over]
            picked_before = [each for each in tempting if each in was_picked]
            if picked_before:
                tempting = picked_before
                error_chance = 1.0
            elif tempting:
                error_chance = UNLISTED_ERRORS
            else:
                error_chance = 0.0
            for answer in tempting:
                picks[answer, number] = error_chance / len(tempting)
            picks[right_answer, number] = 1 - error_chance
        return picks

    def _wrong_answers(
        self, hands: Mapping[int, Hand], verdict: Verdict
    ) -> dict[str, Sequence[int]]:
        """Return the answers that an error may lead to, by where the unlisted rule errs."""
        answers: dict[str, Sequence[int]] = {cut.step: cut.out for cut in verdict.steps}
        if verdict.is_draw:
            answers[DRAW] = verdict.winners
        elif self.may_draw:
            answers[verdict.outcome] = (*answers[verdict.outcome], NOBODY)
        if len(hands) >= CROWD:
            answers[CROWDED] = [seat for seat in hands if seat != verdict.winner]
        return answers

    def _miscounts(
        self, table: Table, right_answer: int, values: Mapping[int, int]
    ) -> tuple[Floats, Floats]:
        """Return the chance that no miscount changes the pick, and that one leads to each answer.

        The first is [rate], and the second is [answer, rate]. At most one hand is taken to be
        miscounted. The values that were given show which.
        """
        hands = table.hands
        leads_to = [0.0] * _ANSWER_COUNT  # [answer], given that one hand is miscounted.
        for seat, value, pick, chance in miscounts_at(table, self.truth, may_draw=self.may_draw):
            if seat in values:
                # Weigh this miscount by how much better it explains the value that was given than
                # a right count does. If the hand was counted again, that value tells nothing.
                if_counted = _chance_of_value(values[seat], hands[seat].value)
                if_miscounted = _chance_of_value(values[seat], value)
                chance *= RECOUNT + (1 - RECOUNT) * if_miscounted / if_counted
            leads_to[pick] += chance / len(hands)

        all_counted_rightly = (1 - RATES) ** len(hands)  # [rate]
        miscounted = np.outer(leads_to, 1 - all_counted_rightly)  # [answer, rate]
        # A miscount that leaves the same winner has changed nothing.
        unchanged = all_counted_rightly + miscounted[right_answer]
        miscounted[right_answer] = 0
        return unchanged, miscounted

    def alike(self, rule: int, others: Collection[int]) -> list[int]:
        """Return those of some rules that misjudge nearly the same real tables as this one."""
        # Pairs of hands do not show what a rule about seats does, so it is like only itself.
        if rule in self.by_seats:
            return [rule] if rule in others else []
        weights = self.duels.weights  # [pair]
        errors = self.duels.misjudged(self.ranks[:, rule])  # [pair]
        alike = []
        for other in others:
            if other in self.by_seats:
                continue
            other_errors = self.duels.misjudged(self.ranks[:, other])
            shared_weight = weights[errors & other_errors].sum()
            larger_weight = max(weights[errors].sum(), weights[other_errors].sum())
            if shared_weight >= ALIKE * larger_weight:
                alike.append(other)
        return alike


def _right_answer(verdict: Verdict) -> int:
    return NOBODY if verdict.winner is None else verdict.winner


def _contest(hands: Mapping[int, Hand], verdict: Verdict, seat: int) -> Contest:
    seats = sorted({seat, *verdict.steps[0].left})
    return seat, tuple((each, hands[each]) for each in seats)


def _chance_of_value(answer: int, seen: int) -> float:
    """Return the chance of an answer from someone who takes a hand's value to be `seen`."""
    by_accident = ACCIDENT / len(VALUES)
    if answer == seen:
        return (1 - ACCIDENT) + by_accident
    return by_accident
