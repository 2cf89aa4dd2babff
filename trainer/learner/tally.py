"""The tally: how often a learner has been right lately, and how fast."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from trainer.store.log import Log

READING = range(250, 60_000)
"""Milliseconds. A quicker answer was not read from the tiles, and a slower had a break in it."""


class Mark(NamedTuple):
    """What a tally has of one answer."""

    correct: bool
    milliseconds: int
    hand_count: int  # How many had to be added up.


class Tally(tuple[Mark, ...]):
    """Some answers, the newest first."""

    __slots__ = ()

    @property
    def results(self) -> list[bool]:
        return [mark.correct for mark in self]

    @property
    def right(self) -> int:
        return sum(self.results)

    @property
    def missed(self) -> int:
        return len(self) - self.right

    @property
    def known(self) -> float:
        """The share that was right, counting one miss more than was seen, which may yet come."""
        return self.right / (len(self) + 1)

    @property
    def seconds(self) -> list[float]:
        """For each right answer with no break in it, the time that a hand took."""
        read = (mark for mark in self if mark.correct and mark.milliseconds in READING)
        return [mark.milliseconds / 1000 / max(mark.hand_count, 1) for mark in read]


def tally(log: Log, *subjects: str, last: int, replays: bool = False, **columns: object) -> Tally:
    """Sum up the latest answers on some subjects that had no hint.

    Only those count that have the values in `columns`, or with `after`, a later place in the log.
    """
    tests = ("sequence > ?" if name == "after" else f"{name} = ?" for name in columns)
    marks = (
        "coalesce(correct, 0) = 1, CAST(milliseconds AS INTEGER), CAST(hands AS INTEGER), sequence"
    )
    where = " AND ".join(["hinted = 0", *tests])
    selects = [
        f"SELECT {marks} FROM answers WHERE {column} = ? AND replay = {replay} AND {where}"
        for column in ("subject", "second_subject")
        for replay in range(1 + replays)
    ]
    values = [each for s in subjects for _ in selects for each in (s, *columns.values())]
    query = " UNION ALL ".join(selects * len(subjects)) + " ORDER BY sequence DESC LIMIT ?"
    return Tally(Mark(bool(c), ms or 0, n or 1) for c, ms, n, _ in log.query(query, *values, last))


class Score(NamedTuple):
    """So many right of so many."""

    right: int = 0
    of: int = 0


class Totals(NamedTuple):
    """The counts of everything in the log."""

    graded: Score
    hinted: int
    self_rated: Score


def totals(log: Log) -> Totals:
    # A rating that was reversed no longer stands.
    standing = "id NOT IN (SELECT corrects FROM answers WHERE ask = 'rating')"
    tests = (
        "NOT correct AND ask != 'rating'",
        "hinted",
        "ask = 'rating'",
        f"ask = 'rating' AND {standing}",
        f"ask = 'rating' AND {standing} AND correct",
    )
    counts = ", ".join(f"(SELECT count(*) FROM answers WHERE {test})" for test in tests)
    ((everything, wrong, hinted, ratings, cards, had),) = log.query(
        f"SELECT (SELECT count(*) FROM answers), {counts}"
    )
    graded = everything - ratings
    return Totals(Score(graded - wrong, graded), hinted, Score(had, cards))


def count(log: Log, subject: str) -> int:
    """Return how many answers a tally of a subject could draw on."""
    query = "SELECT count(*) FROM answers WHERE {} = ?1 AND hinted = 0 AND replay = 0"
    both = " UNION ALL ".join(map(query.format, ("subject", "second_subject")))
    return sum(n for (n,) in log.query(both, subject))


def by_day(log: Log, days: Iterable[date]) -> list[Score]:
    """Return the score of the graded answers on each of some days."""
    texts = [day.isoformat() for day in days]
    rows = log.query(
        "SELECT day, total(correct = 1), count(*) FROM answers"
        " WHERE day >= ? AND ask != 'rating' GROUP BY day",
        min(texts),
    )
    scores = {day: Score(int(right), answers) for day, right, answers in rows}
    return [scores.get(day, Score()) for day in texts]
