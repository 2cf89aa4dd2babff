"""A copy of the log in memory, for queries to read while the file is behind or out of reach."""

import os
import sqlite3
import weakref
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from trainer.errors import AduqError
from trainer.store import database, journals, schema
from trainer.store.facts import Fact
from trainer.store.outbox import Outbox
from trainer.store.profiles import Profile
from trainer.store.progress_bar import ProgressBar


class Snapshot:
    """All that can be read of a profile's file, with the facts of an outbox.

    Making one neither changes the file nor waits for it.
    """

    def __init__(self, profile: Profile, outbox: Outbox, bar: ProgressBar) -> None:
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        self._db.text_factory = database.decode_text
        weakref.finalize(self, self._db.close)
        self.file_is_damaged = False
        self.file_gave_nothing = False
        if not os.path.lexists(profile.database):
            schema.create_tables(self._db)
        elif not self._copy_if_sound(profile.database):
            self._salvage(profile, bar)
        outbox.write_to(self._db)

    def add(self, fact: Fact) -> None:
        schema.insert(self._db, [fact])

    def fetch(self, sql: str, values: Sequence[object]) -> list[Any]:
        return self._db.execute(sql, values).fetchall()

    def _copy_if_sound(self, path: Path) -> bool:
        """Copy a file page by page, which is quick, if it is just as this release writes it."""
        with suppress(OSError, *database.READ_ERRORS), _open_unchanged(path) as source:
            source.execute("BEGIN")
            is_todays = database.format_of(source) == database.FORMAT
            if is_todays and schema.is_unaltered(source) and database.is_intact(source):
                source.backup(self._db)
                return True
        return False

    def _salvage(self, profile: Profile, bar: ProgressBar) -> None:
        """Copy a file fact by fact, which works whatever its state and its format."""
        from trainer.store.salvage import salvage  # It is seldom needed.

        facts: list[Fact] = []
        with suppress(AduqError, OSError):
            facts, self.file_is_damaged = salvage(profile.database, profile, bar)
        schema.create_tables(self._db, facts, bar)
        self.file_gave_nothing = not facts


@contextmanager
def _open_unchanged(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a file to read it. With a journal it is in use or has crashed, so a copy is opened."""
    if journals.beside(path):
        with journals.open_copy(path, journals.own(path)) as db:
            yield db
    else:
        with closing(database.connect(path, mode="ro")) as db:
            yield db
