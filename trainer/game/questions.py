"""The kinds of question. Each owns its answer, its options, its skills and its words.

Every answer is a number: a value, a seat, a step's place in the rules, or a rating. Code that must
tell the kinds apart does so by their class.
"""

from collections.abc import Collection, Iterable, Sequence
from typing import ClassVar, Self

from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.showdown import Verdict, judge
from trainer.game.skills import CROWD, CROWDED, band_of
from trainer.game.tiles import MAX_TOTAL, VALUES, Hand, LoneTile, Table
from trainer.language.translator import Phrase, excerpt

NOBODY = 0  # The answer to "Which seat wins?" in a draw.

# The two ratings of a flash card.
MISSED_IT = 0
HAD_IT = 1


def item_of(hands: Iterable[Hand]) -> str:
    """Return the text that the log knows some hands by, which is their ends in order.

    >>> from trainer.game.tiles import Tile
    >>> item_of([Hand(Tile(3, 1), Tile(1, 2)), Hand(Tile(4, 5), Tile(0, 4))])
    '0445 1213'
    """
    texts = []
    for hand in hands:
        first, second = sorted(hand)
        texts.append(f"{first.low}{first.high}{second.low}{second.high}")
    return " ".join(sorted(texts))


class Question:
    """One thing asked about a table, under some rules."""

    kind: ClassVar[str]  # Its name in flags, lessons and stored rows.
    graded: ClassVar[bool] = True  # Whether the engine marks it.
    largest_typed: ClassVar[int] = 9  # The largest number that anyone would mean.

    __slots__ = ("rules", "seat", "table")

    def __init__(self, table: Table, rules: Ruleset = STANDARD, seat: int = 0) -> None:
        self.table = table
        self.rules = rules
        self.seat = seat  # It is 0 unless the question is about one seat's hand.

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Question) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.kind, self.table, self.rules, self.seat

    @property
    def verdict(self) -> Verdict:
        return judge(self.table, self.rules)

    @property
    def answer(self) -> int:
        """The right answer."""
        raise NotImplementedError

    @property
    def options(self) -> Sequence[int]:
        """The answers that someone guessing would choose among."""
        raise NotImplementedError

    @property
    def skills(self) -> tuple[str, ...]:
        """The skills that it tests, the main one first."""
        return ()

    @property
    def prompt(self) -> Phrase:
        return Phrase(f"quiz.ask.{self.kind}", seat=self.seat)

    @property
    def item(self) -> str:
        """The log's text for the hands that it is about, which is the same wherever they sit."""
        return item_of(self.table.hands.values())

    @property
    def pattern(self) -> str:
        """What a quick reader knows it by, if anything: a tile as `5|6`, or a sum as `7+8`."""
        return ""

    @property
    def hints(self) -> list[Phrase]:
        """Its own hints, the slightest first. Without any, the verdict's steps are the hints."""
        return []

    def moved_to(self, table: Table) -> Self:
        """Return the same question about a table that has the same hands in other seats."""
        return type(self)(table, self.rules)

    def named_options(self, steps_offered: int | None = None) -> dict[int, Phrase]:
        """Return the options that are not on the table, and so must be listed."""
        return {}

    def said(self, answer: int) -> Phrase:
        """Return a sentence that tells the learner which answer they gave."""
        return Phrase(f"report.said.{self.kind}", answer=excerpt(answer), seat=self.seat)

    def accepts(self, answer: int) -> bool:
        """Whether an answer is right."""
        return answer == self.answer

    def admits(self, answer: int) -> bool:
        """Whether this question could have been asked, and this answer given, right or wrong."""
        return self.seat == 0 and self.table.contested and answer in self.options


class CountQuestion(Question):
    """A question whose answer is a value."""

    @property
    def options(self) -> Sequence[int]:
        return VALUES


class ValueQuestion(CountQuestion):
    """A question about the value of one seat's hand."""

    kind = "values"
    largest_typed = MAX_TOTAL  # Some learners give the total.

    @property
    def hand(self) -> Hand:
        return self.table.hands[self.seat]

    @property
    def answer(self) -> int:
        return self.hand.value

    @property
    def item(self) -> str:
        return item_of([self.hand])

    @property
    def skills(self) -> tuple[str, ...]:
        return (band_of(self.hand),)

    @property
    def pattern(self) -> str:
        smaller, larger = sorted(tile.value for tile in self.hand)
        return f"{smaller}+{larger}"

    @property
    def hints(self) -> list[Phrase]:
        first, second = self.hand
        pips = {"first_pips": first.pips, "second_pips": second.pips}
        return [
            Phrase("quiz.hint.count", first=first, second=second, **pips),
            Phrase("quiz.hint.total", total=self.hand.total),
            Phrase("game.value-is", value=self.hand.value),
        ]

    def moved_to(self, table: Table) -> Self:
        return type(self)(table, self.rules, seat=table.seats.index(self.hand) + 1)

    def admits(self, answer: int) -> bool:
        return self.seat in self.table.hands


class TileQuestion(CountQuestion):
    """A question about the value of one tile."""

    kind = "tile"
    table: LoneTile

    @property
    def answer(self) -> int:
        return self.table.tile.value

    @property
    def pattern(self) -> str:
        return str(self.table).strip("[]")

    def admits(self, answer: int) -> bool:
        return self.seat == 0 and isinstance(self.table, LoneTile)


class WinnerQuestion(Question):
    """A question about which seat wins."""

    kind = "winner"

    @property
    def answer(self) -> int:
        return self.verdict.winner or NOBODY

    @property
    def may_draw(self) -> bool:
        return self.rules.can_draw

    @property
    def options(self) -> Sequence[int]:
        seats = list(self.table.hands)
        return [NOBODY, *seats] if self.may_draw else seats

    @property
    def skills(self) -> tuple[str, ...]:
        outcome = self.verdict.outcome
        return (outcome, CROWDED) if self.table.players >= CROWD else (outcome,)

    def named_options(self, steps_offered: int | None = None) -> dict[int, Phrase]:
        return {NOBODY: Phrase("quiz.draw-option")} if self.may_draw else {}

    def said(self, answer: int) -> Phrase:
        return Phrase("report.said.draw") if answer == NOBODY else super().said(answer)


class SurveyQuestion(WinnerQuestion):
    """Who wins at the learner's own table. No answer is wrong."""

    graded = False

    @property
    def may_draw(self) -> bool:
        return True

    @property
    def skills(self) -> tuple[str, ...]:
        return ()

    def accepts(self, answer: int) -> bool:
        return True


class StepQuestion(Question):
    """A question about which step decides."""

    kind = "step"

    @property
    def answer(self) -> int:
        return len(self.verdict.steps)

    @property
    def options(self) -> Sequence[int]:
        return range(1, len(self.rules.steps) + 1)

    @property
    def skills(self) -> tuple[str, ...]:
        return (self.verdict.outcome,)

    def named_options(self, steps_offered: int | None = None) -> dict[int, Phrase]:
        offered = self.rules.steps[:steps_offered]
        return {number: step.name for number, step in enumerate(offered, 1)}


class RatingQuestion(Question):
    """A flash card: the learner says whether they had it."""

    kind = "rating"
    graded = False

    @property
    def answer(self) -> int:
        return HAD_IT

    @property
    def options(self) -> Sequence[int]:
        return (HAD_IT, MISSED_IT)

    def admits(self, answer: int) -> bool:
        return self.seat == 0 and self.table.players > 0 and answer in self.options


QuestionKind = type[Question]

GRADED: tuple[QuestionKind, ...] = (ValueQuestion, WinnerQuestion, StepQuestion)
_STORED: tuple[QuestionKind, ...] = (*GRADED, RatingQuestion, TileQuestion)
KINDS = {kind.kind: kind for kind in _STORED}


def questions_about(
    table: Table,
    rules: Ruleset = STANDARD,
    kinds: Collection[QuestionKind] = GRADED,
    seats: Collection[int] | None = None,
) -> tuple[Question, ...]:
    """Return questions on the values (of `seats`, or of all), the winner and the deciding step.

    No step decides a draw, so there the winner is asked in its place.
    """
    questions: list[Question] = []
    if ValueQuestion in kinds:
        asked = [seat for seat in table.hands if seats is None or seat in seats]
        questions += [ValueQuestion(table, rules, seat) for seat in asked]
    if table.contested:
        is_draw = judge(table, rules).is_draw
        winner_replaces_step = is_draw and StepQuestion in kinds
        if WinnerQuestion in kinds or winner_replaces_step:
            questions.append(WinnerQuestion(table, rules))
        if StepQuestion in kinds and not is_draw:
            questions.append(StepQuestion(table, rules))
    return tuple(questions)


def moved_to(table: Table, questions: Iterable[Question]) -> tuple[Question, ...]:
    """Return some questions as they are asked at a table with the same hands, values first.

    >>> from trainer import parse_table
    >>> asked = questions_about(parse_table("2|4 3|3; 1|5 0|6"), seats=[1])
    >>> moved = moved_to(parse_table("1|5 0|6; 3|3 2|4"), asked)
    >>> [(question.kind, question.seat, question.answer) for question in moved]
    [('values', 2, 2), ('winner', 0, 2), ('step', 0, 2)]
    """
    moved = [question.moved_to(table) for question in questions]
    return tuple(sorted(moved, key=lambda question: (_STORED.index(type(question)), question.seat)))
