"""One profile's log. It saves what it can, says when it cannot, and never stops a quiz."""

import os
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import date
from itertools import islice, takewhile
from pathlib import Path
from typing import Any, TypeVar

from trainer.errors import AduqError
from trainer.store import database, waiting
from trainer.store.facts import FACTS, Fact, Setting, count_answers
from trainer.store.log import Log, insert
from trainer.store.profiles import Profile
from trainer.store.progress_file import ProgressFile, UnusableError

T = TypeVar("T")

# Seconds to wait for a lock: between answers, on starting or leaving, and to move progress.
_BRIEFLY, _A_MOMENT, _PATIENTLY = 0.1, 0.5, 5.0
_RESET = "reset"  # The name of a setting that marks where the log was last cleared.


class Store(Log):
    """A log in a database. Nothing is created until there is a fact to save.

    Queries read the file. While it is behind or out of reach, they read a copy of it in memory.
    """

    def __init__(self, profile: Profile, announce: Callable[[AduqError], None] = lambda _: None):
        """Open a profile. `announce` is told at once how a long upgrade is going."""
        super().__init__()
        self.profile, self.path = profile, profile.database
        self.file = ProgressFile(profile, self.notices.append, announce)
        self._waiting, self._facts = waiting.collect(profile)  # This run adds to those facts.
        self._saved = 0  # So many of them are in the database,
        self._kept = len(self._facts)  # and so many are on the disk, in it or beside it.
        self._batching = False
        self._told: AduqError | None = None  # The latest notice about saving.
        if self._facts or os.path.lexists(self.path):
            self._save(_A_MOMENT, check=self.file.is_small)
        else:
            self.file.note_absence()

    @property
    def saving(self) -> bool:
        return self._kept == len(self._facts)

    def query(self, sql: str, *values: object) -> list[Any]:
        if not self._memory and self._saved == len(self._facts):
            with (
                suppress(sqlite3.DatabaseError, UnicodeDecodeError),
                closing(database.connect(self.path, _BRIEFLY, "ro")) as db,
            ):
                return db.execute(sql, values).fetchall()
            if self._facts or self.path.exists():
                self._save(0, check=True)
        return super().query(sql, *values)

    @contextmanager
    def batched(self) -> Iterator[Callable[[], None]]:
        self._batching = True
        try:
            yield self._save_new
        finally:
            self._batching = False
            self._save_new()

    def close(self, today: date) -> None:
        """Repeat any trouble with saving, and leave the day's backup."""
        if self._facts:
            self._save(_A_MOMENT, at_end=True)
        has_answers = self._saved and self.query("SELECT 1 FROM answers LIMIT 1")
        if has_answers and not self.file.dated_name(today).exists():
            with suppress(UnusableError):
                self._transact(lambda _: self.file.back_up_daily(today), _A_MOMENT, check=True)

    def facts(self) -> list[Fact]:
        """Return every fact that can be read, or raise an error if the file gave none."""
        if os.path.lexists(self.path):
            self._save(_A_MOMENT, check=True)
        facts = [fact for kind in FACTS.values() for fact in self.select(kind)]
        if self.file.gave_nothing:
            raise AduqError("unchanged")
        return facts

    def merge(self, facts: Sequence[Fact]) -> None:
        """Add facts from elsewhere, all or none. An unreadable row gives way to its copy."""

        def work(db: sqlite3.Connection) -> None:
            ids = {fact.id for fact in facts} if self._unreadable else set()
            for table, number in self._unreadable:
                found = db.execute(f"SELECT id FROM {table} WHERE rowid = ?", [number]).fetchone()
                if found and found[0] in ids:
                    db.execute(f"DELETE FROM {table} WHERE rowid = ?", [number])
            insert(db, facts)

        self._insist(work)
        self._sequence = 0

    def back_up(self) -> Path:
        return self._insist(lambda _: self.file.copy_to(self.file.spare_name("backup")))

    def reset(self) -> Path:
        """Clear all but the settings, and return the backup that was made first."""
        mark = self.stamped(Setting(_RESET, "done"))

        def work(db: sqlite3.Connection) -> Path:
            backup = self.file.copy_to(self.file.spare_name("backup"))
            for table in FACTS.keys() - {Setting.table}:
                db.execute(f"DELETE FROM {table}")
            insert(db, [mark])
            return backup

        return self._insist(work)

    def _append(self, fact: Fact) -> None:
        self._facts.append(fact)
        if self._memory:
            super()._append(fact)
        if not self._batching:
            self._save_new()

    def _fill(self, memory: sqlite3.Connection) -> None:
        self.file.read_into(memory)
        insert(memory, self._facts[self._saved :])

    def _save_new(self) -> None:
        if not self.saving:
            in_trouble = self._told and self._told.code != "saved-after-all"
            self._save(0 if in_trouble else _BRIEFLY)

    def _save(self, wait: float, *, check: bool = False, at_end: bool = False) -> None:
        """Write to the database or else beside it, and say which, if that is news or the end."""
        try:
            self._transact(lambda _: None, wait, check=check, writing=bool(self._facts))
        except UnusableError as fault:
            if not (self.saving or fault.is_newer):
                with suppress(OSError):
                    self._waiting.append(waiting.set_aside(self._facts[self._kept :], self.path))
                    self._kept = len(self._facts)
            if self._saved < len(self._facts):
                state = "saving-waits" if self.saving else "not-saving"
                self._tell(f"{state}-at-end" if at_end else state, fault)
            elif not self._facts:
                self._tell("unusable", fault)
            self._in_memory()
        else:
            if self._told and self._facts:
                self._tell("saved-after-all", None, again=at_end)

    def _transact(
        self,
        work: Callable[[sqlite3.Connection], T],
        wait: float,
        *,
        check: bool,
        writing: bool = True,
    ) -> T:
        """Add this run's facts to the file, and do some work there."""

        def save_first(db: sqlite3.Connection) -> T:
            self._restore(db)
            insert(db, self._facts[self._saved :])
            return work(db)

        result = self.file.transact(save_first, wait, writing=writing, check=check)
        self._saved = self._kept = len(self._facts)
        while self._waiting:
            with suppress(OSError):
                self._waiting.pop().unlink()
        if self._memory and not self._batching:
            self._memory.close()
            self._memory = None
        return result

    def _restore(self, db: sqlite3.Connection) -> None:
        """If the file lacks the latest fact that was saved, it was replaced, and gets them all."""
        query = "SELECT coalesce(max(CAST(sequence AS INTEGER)), 0) FROM settings WHERE name = ?"
        (reset,) = db.execute(query, [_RESET]).fetchone()
        saved = (self._facts[n] for n in reversed(range(self._saved)))
        since_reset = takewhile(lambda fact: fact.sequence > reset, saved)
        if insert(db, islice(since_reset, 1)):
            insert(db, since_reset)

    def _insist(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """Do some work that must stop at a fault, as moving or clearing progress must."""
        try:
            self._transact(lambda _: None, _PATIENTLY, check=True)  # So that a backup has it all.
            return self._transact(work, _PATIENTLY, check=False)
        except UnusableError as fault:
            self._tell("unusable", fault)
            raise AduqError("unchanged") from None

    def _tell(self, code: str, fault: UnusableError | None, *, again: bool = False) -> None:
        """Give a notice about saving, in place of any earlier one that has not been shown."""
        if self._told and self._told.code == code and not again:
            return
        if self._told in self.notices:
            self.notices.remove(self._told)
        answers = count_answers(self._facts[self._saved if self.saving else self._kept :])
        self._told = AduqError(code, file=self.path, reason=fault and fault.reason, n=answers)
        self.notices.append(self._told)
