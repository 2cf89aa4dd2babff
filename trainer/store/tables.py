"""The statements that read and write records, and that migrate a database of format 1."""

import sqlite3
from collections.abc import Iterable, Iterator

from trainer.game.attempts import Attempt
from trainer.store import database
from trainer.store.records import Record, merge
from trainer.store.rows import TABLES, Reader, Row, columns_in, to_row, upgrade


def select(db: sqlite3.Connection, table: str, clause: str = "", *values: object) -> Iterator[Row]:
    columns = TABLES[table].columns
    for row in db.execute(f"SELECT {', '.join(columns)} FROM {table} {clause}", values):
        yield dict(zip(columns, row, strict=True))


def add(db: sqlite3.Connection, records: Iterable[Record], *, newer: bool = False) -> int:
    """Merge records into the file, and return how many of them were new answers.

    A stored row that cannot be read gives way to a good copy of itself.
    """
    answers = 0
    for record in records:
        table, row = to_row(record)
        key = next(iter(row))
        stored = next(
            Reader().records(table, [*select(db, table, f"WHERE {key} = ?", row[key])]), None
        )
        if (kept := merge(stored, record, newer=newer)) != stored:
            _insert(db, table, row if kept is record else to_row(kept)[1])
            answers += isinstance(record, Attempt)
    return answers


def _insert(db: sqlite3.Connection, table: str, row: Row) -> None:
    names, places = ", ".join(row), ", ".join("?" * len(row))
    db.execute(f"INSERT OR REPLACE INTO {table} ({names}) VALUES ({places})", [*row.values()])


def check_columns(db: sqlite3.Connection, version: int) -> None:
    """Let SQLite raise an error if a table or a column of this format is missing."""
    tables = columns_in(version)
    if version > 1:
        tables["attempts"] = ["n", *tables["attempts"]]
        tables |= {"snapshots": ["version", "state"], "edition": ["stamp", "resets"]}
    for table, columns in tables.items():
        db.execute(f"SELECT {', '.join(columns)} FROM {table} LIMIT 0")


def migrate(db: sqlite3.Connection) -> None:
    """Rebuild the tables within the caller's transaction, so that a kill leaves format 1 whole."""
    old = {}
    for table, columns in columns_in(1).items():
        rows = db.execute(f"SELECT {', '.join(columns)} FROM {table} ORDER BY rowid")
        old[table] = [dict(zip(columns, row, strict=True)) for row in rows]
    for table in (*old, "snapshots"):
        db.execute(f"DROP TABLE IF EXISTS {table}")
    database.create_tables(db)
    for table in old:
        for row in upgrade(table, old[table]):
            _insert(db, table, row)
