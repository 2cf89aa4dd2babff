"""One profile's progress. It saves what it can, says when it cannot, and never stops a quiz."""

import os
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import TypeVar

from trainer.errors import AduqError
from trainer.questions.attempts import Attempt
from trainer.storage import database
from trainer.storage.folder import DATABASE
from trainer.storage.outbox import Outbox
from trainer.storage.profiles import Profile
from trainer.storage.progress import IN_SEQUENCE, Progress
from trainer.storage.progress_file import ProgressFile, UnusableError
from trainer.storage.records import Record, sequence_after
from trainer.storage.rows import TABLES, Reader
from trainer.storage.settings import NEXT

T = TypeVar("T")

# Seconds to wait for a lock: between answers, on starting or leaving, and to move progress.
_BRIEFLY, _A_MOMENT, _PATIENTLY = 0.1, 0.5, 5.0
_CHECKED_ON_OPENING = 1 << 19  # Bytes. A larger file is checked when it is backed up or exported.


class MemoryStore:
    """Progress that is kept nowhere."""

    def __init__(self) -> None:
        self.progress = Progress()
        self.notices: list[AduqError] = []  # For an interface to show, and then remove.
        self.saving = True

    def add(self, record: Record) -> Record:
        """Return it as it is stored."""
        if isinstance(record, Attempt):
            record = record._replace(sequence=sequence_after(self.progress.latest[0], record.at))
        self.progress.absorb(record)
        return record

    def close(self, today: date) -> None:
        pass


class Store(MemoryStore):
    """Each record is committed as it is added. Nothing is created until there is one."""

    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self.profile, self.path = profile, profile.folder / DATABASE
        self._file = ProgressFile(self.path, self.notices.append)
        self._outbox = Outbox(profile.folder)
        self._edition: tuple[str, int] | None = None  # Of the file that `progress` agrees with.
        self._saved: dict[object, Record] = {}  # By this run, for a file that replaces ours.
        self._waiting = self._outbox.collect()
        self._fault: UnusableError | None = None
        self._skipped = 0
        try:
            if self._waiting or os.path.lexists(self.path):
                self._transact(lambda _: None, _A_MOMENT, writing=False, check=self._is_small())
        except UnusableError as fault:
            self._note(fault)
            self.progress = Progress.of(self._read_regardless())

    def add(self, record: Record) -> Record:
        record = super().add(record)
        self._waiting.append(record)
        backlog = len(self._waiting)
        try:
            self._transact(lambda _: None, _BRIEFLY if backlog == 1 else 0)
        except UnusableError as fault:
            self._note(fault, kept=fault.code != "newer-database" and self._outbox.put(record))
        return record

    def close(self, today: date) -> None:
        """Leave a snapshot for a quick start, and the day's backup."""
        from trainer.storage import backups

        backup = backups.dated_name(self.path, today)
        with suppress(UnusableError, OSError):
            if self._waiting or self.progress.beyond_snapshot:
                self._transact(lambda db: self.progress.save_snapshot(db), _A_MOMENT)
            if self._saved and self.progress.latest[0] and not backup.exists():
                self._transact(lambda _: backups.copy(self.path, backup), _A_MOMENT, check=True)
                backups.prune(self.path, backup)

    def records(self) -> list[Record]:
        """Every record that can be read."""
        if not os.path.lexists(self.path):
            return list(self._waiting)
        try:
            return self._transact(self._read_all, _A_MOMENT, writing=False, check=True)
        except UnusableError as fault:
            self._note(fault)
            if fault.code == "newer-database":
                raise AduqError("unchanged") from None
            return self._read_regardless()

    def merge(self, records: Sequence[Record]) -> int:
        """Add the records that are new, all or none, and return how many answers they held."""

        def work(db: sqlite3.Connection) -> int:
            known = {r.id for r in self._read_all(db) if isinstance(r, Attempt)}
            new = {r.id for r in records if isinstance(r, Attempt)} - known
            # Any row that is there under such an id is unreadable, and this is a good copy of it.
            db.executemany("DELETE FROM attempts WHERE id = ?", ([each] for each in new))
            database.write(db, records, merging=True)
            self._load(db)
            return len(new)

        return self._insist(work)

    def back_up(self) -> Path:
        return self._insist(lambda _: self._copy())

    def reset(self) -> Path:
        """Clear all but the language and the rules, and return the backup that was made first."""

        def work(db: sqlite3.Connection) -> Path:
            backup = self._copy()
            for table in (*TABLES.keys() - {"settings"}, "snapshots"):
                db.execute(f"DELETE FROM {table}")
            db.execute("DELETE FROM settings WHERE name = ?", [NEXT])
            database.new_edition(db, resets=database.edition(db)[1] + 1)
            self._load(db)
            return backup

        if self._waiting:
            self._insist(lambda _: None)  # So that the backup holds them too.
        backup = self._insist(work)
        self._saved.clear()
        return backup

    def _transact(
        self,
        work: Callable[[sqlite3.Connection], T],
        wait: float,
        *,
        writing: bool = True,
        check: bool = False,
    ) -> T:
        """Bring the file and `progress` into step, and then do some work."""
        writing = writing or bool(self._waiting)

        def in_step(db: sqlite3.Connection) -> tuple[T, tuple[str, int]]:
            edition = database.edition(db)
            changed = edition != self._edition  # By another copy, or by being replaced.
            if self._edition and edition[1] > self._edition[1]:
                self._saved.clear()  # It has been reset, and they are in that backup.
            if changed:
                database.write(db, self._saved.values(), merging=True)
            database.write(db, self._waiting)
            if changed:
                self._load(db)
            result = work(db)
            if writing or (changed and self._saved):
                database.new_edition(db, resets=database.edition(db)[1])
            return result, database.edition(db)

        with suppress(OSError):  # The transaction will meet the same fault, and name it.
            self.profile.create()
        before = self.progress
        try:
            result, self._edition = self._file.transact(in_step, wait, writing=writing, check=check)
        except UnusableError:
            self.progress = before
            raise
        self._saved |= {(type(record), record[0]): record for record in self._waiting}
        if self._waiting:
            self._waiting.clear()
            self._outbox.delivered()
        if writing:
            self._fault, self.saving = None, True
        return result

    def _insist(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Unlike a quiz, moving or clearing progress must stop at a fault."""
        try:
            return self._transact(work, _PATIENTLY, check=True)
        except UnusableError as fault:
            self._note(fault)
            raise AduqError("unchanged") from None

    def _copy(self) -> Path:
        from trainer.storage import backups

        return backups.copy(self.path, backups.spare_name(self.path, "backup"))

    def _is_small(self) -> bool:
        with suppress(OSError):
            return self.path.stat().st_size <= _CHECKED_ON_OPENING
        return False

    def _load(self, db: sqlite3.Connection) -> None:
        reader = Reader()
        self.progress = Progress.load(db, reader)
        self._report(reader)

    def _read_all(self, db: sqlite3.Connection) -> list[Record]:
        reader, records = Reader(), list[Record]()
        for table in TABLES:
            order = IN_SEQUENCE if table == "attempts" else "ORDER BY 1"
            records += reader.records(table, database.select(db, table, order))
        self._report(reader)
        return records

    def _read_regardless(self) -> list[Record]:
        """What a file holds that cannot be used in place, and what is waiting for it."""
        from trainer.storage.salvage import salvage

        records: list[Record] = []
        with suppress(AduqError, OSError):
            records = salvage(self.path).records
        return list({(type(r), r[0]): r for r in (*records, *self._waiting)}.values())

    def _report(self, reader: Reader) -> None:
        if reader.skipped > self._skipped:
            self._skipped = reader.skipped
            self.notices.append(AduqError("skipped", n=reader.skipped, file=self.path))

    def _note(self, fault: UnusableError, *, kept: bool = False) -> None:
        """Tell of a fault once. `kept` means that the latest record is safe in the outbox."""
        if not self._fault:
            self.notices.append(AduqError("held-aside", **fault.facts) if kept else fault)
        self._fault, self.saving = fault, kept
