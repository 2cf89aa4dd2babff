"""One profile's progress. It saves what it can, says when it cannot, and never stops a quiz."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import TypeVar

from trainer.errors import AduqError
from trainer.game.attempts import Attempt
from trainer.store import database, tables, waiting
from trainer.store.profiles import Profile
from trainer.store.progress import IN_SEQUENCE, Progress
from trainer.store.progress_file import ProgressFile, UnusableError
from trainer.store.records import Record, count_answers, sequence_after, union
from trainer.store.rows import TABLES, Reader
from trainer.store.salvage import salvage

T = TypeVar("T")

# Seconds to wait for a lock: between answers, on starting or leaving, and to move progress.
_BRIEFLY, _A_MOMENT, _PATIENTLY = 0.1, 0.5, 5.0
_CHECKED_ON_OPENING = 1 << 19  # Bytes. A larger file is checked when it is backed up or exported.


class MemoryStore:
    """Progress that is kept only in memory."""

    def __init__(self) -> None:
        self.progress = Progress()
        self.notices: list[AduqError] = []  # For an interface to show, and then remove.
        self.saving = True  # Whether every record so far is on the disk.

    def add(self, record: Record) -> Record:
        """Add a record, and return it as it is stored."""
        if isinstance(record, Attempt):
            record = record._replace(sequence=sequence_after(self.progress.latest[0], record.at))
        self.progress.absorb(record)
        return record

    @contextmanager
    def batched(self) -> Iterator[Callable[[], None]]:
        """Put off saving until the function that this gives is called, or the block ends."""
        yield lambda: None

    def close(self, today: date) -> None:
        """Finish saving."""


class Store(MemoryStore):
    """Progress in a database. Nothing is created until there is a record to save."""

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self.profile, self.path = profile, profile.database
        self.file = ProgressFile(self.path, self.notices.append)
        self._saved: list[Record] = []  # By this run. They go into any file that replaces ours.
        self._waiting = waiting.collect(profile.folder)  # On the disk, but not in the database.
        self._unsaved: list[Record] = []  # Only in memory.
        self._stamp: database.WriteStamp | None = None  # Of the file that `progress` agrees with.
        self._opened_at = time.time_ns()
        self._batching = False
        self._told: AduqError | None = None  # The latest notice about saving.
        self._skipped = 0
        try:
            if self._waiting or os.path.lexists(self.path):
                self._transact(_nothing, _A_MOMENT, writing=False, check=self._is_small())
        except UnusableError as fault:
            self._tell("unusable", fault)
            self.progress = Progress.of(self._read_regardless())

    def add(self, record: Record) -> Record:
        self._unsaved.append(record := super().add(record))
        if not self._batching:
            self._save_new()
        return record

    @contextmanager
    def batched(self) -> Iterator[Callable[[], None]]:
        self._batching = True
        try:
            yield self._save_new
        finally:
            self._batching = False
            self._save_new()

    def close(self, today: date) -> None:
        """Leave a snapshot for a quick start and the day's backup, and repeat any trouble."""
        if self._pending or self._saved or self.progress.beyond_snapshot:
            self._save(lambda db: self.progress.save_snapshot(db), _A_MOMENT, at_end=True)
        if self._saved and self.progress.latest[0] and not self.file.dated_name(today).exists():
            with suppress(UnusableError):
                self._transact(lambda _: self.file.back_up_daily(today), _A_MOMENT, check=True)

    def records(self) -> list[Record]:
        """Return every record that can be read."""
        if not os.path.lexists(self.path):
            return self._pending
        try:
            return self._transact(self._read_all, _A_MOMENT, writing=False, check=True)
        except UnusableError as fault:
            self._tell("unusable", fault)
            if fault.is_newer or not self.path.exists():
                raise AduqError("unchanged") from None
            return self._read_regardless()

    def merge(self, records: Sequence[Record]) -> int:
        """Add records from elsewhere, all or none, and return how many were new answers."""

        def work(db: sqlite3.Connection) -> int:
            answers = tables.add(db, records)
            self._load(db)
            return answers

        return self._insist(work)

    def back_up(self) -> Path:
        self._insist(_nothing)  # So that the copy holds what was waiting.
        return self._insist(lambda _: self.file.copy_to(self.file.spare_name("backup")))

    def reset(self) -> Path:
        """Clear all but the settings, and return the backup that was made first."""

        def work(db: sqlite3.Connection) -> Path:
            backup = self.file.copy_to(self.file.spare_name("backup"))
            for table in (*TABLES.keys() - {"settings"}, "snapshots"):
                db.execute(f"DELETE FROM {table}")
            database.renew_stamp(db, reset_at=time.time_ns())
            self._load(db)
            return backup

        self._insist(_nothing)  # So that the backup holds what was waiting.
        backup = self._insist(work)
        self._saved.clear()
        return backup

    @property
    def _pending(self) -> list[Record]:
        """The records that are not yet in the database."""
        return [*(record for each in self._waiting.values() for record in each), *self._unsaved]

    def _save_new(self) -> None:
        if self._unsaved:
            self._save(_nothing, _BRIEFLY if self.saving and not self._waiting else 0)

    def _save(
        self, work: Callable[[sqlite3.Connection], None], wait: float, *, at_end: bool = False
    ) -> None:
        """Write to the database or else beside it, and say which, if that is news or the end."""
        fault = None
        try:
            self._transact(work, wait)
        except UnusableError as error:
            fault = error
            with suppress(OSError):
                while self._unsaved and not fault.is_newer:
                    path = waiting.set_aside(self._unsaved[0], self.path)
                    self._waiting[path] = [self._unsaved.pop(0)]
        self.saving = not self._unsaved
        if self._pending:
            state = "saving-waits" if self.saving else "not-saving"
            self._tell(f"{state}-at-end" if at_end else state, fault)
        elif self._told and (not fault or (at_end and self._saved)):
            self._tell("saved-after-all", fault, again=at_end)

    def _transact(
        self,
        work: Callable[[sqlite3.Connection], T],
        wait: float,
        *,
        writing: bool = True,
        check: bool = False,
    ) -> T:
        """Add our records to the file, take up any that others have added, and do some work."""
        writing = writing or bool(self._saved or self._waiting or self._unsaved)

        def in_step(db: sqlite3.Connection) -> tuple[T, database.WriteStamp]:
            stamp = database.write_stamp(db)
            if self._stamp and self._stamp.reset_at != stamp.reset_at > self._opened_at:
                self._saved.clear()  # Another process has cleared them, and made a backup.
            if stamp != self._stamp:
                tables.add(db, self._saved)
            tables.add(db, self._pending, newer=True)
            if stamp != self._stamp:
                self._load(db)
            result = work(db)
            if writing:
                database.renew_stamp(db)
            return result, database.write_stamp(db)

        with suppress(OSError):  # The transaction will meet the same fault, and name it.
            self.profile.create()
        before = self.progress
        try:
            result, self._stamp = self.file.transact(in_step, wait, writing=writing, check=check)
        except UnusableError:
            self.progress = before
            raise
        self._saved += self._pending
        for path in self._waiting:
            with suppress(OSError):
                path.unlink()
        self._waiting, self._unsaved = {}, []
        return result

    def _insist(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do some work that must stop at a fault, as moving or clearing progress must."""
        try:
            return self._transact(work, _PATIENTLY, check=True)
        except UnusableError as fault:
            self._tell("unusable", fault)
            raise AduqError("unchanged") from None

    def _is_small(self) -> bool:
        with suppress(OSError):
            return self.path.stat().st_size <= _CHECKED_ON_OPENING
        return False

    def _load(self, db: sqlite3.Connection) -> None:
        reader = Reader()
        self.progress = Progress.load(db, reader)
        self._report_skipped(reader)

    def _read_all(self, db: sqlite3.Connection) -> list[Record]:
        reader, records = Reader(), list[Record]()
        for table in TABLES:
            order = IN_SEQUENCE if table == "attempts" else "ORDER BY 1"
            records += reader.records(table, tables.select(db, table, order))
        self._report_skipped(reader)
        return records

    def _read_regardless(self) -> list[Record]:
        """Return what a file holds that cannot be used in place, and what is waiting for it."""
        with suppress(AduqError, OSError):
            return union(salvage(self.path).records, self._pending)
        return union([], self._pending)

    def _report_skipped(self, reader: Reader) -> None:
        if reader.skipped > self._skipped:
            self._skipped = reader.skipped
            self.notices.append(AduqError("skipped", n=reader.skipped, file=self.path))

    def _tell(self, code: str, fault: UnusableError | None, *, again: bool = False) -> None:
        """Give a notice about saving, in place of any earlier one that has not been shown."""
        if self._told and self._told.code == code and not again:
            return
        if self._told in self.notices:
            self.notices.remove(self._told)
        answers = count_answers(self._unsaved or self._pending)
        self._told = AduqError(code, file=self.path, reason=fault and fault.reason, n=answers)
        self.notices.append(self._told)


def _nothing(_: sqlite3.Connection) -> None:
    """Do no work, in a transaction whose only purpose is to bring the file into step."""
