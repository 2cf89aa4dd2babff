"""The journal or write-ahead log that a crash leaves beside a database.

SQLite applies either to whatever file has the database's name. If a backup has been copied there
since the crash, that destroys the backup. But to keep a file from its own journal destroys the
file. So a journal is tried on a copy, and is set aside only on evidence that it is another file's.
An error that leaves the question open is no evidence.
"""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from trainer.files.atomic import first_free
from trainer.store import database

_JOURNAL = "-journal"
_WAL = "-wal"
_MODE_BYTE = 18  # This byte of the header is 1 in a file that has never had a write-ahead log.


class _Trial(NamedTuple):
    """What a copy of a file turned out to hold. Some errors show it neither whole nor corrupt."""

    is_whole: bool = False
    is_corrupt: bool = False
    answer_ids: frozenset[str] = frozenset()


def beside(path: Path) -> list[Path]:
    """Return the journal and the write-ahead log that lie beside a file, whoever's they are."""
    journals = (Path(os.path.realpath(path) + suffix) for suffix in (_JOURNAL, _WAL))
    return [journal for journal in journals if journal.exists()]


def own(path: Path) -> list[Path]:
    """Return the journals beside a file, but for any that are shown to be another file's."""
    return [journal for journal in beside(path) if not _is_foreign(journal, path)]


def set_aside_foreign(path: Path) -> None:
    """Rename each journal that is another file's, before SQLite applies it to this one."""
    for journal in beside(path):
        would_be_applied = journal.name.endswith(_WAL) or _needs_rollback(path)
        if would_be_applied and _is_foreign(journal, path):
            _set_aside(journal)


def _set_aside(journal: Path) -> None:
    with suppress(FileNotFoundError):  # Another process was quicker.
        journal.rename(first_free(lambda number: Path(f"{journal}-left-over-{number}")))


@contextmanager
def open_copy(path: Path, journals: list[Path]) -> Iterator[sqlite3.Connection]:
    """Open a copy of a file with some journals, so that it is not changed or waited for."""
    with TemporaryDirectory() as folder:
        copy = shutil.copyfile(path, Path(folder, "copy"))
        for journal in journals:
            suffix = _WAL if journal.name.endswith(_WAL) else _JOURNAL
            with suppress(FileNotFoundError):
                shutil.copyfile(journal, f"{copy}{suffix}")
        with closing(database.connect(copy)) as db:
            yield db


def _needs_rollback(path: Path) -> bool:
    """Whether the journal is from a crash, and not from a process that is writing now."""
    try:
        with closing(database.connect(path, mode="ro")) as db:
            database.format_of(db)
    except database.READ_ERRORS as error:
        return database.error_code(error) != sqlite3.SQLITE_BUSY
    return False


def _is_foreign(journal: Path, path: Path) -> bool:
    """Whether a journal is shown to be that of a file which this one has replaced."""
    before = (database.fingerprint(path), database.fingerprint(journal))
    if journal.name.endswith(_WAL):
        seems_foreign = _log_seems_foreign(journal, path)
    else:
        seems_foreign = _journal_seems_foreign(journal, path)
    # Copies that were taken while another process was writing show nothing.
    after = (database.fingerprint(path), database.fingerprint(journal))
    return seems_foreign and before == after


def _journal_seems_foreign(journal: Path, path: Path) -> bool:
    """Whether a file is whole by itself, and its journal would corrupt it or take answers away."""
    alone = _try(path, [])
    if not alone.is_whole:
        return False
    rolled_back = _try(path, [journal])
    loses_answers = rolled_back.is_whole and not alone.answer_ids <= rolled_back.answer_ids
    return rolled_back.is_corrupt or loses_answers


def _log_seems_foreign(log: Path, path: Path) -> bool:
    """Whether a file is not in write-ahead mode, or is whole by itself and corrupt with its log."""
    with path.open("rb") as file:
        file.seek(_MODE_BYTE)
        if file.read(1) == b"\1":
            return True
    return _try(path, [log]).is_corrupt and _try(path, []).is_whole


def _try(path: Path, journals: list[Path]) -> _Trial:
    """Open a copy of a file with some journals, and read the ids of our own table of answers."""
    try:
        with open_copy(path, journals) as db:
            if not database.is_intact(db):
                return _Trial(is_corrupt=True)
            table = database.answers_table(db)
            if table not in database.tables_in(db):
                return _Trial(is_whole=True)
            ids = frozenset(answer_id for (answer_id,) in db.execute(f"SELECT id FROM {table}"))
            return _Trial(is_whole=True, answer_ids=ids)
    except database.READ_ERRORS as error:
        return _Trial(is_corrupt=database.is_damage(error))
