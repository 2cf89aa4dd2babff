"""Rows of any format, as the facts of today's. No other file knows what formats 1 and 2 held."""

import json
import re
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from itertools import groupby
from pathlib import Path
from typing import Any
from zlib import crc32

from msgspec import structs

from trainer.course.bundled import BUNDLED
from trainer.course.documents import toml_files
from trainer.course.lesson import Part, lesson_name
from trainer.course.loader import load_lesson
from trainer.errors import AduqError
from trainer.game.attempts import LATELY
from trainer.game.rulesets import STANDARD
from trainer.store.database import FORMAT
from trainer.store.facts import (
    FACTS,
    Answer,
    Fact,
    Finding,
    Hint,
    Outcome,
    Place,
    Result,
    Review,
    Row,
    Setting,
    stored_question,
)
from trainer.tutor.spacing import RECENT, Memory, remember

UNNUMBERED = 2  # The format of waiting rows that do not give theirs.

_FORMAT_1 = {
    "settings": "name value",
    "places": "lesson part done",
    "results": "id at mode seconds points",
    "attempts": "id at mode tiles ask seat answer hinted retry milliseconds",
}
_ADDED_IN_FORMAT_2: dict[str, dict[str, object]] = {  # With what a row of format 1 means by them.
    "settings": {},
    "places": {"mark": "", "owed": ""},
    "results": {"rules": STANDARD.code, "seed": ""},
    "hints": dict.fromkeys(("id", "at", "tiles", "ask", "seat", "rules")),
    "attempts": {"rules": STANDARD.code, "sequence": None, "corrects": ""},
}

_OLD_PARTS = {
    "tiles": "; 1 2 062878d3 e0110466 f0f238a9; 3 9eb86404; 4 fe99d59c 9a81a2c1",
    "value": "; 1 b532b41b; 2 a4f0e9a4 a449dc15; 3 4 b8a26cae c9e4b85c",
    "table": "; 1 48d6b098; 2 3 d317139d 977ac597 d14d2ff3; 3057d869 3e52e673",
    "doubles": "; 1 2 792bf69b eaf9a667 e172c624; 3 c280e406 fe25eabe; 4 aaed09e0 52ce8ce8",
    "higher-double": "; 1 2 de043646 d05b7dd0; 3 22138a94; 151023d0 1f59ffb6 e86ce7e4 5f945277",
    "heaviest-tile": "; 1 2 2b5fe8b6 ae1d9f20; 3 6248d4c3; 943c42a2 1f0bb3ef; "
    "8ba02e00 27786c6a 0b4a7ce6",
    "house-rule": "; 1 2 a52bd5ba 3941eff4 fb069210 f8df96b9 7835c45f",
    "mixed": "; 1 6b947ea5 519757d4",
    "at-a-glance": "; e2bd8978; 5afb8091; ba240f38; e6304957; 5c821930; d3d4d489",
}
"""For each part of a bundled lesson, between semicolons, the old places that go on from it.

Format 1 gave a place by its number, and format 2 by a checksum.
"""


def columns_in(version: int) -> dict[str, list[str]]:
    """Return the tables of a format, each with its columns in order."""
    if version == FORMAT:
        return {table: list(kind.__struct_fields__) for table, kind in FACTS.items()}
    if version == 1:
        return {table: columns.split() for table, columns in _FORMAT_1.items()}
    return {t: [*_FORMAT_1.get(t, "").split(), *added] for t, added in _ADDED_IN_FORMAT_2.items()}


def keys_of_export(version: int) -> list[str]:
    return ["format", *(["profile"] if version > 1 else []), *columns_in(version)]


def format_with(tables: Collection[str]) -> int:
    """Return the format to read a database as. Format 2 only added to format 1, and reads it."""
    return FORMAT if Answer.table in tables or Review.table in tables else 2


def row_of(version: int, table: str, values: Sequence[object]) -> Row:
    """Name the values of a database's row by position. An old answer starts with its number."""
    values = values[1:] if table == "attempts" else values
    return dict(zip(columns_in(version)[table], values, strict=False))


def to_facts(
    rows: Iterable[tuple[int, str, Row]],
    home: Path,
    reject: Callable[[AduqError], None],
    after: int = 0,
) -> list[Fact]:
    """Return the facts in rows, each given with its format and its table.

    `reject` is told of each row that makes no sense. `home` has the learner's own lessons. Old
    places and settings had no order, so they are put in the sequence just `after` a number.
    """
    facts: list[Fact] = []
    old = _OldRows(home)
    numbers = Counter[str]()
    for version, table, row in rows:
        numbers[table] += 1
        try:
            if table not in (FACTS if version == FORMAT else _ADDED_IN_FORMAT_2):
                raise AduqError("not-an-export")
            if version == FORMAT:
                facts.append(FACTS[table].read(row))
            else:
                old.take(table, {**_ADDED_IN_FORMAT_2[table], **row}, after + numbers[table])
        except AduqError as error:
            reject(AduqError("in-record", table=table, number=numbers[table], cause=error))
    return [*old.facts(), *facts]


class _OldRows:
    """The rows of format 2 that have been read so far."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._answers: list[Answer] = []
        self._findings: list[tuple[int, Finding]] = []  # Each after its revision.
        self._others: list[Fact] = []
        self._at_once = Counter[int]()  # By time, so that answers at one instant keep their order.

    def take(self, table: str, row: dict[str, Any], number: int) -> None:
        if table == "attempts":
            self._answers.append(self._answer(row))
        elif table == "hints":
            self._others.append(_hint(row))
        elif table == "results":
            self._take_result(row)
        elif table == "places":
            names = {"checksum": row["mark"], "missed": row["owed"], "sequence": number}
            self._others.append(_moved(Place.read(row | names), self._home))
        else:
            self._others.append(Setting.read(row | {"sequence": number}))

    def _answer(self, row: dict[str, Any]) -> Answer:
        for key in ("hinted", "retry"):
            if row.get(key) not in (False, True):
                raise AduqError("choice", key=key, known="true, false")
        given = str(row.get("answer"))[:18]  # It was text, as a typed number can be of any size.
        names = {"answer": given, "replay": row["retry"], "timed": row.get("mode") == "sprint"}
        answer = Answer.read(row | names | {"sequence": row["sequence"] or 0})
        if row["sequence"] is not None:
            return answer
        time = _microseconds(answer.at)
        self._at_once[time] += 1
        return structs.replace(answer, sequence=time + self._at_once[time] - 1)

    def _take_result(self, row: dict[str, Any]) -> None:
        """Take an exam, a sprint or a finding, which had its revision in place of points."""
        old = Result.read(row | {"outcome": Outcome.FINISHED, "milliseconds": 0})
        old = structs.replace(old, mode=old.mode.strip().lower(), sequence=_microseconds(old.at))
        if not (seconds := str(row.get("seconds")).strip().removesuffix(".0")).isdecimal():
            raise AduqError("field", key="seconds")
        if old.mode == "finding":
            self._findings.append((old.points, _finding(old)))
        elif old.mode == "exam":
            # An exam that was left has a seed and no length. Format 1 kept only finished ones.
            failed = Outcome.BEGUN if old.seed and not int(seconds) else Outcome.FINISHED
            outcome = Outcome.PASSED if old.points else failed
            self._others.append(structs.replace(old, outcome=outcome, points=0))
        else:
            self._others.append(structs.replace(old, level=seconds))

    def facts(self) -> Iterator[Fact]:
        """Yield the facts, with what the old formats worked out and did not store."""
        yield from self._others
        sequence = 0
        for _, finding in sorted(self._findings, key=lambda each: (each[0], each[1].sequence)):
            sequence = max(sequence + 1, finding.sequence)
            yield structs.replace(finding, sequence=sequence)
        self._answers.sort(key=lambda answer: (answer.sequence, answer.id))
        met: dict[tuple[str, str], datetime] = {}
        for n, answer in enumerate(self._answers):
            if answer.subject:
                earlier = met.get((answer.ask, answer.item))
                met[answer.ask, answer.item] = answer.at
                if earlier and abs(answer.at - earlier) < LATELY:
                    self._answers[n] = structs.replace(answer, replay=True)
        yield from reviews_of(self._answers)
        yield from self._answers


def _hint(row: dict[str, Any]) -> Hint:
    rules, tiles, ask, seat = (str(row[key]) for key in ("rules", "tiles", "ask", "seat"))
    if not re.fullmatch(r"\d", seat):
        raise AduqError("field", key="seat")
    hint = Hint.read(row | {"item": stored_question(rules, tiles, ask, int(seat)).item})
    return structs.replace(hint, sequence=_microseconds(hint.at))


def _microseconds(at: datetime) -> int:
    return max((at - datetime(1970, 1, 1, tzinfo=UTC)) // timedelta(microseconds=1), 0)


def _finding(result: Result) -> Finding:
    with suppress(json.JSONDecodeError, RecursionError):
        match json.loads(result.seed):
            case [topic, str(subject), status, sometimes]:
                about = {"topic": topic, "status": status, "sometimes": sometimes}
                return Finding.read(result.row | about | {"subject": edit_id(subject)})
    raise AduqError("field", key="seed")


def edit_id(old: str) -> str:
    """Return today's id for an edit, whose old one spelt out the keys of its description.

    >>> edit_id("up-in-tie(double.topic, tile([6|6]))"), edit_id("doubles-ignored")
    ('up double tile [6|6]', 'doubles-ignored')
    """
    if old.endswith(".reversed)"):
        old = old.replace("replace", "reverse").partition(",")[0]
    return " ".join(re.findall(r"[^ (),.]+", re.sub(r"\.topic|-in-tie", "", old)))


def reviews_of(answers: Iterable[Answer]) -> Iterator[Review]:
    """Yield what FSRS would have said of each skill at the end of each day."""
    by_subject = defaultdict(list)
    for answer in answers:
        for subject in (answer.subject, answer.second_subject):
            if subject and not answer.hinted:
                by_subject[subject].append(answer)
    for subject, history in by_subject.items():
        memory: Memory | None = None
        recent = deque[bool](maxlen=RECENT)
        for day, group in groupby(sorted(history, key=lambda a: a.day), lambda a: a.day):
            *_, last = today = list(group)
            results = [answer.correct for answer in today]
            recent += results
            memory = remember(memory, date.fromisoformat(day), results, recent)
            yield Review(subject, *memory, id=f"{last.id} {subject}", sequence=last.sequence)


def _moved(place: Place, home: Path) -> Place:
    """Return a place with the number and the checksum that its part now has."""
    bundled = {lesson_name(path): path for path in toml_files(BUNDLED)}
    path = bundled.get(place.lesson, home / place.lesson)
    with suppress(AduqError, OSError, ValueError):
        if place.part and path.is_file():
            parts = load_lesson(path, place.lesson).parts
            listed = _OLD_PARTS.get(place.lesson)
            marks = listed.split(";") if listed else map(_old_checksum, parts)
            mark = place.checksum or str(place.part)
            found = [n for n, each in enumerate(marks) if mark in each.split()]
            if found:
                n = place.part if place.part in found else found[0]
                return structs.replace(place, part=n, checksum=parts[n].checksum)
            return place
    return structs.replace(place, checksum="")  # The lesson is not here, so its number must do.


def _old_checksum(part: Part) -> str:
    deal = part.deal and (
        "RandomDeals(spec=DealSpec(deals={}, players={}, decided_by={}), ".format(*part.deal.spec)
        + f"trap={part.deal.trap!r}, totals={part.deal.totals})"
    )
    shown = (*sorted(part.say.items()), part.show, part.ask, deal, *part.twins)
    return f"{crc32(ascii(list(map(str, shown))).encode()):08x}"
