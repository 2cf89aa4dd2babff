"""The facts that the log holds. A fact never changes, and a later one may take its place.

Each kind is a table of the database and a list in an export, with a column for each field. So to
change a field is to change the format.
"""

from collections.abc import Iterable, Mapping
from datetime import date, datetime
from enum import StrEnum, auto
from sys import intern
from typing import Annotated, Any, ClassVar, Self

from msgspec import Meta, Struct, ValidationError, convert, field, structs, to_builtins

from trainer.errors import AduqError
from trainer.game.attempts import Attempt, new_id
from trainer.game.questions import KINDS, Question, ValueQuestion
from trainer.game.rulesets import from_code
from trainer.game.skills import subject_of
from trainer.notation.stored import stored_table

LARGEST = 2**62  # SQLite's integers have room for this, and for counting on from it.

# A moment outside these years is taken for damage.
_FIRST_YEAR = 1900
_LAST_YEAR = 9000

Row = Mapping[str, Any]
TableRow = tuple[str, Row]  # A row, after the name of its table.
Count = Annotated[int, Meta(ge=0, le=LARGEST)]
Name = Annotated[str, Meta(pattern=r"\S")]
Moment = Annotated[datetime, Meta(tz=True)]  # In the learner's zone at the time.


def stored_question(rules: str, tiles: str, ask: str, seat: int) -> Question:
    """Return the question that some columns stand for, if it could have been asked.

    >>> stored_question("value double", "[2|4] [3|3]; [1|5] [0|6]", "winner", 0).answer
    1
    """
    if ask not in KINDS:
        raise AduqError("choice", key="ask", known=", ".join(KINDS))
    question = KINDS[ask](stored_table(tiles), from_code(rules), seat)
    # A question that does not fit its table admits no answer, not even one of its own options.
    if not question.admits(question.options[0]):
        raise AduqError("impossible-answer")
    return question


class Fact(Struct, frozen=True, kw_only=True):
    """The base of every kind of fact. It has the fields that all of them share."""

    table: ClassVar[str]

    id: Name = field(default_factory=new_id)
    sequence: Count = 0  # Its place among all facts, whatever the clock did. The log sets it.

    @classmethod
    def read(cls, row: Row) -> Self:
        """Return the fact in a row, or raise an error that names what is wrong with it.

        >>> Place.read({"lesson": "tiles", "part": "2"}).part
        2
        >>> Place.read({"lesson": "tiles", "part": -1})
        Traceback (most recent call last):
        trainer.errors.AduqError: "part" holds the wrong kind of value.
        """
        try:
            return convert(row, cls, strict=False).checked()
        except ValidationError:
            bad_field = cls._first_bad_field(row)
            if bad_field is None:
                raise
            code = "moment" if bad_field == "at" else "field"
            raise AduqError(code, key=bad_field) from None

    @classmethod
    def _first_bad_field(cls, row: Row) -> str | None:
        """Return the name of the first field for which a row has no value of the right type."""
        for column in structs.fields(cls):
            try:
                convert(row.get(column.name), column.type, strict=False)
            except ValidationError:
                return column.name
        return None

    def checked(self) -> Self:
        """Return the fact, once what its types cannot say has been checked."""
        # Only some kinds of fact have these fields.
        rules = getattr(self, "rules", None)
        at = getattr(self, "at", None)
        if rules:
            from_code(rules)  # It raises if they are not rules that we know.
        if at and not _FIRST_YEAR <= at.year <= _LAST_YEAR:
            raise AduqError("moment")
        return self

    @property
    def row(self) -> dict[str, Any]:
        """The fields by name, as values that both SQLite and JSON can hold."""
        row: dict[str, Any] = to_builtins(self)
        return row


class Answer(Fact, frozen=True):
    """An `Attempt` as the log holds it, with all that a tally will ask of it."""

    table = "answers"

    at: Moment
    mode: Name
    rules: Name  # A `Ruleset.code`, here and in the other facts.
    tiles: Name
    ask: Name  # The kind of question.
    seat: Count
    answer: Count
    hinted: bool
    replay: bool
    timed: bool
    milliseconds: Count  # From the paint to the key, or 0 if there was a break between them.
    corrects: str  # The id of a flash card's rating that this one reverses.
    # The rest follows from the above, and is here so that a query can select by it.
    day: str = ""
    correct: bool = False
    hands: Count = 0  # How many hands had to be added up. The name is part of the format.
    item: str = ""
    subject: str = ""  # The skill that it counts towards or, if it was timed, its pattern.
    second_subject: str = ""  # Another skill.

    @classmethod
    def of(cls, attempt: Attempt, sequence: int = 0) -> Self:
        """Return the fact that records an attempt."""
        question = attempt.question
        subject, second_subject = _subjects_of(attempt)
        return cls(
            id=attempt.id,
            sequence=sequence,
            at=attempt.at,
            mode=intern(attempt.mode),  # An import holds all its answers at once.
            rules=question.rules.code,
            tiles=intern(str(question.table)),
            ask=question.kind,
            seat=question.seat,
            answer=min(attempt.answer, LARGEST),
            hinted=attempt.hinted,
            replay=attempt.replay,
            timed=attempt.timed,
            milliseconds=attempt.milliseconds,
            corrects=attempt.corrects,
            day=intern(attempt.at.date().isoformat()),
            correct=attempt.correct,
            hands=1 if isinstance(question, ValueQuestion) else question.table.players,
            item=intern(question.item),
            subject=subject,
            second_subject=second_subject,
        )

    @property
    def attempt(self) -> Attempt:
        """The attempt that this records. It raises an error if there can have been none."""
        question = stored_question(self.rules, self.tiles, self.ask, self.seat)
        if not question.admits(self.answer):
            raise AduqError("impossible-answer")
        return Attempt(
            id=self.id,
            at=self.at,
            mode=self.mode,
            question=question,
            answer=self.answer,
            hinted=self.hinted,
            replay=self.replay,
            timed=self.timed,
            milliseconds=self.milliseconds,
            corrects=self.corrects,
        )

    def checked(self) -> Self:
        """Return the answer as the engine grades it, whatever the row claims."""
        super().checked()
        return self.of(self.attempt, self.sequence)


def _subjects_of(attempt: Attempt) -> tuple[str, str]:
    """Return an answer's `subject` and its `second_subject`. One that it lacks is empty."""
    question = attempt.question
    if attempt.timed:
        return question.pattern, ""
    subjects = (subject_of(skill, question.rules) for skill in attempt.skills)
    first = next(subjects, "")
    second = next(subjects, "")
    return first, second


class Hint(Fact, frozen=True):
    """Help that was given with some hands, whether or not an answer followed."""

    table = "hints"

    at: Moment
    item: Name


class RunOutcome(StrEnum):
    """How a run stood when it was logged."""

    BEGUN = auto()
    SHORT = auto()  # A round of speed training that can earn nothing, being short or a repeat.
    FINISHED = auto()
    PASSED = auto()


class Result(Fact, frozen=True):
    """An exam, a practice, a sprint, a round of speed training, or a star that a round earned."""

    table = "results"

    at: Moment
    mode: Name
    rules: Name
    outcome: RunOutcome
    seed: str = ""
    level: str = ""  # What it is compared within: a level of speed, or a sprint's seconds.
    points: Count = 0
    milliseconds: Count = 0  # The usual time of an answer, or 0 if that is not known.


class Topic(StrEnum):
    """What a finding is about. Its subject is then an edit's id, a mistake's id, or a lesson.

    A preset that the learner has declined is a rejected rule, with its name as the subject.
    """

    RULE = auto()
    VALUE = auto()
    LESSON = auto()


class Status(StrEnum):
    """How a finding stands."""

    OPEN = auto()  # A mistake has been named, or a lesson advised.
    CONFIRMED = auto()  # The learner has agreed that they make the mistake.
    REJECTED = auto()  # The learner has said that they do not.
    MENDED = auto()
    CLOSED = auto()  # It no longer applies, and nothing is claimed about why.


class Finding(Fact, frozen=True):
    """A conclusion of the tutor's, logged so that only practice and the exam run the model."""

    table = "findings"

    at: Moment
    rules: Name
    topic: Topic
    subject: Name
    status: Status
    sometimes: bool = False  # Whether the mistake is made on only some deals.

    @property
    def is_open(self) -> bool:
        return self.status in (Status.OPEN, Status.CONFIRMED)


class Review(Fact, frozen=True):
    """What FSRS said of a skill on a study day. It is logged so that home need not ask again."""

    table = "reviews"

    subject: Name
    day: date
    due: date
    stability: Annotated[float, Meta(gt=0, le=1e9)]
    difficulty: Annotated[float, Meta(ge=1, le=10)]


class Place(Fact, frozen=True):
    """Where a lesson was left."""

    table = "places"

    lesson: Name
    part: Count = 0  # The number of the part to resume at, counting from 0.
    done: bool = False
    checksum: str = ""  # Of that part, to find it after an edit. At the end, all the lesson's.
    missed: str = ""  # The skills with a miss that is not yet put right, separated by spaces.

    @property
    def to_try_again(self) -> bool:
        """Whether it was last played to its end with a miss that was not put right."""
        is_back_at_the_start = self.part == 0
        return bool(self.missed) and is_back_at_the_start


class Setting(Fact, frozen=True):
    """A choice that a profile remembers, such as its language."""

    table = "settings"

    name: Name
    value: Name


FACTS: dict[str, type[Fact]] = {
    kind.table: kind for kind in (Setting, Place, Result, Finding, Review, Hint, Answer)
}
"""Each kind of fact by the name of its table, in the order in which an export lists them."""


def count_answers(facts: Iterable[Fact]) -> int:
    return sum(isinstance(fact, Answer) for fact in facts)


def latest_settings(facts: Iterable[Fact]) -> dict[str, str]:
    """Return the value that each setting was last given."""
    return {fact.name: fact.value for fact in facts if isinstance(fact, Setting)}


def latest_places(facts: Iterable[Fact]) -> dict[str, Place]:
    """Return where each lesson was last left. A lesson that was ever done stays done.

    >>> place = latest_places([Place("tiles", done=True), Place("tiles", part=2)])["tiles"]
    >>> place.part, place.done
    (2, True)
    """
    places: dict[str, Place] = {}
    for fact in facts:
        if not isinstance(fact, Place):
            continue
        earlier = places.get(fact.lesson)
        was_done = earlier is not None and earlier.done
        places[fact.lesson] = structs.replace(fact, done=fact.done or was_done)
    return places
