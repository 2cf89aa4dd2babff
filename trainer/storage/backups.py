"""Copies of the database."""

import sqlite3
from contextlib import closing
from datetime import date
from itertools import count
from pathlib import Path

from trainer.questions.attempts import new_id
from trainer.storage import database

KEPT = 5  # Dated backups.


def spare_name(path: Path, label: str) -> Path:
    """`progress-LABEL-N.db`, for the first N that is free."""
    names = (path.with_name(f"{path.stem}-{label}-{n}{path.suffix}") for n in count(1))
    return next(name for name in names if not name.exists())


def copy(path: Path, target: Path) -> Path:
    """Call it within a transaction on the file. Half a copy never gets the target's name."""
    target.parent.mkdir(exist_ok=True)
    draft = target.with_name(f"{target.name}.{new_id()}.part")
    try:
        with (
            closing(database.connect(path)) as source,
            closing(sqlite3.connect(draft)) as backup,
        ):
            source.execute("PRAGMA user_version")  # The backup would wait on a lock for ever.
            source.backup(backup)
            backup.execute("PRAGMA journal_mode = DELETE")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
    return target


def dated_name(path: Path, day: date) -> Path:
    return path.parent / "backups" / f"{path.stem}-{day}{path.suffix}"


def dated(path: Path) -> list[Path]:
    """The automatic backups, the oldest first."""
    return sorted((path.parent / "backups").glob(f"{path.stem}-????-??-??{path.suffix}"))


def prune(path: Path, newest: Path) -> None:
    others = [backup for backup in dated(path) if backup != newest]
    for backup in others[: 1 - KEPT]:
        backup.unlink(missing_ok=True)
