"""The state machine that every mode runs on and both interfaces drive."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.attempts import Attempt, new_id
from trainer.game.questions import Question
from trainer.game.skills import subject_of
from trainer.learner import history, reviews
from trainer.learner.path import Suggestion
from trainer.runs.items import Deal, Item, Note
from trainer.runs.mode import Mode
from trainer.store.facts import Answer, Hint


class Phase(Enum):
    """What a quiz is waiting for."""

    READING = auto()  # A page. `advance` reveals its next stage, or leaves it.
    LOOKING = auto()  # A flash card, face up. `advance` turns it over.
    ASKING = auto()  # `submit` answers `question`.
    REVIEWING = auto()  # A deal with its explanation. `advance` leaves it.
    FINISHED = auto()


class Ending(NamedTuple):
    """What the summary of a run has to say."""

    complete: bool  # Whether it ran to its end, rather than being left.
    notes: list[Note]
    step: Suggestion | None  # The next on the path. None means done for today.
    extra: Suggestion | None


class Quiz:
    """One run of a mode: the item that is up, and what can be done with it."""

    def __init__(self, mode: Mode) -> None:
        self.mode, self.app, self.clock = mode, mode.app, mode.app.clock
        self.stage = 0  # How much of a page or a flash card is revealed.
        self.hints = 0  # How many were asked for on this question.
        self.said: Sequence[Note] = []  # By the mode, of the latest answer.
        self.ending: Ending | None = None
        self._source = mode.items()
        self._items: list[Item] = []
        self._at = -1
        self._furthest = 0.0
        self._in_sight = False  # Whether the question has been painted.
        self._asked_at, self._breaks = 0.0, 0
        self._deadline: float | None = None  # Set by the first deal.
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
        if self.ending:
            return Phase.FINISHED
        if not isinstance(self.item, Deal):
            return Phase.READING
        if self.item.answered:
            return Phase.REVIEWING
        face_up = self.question.self_rated and not self.stage
        return Phase.LOOKING if face_up else Phase.ASKING

    @property
    def seconds_left(self) -> float | None:
        """None while no clock is running."""
        return None if self._deadline is None else max(0.0, self._deadline - self.clock.ticks())

    @property
    def progress(self) -> float:
        """How far along the run is, from 0 to 1. It never goes back, though a run may grow."""
        if self.ending and self.ending.complete:
            return 1.0
        if (left := self.seconds_left) is not None:
            return 1 - left / self.mode.seconds
        done = self._at + (self.phase is Phase.REVIEWING)
        share = self.mode.share_done
        if share is None:
            share = done / max(self.mode.length, len(self._items), 1)
        self._furthest = max(self._furthest, share)
        return self._furthest

    @property
    def can_go_back(self) -> bool:
        return self.mode.explains and not self.mode.timed and self._at > 0

    def advance(self) -> None:
        if self.phase is Phase.LOOKING:
            self.stage = 1
            self._note_help()
        elif self.phase is Phase.READING and self.stage < self.item.stages:
            self.stage += 1
        elif self.phase in (Phase.READING, Phase.REVIEWING):
            self._next()

    def back(self) -> None:
        """Page back. What was answered stays answered."""
        if self.can_go_back:
            self._at -= 1
            self.stage = self.item.stages

    def hint(self) -> None:
        if not self.mode.gives_hints or self.question.self_rated:
            raise AduqError("no-hints")
        if not self.hints:
            self._note_help()
        self.hints += 1

    def consult_rules(self) -> None:
        if not self.mode.shows_rules:
            raise AduqError("no-rules")
        self.app.note_break()

    def painted(self) -> None:
        """Note that the question is now in sight. Its time runs from the first such call."""
        if not self._in_sight:
            self._in_sight = True
            self._start_timing()

    def submit(self, answer: int, pressed_at: float | None = None) -> Attempt | None:
        """Store an answer and move on. It is not taken if time ran out first.

        `pressed_at` is when its key was pressed, if that was before now.
        """
        seconds = (self.clock.ticks() if pressed_at is None else pressed_at) - self._asked_at
        self.tick()
        if self.phase is not Phase.ASKING:
            return None
        deal, question, now, log = self.deal, self.question, self.clock.now(), self.app.log
        tested = not self.mode.timed  # Against the clock, repeats are the point.
        aidable = tested and question.graded
        attempt = Attempt(
            id=new_id(),
            at=now,
            mode=self.mode.name,
            question=question,
            answer=answer,
            hinted=aidable and (deal.guided or history.was_helped(log, question, now)),
            replay=tested and (deal.replay or history.has_met(log, question, now)),
            timed=self.mode.timed,
            milliseconds=round(1000 * max(seconds, 0)) if self._breaks == self.app.breaks else 0,
        )
        if question.graded and not attempt.correct and (remark := self.mode.remark(attempt)):
            deal.remarks[attempt.id] = remark
        if self.mode.records:
            self.app.store.add(Answer.of(attempt))
        deal.attempts.append(attempt)
        self.said = self.mode.answered(attempt)
        self._start_question()
        if self._deadline is not None:
            self._deadline -= self.mode.penalty(attempt)
        self.tick()
        if not (self.mode.explains and question.graded):
            self.advance()  # The explanation is held back or, on a flash card, already read.
        return attempt

    @property
    def last_rated(self) -> Deal | None:
        """The latest flash card that was rated."""
        latest = next((deal for deal in reversed(self.mode.deals) if deal.attempts), None)
        return latest if latest and latest.questions[0].self_rated else None

    def reverse_rating(self) -> Attempt:
        """Correct the latest flash card's rating."""
        if not (deal := self.last_rated):
            raise AduqError("nothing-to-undo")
        old = deal.attempts.pop()
        new = old._replace(id=new_id(), at=self.clock.now(), answer=1 - old.answer, corrects=old.id)
        self.app.store.add(Answer.of(new))
        deal.attempts.append(new)
        return new

    @property
    def can_take_back(self) -> bool:
        return self.mode.takes_back and self._at > 0 and not self.ending

    def take_back(self) -> None:
        """Drop the deal that is up, and ask the one before it again."""
        if not self.can_take_back:
            raise AduqError("nothing-to-undo")
        del self._items[-1], self.mode.deals[-1]
        self._at -= 1
        self.deal.attempts.clear()

    def tick(self) -> None:
        """Notice that time is up."""
        if self.seconds_left == 0:
            self._finish(complete=True)

    def stop(self) -> None:
        """Leave, with the answers so far."""
        self.tick()
        if self.phase is Phase.REVIEWING and self._at == len(self._items) - 1:
            self._next()  # Leaving from the last explanation still completes the run.
        self._finish(complete=False)

    def _note_help(self) -> None:
        """Store a hint at once, so that quitting does not forget it."""
        self.app.store.add(Hint(self.clock.now(), self.question.item))

    def _next(self) -> None:
        self.stage = 0
        if self._at + 1 == len(self._items):
            item = next(self._source, None)
            if item is None:
                self._finish(complete=True)
                return
            self._items.append(item)
            if isinstance(item, Deal):
                self.mode.deals.append(item)
                item.number = len(self.mode.deals)
                if self.mode.seconds and self._deadline is None:
                    self._deadline = self.clock.ticks() + self.mode.seconds
            self._start_question()
        self._at += 1

    def _start_question(self) -> None:
        self.hints = 0
        self._in_sight = False
        self._start_timing()

    def _start_timing(self) -> None:
        self._asked_at = self.clock.ticks()
        self._breaks = self.app.breaks

    def _finish(self, *, complete: bool) -> None:
        if self.ending:
            return
        asked = (a.question for a in self.mode.attempts if not a.timed)
        subjects = {subject_of(skill, each.rules) for each in asked for skill in each.skills}
        for subject in sorted(subjects):
            if review := reviews.rate(self.app.log, subject, self.app.today):
                self.app.store.add(review)
        notes, step = self.mode.finish(complete=complete), self.mode.then or self.app.next_step
        self.ending = Ending(complete, notes, step, self.mode.extra(step))
