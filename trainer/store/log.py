"""The log: facts go in, and queries read them. Nothing that is worked out from it is kept."""

import sqlite3
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import groupby
from typing import Any, TypeVar

from msgspec import structs

from trainer.errors import AduqError
from trainer.store import database
from trainer.store.facts import FACTS, LARGEST, Fact

F = TypeVar("F", bound=Fact)

_INDEXES = {
    "in_order": "answers (sequence, timed)",
    "hinted": "answers (ask) WHERE hinted",
    "ratings": "answers (corrects) WHERE ask = 'rating'",
    "by_day": "answers (day, ask, correct)",
    "by_subject": "answers (subject, hinted, replay, sequence)",
    "by_second_subject": "answers (second_subject, hinted, replay, sequence)",
    "by_item": "answers (item, ask, timed, sequence)",
    "by_question": "answers (tiles, ask, seat, sequence)",
    "misses": "answers (tiles, ask, seat, sequence, rules, subject, timed) WHERE NOT correct",
    "hints_by_item": "hints (item)",
    "reviews_by_day": "reviews (subject, day, sequence)",
}
"""With these, what is asked between two keys takes no longer as the log grows."""


def create_tables(db: sqlite3.Connection, facts: Iterable[Fact] = ()) -> None:
    for table, kind in FACTS.items():
        db.execute(f"CREATE TABLE {table} ({', '.join(kind.__struct_fields__)}, UNIQUE (id))")
    insert(db, facts)
    for name, columns in _INDEXES.items():
        db.execute(f"CREATE INDEX {name} ON {columns}")
    db.execute(f"PRAGMA application_id = {database.APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {database.FORMAT}")


def insert(db: sqlite3.Connection, facts: Iterable[Fact]) -> int:
    """Add the facts that are not there yet, and return how many that was."""
    before = db.total_changes
    for table, alike in groupby(facts, lambda fact: fact.table):
        places = ", ".join(f":{name}" for name in FACTS[table].__struct_fields__)
        rows = (fact.row for fact in alike)
        db.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({places})", rows)
    return db.total_changes - before


class Log:
    """A log that is kept only in memory. `Store` keeps one in a file."""

    def __init__(self) -> None:
        self.notices: list[AduqError] = []  # For an interface to show, and then remove.
        self._memory: sqlite3.Connection | None = None  # Made when it is first read.
        self._sequence = 0
        self._unreadable: set[tuple[str, int]] = set()  # Each row by its table and number.

    @property
    def saving(self) -> bool:
        """Whether nothing that was meant for the disk has failed to reach it."""
        return True

    def add(self, fact: F) -> F:
        """Add a fact after all the others, and return it with its place in the sequence."""
        fact = self.stamped(fact)
        self._append(fact)
        return fact

    def stamped(self, fact: F) -> F:
        """Give a fact the time in microseconds as its place, unless the clock has gone back."""
        if not self._sequence:
            latest = (f"SELECT max(sequence) AS n FROM {t} WHERE sequence < ?1" for t in FACTS)
            ((last,),) = self.query(f"SELECT max(n) FROM ({' UNION '.join(latest)})", LARGEST // 2)
            self._sequence = int(last or 0)
        self._sequence = max(self._sequence + 1, time.time_ns() // 1000)
        return structs.replace(fact, sequence=self._sequence)

    def query(self, sql: str, *values: object) -> list[Any]:
        return self._in_memory().execute(sql, values).fetchall()

    def select(
        self, kind: type[F], where: str = "1", *values: object, order: str = "sequence, id"
    ) -> Iterator[F]:
        """Yield facts of one kind. A row that cannot be read is skipped, reported and kept."""
        columns = kind.__struct_fields__
        sql = f"SELECT rowid, {', '.join(columns)} FROM {kind.table} WHERE {where} ORDER BY {order}"
        for number, *row in self.query(sql, *values):
            try:
                yield kind.read(dict(zip(columns, row, strict=True)))
            except AduqError:
                if (kind.table, number) not in self._unreadable:
                    self._unreadable.add((kind.table, number))
                    self.notices[:] = [each for each in self.notices if each.code != "skipped"]
                    self.notices.append(AduqError("skipped", n=len(self._unreadable)))

    @contextmanager
    def batched(self) -> Iterator[Callable[[], None]]:
        """Put off saving until the function that this gives is called, or the block ends."""
        yield lambda: None

    def close(self, today: date) -> None:
        """Finish saving."""

    def _append(self, fact: Fact) -> None:
        insert(self._in_memory(), [fact])

    def _in_memory(self) -> sqlite3.Connection:
        if not self._memory:
            self._memory = sqlite3.connect(":memory:", isolation_level=None)
            weakref.finalize(self, self._memory.close)
            self._fill(self._memory)
        return self._memory

    def _fill(self, memory: sqlite3.Connection) -> None:
        create_tables(memory)
