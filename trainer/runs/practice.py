"""Practice, in which the tutor looks for mistakes, names them and mends them."""

from collections.abc import Iterator

from trainer.course.bundled import AT_A_GLANCE, lesson_for
from trainer.game.attempts import Attempt, of_kind
from trainer.game.causes import is_miscount
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.game.skills import BANDS, CROWDED, skills_of
from trainer.game.tiles import Table
from trainer.language.translator import Phrase
from trainer.learner import history, reviews
from trainer.learner.path import COUNTING_LESSON
from trainer.learner.setbacks import Rung, current_rung, rung_after, setbacks
from trainer.learner.skills import weak_skills
from trainer.runs import corrections
from trainer.runs.app import App
from trainer.runs.coach import Coach
from trainer.runs.items import Deal, Item, Note
from trainer.runs.revision import Revision
from trainer.runs.stuck import find_troubles, help_if_stuck
from trainer.store.facts import RunOutcome
from trainer.tutor.inference.parameters import PRACTICE_SCOPE
from trainer.tutor.observations import Observation, weak_spot

MOST_HANDS = 45  # About three minutes' worth. It applies when no count is given.
_LAST_TABLE_HANDS = 5  # By about so many, the last table may run over that.
_REMEMBERED_DEALS = 80
_FEWEST_DEALS = 3
_DEALS_TO_BLAME_COUNTING = 8
_MOST_TRAPS_IN_A_ROW = 2  # For a mistake that has been named.
_DEALS_A_VALUE = 3  # A value is asked on at least one table in so many.


class Practice(Revision):
    """A run whose deals the tutor chooses, starting from the learner's latest answers."""

    name = "practice"

    def __init__(self, app: App, count: int | None = None, seed: int | None = None) -> None:
        super().__init__(app, seed)
        self.count = count
        self.length = count or _FEWEST_DEALS
        self.coach = Coach(self, self._is_fresh, PRACTICE_SCOPE)
        self.tutor = self.coach.tutor
        self.tutor.observe_all(history.observations(app.log, _REMEMBERED_DEALS))
        self.skills_to_ask = self._skills_to_ask_first()
        self._missed = self.missed_before(most=2)
        self._traps_in_a_row = 0

    def _is_fresh(self, table: Table) -> bool:
        return not history.has_met(self.app.log, WinnerQuestion(table), self.app.clock.now())

    def _skills_to_ask_first(self) -> list[str]:
        weak = weak_skills(self.app.log, self.rules)
        # The path names the first weak skill. On a fresh profile, the tutor chooses better tables.
        named_by_path = list(weak)[:1] if self.tutor.observations else []
        missed = [skill for skill, latest in weak.items() if latest.missed]
        due = reviews.due(self.app.log, self.rules, self.app.today)
        return [*named_by_path, *missed, *due]

    def items(self) -> Iterator[Item]:
        coach = self.coach
        yield from self._reminders()
        while True:
            news = coach.mend()
            has_new_finding = coach.record_confirmed_mistakes()
            yield from coach.pages()
            if has_new_finding:
                self.tutor.reconsider(coach.past_mistakes, coach.open_mistakes)
            deal = None if self._is_over else self._next_deal()
            if not deal:
                return
            deal.notes = [*news, *deal.notes]
            deal.of = self.count
            yield deal
            self.tick_off(deal)
            self.tutor.observe(deal.observation)

    def _reminders(self) -> Iterator[Item]:
        """On the rung of a lesson, correct afresh each mistake that has no lesson to do so."""
        log = self.app.log
        if current_rung(log, self.name, self.rules) is Rung.LESSON:
            for known in self.coach.open_findings:
                if not known.lesson(self.rules):
                    yield from corrections.reminder(log, self.rules, known)

    @property
    def _is_over(self) -> bool:
        if self.count:
            return len(self.deals) == self.count
        # Wild values may be guesses or miscounts, and it takes a few more picks to tell which.
        deals_to_tell = _FEWEST_DEALS if self.coach.seems_to_guess else _DEALS_TO_BLAME_COUNTING
        needs_a_lesson = self.tutor.is_lost and len(self.deals) >= deals_to_tell
        most_hands = 2 * MOST_HANDS if self.coach.on_trial else MOST_HANDS
        return needs_a_lesson or self.hands_dealt >= most_hands

    @property
    def share_done(self) -> float | None:
        if self.count:
            return None
        return min(self.hands_dealt / (MOST_HANDS + _LAST_TABLE_HANDS), 1)

    def _next_deal(self) -> Deal | None:
        """Return the first kind of deal that applies, or None if there is no more to work on."""
        return (
            self._trap()
            or self._skill_to_ask()
            or next(self._missed, None)
            or self._to_settle_a_doubt()
            or self._weak_skill()
            or self._filler()
        )

    def _trap(self) -> Deal | None:
        """Test a mistake that is on trial or, on two deals in three, one that has been named."""
        mistakes = self.coach.on_trial
        if not mistakes and self._traps_in_a_row < _MOST_TRAPS_IN_A_ROW:
            mistakes = self.coach.open_mistakes
        deal = self.coach.trap(mistakes)
        self._traps_in_a_row = self._traps_in_a_row + 1 if deal else 0
        return deal

    def _skill_to_ask(self) -> Deal | None:
        return self._deal_for(self.skills_to_ask.pop(0)) if self.skills_to_ask else None

    def _to_settle_a_doubt(self) -> Deal | None:
        """Ask what would tell the tutor most, for as long as it is in doubt."""
        last_was_a_table = bool(self.deals) and self.deals[-1].table.contested
        if self.tutor.knows_values < 1 / 2 and last_was_a_table:
            return self._informative_hand(*BANDS)
        if self.tutor.doubts_rules or self.coach.open_findings or self.coach.on_trial:
            return self._informative_table()
        return None

    def _weak_skill(self) -> Deal | None:
        weak = list(weak_skills(self.app.log, self.rules))
        return self._deal_for(weak[0]) if weak else None

    def _filler(self) -> Deal | None:
        """Fill the run to its count, or else to the fewest deals that are worth a run."""
        if self.count or len(self.deals) < _FEWEST_DEALS:
            return self._informative_table(*self.tutor.everyday_outcomes)
        return None

    def _deal_for(self, skill: str) -> Deal:
        if skill in BANDS:
            return self._informative_hand(skill)
        if skill == CROWDED:
            return self.deal_for_step(skill)
        return self._informative_table(skill)

    def _informative_table(self, *outcomes: str) -> Deal:
        """Deal the table that would tell most, among those with some outcomes or with any."""
        with_value = len(self.deals) % _DEALS_A_VALUE == 0 or self.tutor.doubts_values
        return self.coach.deal(self.tutor.next_table(outcomes=outcomes), with_value=with_value)

    def _informative_hand(self, *bands: str) -> Deal:
        hands = [hand for band in bands for hand in self.fresh_hands(band)]
        return self.deal_of_hand(self.tutor.most_informative_hand(hands))

    def remark(self, attempt: Attempt) -> Phrase | None:
        if isinstance(attempt.question, WinnerQuestion):
            return self.coach.remark(attempt.question.table, attempt.answer)
        return super().remark(attempt)

    def finish(self, *, complete: bool) -> list[Note]:
        """Say what is mended and what is not or, with no mistake to name, where the misses fall."""
        if not self.attempts:
            return []
        coach = self.coach
        observations = [deal.observation for deal in self.deals if deal.answered]
        phrases = [each.mended for each in coach.mended]
        to_mend = [each.to_mend for each in coach.open_findings]
        phrases += self._help_if_stuck(observations) or to_mend
        return list(map(Note, phrases or self._advice(observations, complete=complete)))

    def _help_if_stuck(self, observations: list[Observation]) -> list[Phrase]:
        """Store whether this run was a setback, unless it was too short, and climb the rungs."""
        if len(observations) < _FEWEST_DEALS:
            return []
        # A mistake may still be open after a run with no miss, but that run was no setback.
        troubles = find_troubles(self.coach, observations) if self.missed_deals else []
        self.store_result(RunOutcome.FINISHED if troubles else RunOutcome.PASSED)
        setback_count = len(setbacks(self.app.log, self.name, self.rules))
        self.advises_break = rung_after(setback_count) is Rung.BREAK
        return help_if_stuck(self.coach, troubles, setback_count)

    def _advice(self, observations: list[Observation], *, complete: bool) -> list[Phrase]:
        """With no mistake named, point to any lesson or help with counting that is needed."""
        if self.missed_deals and self.tutor.is_lost and len(observations) >= _FEWEST_DEALS:
            return self._advice_when_lost(observations)
        spot = weak_spot(observations)
        if spot and spot.are_miscounts:
            self.offered = COUNTING_LESSON
            return [spot.phrase(self.rules)]
        if spot and self.tutor.knows_rules < 1 / 2:
            self.coach.advise_lessons([lesson_for(spot.skill, self.rules)])
            return [spot.phrase(self.rules)]
        if complete and not self.tutor.doubts_rules:
            return [Phrase("tutor.nothing-found")]
        return []

    def _advice_when_lost(self, observations: list[Observation]) -> list[Phrase]:
        """Advise the first lesson that a guesser needs or, if the values are at fault, counting."""
        faults = {each.fault for each in observations}
        if not self.coach.seems_to_guess and any(map(is_miscount, faults)):
            self.coach.advise_lessons([AT_A_GLANCE])
            values = of_kind(self.attempts, ValueQuestion)
            wrong = sum(not attempt.correct for attempt in values)
            count = Phrase("report.exam.values", n=wrong, of=len(values))
            return [count, Phrase("report.exam.counting-lesson")]
        missed_skills = [skill for skill in skills_of(self.rules) if skill in faults]
        self.coach.advise_lessons(lesson_for(skill, self.rules) for skill in missed_skills[:1])
        return [Phrase("tutor.lost")] if self.coach.seems_to_guess else []
