"""Reading what can be read of any progress database: intact, old, locked, damaged or cut short."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from trainer.errors import AduqError
from trainer.store import database, journals, upgrade, waiting
from trainer.store.facts import Fact, Row
from trainer.store.profiles import Profile

_SMALLEST_ROW = 20  # Bytes, which bounds how many a file can hold.
_ANNOUNCED_ROWS = 10_000


class Salvage(NamedTuple):
    """What could be read from a database file."""

    facts: list[Fact]
    damaged: bool  # Whether SQLite finds the file corrupt, or some row made no sense.


def read_database(
    db: sqlite3.Connection, profile: Profile, announce: Callable[[AduqError], None]
) -> tuple[list[Fact], int]:
    """Return the facts in an intact file, and how many of its rows made no sense."""
    version = database.format_of(db)

    def rows() -> Iterator[tuple[int, str, Row]]:
        for table in upgrade.columns_in(version):
            (total,) = db.execute(f"SELECT count(*) FROM {table}").fetchone()
            for n, values in enumerate(db.execute(f"SELECT * FROM {table} ORDER BY rowid"), 1):
                if n % _ANNOUNCED_ROWS == 0:
                    announce(AduqError("upgrading", n=n, of=total))
                yield version, table, upgrade.row_of(version, table, values)
        # The answers that wait beside the file bear on the dates of its reviews.
        yield from (row for row in waiting.lines_in(waiting.files(profile)) if "ask" in row[2])

    skipped: list[AduqError] = []
    return upgrade.to_facts(rows(), profile.home, skipped.append), len(skipped)


def salvage(path: Path, profile: Profile) -> Salvage:
    """Read a copy of a file for a profile, with any journal that is the file's own."""
    own = [journal for journal in journals.beside(path) if journals.belongs(journal, path)]
    with journals.open_copy(path, own) as db:
        intact = _rows(db, "PRAGMA quick_check") == [("ok",)]
        _rows(db, "PRAGMA writable_schema = ON")  # Lets SQLite read a file that is cut short.
        if intact and database.format_of(db) > database.FORMAT and not database.is_foreign(db):
            raise AduqError("newer-format", known=database.FORMAT)
        # The format number and the columns' names may be what is damaged, so neither is trusted.
        version = upgrade.format_with(
            {name for (name,) in _rows(db, "SELECT name FROM sqlite_master")}
        )
        rows = (
            (version, table, upgrade.row_of(version, table, values))
            for table in upgrade.columns_in(version)
            for values in _scan(db, table, path.stat().st_size // _SMALLEST_ROW)
        )
        skipped: list[AduqError] = []
        facts = upgrade.to_facts(rows, profile.home, skipped.append)
    return Salvage(facts, bool(skipped) or not intact)


def _rows(db: sqlite3.Connection, query: str) -> list[Any]:
    """Return the rows of a query that come before any error."""
    rows = []
    with suppress(sqlite3.DatabaseError, UnicodeDecodeError, MemoryError):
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
        first = min(numbers, default=1)  # After a reset, numbers need not start again from 1.
        for number in {*range(1, most_rows), *range(first, first + most_rows)} - numbers:
            found |= dict.fromkeys(_rows(db, f"{query} WHERE rowid = {min(number, 2**63 - 1)}"))
    return (row[1:] for row in sorted(found, key=lambda row: row[0]))
