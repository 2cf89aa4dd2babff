"""An answer that was given."""

import os
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import NamedTuple

from trainer.game.causes import cause_of
from trainer.game.questions import Question, QuestionKind, ValueQuestion, WinnerQuestion

LATELY = timedelta(hours=24)
"""A question that was met within this time is a replay, and a hint is remembered for so long."""


def new_id() -> str:
    """Return a random id for a stored record, as 16 hexadecimal digits."""
    return os.urandom(8).hex()


class Attempt(NamedTuple):
    """One answer, with the question that it was given to."""

    id: str
    at: datetime  # In the learner's zone at the time, so its date is their day.
    mode: str
    question: Question
    answer: int
    hinted: bool = False
    replay: bool = False  # The learner had lately met this question.
    timed: bool = False  # It was given against the clock, so it says nothing of what they know.
    milliseconds: int = 0  # From when the question was shown until the key was pressed.
    corrects: str = ""  # The id of a flash card's rating that this one reverses.

    @property
    def correct(self) -> bool:
        return self.question.accepts(self.answer)

    @property
    def skills(self) -> tuple[str, ...]:
        """The skills that it counts towards. A wrong pick counts against the step that it missed.

        Values can follow a pick, so a miscount is found only when the log is read.
        """
        skills = self.question.skills
        if self.correct or not isinstance(self.question, WinnerQuestion):
            return skills
        return (cause_of(self.question, self.answer, values={}), *skills[1:])


def of_kind(attempts: Iterable[Attempt], kind: QuestionKind) -> list[Attempt]:
    """Return those of some attempts that answer one kind of question."""
    return [attempt for attempt in attempts if isinstance(attempt.question, kind)]


def values_given(attempts: Iterable[Attempt]) -> dict[int, int]:
    """Return, by seat, the values that some attempts at one table gave."""
    return {each.question.seat: each.answer for each in of_kind(attempts, ValueQuestion)}
