"""The SQLite file: how it is opened, and how it is known to be ours.

It has a rollback journal and is open only during a transaction. So between answers the one file
holds everything, and can be copied or replaced.
"""

import sqlite3
from pathlib import Path

FORMAT = 3
OLD_ANSWERS = "attempts"  # What formats 1 and 2 called the table of answers.
APPLICATION_ID = int.from_bytes(b"AduQ")

READ_ERRORS = (sqlite3.DatabaseError, UnicodeDecodeError)
"""What reading a bad file raises. The second comes of an error that quotes a damaged name."""

_OUR_TABLES = {
    "settings",
    "places",
    "results",
    "findings",
    "reviews",
    "hints",
    "answers",
    OLD_ANSWERS,
}
_TABLES_OF_EVERY_FORMAT = {"places", "results", "settings"}

_PRIMARY_CODE_MASK = 0xFF  # The higher bits of a result code only give more detail.


def connect(path: Path, wait: float = 0, mode: str = "rw") -> sqlite3.Connection:
    """Open a file, waiting so many seconds for a lock. The caller begins each transaction."""
    uri = f"{path.absolute().as_uri()}?mode={mode}"
    if not uri.startswith("file:///"):  # A Windows network share, whose host SQLite would refuse.
        uri = uri.replace("file://", "file:////", 1)
    db = sqlite3.connect(uri, timeout=wait, uri=True, isolation_level=None)
    db.text_factory = decode_text
    return db


def decode_text(data: bytes) -> str:
    """Decode a value. One that is damaged must spoil only its own row, and not the whole query."""
    return data.decode(errors="replace")


def peek(path: Path) -> sqlite3.Connection:
    """Open a file as it lies, with no lock, and with no regard for any journal beside it."""
    return connect(path, mode="ro&immutable=1")


def error_code(error: Exception) -> int | None:
    """Return SQLite's primary result code, if the error came from SQLite."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    if code is None:
        return None
    return code & _PRIMARY_CODE_MASK


def is_damage(error: Exception) -> bool:
    """Whether one of `READ_ERRORS` means that the file is corrupt."""
    if isinstance(error, UnicodeDecodeError):
        return True
    return error_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def fingerprint(path: Path) -> tuple[int, ...] | None:
    """Return a value that changes whenever a file is written or replaced."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def format_of(db: sqlite3.Connection) -> int:
    """Return the number of the format that a database says it is in."""
    (version,) = db.execute("PRAGMA user_version").fetchone()
    return int(version)


def tables_in(db: sqlite3.Connection) -> set[str]:
    query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return {name for (name,) in db.execute(query)}


def answers_table(db: sqlite3.Connection) -> str:
    """Return the name of the table of answers, which was another before format 3."""
    return "answers" if "answers" in tables_in(db) else OLD_ANSWERS


def is_foreign(db: sqlite3.Connection) -> bool:
    """Whether another program made a database. One with no program's id is known by its tables."""
    (application_id,) = db.execute("PRAGMA application_id").fetchone()
    if application_id:
        return bool(application_id != APPLICATION_ID)
    tables = tables_in(db)
    if not tables:
        return False
    return not tables.issuperset(_TABLES_OF_EVERY_FORMAT)


def is_intact(db: sqlite3.Connection) -> bool:
    """Whether SQLite finds nothing wrong with a database."""
    try:
        return _passes_check(db, "1")  # It stops at the first fault.
    except sqlite3.OperationalError as error:
        if error_code(error) != sqlite3.SQLITE_ERROR:
            raise
    # Another tool's table needs something that only that tool has, such as a collation.
    return all(_passes_check(db, table) for table in tables_in(db) & _OUR_TABLES)


def _passes_check(db: sqlite3.Connection, scope: str) -> bool:
    """Run SQLite's check. `scope` is one table's name, or how many faults to look for in all."""
    first_row = db.execute(f"PRAGMA integrity_check({scope})").fetchone()
    return bool(first_row == ("ok",))
