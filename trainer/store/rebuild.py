"""Rebuilding a database from the facts that can be read of it, after keeping a copy of it."""

import filecmp
import shutil
import sqlite3
from contextlib import closing, suppress
from itertools import zip_longest
from pathlib import Path

from trainer.errors import AduqError
from trainer.files.atomic import atomic_write
from trainer.store import backups, database, old_formats, salvage, waiting
from trainer.store.database_file import DatabaseFile, UnusableError, check_columns
from trainer.store.facts import count_answers
from trainer.store.profiles import Profile
from trainer.store.progress_bar import ProgressBar
from trainer.store.schema import NAMES, create_tables


def upgrade(
    file: DatabaseFile, profile: Profile, wait: float, bar: ProgressBar
) -> AduqError | None:
    """Bring a file to today's format, and return a notice if some rows had to be left out.

    It is all one transaction, so a kill loses nothing. Another tool's tables stay, though one is
    renamed if today's format needs its name.
    """
    with file.transaction(wait, writing=True, check=True, may_be_old=True) as db:
        version = database.format_of(db)
        if version == database.FORMAT:  # Another process was quicker.
            return None
        check_columns(db, old_formats.columns_in(version))
        backup = _back_up_old_format(file, db)
        # Answers that wait beside the file bear on the dates of its reviews.
        rows = [*salvage.read_rows(db, version), *waiting.old_answers(profile)]
        facts, problems = salvage.to_facts(version, rows, profile, bar)
        for table in old_formats.TABLES:
            db.execute(f"DROP TABLE IF EXISTS {table}")
        for table in database.tables_in(db) & NAMES:
            db.execute(f"ALTER TABLE {table} RENAME TO {table}_before_upgrade")
        create_tables(db, facts, bar)
    return AduqError("not-upgraded", n=len(problems), file=backup) if problems else None


def _back_up_old_format(file: DatabaseFile, db: sqlite3.Connection) -> Path:
    """Return a copy of an old file. One that a failed upgrade has left will do."""
    label = f"format-{database.format_of(db)}-backup"
    for earlier in backups.all_numbered(file.path, label):
        with suppress(*database.READ_ERRORS), closing(database.peek(earlier)) as copy:
            if all(ours == theirs for ours, theirs in zip_longest(db.iterdump(), copy.iterdump())):
                return earlier
    return backups.make_numbered(file, label)


def repair(file: DatabaseFile, profile: Profile, bar: ProgressBar) -> AduqError | None:
    """Put what can be read of a damaged file in a new one, and return a notice that says so."""
    before = database.fingerprint(file.path)
    if not file.path.stat().st_size:
        file.create(replace=True)
        return AduqError("emptied", file=file.path)
    try:
        facts = salvage.salvage(file.path, profile, bar).facts
    except AduqError as refusal:
        raise UnusableError(refusal.phrase) from None
    if database.fingerprint(file.path) != before:
        return None  # Another process has repaired it meanwhile, and may have saved to it.
    kept_as = _keep_damaged(file.path)
    file.create(facts, bar, replace=True)
    return AduqError("damaged", file=kept_as, n=count_answers(facts))


def _keep_damaged(path: Path) -> Path:
    """Return a copy of a damaged file, byte for byte. One that a failed repair has left will do."""
    for earlier in backups.all_numbered(path, "damaged"):
        if filecmp.cmp(path, earlier, shallow=False):
            return earlier
    copy = backups.next_numbered(path, "damaged")
    with atomic_write(copy, like=path) as draft:
        shutil.copyfile(path, draft)
    return copy
