"""Records that the database could not take, kept in files beside it until it can."""

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from trainer.errors import AduqError
from trainer.files.atomic import atomic_write
from trainer.game.attempts import new_id
from trainer.store.records import Record
from trainer.store.rows import TABLES, to_row


def set_aside(record: Record, database: Path) -> Path:
    """Write a record to a file of its own. That never changes, so any process may deliver it."""
    path = database.with_name(f"unsaved-{time.time_ns():020}-{new_id()}.jsonl")
    with atomic_write(path, like=database) as draft:
        draft.write_text(json.dumps(to_row(record)) + "\n", "utf-8")
    return path


def collect(folder: Path) -> dict[Path, list[Record]]:
    """Return what is waiting, by file, the oldest first."""
    found = {}
    for path in sorted(folder.glob("unsaved-*.jsonl")):
        with suppress(OSError):
            found[path] = list(_read(path.read_bytes().splitlines()))
    return found


def _read(lines: Iterable[bytes]) -> Iterator[Record]:
    for line in lines:
        with suppress(AduqError, ValueError):  # Release 2.0.0 could leave a line cut short.
            match json.loads(line):
                case [str(table), dict(row)] if table in TABLES and [*row] == TABLES[table].columns:
                    yield TABLES[table].read(row)
