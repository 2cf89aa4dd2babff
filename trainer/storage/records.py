"""The facts that are stored, besides attempts."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from trainer.questions.attempts import Attempt
from trainer.questions.kinds import Question


class Hint(NamedTuple):
    """Help that was given with a question, whether or not it was then answered."""

    id: str
    at: datetime
    question: Question


class Result(NamedTuple):
    """An exam or a sprint. Of two with one id, the one with more points stands."""

    id: str
    at: datetime
    mode: str
    seconds: int  # A sprint's length; 0 for an exam.
    points: int  # For an exam, 1 is a pass.
    rules: str  # A `Ruleset.code`.
    seed: str = ""


class LessonProgress(NamedTuple):
    """Where a lesson was left. Once it is done, it stays done."""

    lesson: str
    part: int = 0
    done: bool = False
    mark: str = ""  # Identifies that part, should the lesson be edited.
    owed: str = ""  # The skills with a miss that is not yet put right, parted by spaces.

    @property
    def to_try_again(self) -> bool:
        return bool(self.owed) and not self.part and not self.done


class Setting(NamedTuple):
    name: str
    value: str


Record = Attempt | Hint | Result | LessonProgress | Setting


def sequence_after(latest: int, at: datetime) -> int:
    """An attempt's place: its time in microseconds, but after the latest if the clock went back."""
    return max(latest + 1, (at - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1))


def in_sequence(attempt: Attempt) -> tuple[int, str, str]:
    """The one order in which attempts are folded."""
    return attempt.sequence, attempt.at.isoformat(), attempt.id
