"""The exam: a sequential test, which stops as soon as a pass or a fail is clear."""

from collections import Counter
from collections.abc import Iterator

from trainer.command_line import command_line
from trainer.game.attempts import Attempt
from trainer.game.dealing import hands_key
from trainer.game.rulesets import PRESETS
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


class Exam(Mode):
    """It starts from the priors, so only the answers that are given here count."""

    name = "exam"
    gives_hints = False
    shows_rules = explains = recaps = False
    length = MOST_DEALS

    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app, seed)
        self.coach = Coach(self, self._is_fresh, EXAM_SCOPE)
        self.tutor = self.coach.tutor
        self.sat_before = any(r.seed == str(self.seed) for r in history.results(app.log, self.name))
        self.passed: bool | None = None  # Until it is over.
        self._why: list[Note] = []
        self._winner_last = self.dealer.rng.choice(FULL_TABLES)
        self._lone_hands = {band: self.dealer.rng.choices(hands_in(band), k=8) for band in BANDS}

    def items(self) -> Iterator[Item]:
        terms = [Phrase("quiz.exam-terms", usual=USUAL_DEALS)]
        if self.sat_before:
            terms.append(Phrase("report.exam.sat-before"))
        while len(self.deals) < MOST_DEALS and (deal := self._next_deal()):
            deal.replay, deal.of, deal.at_most = self.sat_before, MOST_DEALS, True
            deal.notes = [] if self.deals else [Note(each, "note") for each in terms]
            yield deal
            self.tutor.observe(deal.observation._replace(fresh=True))
        self.passed = self._chance_of_fault < 1 / 2
        if not (self.passed and self.sat_before):
            self._store(RunOutcome.PASSED if self.passed else RunOutcome.FINISHED)
        if self.passed:
            self._on_passing()
        else:
            yield from self._on_failing()

    def _is_fresh(self, table: Table) -> bool:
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
        if is_failing and not for_a_change and (trap := coach.trap(coach.on_trial)):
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
        if len(self.deals) + 1 != self._winner_last:
            return table
        turn = judge(table, self.rules).winners[0]
        return Table(table.seats[turn:] + table.seats[:turn])

    @property
    def leave_warning(self) -> Phrase | None:
        return Phrase("quiz.leave-exam") if self.attempts and self.passed is None else None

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
        """Close each finding that was still open."""
        self._why = list(map(Note, self._what_was_shown()))
        for finding in findings(self.app.log, self.rules, *Topic):
            if finding.is_open and not self.sat_before:
                self.app.conclude(finding.topic, finding.subject, Status.CLOSED)

    def _what_was_shown(self) -> list[Phrase]:
        """Say that the rules are known, and how the counting went. Offer help if it was shaky."""
        at_house_rule = [deal for deal in self.missed_deals if _is_miss_of_house_rule(deal)]
        slips = len(self.missed_deals) - len(at_house_rule)
        said = [Phrase("report.exam.knows-rules")]
        if at_house_rule:
            step = self.rules.number(at_house_rule[0].verdict.outcome)
            said = [Phrase("report.exam.knows-written", n=len(at_house_rule), step=step)]
        values = [attempt for attempt in self.attempts if attempt.question.hand]
        picks = [attempt for attempt in self.attempts if attempt.question.picks]
        if not slips:
            said.append(Phrase("report.exam.no-slips"))
            return said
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
        """Go straight to the cause: other rules, a wrong rule, or else where the misses fall."""
        coach, app, observations = self.coach, self.app, self.tutor.observations
        coach.record_confirmed_mistakes()
        name = fitting_preset(observations, learners_rule(app.log, self.rules))
        if name and not self._learned_here():
            fits = Phrase("report.exam.preset", name=name, steps=PRESETS[name].summary)
            command = command_line("rules", "--use", name, *app.profile.flags)
            use = Phrase("report.exam.use", command=command)
            self._why = [Note(Phrase("report.exam.if-so", name=name)), Note(use, "command")]
            page = Page(self.rules, notes=[Note(fits, "strong")], asks=Phrase("quiz.ask.preset"))
            yield page
            if page.agreed:
                app.set_rules(PRESETS[name])
                self._why = [Note(Phrase("report.exam.taken-up", name=name))]
                self.then = suggest("exam")
                return
        yield from coach.pages()
        if coach.open_findings:
            causes = [Phrase("tutor.to-mend", habit=each.habit) for each in coach.open_findings]
        elif self.tutor.is_lost:
            app.conclude(Topic.LESSON, app.library.course[0].key, Status.OPEN)
            coach.advise_lessons(skills_of(self.rules))
            causes = [Phrase("tutor.lost")]
        else:
            faults = Counter(filter(None, (each.fault for each in observations))).most_common()
            commonest = [skill for n, (skill, misses) in enumerate(faults) if not n or misses > 1]
            coach.advise_lessons(commonest)
            names = "; ".join(app.tr(skill_name(skill, self.rules)) for skill in commonest)
            causes = [Phrase("report.exam.misses-at", skills=names)]
            if self.tutor.knows_rules > 1 / 2:
                causes = [Phrase("report.exam.counting-fails")]
        self._why[:0] = map(Note, causes)

    def finish(self, *, complete: bool) -> list[Note]:
        if self.passed is None:
            stands = history.standing_pass(self.app.log, self.rules)
            left = Phrase("report.exam.left-with-pass" if stands else "report.exam.left")
            self._why = [Note(left)]
        verdict = Phrase("report.exam.passed" if self.passed else "report.exam.not-passed")
        again = [Note(Phrase("report.exam.sat-before"), "strong")] * self.sat_before
        return [Note(verdict, "correct" if self.passed else "wrong"), *self._why, *again]


def _score(attempts: list[Attempt]) -> Phrase:
    right = sum(attempt.correct for attempt in attempts)
    return Phrase("report.tally", right=right, of=len(attempts))


def _is_miss_of_house_rule(deal: Deal) -> bool:
    """Whether the only fault was to pick a seat that lost at the step which we have added."""
    if deal.wrong_values or not deal.table.contested or not deal.verdict.house_rule:
        return False
    return deal.pick in deal.verdict.steps[-1].out
