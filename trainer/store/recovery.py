"""Making a database usable again: creating it, upgrading it or repairing it."""

import os
from collections.abc import Callable

from trainer.command_line import command_line
from trainer.errors import AduqError
from trainer.language.translator import Phrase
from trainer.store import backups
from trainer.store.database_file import (
    DamagedError,
    DatabaseFile,
    LockedError,
    MissingError,
    OldFormatError,
    UnusableError,
    as_unusable,
)
from trainer.store.newest_backup import newest_backup
from trainer.store.notices import Notices
from trainer.store.profiles import Profile
from trainer.store.progress_bar import ProgressBar


class Recovery:
    """Puts right one profile's file, and says what was lost.

    An upgrade or a repair can be slow, and copies the whole file. So one that fails, as it does on
    a full disk, is not tried again in the same run.
    """

    def __init__(
        self, profile: Profile, file: DatabaseFile, notices: Notices, bar: ProgressBar
    ) -> None:
        self._profile = profile
        self._file = file
        self._notices = notices
        self._bar = bar
        self._failure: UnusableError | None = None  # Why rebuilding the file has failed.
        self.has_reported_loss = False

    def recover_from(self, fault: UnusableError, wait: float) -> None:
        """Put a fault right, so that a transaction can be tried again, or else raise one."""
        if isinstance(fault, MissingError):
            self._create()
        elif isinstance(fault, OldFormatError):
            self._unless_it_has_failed(lambda: self._upgrade(wait))
        elif isinstance(fault, DamagedError):
            self._unless_it_has_failed(self._repair)
        else:
            raise fault

    def report_if_deleted(self) -> None:
        """Say that the file is gone, if backups show that there was one."""
        if not self.has_reported_loss and backups.all_of(self._profile):
            self._report_loss(AduqError("deleted", file=self._file.path))

    def _create(self) -> None:
        self.report_if_deleted()
        with as_unusable():
            self._profile.create()
            self._file.create(replace=False)

    def _unless_it_has_failed(self, rebuild: Callable[[], None]) -> None:
        if self._failure:
            raise self._failure
        # This stands if the learner interrupts it, so that leaving does not start it over.
        self._failure = UnusableError(Phrase("error.interrupted"))
        try:
            with as_unusable():
                rebuild()
        except UnusableError as failure:
            # To find a lock has cost nothing, and it may soon be gone.
            self._failure = None if isinstance(failure, LockedError) else failure
            raise
        self._failure = None

    def _upgrade(self, wait: float) -> None:
        from trainer.store.rebuild import upgrade  # It is seldom needed.

        try:
            notice = upgrade(self._file, self._profile, wait, self._bar)
        except DamagedError:
            self._repair()
            return
        if notice:
            self._notices.add(notice)

    def _repair(self) -> None:
        from trainer.store.rebuild import repair

        if notice := repair(self._file, self._profile, self._bar):
            self._report_loss(notice)

    def _report_loss(self, notice: AduqError) -> None:
        """Give a notice, the command that brings back the newest backup, and where the rest are."""
        self.has_reported_loss = True
        self._notices.add(notice)
        backup = newest_backup(self._profile)
        if not backup:
            return
        command = command_line("progress", "import", os.fspath(backup.path), *self._profile.flags)
        self._notices.add(
            AduqError("try-backup", day=backup.day, n=backup.answers, command=command)
        )
        others = [path for path in backups.all_of(self._profile) if path != backup.path]
        if folders := sorted({path.parent for path in others}):
            self._notices.add(AduqError("other-backups", folders=folders))
