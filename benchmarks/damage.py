"""What is left of a 400-answer database after one flipped bit. Arguments: flips, and the seed.

A row counts as readable if plain SQLite, asked for it by its number, gives it unchanged.
"""

import sqlite3
import sys
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from traceback import print_exc

from benchmarks.history import fill
from benchmarks.report import Report
from trainer.errors import AduqError
from trainer.store.facts import Answer
from trainer.store.importing import read_source
from trainer.store.profile_store import ProfileStore
from trainer.store.profiles import DEFAULT, Profile

ANSWERS = 400


def rows_of(path: Path) -> set[tuple[object, ...]]:
    rows = set()
    with closing(sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True)) as db:
        for number in range(1, ANSWERS + 1):
            with suppress(sqlite3.Error, UnicodeDecodeError):
                rows |= set(db.execute("SELECT * FROM answers WHERE rowid = ?", [number]))
    return rows


def imported_from(path: Path) -> set[str]:
    try:
        return {fact.id for fact in read_source(path, Profile(DEFAULT, path.parent)).facts}
    except AduqError:  # It says that nothing can be read.
        return set()


def kept_in(folder: Path) -> set[str]:
    """The answers that an export would hold, after a start and an orderly end."""
    ProfileStore(Profile(DEFAULT, folder)).close(date.min)
    try:
        records = ProfileStore(Profile(DEFAULT, folder)).facts()
    except AduqError:  # The flip made it look like a later release's, so it is left untouched.
        records = []
    return {record.id for record in records if isinstance(record, Answer)}


def main(flips: int = 300, seed: int = 1000) -> None:
    report, rng = Report(), Random(seed)
    raised, lost, kept = 0, [], []
    with TemporaryDirectory() as name:
        original = fill(Path(name, "sound"), ANSWERS)
        rows = rows_of(original)
        for flip in range(flips):
            data, path = bytearray(original.read_bytes()), Path(name, str(flip), original.name)
            data[rng.randrange(len(data))] ^= 1 << rng.randrange(8)
            path.parent.mkdir()
            path.write_bytes(data)
            readable = {row[-2] for row in rows & rows_of(path)}
            try:
                imported, ids = imported_from(path), kept_in(path.parent)
            except Exception:
                print_exc()
                raised += 1
                continue
            lost.append(len(readable - (ids & imported)))
            kept.append(len(ids))
    report.figure("tracebacks", f"{raised} of {flips}", "0", met=not raised)
    report.figure("readable rows that were lost", str(sum(lost)), "0", met=not any(lost))
    report.figure("answers kept", f"all in {kept.count(ANSWERS)} flips, {min(kept)} at worst")
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
