"""Records as the database and an export hold them. Reading a row checks every field."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import lru_cache
from typing import Any, NamedTuple

from trainer.errors import AduqError
from trainer.files.fields import flag, one_of, whole_number
from trainer.game.attempts import Attempt
from trainer.game.questions import KINDS, Question
from trainer.game.rulesets import STANDARD, from_code
from trainer.game.typed import MAX_ANSWER
from trainer.language.translator import escape_controls
from trainer.learner.findings import Finding, Status, Topic
from trainer.notation.documented import parse_table_or_misprint
from trainer.store.records import Hint, LessonProgress, Record, Result, Setting, sequence_after
from trainer.store.settings import LANGUAGE

Row = dict[str, Any]

_LARGE = 2**31 - 1
_LONGEST_TEXT = 200_000  # Enough for the longest path of any system, with every character escaped.
_FINDING = "finding"  # The mode of a row of `results` that holds a finding of the tutor.
_table = lru_cache(maxsize=8)(parse_table_or_misprint)  # A deal's answers come in a row.


def _text(row: Row, key: str, *, optional: bool = False) -> str:
    value = row[key]
    if not isinstance(value, str) or len(value) > _LONGEST_TEXT or not (optional or value.strip()):
        raise AduqError("field", key=key)
    return escape_controls(value)


def _count(row: Row, key: str, most: int = _LARGE) -> int:
    return whole_number(key, row[key], 0, most)


def _moment(row: Row) -> datetime:
    try:
        moment = datetime.fromisoformat(_text(row, "at"))
    except ValueError:
        raise AduqError("moment") from None
    if moment.tzinfo is None or not 1900 <= moment.year <= 9000:
        raise AduqError("moment")
    return moment


def _question(row: Row) -> Question:
    kind = KINDS[one_of("ask", row["ask"], KINDS)]
    return kind(_table(_text(row, "tiles")), from_code(_text(row, "rules")), _count(row, "seat"))


def _attempt(row: Row) -> Attempt:
    question, answer = _question(row), str(row["answer"])
    if not (answer.isdecimal() and len(answer) <= MAX_ANSWER):
        raise AduqError("field", key="answer")
    if not question.admits(int(answer)):
        raise AduqError("impossible-answer")
    return Attempt(
        id=_text(row, "id"),
        at=_moment(row),
        mode=_text(row, "mode"),
        question=question,
        answer=int(answer),
        hinted=flag("hinted", row["hinted"]),
        replay=flag("retry", row["retry"]),
        milliseconds=_count(row, "milliseconds"),
        sequence=_count(row, "sequence", 2**62),
        corrects=_text(row, "corrects", optional=True),
    )


def _hint(row: Row) -> Hint:
    question = _question(row)
    if not question.admits(question.options[0]):
        raise AduqError("impossible-answer")
    return Hint(_text(row, "id"), _moment(row), question)


def _result(row: Row) -> Result | Finding:
    result = Result(
        id=_text(row, "id"),
        at=_moment(row),
        mode=_text(row, "mode").strip().lower(),
        seconds=_count(row, "seconds"),
        points=_count(row, "points"),
        rules=from_code(_text(row, "rules")).code,
        seed=_text(row, "seed", optional=True),
    )
    return _finding(result) if result.mode == _FINDING else result


def _finding(result: Result) -> Finding:
    with suppress(ValueError, RecursionError):
        match json.loads(result.seed):
            case [str(topic), str(subject), str(status), bool(sometimes)]:
                about = Topic(topic), subject, Status(status), sometimes
                return Finding(result.id, result.at, result.rules, *about, result.points)
    raise AduqError("field", key="seed")


def _lesson_progress(row: Row) -> LessonProgress:
    checksum, owed = (_text(row, key, optional=True) for key in ("mark", "owed"))
    done = flag("done", row["done"])
    return LessonProgress(_text(row, "lesson"), _count(row, "part"), done, checksum, owed)


def _setting(row: Row) -> Setting:
    name, value = _text(row, "name").strip().lower(), _text(row, "value").strip()
    return Setting(name, value.lower() if name == LANGUAGE else value)


class Layout(NamedTuple):
    """How one kind of record is stored. Its first column is its key."""

    kind: type[Record]
    read: Callable[[Row], Record]
    columns: list[str]


TABLES = {
    "settings": Layout(Setting, _setting, ["name", "value"]),
    "places": Layout(LessonProgress, _lesson_progress, ["lesson", "part", "done", "mark", "owed"]),
    "results": Layout(Result, _result, ["id", "at", "mode", "seconds", "points", "rules", "seed"]),
    "hints": Layout(Hint, _hint, ["id", "at", "tiles", "ask", "seat", "rules"]),
    "attempts": Layout(
        Attempt,
        _attempt,
        [
            *("id", "at", "mode", "tiles", "ask", "seat", "answer", "hinted", "retry"),
            *("milliseconds", "rules", "sequence", "corrects"),
        ],
    ),
}
_TABLE_OF = {layout.kind: table for table, layout in TABLES.items()}

_ADDED_IN_FORMAT_2: dict[str, Row] = {
    "settings": {},
    "places": {"mark": "", "owed": ""},
    "results": {"rules": STANDARD.code, "seed": ""},
    "attempts": {"rules": STANDARD.code, "sequence": 0, "corrects": ""},
}


def to_row(record: Record) -> tuple[str, Row]:
    """Return a record's table and its row. Any text is made safe to store, even a file's name."""
    if isinstance(record, Finding):
        about = json.dumps([record.topic, record.subject, record.status, record.sometimes])
        record = Result(record.id, record.at, _FINDING, 0, record.revision, record.rules, about)
    table, fields = _TABLE_OF[type(record)], record._asdict()
    if "at" in fields:
        fields["at"] = fields["at"].isoformat()
    if isinstance(record, LessonProgress):
        fields["mark"] = record.checksum
    if isinstance(record, Attempt | Hint):
        question = record.question
        fields |= {"tiles": str(question.table), "ask": question.kind, "seat": question.seat}
        fields["rules"] = question.rules.code
    if isinstance(record, Attempt):
        # The answer is text, as a typed number can outgrow SQLite's integers.
        fields |= {"answer": str(record.answer), "retry": record.replay}
    values = ((column, fields[column]) for column in TABLES[table].columns)
    return table, {name: escape_controls(v) if isinstance(v, str) else v for name, v in values}


def columns_in(version: int) -> dict[str, list[str]]:
    """Return the tables of a format, each with its columns."""
    if version > 1:
        return {table: layout.columns for table, layout in TABLES.items()}
    return {
        table: [column for column in TABLES[table].columns if column not in added]
        for table, added in _ADDED_IN_FORMAT_2.items()
    }


def upgrade(table: str, rows: Iterable[Row]) -> Iterator[Row]:
    """Yield rows of format 1 in format 2. It knew only the standard rules, and sorted by time."""
    earlier: Counter[int] = Counter()  # By time, so that attempts at one instant keep their order.
    for old in rows:
        row = old | _ADDED_IN_FORMAT_2[table]
        if table == "attempts":
            try:
                time = sequence_after(0, _moment(row))
            except AduqError:
                time = 0  # It is kept, and skipped like any row that cannot be read.
            row["sequence"] = time + earlier[time]
            earlier[time] += 1
        yield row


class Reader:
    """Turns rows into records, and counts those that make no sense."""

    def __init__(self) -> None:
        self.skipped = 0

    def records(self, table: str, rows: Iterable[Row]) -> Iterator[Record]:
        for row in rows:
            try:
                yield TABLES[table].read(row)
            except AduqError:
                self.skipped += 1
