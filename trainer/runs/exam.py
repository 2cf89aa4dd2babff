"""The exam: a sequential test, which stops as soon as a pass or a fail is clear."""

from collections import Counter
from collections.abc import Iterable, Iterator

from trainer.command_line import command_line
from trainer.game.attempts import Attempt
from trainer.game.dealing import hands_key
from trainer.game.rulesets import PRESETS, STANDARD
from trainer.game.showdown import judge
from trainer.game.skills import BANDS, hands_in, skill_name, skills_of
from trainer.game.tiles import MAX_SEATS, Table
from trainer.language.translator import Phrase
from trainer.learner import history
from trainer.learner.findings import findings
from trainer.learner.mistakes import learners_rule
from trainer.learner.path import COUNTING_LESSON, suggest
from trainer.runs import follow_up
from trainer.runs.app import App
from trainer.runs.coach import Coach
from trainer.runs.items import Deal, Item, Note, Page
from trainer.runs.mode import Mode
from trainer.store.facts import Result, RunOutcome, Status, Topic
from trainer.tutor.inference.parameters import EXAM_DOUBT, EXAM_FAIL, EXAM_PASS, EXAM_SCOPE
from trainer.tutor.presets import fitting_preset

MOST_DEALS = 40  # After so many, the likelier verdict is given.
USUAL_DEALS = 21  # The median for a simulated learner who knows the rules.
_FIRST_FULL_TABLE = 4
_LAST_FULL_TABLE = 9
FULL_TABLES = (_FIRST_FULL_TABLE, _LAST_FULL_TABLE)  # The deals that have every seat filled.
_MOST_IN_A_ROW = 3  # No step decides more deals in a row than this.
_SHAKY_DEALS = 3  # With slips on so many deals, a pass comes with help with counting.
_CHECKED_PICKS = 0.15  # Right picks that are followed by values, so that those give nothing away.
_HANDS_A_BAND = 8  # So many are offered, to choose one lone hand from.


class Exam(Mode):
    """A test whose tutor has seen no earlier answers, so only those that are given here count."""

    name = "exam"
    gives_hints = False
    shows_rules = False
    explains = False
    recaps = False
    length = MOST_DEALS

    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app, seed)
        self.coach = Coach(self, self._is_fresh, EXAM_SCOPE)
        self.tutor = self.coach.tutor
        earlier_exams = history.results(app.log, self.name)
        self.sat_before = any(exam.seed == str(self.seed) for exam in earlier_exams)
        self.passed: bool | None = None  # Until it is over.
        self._reasons: list[Note] = []  # What the summary says under the verdict.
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
            self.tutor.observe(deal.observation._replace(fresh=True))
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

    def _is_fresh(self, table: Table) -> bool:
        """Whether this exam has not yet dealt these hands, in any seats."""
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
            self._store(RunOutcome.BEGUN)  # From now on, this seed has been sat.
        if attempt.question.picks:
            checked = self.dealer.rng.random() < _CHECKED_PICKS
            if checked or not attempt.correct:
                follow_up.ask_values(self.deals[-1])
        return []

    def _store(self, outcome: RunOutcome) -> None:
        now = self.app.clock.now()
        self.app.store.add(Result(now, self.name, self.rules.code, outcome, str(self.seed)))

    def _on_passing(self) -> None:
        """Store the pass and close each open finding, unless this seed was sat before."""
        self._reasons = [Note(phrase) for phrase in self._what_was_shown()]
        if self.sat_before:
            return
        self._store(RunOutcome.PASSED)
        for finding in findings(self.app.log, self.rules, *Topic):
            if finding.is_open:
                self.app.conclude(finding.topic, finding.subject, Status.CLOSED)

    def _what_was_shown(self) -> list[Phrase]:
        """Say that the rules are known, and how the counting went. Offer help if it was shaky."""
        at_house_rule = [deal for deal in self.missed_deals if _is_miss_of_house_rule(deal)]
        slips = len(self.missed_deals) - len(at_house_rule)
        if at_house_rule:
            step = self.rules.number(at_house_rule[0].verdict.outcome)
            said = [Phrase("report.exam.knows-written", n=len(at_house_rule), step=step)]
        else:
            said = [Phrase("report.exam.knows-rules")]
        if not slips:
            said.append(Phrase("report.exam.no-slips"))
            return said
        values = [attempt for attempt in self.attempts if attempt.question.hand]
        picks = [attempt for attempt in self.attempts if attempt.question.picks]
        said.append(Phrase("report.exam.counts", values=_score(values), picks=_score(picks)))
        if slips < _SHAKY_DEALS:
            said.append(Phrase("report.exam.few-slips"))
        else:
            said.append(Phrase("report.exam.shaky", n=slips))
            self.offered = COUNTING_LESSON
        return said

    def _learned_here(self) -> bool:
        """Whether the learner has their rules from our lessons, and not from some other table."""
        return len(self.app.unplayed) < len(self.app.library.course)

    def _on_failing(self) -> Iterator[Item]:
        """Store the fail, and go straight to its cause, which may be another table's rules."""
        self._store(RunOutcome.FINISHED)
        self.coach.record_confirmed_mistakes()
        rule = learners_rule(self.app.log, self.rules)
        preset = fitting_preset(self.tutor.observations, rule)
        if preset and not self._learned_here():
            # The advice is set first, so that it is in the summary of someone who leaves the page.
            self._reasons = self._how_to_use(preset)
            fits = Phrase("report.exam.preset", name=preset, steps=PRESETS[preset].summary)
            page = Page(self.rules, notes=[Note(fits, "strong")], asks=Phrase("quiz.ask.preset"))
            yield page
            if page.agreed:
                self.app.set_rules(PRESETS[preset])
                self._reasons = [Note(Phrase("report.exam.taken-up", name=preset))]
                self.own_next_step = suggest("exam")
                return
        yield from self.coach.pages()
        causes = [Note(cause) for cause in self._diagnose_failure()]
        self._reasons = [*causes, *self._reasons]

    def _how_to_use(self, preset: str) -> list[Note]:
        command = command_line("rules", "--use", preset, *self.app.profile.flags)
        return [
            Note(Phrase("report.exam.if-so", name=preset)),
            Note(Phrase("report.exam.use", command=command), "command"),
        ]

    def _diagnose_failure(self) -> list[Phrase]:
        """Say why the exam was failed. With no mistake to name, advise lessons as well."""
        app = self.app
        coach = self.coach
        if coach.open_findings:
            return [Phrase("tutor.to-mend", habit=each.habit) for each in coach.open_findings]
        if self.tutor.is_lost:
            first_lesson = app.library.course[0]
            app.conclude(Topic.LESSON, first_lesson.key, Status.OPEN)
            coach.advise_lessons(skills_of(self.rules))
            return [Phrase("tutor.lost")]
        skills = _most_missed(each.fault for each in self.tutor.observations)
        coach.advise_lessons(skills)
        if self.tutor.knows_rules > 1 / 2:
            return [Phrase("report.exam.counting-fails")]
        names = "; ".join(app.tr(skill_name(skill, self.rules)) for skill in skills)
        return [Phrase("report.exam.misses-at", skills=names)]

    def finish(self, *, complete: bool) -> list[Note]:
        if self.passed is None:
            has_earlier_pass = history.standing_pass(self.app.log, self.rules)
            left = Phrase("report.exam.left-with-pass" if has_earlier_pass else "report.exam.left")
            self._reasons = [Note(left)]
        if self.passed:
            verdict = Note(Phrase("report.exam.passed"), "correct")
        else:
            verdict = Note(Phrase("report.exam.not-passed"), "wrong")
        notes = [verdict, *self._reasons]
        if self.sat_before:
            notes.append(Note(Phrase("report.exam.sat-before"), "strong"))
        return notes


def _most_missed(faults: Iterable[str | None]) -> list[str]:
    """Return the skills that were missed more than once, the worst first, or else the first missed.

    A fault is the skill at which a deal went wrong, or None if the deal was right.

    >>> _most_missed(["value", "double", None, "double"])
    ['double']
    >>> _most_missed([None, "value", "double"])
    ['value']
    """
    misses = Counter(fault for fault in faults if fault)
    worst_first = [skill for skill, _ in misses.most_common()]
    missed_repeatedly = [skill for skill in worst_first if misses[skill] > 1]
    return missed_repeatedly or worst_first[:1]


def _score(attempts: list[Attempt]) -> Phrase:
    right = sum(attempt.correct for attempt in attempts)
    return Phrase("report.tally", right=right, of=len(attempts))


def _is_miss_of_house_rule(deal: Deal) -> bool:
    """Whether the only fault was to pick a seat that lost at the step which we have added."""
    if deal.rules != STANDARD:  # A step that the written rules lack is then the table's own.
        return False
    if deal.wrong_values or not deal.table.contested or not deal.verdict.house_rule:
        return False
    return deal.pick in deal.verdict.steps[-1].out
