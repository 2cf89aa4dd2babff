"""The state machine that every mode runs on and both interfaces drive."""

import time
from collections.abc import Callable
from datetime import datetime
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple

from trainer.course.lesson import Lesson
from trainer.errors import AduqError
from trainer.progress.records import Attempt, Result, new_id
from trainer.progress.store import Store
from trainer.quiz.mistakes import fitting
from trainer.quiz.questions import Ask, Question
from trainer.session.plan import Answered, Deal, Item, Mend, Mode, Page, Plan
from trainer.session.sprint import MISS_SECONDS

_DAY = 86_400


class Clock(NamedTuple):
    """The local time, for records, and a count of seconds that never jumps, for durations."""

    now: Callable[[], datetime] = lambda: datetime.now().astimezone()
    ticks: Callable[[], float] = time.monotonic


class Phase(Enum):
    READING = auto()  # A page. `advance` reveals its next stage, or leaves it.
    LOOKING = auto()  # A flash card, face up. `advance` turns it over.
    ASKING = auto()  # `submit` answers `question`.
    REVIEWING = auto()  # A deal with its explanation. `advance` leaves it.
    FINISHED = auto()


class Quiz:
    def __init__(self, plan: Plan, store: Store, clock: Clock) -> None:
        self.plan, self.store, self.clock = plan, store, clock
        self.deals: list[Deal] = []
        self.stage = 0  # How much of a page or a flash card is revealed.
        self.hints = 0  # How many were asked for on this question.
        self.complete = False  # Whether it ran to its end, rather than being left.
        self.points: int | None = None
        learner = store.learner
        self.known_before = {skill: mastery.known for skill, mastery in learner.mastery.items()}
        self.best_before = store.best_sprint(plan.seconds)
        self._items: list[Item] = []
        self._at = -1
        self._stopped = False
        self._deadline = clock.ticks() + plan.seconds
        self._next()

    @property
    def item(self) -> Item:
        return self._items[self._at]

    @property
    def deal(self) -> Deal:
        assert isinstance(self.item, Deal)
        return self.item

    @property
    def question(self) -> Question:
        return self.deal.question

    @property
    def phase(self) -> Phase:
        if self._stopped:
            return Phase.FINISHED
        if not isinstance(self.item, Deal):
            return Phase.READING
        if self.item.answered:
            return Phase.REVIEWING
        return Phase.LOOKING if self.question.ask is Ask.RATING and not self.stage else Phase.ASKING

    @property
    def attempts(self) -> list[Attempt]:
        return [attempt for deal in self.deals for attempt in deal.attempts]

    @property
    def lesson(self) -> Lesson | None:
        return None if not self._items or isinstance(self.item, Mend) else self.item.lesson

    @property
    def streak(self) -> int:
        """How many of the latest finished deals had no miss."""
        finished = (deal for deal in reversed(self.deals) if deal.answered)
        return sum(1 for _ in takewhile(lambda deal: not deal.missed, finished))

    @property
    def seconds_left(self) -> float | None:
        return max(0.0, self._deadline - self.clock.ticks()) if self.plan.seconds else None

    @property
    def progress(self) -> float:
        """From 0 to 1."""
        if self.complete:
            return 1.0
        if (left := self.seconds_left) is not None:
            return 1 - left / self.plan.seconds
        done = self._at + (self.phase is Phase.REVIEWING)
        return done / max(self.plan.length, len(self._items), 1)

    @property
    def can_go_back(self) -> bool:
        return self.plan.aided and (
            self._at > 0 or (isinstance(self.item, Page) and self.stage > 0)
        )

    def advance(self) -> None:
        unrevealed = isinstance(self.item, Page) and self.stage < self.item.stages
        if unrevealed or self.phase is Phase.LOOKING:
            self.stage += 1
        elif self.phase in (Phase.READING, Phase.REVIEWING):
            self._next()

    def back(self) -> None:
        """Page back. What was answered stays answered."""
        if isinstance(self.item, Page) and self.stage:
            self.stage -= 1
        elif self.can_go_back:
            self._at -= 1
            self.stage = self.item.stages if isinstance(self.item, Page) else 0

    def hint(self) -> None:
        if not self.plan.aided or self.question.ask is Ask.RATING:
            raise AduqError("no-hints")
        self.hints += 1

    def check_rules_allowed(self) -> None:
        if self.plan.mode is Mode.EXAM:
            raise AduqError("no-rules")

    def submit(self, answer: int) -> Answered | None:
        """Store an answer and move on. It is not taken if time ran out first."""
        self.tick()
        if self.phase is not Phase.ASKING:
            return None
        deal, question = self.deal, self.question
        # The hints for the winner walk through the steps, so they help with that question too.
        helped = any(a.hinted and a.question.ask is Ask.WINNER for a in deal.attempts)
        attempt = Attempt(
            id=new_id(),
            at=self.clock.now(),
            mode=self.plan.mode.value,
            question=question,
            answer=answer,
            hinted=bool(self.hints) or helped,
            retry=deal.retry,
            milliseconds=round(1000 * min(self.clock.ticks() - self._asked_at, _DAY)),
        )
        held = set(self.store.learner.diagnosis.held)
        self.store.add(attempt)
        diagnosis = self.store.learner.diagnosis
        answered = Answered(
            attempt,
            fits=max(fitting(question, answer), key=diagnosis.suspicion, default=None),
            named=sorted(diagnosis.held.keys() - held),
            cleared=sorted(held - diagnosis.held.keys()),
        )
        deal.answers.append(answered)
        self._start_question()
        if not attempt.correct:
            self._deadline -= MISS_SECONDS
        self.tick()
        if not (self.plan.aided and attempt.graded):
            self.advance()  # The explanation is held back or, on a flash card, already read.
        return answered

    def tick(self) -> None:
        """Notice that time is up."""
        if self.seconds_left == 0 and not self._stopped:
            self._finish()

    def stop(self) -> None:
        """Leave, with the answers so far."""
        self.tick()
        if self.phase is Phase.REVIEWING and self._at == len(self._items) - 1:
            self._next()  # Leaving from the last explanation still completes the run.
        self._stopped = True

    def _next(self) -> None:
        self.stage = 0
        if self._at + 1 == len(self._items):
            item = next(self.plan.items, None)
            if item is None:
                self._finish()
                return
            self._items.append(item)
            if isinstance(item, Deal):
                self.deals.append(item)
                item.number = len(self.deals)
            self._start_question()
        self._at += 1

    def _start_question(self) -> None:
        self.hints = 0
        self._asked_at = self.clock.ticks()

    def _finish(self) -> None:
        self._stopped = self.complete = True
        if self.plan.points and self.attempts:
            self.points = self.plan.points(self.deals)
            mode, seconds = self.plan.mode.value, self.plan.seconds
            self.store.add(Result(new_id(), self.clock.now(), mode, seconds, self.points))
