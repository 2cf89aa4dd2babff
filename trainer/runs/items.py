"""What a mode hands to the quiz: pages to read, and tables to judge."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Self

from trainer.game.attempts import Attempt, of_kind, values_given
from trainer.game.causes import cause_of, is_miscount
from trainer.game.questions import (
    Question,
    StepQuestion,
    ValueQuestion,
    WinnerQuestion,
    questions_about,
)
from trainer.game.rulesets import Ruleset
from trainer.game.showdown import Verdict, judge
from trainer.game.tiles import Table, Tile
from trainer.language.translator import Phrase, Translations

if TYPE_CHECKING:  # A drill need not wait for the tutor.
    from trainer.tutor.mistakes.edits import Edit
    from trainer.tutor.mistakes.wrong_rules import WrongRule
    from trainer.tutor.observations import Observation

Text = Phrase | Translations
"""One of our messages, or a lesson's own words."""


class Note(NamedTuple):
    """A text to show, with the name of its style."""

    text: Text
    style: str = ""


@dataclass(eq=False, repr=False)
class Item:
    """One screen of a quiz."""

    rules: Ruleset
    title: Text | None = None  # In place of the mode's.
    notes: Sequence[Note] = ()  # To be read first.
    documented: str | None = field(default=None, kw_only=True)  # Its name among the nine examples.
    asks: Phrase | None = field(default=None, kw_only=True)  # A question to put to a person.
    agreed: bool | None = field(default=None, kw_only=True)  # Their answer, if they gave one.

    @property
    def stages(self) -> int:
        """How many times there is more to reveal."""
        return 0


@dataclass(eq=False, repr=False)
class Page(Item):
    """Some text, with loose tiles or with a worked example."""

    tiles: tuple[Tile, ...] = ()
    example: Table | None = None


@dataclass(eq=False, repr=False)
class Briefing(Page):
    """What to know before a clock starts. Any key goes on."""


class Exhibit(NamedTuple):
    """A table of one hand or two, with a caption."""

    table: Table
    caption: Phrase
    pick: int | None = None
    tiles: Collection[Tile] = ()  # Marked in place of those that decide.
    remark: Phrase | None = None  # It stands between the caption and the verdict.


@dataclass(eq=False, repr=False)
class Comparison(Item):
    """Two exhibits side by side. Any moral is held back until the learner has looked."""

    exhibits: Sequence[Exhibit] = ()
    moral: Sequence[Note] = ()

    @property
    def stages(self) -> int:
        return 1 if self.moral else 0


@dataclass(eq=False, repr=False, kw_only=True)
class CorrectionPage(Item):
    """The learner's rules beside the true ones."""

    wrong_rule: "WrongRule"
    edit: "Edit"  # The difference to mark.


@dataclass(eq=False, repr=False, kw_only=True)
class Deal(Item):
    """A table, what is asked about it, and the answers so far."""

    table: Table
    questions: tuple[Question, ...]
    of: int | None = None  # How many deals the run has, if that is known.
    at_most: bool = False  # Whether the run may end before that.
    checks_values_after_miss: bool = False  # Whether values are asked to explain a wrong pick.
    replay: bool = False  # Whether the mode knows that the learner has met it.
    guided: bool = False  # The steps before the deciding one are worked for the learner.
    introduces_step: bool = False  # Whether it is the course's first deal that its step decides.
    quick: bool = False  # Whether it is explained by the quick way, which speed training teaches.
    steps_offered: int | None = None  # How many steps to choose from, if not all have been taught.
    afterword: Sequence[Note] = ()  # To be read once it is answered.
    number: int = 0  # Its place in the run, from 1. The quiz sets it.
    attempts: list[Attempt] = field(default_factory=list)  # Those that are graded and stored.
    draft: list[Attempt] = field(default_factory=list)  # Those that follow, and are not yet.
    milliseconds_spent: dict[Question, int] = field(default_factory=dict)  # On answers taken back.
    hinted_at: int = 0  # The place, from 0, of the latest question that had a hint.
    remarks: dict[str, Phrase] = field(default_factory=dict)  # On wrong answers, by attempt id.

    @classmethod
    def of_questions(
        cls, questions: tuple[Question, ...], of: int | None = None, *, replay: bool = False
    ) -> Self:
        """Make a deal of some questions about one table."""
        first = questions[0]
        return cls(first.rules, table=first.table, questions=questions, of=of, replay=replay)

    @classmethod
    def of_winner(cls, table: Table, rules: Ruleset, seats: Collection[int] = ()) -> Self:
        """Make a deal that asks for the values of some seats, and then for any winner."""
        questions = questions_about(table, rules, (ValueQuestion, WinnerQuestion), seats)
        return cls(rules, table=table, questions=questions, checks_values_after_miss=True)

    @property
    def verdict(self) -> Verdict:
        return judge(self.table, self.rules)

    @property
    def given(self) -> list[Attempt]:
        """Every answer so far, whether or not it has been graded."""
        return self.attempts + self.draft

    @property
    def question(self) -> Question:
        """The one to ask now."""
        return self.questions[len(self.given)]

    @property
    def questions_left(self) -> int:
        return len(self.questions) - len(self.given)

    @property
    def answered(self) -> bool:
        return len(self.attempts) == len(self.questions)

    @property
    def counted(self) -> dict[int, int]:
        """By seat, each value that has been given."""
        return values_given(self.given)

    @property
    def pick(self) -> int | None:
        """The seat named as the winner, `NOBODY` for a draw, or None if none was named yet."""
        picks = (attempt.answer for attempt in of_kind(self.given, WinnerQuestion))
        return next(picks, None)

    @property
    def verdict_attempts(self) -> list[Attempt]:
        """The winner and the step, which are graded together, as each gives the other away."""
        about_the_verdict = (WinnerQuestion, StepQuestion)
        graded = (each for each in self.attempts if each.question.graded)
        return [each for each in graded if isinstance(each.question, about_the_verdict)]

    @property
    def misjudged(self) -> bool:
        """Whether the winner or the step was wrong."""
        return not all(attempt.correct for attempt in self.verdict_attempts)

    @property
    def has_values_after_pick(self) -> bool:
        """Whether values are asked after the pick."""
        return self.pick is not None and isinstance(self.questions[-1], ValueQuestion)

    @property
    def teaches(self) -> bool:
        """Whether there is something to learn from it, once it is answered."""
        return bool(self.misses or self.afterword or self.documented or self.introduces_step)

    @property
    def wrong_values(self) -> dict[int, int]:
        """By seat, each value that was given wrongly."""
        return values_given(self.misses)

    def cause_of(self, attempt: Attempt) -> str | None:
        """Return the skill at which an answer went wrong, if it is a wrong winner or step."""
        if attempt.correct or attempt not in self.verdict_attempts:
            return None
        return cause_of(attempt.question, attempt.answer, self.counted)

    def is_miscount(self, attempt: Attempt) -> bool:
        """Whether an answer is a wrong winner or step that follows from the values given."""
        return is_miscount(self.cause_of(attempt))

    @property
    def cause(self) -> str | None:
        """The skill at which the verdict first went wrong, if it did."""
        return next(filter(None, map(self.cause_of, self.verdict_attempts)), None)

    @property
    def skills(self) -> set[str]:
        return {skill for question in self.questions for skill in question.skills}

    @property
    def observation(self) -> "Observation":
        """The answers that were given without a hint, as the tutor weighs them."""
        from trainer.tutor.observations import Observation

        return Observation.of(self.attempts)

    @property
    def misses(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if not attempt.correct]
