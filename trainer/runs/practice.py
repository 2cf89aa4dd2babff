"""Practice, a review and the missed deals, which are one mode with three sources of deals.

The sources are the tutor, the skills that are owed, and the deals that were missed. Practice draws
on all three, a review on the last two, and `drill --missed` on the last alone.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import TYPE_CHECKING

from trainer.game.attempts import Attempt
from trainer.game.deal_spec import DealSpec
from trainer.game.questions import (
    GRADED,
    QuestionKind,
    ValueQuestion,
    WinnerQuestion,
    questions_about,
)
from trainer.game.skills import BANDS, CROWD, CROWDED, band_of, hands_in, skills_of
from trainer.game.tiles import Table
from trainer.language.translator import Phrase
from trainer.learner import history, reviews
from trainer.learner.path import COUNTING_LESSON
from trainer.learner.skills import mastery, weak_skills
from trainer.runs import follow_up
from trainer.runs.app import App
from trainer.runs.drill import drill_deal, until_right
from trainer.runs.items import Deal, Item, Note
from trainer.runs.mode import Mode
from trainer.tutor.inference.parameters import PRACTICE_SCOPE
from trainer.tutor.observations import weak_spot

if TYPE_CHECKING:
    from trainer.runs.coach import Coach

MOST_HANDS = 45  # About three minutes' worth. It applies when no count is given.
_REMEMBERED_DEALS = 80
_FEWEST_DEALS, _REVIEW_DEALS = 3, 5
_PLAYERS = 3  # At a table that the tutor has not chosen.
_HANDS_WEIGHED = 8  # To choose one lone hand.


class Practice(Mode):
    """A run in which each deal is the first of its `choices` that applies."""

    def __init__(
        self, app: App, name: str, count: int | None = None, seed: int | None = None
    ) -> None:
        super().__init__(app, seed)
        self.name, self.count, self.length = name, count, count or _REVIEW_DEALS
        self.choices: list[Callable[[], Deal | None]] = []
        self.coach: Coach | None = None  # Only practice itself waits for the tutor to load.
        self.owed: list[str] = []  # Skills.
        self.missed: Iterator[Deal] = iter(())
        self._traps_running = 0

    def items(self) -> Iterator[Item]:
        while True:
            news: list[Note] = []
            if self.coach:
                news = self.coach.mend()
                named = self.coach.name_mistakes()
                yield from self.coach.pages()
                if named:
                    self.coach.tutor.reconsider(*self.coach.priors)
            chosen = () if self._is_over else (choose() for choose in self.choices)
            if not (deal := next(filter(None, chosen), None)):
                return
            deal.notes, deal.of = [*news, *deal.notes], deal.of or self.count
            yield deal
            self.owed = [skill for skill in self.owed if skill not in deal.skills]
            if self.coach:
                self.coach.tutor.observe(deal.observation)

    @property
    def _is_over(self) -> bool:
        if self.count or not self.coach:
            return len(self.deals) == self.count
        lost = len(self.deals) >= _FEWEST_DEALS and self.coach.tutor.is_lost
        return lost or self.hands >= MOST_HANDS * (2 if self.coach.on_trial else 1)

    @property
    def share_done(self) -> float | None:
        return min(self.hands / (MOST_HANDS + 5), 1) if self.coach and not self.count else None

    def a_trap(self) -> Deal | None:
        """Test a mistake that is on trial or, on two deals in three, one that has been named."""
        assert self.coach
        held = self.coach.priors[1] if self._traps_running < 2 else []
        deal = self.coach.trap(self.coach.on_trial or held)
        self._traps_running = self._traps_running + 1 if deal else 0
        return deal

    def an_owed_skill(self) -> Deal | None:
        return self._exercise(self.owed.pop(0)) if self.owed else None

    def a_missed_deal(self) -> Deal | None:
        return next(self.missed, None)

    def the_most_telling(self) -> Deal | None:
        """Ask what would tell the tutor most, for as long as it is in doubt."""
        assert self.coach
        tutor = self.coach.tutor
        if tutor.knows_values < 1 / 2 and self.deals and self.deals[-1].table.contested:
            return self._lone_hand(*BANDS)
        in_doubt = tutor.doubts_rules or self.coach.held or self.coach.on_trial
        return self._telling() if in_doubt else None

    def a_weak_skill(self) -> Deal | None:
        return next(map(self._exercise, weak_skills(self.app.log, self.rules)), None)

    def one_more(self) -> Deal | None:
        """Fill the run to its length, with a telling table or else the least known skill."""
        if not self.count and len(self.deals) >= (_FEWEST_DEALS if self.coach else _REVIEW_DEALS):
            return None
        if self.coach:
            return self._telling(*self.coach.tutor.everyday_outcomes)
        skills, log = skills_of(self.rules), self.app.log
        recent = {skill for deal in self.deals[-len(skills) // 2 :] for skill in deal.skills}
        return self._exercise(
            min(skills, key=lambda s: (s in recent, mastery(log, s, self.rules).known))
        )

    def _exercise(self, skill: str) -> Deal:
        if skill in BANDS:
            return self._lone_hand(skill)
        if self.coach and skill != CROWDED:
            return self._telling(skill)
        table = (
            self.dealer.deal(CROWD)
            if skill == CROWDED
            else self.dealer.deal_at_most(_PLAYERS, skill)
        )
        seats = [seat for seat, hand in table.hands.items() if band_of(hand) in self.owed]
        return Deal.of_winner(table, self.rules, seats[:1])

    def _telling(self, *outcomes: str) -> Deal:
        assert self.coach
        with_value = len(self.deals) % 3 == 0 or self.coach.tutor.doubts_values
        return self.coach.deal(
            self.coach.tutor.next_table(outcomes=outcomes), with_value=with_value
        )

    def _lone_hand(self, *bands: str) -> Deal:
        """Ask for the value of a hand in some bands, if possible one that was not lately asked."""
        log, now, rng, hands = self.app.log, self.app.clock.now(), self.dealer.rng, []
        for every in map(hands_in, bands):
            asked = (
                ValueQuestion(Table((hand,)), seat=1) for hand in rng.sample(every, len(every))
            )
            unmet = (each.hand for each in asked if not history.has_met(log, each, now))
            hands += list(islice(unmet, _HANDS_WEIGHED)) or [rng.choice(every)]
        hand = self.coach.tutor.most_telling_hand(hands) if self.coach else hands[0]
        return Deal.of_winner(self.dealer.seat([hand]), self.rules, [1])

    def answered(self, attempt: Attempt) -> list[Note]:
        return follow_up.retrace(self.deals[-1], attempt)

    def remark(self, attempt: Attempt) -> Phrase | None:
        if self.coach and attempt.question.picks:
            return self.coach.remark(attempt.question.table, attempt.answer)
        return super().remark(attempt)

    def score(self) -> Phrase | None:
        return super().score() if self.deals else Phrase("report.none-missed")

    def finish(self, *, complete: bool) -> list[Note]:
        """Say what is mended and what is not or, with no mistake to name, where the misses fall."""
        if not (coach := self.coach) or not self.attempts:
            return []
        phrases = [each.mended for each in coach.mended]
        phrases += [Phrase("tutor.to-mend", habit=each.habit) for each in coach.held]
        observations = [deal.observation for deal in self.deals if deal.answered]
        if phrases:
            return list(map(Note, phrases))
        if coach.tutor.is_lost and len(observations) >= _FEWEST_DEALS:
            faults = {each.fault for each in observations}
            coach.advise_lessons([skill for skill in skills_of(self.rules) if skill in faults][:1])
            return [Note(Phrase("tutor.lost"))]
        spot = weak_spot(observations)
        if spot and spot.are_miscounts:
            self.offered = COUNTING_LESSON
        elif spot and coach.tutor.knows_rules < 1 / 2:
            coach.advise_lessons([spot.skill])
        else:
            is_clear = complete and not coach.tutor.doubts_rules
            return [Note(Phrase("tutor.nothing-found"))] if is_clear else []
        return [Note(spot.phrase(self.rules))]


def practice(app: App, count: int | None = None, seed: int | None = None) -> Practice:
    """Start a run in which the tutor looks for mistakes, names them and mends them."""
    from trainer.runs.coach import Coach

    def is_fresh(table: Table) -> bool:
        return not history.has_met(app.log, WinnerQuestion(table), app.clock.now())

    run, weak = Practice(app, "practice", count, seed), weak_skills(app.log, app.rules)
    run.coach = Coach(run, is_fresh, PRACTICE_SCOPE)
    run.coach.tutor.observe_all(history.observations(app.log, _REMEMBERED_DEALS))
    # The path names the first weak skill. On a fresh profile, the tutor chooses better tables.
    named = [*weak][:1] if run.coach.tutor.observations else []
    missed = [skill for skill, latest in weak.items() if latest.missed]
    run.owed = [*named, *missed, *reviews.due(app.log, app.rules, app.today)]
    run.missed = _missed_before(run, 2)
    run.choices = [
        run.a_trap,
        run.an_owed_skill,
        run.a_missed_deal,
        run.the_most_telling,
        run.a_weak_skill,
        run.one_more,
    ]
    return run


def review(app: App, seed: int | None = None) -> Practice:
    """Start about five deals, which between them ask every skill that is due."""
    run, due = Practice(app, "review", seed=seed), reviews.due(app.log, app.rules, app.today)
    # Values come last, as the tables before them can ask for some.
    run.owed = [skill for skill in reversed(skills_of(app.rules)) if skill in due]
    run.missed = _missed_before(run, 1)
    run.choices = [run.an_owed_skill, run.a_missed_deal, run.one_more]
    return run


def missed_deals(
    app: App,
    spec: DealSpec | None = None,
    kinds: tuple[QuestionKind, ...] = GRADED,
    seed: int | None = None,
    *,
    flash: bool = False,
) -> Practice:
    """Start all the missed deals or those that a spec admits, each under its own rules."""

    def deals() -> Iterator[Deal]:
        for missed in filter(None, (deal.questions for deal in history.missed_deals(app.log))):
            table, rules = missed[0].table, missed[0].rules
            questions = questions_about(table, rules, kinds, [each.seat for each in missed])
            if set(questions) & set(missed) and (not spec or spec.admits(table, rules)):
                yield drill_deal(questions, flash=flash, replay=True)

    run, chosen = Practice(app, "missed", seed=seed), list(islice(deals(), spec and spec.deals))
    run.length, run.shows_seed, run.gives_hints = len(chosen), False, not flash
    run.missed, run.choices = until_right(run, iter(chosen)), [run.a_missed_deal]
    return run


def _missed_before(run: Practice, most: int) -> Iterator[Deal]:
    """Yield a few deals that earlier runs missed under the rules in use, to ask what was wrong."""
    notes, own = [Note(Phrase("quiz.missed-before"), "note")], {str(d.table) for d in run.deals}
    missed = history.missed_deals(run.app.log)
    deals = (deal for deal in missed if deal.rules == run.rules.code and deal.tiles not in own)
    for questions in islice(filter(None, (tuple(deal.questions) for deal in deals)), most):
        yield Deal(
            run.rules, notes=notes, table=questions[0].table, questions=questions, replay=True
        )
