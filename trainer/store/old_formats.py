"""Formats 1 and 2, as the facts of today's. This file is sealed: those formats cannot change.

Today's rows never pass through here, and nothing here depends on the bundled lessons as they are.
"""

import json
import re
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from zlib import crc32

from msgspec import structs

from trainer.course.lesson import Part
from trainer.course.loader import load_lesson
from trainer.errors import AduqError
from trainer.game.attempts import LATELY
from trainer.game.rulesets import STANDARD
from trainer.store.facts import (
    Answer,
    Fact,
    Finding,
    Hint,
    Place,
    Result,
    Row,
    RunOutcome,
    Setting,
    stored_question,
)
from trainer.store.past_reviews import reviews_of

_MAX_ANSWER_DIGITS = 18  # An answer was text, and could be a number too large for SQLite.

_FORMAT_1 = {
    "settings": "name value",
    "places": "lesson part done",
    "results": "id at mode seconds points",
    "attempts": "id at mode tiles ask seat answer hinted retry milliseconds",
}
"""Each list of an export, with its fields."""

_ADDED_IN_FORMAT_2: dict[str, dict[str, object]] = {
    "settings": {},
    "places": {"mark": "", "owed": ""},
    "results": {"rules": STANDARD.code, "seed": ""},
    "hints": dict.fromkeys(("id", "at", "tiles", "ask", "seat", "rules")),
    "attempts": {"rules": STANDARD.code, "sequence": None, "corrects": ""},
}
"""The fields that format 2 added, each with what a row of format 1 means by leaving it out."""

TABLES = (*_ADDED_IN_FORMAT_2, "snapshots", "edition")
"""Every table of an old database. The last two held only what can be worked out again."""

_BUNDLED_PARTS = {
    "tiles": {
        "997ca688": "",
        "432c58e0": "1 2 062878d3 e0110466 f0f238a9",
        "0c1dd61e": "3 9eb86404",
        "e106dd04": "4 fe99d59c 9a81a2c1",
    },
    "value": {
        "de95348c": "",
        "32975ba4": "1 b532b41b",
        "f31dd254": "2 a4f0e9a4 a449dc15",
        "cf25d02e": "3 4 b8a26cae c9e4b85c",
    },
    "table": {
        "a1a21aae": "",
        "0c5c1897": "1 48d6b098",
        "c42db6f8": "2 3 d317139d 977ac597 d14d2ff3",
        "b41a9385": "3057d869 3e52e673",
    },
    "doubles": {
        "0c7b2d0d": "",
        "3e458fe7": "1 2 792bf69b eaf9a667 e172c624",
        "2bc274ee": "3 c280e406 fe25eabe",
        "29f0bfde": "4 aaed09e0 52ce8ce8",
    },
    "higher-double": {
        "8dc677db": "",
        "b8a896e6": "1 2 de043646 d05b7dd0",
        "62aea925": "3 22138a94",
        "dfe9bb9b": "151023d0 1f59ffb6 e86ce7e4 5f945277",
    },
    "heaviest-tile": {
        "5982dc5a": "",
        "9c0f09f9": "1 2 2b5fe8b6 ae1d9f20",
        "e6fb98cf": "3 6248d4c3",
        "369ccf2c": "943c42a2 1f0bb3ef",
        "33d1dbba": "8ba02e00 27786c6a 0b4a7ce6",
    },
    "house-rule": {
        "b5ca0bd1": "",
        "316eb270": "1 2 a52bd5ba 3941eff4 fb069210 f8df96b9 7835c45f",
    },
    "mixed": {
        "3ad6bd74": "",
        "dcb372de": "1 6b947ea5 519757d4",
    },
    "at-a-glance": {
        "b6d764bc": "",
        "3ff4d5ec": "e2bd8978",
        "cd2a3b68": "5afb8091",
        "5a4d33eb": "ba240f38",
        "8a813e6e": "e6304957",
        "a39ef84a": "5c821930",
        "ab8d1eec": "d3d4d489",
    },
}
"""For each bundled lesson, the checksums of its parts, each with the old places that lead to it.

Format 1 gave a place by its number, and format 2 by a checksum of its own. A lesson resumes by
today's checksum, wherever that part has moved to, so adding a part changes nothing here.
"""


def fields_in(version: int) -> dict[str, list[str]]:
    """Return the lists of an old export, each with the fields of its rows."""
    fields = {table: names.split() for table, names in _FORMAT_1.items()}
    if version == 1:
        return fields
    return {table: [*fields.get(table, []), *added] for table, added in _ADDED_IN_FORMAT_2.items()}


def columns_in(version: int) -> dict[str, list[str]]:
    """Return the tables of an old database, in which an answer also had a number, `n`."""
    columns = fields_in(version)
    columns["attempts"].insert(0, "n")
    return columns


class OldRows:
    """Takes rows of format 1 or 2 one at a time, and then gives them all as facts."""

    def __init__(self, home: Path, after: int) -> None:
        self._home = home
        self._last_sequence = after  # For places and settings, which had no order of their own.
        self._answers: list[Answer] = []
        self._findings: list[tuple[int, Finding]] = []  # Each after the number of its revision.
        self._other_facts: list[Fact] = []
        self._answers_at = Counter[int]()  # By time, so that those at one instant keep their order.

    def add(self, table: str, given: Row) -> None:
        """Take a row, or raise an error that says what is wrong with it."""
        if table not in _ADDED_IN_FORMAT_2:
            raise AduqError("not-an-export")
        row: dict[str, Any] = {**_ADDED_IN_FORMAT_2[table], **given}
        if table == "attempts":
            self._answers.append(self._read_answer(row))
        elif table == "hints":
            self._other_facts.append(_read_hint(row))
        elif table == "results":
            self._add_result(row)
        else:
            self._last_sequence += 1
            row["sequence"] = self._last_sequence
            fact = _read_place(row, self._home) if table == "places" else Setting.read(row)
            self._other_facts.append(fact)

    def facts(self) -> list[Fact]:
        """Return the facts, with what the old formats worked out and did not store."""
        answers = _with_replays_marked(self._answers)
        return [*self._other_facts, *self._findings_in_order(), *reviews_of(answers), *answers]

    def _read_answer(self, row: dict[str, Any]) -> Answer:
        for key in ("hinted", "retry"):
            if row.get(key) not in (False, True):
                raise AduqError("choice", key=key, known="true, false")
        todays_fields = {
            "answer": str(row.get("answer"))[:_MAX_ANSWER_DIGITS],
            "replay": row["retry"],
            "timed": row.get("mode") == "sprint",
            "sequence": row["sequence"] or 0,
        }
        answer = Answer.read(row | todays_fields)
        if row["sequence"] is not None:
            return answer
        time = _microseconds(answer.at)
        sequence = time + self._answers_at[time]
        self._answers_at[time] += 1
        return structs.replace(answer, sequence=sequence)

    def _add_result(self, row: dict[str, Any]) -> None:
        """Take an exam, a sprint or a finding, which had its revision in place of points."""
        result = Result.read(row | {"outcome": RunOutcome.FINISHED, "milliseconds": 0})
        mode = result.mode.strip().lower()
        result = structs.replace(result, mode=mode, sequence=_microseconds(result.at))
        seconds = str(row.get("seconds")).strip().removesuffix(".0")
        if not seconds.isdecimal():
            raise AduqError("field", key="seconds")
        if mode == "finding":
            self._findings.append((result.points, _read_finding(result)))
        elif mode == "exam":
            outcome = _exam_outcome(result, int(seconds))
            self._other_facts.append(structs.replace(result, outcome=outcome, points=0))
        else:
            self._other_facts.append(structs.replace(result, level=seconds))

    def _findings_in_order(self) -> list[Finding]:
        """Return the findings by revision, each later in the sequence than the one before."""
        by_revision = sorted(
            (revision, each.sequence, each.id) for revision, each in self._findings
        )
        by_id = {finding.id: finding for _, finding in self._findings}
        findings = []
        last_sequence = 0
        for _, sequence, finding_id in by_revision:
            last_sequence = max(last_sequence + 1, sequence)
            findings.append(structs.replace(by_id[finding_id], sequence=last_sequence))
        return findings


def _exam_outcome(exam: Result, seconds: int) -> RunOutcome:
    if exam.points:
        return RunOutcome.PASSED
    # An exam that was left has a seed and no length. Format 1 kept only finished ones.
    return RunOutcome.BEGUN if exam.seed and not seconds else RunOutcome.FINISHED


def _with_replays_marked(answers: list[Answer]) -> list[Answer]:
    """Put answers in order, and mark each whose question had lately been met."""
    last_met: dict[tuple[str, str], datetime] = {}
    marked = []
    for answer in sorted(answers, key=lambda answer: (answer.sequence, answer.id)):
        if answer.subject:
            earlier = last_met.get((answer.ask, answer.item))
            last_met[answer.ask, answer.item] = answer.at
            if earlier and abs(answer.at - earlier) < LATELY:
                answer = structs.replace(answer, replay=True)
        marked.append(answer)
    return marked


def _read_hint(row: dict[str, Any]) -> Hint:
    seat = str(row["seat"])
    if not re.fullmatch(r"\d", seat):
        raise AduqError("field", key="seat")
    question = stored_question(str(row["rules"]), str(row["tiles"]), str(row["ask"]), int(seat))
    hint = Hint.read(row | {"item": question.item})
    return structs.replace(hint, sequence=_microseconds(hint.at))


def _microseconds(at: datetime) -> int:
    """Return the microseconds since 1970, which serve as a fact's place in the sequence."""
    since_1970 = at - datetime(1970, 1, 1, tzinfo=UTC)
    return max(since_1970 // timedelta(microseconds=1), 0)


def _read_finding(result: Result) -> Finding:
    """Read a finding, which was stored as a result with a JSON list in place of its seed."""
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
        old, _, _ = old.replace("replace", "reverse").partition(",")
    without_keys = re.sub(r"\.topic|-in-tie", "", old)
    words = re.findall(r"[^ (),.]+", without_keys)
    return " ".join(words)


def _read_place(row: dict[str, Any], home: Path) -> Place:
    """Read a place, and give it the checksum by which its part is known today."""
    place = Place.read(row | {"checksum": row["mark"], "missed": row["owed"]})
    parts = _old_places_by_part(place.lesson, home) if place.part else []
    if not parts:  # It is at the start, or the lesson is not here, so that its number must do.
        return structs.replace(place, checksum="")
    old_place = place.checksum or str(place.part)
    found = [number for number, (_, old_places) in enumerate(parts) if old_place in old_places]
    if not found:  # The part is gone, so the lesson starts over.
        first_checksum, _ = parts[0]
        return structs.replace(place, checksum=first_checksum)
    number = place.part if place.part in found else found[0]
    checksum, _ = parts[number]
    return structs.replace(place, part=number, checksum=checksum)


def _old_places_by_part(lesson: str, home: Path) -> list[tuple[str, list[str]]]:
    """Return the checksum of each of a lesson's parts, with the old places that lead to it."""
    if lesson in _BUNDLED_PARTS:
        return [(checksum, old.split()) for checksum, old in _BUNDLED_PARTS[lesson].items()]
    with suppress(AduqError, OSError, ValueError):
        if (home / lesson).is_file():
            parts = load_lesson(home / lesson, lesson).parts
            return [
                (part.checksum, [_old_checksum(part), str(number)])
                for number, part in enumerate(parts)
            ]
    return []


def _old_checksum(part: Part) -> str:
    """Return a part's checksum as format 2 worked it out, from how its fields were printed."""
    deal = None
    if part.deal:
        deals, players, decided_by = part.deal.spec
        spec = f"DealSpec(deals={deals}, players={players}, decided_by={decided_by})"
        deal = f"RandomDeals(spec={spec}, trap={part.deal.trap!r}, totals={part.deal.totals})"
    fields = (*sorted(part.say.items()), part.show, part.ask, deal, *part.twins)
    printed = ascii([str(field) for field in fields])
    return f"{crc32(printed.encode()):08x}"
