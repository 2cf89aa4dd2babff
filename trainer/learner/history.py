"""What a learner has met and done, as the log has it."""

from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from trainer.game.attempts import LATELY, Attempt
from trainer.game.questions import Question
from trainer.game.rulesets import Ruleset
from trainer.store.facts import (
    Answer,
    Hint,
    Place,
    Result,
    RunOutcome,
    Setting,
    latest_places,
    latest_settings,
)
from trainer.store.log import Log

if TYPE_CHECKING:  # A drill need not wait for the tutor.
    from trainer.tutor.observations import Observation

_MOST_QUESTIONS = 10  # Of one deal.


def has_answers(log: Log) -> bool:
    return bool(log.query("SELECT 1 FROM answers LIMIT 1"))


def settings(log: Log) -> dict[str, str]:
    return latest_settings(log.select(Setting))


def places(log: Log) -> dict[str, Place]:
    return latest_places(log.select(Place))


class Play(NamedTuple):
    """One pass through a lesson, to its end or as far as it has got."""

    place: Place  # The last that it stored.
    checksums: set[str]  # All that it stored.


def plays(log: Log) -> list[Play]:
    """Return every pass through any lesson, in the order of their last places."""
    finished = []
    unfinished: dict[str, Play] = {}
    for place in log.select(Place):
        so_far = unfinished.pop(place.lesson, None)
        checksums = set(place.checksum.split()) | (so_far.checksums if so_far else set())
        if place.part:
            unfinished[place.lesson] = Play(place, checksums)
        else:
            finished.append(Play(place, checksums))
    return sorted([*finished, *unfinished.values()], key=lambda play: play.place.sequence)


def failed_tries(log: Log, lesson: str) -> int:
    """Count the times that a lesson was played to its end with a miss that was not put right."""
    return sum(place.to_try_again for place in log.select(Place, "lesson = ?", lesson))


def lessons_done(log: Log) -> set[str]:
    return {lesson for lesson, place in places(log).items() if place.done}


def results(log: Log, mode: str, rules: Ruleset | None = None) -> list[Result]:
    """Return a mode's runs under some rules or under any, the oldest first."""
    code = rules.code if rules else None
    return list(log.select(Result, "mode = ? AND rules = coalesce(?, rules)", mode, code))


def finished_exams(log: Log, rules: Ruleset | None = None) -> list[Result]:
    return [exam for exam in results(log, "exam", rules) if exam.outcome is not RunOutcome.BEGUN]


def standing_pass(log: Log, rules: Ruleset) -> Result | None:
    """Return the latest exam that was finished, if it was passed."""
    exams = finished_exams(log, rules)
    if exams and exams[-1].outcome is RunOutcome.PASSED:
        return exams[-1]
    return None


def sequence_before(log: Log, exam: Result) -> int:
    """Return a place in the log that is just before an exam's first answer.

    An exam is logged as begun just after the first answers that it stores, which are all about one
    table. An old release did not log that, and the place of the exam's result is then returned.
    """
    where = "mode = 'exam' AND outcome = ? AND seed = ?"
    begun = list(log.select(Result, where, RunOutcome.BEGUN.value, exam.seed))
    if not begun:
        return exam.sequence
    rows = log.query(
        """SELECT sequence FROM answers WHERE sequence < ?1 AND (mode, tiles) != (
            SELECT mode, tiles FROM answers WHERE sequence < ?1 ORDER BY sequence DESC LIMIT 1
        ) ORDER BY sequence DESC LIMIT 1""",
        begun[-1].sequence,
    )
    return int(rows[0][0]) if rows else -1


def sprint_bests(log: Log, rules: Ruleset) -> dict[str, int]:
    """Return the best points for each length of sprint in seconds, the shortest first."""
    bests: dict[str, int] = {}
    for sprint in results(log, "sprint", rules):
        bests[sprint.level] = max(sprint.points, bests.get(sprint.level, 0))
    # The seconds are stored as text, in which "120" would sort before "60".
    shortest_first = sorted(bests, key=lambda seconds: (len(seconds), seconds))
    return {seconds: bests[seconds] for seconds in shortest_first}


def sprint_scores(log: Log, rules: Ruleset, seconds: int) -> list[int]:
    """Return the points of each sprint of one length, the oldest first."""
    return [each.points for each in results(log, "sprint", rules) if each.level == str(seconds)]


def was_tutored_after(log: Log, place: Place) -> bool:
    """Whether practice or the exam has had an answer since a lesson was left."""
    query = "SELECT 1 FROM answers WHERE sequence > ? AND mode IN ('practice', 'exam') LIMIT 1"
    return bool(log.query(query, place.sequence))


def has_answered_after(log: Log, run: Result) -> bool:
    return any(latest_answers(log, 1, run.sequence))


def _last_met(log: Log, question: Question) -> Answer | None:
    """Return the latest untimed answer to this kind of question about the same hands."""
    where = "item = ? AND ask = ? AND timed = 0"
    latest = log.select(Answer, where, question.item, question.kind, order="sequence DESC LIMIT 1")
    return next(latest, None)


def has_met(log: Log, question: Question, now: datetime) -> bool:
    """Whether the learner has lately answered a question about the same hands."""
    answer = _last_met(log, question)
    return answer is not None and abs(now - answer.at) < LATELY


def was_helped(log: Log, question: Question, now: datetime) -> bool:
    """Whether the learner has lately had a hint with these hands, and not answered since."""
    hints = log.select(Hint, "item = ?", question.item)
    recent_hints = [hint for hint in hints if abs(now - hint.at) < LATELY]
    if not recent_hints:
        return False
    answer = _last_met(log, question)
    has_answered_since = answer is not None and answer.sequence > recent_hints[-1].sequence
    return not has_answered_since


def latest_answers(log: Log, most: int, after: int = -1) -> Iterator[Answer]:
    """Yield the graded answers that were not timed, the newest first, back to a sequence number."""
    where = "timed = 0 AND ask != 'rating' AND sequence > ?"
    return log.select(Answer, where, after, order=f"sequence DESC LIMIT {most}")


def observations(log: Log, deals: int, after: int = -1) -> list["Observation"]:
    """Return the answers to the latest deals, under any rules, the oldest first."""
    from trainer.tutor.observations import Observation

    # The log has answers and not deals, so they are grouped here, going back in time.
    groups: list[list[Attempt]] = []
    for answer in latest_answers(log, deals * _MOST_QUESTIONS, after):
        attempt = answer.attempt
        if groups and _is_of_same_deal(attempt.question, groups[-1]):
            groups[-1].insert(0, attempt)
        elif len(groups) < deals:
            groups.append([attempt])
        else:
            break
    return [Observation.of(attempts) for attempts in reversed(groups)]


def _is_of_same_deal(question: Question, attempts: list[Attempt]) -> bool:
    """Whether a question belongs with some attempts. No deal asks the same question twice."""
    asked = [attempt.question for attempt in attempts]
    is_same_table = question.table == asked[0].table and question.rules == asked[0].rules
    return is_same_table and question not in asked
