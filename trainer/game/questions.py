"""The kinds of question. Each owns its answer, its options, its skills and its words.

Every answer is a number: a value, a seat, a step's place in the rules, or a rating.
"""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import chain
from typing import ClassVar

from trainer.errors import AduqError
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.showdown import Verdict, judge
from trainer.game.skills import CROWD, CROWDED, band_of
from trainer.game.steps import find_step
from trainer.game.tiles import MAX_TOTAL, QIU, VALUES, Hand, LoneTile, Table
from trainer.game.typed import MAX_ANSWER, read_number, remarks_apart, without
from trainer.language.spelling import means, spellings, tidy
from trainer.language.translator import Phrase, excerpt

NOBODY = 0  # The answer to "Which seat wins?" in a draw.
MISSED_IT, HAD_IT = 0, 1


def item_of(hands: Iterable[Hand]) -> str:
    """Return the text that the log knows some hands by: their ends in order, as in `0445 1213`."""
    return " ".join(sorted("{}{}{}{}".format(*chain(*sorted(hand))) for hand in hands))


class Question:
    """One thing asked about a table, under some rules."""

    kind: ClassVar[str]  # Its name in flags, lessons and stored rows.
    graded: ClassVar[bool] = True  # Whether the engine marks it.
    counts: ClassVar[bool] = False  # Whether its answer is a value.
    picks: ClassVar[bool] = False  # Whether its answer is the learner's pick of a winner.
    self_rated: ClassVar[bool] = False  # Whether the learner sees the answer, and marks themselves.
    largest_typed: ClassVar[int] = 9  # The largest number that anyone would mean.

    __slots__ = ("rules", "seat", "table")

    def __init__(self, table: Table, rules: Ruleset = STANDARD, seat: int = 0) -> None:
        self.table, self.rules, self.seat = table, rules, seat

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
    def hand(self) -> Hand | None:
        """The hand whose value is asked, if that is what is asked."""
        return self.table.hands[self.seat] if self.seat else None

    @property
    def item(self) -> str:
        """The hands that it is about, however they are seated."""
        return item_of([self.hand] if self.hand else self.table.hands.values())

    @property
    def pattern(self) -> str:
        """What a quick reader knows it by, if anything: a tile as `5|6`, or a sum as `7+8`."""
        return ""

    @property
    def hints(self) -> list[Phrase]:
        """Its own hints, the slightest first. Without any, the verdict's steps are the hints."""
        return []

    def named_options(self, steps_offered: int | None = None) -> dict[int, Phrase]:
        """Return the options that are not on the table, and so must be listed."""
        return {}

    def said(self, answer: int) -> Phrase:
        """Recall an answer in a sentence."""
        return Phrase(f"report.said.{self.kind}", answer=excerpt(answer), seat=self.seat)

    def accepts(self, answer: int) -> bool:
        return answer == self.answer

    def admits(self, answer: int) -> bool:
        """Whether this could have been asked, and that could have been answered."""
        return self.seat == 0 and self.table.contested and answer in self.options

    def read(self, typed: str) -> int:
        """Return the answer that a text means, or raise the reason why it means none."""
        if len(typed) > MAX_ANSWER:
            raise AduqError("long-answer", most=MAX_ANSWER)
        text = tidy(typed)
        meant = set(self._readings(text))
        if len(meant) == 1 and (answer := meant.pop()) is not None:
            return answer
        if not text:
            raise self._wanted()
        code = "two-answers" if len(meant - {None}) > 1 else "not-understood"
        raise AduqError(code, text=excerpt(typed.strip()), cause=self._wanted())

    def _readings(self, text: str) -> Iterable[int | None]:
        """Yield what each part of a tidied text means, or None for a part that means nothing."""
        raise NotImplementedError

    def _wanted(self) -> AduqError:
        return AduqError(f"want-{self.kind}", last=max(self.options))


class ValueQuestion(Question):
    """A question about the value of one seat's hand."""

    kind = "values"
    counts = True
    largest_typed = MAX_TOTAL  # Some learners give the total.

    @property
    def hand(self) -> Hand:
        return self.table.hands[self.seat]

    @property
    def answer(self) -> int:
        return self.hand.value

    @property
    def options(self) -> Sequence[int]:
        return VALUES

    @property
    def skills(self) -> tuple[str, ...]:
        return (band_of(self.hand),)

    @property
    def pattern(self) -> str:
        return "{}+{}".format(*sorted(tile.value for tile in self.hand))

    @property
    def hints(self) -> list[Phrase]:
        first, second = self.hand
        pips = {"first_pips": first.pips, "second_pips": second.pips}
        return [
            Phrase("quiz.hint.count", first=first, second=second, **pips),
            Phrase("quiz.hint.total", total=self.hand.total),
            Phrase("game.value-is", value=self.hand.value),
        ]

    def admits(self, answer: int) -> bool:
        return self.seat in self.table.hands

    def _readings(self, text: str) -> Iterable[int | None]:
        return _values_in(text)


class TileQuestion(Question):
    """A question about the value of one tile."""

    kind = "tile"
    counts = True
    table: LoneTile

    @property
    def answer(self) -> int:
        return self.table.tile.value

    @property
    def options(self) -> Sequence[int]:
        return VALUES

    @property
    def pattern(self) -> str:
        return str(self.table).strip("[]")

    def admits(self, answer: int) -> bool:
        return self.seat == 0 and isinstance(self.table, LoneTile)

    def _readings(self, text: str) -> Iterable[int | None]:
        return _values_in(text)

    def _wanted(self) -> AduqError:
        return AduqError("want-values")


def _values_in(text: str) -> Iterable[int | None]:
    result = re.split(r"=|->|→", text)[-1]  # Of any working, as in `5+2=7`.
    for part in remarks_apart(re.sub(r"(?<=\d) (?=[qk])", ",", result)):
        if part := without(part, "value"):
            yield QIU if part in spellings("qiu") else read_number(part)


class WinnerQuestion(Question):
    """A question about which seat wins."""

    kind = "winner"
    picks = True

    @property
    def answer(self) -> int:
        return self.verdict.winner or NOBODY

    @property
    def may_draw(self) -> bool:
        return self.rules.can_draw

    @property
    def options(self) -> Sequence[int]:
        return [NOBODY, *self.table.hands] if self.may_draw else list(self.table.hands)

    @property
    def skills(self) -> tuple[str, ...]:
        outcome = self.verdict.outcome
        return (outcome, CROWDED) if self.table.players >= CROWD else (outcome,)

    def named_options(self, steps_offered: int | None = None) -> dict[int, Phrase]:
        return {NOBODY: Phrase("quiz.draw-option")} if self.may_draw else {}

    def said(self, answer: int) -> Phrase:
        return Phrase("report.said.draw") if answer == NOBODY else super().said(answer)

    def _readings(self, text: str) -> Iterable[int | None]:
        for part in remarks_apart(text):
            part = without(part, "seat", "number-sign", "ordinal")
            for ending in spellings("wins"):
                part = part.removesuffix(f" {ending}")
            if part:
                seat = NOBODY if part in spellings("draw") else read_number(part.lstrip("#"))
                yield None if seat is None else self._playing(seat)

    def _playing(self, seat: int) -> int:
        if seat in self.options:
            return seat
        if seat == NOBODY:
            raise AduqError("never-draws")
        raise AduqError("sits-out" if seat <= len(self.table.seats) else "no-seat", seat=seat)

    def _wanted(self) -> AduqError:
        return AduqError("want-winner-or-draw" if self.may_draw else "want-winner")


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
        return {n: step.name for n, step in enumerate(self.rules.steps[:steps_offered], 1)}

    def _readings(self, text: str) -> Iterable[int | None]:
        for part in remarks_apart(re.sub(r"(?<=\d) ", ",", text)):
            if part := without(part, "step", "number-sign", "ordinal"):
                step = find_step(part)
                known = step and step in self.rules.steps
                number = self.rules.number(step.id) if step and known else read_number(part)
                yield number if number in self.options else None


class RatingQuestion(Question):
    """A flash card: the learner says whether they had it."""

    kind = "rating"
    graded = False
    self_rated = True

    @property
    def answer(self) -> int:
        return HAD_IT

    @property
    def options(self) -> Sequence[int]:
        return (HAD_IT, MISSED_IT)

    def admits(self, answer: int) -> bool:
        return self.seat == 0 and bool(self.table.players) and answer in self.options

    def _readings(self, text: str) -> Iterable[int | None]:
        for part in remarks_apart(text):
            if part in spellings("yes") | spellings("had-it"):
                yield HAD_IT
            else:
                yield MISSED_IT if part in spellings("no") | spellings("missed-it") else None


QuestionKind = type[Question]

GRADED: tuple[QuestionKind, ...] = (ValueQuestion, WinnerQuestion, StepQuestion)
_STORED: tuple[QuestionKind, ...] = (*GRADED, RatingQuestion, TileQuestion)
KINDS = {kind.kind: kind for kind in _STORED}


def read_kinds(key: str, names: Iterable[str]) -> tuple[QuestionKind, ...]:
    """Graded kinds by name, in any language."""

    def read(name: str) -> QuestionKind:
        by_id = (kind for kind in GRADED if name == kind.kind)
        by_name = (kind for kind in GRADED if means(name, f"kind.{kind.kind}"))
        for kind in chain(by_id, by_name):  # An id needs no language to be loaded.
            return kind
        raise AduqError("choice", key=key, known=", ".join(kind.kind for kind in GRADED))

    return tuple(map(read, names))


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
        draw = judge(table, rules).is_draw
        if WinnerQuestion in kinds or (draw and StepQuestion in kinds):
            questions.append(WinnerQuestion(table, rules))
        if StepQuestion in kinds and not draw:
            questions.append(StepQuestion(table, rules))
    return tuple(questions)
