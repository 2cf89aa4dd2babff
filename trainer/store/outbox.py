"""The facts of one run on their way to the database."""

import sqlite3
from contextlib import suppress
from itertools import takewhile

from trainer.store import waiting
from trainer.store.facts import Fact
from trainer.store.notices import Notices
from trainer.store.profiles import Profile
from trainer.store.schema import insert
from trainer.store.settings import RESET


class Outbox:
    """Each fact is in one of three lists, and only ever moves down them.

    1. `only_in_memory`: it has just been added, or nothing at all can be written.
    2. `waiting`: it is in a file beside the database. So are any that an earlier run left.
    3. `saved`: it is in the database. It is remembered in case that file is replaced.
    """

    def __init__(self, profile: Profile, notices: Notices) -> None:
        self._profile = profile
        self.only_in_memory: list[Fact] = []
        self._waiting_files, self.waiting = waiting.collect(profile, notices)
        self.saved: list[Fact] = []

    @property
    def is_ahead(self) -> bool:
        """Whether it has facts that the database lacks."""
        return bool(self.only_in_memory or self.waiting)

    @property
    def has_facts(self) -> bool:
        return self.is_ahead or bool(self.saved)

    def add(self, fact: Fact) -> None:
        self.only_in_memory.append(fact)

    def write_to(self, db: sqlite3.Connection) -> None:
        """Insert whatever a database lacks. Once that is committed, call `mark_saved`."""
        if self.saved:
            self._restore_if_replaced(db)
        insert(db, [*self.waiting, *self.only_in_memory])

    def mark_saved(self) -> None:
        self.saved += [*self.waiting, *self.only_in_memory]
        self.waiting = []
        self.only_in_memory = []
        for path in self._waiting_files:
            with suppress(OSError):  # Another process may have delivered it too.
                path.unlink()
        self._waiting_files = []

    def spool(self) -> None:
        """Write the facts that are only in memory to a waiting file, if even that can be done."""
        if not self.only_in_memory:
            return
        try:
            path = waiting.write(self.only_in_memory, self._profile)
        except OSError:
            return
        self._waiting_files.append(path)
        self.waiting += self.only_in_memory
        self.only_in_memory = []

    def _restore_if_replaced(self, db: sqlite3.Connection) -> None:
        """If a file lacks the latest fact that was saved, it was replaced, and gets them all.

        That leaves out any from before a reset, which another copy of the program may have made.
        """
        query = "SELECT coalesce(max(CAST(sequence AS INTEGER)), 0) FROM settings WHERE name = ?"
        (last_reset,) = db.execute(query, [RESET]).fetchone()
        latest = self.saved[-1]
        if latest.sequence <= last_reset:
            return
        was_missing = insert(db, [latest]) > 0
        if was_missing:
            since_reset = takewhile(lambda fact: fact.sequence > last_reset, reversed(self.saved))
            insert(db, since_reset)
