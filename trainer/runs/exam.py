"""The exam: a sequential test, which stops as soon as a pass or a fail is clear."""

from collections.abc import Iterator

from trainer.game.attempts import Attempt
from trainer.game.dealing import hands_key
from trainer.game.questions import WinnerQuestion
from trainer.game.rulesets import PRESETS
from trainer.game.showdown import judge
from trainer.game.skills import BANDS, hands_in
from trainer.game.tiles import MAX_SEATS, Table
from trainer.language.translator import Phrase
from trainer.learner import history
from trainer.learner.findings import findings
from trainer.learner.path import COUNTING_LESSON, suggest
from trainer.learner.setbacks import Rung, rung_after, setbacks
from trainer.learner.slips import latest_slips
from trainer.runs import corrections, follow_up, preset_offer
from trainer.runs.app import App
from trainer.runs.coach import Coach
from trainer.runs.exam_failure import diagnose
from trainer.runs.exam_report import ExamReport
from trainer.runs.items import Deal, Item, Note
from trainer.runs.mode import Mode
from trainer.store.facts import RunOutcome, Status, Topic
from trainer.tutor.inference.parameters import EXAM_DOUBT, EXAM_FAIL, EXAM_PASS, EXAM_SCOPE
from trainer.tutor.observations import reaches_house_rule

MOST_DEALS = 40  # After so many, the likelier verdict is given.
USUAL_DEALS = 21  # The median for a simulated learner who knows the rules.
_FIRST_FULL_TABLE = 4
_LAST_FULL_TABLE = 9
FULL_TABLES = (_FIRST_FULL_TABLE, _LAST_FULL_TABLE)  # The deals that have every seat filled.
_MOST_IN_A_ROW = 3  # No step decides more deals in a row than this.
_CHECKED_PICKS = 0.15  # Right picks that are followed by values, so that those give nothing away.
_HANDS_A_BAND = 8  # So many are offered, to choose one lone hand from.


class Exam(Mode):
    """A test whose tutor has seen no earlier answers, so only those that are given here count.

    Under the standard rules, our own step 5 is dealt once and does not count.
    """

    name = "exam"
    gives_hints = False
    shows_rules = False
    explains = False
    recaps = False
    length = MOST_DEALS

    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app, seed)
        self.coach = Coach(self, self._can_be_evidence, EXAM_SCOPE)
        self.tutor = self.coach.tutor
        earlier_exams = history.results(app.log, self.name)
        self.sat_before = any(exam.seed == str(self.seed) for exam in earlier_exams)
        self.passed: bool | None = None  # Until it is over.
        self._preset_taken_up: str | None = None
        rng = self.dealer.rng
        self._deal_with_winner_last = rng.choice(FULL_TABLES)
        self._lone_hands = {band: rng.choices(hands_in(band), k=_HANDS_A_BAND) for band in BANDS}

    def items(self) -> Iterator[Item]:
        while len(self.deals) < MOST_DEALS:
            deal = self._next_deal()
            if not deal:
                break
            deal.replay = self.sat_before
            deal.of = MOST_DEALS
            deal.at_most = True
            deal.notes = [] if self.deals else self._opening_notes()
            yield deal
            self.tutor.observe(deal.observation.without_house_rule._replace(fresh=True))
        self.passed = self._chance_of_fault < 1 / 2
        if self.passed:
            self._on_passing()
        else:
            yield from self._on_failing()

    def _opening_notes(self) -> list[Note]:
        notes = [Note(Phrase("quiz.exam-terms", usual=USUAL_DEALS), "note")]
        if self.sat_before:
            notes.append(Note(Phrase("report.exam.sat-before"), "note"))
        return notes

    def _can_be_evidence(self, table: Table) -> bool:
        """Whether a pick would count, and this exam has not yet dealt these hands in any seats."""
        if reaches_house_rule(table, self.rules):
            return False
        met = (hands_key(deal.table.hands.values()) for deal in self.deals)
        return hands_key(table.hands.values()) not in met

    @property
    def _chance_of_fault(self) -> float:
        """The probability of the likeliest reason to fail: rules, values or counting."""
        tutor = self.tutor
        return max(1 - tutor.knows_rules, 1 - tutor.knows_values, tutor.miscounts_badly)

    def _next_deal(self) -> Deal | None:
        """Return the first of these that applies, or None if the exam is over.

        1. A full table, at its set place.
        2. A lone hand from a band of totals that has not been asked, once that cannot wait.
        3. A table for a step that has not been asked, once that cannot wait.
        4. For someone who is failing, a trap that tests the suspected cause.
        5. The most informative table, while there is more to find out.
        """
        coach = self.coach
        tutor = self.tutor
        number = len(self.deals) + 1
        asked = {skill for deal in self.deals for skill in deal.skills}
        unasked_outcomes = [outcome for outcome in self.rules.outcomes if outcome not in asked]
        unasked_bands = [band for band in BANDS if band not in asked]
        is_failing = self._chance_of_fault >= EXAM_FAIL
        is_decided = is_failing or self._is_passing
        with_value = len(unasked_bands) > 1 or tutor.value_doubt > EXAM_DOUBT

        if number in FULL_TABLES:
            return coach.deal(self._full_table(), with_value=with_value)

        tables_have_had_their_chance = number > _FIRST_FULL_TABLE + 1
        if unasked_bands and (is_decided or tables_have_had_their_chance):
            hand = tutor.most_informative_hand(self._lone_hands[unasked_bands[-1]])
            return coach.deal(self.dealer.seat([hand]))

        deals_are_running_out = number > MOST_DEALS - len(unasked_outcomes)
        if unasked_outcomes and (is_decided or deals_are_running_out):
            return coach.deal(tutor.next_table(outcomes=unasked_outcomes))

        if is_failing:
            coach.record_confirmed_mistakes()
        for_a_change = self._outcomes_for_a_change()
        if is_failing and not for_a_change:
            trap = coach.trap(coach.on_trial)
            if trap:
                return trap

        full_table_is_to_come = number < _LAST_FULL_TABLE
        trap_must_wait = is_failing and bool(for_a_change) and bool(coach.on_trial)
        if not is_decided or full_table_is_to_come or trap_must_wait:
            return coach.deal(tutor.next_table(outcomes=for_a_change), with_value=with_value)
        return None

    @property
    def _is_passing(self) -> bool:
        """Whether the known mistakes are ruled out, and no other fault is likely."""
        are_ruled_out = max(self.tutor.rule_doubt, self.tutor.value_doubt) <= EXAM_DOUBT
        return are_ruled_out and 1 - self._chance_of_fault >= EXAM_PASS

    def _outcomes_for_a_change(self) -> list[str]:
        """Return the other outcomes, if one has come as often in a row as it may."""
        outcomes = [deal.verdict.outcome for deal in self.deals if deal.table.contested]
        latest = outcomes[-_MOST_IN_A_ROW:]
        if len(latest) < _MOST_IN_A_ROW or len(set(latest)) > 1:
            return []
        return [outcome for outcome in self.rules.outcomes if outcome not in latest]

    def _full_table(self) -> Table:
        """Return a full table. One has its winner last, to test that every seat is looked at."""
        table = self.tutor.next_table([MAX_SEATS], self._outcomes_for_a_change())
        number = len(self.deals) + 1
        if number != self._deal_with_winner_last:
            return table
        winner = judge(table, self.rules).winners[0]
        up_to_winner = table.seats[:winner]
        after_winner = table.seats[winner:]
        return Table(after_winner + up_to_winner)

    @property
    def leave_warning(self) -> Phrase | None:
        is_under_way = bool(self.attempts) and self.passed is None
        return Phrase("quiz.leave-exam") if is_under_way else None

    def answered(self, attempt: Attempt) -> list[Note]:
        if len(self.attempts) == 1 and not self.sat_before:
            self.store_result(RunOutcome.BEGUN)  # From now on, this seed has been sat.
        deal = self.deals[-1]
        if isinstance(attempt.question, WinnerQuestion):
            checked = self.dealer.rng.random() < _CHECKED_PICKS
            # At our own step everyone is asked, so that a miss there changes nothing that follows.
            if checked or not attempt.correct or reaches_house_rule(deal.table, self.rules):
                follow_up.ask_values(deal)
        follow_up.ask_leaders_value(deal)
        return []

    def _on_passing(self) -> None:
        """Store the pass and close each open finding, unless this seed was sat before."""
        if self.sat_before:
            return
        self.store_result(RunOutcome.PASSED)
        for finding in findings(self.app.log, self.rules, *Topic):
            if finding.is_open:
                self.app.conclude(finding.topic, finding.subject, Status.CLOSED)

    def _on_failing(self) -> Iterator[Item]:
        """Store the fail, and go straight to its cause, which may be another table's rules."""
        self.store_result(RunOutcome.FINISHED)
        self.coach.record_confirmed_mistakes()
        preset = preset_offer.preset_played(self.app, self.tutor.observations)
        if preset:
            self.line_mode_notes = preset_offer.how_to_use(self.app, preset)
        if preset and not preset_offer.was_asked(self.app, preset):
            yield from self._offer_preset(preset)
        else:
            yield from self.coach.pages()

    def _offer_preset(self, preset: str) -> Iterator[Item]:
        """Show the learner's picks and the rules that they go against, and then ask just once."""
        pages = list(self.coach.pages())
        misses = [each for each in self.tutor.observations if each.misses_a_step]
        if misses and not pages:
            heading = Phrase("report.exam.picks-differ", n=len(misses))
            pages = [corrections.own_picks(self.rules, heading, misses)]
        for page in pages:
            page.asks = None
            yield page
        question = preset_offer.question(self.rules, preset)
        yield question
        if question.agreed:
            self.app.set_rules(PRESETS[preset])
            self._preset_taken_up = preset
            self.line_mode_notes = []
            self.own_next_step = suggest("exam")
        else:
            preset_offer.decline(self.app, preset)

    def finish(self, *, complete: bool) -> list[Note]:
        if self.passed is None:
            has_earlier_pass = history.standing_pass(self.app.log, self.rules)
            left = "report.exam.left-with-pass" if has_earlier_pass else "report.exam.left"
            return [Note(Phrase(left))]
        report = ExamReport(self.deals, self.rules)
        if self.passed:
            verdict = Note(Phrase("report.exam.passed"), "correct")
            reasons = self._explain_pass(report)
        else:
            verdict = Note(Phrase("report.exam.not-passed"), "wrong")
            reasons = self._advise_on_fail(report)
        notes = [verdict, *map(Note, reasons)]
        if self.sat_before:
            notes.append(Note(Phrase("report.exam.sat-before"), "strong"))
        return notes

    def _explain_pass(self, report: ExamReport) -> list[Phrase]:
        """Say which rules are known, and how the counting went. Offer help if it was shaky."""
        if report.is_shaky:
            self.offered = COUNTING_LESSON
        on_slips = report.on_slips(self.app.tr, latest_slips(self.app.log, self.rules))
        return [report.what_is_known(), *report.on_house_rule(), *on_slips]

    def _advise_on_fail(self, report: ExamReport) -> list[Phrase]:
        """Say why the exam was failed, and advise lessons or, after too many fails, a break."""
        if self._preset_taken_up:
            return [Phrase("report.exam.taken-up", name=self._preset_taken_up)]
        fail_count = len(setbacks(self.app.log, self.name, self.rules))
        rung = rung_after(fail_count)
        causes, lessons = diagnose(self.coach, report, rung)
        self.coach.withdraw_advice()
        self.coach.advise_lessons(lessons)
        said = [*causes, *report.on_house_rule()]
        self.advises_break = rung is Rung.BREAK
        if self.advises_break:
            said += [report.on_fails(fail_count), Phrase("tutor.stuck.break")]
        return said
