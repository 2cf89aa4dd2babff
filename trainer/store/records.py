"""The facts that are stored, and the one rule by which two sets of them are joined."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, TypeVar

from trainer.game.attempts import Attempt
from trainer.game.questions import Question
from trainer.learner.findings import Finding


class Hint(NamedTuple):
    """Help that was given with a question, whether or not it was then answered."""

    id: str
    at: datetime
    question: Question


class Result(NamedTuple):
    """The outcome of an exam or a sprint."""

    id: str
    at: datetime
    mode: str
    seconds: int  # How long it lasted. It is 0 for an exam that was left unfinished.
    points: int  # For an exam, 1 is a pass.
    rules: str  # A `Ruleset.code`.
    seed: str = ""


class LessonProgress(NamedTuple):
    """Where a lesson was left. Once it is done, it stays done."""

    lesson: str
    part: int = 0
    done: bool = False
    checksum: str = ""  # Of that part, to find it again if the lesson is edited.
    owed: str = ""  # The skills with a miss that is not yet put right, separated by spaces.

    @property
    def to_try_again(self) -> bool:
        return bool(self.owed) and not self.part and not self.done


class Setting(NamedTuple):
    """A choice that a profile remembers, such as its language."""

    name: str
    value: str


Record = Attempt | Hint | Result | Finding | LessonProgress | Setting
"""A stored fact. Its first field is its key among those of its kind."""

R = TypeVar("R", bound=Record)


def key_of(record: Record) -> tuple[type, str]:
    return type(record), record[0]


def merge(stored: R | None, incoming: R, *, newer: bool) -> R:
    """Return the record that stands when two have one key.

    `newer` says that the incoming one was made later, as in play. Otherwise it comes from
    elsewhere, as in an import, so a choice made here stays and a lesson keeps the further place.
    """
    if isinstance(stored, Result) and isinstance(incoming, Result):
        better = (incoming.points, incoming.seconds) > (stored.points, stored.seconds)
        return incoming if better else stored
    if isinstance(stored, LessonProgress) and isinstance(incoming, LessonProgress):
        further = (incoming.done, incoming.part) > (stored.done, stored.part)
        return incoming._replace(done=stored.done or incoming.done) if newer or further else stored
    return incoming if stored is None or (newer and isinstance(stored, Setting)) else stored


def union(older: Iterable[Record], newer: Iterable[Record]) -> list[Record]:
    """Return the records of two sets, with one for each key."""
    joined = {key_of(record): record for record in older}
    for record in newer:
        joined[key_of(record)] = merge(joined.get(key_of(record)), record, newer=True)
    return list(joined.values())


def count_answers(records: Iterable[Record]) -> int:
    return sum(isinstance(record, Attempt) for record in records)


def sequence_after(latest: int, at: datetime) -> int:
    """Return a new attempt's place: its time in microseconds, unless the clock went back."""
    return max(latest + 1, (at - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1))


def in_sequence(attempt: Attempt) -> tuple[int, str, str]:
    """Return the sort key for the one order in which attempts are read."""
    return attempt.sequence, attempt.at.isoformat(), attempt.id
