"""One `progress.db`, which is created, migrated or repaired as each transaction needs."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable
from contextlib import closing
from datetime import date
from pathlib import Path
from typing import TypeVar

from trainer.errors import AduqError
from trainer.files.atomic import atomic_write, first_free
from trainer.language.translator import Phrase
from trainer.store import database, tables
from trainer.store import journals as logs
from trainer.store.records import Record, count_answers
from trainer.store.salvage import salvage

T = TypeVar("T")

DATED_BACKUPS = 5
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)


class UnusableError(Exception):
    """The file is locked, read-only, away, on a full disk, or from a later release."""

    def __init__(self, reason: object, *, is_newer: bool = False) -> None:
        self.reason, self.is_newer = reason, is_newer


class _DamagedError(Exception):
    """SQLite finds the file corrupt, or it lacks our format number or one of our columns."""


class ProgressFile:
    """The database as a file, which may have to be created, migrated, repaired or copied."""

    def __init__(self, path: Path, notify: Callable[[AduqError], None]) -> None:
        self.path, self._notify = path, notify

    def transact(
        self, work: Callable[[sqlite3.Connection], T], wait: float, *, writing: bool, check: bool
    ) -> T:
        """Do some work, all of it or none. With `check`, SQLite first looks at every page."""
        if sqlite3.sqlite_version_info < database.OLDEST_SQLITE:
            needed = ".".join(map(str, database.OLDEST_SQLITE))
            raise UnusableError(
                Phrase("error.old-sqlite", found=sqlite3.sqlite_version, needed=needed)
            )
        try:
            try:
                return self._attempt(work, wait, writing, check)
            except _DamagedError:
                self._repair()
                return self._attempt(work, wait, writing, check)
        except OSError as error:
            raise UnusableError(error.strerror) from None
        except (sqlite3.OperationalError, _DamagedError) as error:
            if database.error_code(error) == sqlite3.SQLITE_ERROR:
                raise  # The columns were checked, so our statement is at fault.
            raise UnusableError(error) from None

    def _attempt(
        self, work: Callable[[sqlite3.Connection], T], wait: float, writing: bool, check: bool
    ) -> T:
        if not self.path.exists():
            if self.path.is_symlink():
                raise UnusableError(Phrase("error.link-away", target=os.path.realpath(self.path)))
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._create(replace=False)
        logs.set_aside_foreign_logs(self.path)
        try:
            with closing(database.connect(self.path, wait)) as db:
                if _checked_format(db) < database.FORMAT:
                    self._migrate(db)
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                if check:
                    _check_integrity(db)
                result = work(db)
                db.execute("COMMIT")
                return result
        except sqlite3.DatabaseError as error:
            if database.error_code(error) in _DAMAGE:
                raise _DamagedError(error) from None
            raise

    def _create(self, records: Iterable[Record] = (), *, replace: bool) -> None:
        """Create the database atomically, so that an empty file always means damage."""
        with (
            atomic_write(self.path, replace=replace) as draft,
            closing(database.connect(draft)) as db,
        ):
            db.execute("BEGIN")
            database.create_tables(db)
            tables.add(db, records)
            db.execute("COMMIT")

    def _migrate(self, db: sqlite3.Connection) -> None:
        db.execute("PRAGMA journal_mode = DELETE")
        db.execute("BEGIN IMMEDIATE")
        if _checked_format(db) < database.FORMAT:  # Another process may have been quicker.
            _check_integrity(db)
            self.copy_to(self.spare_name("format-1-backup"))
            tables.migrate(db)
        db.execute("COMMIT")

    def _repair(self) -> None:
        """Keep the file under another name, and put what can be read of it in a new one."""
        records: list[Record] = []
        notice = AduqError("emptied", file=self.path)
        if self.path.stat().st_size:
            records, aside = salvage(self.path).records, self.spare_name("damaged")
            with atomic_write(aside, like=self.path) as draft:
                shutil.copyfile(self.path, draft)
            notice = AduqError("damaged", file=aside, n=count_answers(records))
        self._create(records, replace=True)
        self._notify(notice)
        for backup in self.dated_backups()[-1:]:
            self._notify(AduqError("try-backup", file=backup))

    def spare_name(self, label: str) -> Path:
        """Return `progress-LABEL-N.db`, for the first N that is free."""
        return first_free(lambda n: self.path.with_stem(f"{self.path.stem}-{label}-{n}"))

    def copy_to(self, target: Path) -> Path:
        """Copy what is committed. Call it within a transaction, so that nobody else writes."""
        target.parent.mkdir(exist_ok=True)
        with (
            atomic_write(target, like=self.path) as draft,
            closing(database.connect(self.path)) as source,
            closing(database.connect(draft)) as backup,
        ):
            # This fails on a lock, for which the copy would wait for ever.
            database.format_of(source)
            source.backup(backup)
            backup.execute("PRAGMA journal_mode = DELETE")
        return target

    def dated_name(self, day: date | str) -> Path:
        return self.path.parent / "backups" / f"{self.path.stem}-{day}{self.path.suffix}"

    def dated_backups(self) -> list[Path]:
        """Return the automatic backups, the oldest first."""
        pattern = self.dated_name("????-??-??")
        return sorted(pattern.parent.glob(pattern.name))

    def back_up_daily(self, day: date) -> None:
        newest = self.copy_to(self.dated_name(day))
        older = [each for each in self.dated_backups() if each != newest]
        for backup in older[: 1 - DATED_BACKUPS]:
            backup.unlink(missing_ok=True)


def _checked_format(db: sqlite3.Connection) -> int:
    """Return the file's format, once it is known to have that format's columns."""
    try:
        version = database.format_of(db)
        if version > database.FORMAT:
            raise UnusableError(Phrase("error.newer-database"), is_newer=True)
        if not version:
            raise _DamagedError
        tables.check_columns(db, version)
    except (sqlite3.OperationalError, UnicodeDecodeError) as error:
        if database.error_code(error) not in (None, sqlite3.SQLITE_ERROR):
            raise
        raise _DamagedError from None
    return version


def _check_integrity(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise _DamagedError
