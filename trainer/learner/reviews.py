"""When each skill is due, and the streak, which a day with nothing due does not break."""

from contextlib import suppress
from datetime import date, datetime, timedelta

from trainer.game.rulesets import Ruleset
from trainer.game.skills import skills_of, subject_of
from trainer.learner.history import finished_exams
from trainer.learner.tally import tally
from trainer.store.facts import Answer, Review, RunOutcome
from trainer.store.log import Log

_DAY = timedelta(days=1)
_MOST_IN_A_DAY = 1000  # Answers on one skill that bear on its rating.


def _latest(log: Log, subject: str, until: date) -> Review | None:
    """Return the review of a skill that stood at the end of a day.

    Going by the day, and not by the order of the log, leaves out what a wrong clock wrote.
    """
    where = "subject = ? AND day <= ?"
    order = "day DESC, sequence DESC LIMIT 1"
    return next(log.select(Review, where, subject, until.isoformat(), order=order), None)


def rate(log: Log, subject: str, today: date) -> Review | None:
    """Ask FSRS when a skill is due again, if it has had any answers today."""
    from trainer.tutor.spacing import RECENT, Memory, remember  # Home needs no FSRS.

    day = today.isoformat()
    # Knowing where the day starts keeps the tally from reading back through the whole log.
    ((start,),) = log.query("SELECT min(+sequence) - 1 FROM answers WHERE day = ?", day)
    todays = tally(log, subject, last=_MOST_IN_A_DAY, replays=True, day=day, after=start)
    if not todays:
        return None
    recent = tally(log, subject, last=RECENT, replays=True)
    before = None
    if last := _latest(log, subject, today - _DAY):
        before = Memory(last.day, last.due, last.stability, last.difficulty)
    after = remember(before, today, todays.results, recent.results)
    return Review(subject, after.day, after.due, after.stability, after.difficulty)


def due_dates(log: Log, rules: Ruleset, today: date) -> dict[str, date]:
    """Return when each skill that has been practised is due, the soonest first."""
    dates = {}
    for skill in skills_of(rules):
        subject = subject_of(skill, rules)
        if review := _latest(log, subject, today + _DAY):  # A flight west can repeat a day.
            dates[skill] = review.due
        elif _latest(log, subject, date.max):  # Only under a clock that was far ahead.
            dates[skill] = today
    soonest_first = sorted(dates, key=lambda skill: dates[skill])
    return {skill: dates[skill] for skill in soonest_first}


def due(log: Log, rules: Ruleset, today: date) -> list[str]:
    """Return the skills to review, the longest overdue first."""
    return [skill for skill, day in due_dates(log, rules, today).items() if day <= today]


def next_review(log: Log, rules: Ruleset, today: date) -> date | None:
    return min(due_dates(log, rules, today).values(), default=None)


def streak(log: Log, rules: Ruleset, now: datetime) -> int:
    """Count the study days in a row, up to today or, while today is still open, yesterday."""
    count = 0
    later_day = now.date()
    # Tomorrow counts too: it is where the streak stands after a flight west.
    for day in _study_days(log, until=now.date() + _DAY):
        has_gap = later_day - day > _DAY
        if has_gap and not _was_nothing_due(log, rules, day, later_day):
            came_back_at = _first_answer(log, later_day, "sequence") if count else now
            if not _is_gap_of_time_zones(log, day, came_back_at):
                break
        count += 1
        later_day = day
    return count


def _study_days(log: Log, until: date) -> list[date]:
    """Return the days that have an answer, up to and including one, the latest first."""
    # Stepping from each day to the one before it saves reading every answer.
    query = """WITH RECURSIVE days (day) AS (
        SELECT ? UNION ALL
        SELECT (SELECT max(day) FROM answers WHERE day < days.day) FROM days WHERE day IS NOT NULL
    ) SELECT day FROM days LIMIT -1 OFFSET 1"""
    days = []
    for (text,) in log.query(query, str(until + _DAY)):
        with suppress(TypeError, ValueError):  # The last is null, and a spoilt row has no day.
            days.append(date.fromisoformat(text))
    return days


def _is_gap_of_time_zones(log: Log, left: date, came_back_at: datetime | None) -> bool:
    """Whether no day was skipped by the clock of the place that was left, as on a flight east."""
    left_at = _first_answer(log, left, "sequence DESC")
    if not left_at or not came_back_at:
        return False
    day_in_old_zone = came_back_at.astimezone(left_at.tzinfo).date()
    return day_in_old_zone - left <= _DAY


def _was_nothing_due(log: Log, rules: Ruleset, left: date, back: date) -> bool:
    """Whether the path asked nothing between two days: the exam was passed, and nothing was due."""
    exams = [exam for exam in finished_exams(log, rules) if exam.at.date() <= left]
    if not exams or exams[-1].outcome is not RunOutcome.PASSED:
        return False
    reviews = (_latest(log, subject_of(skill, rules), left) for skill in skills_of(rules))
    return all(review.due >= back for review in reviews if review)


def _first_answer(log: Log, day: date, order: str) -> datetime | None:
    """Return the time of a day's first answer in some order."""
    answers = log.select(Answer, "day = ?", day.isoformat(), order=f"+{order} LIMIT 1")
    return next((answer.at for answer in answers), None)
