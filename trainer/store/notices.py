"""What the store has to tell the learner."""

from trainer.errors import AduqError


class Notices:
    """The notices that are still to be shown, and the last thing that was said about saving."""

    def __init__(self) -> None:
        self.pending: list[AduqError] = []  # For an interface to show, and then remove.
        self._about_saving: AduqError | None = None

    def add(self, notice: AduqError) -> None:
        self.pending.append(notice)

    @property
    def has_reported_on_saving(self) -> bool:
        """Whether saving has had any trouble in this run."""
        return self._about_saving is not None

    @property
    def is_saving_in_trouble(self) -> bool:
        return self._about_saving is not None and self._about_saving.code != "saved-after-all"

    def report_saving(self, notice: AduqError, *, even_if_unchanged: bool = False) -> None:
        """Say how saving stands, if that has changed, in place of anything not yet shown."""
        earlier = self._about_saving
        if earlier and earlier.code == notice.code and not even_if_unchanged:
            return
        if earlier in self.pending:
            self.pending.remove(earlier)
        self._about_saving = notice
        self.add(notice)

    def report_skipped_rows(self, count: int) -> None:
        """Say how many rows could not be read, in place of any earlier count."""
        self.pending[:] = [notice for notice in self.pending if notice.code != "skipped"]
        self.add(AduqError("skipped", n=count))
