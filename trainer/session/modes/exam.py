"""The exam: tables that cover every wrong rule and every zone, and retests of what is missed.

A miss comes back in disguise, with the same hands among new ones. A slip is then put right, but a
wrong rule gives the same wrong answer again, whether or not the tutor knows that rule.
"""

from collections import Counter, deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from trainer.course.library import TAUGHT_IN
from trainer.engine.dealing import Dealer
from trainer.engine.rulesets import STANDARD
from trainer.engine.tiles import MAX_SEATS, Hand, Table
from trainer.language.translator import Phrase
from trainer.questions.attempts import Attempt, new_id
from trainer.questions.deal_spec import rounds
from trainer.questions.kinds import (
    GRADED,
    StepQuestion,
    ValueQuestion,
    WinnerQuestion,
    questions_about,
)
from trainer.questions.skills import BANDS, band_of, hands_in, skill_name
from trainer.session.app import App
from trainer.session.items import Deal, Note
from trainer.session.mode import Mode
from trainer.session.suggestions import Suggestion, suggest_lesson, suggest_mode
from trainer.storage.records import Result
from trainer.tutor.cover import Cover
from trainer.tutor.mistakes.slips import SLIPS
from trainer.tutor.mistakes.traps import beaten_by

USUAL_DEALS = 22
MOST_DEALS = 35
MOST_MISSES = 8
_VALUES_PER_BAND = 2
_RETEST_AFTER = 3  # Deals.
_FIRST_PLAYERS = 4  # Which leaves room on the screen for the terms.
_PLAYERS = (6, 7, 8, 8, 8)


class Miss(NamedTuple):
    deal: Deal
    attempt: Attempt


class Exam(Mode):
    name = "exam"
    gives_hints = False
    shows_rules = explains = False
    length = USUAL_DEALS

    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app, seed)
        self.dealer = Dealer(Random(f"exam {self.seed}"), self.rules)
        self.sat_before = any(r.seed == str(self.seed) for r in app.progress.results_of(self.name))
        self.misses: list[Miss] = []
        self.repeated: list[tuple[Miss, Miss]] = []  # Each with the retest that it failed alike.
        self.passed = False
        self._retests: deque[tuple[int, Miss]] = deque()  # Each with the deal that it is due after.
        self._result_id = new_id()
        self._covered = False

    def items(self) -> Iterator[Deal]:
        fresh = self._covering_deals()
        while len(self.deals) < (USUAL_DEALS if self._failed else MOST_DEALS):
            due = self._retests and self._retests[0][0] <= len(self.deals)
            deal, retested = None if due else next(fresh, None), None
            if not deal and not self._retests:
                return
            if not deal:
                retested = self._retests.popleft()[1]
                deal = self._disguised(retested)
            deal.replay = self.sat_before
            yield deal
            self._mark(deal, retested)
            self.length = min(USUAL_DEALS + len(self.misses) + 1, MOST_DEALS)

    def _covering_deals(self) -> Iterator[Deal]:
        cover, sizes = Cover(self.dealer), rounds(self.dealer.rng, _PLAYERS)
        owed = Counter(dict.fromkeys(BANDS, _VALUES_PER_BAND))
        for number in range(USUAL_DEALS):
            hurry = cover.tables_owed >= USUAL_DEALS - number
            table = cover.next_table(next(sizes) if number else _FIRST_PLAYERS, owed_only=hurry)
            seats = [seat for seat, hand in table.hands.items() if owed[band_of(hand)] > 0]
            seats = sorted(seats, key=lambda seat: -_slips_caught(table.hands[seat]))[:1]
            owed.subtract(band_of(table.hands[seat]) for seat in seats)
            self._covered = number == USUAL_DEALS - 1 and not +owed
            deal = self._deal(table, seats)
            if not number:
                deal.notes = self._terms()
            yield deal
        for band in list(owed.elements()):
            owed[band] -= 1
            self._covered = not +owed
            yield self._deal(self.dealer.lone(hands_in(band)), [1])

    def _terms(self) -> list[Note]:
        terms = Phrase("quiz.exam-terms", usual=USUAL_DEALS, most=MOST_MISSES)
        notes = [Note(terms, "note")]
        return (
            [*notes, Note(Phrase("report.exam.sat-before"), "note")] if self.sat_before else notes
        )

    def _deal(self, table: Table, seats: list[int]) -> Deal:
        questions = questions_about(table, self.rules, GRADED, seats)
        return Deal(self.rules, table=table, questions=questions)

    def _disguised(self, miss: Miss) -> Deal:
        """The hands that mattered, among others that are newly dealt.

        They keep their seats and the order of their tiles, as a wrong rule may turn on either.
        """
        question, deal = miss.attempt.question, miss.deal
        if isinstance(question, ValueQuestion):
            return self._deal(Table((Hand(question.hand.second, question.hand.first),)), [1])
        hands, verdict = deal.table.hands, deal.verdict
        mattered = {*verdict.steps[0].left, deal.pick}
        kept = {seat: hand for seat, hand in hands.items() if seat in mattered}
        best = hands[verdict.winners[0]]
        losers = beaten_by(best, self.rules)
        spare = [
            hand for hand in losers if self.rules.deciding_step(best, hand) == self.rules.ids[0]
        ]
        seats = range(1, min(len(deal.table.seats) + 1, MAX_SEATS) + 1)
        new = iter(self.dealer.fill(list(kept.values()), spare, len(seats))[len(kept) :])
        return self._deal(Table(tuple(kept.get(seat) or next(new, None) for seat in seats)), [])

    def _mark(self, deal: Deal, retested: Miss | None) -> None:
        """A wrong step after a wrong winner is part of the same miss."""
        wrong_pick = any(isinstance(a.question, WinnerQuestion) for a in deal.misses)
        for attempt in deal.misses:
            if wrong_pick and isinstance(attempt.question, StepQuestion):
                continue
            miss = Miss(deal, attempt)
            self.misses.append(miss)
            if retested and _alike(retested.attempt, attempt):
                self.repeated.append((retested, miss))
                continue
            # A pick can be guessed, so it is retested twice.
            for again in range(1, 3 if isinstance(attempt.question, WinnerQuestion) else 2):
                self._retests.append((len(self.deals) + again * _RETEST_AFTER, miss))

    @property
    def _failed(self) -> bool:
        return bool(self.repeated) or len(self.misses) > MOST_MISSES

    @property
    def leave_warning(self) -> Phrase | None:
        return Phrase("quiz.leave-exam") if self.attempts else None

    def answered(self, attempt: Attempt) -> list[Note]:
        if len(self.attempts) == 1:
            self._store(points=0)  # From now on, this seed has been sat.
        return []

    def _store(self, points: int) -> None:
        now, rules = self.app.clock.now(), self.rules.code
        self.app.store.add(
            Result(self._result_id, now, self.name, 0, points, rules, str(self.seed))
        )

    def finish(self, *, complete: bool) -> list[Note]:
        self.passed = complete and self._covered and not self._failed and not self._retests
        if not self.passed:
            return [Note(Phrase("report.exam.not-passed"), "wrong"), *self._why_not(complete)]
        why = "report.exam.put-right" if self.misses else "report.exam.flawless"
        notes = [
            Note(Phrase("report.exam.passed"), "correct"),
            Note(Phrase(why, n=len(self.misses))),
        ]
        if self.sat_before:
            return [*notes, Note(Phrase("report.exam.sat-before"), "strong")]
        self._store(points=1)
        return notes

    def _why_not(self, complete: bool) -> list[Note]:
        reasons = [
            Phrase(
                "report.exam.repeated",
                skill=skill_name(first.attempt.question.skills[0], self.rules),
                first=first.deal.number,
                again=again.deal.number,
            )
            for first, again in self.repeated[:2]
        ]
        if len(self.misses) > MOST_MISSES:
            reasons.append(Phrase("report.exam.too-many", n=len(self.misses), most=MOST_MISSES))
        if not reasons:
            key = "report.exam.out-of-deals" if complete else "report.exam.left"
            reasons.append(Phrase(key, most=MOST_DEALS))
        if self.sat_before:
            reasons.append(Phrase("report.exam.sat-before"))
        return list(map(Note, reasons))

    def suggestion(self) -> Suggestion:
        """After a fail, the earliest lesson that teaches what was missed."""
        if self.passed:
            return suggest_mode(self.app, "exam" if self.sat_before else "sprint")
        misses = [first for first, _ in self.repeated] or self.misses
        missed = {miss.attempt.question.skills[0] for miss in misses}
        for skill, lesson in TAUGHT_IN.items():
            if skill in missed and (self.rules == STANDARD or skill in BANDS):
                return suggest_lesson(self.app, self.app.library.find(lesson))
        return suggest_mode(self.app, "practice")


def _alike(one: Attempt, other: Attempt) -> bool:
    return (one.question.kind, one.answer) == (other.question.kind, other.answer)


def _slips_caught(hand: Hand) -> int:
    return sum(hand.value not in slip.values(hand) for slip in SLIPS)
