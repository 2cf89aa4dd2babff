"""What a mode hands to the quiz: a stream of things to read and tables to judge.

A mode is a generator. The quiz records answers on the `Deal` that it was given, so after
`yield deal` the mode can see how that went and choose what comes next.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from trainer.course.lesson import Lesson
from trainer.engine.showdown import judge
from trainer.engine.tiles import Table, Tile
from trainer.progress.records import Attempt
from trainer.quiz.questions import Ask, Question
from trainer.words import Translations


class Mode(StrEnum):
    LESSON = "lesson"
    DRILL = "drill"
    MISSED = "missed"
    FLASH = "flash"
    PRACTICE = "practice"
    EXAM = "exam"
    SPRINT = "sprint"


class Page(NamedTuple):
    """A lesson's text, with loose tiles or with an example that is worked a step at a time."""

    lesson: Lesson
    say: Translations
    tiles: tuple[Tile, ...] = ()
    example: Table | None = None

    @property
    def stages(self) -> int:
        if not self.example:
            return 0
        return len(judge(self.example).steps) if self.example.contested else 1


class Mend(NamedTuple):
    """The tutor's page on a mistake: a table that shows it and, for a wrong rule, its near twin."""

    mistake: str
    table: Table
    twin: tuple[Table, Tile, Tile] | None


class Answered(NamedTuple):
    """An attempt, and what the tutor made of it."""

    attempt: Attempt
    fits: str | None  # The likeliest mistake behind a wrong answer.
    named: list[str]
    cleared: list[str]


@dataclass(eq=False)
class Deal:
    """A table, what is asked about it, and the answers so far."""

    table: Table
    questions: tuple[Question, ...]
    of: int | None = None  # How many deals the run has, if that is known.
    retry: bool = False
    lesson: Lesson | None = None
    note: Translations = field(default_factory=dict)
    number: int = 0
    answers: list[Answered] = field(default_factory=list)

    @property
    def attempts(self) -> list[Attempt]:
        return [answered.attempt for answered in self.answers]

    @property
    def question(self) -> Question:
        """The one to ask now."""
        return self.questions[len(self.answers)]

    @property
    def answered(self) -> bool:
        return len(self.answers) == len(self.questions)

    @property
    def counted(self) -> list[int]:
        """The seats whose value has been answered."""
        return [a.question.seat for a in self.attempts if a.question.ask is Ask.VALUE]

    @property
    def pick(self) -> int:
        """The seat named as the winner, or 0."""
        return next((a.answer for a in self.attempts if a.question.ask is Ask.WINNER), 0)

    @property
    def verdict_answers(self) -> list[Answered]:
        """Those whose grades wait for the end of the deal, as each would give the other away."""
        return [a for a in self.answers if a.attempt.question.ask in (Ask.WINNER, Ask.STEP)]

    @property
    def missed(self) -> bool:
        return not all(attempt.correct for attempt in self.attempts)


Item = Page | Mend | Deal


class Plan(NamedTuple):
    mode: Mode
    items: Iterator[Item]
    length: int  # About how many items there will be, for the progress bar.
    seed: int | None = None
    seconds: int = 0  # A time limit.
    resumed: bool = False
    points: Callable[[list[Deal]], int] | None = None  # Scores a complete run, to be kept.

    @property
    def aided(self) -> bool:
        """Whether it gives hints, and explains each deal before the next."""
        return self.mode not in (Mode.EXAM, Mode.SPRINT)
