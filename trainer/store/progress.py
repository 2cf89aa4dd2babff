"""The state that records add up to, and the snapshot that saves reading them all again."""

import json
import sqlite3
from collections.abc import Iterable
from datetime import datetime
from typing import Self
from zlib import crc32

from trainer.game.attempts import Attempt
from trainer.game.questions import Question
from trainer.game.rulesets import Ruleset
from trainer.learner.findings import Finding, Findings
from trainer.store.records import (
    Hint,
    LessonProgress,
    Record,
    Result,
    Setting,
    in_sequence,
    merge,
)
from trainer.store.rows import Reader
from trainer.store.tables import select
from trainer.tutor.record.learner import LATELY, SNAPSHOT_VERSION, Learner

IN_SEQUENCE = "ORDER BY sequence, at, id"
_LATEST_HINTS = "ORDER BY rowid DESC LIMIT 50"


class Progress:
    """Everything that one profile's records add up to."""

    def __init__(self) -> None:
        self.learner = Learner()
        self.findings = Findings()
        self.lessons: dict[str, LessonProgress] = {}
        self.results: dict[str, Result] = {}
        self.settings: dict[str, str] = {}
        self.latest = (0, "", "")  # The place in sequence of the latest attempt.
        self.beyond_snapshot = 0  # How many attempts a snapshot would spare the next start.
        self._helped: dict[str, datetime] = {}  # By subject, hints that no answer has followed.

    def absorb(self, record: Record) -> None:
        match record:
            case Attempt():
                self.learner.observe(record)
                self.latest = in_sequence(record)
                self.beyond_snapshot += 1
                self._helped.pop(record.question.subject, None)
            case Hint():
                self._helped |= dict.fromkeys(record.question.gives_away, record.at)
            case Result():
                self.results[record.id] = merge(self.results.get(record.id), record, newer=True)
            case Finding():
                self.findings.add(record)
            case LessonProgress():
                earlier = self.lessons.get(record.lesson)
                self.lessons[record.lesson] = merge(earlier, record, newer=True)
            case Setting():
                self.settings[record.name] = record.value

    @property
    def lessons_done(self) -> set[str]:
        return {key for key, lesson in self.lessons.items() if lesson.done}

    def was_helped(self, question: Question, now: datetime) -> bool:
        at = self._helped.get(question.subject)
        return at is not None and abs(now - at) < LATELY

    def results_of(self, mode: str, rules: Ruleset | None = None) -> list[Result]:
        results = (result for result in self.results.values() if result.mode == mode)
        return [result for result in results if not rules or result.rules == rules.code]

    def exam_passed(self, rules: Ruleset) -> datetime | None:
        """Return when the exam was last passed, if it ever was."""
        return max((r.at for r in self.results_of("exam", rules) if r.points), default=None)

    def last_exam(self, rules: Ruleset) -> Result | None:
        """Return the exam that was sat last, whether or not it was finished."""
        return max(self.results_of("exam", rules), key=lambda result: result.at, default=None)

    def sprint_bests(self, rules: Ruleset) -> dict[int, int]:
        """Return the best points for each length of sprint, in seconds."""
        sprints = self.results_of("sprint", rules)
        return dict(sorted((result.seconds, result.points) for result in sprints))

    @classmethod
    def of(cls, records: Iterable[Record]) -> Self:
        """Build the progress from records in any order."""
        progress, records = cls(), list(records)
        for attempt in sorted((r for r in records if isinstance(r, Attempt)), key=in_sequence):
            progress.absorb(attempt)
        progress._absorb_the_rest(r for r in records if not isinstance(r, Attempt))
        return progress

    @classmethod
    def load(cls, db: sqlite3.Connection, reader: Reader) -> Self:
        """Read the snapshot and the attempts since, or all attempts if it no longer holds."""
        progress = cls()
        since = f"WHERE n > {progress._restore(db)} {IN_SEQUENCE}"
        for attempt in reader.records("attempts", select(db, "attempts", since)):
            assert isinstance(attempt, Attempt)
            progress.absorb(attempt)
        for table in ("settings", "places", "results", "hints"):
            rows = select(db, table, _LATEST_HINTS if table == "hints" else "")
            progress._absorb_the_rest(reader.records(table, rows))
        return progress

    def _absorb_the_rest(self, records: Iterable[Record]) -> None:
        """Absorb records other than attempts, leaving out each hint that an answer followed."""
        for record in records:
            if not isinstance(record, Hint):
                self.absorb(record)
                continue
            for subject in record.question.gives_away:
                if self.learner.met.get(subject, 0) < record.at.timestamp():
                    self._helped[subject] = max(record.at, self._helped.get(subject, record.at))

    def _restore(self, db: sqlite3.Connection) -> int:
        """Take up a snapshot that still holds, and return the number of its last row."""
        query = "SELECT state FROM snapshots WHERE version = ?"
        for (sealed,) in db.execute(query, [SNAPSHOT_VERSION]):
            text = str(sealed).partition(" ")[2]
            if sealed != _sealed(text):
                continue
            last_row, latest, state = json.loads(text)
            later = db.execute("SELECT sequence, at, id FROM attempts WHERE n > ?", [last_row])
            if all(
                isinstance(row[0], int) and [row[0], *map(str, row[1:])] > latest for row in later
            ):
                self.learner, self.latest = Learner.from_json(state), tuple(latest)
                return int(last_row)
        return 0

    def save_snapshot(self, db: sqlite3.Connection) -> None:
        """Store the learner. The file must hold exactly the attempts that were absorbed."""
        (last_row,) = db.execute("SELECT coalesce(max(n), 0) FROM attempts").fetchone()
        text = json.dumps([last_row, self.latest, self.learner], default=vars)
        db.execute("DELETE FROM snapshots")
        db.execute("INSERT INTO snapshots VALUES (?, ?)", (SNAPSHOT_VERSION, _sealed(text)))
        self.beyond_snapshot = 0


def _sealed(text: str) -> str:
    """Put a checksum before a text, as SQLite does not notice a changed byte in a value."""
    return f"{crc32(text.encode()):08x} {text}"
