"""The days on which a learner studied."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from trainer.game.attempts import Attempt

_DAY = timedelta(days=1)


@dataclass
class Day:
    """The engine-graded answers of one local day."""

    answers: int = 0
    correct: int = 0
    timed: int = 0  # The answers that had no break in them,
    milliseconds: int = 0  # and how long those took.

    def count(self, attempt: Attempt) -> None:
        self.answers += 1
        self.correct += attempt.correct
        if not attempt.had_break:
            self.timed += 1
            self.milliseconds += attempt.milliseconds


@dataclass
class Calendar:
    """The study days, by ISO date, from which the streak and the charts are drawn."""

    days: dict[str, Day] = field(default_factory=dict)
    flown_over: list[str] = field(default_factory=list)  # Dates lost to a flight east.
    latest: str = ""  # The time of the latest answer, with its zone.

    def visit(self, at: datetime) -> Day:
        self.flown_over += self._skipped(at)
        self.latest = at.isoformat()
        return self.days.setdefault(at.date().isoformat(), Day())

    def _skipped(self, now: datetime) -> list[str]:
        """Dates since the latest answer that have passed only because the time zone changed."""
        if not self.latest:
            return []
        latest = datetime.fromisoformat(self.latest)
        if now.astimezone(latest.tzinfo).date() - latest.date() > _DAY:
            return []
        gap = (now.date() - latest.date()).days
        return [(latest.date() + n * _DAY).isoformat() for n in range(1, gap)]

    def streak(self, now: datetime) -> int:
        """Study days in a row, up to today or, while today is still open, yesterday."""
        excused = {*self.flown_over, *self._skipped(now)}

        def counts(day: date) -> bool:
            return day.isoformat() in self.days

        # Tomorrow counts too: it is where the streak stands after a flight west.
        today = now.date()
        day = next(filter(counts, (today + _DAY, today)), today - _DAY)
        streak = 0
        while counts(day) or day.isoformat() in excused:
            streak += counts(day)
            day -= _DAY
        return streak
