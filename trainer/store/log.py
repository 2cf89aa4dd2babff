"""The log as its readers see it: queries on the facts. Nothing here writes."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from trainer.errors import AduqError
from trainer.language.translator import Phrase
from trainer.store.facts import FACTS, Fact
from trainer.store.notices import Notices
from trainer.store.progress_bar import ProgressBar, no_bar
from trainer.store.schema import COLUMNS

F = TypeVar("F", bound=Fact)

Fetch = Callable[[str, Sequence[object]], list[Any]]
"""A function that runs a query with its values, wherever the facts are, and returns the rows."""


class Log:
    """All of one learner's facts. Nothing that is worked out from them is kept."""

    def __init__(self, fetch: Fetch, notices: Notices) -> None:
        self._fetch = fetch
        self._notices = notices
        self.unreadable_rows: set[tuple[str, int]] = set()  # Each by its table and its rowid.

    def query(self, sql: str, *values: object) -> list[Any]:
        """Return the rows of a query, which has a `?` for each of the values."""
        return self._fetch(sql, values)

    def select(
        self, kind: type[F], where: str = "1", *values: object, order: str = "sequence, id"
    ) -> Iterator[F]:
        """Yield facts of one kind. A row that cannot be read is skipped, reported and kept.

        `where` and `order` are SQL, and `where` has a `?` for each of the values.

        >>> from trainer.store.facts import Place
        >>> from trainer.store.store import MemoryStore
        >>> store = MemoryStore()
        >>> for part in (1, 2, 3):
        ...     _ = store.add(Place("tiles", part))
        >>> [place.part for place in store.log.select(Place, "part > ?", 1)]
        [2, 3]
        """
        columns = COLUMNS[kind.table]
        sql = f"SELECT rowid, {', '.join(columns)} FROM {kind.table} WHERE {where} ORDER BY {order}"
        for rowid, *row in self.query(sql, *values):
            try:
                yield kind.read(dict(zip(columns, row, strict=True)))
            except AduqError:
                self._report_unreadable(kind.table, rowid)

    def _report_unreadable(self, table: str, rowid: int) -> None:
        """Report a bad row, but only the first time that a query meets it."""
        if (table, rowid) not in self.unreadable_rows:
            self.unreadable_rows.add((table, rowid))
            self._notices.report_skipped_rows(len(self.unreadable_rows))

    def all_facts(self, bar: ProgressBar = no_bar) -> list[Fact]:
        """Return every fact that can be read."""
        facts = (fact for kind in FACTS.values() for fact in self.select(kind))
        with bar(facts, self._count_rows(), Phrase("report.bar.reading")) as tracked:
            return list(tracked)

    def _count_rows(self) -> int:
        counts = " + ".join(f"(SELECT count(*) FROM {table})" for table in FACTS)
        (only_row,) = self.query(f"SELECT {counts}")
        return int(only_row[0])

    @property
    def has_answers(self) -> bool:
        return bool(self.query("SELECT 1 FROM answers LIMIT 1"))
