"""One profile's store. It saves what it can, says when it cannot, and never stops a quiz.

It joins five parts, each of which owns one piece of state:

| part | knows |
|---|---|
| `DatabaseFile` | the file's path |
| `Outbox` | this run's facts, and which of them the database has |
| `Recovery` | whether the file was lost, and whether rebuilding it has failed |
| `Snapshot` | a copy of the facts in memory, while the file is behind or out of reach |
| `Notices` | what was last said about saving |
"""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from trainer.errors import AduqError
from trainer.store import backups
from trainer.store.database_file import DatabaseFile, UnusableError
from trainer.store.facts import FACTS, Fact, Setting, count_answers
from trainer.store.outbox import Outbox
from trainer.store.profiles import Profile
from trainer.store.progress_bar import ProgressBar, no_bar
from trainer.store.recovery import Recovery
from trainer.store.schema import insert, insert_many
from trainer.store.settings import RESET
from trainer.store.snapshot import Snapshot
from trainer.store.store import Store

T = TypeVar("T")

# Seconds to wait for a lock.
_WAIT_BETWEEN_ANSWERS = 0.1
_WAIT_AT_START_OR_END = 0.5
_WAIT_TO_MOVE_PROGRESS = 5.0


def _nothing_else(_: sqlite3.Connection) -> None:
    """The work of a transaction that only writes the outbox."""


class ProfileStore(Store):
    """A store in a profile's database. Nothing is created until there is a fact to save."""

    def __init__(self, profile: Profile, bar: ProgressBar = no_bar) -> None:
        super().__init__()
        self.profile = profile
        self.bar = bar
        self._file = DatabaseFile(profile.database)
        self._outbox = Outbox(profile, self.notices)
        self._recovery = Recovery(profile, self._file, self.notices, bar)
        self._snapshot: Snapshot | None = None
        self._is_batching = False
        self._has_merged = False
        if self._outbox.has_facts or os.path.lexists(profile.database):
            self._save(_WAIT_AT_START_OR_END, check=self._file.is_small)
        else:
            self._recovery.report_if_deleted()

    @property
    def is_saving(self) -> bool:
        return not self._outbox.only_in_memory

    @contextmanager
    def batched(self) -> Iterator[Callable[[], None]]:
        self._is_batching = True
        try:
            yield self._save_new_facts
        finally:
            self._is_batching = False
            self._save_new_facts()

    def close(self, today: date) -> None:
        """Repeat any trouble with saving, and leave the day's backup."""
        if self._outbox.has_facts or self._has_seen_damage:
            self._save(_WAIT_AT_START_OR_END, check=self._outbox.is_ahead, at_end=True)
        has_saved = bool(self._outbox.saved) or self._has_merged
        if has_saved and self.log.has_answers and self._needs_backup(today):
            self._back_up_for_the_day(today)

    def facts(self) -> list[Fact]:
        """Return every fact that can be read. Raise if there was progress, and none of it can."""
        if os.path.lexists(self.profile.database):
            self._save(_WAIT_AT_START_OR_END, check=True)
        facts = self.log.all_facts(self.bar)
        is_unreadable = self._snapshot is not None and self._snapshot.file_gave_nothing
        all_was_lost = self._recovery.has_reported_loss and not facts
        if is_unreadable or all_was_lost:
            raise AduqError("unchanged")
        return facts

    def merge(self, facts: Sequence[Fact]) -> None:
        """Add facts from elsewhere, all or none. An unreadable row gives way to its copy."""
        ids = {fact.id for fact in facts}

        def add_them(db: sqlite3.Connection) -> None:
            for table, rowid in self.log.unreadable_rows:
                row = db.execute(f"SELECT id FROM {table} WHERE rowid = ?", [rowid]).fetchone()
                if row and row[0] in ids:
                    db.execute(f"DELETE FROM {table} WHERE rowid = ?", [rowid])
            insert_many(db, facts, self.bar)

        self._transact_or_raise(add_them)
        self._forget_last_sequence()
        self._has_merged = True

    def back_up(self) -> Path:
        """Copy the database to a numbered backup, and return that."""
        return self._transact_or_raise(lambda _: backups.make_numbered(self._file))

    def reset(self) -> Path:
        """Clear all but the settings, and return the backup that was made first."""
        mark = self.stamped(Setting(RESET, "done"))

        def clear(db: sqlite3.Connection) -> Path:
            backup = backups.make_numbered(self._file)
            for table in FACTS.keys() - {Setting.table}:
                db.execute(f"DELETE FROM {table}")
            insert(db, [mark])
            return backup

        return self._transact_or_raise(clear)

    def _keep(self, facts: Sequence[Fact]) -> None:
        for fact in facts:
            self._outbox.add(fact)
            if self._snapshot:
                self._snapshot.add(fact)
        if not self._is_batching:
            self._save_new_facts()

    def _fetch(self, sql: str, values: Sequence[object]) -> list[Any]:
        """Read the file or, while that is behind or out of reach, a snapshot of it."""
        if not self._snapshot and not self._outbox.is_ahead:
            with suppress(UnusableError):
                return self._file.fetch(sql, values, _WAIT_BETWEEN_ANSWERS)
        return self._open_snapshot().fetch(sql, values)

    def _open_snapshot(self) -> Snapshot:
        if not self._snapshot:
            self._snapshot = Snapshot(self.profile, self._outbox, self.bar)
        return self._snapshot

    @property
    def _has_seen_damage(self) -> bool:
        """Whether a query has found the file damaged, so that the next save should repair it."""
        return self._snapshot is not None and self._snapshot.file_is_damaged

    def _save_new_facts(self) -> None:
        if self._outbox.only_in_memory:
            # A lock that has outlasted one wait is not waited for at every answer.
            self._save(0 if self.notices.is_saving_in_trouble else _WAIT_BETWEEN_ANSWERS)

    def _save(self, wait: float, *, check: bool = False, at_end: bool = False) -> None:
        """Write to the database or else beside it, and say which, if that is news or the end."""
        try:
            self._transact(_nothing_else, wait, check=check, writing=self._outbox.has_facts)
        except UnusableError as fault:
            if fault.may_pass:
                self._outbox.spool()
            self._report_trouble(fault, at_end=at_end)
            if not at_end:
                self._open_snapshot()  # So that no query has to wait for the file as well.
            return
        if self.notices.has_reported_on_saving and self._outbox.has_facts:
            notice = AduqError("saved-after-all", file=self.profile.database)
            self.notices.report_saving(notice, even_if_unchanged=at_end)

    def _report_trouble(self, fault: UnusableError, *, at_end: bool) -> None:
        outbox = self._outbox
        if outbox.only_in_memory:
            code = "not-saving-at-end" if at_end else "not-saving"
            self._report(code, fault, count_answers(outbox.only_in_memory))
        elif outbox.waiting:
            code = "saving-waits-at-end" if at_end else "saving-waits"
            self._report(code, fault, count_answers(outbox.waiting))
        elif not outbox.has_facts:
            self._report("unusable", fault)

    def _report(self, code: str, fault: UnusableError, answers: int = 0) -> None:
        notice = AduqError(code, file=self.profile.database, reason=fault.reason, n=answers)
        self.notices.report_saving(notice)

    def _needs_backup(self, today: date) -> bool:
        """Whether the day has no backup, or one that an import or a reset has put out of date."""
        if not backups.dated(self.profile, today).exists():
            return True
        is_out_of_date = self._has_merged or backups.is_from_before_a_reset(self.profile, today)
        return is_out_of_date and backups.may_replace(self.profile, today)

    def _back_up_for_the_day(self, today: date) -> None:
        def back_up(_: sqlite3.Connection) -> None:
            backups.make_dated(self.profile, self._file, today)

        with suppress(UnusableError):  # The next run will try again.
            self._transact(back_up, _WAIT_AT_START_OR_END, check=True)

    def _transact_or_raise(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Run `work` in a transaction. Raise if the file cannot be written."""
        try:
            # The outbox is committed first, so that a backup which `work` makes has all of it.
            self._transact(_nothing_else, _WAIT_TO_MOVE_PROGRESS, check=True)
            return self._transact(work, _WAIT_TO_MOVE_PROGRESS, check=False)
        except UnusableError as fault:
            self._report("unusable", fault)
            raise AduqError("unchanged") from None

    def _transact(
        self,
        work: Callable[[sqlite3.Connection], T],
        wait: float,
        *,
        check: bool,
        writing: bool = True,
    ) -> T:
        """Write the outbox to the file and run `work` there, all of it or none.

        A file that is missing, old or damaged is first created, upgraded or repaired.
        """
        must_check = check or self._has_seen_damage

        def attempt() -> T:
            with self._file.transaction(wait, writing=writing, check=must_check) as db:
                self._outbox.write_to(db)
                return work(db)

        try:
            result = attempt()
        except UnusableError as fault:
            self._recovery.recover_from(fault, wait)
            self._snapshot = None  # It was of the file as it used to be.
            result = attempt()
        self._outbox.mark_saved()
        if not self._is_batching:  # A batch would need a new snapshot at its very next answer.
            self._snapshot = None
        return result
