"""The journal or write-ahead log that a crash leaves beside a database.

SQLite applies either to whatever file has the database's name. If a backup has been copied there
since the crash, that destroys the backup. So a journal is first tried on a copy.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from trainer.store import database

_JOURNAL, _WAL = "-journal", "-wal"
_WAL_FLAG = slice(18, 19)  # This byte of the header is 2 in a file that has a write-ahead log.


def beside(path: Path) -> list[Path]:
    journals = (Path(os.path.realpath(path) + suffix) for suffix in (_JOURNAL, _WAL))
    return [journal for journal in journals if journal.exists()]


@contextmanager
def open_copy(path: Path, journals: list[Path]) -> Iterator[sqlite3.Connection]:
    """Open a copy of a file with some journals, so that it is not changed or waited for."""
    with TemporaryDirectory() as folder:
        copy = shutil.copyfile(path, Path(folder, "copy"))
        for journal in journals:
            with suppress(FileNotFoundError):
                shutil.copyfile(journal, f"{copy}-{journal.name.rpartition('-')[2]}")
        with closing(database.connect(copy)) as db:
            yield db


def belongs(journal: Path, path: Path) -> bool:
    """Whether a journal is this file's own, and not that of a file which it has replaced."""
    with_it = _keys_if_intact(path, [journal])
    if with_it is None:
        return False
    if journal.name.endswith(_WAL):
        with path.open("rb") as file:
            return file.read(_WAL_FLAG.stop)[_WAL_FLAG] == b"\2"
    # A file that is whole by itself is never cut back: it was restored, or its commit was written.
    without = _keys_if_intact(path, [])
    return without is None or without <= with_it


def set_aside_foreign(path: Path) -> None:
    for journal in beside(path):
        if (journal.name.endswith(_WAL) or _needs_rollback(path)) and not belongs(journal, path):
            with suppress(FileNotFoundError):  # Another process was quicker.
                journal.replace(f"{journal}-left-over")


def _needs_rollback(path: Path) -> bool:
    """Whether the journal is from a crash, and not from a process that is writing now."""
    try:
        with closing(database.connect(path, mode="ro")) as db:
            database.format_of(db)
    except sqlite3.DatabaseError as error:
        return database.error_code(error) != sqlite3.SQLITE_BUSY
    return False


def _keys_if_intact(path: Path, journals: list[Path]) -> set[object] | None:
    """Return the key of every row in a file, or None if the file is broken."""
    with open_copy(path, journals) as db, suppress(sqlite3.DatabaseError, UnicodeDecodeError):
        if database.is_intact(db):
            keys = db.execute(
                "SELECT tbl_name, info.name"
                " FROM sqlite_master, pragma_index_info(sqlite_master.name) AS info"
                " WHERE type = 'index' AND sql IS NULL"  # These are the indexes of the keys.
            ).fetchall()
            return {row for table, key in keys for row in db.execute(f"SELECT {key} FROM {table}")}
    return None
