"""One `progress.db`, made fit for each transaction: created, migrated or repaired as needed."""

import shutil
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from trainer.errors import AduqError
from trainer.storage import database

T = TypeVar("T")

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)
_WAL_FLAG = 18  # The byte of the header that is 2 in a file with a write-ahead log.


class UnusableError(AduqError):
    """The file is locked, read-only, on a full disk, or from a later release."""


class _DamagedError(Exception):
    """SQLite finds the file unsound, or finds other tables in it than ours."""


class ProgressFile:
    def __init__(self, path: Path, notify: Callable[[AduqError], None]) -> None:
        self.path, self._notify = path, notify

    def transact(
        self,
        work: Callable[[sqlite3.Connection], T],
        wait: float,
        *,
        writing: bool = True,
        check: bool = False,
    ) -> T:
        """Do some work, all or none. With `check`, first have SQLite look at every page."""
        try:
            try:
                return self._attempt(work, wait, writing, check)
            except _DamagedError:
                self._repair()
                return self._attempt(work, wait, writing, check)
        except OSError as error:
            raise UnusableError("not-saving", file=self.path, reason=error.strerror) from None
        except (sqlite3.OperationalError, _DamagedError) as error:
            if database.error_code(error) == sqlite3.SQLITE_ERROR:
                raise  # The tables were checked, so the statement is at fault.
            raise UnusableError("not-saving", file=self.path, reason=error) from None

    def _attempt(
        self, work: Callable[[sqlite3.Connection], T], wait: float, writing: bool, check: bool
    ) -> T:
        if not self.path.exists():
            database.create(self.path)
        self._drop_foreign_log()
        try:
            with closing(database.connect(self.path, wait)) as db:
                if _version(db, self.path) < database.FORMAT:
                    self._migrate(db)
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                if check:
                    _check(db)
                result = work(db)
                db.execute("COMMIT")
                return result
        except sqlite3.DatabaseError as error:
            if database.error_code(error) in _DAMAGE:
                raise _DamagedError(error) from None
            raise

    def _drop_foreign_log(self) -> None:
        """SQLite would apply a log that format 1 left behind to any file put in its place."""
        log = Path(f"{self.path}-wal")
        if log.exists():
            with self.path.open("rb") as file:
                foreign = file.read(_WAL_FLAG + 1)[_WAL_FLAG:] == b"\1"
            if foreign:
                log.replace(f"{self.path}-wal-left-over")

    def _migrate(self, db: sqlite3.Connection) -> None:
        from trainer.storage import backups, migrations

        db.execute("PRAGMA journal_mode = DELETE")
        db.execute("BEGIN IMMEDIATE")
        if _version(db, self.path) < database.FORMAT:  # Another copy may have been quicker.
            _check(db)
            backups.copy(self.path, backups.spare_name(self.path, "format-1-backup"))
            migrations.migrate(db)
        db.execute("COMMIT")

    def _repair(self) -> None:
        """Keep the file under another name, and put what can be read of it in a new one."""
        from trainer.storage import backups
        from trainer.storage.salvage import COMPANIONS, salvage

        if self.path.stat().st_size:
            saved, aside = salvage(self.path), backups.spare_name(self.path, "damaged")
            draft = database.draft_beside(self.path, saved.records)
            shutil.copyfile(self.path, aside)
            for suffix in COMPANIONS:
                with suppress(FileNotFoundError):
                    Path(f"{self.path}{suffix}").replace(f"{aside}{suffix}")
            notice = AduqError("damaged", file=aside, n=saved.answers)
        else:
            draft, notice = database.draft_beside(self.path), AduqError("emptied", file=self.path)
        draft.replace(self.path)
        self._notify(notice)
        for backup in backups.dated(self.path)[-1:]:
            self._notify(AduqError("try-backup", file=backup))


def _version(db: sqlite3.Connection, path: Path) -> int:
    """The file's format, once it is known to hold that format's tables."""
    try:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
        if version > database.FORMAT:
            raise UnusableError("newer-database", file=path)
        if version == database.FORMAT:
            tables = {sql for (sql,) in db.execute("SELECT sql FROM sqlite_master")}
            ours = tables >= set(database.SCHEMA)
        else:
            from trainer.storage.migrations import columns_in

            ours = all(
                [row[1] for row in db.execute(f"PRAGMA table_info({table})") if row[1] != "n"]
                == names
                for table, names in columns_in(1).items()
            )
    except (sqlite3.OperationalError, UnicodeDecodeError) as error:
        if database.error_code(error) not in (None, sqlite3.SQLITE_ERROR):
            raise
        ours = False  # SQLite cannot make out the header or the list of tables.
    if not ours:
        raise _DamagedError
    return version


def _check(db: sqlite3.Connection) -> None:
    if db.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise _DamagedError
