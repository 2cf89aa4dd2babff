"""One `progress.db`, which runs a transaction or raises an error that says why it cannot.

The file is opened anew for each transaction. A lasting connection would trust its cache, and so
corrupt a file that a sync program had overwritten in place.
"""

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from trainer.files.atomic import atomic_write
from trainer.language.translator import Phrase
from trainer.store import database, journals, schema
from trainer.store.facts import Fact
from trainer.store.progress_bar import ProgressBar, no_bar

_SMALL_FILE_BYTES = 1024 * 1024


class UnusableError(Exception):
    """The file cannot be used as it is: it may be read-only, away, or on a full disk."""

    may_pass = True
    """Whether this release may yet write to the file, so that answers should wait for it."""

    def __init__(self, reason: object) -> None:
        self.reason = reason


class LockedError(UnusableError):
    """Another process is using the file."""


class MissingError(UnusableError):
    """There is no file."""


class DamagedError(UnusableError):
    """SQLite finds the file corrupt, or it lacks our format number or one of our columns."""


class OldFormatError(UnusableError):
    """An earlier release wrote the file."""


class NewerFormatError(UnusableError):
    """A later release wrote the file."""

    may_pass = False


class DatabaseFile:
    """The database at one path. It mends nothing by itself: see `Recovery` for that."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @property
    def is_small(self) -> bool:
        """Whether there is time to check all of it on every start, and not just once a day."""
        with suppress(OSError):
            return self.path.stat().st_size <= _SMALL_FILE_BYTES
        return False

    def fetch(self, sql: str, values: Sequence[object], wait: float) -> list[Any]:
        """Return the rows of a query."""
        with as_unusable(), closing(database.connect(self.path, wait, "ro")) as db:
            return db.execute(sql, values).fetchall()

    @contextmanager
    def transaction(
        self, wait: float, *, writing: bool, check: bool, may_be_old: bool = False
    ) -> Iterator[sqlite3.Connection]:
        """Give a connection, and commit when the block ends. An exception rolls it all back.

        A lock is waited for, for `wait` seconds. With `check`, SQLite first looks at every page.
        """
        with as_unusable():
            self._check_it_is_ours()
            journals.set_aside_foreign(self.path)
            with closing(database.connect(self.path, wait)) as db:
                version = _checked_format(db)
                if version < database.FORMAT and not may_be_old:
                    raise OldFormatError(Phrase("error.older-database"))
                # Another tool may have left it in write-ahead mode, or be holding it there.
                with suppress(sqlite3.OperationalError):
                    db.execute("PRAGMA journal_mode = DELETE")
                db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
                if check and not database.is_intact(db):
                    raise DamagedError(Phrase("error.damaged-database"))
                yield db
                db.execute("COMMIT")
                if writing:
                    db.execute("PRAGMA wal_checkpoint")

    def create(
        self, facts: Sequence[Fact] = (), bar: ProgressBar = no_bar, *, replace: bool
    ) -> None:
        """Create the database atomically, so that an empty file always means damage."""
        with (
            atomic_write(self.path, replace=replace) as draft,
            closing(database.connect(draft)) as db,
        ):
            db.execute("BEGIN")
            schema.create_tables(db, facts, bar)
            db.execute("COMMIT")

    def copy_to(self, target: Path) -> None:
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

    def _check_it_is_ours(self) -> None:
        if self.path.is_symlink() and not self.path.exists():
            raise UnusableError(Phrase("error.link-away", target=os.path.realpath(self.path)))
        if not self.path.exists():
            raise MissingError(Phrase("error.missing-database"))
        if self._is_foreign():
            raise UnusableError(Phrase("error.foreign-database"))

    def _is_foreign(self) -> bool:
        """Whether the file is another program's. No way of opening it here can change it."""
        with suppress(*database.READ_ERRORS):
            with closing(database.peek(self.path)) as db:
                if database.tables_in(db):
                    return database.is_foreign(db)
            with journals.open_copy(self.path, journals.beside(self.path)) as db:
                return database.is_foreign(db)  # Its tables may be in a write-ahead log.
        return False


@contextmanager
def as_unusable() -> Iterator[None]:
    """Turn whatever the system or SQLite has against a file into one of our errors."""
    try:
        yield
    except OSError as error:
        raise UnusableError(error.strerror) from None
    except sqlite3.ProgrammingError:
        raise  # That is a bug of ours, and says nothing about the file.
    except database.READ_ERRORS as error:
        if database.is_damage(error):
            raise DamagedError(error) from None
        if database.error_code(error) == sqlite3.SQLITE_BUSY:
            raise LockedError(error) from None
        raise UnusableError(error) from None


def _checked_format(db: sqlite3.Connection) -> int:
    """Return the file's format. If that is this release's, it is known to have our columns."""
    with _sound_statement():
        version = database.format_of(db)
    if version > database.FORMAT:
        raise NewerFormatError(Phrase("error.newer-database"))
    if version < 1:
        raise DamagedError(Phrase("error.damaged-database"))
    if version == database.FORMAT:
        check_columns(db, schema.COLUMNS)
    return version


def check_columns(db: sqlite3.Connection, tables: Mapping[str, Iterable[str]]) -> None:
    """Raise `DamagedError` unless a database has all these tables and columns. It may have more."""
    with _sound_statement():
        for table, columns in tables.items():
            db.execute(f"SELECT {', '.join(columns)} FROM {table} LIMIT 0")


@contextmanager
def _sound_statement() -> Iterator[None]:
    """Run a statement that is known to be sound. If SQLite faults it, the file is damaged."""
    try:
        yield
    except sqlite3.OperationalError as error:
        if database.error_code(error) == sqlite3.SQLITE_ERROR:
            raise DamagedError(error) from None
        raise
