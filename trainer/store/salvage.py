"""Reading what can be read of any progress database: intact, old, locked, damaged or cut short."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from trainer.errors import AduqError
from trainer.store import database
from trainer.store import journals as logs
from trainer.store.records import Record, union
from trainer.store.rows import TABLES, Reader, columns_in, upgrade

_SMALLEST_ROW = 20  # Bytes, which bounds how many a file can hold.
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError)


class Salvage(NamedTuple):
    """What could be read from a database file."""

    records: list[Record]
    damaged: bool  # Whether SQLite finds the file corrupt, or some row made no sense.


def salvage(path: Path) -> Salvage:
    """Read a copy of a file, with any log that is its own."""
    own_logs = [log for log in logs.logs_beside(path) if logs.belongs(log, path)]
    with logs.open_copy(path, own_logs) as db:
        return _read(db, most_rows=path.stat().st_size // _SMALLEST_ROW)


def _read(db: sqlite3.Connection, most_rows: int) -> Salvage:
    intact = _rows(db, "PRAGMA quick_check") == [("ok",)]
    _rows(db, "PRAGMA writable_schema = ON")  # Lets SQLite read a file that is cut short.
    if intact and database.format_of(db) > database.FORMAT:
        raise AduqError("newer-format", known=database.FORMAT)
    reader, old = Reader(), columns_in(1)
    records: list[Record] = []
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
        records += reader.records(table, rows)
    return Salvage(union(records, []), bool(reader.skipped) or not intact)


def _rows(db: sqlite3.Connection, query: str) -> list[Any]:
    """Return the rows of a query that come before any error."""
    rows = []
    with suppress(*_UNREADABLE):
        for row in db.execute(query):
            rows.append(row)
    return rows


def _scan(db: sqlite3.Connection, table: str, most_rows: int) -> Iterator[tuple[Any, ...]]:
    """Yield every row. A scan stops at a bad page, so each row is then asked for by number."""
    query = f"SELECT rowid, * FROM {table}"
    found = dict.fromkeys(_rows(db, query))
    if _rows(db, f"PRAGMA quick_check({table})") != [("ok",)]:
        found |= dict.fromkeys(_rows(db, f"{query} ORDER BY rowid DESC"))
        numbers = {row[0] for row in found}
        first = min(numbers, default=1)  # After a reset, numbers do not start again from 1.
        for number in {*range(1, most_rows), *range(first, first + most_rows)} - numbers:
            found |= dict.fromkeys(_rows(db, f"{query} WHERE rowid = {min(number, 2**63 - 1)}"))
    return (row[1:] for row in sorted(found, key=lambda row: row[0]))
