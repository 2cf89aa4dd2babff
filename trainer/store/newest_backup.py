"""Which backup to advise after a loss: the newest that has answers."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from datetime import datetime
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.store import backups, database
from trainer.store.facts import count_answers
from trainer.store.profiles import Profile


class Backup(NamedTuple):
    """A backup that has answers."""

    path: Path
    answers: int
    written: datetime

    @property
    def day(self) -> str:
        """The date in its name or, for a numbered one, the date when it was written."""
        return backups.day_in_name(self.path) or self.written.date().isoformat()


def newest_backup(profile: Profile) -> Backup | None:
    """Return the newest backup that has answers, if there is one.

    Dated ones are compared by their names, which stay true when a folder is copied. A numbered one
    has no date but its file's, so it is compared with the newest dated one by that.
    """
    latest_dated = islice(_with_answers(reversed(backups.all_dated(profile)), profile), 1)
    numbered = _with_answers(backups.all_numbered(profile.database, "*backup"), profile)
    return max([*latest_dated, *numbered], key=lambda backup: backup.written, default=None)


def _with_answers(paths: Iterable[Path], profile: Profile) -> Iterator[Backup]:
    for path in paths:
        with suppress(AduqError, OSError):
            if answers := _count_answers(path, profile):
                written = datetime.fromtimestamp(path.stat().st_mtime).astimezone()
                yield Backup(path, answers, written)


def _count_answers(path: Path, profile: Profile) -> int:
    """Count a sound backup's answers by a query, which is quick, and any other's one by one."""
    with suppress(*database.READ_ERRORS), closing(database.peek(path)) as db:
        (count,) = db.execute("SELECT count(id) FROM answers NOT INDEXED").fetchone()
        return int(count)
    from trainer.store.salvage import salvage  # It is seldom needed.

    return count_answers(salvage(path, profile).facts)
