"""Where facts go. `ProfileStore` keeps them in a file, and `MemoryStore` until the program ends."""

import sqlite3
import time
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from typing import Any, TypeVar

from msgspec import structs

from trainer.store.facts import FACTS, LARGEST, Fact
from trainer.store.log import Log
from trainer.store.notices import Notices
from trainer.store.schema import create_tables, insert

F = TypeVar("F", bound=Fact)


class Store:
    """Takes facts, gives each its place in the sequence, and offers them all as a `log`."""

    def __init__(self) -> None:
        self.notices = Notices()
        self.log = Log(self._fetch, self.notices)
        self._last_sequence: int | None = None  # Read from the log when it is first needed.

    def add(self, fact: F) -> F:
        """Add a fact after all the others, and return it with its place in the sequence."""
        fact = self.stamped(fact)
        self._keep([fact])
        return fact

    def add_all(self, facts: Iterable[Fact]) -> None:
        """Add some facts in order, and save them together."""
        self._keep([self.stamped(fact) for fact in facts])

    def stamped(self, fact: F) -> F:
        """Give a fact the next place: the time in microseconds, unless the clock has gone back."""
        if self._last_sequence is None:
            self._last_sequence = self._highest_sequence()
        now_in_microseconds = time.time_ns() // 1000
        self._last_sequence = max(self._last_sequence + 1, now_in_microseconds)
        return structs.replace(fact, sequence=self._last_sequence)

    def _forget_last_sequence(self) -> None:
        """Call this after adding facts from elsewhere, which may be later than any of ours."""
        self._last_sequence = None

    def _highest_sequence(self) -> int:
        """Return the last place in the log.

        An edited import can hold a place near the largest integer. Any in the upper half of the
        range is passed over, as it would leave no room for the facts to come.
        """
        of_tables = " UNION ".join(
            f"SELECT max(sequence) AS highest FROM {table} WHERE sequence < ?1" for table in FACTS
        )
        ((highest,),) = self.log.query(f"SELECT max(highest) FROM ({of_tables})", LARGEST // 2)
        return int(highest or 0)

    @property
    def is_saving(self) -> bool:
        """Whether everything that was meant for the disk has reached it."""
        return True

    @contextmanager
    def batched(self) -> Iterator[Callable[[], None]]:
        """Put off saving until the function that this gives is called, or the block ends."""
        yield lambda: None

    def close(self, today: date) -> None:
        """Finish saving. A store with a file names its daily backup after `today`."""

    def _keep(self, facts: Sequence[Fact]) -> None:
        raise NotImplementedError

    def _fetch(self, sql: str, values: Sequence[object]) -> list[Any]:
        raise NotImplementedError


class MemoryStore(Store):
    """A store with no file. The app has one until a profile is opened."""

    def __init__(self) -> None:
        super().__init__()
        self._db = sqlite3.connect(":memory:", isolation_level=None)
        weakref.finalize(self, self._db.close)
        create_tables(self._db)

    def _keep(self, facts: Sequence[Fact]) -> None:
        insert(self._db, facts)

    def _fetch(self, sql: str, values: Sequence[object]) -> list[Any]:
        return self._db.execute(sql, values).fetchall()
