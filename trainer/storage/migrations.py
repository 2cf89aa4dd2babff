"""From format 1 to format 2, for the rows of an export and for a database in place."""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator

from trainer.engine.rulesets import STANDARD
from trainer.errors import AduqError
from trainer.storage import database
from trainer.storage.records import sequence_after
from trainer.storage.rows import TABLES, Row, read_moment

_ADDED: dict[str, Row] = {
    "settings": {},
    "places": {"mark": "", "owed": ""},
    "results": {"rules": STANDARD.code, "seed": ""},
    "attempts": {"rules": STANDARD.code, "sequence": 0, "corrects": ""},
}


def columns_in(version: int) -> dict[str, list[str]]:
    """The tables of a format, each with its columns."""
    if version > 1:
        return {table: layout.columns for table, layout in TABLES.items()}
    return {
        table: [column for column in TABLES[table].columns if column not in added]
        for table, added in _ADDED.items()
    }


def upgrade(table: str, rows: Iterable[Row]) -> Iterator[Row]:
    """Format 1 knew only the standard rules, and ordered attempts by their time."""
    earlier: Counter[int] = Counter()  # By time, so that attempts at one instant keep their order.
    for old in rows:
        row = old | _ADDED[table]
        if table == "attempts":
            try:
                time = sequence_after(0, read_moment(row))
            except AduqError:
                time = 0  # It is kept, and skipped like any row that cannot be read.
            row["sequence"] = time + earlier[time]
            earlier[time] += 1
        yield row


def migrate(db: sqlite3.Connection) -> None:
    """Rebuild the tables within the caller's transaction, so that a kill leaves format 1 whole."""
    old = columns_in(1)
    for table in old:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    db.execute("DROP TABLE IF EXISTS snapshots")
    database.create_tables(db)
    for table, columns in old.items():
        found = db.execute(f"SELECT {', '.join(columns)} FROM old_{table} ORDER BY rowid")
        rows = upgrade(table, (dict(zip(columns, values, strict=True)) for values in found))
        names = TABLES[table].columns
        places = ", ".join(f":{name}" for name in names)
        db.executemany(f"INSERT INTO {table} ({', '.join(names)}) VALUES ({places})", rows)
        db.execute(f"DROP TABLE old_{table}")
