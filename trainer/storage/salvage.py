"""Reading what can be read of any progress database: sound, old, locked, damaged or cut short."""

import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from trainer.errors import AduqError
from trainer.questions.attempts import Attempt
from trainer.storage import database
from trainer.storage.migrations import columns_in, upgrade
from trainer.storage.records import Record
from trainer.storage.rows import TABLES, Reader

SIGNATURE = b"SQLite format 3\0"
COMPANIONS = ("-wal", "-journal")
_SMALLEST_ROW = 20  # Bytes, which bounds how many a file can hold.
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)


class Salvage(NamedTuple):
    records: list[Record]
    skipped: int  # Rows that were read, but made no sense.
    sound: bool  # Whether SQLite finds nothing wrong with the file.

    @property
    def answers(self) -> int:
        return sum(isinstance(record, Attempt) for record in self.records)


def salvage(path: Path) -> Salvage:
    """It works on a copy, so the file is neither changed nor waited for."""
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy.db")
        shutil.copyfile(path, copy)
        for suffix in COMPANIONS:
            with suppress(FileNotFoundError):
                shutil.copyfile(f"{path}{suffix}", f"{copy}{suffix}")
        with closing(database.connect(copy)) as db:
            return _read(db, most_rows=copy.stat().st_size // _SMALLEST_ROW)


def _read(db: sqlite3.Connection, most_rows: int) -> Salvage:
    sound = _rows(db, "PRAGMA quick_check") == [("ok",)]
    _rows(db, "PRAGMA writable_schema = ON")  # Lets SQLite read a file that is cut short.
    if sound and _rows(db, "PRAGMA user_version") > [(database.FORMAT,)]:
        raise AduqError("newer-format", known=database.FORMAT)
    reader, old = Reader(), columns_in(1)
    records: dict[tuple[str, str], Record] = {}
    for table, layout in TABLES.items():
        # Columns go by position, as their names may be what is damaged.
        found = [v[1:] if table == "attempts" else v for v in _scan(db, table, most_rows)]
        rows = [
            dict(zip(layout.columns, values, strict=False))
            for values in found
            if len(values) in (len(layout.columns), len(old.get(table, ())))
        ]
        reader.skipped += len(found) - len(rows)
        if rows and len(rows[0]) < len(layout.columns):
            rows = list(upgrade(table, rows))
        records |= {(table, record[0]): record for record in reader.records(table, rows)}
    return Salvage(list(records.values()), reader.skipped, sound)


def _rows(db: sqlite3.Connection, query: str) -> list[Any]:
    """As many as come before any error."""
    rows = []
    with suppress(*_UNREADABLE):
        for row in db.execute(query):
            rows.append(row)
    return rows


def _scan(db: sqlite3.Connection, table: str, most_rows: int) -> Iterator[tuple[Any, ...]]:
    """Every row. A scan stops at a bad page, so then each row is also asked for by its number."""
    query = f"SELECT rowid, * FROM {table}"
    found = dict.fromkeys(_rows(db, query))
    if _rows(db, f"PRAGMA quick_check({table})") != [("ok",)]:
        found |= dict.fromkeys(_rows(db, f"{query} ORDER BY rowid DESC"))
        numbers = {row[0] for row in found}
        first = min(numbers, default=1)  # After a reset, numbers do not start again from 1.
        for number in {*range(1, most_rows), *range(first, first + most_rows)} - numbers:
            found |= dict.fromkeys(_rows(db, f"{query} WHERE rowid = {min(number, 2**63 - 1)}"))
    return (row[1:] for row in sorted(found, key=lambda row: row[0]))
