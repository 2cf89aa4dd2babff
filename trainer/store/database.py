"""The SQLite file: how it is opened, and how it is known to be ours.

It has a rollback journal and is open only during a transaction. So between answers the one file
holds everything, and can be copied or replaced.
"""

import sqlite3
from pathlib import Path

FORMAT = 3
APPLICATION_ID = int.from_bytes(b"AduQ")


def connect(path: Path, wait: float = 0, mode: str = "rw") -> sqlite3.Connection:
    """Open a file, waiting so many seconds for a lock. The caller begins each transaction."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    if not uri.startswith("file:///"):  # A Windows network share, whose host SQLite would refuse.
        uri = uri.replace("file://", "file:////", 1)
    db = sqlite3.connect(uri, timeout=wait, uri=True, isolation_level=None)
    db.text_factory = lambda data: data.decode(errors="replace")
    return db


def peek(path: Path) -> sqlite3.Connection:
    """Open a file as it lies, with no lock, and with no regard for any journal beside it."""
    return connect(path, mode="ro&immutable=1")


def error_code(error: Exception) -> int | None:
    """Return SQLite's primary result code, if the error came from SQLite."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def format_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def tables_in(db: sqlite3.Connection) -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return {name for (name,) in db.execute(query)}


def is_foreign(db: sqlite3.Connection) -> bool:
    """Whether another program made a database. One with no program's id is known by its tables."""
    if application := db.execute("PRAGMA application_id").fetchone()[0]:
        return bool(application != APPLICATION_ID)
    tables = tables_in(db)
    return bool(tables) and not tables >= {"places", "results", "settings"}


def is_intact(db: sqlite3.Connection) -> bool:
    return bool(db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
