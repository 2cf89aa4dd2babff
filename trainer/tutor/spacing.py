"""When a skill is due again. FSRS gets one rating for each skill on each study day.

It sees only the gap in days between two ratings, so time zones never reach it.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime, timedelta
from statistics import fmean
from typing import NamedTuple

from fsrs import Card, Rating, Scheduler, State

RECENT = 10  # So many of the latest answers bear on a rating, whatever their day.
_GOOD_TODAY = 0.85  # A good day needs this share of its own answers right,
_GOOD_RECENTLY = 0.8  # and this share of the recent ones.
_LONGEST_DAYS = 180
_LONGEST_GAP = timedelta(days=2 * _LONGEST_DAYS)  # A longer absence counts as this long.
_SCHEDULER = Scheduler(
    learning_steps=(), relearning_steps=(), maximum_interval=_LONGEST_DAYS, enable_fuzzing=False
)


class Memory(NamedTuple):
    """What FSRS makes of a skill at the end of a study day."""

    day: date
    due: date
    stability: float
    difficulty: float


def remember(
    before: Memory | None, day: date, today: Sequence[bool], recent: Sequence[bool]
) -> Memory:
    """Rate a skill by which of a day's answers were right, and which of the `RECENT` ones.

    A day is Good or Again. FSRS takes Hard for a pass, and one right answer may be luck, so either
    would let the interval of a skill that is often missed grow to months.

    >>> day = date(2025, 3, 1)
    >>> remember(None, day, today=[True, True], recent=[True, True]).due
    datetime.date(2025, 3, 3)
    >>> remember(None, day, today=[True, False], recent=[True, False]).due
    datetime.date(2025, 3, 2)
    """
    good = fmean(today) >= _GOOD_TODAY and fmean(recent) >= _GOOD_RECENTLY
    rating = Rating.Good if good else Rating.Again
    now = datetime(2000, 1, 1, tzinfo=UTC)  # Any moment will do, as only the gaps count.
    card = Card(card_id=1, due=now)
    if before:
        card.state = State.Review
        card.step = None
        card.stability = before.stability
        card.difficulty = before.difficulty
        card.last_review = now - min(day - before.day, _LONGEST_GAP)
    card, _ = _SCHEDULER.review_card(card, rating, now)
    assert card.stability is not None
    assert card.difficulty is not None
    return Memory(day, day + (card.due - now), card.stability, card.difficulty)
