"""When a skill is due again. FSRS gets one rating per skill per study day.

Days are ordinals of the learner's local dates, and FSRS sees only the gap between two of them,
so time zones never reach it.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

_GOOD, _HARD = 0.85, 0.6  # The share of a day's answers that must be right for each rating.
_LONGEST_DAYS = 180


@dataclass
class Memory:
    """One skill's schedule, with the tally of the study day in hand."""

    day: int  # The current study day.
    latest: int  # The latest day ever seen, which is later than `day` after a clock is set back.
    gap: int = 0  # Days from the study day before.
    right: int = 0
    answers: int = 0
    rating: str = ""
    before: list[float] | None = None  # Stability and difficulty as the day began,
    after: list[float] | None = None  # and as its rating so far leaves them.
    interval: int = 0

    @property
    def due(self) -> int:
        return self.day + self.interval

    def is_due(self, today: int) -> bool:
        """Whether a review is due. A study day far ahead is a wrong clock's, and is ignored."""
        return today >= self.due or today < self.day - 1

    def observe(self, day: int, correct: bool) -> None:
        gap = day - (self.latest if day >= self.latest else self.day)
        if gap > 0:
            self.gap, self.before = gap, self.after
            self.right, self.answers, self.rating = 0, 0, ""
        self.day, self.latest = day, max(day, self.latest)
        self.right += correct
        self.answers += 1
        share = self.right / self.answers
        rating = "Good" if share >= _GOOD else "Hard" if share >= _HARD else "Again"
        if rating != self.rating:
            self.rating = rating
            self.after, self.interval = _schedule(self.before, self.gap, rating)


def _schedule(before: list[float] | None, gap: int, rating: str) -> tuple[list[float], int]:
    """Ask FSRS for the new stability and difficulty, and the days until the next review."""
    from fsrs import Card, Rating, Scheduler, State  # noqa: PLC0415 (home does not need it)

    now = datetime(2000, 1, 1, tzinfo=UTC)
    card = Card(card_id=1, due=now)
    if before:
        card.state, card.step = State.Review, None
        card.stability, card.difficulty = before
        card.last_review = now - timedelta(days=min(gap, 2 * _LONGEST_DAYS))
    scheduler = Scheduler(
        learning_steps=(),
        relearning_steps=(),
        maximum_interval=_LONGEST_DAYS,
        enable_fuzzing=False,
    )
    card, _ = scheduler.review_card(card, Rating[rating], now)
    assert card.stability is not None
    assert card.difficulty is not None
    return [card.stability, card.difficulty], (card.due - now).days
