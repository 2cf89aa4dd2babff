"""The SQLite file: its format, and how it is opened, copied and set aside."""

import sqlite3
import time
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from trainer.errors import AduqError

FORMAT = 1
_WAIT = 5.0  # Seconds to wait for another copy of the program to finish writing.

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS attempts (
    n INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE, at TEXT NOT NULL,
    mode TEXT NOT NULL, tiles TEXT NOT NULL, ask TEXT NOT NULL, seat INTEGER NOT NULL,
    answer TEXT NOT NULL, hinted INTEGER NOT NULL, retry INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS results (
    id TEXT PRIMARY KEY, at TEXT NOT NULL, mode TEXT NOT NULL,
    seconds INTEGER NOT NULL, points INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS places (
    lesson TEXT PRIMARY KEY, part INTEGER NOT NULL, done INTEGER NOT NULL
);
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS snapshots (
    model INTEGER PRIMARY KEY, upto INTEGER NOT NULL, learner TEXT NOT NULL
);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class NewerDatabaseError(AduqError):
    """A later release wrote the file, so it is not ours to change."""


def _connect(target: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(target, timeout=_WAIT, uri=isinstance(target, str))
    db.row_factory = lambda cursor, values: {
        column[0]: value for column, value in zip(cursor.description, values, strict=True)
    }
    return db


def _code(error: Exception) -> int | None:
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    version = db.execute("PRAGMA user_version").fetchone()["user_version"]
    if version > FORMAT:
        raise NewerDatabaseError("newer-database", file=path)
    # With a write-ahead log a commit survives a killed process without waiting for the disk.
    # SQLite does not wait its turn for this one statement, so two first runs must.
    deadline = time.monotonic() + _WAIT
    while True:
        try:
            db.execute("PRAGMA journal_mode = WAL")
            break
        except sqlite3.OperationalError as error:
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)
    db.execute("PRAGMA synchronous = NORMAL")
    if version < FORMAT:
        db.executescript(_SCHEMA)


def open_file(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(parents=True, exist_ok=True)
    db = _connect(path)
    try:
        _prepare(db, path)
    except BaseException:
        db.close()
        raise
    return db


def open_copy(path: Path) -> sqlite3.Connection:
    """A database in memory, holding whatever can still be read from a file that is unusable."""
    for mode in ("ro", "ro&immutable=1"):
        db = _connect(":memory:")
        with suppress(sqlite3.Error, UnicodeDecodeError, NewerDatabaseError):
            with closing(_connect(f"{path.as_uri()}?mode={mode}")) as source:
                source.execute("PRAGMA user_version")  # A backup would wait on a lock for ever.
                source.backup(db)
            _prepare(db, path)
            return db
        db.close()
    return open_empty()


def open_empty() -> sqlite3.Connection:
    db = _connect(":memory:")
    db.executescript(_SCHEMA)
    return db


def is_damage(error: Exception) -> bool:
    """Whether the file's content is at fault, rather than the disk, a lock or a permission."""
    if isinstance(error, OSError | NewerDatabaseError):
        return False
    # No code means that SQLite read a row which makes no sense as a record.
    return _code(error) in (
        None,
        sqlite3.SQLITE_CORRUPT,
        sqlite3.SQLITE_NOTADB,
        sqlite3.SQLITE_ERROR,
    )


def _spare_name(path: Path, label: str) -> Path:
    names = (path.with_name(f"{path.stem}-{label}-{n}{path.suffix}") for n in count(1))
    return next(name for name in names if not name.exists())


def set_aside(path: Path) -> Path:
    """Rename a damaged file, with its log, and return the new name."""
    aside = _spare_name(path, "damaged")
    path.rename(aside)
    for suffix in ("-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
    return aside


def back_up(path: Path) -> Path:
    """Copy a sound file, and return the copy's name."""
    backup = _spare_name(path, "backup")
    try:
        with closing(_connect(path)) as source, closing(_connect(backup)) as copy:
            source.backup(copy)
    except BaseException:
        backup.unlink(missing_ok=True)  # Half a backup would pass for a whole one.
        raise
    return backup
