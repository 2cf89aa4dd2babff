"""The SQLite file: how it is opened, and how it is known to be ours.

It has a rollback journal and is open only during a transaction. So between answers the one file
holds everything, and can be copied or replaced.
"""

import os
import sqlite3
from pathlib import Path
from typing import NamedTuple

FORMAT = 2
APPLICATION_ID = int.from_bytes(b"AduQ")  # Releases up to 2.0.0 left it at 0.
OLDEST_SQLITE = (3, 8)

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
"""Release 2.0.0 takes a file for damaged if this text differs, so leave it while FORMAT is 2."""


class WriteStamp(NamedTuple):
    """What every write changes. It shows that another process, or another file, has been here."""

    token: str = ""
    reset_at: int = 0  # When the progress was last cleared, in nanoseconds since 1970.


def connect(path: Path, wait: float = 0, mode: str = "rw") -> sqlite3.Connection:
    """Open a file, waiting so many seconds for a lock. The caller begins each transaction."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    if not uri.startswith("file:///"):  # A Windows network share, whose host SQLite would refuse.
        uri = uri.replace("file://", "file:////", 1)
    db = sqlite3.connect(uri, timeout=wait, uri=True, isolation_level=None)
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def error_code(error: Exception) -> int | None:
    """Return SQLite's primary result code, if the error came from SQLite."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def format_of(db: sqlite3.Connection) -> int:
    """Return the file's format number, or 0 if it is not a progress file."""
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    return max(int(version), 0) if application in (0, APPLICATION_ID) else 0


def create_tables(db: sqlite3.Connection) -> None:
    for statement in SCHEMA:
        db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    renew_stamp(db)


def write_stamp(db: sqlite3.Connection) -> WriteStamp:
    row = db.execute("SELECT stamp, CAST(resets AS INTEGER) FROM edition").fetchone()
    return WriteStamp(row[0], row[1] or 0) if row else WriteStamp()


def renew_stamp(db: sqlite3.Connection, reset_at: int = 0) -> None:
    stamp = WriteStamp(os.urandom(8).hex(), reset_at or write_stamp(db).reset_at)
    db.execute("DELETE FROM edition")
    db.execute("INSERT INTO edition VALUES (?, ?)", stamp)
