"""Reading rows of any format as facts. Those of formats 1 and 2 are handed to `old_formats`."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable
from pathlib import Path

from trainer.errors import AduqError
from trainer.store.database import FORMAT, OLD_ANSWERS
from trainer.store.facts import FACTS, Answer, Fact, Review, Row, TableRow
from trainer.store.schema import COLUMNS

LAST_OLD_FORMAT = 2
"""It only added to format 1, so it reads the rows of both."""

Reject = Callable[[AduqError], None]
"""A function that is told of each row that makes no sense. It may raise, to refuse them all."""


def columns_in(version: int) -> dict[str, list[str]]:
    """Return the tables of a database in some format, each with its columns in order."""
    if version == FORMAT:
        return COLUMNS
    from trainer.store import old_formats  # It is slow to import, and seldom needed.

    return old_formats.columns_in(version)


def fields_in(version: int) -> dict[str, list[str]]:
    """Return the lists of an export in some format, each with the fields of its rows."""
    if version == FORMAT:
        return COLUMNS
    from trainer.store import old_formats

    return old_formats.fields_in(version)


def format_with(tables: Collection[str]) -> int:
    """Return the format to read a database as, from the names of its tables."""
    if Answer.table in tables:
        return FORMAT
    has_lost_its_answers = Review.table in tables and OLD_ANSWERS not in tables
    return FORMAT if has_lost_its_answers else LAST_OLD_FORMAT


def to_facts(
    version: int, rows: Iterable[TableRow], home: Path, reject: Reject, after: int = 0
) -> list[Fact]:
    """Return the facts in some rows. `home` is the data folder, with the learner's own lessons.

    Old places and settings had no order, so they are put in the sequence just `after` a number.
    """
    if version == FORMAT:
        facts: list[Fact] = []
        _read_each(rows, lambda table, row: facts.append(_read_fact(table, row)), reject)
        return facts
    from trainer.store.old_formats import OldRows

    old_rows = OldRows(home, after)
    _read_each(rows, old_rows.add, reject)
    return old_rows.facts()


def _read_fact(table: str, row: Row) -> Fact:
    if table not in FACTS:
        raise AduqError("not-an-export")
    return FACTS[table].read(row)


def _read_each(rows: Iterable[TableRow], read: Callable[[str, Row], None], reject: Reject) -> None:
    numbers = Counter[str]()
    for table, row in rows:
        numbers[table] += 1
        try:
            read(table, row)
        except AduqError as error:
            reject(AduqError("in-record", table=table, number=numbers[table], cause=error))
