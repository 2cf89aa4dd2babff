"""The exam: a sequential test, which stops as soon as a pass or a fail is clear."""

from collections import Counter
from collections.abc import Iterator
from math import log

from trainer.game.attempts import Attempt
from trainer.game.dealing import hands_key
from trainer.game.showdown import judge
from trainer.game.skills import BANDS, hands_in, skill_name, skills_of
from trainer.game.tiles import MAX_SEATS, Table
from trainer.language.translator import Phrase
from trainer.learner import history
from trainer.learner.findings import findings
from trainer.runs import follow_up
from trainer.runs.app import App
from trainer.runs.items import Deal, Note
from trainer.runs.tutored import TutoredMode
from trainer.store.facts import Outcome, Result, Status, Topic
from trainer.tutor.inference.parameters import EXAM_DOUBT, EXAM_FAIL, EXAM_PASS
from trainer.tutor.observations import Observation

MOST_HANDS = 200  # After so many, the likelier verdict is given.
FULL_TABLES = (4, 9)  # The numbers of the deals that have every seat filled.
_CHECKED_PICKS = 0.15  # Right picks that are followed by values, so that those give nothing away.


class Exam(TutoredMode):
    """It starts from the priors, so only the answers that are given here count."""

    name = "exam"
    gives_hints = False
    shows_rules = explains = False

    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app, seed)
        self.sat_before = any(r.seed == str(self.seed) for r in history.results(app.log, self.name))
        self.passed = False

        self._first_doubt, self._share_done = self.tutor.rule_doubt, 0.0
        self._winner_last = self.dealer.rng.choice(FULL_TABLES)
        self._lone_hands = [self.dealer.rng.choices(hands_in(band), k=8) for band in BANDS]

    def items(self) -> Iterator[Deal]:
        while deal := self._next_deal():
            deal.replay, deal.share_done = self.sat_before, self._share_done
            deal.notes = [] if self.deals else self._terms()
            yield deal
            self.tutor.observe(deal.observation._replace(fresh=True))
            cleared = log(self._first_doubt / self.tutor.rule_doubt) if self.tutor.rule_doubt else 0
            by_doubt = cleared / max(log(self._first_doubt / EXAM_DOUBT), 1) if cleared else 0
            self._share_done = min(max(self._share_done, by_doubt, self.hands / MOST_HANDS), 0.95)

    @property
    def share_done(self) -> float:
        return self._share_done

    def is_fresh(self, table: Table) -> bool:
        hands = hands_key(table.hands.values())
        return all(hands != hands_key(deal.table.hands.values()) for deal in self.deals)

    @property
    def _chance_of_fault(self) -> float:
        """The probability of the likeliest reason to fail: rules, values or counting."""
        tutor = self.tutor
        return max(1 - tutor.knows_rules, 1 - tutor.knows_values, tutor.miscounts_badly)

    @property
    def _is_clear(self) -> bool:
        tested = max(self.tutor.rule_doubt, self.tutor.value_doubt) <= EXAM_DOUBT
        passing = tested and 1 - self._chance_of_fault >= EXAM_PASS
        return passing or self._chance_of_fault >= EXAM_FAIL or self.hands >= MOST_HANDS

    def _next_deal(self) -> Deal | None:
        """Return the most telling deal or, once the verdict is clear, one that is still owed."""
        tutor, covered = self.tutor, {skill for deal in self.deals for skill in deal.skills}
        outcomes = [outcome for outcome in self.rules.outcomes if outcome not in covered]
        bands = [
            hands
            for band, hands in zip(BANDS, self._lone_hands, strict=True)
            if band not in covered
        ]
        full = sum(deal.number in FULL_TABLES for deal in self.deals)
        with_value = len(bands) > 1 or tutor.value_doubt > EXAM_DOUBT
        if len(self.deals) + 1 in FULL_TABLES:
            return self.deal(self._full_table(), with_value=with_value)
        if bands and (self._is_clear or len(self.deals) > FULL_TABLES[0]):
            return self.deal(self.dealer.seat([tutor.most_telling_hand(bands[-1])]))
        if not self._is_clear or (full < len(FULL_TABLES) and not outcomes):
            return self.deal(tutor.next_table(), with_value=with_value)
        return self.deal(tutor.next_table(outcomes=outcomes)) if outcomes else None

    def _full_table(self) -> Table:
        """Return a full table. One has its winner last, to test that every seat is looked at."""
        table = self.tutor.next_table([MAX_SEATS])
        if len(self.deals) + 1 != self._winner_last:
            return table
        turn = judge(table, self.rules).winners[0]
        return Table(table.seats[turn:] + table.seats[:turn])

    def _terms(self) -> list[Note]:
        keys = ["quiz.exam-terms", *(["report.exam.sat-before"] if self.sat_before else [])]
        return [Note(Phrase(key), "note") for key in keys]

    @property
    def leave_warning(self) -> Phrase | None:
        return Phrase("quiz.leave-exam") if self.attempts else None

    def answered(self, attempt: Attempt) -> list[Note]:
        if len(self.attempts) == 1 and not self.sat_before:
            self._store(Outcome.BEGUN)  # From now on, this seed has been sat.
        if attempt.question.picks:
            checked = self.dealer.rng.random() < _CHECKED_PICKS
            if checked or not attempt.correct:
                follow_up.ask_values(self.deals[-1])
        return []

    def _store(self, outcome: Outcome) -> None:
        now = self.app.clock.now()
        self.app.log.add(Result(now, self.name, self.rules.code, outcome, str(self.seed)))

    def finish(self, *, complete: bool) -> list[Note]:
        self.passed = complete and self._chance_of_fault < 1 / 2
        if complete and not (self.passed and self.sat_before):
            self._store(Outcome.PASSED if self.passed else Outcome.FINISHED)
        if self.passed:
            notes = [Note(Phrase("report.exam.passed"), "correct"), *self._on_passing()]
        else:
            stands = history.standing_pass(self.app.log, self.rules)
            left = Phrase("report.exam.left-with-pass" if stands else "report.exam.left")
            why = self._on_failing() if complete else [left]
            notes = [Note(Phrase("report.exam.not-passed"), "wrong"), *map(Note, why)]
        if self.sat_before:
            notes.append(Note(Phrase("report.exam.sat-before"), "strong"))
        return notes + list(map(Note, self._figures()))

    def _on_passing(self) -> list[Note]:
        """Close what the path still held against the learner, and say what they can now do."""
        if not self.sat_before:
            for finding in findings(self.app.log, self.rules, *Topic):
                if finding.is_open:
                    self.app.conclude(finding.topic, finding.subject, Status.CLOSED)
        return [Note(Phrase("report.exam.you-can", steps=self.rules.summary))]

    def _on_failing(self) -> list[Phrase]:
        """Name what went wrong, and put its lessons on the path."""
        if self.tutor.is_lost:
            self.app.conclude(Topic.LESSON, self.app.library.course[0].key, Status.OPEN)
            self.advise_lessons(skills_of(self.rules))
            return [Phrase("tutor.lost")]
        named = self.name_mistakes()
        faults = Counter(filter(None, (each.fault for each in self._observations)))
        commonest = [
            skill for n, (skill, misses) in enumerate(faults.most_common()) if not n or misses > 1
        ]
        self.advise_lessons(commonest)
        if named:
            return [Phrase("tutor.to-mend", habit=each.habit) for each in named]
        if self.tutor.knows_rules > 1 / 2:
            return [Phrase("report.exam.counting-fails")]
        return [
            Phrase("report.exam.misses-at", skills=[skill_name(s, self.rules) for s in commonest])
        ]

    @property
    def _observations(self) -> list[Observation]:
        return [deal.observation for deal in self.deals if deal.attempts]

    def _figures(self) -> Iterator[Phrase]:
        """Yield the winners and the values apart. Between them they add up to the score."""
        picks = [a for a in self.attempts if a.question.picks]
        values = [a for a in self.attempts if a.question.hand]
        miscounted = sum(bool(each.missed and each.miscounted) for each in self._observations)
        rules = "report.exam.rules-miscounted" if miscounted else "report.exam.rules"
        for key, attempts in ((rules, picks), ("report.exam.counting", values)):
            right = sum(attempt.correct for attempt in attempts)
            if attempts:
                yield Phrase(key, right=right, of=len(attempts), n=miscounted)
