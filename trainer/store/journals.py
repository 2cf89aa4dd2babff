"""The journal or write-ahead log that a crash leaves beside a database.

SQLite applies such a log to whatever file has the database's name. If a backup has been copied
there since the crash, that destroys the backup. So a log is first tried on a copy.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from trainer.store import database

_JOURNAL, _WAL = "-journal", "-wal"  # Only format 1 used a write-ahead log.
_WAL_FLAG = slice(18, 19)  # This byte of the header is 2 in a file that uses one.


def logs_beside(path: Path) -> list[Path]:
    logs = (Path(os.path.realpath(path) + suffix) for suffix in (_JOURNAL, _WAL))
    return [log for log in logs if log.exists()]


@contextmanager
def open_copy(path: Path, logs: list[Path]) -> Iterator[sqlite3.Connection]:
    """Open a copy of a file with some of its logs, so that it is not changed or waited for."""
    with TemporaryDirectory() as folder:
        copy = shutil.copyfile(path, Path(folder, "copy"))
        for log in logs:
            with suppress(FileNotFoundError):
                shutil.copyfile(log, f"{copy}{_WAL if log.name.endswith(_WAL) else _JOURNAL}")
        with closing(database.connect(copy)) as db:
            yield db


def belongs(log: Path, path: Path) -> bool:
    """Whether a log is this file's own, and not that of a file which it has replaced."""
    with_log = _facts_if_intact(path, [log])
    if with_log is None:
        return False
    if log.name.endswith(_WAL):
        with path.open("rb") as file:
            return file.read(_WAL_FLAG.stop)[_WAL_FLAG] == b"\2"
    # A file that is whole by itself is never cut back: it was restored, or its commit was written.
    without = _facts_if_intact(path, [])
    return without is None or without <= with_log


def set_aside_foreign_logs(path: Path) -> None:
    for log in logs_beside(path):
        if (log.name.endswith(_WAL) or _needs_rollback(path)) and not belongs(log, path):
            with suppress(FileNotFoundError):  # Another process was quicker.
                log.replace(f"{log}-left-over")


def _needs_rollback(path: Path) -> bool:
    """Whether the journal is from a crash, and not from a process that is writing now."""
    try:
        with closing(database.connect(path, mode="ro")) as db:
            database.format_of(db)
    except sqlite3.DatabaseError as error:
        return database.error_code(error) != sqlite3.SQLITE_BUSY
    return False


def _facts_if_intact(path: Path, logs: list[Path]) -> set[tuple[object, ...]] | None:
    """Return the keys of a file's answers and lessons, or None if the file is broken."""
    with open_copy(path, logs) as db, suppress(sqlite3.DatabaseError, UnicodeDecodeError):
        if db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",):
            return set(db.execute("SELECT id FROM attempts UNION ALL SELECT lesson FROM places"))
    return None
