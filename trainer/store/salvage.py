"""Reading what can be read of any progress database: intact, old, locked, damaged or cut short."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from trainer.errors import AduqError
from trainer.language.translator import Phrase
from trainer.store import database, formats, journals
from trainer.store.facts import Fact, TableRow
from trainer.store.profiles import Profile
from trainer.store.progress_bar import ProgressBar, no_bar

_LARGEST_ROWID = 2**63 - 1
_PROBES_BEFORE_DOUBLING = 64

# A damaged length can also make SQLite ask for more memory than there is.
_SCAN_ERRORS = (*database.READ_ERRORS, MemoryError)


class Salvage(NamedTuple):
    """What could be read from a database file."""

    facts: list[Fact]
    is_damaged: bool  # Whether SQLite finds the file corrupt, or some row made no sense.


class _Scan(NamedTuple):
    """The rows that a query gave, each with its rowid first."""

    rows: list[tuple[Any, ...]]
    is_complete: bool  # False if an error stopped it.


def salvage(path: Path, profile: Profile, bar: ProgressBar = no_bar) -> Salvage:
    """Read a copy of a file for a profile, with any journal that is the file's own."""
    with journals.open_copy(path, journals.own(path)) as db:
        is_intact = False
        with suppress(*_SCAN_ERRORS):
            is_intact = database.is_intact(db)
        _scan(db, "PRAGMA writable_schema = ON")  # This lets SQLite read a file that is cut short.
        if is_intact and database.format_of(db) > database.FORMAT and not database.is_foreign(db):
            raise AduqError("newer-format", known=database.FORMAT)
        # The format number may be what is damaged, so the tables' names tell the format.
        tables = {name for (name,) in _scan(db, "SELECT name FROM sqlite_master").rows}
        version = formats.format_with(tables)
        rows = list(read_rows(db, version))
    facts, problems = to_facts(version, rows, profile, bar)
    return Salvage(facts, is_damaged=bool(problems) or not is_intact)


def to_facts(
    version: int, rows: Sequence[TableRow], profile: Profile, bar: ProgressBar
) -> tuple[list[Fact], list[AduqError]]:
    """Return the facts in a database's rows, and what was wrong with each row that holds none."""
    problems: list[AduqError] = []
    with bar(rows, len(rows), Phrase("report.bar.recovering")) as tracked:
        facts = formats.to_facts(version, tracked, profile.home, problems.append)
    return facts, problems


def read_rows(db: sqlite3.Connection, version: int) -> Iterator[TableRow]:
    """Yield every row of our tables that SQLite can still reach."""
    for table, our_columns in formats.columns_in(version).items():
        try:
            cursor = db.execute(f"SELECT * FROM {table} LIMIT 0")
        except _SCAN_ERRORS:
            continue
        names = [name for name, *_ in cursor.description]
        if not set(our_columns) <= set(names):
            # A column's name is damaged, or it was added in a later format. Its place will do.
            names = list(our_columns)
        for _, *values in _rows_around_damage(db, table):
            yield table, dict(zip(names, values, strict=False))


def _rows_around_damage(db: sqlite3.Connection, table: str) -> list[tuple[Any, ...]]:
    """Return a table's rows in order, each with its rowid first.

    A scan stops at a bad page, but one that starts from a rowid beyond that page works. So later
    and later starts are probed: one by one at first, and then in longer strides, so that a table
    of which nothing is left is soon given up. A scan backwards picks up what a stride went over.
    """
    select = f"SELECT rowid, * FROM {table}"
    found: list[tuple[Any, ...]] = []
    start = 0
    gap = 0  # How many rowids have been passed over since the last row that could be read.
    while start <= _LARGEST_ROWID:
        scan = _scan_rows(db, f"{select} WHERE rowid >= {start} ORDER BY rowid")
        if not scan.rows and not scan.is_complete:
            stride = 1 + gap // _PROBES_BEFORE_DOUBLING
            start += stride
            gap += stride
            continue
        if gap:
            found += _scan_rows(db, f"{select} WHERE rowid < {start} ORDER BY rowid DESC").rows
        found += scan.rows
        if scan.is_complete:
            break
        last_rowid, *_ = scan.rows[-1]
        start = max(start, last_rowid) + 1
        gap = 1
    without_repeats = dict.fromkeys(found)  # A scan backwards also meets rows that were found.
    return sorted(without_repeats, key=lambda row: row[0])


def _scan_rows(db: sqlite3.Connection, query: str) -> _Scan:
    """Return every row before an error. Python reads one ahead, so the last is asked for again."""
    scan = _scan(db, query)
    if scan.is_complete:
        return scan
    last = _scan(db, f"{query} LIMIT 1 OFFSET {len(scan.rows)}")
    return _Scan(scan.rows + last.rows, is_complete=False)


def _scan(db: sqlite3.Connection, query: str) -> _Scan:
    rows = []
    try:
        for row in db.execute(query):
            rows.append(row)
    except _SCAN_ERRORS:
        return _Scan(rows, is_complete=False)
    return _Scan(rows, is_complete=True)
