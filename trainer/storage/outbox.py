"""Records that the database could not take, kept in a file beside it until it can."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from trainer.errors import AduqError
from trainer.questions.attempts import new_id
from trainer.storage.records import Record
from trainer.storage.rows import TABLE_OF, TABLES, to_row


class Outbox:
    """A record a line. Each copy of the program has its own file, and delivers any it finds."""

    def __init__(self, folder: Path) -> None:
        self._own = folder / f"unsaved-{new_id()}.jsonl"
        self._found: dict[Path, int] = {}  # With the size of each when it was read.

    def put(self, record: Record) -> bool:
        """Whether it could be kept."""
        line = json.dumps([TABLE_OF[type(record)], to_row(record)])
        try:
            with self._own.open("a", encoding="utf-8") as file:
                file.write(f"\n{line}")  # Newline first, in case a line before was cut short.
        except OSError:
            return False
        return True

    def collect(self) -> list[Record]:
        """What other runs have left."""
        records = []
        for path in self._own.parent.glob("unsaved-*.jsonl"):
            with suppress(OSError):
                data = path.read_bytes()
                self._found[path] = len(data)
                records += _read(data.splitlines())
        return records

    def delivered(self) -> None:
        """Remove the files, but not one that has grown since it was read."""
        with suppress(OSError):
            self._own.unlink(missing_ok=True)
        while self._found:
            path, size = self._found.popitem()
            with suppress(OSError):
                if path.stat().st_size == size:
                    path.unlink()


def _read(lines: Iterable[bytes]) -> list[Record]:
    records = []
    for line in lines:
        with suppress(AduqError, ValueError):
            match json.loads(line):
                case [str(table), dict(row)] if table in TABLES and [*row] == TABLES[table].columns:
                    records.append(TABLES[table].read(row))
    return records
