"""One `progress.db`, which is created, upgraded or repaired as each transaction needs."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import TypeVar

from trainer.errors import AduqError
from trainer.files.atomic import atomic_write, first_free
from trainer.language.translator import Phrase
from trainer.store import database, journals
from trainer.store.facts import FACTS, Fact, count_answers
from trainer.store.log import create_tables
from trainer.store.profiles import Profile

T = TypeVar("T")

DATED_BACKUPS = 5
_SMALL = 1 << 20  # Bytes.
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CONSTRAINT)


class UnusableError(Exception):
    """The file is locked, read-only, away, on a full disk, or not this release's to write."""

    def __init__(self, reason: object, *, is_newer: bool = False) -> None:
        self.reason, self.is_newer = reason, is_newer


class _DamagedError(Exception):
    """SQLite finds the file corrupt, or it lacks our format number or one of our columns."""


class ProgressFile:
    """The database as a file. Salvage and the upgrade are seldom needed, so they load late."""

    def __init__(
        self,
        profile: Profile,
        notify: Callable[[AduqError], None],
        announce: Callable[[AduqError], None],
    ) -> None:
        self.profile, self.path = profile, profile.database
        self._notify, self._announce = notify, announce
        self.gave_nothing = False  # Whether there was progress here, of which none could be read.

    @property
    def is_small(self) -> bool:
        """Whether there is time to check all of it on every start, and not just once a day."""
        with suppress(OSError):
            return self.path.stat().st_size <= _SMALL
        return False

    def transact(
        self, work: Callable[[sqlite3.Connection], T], wait: float, *, writing: bool, check: bool
    ) -> T:
        """Do some work, all of it or none. With `check`, SQLite first looks at every page."""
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
            if not self.gave_nothing:
                self.note_absence()
            self.profile.create()
            self._create(replace=False)
        if self._is_foreign():
            raise UnusableError(Phrase("error.foreign-database"))
        journals.set_aside_foreign(self.path)
        try:
            with closing(database.connect(self.path, wait)) as db:
                is_old = _checked_format(db) < database.FORMAT
                with suppress(sqlite3.OperationalError):  # Another tool may have it open.
                    db.execute("PRAGMA journal_mode = DELETE")
                db.execute("BEGIN IMMEDIATE" if writing or is_old else "BEGIN")
                if (check or is_old) and not database.is_intact(db):
                    raise _DamagedError
                if database.format_of(db) < database.FORMAT:  # No other process was quicker.
                    self._upgrade(db)
                result = work(db)
                db.execute("COMMIT")
                if writing:  # That tool may be holding the file in write-ahead mode.
                    db.execute("PRAGMA wal_checkpoint")
                return result
        except sqlite3.DatabaseError as error:
            if database.error_code(error) in _DAMAGE:
                raise _DamagedError(error) from None
            raise

    def _is_foreign(self) -> bool:
        """Whether the file is another program's. No way of opening it here can change it."""
        with suppress(sqlite3.Error, UnicodeDecodeError):
            with closing(database.peek(self.path)) as db:
                if database.tables_in(db):
                    return database.is_foreign(db)
            with journals.open_copy(self.path, journals.beside(self.path)) as db:
                return database.is_foreign(db)  # Its tables may be in a write-ahead log.
        return False

    def _create(self, facts: Iterable[Fact] = (), *, replace: bool) -> None:
        """Create the database atomically, so that an empty file always means damage."""
        with (
            atomic_write(self.path, replace=replace) as draft,
            closing(database.connect(draft)) as db,
        ):
            db.execute("BEGIN")
            create_tables(db, facts)
            db.execute("COMMIT")

    def _upgrade(self, db: sqlite3.Connection) -> None:
        """Rebuild the tables within the caller's transaction, so that a kill loses nothing."""
        from trainer.store.salvage import read_database
        from trainer.store.upgrade import columns_in

        _check_columns(db, columns_in(database.format_of(db)))
        backup = self.copy_to(self.spare_name(f"format-{database.format_of(db)}-backup"))
        facts, skipped = read_database(db, self.profile, self._announce)
        for table in database.tables_in(db):
            db.execute('DROP TABLE "{}"'.format(table.replace('"', '""')))
        create_tables(db, facts)
        if skipped:
            self._notify(AduqError("not-upgraded", n=skipped, file=backup))

    def _repair(self) -> None:
        """Keep the file under another name, and put what can be read of it in a new one."""
        from trainer.store.salvage import salvage

        facts: list[Fact] = []
        notice = AduqError("emptied", file=self.path)
        if self.path.stat().st_size:
            facts, aside = salvage(self.path, self.profile).facts, self.spare_name("damaged")
            with atomic_write(aside, like=self.path) as draft:
                shutil.copyfile(self.path, draft)
            notice = AduqError("damaged", file=aside, n=count_answers(facts))
        self._create(facts, replace=True)
        self._report_loss(notice, gave_nothing=not facts)

    def read_into(self, memory: sqlite3.Connection) -> None:
        """Copy all that can be read into an empty database, changing and waiting for nothing."""
        if not os.path.lexists(self.path):
            create_tables(memory)
            return
        from trainer.store.salvage import salvage

        with suppress(sqlite3.Error, UnicodeDecodeError, UnusableError, _DamagedError):
            if not self._is_foreign():
                with closing(database.connect(self.path, mode="ro")) as db:
                    db.execute("BEGIN")
                    if _checked_format(db) == database.FORMAT and database.is_intact(db):
                        db.backup(memory)
                        return
        facts: list[Fact] = []
        with suppress(AduqError, OSError):
            facts = salvage(self.path, self.profile).facts
        create_tables(memory, facts)
        self.gave_nothing = not facts

    def note_absence(self) -> None:
        """Point to the latest backup, if there is one, as the file itself is not there."""
        if self.dated_backups():
            self._report_loss(AduqError("deleted", file=self.path), gave_nothing=True)

    def _report_loss(self, notice: AduqError, *, gave_nothing: bool) -> None:
        self.gave_nothing = gave_nothing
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
    """Return the file's format. If that is this release's, it is known to have our columns."""
    with _unless_damaged():
        version = database.format_of(db)
    if version > database.FORMAT:
        raise UnusableError(Phrase("error.newer-database"), is_newer=True)
    if version < 1:
        raise _DamagedError
    if version == database.FORMAT:
        _check_columns(db, {table: kind.__struct_fields__ for table, kind in FACTS.items()})
    return version


def _check_columns(db: sqlite3.Connection, tables: Mapping[str, Iterable[str]]) -> None:
    with _unless_damaged():
        for table, columns in tables.items():
            db.execute(f"SELECT {', '.join(columns)} FROM {table} LIMIT 0")


@contextmanager
def _unless_damaged() -> Iterator[None]:
    """Take an error in a statement that is known to be sound for damage to the file."""
    try:
        yield
    except (sqlite3.OperationalError, UnicodeDecodeError) as error:
        if database.error_code(error) not in (None, sqlite3.SQLITE_ERROR):
            raise
        raise _DamagedError from None
