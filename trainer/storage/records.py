"""The facts that are stored. Everything else about a learner is derived from them."""

import os
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple, Self

from trainer.engine.misprint import parse_table_or_misprint
from trainer.errors import AduqError
from trainer.files import one_of, whole_number
from trainer.quiz.answers import MAX_ANSWER
from trainer.quiz.questions import Ask, Question
from trainer.words import harmless

Row = dict[str, Any]
"""A record as the database and an export hold it. Reading one checks every field."""

_LARGE = 2**31 - 1
_table = lru_cache(maxsize=8)(parse_table_or_misprint)  # A deal's answers come in a row.


def new_id() -> str:
    return os.urandom(8).hex()


class Attempt(NamedTuple):
    """One answer, with the tiles that it was about."""

    id: str
    at: datetime  # In the learner's zone at the time, so its date is their day.
    mode: str
    question: Question
    answer: int
    hinted: bool
    retry: bool  # The learner had met this deal before.
    milliseconds: int

    @property
    def correct(self) -> bool:
        return self.answer == self.question.answer

    @property
    def graded(self) -> bool:
        """Whether the engine marked it, rather than the learner."""
        return self.question.ask is not Ask.RATING

    def row(self) -> Row:
        table, ask, seat = self.question
        return {
            "id": self.id,
            "at": self.at.isoformat(),
            "mode": self.mode,
            "tiles": str(table),
            "ask": str(ask),
            "seat": seat,
            "answer": str(self.answer),  # Text, as a typed number can outgrow SQLite's integers.
            "hinted": self.hinted,
            "retry": self.retry,
            "milliseconds": self.milliseconds,
        }

    @classmethod
    def read(cls, row: Row) -> Self:
        table = _table(_text(row, "tiles"))
        ask = Ask(one_of("ask", row["ask"], [*Ask]))
        question = Question(table, ask, _count(row, "seat"))
        answer = str(row["answer"])
        if not (answer.isdecimal() and len(answer) <= MAX_ANSWER):
            raise AduqError("field", key="answer")
        if ask is Ask.VALUE:
            possible = question.seat in table.hands
        else:
            asked = question.seat == 0 and (table.contested or ask is Ask.RATING)
            possible = asked and int(answer) in question.options
        if not possible:
            raise AduqError("impossible-answer")
        return cls(
            _text(row, "id"),
            _moment(row),
            _text(row, "mode"),
            question,
            int(answer),
            _flag(row, "hinted"),
            _flag(row, "retry"),
            _count(row, "milliseconds"),
        )


class Result(NamedTuple):
    """A finished exam or sprint."""

    id: str
    at: datetime
    mode: str
    seconds: int  # A sprint's length; 0 for an exam.
    points: int  # For an exam, 1 is a pass.

    def row(self) -> Row:
        return self._asdict() | {"at": self.at.isoformat()}

    @classmethod
    def read(cls, row: Row) -> Self:
        mode = one_of("mode", row["mode"], ("exam", "sprint"))
        return cls(
            _text(row, "id"), _moment(row), mode, _count(row, "seconds"), _count(row, "points")
        )


class Place(NamedTuple):
    """Where a lesson was left, and whether it was ever finished."""

    lesson: str
    part: int = 0
    done: bool = False

    def row(self) -> Row:
        return self._asdict()

    @classmethod
    def read(cls, row: Row) -> Self:
        return cls(_text(row, "lesson"), _count(row, "part"), _flag(row, "done"))


class Setting(NamedTuple):
    name: str
    value: str

    def row(self) -> Row:
        return self._asdict()

    @classmethod
    def read(cls, row: Row) -> Self:
        return cls(*(_text(row, key).strip().lower() for key in cls._fields))


Record = Attempt | Result | Place | Setting

TABLES: dict[str, type[Record]] = {
    "settings": Setting,
    "places": Place,
    "results": Result,
    "attempts": Attempt,
}


def _text(row: Row, key: str) -> str:
    value = row[key]
    if not isinstance(value, str) or not 0 < len(value) <= 20_000:
        raise AduqError("field", key=key)
    return harmless(value)


def _count(row: Row, key: str) -> int:
    return whole_number(key, row[key], 0, _LARGE)


def _flag(row: Row, key: str) -> bool:
    if row[key] not in (False, True):
        raise AduqError("choice", key=key, known="true, false")
    return bool(row[key])


def _moment(row: Row) -> datetime:
    try:
        moment = datetime.fromisoformat(_text(row, "at"))
    except ValueError:
        raise AduqError("moment") from None
    if moment.tzinfo is None or not 1900 <= moment.year <= 9000:
        raise AduqError("moment")
    return moment
