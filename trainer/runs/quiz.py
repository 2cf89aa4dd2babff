"""The state machine that every mode runs on and both interfaces drive."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.attempts import Attempt, new_id
from trainer.game.questions import HAD_IT, MISSED_IT, Question, RatingQuestion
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
    ASKING = auto()  # `submit` or `add_to_draft` answers `question`.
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
        self.mode = mode
        self.app = mode.app
        self.clock = mode.app.clock
        self.stage = 0  # How much of a page or a flash card is revealed.
        self.hints = 0  # How many were asked for on this question.
        self.said: Sequence[Note] = []  # By the mode, of the latest answer.
        self.ending: Ending | None = None
        self._source = mode.items()
        self._items: list[Item] = []  # Those that have been shown.
        self._index = -1  # Of the item that is up. Paging back lowers it.
        self._furthest = 0.0  # The most progress that has been reported.
        self._in_sight = False  # Whether the question has been painted.
        self._asked_at = 0.0
        self._breaks_when_asked = 0
        self._deadline: float | None = None  # Set by the first deal.
        self._next()

    @property
    def item(self) -> Item:
        return self._items[self._index]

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
        face_up = isinstance(self.question, RatingQuestion) and not self.stage
        return Phase.LOOKING if face_up else Phase.ASKING

    @property
    def seconds_left(self) -> float | None:
        """The time that is left, or None while no clock is running."""
        if self._deadline is None:
            return None
        return max(0.0, self._deadline - self.clock.ticks())

    @property
    def progress(self) -> float:
        """How far along the run is, from 0 to 1. It never goes back, though a run may grow."""
        if self.ending and self.ending.complete:
            return 1.0
        seconds_left = self.seconds_left
        if seconds_left is not None:
            return 1 - seconds_left / self.mode.seconds
        share = self.mode.share_done
        if share is None:
            items_done = self._index
            if self.phase is Phase.REVIEWING:
                items_done += 1
            share = items_done / max(self.mode.length, len(self._items), 1)
        self._furthest = max(self._furthest, share)
        return self._furthest

    @property
    def can_go_back(self) -> bool:
        return self.mode.explains and not self.mode.timed and self._index > 0

    def advance(self) -> None:
        """Reveal more of the item that is up, or else go on. A question cannot be skipped."""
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
            self._index -= 1
            self.stage = self.item.stages

    def hint(self) -> None:
        """Count one more hint on this question, or raise if the mode gives none."""
        if not self.mode.gives_hints or isinstance(self.question, RatingQuestion):
            raise AduqError("no-hints")
        if not self.hints:
            self._note_help()
        self.hints += 1
        self.deal.hinted_at = len(self.deal.given)

    def consult_rules(self) -> None:
        """Note a look at the rules, which is a break, or raise if the mode does not allow one."""
        if not self.mode.shows_rules:
            raise AduqError("no-rules")
        self.app.note_break()

    def painted(self) -> None:
        """Note that the question is now in sight. Its time runs from the first such call."""
        if not self._in_sight:
            self._in_sight = True
            self._start_timing()

    def submit(self, answer: int) -> Attempt | None:
        """Grade and store an answer at once, and move on. It is not taken if time has run out."""
        attempt = self._enter(answer, self.clock.ticks())
        if attempt:
            self._grade_draft()
        return attempt

    def add_to_draft(self, answer: int, pressed_at: float) -> Attempt | None:
        """Note an answer. With a deal's last, all of them are graded and stored, as by `submit`."""
        attempt = self._enter(answer, pressed_at)
        if attempt and not self.deal.questions_left:
            self._grade_draft()
        return attempt

    def erase(self) -> None:
        """Take the latest answer out of the draft, unless a hint has been given since.

        The time that it took still counts towards the answer that takes its place.
        """
        deal = self.deal
        if len(deal.given) == deal.hinted_at:
            raise AduqError("before-hint")
        erased = deal.draft.pop()
        deal.milliseconds_spent[erased.question] = erased.milliseconds
        self._start_question()

    def _enter(self, answer: int, pressed_at: float) -> Attempt | None:
        self.tick()
        if self.phase is not Phase.ASKING:
            return None
        attempt = self._make_attempt(answer, pressed_at)
        self.deal.draft.append(attempt)
        self._start_question()
        return attempt

    def _grade_draft(self) -> None:
        """Store the draft's answers together, and let the mode react to each in turn."""
        deal = self.deal
        if self.mode.records:
            self.app.store.add_all(map(Answer.of, deal.draft))
        while deal.draft:
            attempt = deal.draft.pop(0)
            self._record(attempt)
            self.said = self.mode.answered(attempt)
            if self._deadline is not None:
                self._deadline -= self.mode.penalty(attempt)
        self.tick()
        if not (self.mode.explains and deal.attempts[-1].question.graded):
            self.advance()  # The explanation is held back or, on a flash card, already read.

    def _make_attempt(self, answer: int, pressed_at: float) -> Attempt:
        """Describe an answer to the question that is up: its time, and any help that it had."""
        deal = self.deal
        question = self.question
        now = self.clock.now()
        log = self.app.log
        hinted = False
        replay = False
        if not self.mode.timed:  # Against the clock, repeats are the point.
            hinted = question.graded and (deal.guided or history.was_helped(log, question, now))
            replay = deal.replay or history.has_met(log, question, now)
        had_break = self.app.breaks != self._breaks_when_asked
        seconds = max(pressed_at - self._asked_at, 0)
        milliseconds = round(1000 * seconds) + deal.milliseconds_spent.get(question, 0)
        return Attempt(
            id=new_id(),
            at=now,
            mode=self.mode.name,
            question=question,
            answer=answer,
            hinted=hinted,
            replay=replay,
            timed=self.mode.timed,
            milliseconds=0 if had_break else milliseconds,
        )

    def _record(self, attempt: Attempt) -> None:
        """Add an attempt to its deal, with any remark on a miss."""
        if attempt.question.graded and not attempt.correct:
            remark = self.mode.remark(attempt)
            if remark:
                self.deal.remarks[attempt.id] = remark
        self.deal.attempts.append(attempt)

    @property
    def last_rated(self) -> Deal | None:
        """The latest flash card that was rated."""
        latest = next((deal for deal in reversed(self.mode.deals) if deal.attempts), None)
        return latest if latest and isinstance(latest.questions[0], RatingQuestion) else None

    def reverse_rating(self) -> Attempt:
        """Correct the latest flash card's rating."""
        deal = self.last_rated
        if not deal:
            raise AduqError("nothing-to-undo")
        old = deal.attempts.pop()
        opposite = MISSED_IT if old.answer == HAD_IT else HAD_IT
        new = old._replace(id=new_id(), at=self.clock.now(), answer=opposite, corrects=old.id)
        self.app.store.add(Answer.of(new))
        deal.attempts.append(new)
        if self.ending:
            self._sum_up(complete=self.ending.complete)
        return new

    @property
    def can_take_back(self) -> bool:
        return self.mode.takes_back and self._index > 0 and not self.ending

    def take_back(self) -> None:
        """Drop the deal that is up, and ask the one before it again."""
        if not self.can_take_back:
            raise AduqError("nothing-to-undo")
        self._items.pop()
        self.mode.deals.pop()
        self._index -= 1
        self.deal.attempts.clear()

    def tick(self) -> None:
        """Notice that time is up."""
        if self.seconds_left == 0:
            self._finish(complete=True)

    def stop(self) -> None:
        """Leave, with the answers that have been graded."""
        self.tick()
        if self.phase is Phase.REVIEWING and self._is_at_latest_item:
            self._next()  # Leaving from the last explanation still completes the run.
        self._finish(complete=False)

    def _note_help(self) -> None:
        """Store a hint at once, so that quitting does not forget it."""
        self.app.store.add(Hint(self.clock.now(), self.question.item))

    @property
    def _is_at_latest_item(self) -> bool:
        """Whether there is nothing to page forward to."""
        return self._index == len(self._items) - 1

    def _next(self) -> None:
        """Page forward, or else take a new item from the mode. If it has none, the run is over."""
        self.stage = 0
        if self._is_at_latest_item:
            item = next(self._source, None)
            if item is None:
                self._finish(complete=True)
                return
            self._add_item(item)
            self._start_question()
        self._index += 1

    def _add_item(self, item: Item) -> None:
        self._items.append(item)
        if isinstance(item, Deal):
            self.mode.deals.append(item)
            item.number = len(self.mode.deals)
            if self.mode.seconds and self._deadline is None:
                self._deadline = self.clock.ticks() + self.mode.seconds

    def _start_question(self) -> None:
        self.hints = 0
        self._in_sight = False
        self._start_timing()

    def _start_timing(self) -> None:
        self._asked_at = self.clock.ticks()
        self._breaks_when_asked = self.app.breaks

    def _finish(self, *, complete: bool) -> None:
        if self.ending:
            return
        self._schedule_reviews()
        self._sum_up(complete=complete)

    def _sum_up(self, *, complete: bool) -> None:
        notes = self.mode.finish(complete=complete)
        # The next step is worked out last, as it depends on what has just been stored.
        step = self.mode.own_next_step or self.app.next_step
        self.ending = Ending(complete, notes, step, self.mode.extra(step))

    def _schedule_reviews(self) -> None:
        """Store when each skill that the run has tested is due again."""
        subjects = set()
        for attempt in self.mode.attempts:
            if not attempt.timed:
                subjects |= {subject_of(skill, attempt.question.rules) for skill in attempt.skills}
        for subject in sorted(subjects):
            if review := reviews.rate(self.app.log, subject, self.app.today):
                self.app.store.add(review)
