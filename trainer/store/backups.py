"""Copies of the database: numbered ones beside it, and a dated one for each day in `backups/`."""

import re
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from trainer.files.atomic import first_free
from trainer.store import database
from trainer.store.database_file import DatabaseFile
from trainer.store.profiles import Profile
from trainer.store.settings import RESET

DATED_BACKUPS = 5
"""So many of the latest dated backups are always kept."""


def next_numbered(path: Path, label: str) -> Path:
    """Return `progress-LABEL-N.db` beside a database, for the first N that is free."""
    return first_free(lambda number: path.with_stem(f"{path.stem}-{label}-{number}"))


def all_numbered(path: Path, label: str) -> list[Path]:
    return sorted(path.parent.glob(f"{path.stem}-{label}-*{path.suffix}"))


def make_numbered(file: DatabaseFile, label: str = "backup") -> Path:
    """Copy a database, within a transaction of the caller's, and return the copy."""
    backup = next_numbered(file.path, label)
    file.copy_to(backup)
    return backup


def dated(profile: Profile, day: date | str) -> Path:
    return profile.folder / "backups" / f"progress-{day}.db"


def day_in_name(path: Path) -> str | None:
    """Return the date of a dated backup, or None for any other."""
    found = re.fullmatch(r"progress-(\d{4}-\d\d-\d\d)", path.stem)
    return found[1] if found else None


def all_dated(profile: Profile) -> list[Path]:
    """Return the dated backups, the oldest first."""
    pattern = dated(profile, "????-??-??")
    return sorted(pattern.parent.glob(pattern.name))


def may_replace(profile: Profile, day: date) -> bool:
    """Whether each answer of a day's backup is also in the database, or in a numbered backup."""
    numbered = all_numbered(profile.database, "backup")
    return _is_covered(dated(profile, day), by=[profile.database, *numbered])


def is_from_before_a_reset(profile: Profile, day: date) -> bool:
    return _count_resets(dated(profile, day)) < _count_resets(profile.database)


def _count_resets(path: Path) -> int:
    with suppress(*database.READ_ERRORS), closing(database.peek(path)) as db:
        return len(db.execute("SELECT id FROM settings WHERE name = ?", [RESET]).fetchall())
    return 0


def make_dated(profile: Profile, file: DatabaseFile, day: date) -> None:
    """Make a day's backup, within a transaction of the caller's, and remove any that are spare.

    An old backup is spare only if each of its answers is also in a later one, or in a numbered one,
    which is where a reset keeps them.
    """
    newest = dated(profile, day)
    file.copy_to(newest)
    # The newest goes last whatever its date, as the clock may have been set back.
    in_order = [*(path for path in all_dated(profile) if path != newest), newest]
    numbered = all_numbered(file.path, "backup")
    for place, backup in enumerate(in_order[:-DATED_BACKUPS]):
        later = in_order[place + 1 :]
        if _is_covered(backup, by=[*later, *numbered]):
            backup.unlink(missing_ok=True)


def _is_covered(backup: Path, by: list[Path]) -> bool:
    """Whether other backups hold all of this one's answers. One that cannot be read is not."""
    missing = _answer_ids(backup)
    if missing is None:
        return False
    for other in by:
        if not missing:
            break
        missing -= _answer_ids(other) or set()
    return not missing


def all_of(profile: Profile) -> list[Path]:
    """Return the dated backups, the newest first, and then the numbered ones."""
    return [*reversed(all_dated(profile)), *all_numbered(profile.database, "*backup")]


def _answer_ids(path: Path) -> set[str] | None:
    """Return the ids of a backup's answers, or None if they cannot all be read."""
    with suppress(*database.READ_ERRORS), closing(database.peek(path)) as db:
        table = database.answers_table(db)
        # The index of ids could be whole where the answers themselves are not.
        return {answer_id for (answer_id,) in db.execute(f"SELECT id FROM {table} NOT INDEXED")}
    return None
