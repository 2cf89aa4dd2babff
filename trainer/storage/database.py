"""The SQLite file's format, and the statements that read and write it.

It has a rollback journal and is open only during a transaction. So between answers the one file
is everything, and can be copied or replaced.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path

from trainer.questions.attempts import new_id
from trainer.storage.records import Record
from trainer.storage.rows import TABLE_OF, TABLES, Row, to_row

FORMAT = 2

SCHEMA = (
    """CREATE TABLE attempts (
        n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, at TEXT NOT NULL,
        mode TEXT NOT NULL, tiles TEXT NOT NULL, ask TEXT NOT NULL, seat INTEGER NOT NULL,
        answer TEXT NOT NULL, hinted INTEGER NOT NULL, retry INTEGER NOT NULL,
        milliseconds INTEGER NOT NULL, rules TEXT NOT NULL, sequence INTEGER NOT NULL,
        corrects TEXT NOT NULL
    )""",
    """CREATE TABLE hints (
        id TEXT PRIMARY KEY, at TEXT NOT NULL, tiles TEXT NOT NULL, ask TEXT NOT NULL,
        seat INTEGER NOT NULL, rules TEXT NOT NULL
    )""",
    """CREATE TABLE results (
        id TEXT PRIMARY KEY, at TEXT NOT NULL, mode TEXT NOT NULL, seconds INTEGER NOT NULL,
        points INTEGER NOT NULL, rules TEXT NOT NULL, seed TEXT NOT NULL
    )""",
    """CREATE TABLE places (
        lesson TEXT PRIMARY KEY, part INTEGER NOT NULL, done INTEGER NOT NULL,
        mark TEXT NOT NULL, owed TEXT NOT NULL
    )""",
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    "CREATE TABLE snapshots (version INTEGER NOT NULL, state TEXT NOT NULL)",
    "CREATE TABLE edition (stamp TEXT NOT NULL, resets INTEGER NOT NULL)",
)

# What happens when a record's key is taken: by one that is new, and by one from elsewhere.
_MORE_POINTS = "UPDATE SET points = excluded.points WHERE excluded.points > points"
_PLACE = "UPDATE SET part = excluded.part, mark = excluded.mark, owed = excluded.owed, done ="
_IF_NEW = {
    "results": _MORE_POINTS,
    "places": f"{_PLACE} (done = 1 OR excluded.done)",
    "settings": "UPDATE SET value = excluded.value",
}
_IF_MERGED = {
    "results": _MORE_POINTS,
    "places": f"{_PLACE} excluded.done WHERE (excluded.done, excluded.part) > (done, part)",
}


def connect(path: Path, wait: float = 0, mode: str = "rw") -> sqlite3.Connection:
    """Wait so many seconds for a lock. Transactions are begun and ended by hand."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    if not uri.startswith("file:///"):  # A Windows network share, whose host SQLite would refuse.
        uri = uri.replace("file://", "file:////", 1)
    db = sqlite3.connect(uri, timeout=wait, uri=True, isolation_level=None)
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def error_code(error: Exception) -> int | None:
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def create_tables(db: sqlite3.Connection) -> None:
    for statement in SCHEMA:
        db.execute(statement)
    db.execute(f"PRAGMA user_version = {FORMAT}")


def draft_beside(path: Path, records: Iterable[Record] = ()) -> Path:
    """Make a whole new database, to be moved into place."""
    draft = path.with_name(f"{path.name}.{new_id()}.part")
    try:
        with closing(connect(draft, mode="rwc")) as db:
            db.execute("BEGIN")
            create_tables(db)
            write(db, records, merging=True)
            db.execute("COMMIT")
    except BaseException:
        draft.unlink(missing_ok=True)
        raise
    return draft


def create(path: Path) -> None:
    """It appears whole, so an empty file is an accident. Another copy may get there first."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_beside(path)
    try:
        os.link(draft, path)
    except OSError:  # Also where the file system has no links.
        if not path.exists():
            draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def select(db: sqlite3.Connection, table: str, clause: str = "") -> Iterator[Row]:
    columns = TABLES[table].columns
    for values in db.execute(f"SELECT {', '.join(columns)} FROM {table} {clause}"):
        yield dict(zip(columns, values, strict=True))


def write(db: sqlite3.Connection, records: Iterable[Record], *, merging: bool = False) -> None:
    """When merging, a setting that is already there stays, and a lesson keeps the further place."""
    for record in records:
        table, row = TABLE_OF[type(record)], to_row(record)
        action = (_IF_MERGED if merging else _IF_NEW).get(table, "NOTHING")
        db.execute(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))}) "
            f"ON CONFLICT ({next(iter(row))}) DO {action}",
            tuple(row.values()),
        )


def edition(db: sqlite3.Connection) -> tuple[str, int]:
    """A stamp that every write changes, and how often the progress has been reset."""
    row = db.execute("SELECT stamp, CAST(resets AS INTEGER) FROM edition").fetchone()
    return (row[0], row[1] or 0) if row else ("", 0)


def new_edition(db: sqlite3.Connection, resets: int) -> tuple[str, int]:
    db.execute("DELETE FROM edition")
    db.execute("INSERT INTO edition VALUES (?, ?)", (new_id(), resets))
    return edition(db)
