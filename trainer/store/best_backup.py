"""Which backup to advise after a loss: the one with the most answers that no reset has cleared."""

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.store import backups, database
from trainer.store.facts import Answer, Setting
from trainer.store.profiles import Profile
from trainer.store.settings import RESET


class Backup(NamedTuple):
    """What can be read of a backup. The numbers are places in the log's sequence."""

    path: Path
    answers: set[str]  # Their ids.
    resets: set[int]
    end: int  # Its latest answer or reset.


def best_backup(profile: Profile) -> Backup | None:
    """Return the backup with the most answers that the learner has not chosen to clear, if any."""
    found = [_read(path, profile) for path in backups.all_of(profile)]
    numbered = backups.all_numbered(profile.database, "backup")
    resets = {reset for backup in found for reset in backup.resets}
    copies = _copies_made_by(resets, [backup for backup in found if backup.path in numbered])

    def count_uncleared(backup: Backup) -> int:
        answers = backup.answers
        for reset, copy in copies.items():
            # A backup from after a reset has those answers only if they were brought back.
            if backup is copy or backup.end < reset:
                answers = answers - copy.answers
        return len(answers)

    return max(filter(count_uncleared, found), key=count_uncleared, default=None)


def _copies_made_by(resets: set[int], numbered: Sequence[Backup]) -> dict[int, Backup]:
    """Return the copy that each reset made of what it cleared: the last that ends no later."""
    copies = {}
    for reset in resets:
        if earlier := [backup for backup in numbered if backup.end <= reset]:
            copies[reset] = max(earlier, key=lambda backup: backup.end)
    return copies


def _read(path: Path, profile: Profile) -> Backup:
    """Read a sound backup by queries, which is quick, and any other fact by fact."""
    with suppress(*database.READ_ERRORS), closing(database.peek(path)) as db:
        place = "coalesce(CAST(sequence AS INTEGER), 0)"
        answers = dict(db.execute(f"SELECT id, {place} FROM answers NOT INDEXED"))
        resets = db.execute(f"SELECT {place} FROM settings WHERE name = ?", [RESET])
        return _backup(path, answers, {reset for (reset,) in resets})
    from trainer.store.salvage import salvage  # It is seldom needed.

    with suppress(AduqError, OSError):
        facts = salvage(path, profile).facts
        answers = {fact.id: fact.sequence for fact in facts if isinstance(fact, Answer)}
        settings = [fact for fact in facts if isinstance(fact, Setting)]
        return _backup(path, answers, {fact.sequence for fact in settings if fact.name == RESET})
    return _backup(path, {}, set())


def _backup(path: Path, answers: dict[str, int], resets: set[int]) -> Backup:
    return Backup(path, set(answers), resets, end=max([0, *answers.values(), *resets]))
