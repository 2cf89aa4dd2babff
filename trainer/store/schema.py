"""The tables and indexes of today's format, and the one way that facts go into them."""

import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import cache
from itertools import groupby

from trainer.language.translator import Phrase
from trainer.store.database import APPLICATION_ID, FORMAT
from trainer.store.facts import FACTS, Fact
from trainer.store.progress_bar import ProgressBar, no_bar

COLUMNS = {table: list(kind.__struct_fields__) for table, kind in FACTS.items()}
"""Each table, with its columns in order."""

_INDEXES = {
    "in_order": "answers (sequence, timed)",
    "hinted": "answers (ask) WHERE hinted",
    "ratings": "answers (corrects) WHERE ask = 'rating'",
    "by_day": "answers (day, ask, correct)",
    "by_subject": "answers (subject, hinted, replay, sequence)",
    "by_second_subject": "answers (second_subject, hinted, replay, sequence)",
    "by_item": "answers (item, ask, timed, sequence)",
    "by_question": "answers (tiles, ask, seat, sequence)",
    "misses": "answers (tiles, ask, seat, sequence, rules, subject, timed) WHERE NOT correct",
    "hints_by_item": "hints (item)",
    "reviews_by_day": "reviews (subject, day, sequence)",
}
"""With these, what is asked between two keys takes no longer as the log grows."""

NAMES = {*COLUMNS, *_INDEXES}
"""The names that today's format takes up in a database."""


def create_tables(
    db: sqlite3.Connection, facts: Sequence[Fact] = (), bar: ProgressBar = no_bar
) -> None:
    """Create today's tables, and fill them. The indexes come last, as that is quicker."""
    for table, columns in COLUMNS.items():
        db.execute(f"CREATE TABLE {table} ({', '.join(columns)}, UNIQUE (id))")
    insert_many(db, facts, bar)
    for name, columns_and_test in _INDEXES.items():
        db.execute(f"CREATE INDEX {name} ON {columns_and_test}")
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")


def insert(db: sqlite3.Connection, facts: Iterable[Fact]) -> int:
    """Add the facts that are not there yet, and return how many that was.

    The columns are named, as another tool may have added one. Only a repeated id is passed over:
    if a constraint of that tool's refuses a row, that is an error, so that the fact can wait.
    """
    added = 0
    for table, of_one_table in groupby(facts, lambda fact: fact.table):
        columns = ", ".join(COLUMNS[table])
        values = ", ".join(f":{column}" for column in COLUMNS[table])
        is_new = f"NOT EXISTS (SELECT 1 FROM {table} WHERE id = :id)"
        statement = f"INSERT INTO {table} ({columns}) SELECT {values} WHERE {is_new}"
        added += db.executemany(statement, (fact.row for fact in of_one_table)).rowcount
    return added


def insert_many(db: sqlite3.Connection, facts: Sequence[Fact], bar: ProgressBar) -> None:
    """Add facts that may be so many that the wait needs a progress bar."""
    with bar(facts, len(facts), Phrase("report.bar.writing")) as tracked:
        insert(db, tracked)


def is_unaltered(db: sqlite3.Connection) -> bool:
    """Whether our tables are as we made them, with no column, index or trigger added or dropped."""
    return _definitions(db) == _our_definitions()


def _definitions(db: sqlite3.Connection) -> set[str]:
    rows = db.execute("SELECT tbl_name, sql FROM sqlite_master")
    return {sql for table, sql in rows if table in COLUMNS}


@cache
def _our_definitions() -> set[str]:
    with closing(sqlite3.connect(":memory:")) as db:
        create_tables(db)
        return _definitions(db)
