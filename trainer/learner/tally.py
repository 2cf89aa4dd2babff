"""The tally: how often a learner has been right lately, and how fast."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from itertools import product
from typing import NamedTuple

from trainer.learner.miscounts import miscounts_among
from trainer.store.log import Log

READING = range(250, 60_000)
"""Milliseconds. A quicker answer was not read from the tiles, and a slower had a break in it."""

_SUBJECT_COLUMNS = ("subject", "second_subject")  # An answer can count towards two skills.


class Mark(NamedTuple):
    """What a tally has of one answer."""

    correct: bool
    milliseconds: int
    hand_count: int  # How many had to be added up.


class Tally(tuple[Mark, ...]):
    """Some answers, the newest first.

    Here are a right pick between two hands in three seconds, a miss, and a value in one second:

    >>> answers = Tally([Mark(True, 3000, 2), Mark(False, 900, 1), Mark(True, 1000, 1)])
    >>> answers.right, answers.missed, answers.known
    (2, 1, 0.5)
    >>> answers.seconds
    [1.5, 1.0]
    """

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
    """Return the latest answers on some subjects that had no hint, up to `last` of them.

    A wrong pick that came of a miscount is left out, as its wrong value is counted.

    Any other keyword narrows the search. `day="2026-03-02"` keeps the answers with that value in
    that column, and `after=7` keeps those that come later in the log than sequence number 7.
    """
    limit = last
    while True:
        marks = _latest_marks(log, subjects, limit, replays, columns)
        missed = ", ".join(str(rowid) for rowid, mark in marks.items() if not mark.correct)
        miscounts = miscounts_among(log, f"miss.rowid IN ({missed})") if missed else set()
        kept = [mark for rowid, mark in marks.items() if rowid not in miscounts]
        if len(kept) >= last or len(marks) < limit:
            return Tally(kept[:last])
        limit *= 2


def _latest_marks(
    log: Log, subjects: Sequence[str], limit: int, replays: bool, columns: Mapping[str, object]
) -> dict[int, Mark]:
    """Return the answers that `tally` chooses among, by rowid and with the newest first."""
    conditions = ["hinted = 0"]
    for name in columns:
        conditions.append("sequence > ?" if name == "after" else f"{name} = ?")
    where = " AND ".join(conditions)
    mark = "coalesce(correct, 0) = 1, CAST(milliseconds AS INTEGER), CAST(hands AS INTEGER)"
    fields = f"rowid, {mark}, sequence"
    replay_values = (0, 1) if replays else (0,)

    # With a SELECT for each case, and no OR, SQLite can read each from an index and stop early.
    selects = []
    values: list[object] = []
    for subject, column, replay in product(subjects, _SUBJECT_COLUMNS, replay_values):
        selects.append(
            f"SELECT {fields} FROM answers WHERE {column} = ? AND replay = {replay} AND {where}"
        )
        values += [subject, *columns.values()]
    query = " UNION ALL ".join(selects) + " ORDER BY sequence DESC LIMIT ?"
    return {
        rowid: Mark(bool(correct), milliseconds or 0, hand_count or 1)
        for rowid, correct, milliseconds, hand_count, _ in log.query(query, *values, limit)
    }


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
    """Count the graded answers, those that had a hint, and the flash cards."""
    # A rating that was reversed no longer stands.
    stands = "id NOT IN (SELECT corrects FROM answers WHERE ask = 'rating')"
    ((everything, wrong, hinted, ratings, cards, right_cards),) = log.query(
        f"""SELECT
            (SELECT count(*) FROM answers),
            (SELECT count(*) FROM answers WHERE NOT correct AND ask != 'rating'),
            (SELECT count(*) FROM answers WHERE hinted),
            (SELECT count(*) FROM answers WHERE ask = 'rating'),
            (SELECT count(*) FROM answers WHERE ask = 'rating' AND {stands}),
            (SELECT count(*) FROM answers WHERE ask = 'rating' AND {stands} AND correct)"""
    )
    graded = everything - ratings
    return Totals(
        graded=Score(right=graded - wrong, of=graded),
        hinted=hinted,
        self_rated=Score(right=right_cards, of=cards),
    )


def count(log: Log, subject: str) -> int:
    """Return how many answers a tally of a subject could draw on."""
    answers = 0
    for column in _SUBJECT_COLUMNS:
        which = f"miss.{column} = ? AND miss.hinted = 0 AND miss.replay = 0"
        ((stored,),) = log.query(f"SELECT count(*) FROM answers AS miss WHERE {which}", subject)
        answers += stored - len(miscounts_among(log, which, subject))
    return answers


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
