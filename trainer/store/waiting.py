"""Facts that the database could not take, kept in files beside it until it can.

A line of such a file is a table's name, a row and the format's number.
"""

import json
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from trainer.files.atomic import atomic_write
from trainer.game.attempts import new_id
from trainer.store.database import FORMAT
from trainer.store.facts import Fact, Row
from trainer.store.profiles import Profile


def set_aside(facts: Iterable[Fact], database: Path) -> Path:
    """Write facts to a file of their own. That never changes, so any process may deliver it."""
    path = database.with_name(f"unsaved-{time.time_ns():020}-{new_id()}.jsonl")
    with atomic_write(path, like=database) as draft:
        draft.write_text(
            "".join(json.dumps([f.table, f.row, FORMAT]) + "\n" for f in facts), "utf-8"
        )
    return path


def files(profile: Profile) -> list[Path]:
    return sorted(profile.folder.glob("unsaved-*.jsonl"))


def lines_in(paths: Iterable[Path]) -> list[tuple[int, str, Row]]:
    """Return the format, table and row of every line that is whole."""
    from trainer.store.upgrade import UNNUMBERED

    found: list[tuple[int, str, Row]] = []
    for line in (line for path in paths for line in _read(path).splitlines()):
        with suppress(ValueError, RecursionError):
            match json.loads(line):
                case [str(table), dict(row), *number]:
                    found.append((FORMAT if number == [FORMAT] else UNNUMBERED, table, row))
    return found


def collect(profile: Profile) -> tuple[list[Path], list[Fact]]:
    """Return the files that are waiting and can be read, and their facts, the oldest first."""
    if not (paths := [path for path in files(profile) if _read(path)]):
        return [], []
    from trainer.store.upgrade import to_facts

    return paths, to_facts(lines_in(paths), profile.home, lambda _: None, time.time_ns() // 1000)


def _read(path: Path) -> bytes:
    with suppress(OSError):  # Another process may have just delivered it.
        return path.read_bytes()
    return b""
