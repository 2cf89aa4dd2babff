"""Which backup to advise after a loss: the one with the most answers that no reset has cleared.

A reset leaves a mark in the log, and in the numbered copy that it makes of what it clears. Earlier
releases left none in the copy, so the copy is found by where it ends.
"""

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
    uncleared = {backup.path: set(backup.answers) for backup in found}
    for reset in {reset for backup in found for reset in backup.resets}:
        # A backup from after the reset has cleared answers only if they were brought back.
        earlier = [each for each in found if _is_from_before(reset, each, numbered)]
        if earlier:
            cleared = max(earlier, key=lambda backup: backup.end).answers
            for backup in earlier:
                uncleared[backup.path] -= cleared
    worth_advising = [backup for backup in found if uncleared[backup.path]]
    return max(worth_advising, key=lambda backup: len(uncleared[backup.path]), default=None)


def _is_from_before(reset: int, backup: Backup, numbered: Sequence[Path]) -> bool:
    is_the_resets_copy = backup.end == reset and backup.path in numbered
    return is_the_resets_copy or backup.end < reset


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
