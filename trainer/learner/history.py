"""What a learner has met, missed and sat, as the log has it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING, NamedTuple

from trainer.errors import AduqError
from trainer.game.attempts import LATELY, Attempt
from trainer.game.questions import Question
from trainer.game.rulesets import Ruleset
from trainer.notation.documented import MISPRINT
from trainer.store.facts import (
    Answer,
    Hint,
    Place,
    Result,
    RunOutcome,
    Setting,
    latest_places,
    latest_settings,
    stored_question,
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


def failed_tries(log: Log, lesson: str) -> int:
    """Count the times that a lesson was played to its end with a miss that was not put right."""
    return sum(place.to_try_again for place in log.select(Place, "lesson = ?", lesson))


def lessons_done(log: Log) -> set[str]:
    return {lesson for lesson, place in places(log).items() if place.done}


def results(log: Log, mode: str, rules: Ruleset | None = None) -> list[Result]:
    """Return a mode's runs under some rules or under any, the oldest first."""
    return list(
        log.select(Result, "mode = ? AND rules = coalesce(?, rules)", mode, rules and rules.code)
    )


def finished_exams(log: Log, rules: Ruleset | None = None) -> list[Result]:
    return [exam for exam in results(log, "exam", rules) if exam.outcome is not RunOutcome.BEGUN]


def standing_pass(log: Log, rules: Ruleset) -> Result | None:
    """Return the latest exam that was finished, if it was passed."""
    return next(
        (e for e in finished_exams(log, rules)[-1:] if e.outcome is RunOutcome.PASSED), None
    )


def sprint_bests(log: Log, rules: Ruleset) -> dict[str, int]:
    """Return the best points for each length of sprint in seconds, the shortest first."""
    sprints = sorted(results(log, "sprint", rules), key=lambda r: (len(r.level), r.level, r.points))
    return {sprint.level: sprint.points for sprint in sprints}


def sprint_scores(log: Log, rules: Ruleset, seconds: int) -> list[int]:
    """Return the points of each sprint of one length, the oldest first."""
    return [each.points for each in results(log, "sprint", rules) if each.level == str(seconds)]


def was_tutored_after(log: Log, place: Place) -> bool:
    """Whether practice or the exam has had an answer since a lesson was left."""
    query = "SELECT 1 FROM answers WHERE sequence > ? AND mode IN ('practice', 'exam') LIMIT 1"
    return bool(log.query(query, place.sequence))


def _last_met(log: Log, question: Question) -> Answer | None:
    where = "item = ? AND ask = ? AND timed = 0"
    latest = log.select(Answer, where, question.item, question.kind, order="sequence DESC LIMIT 1")
    return next(latest, None)


def has_met(log: Log, question: Question, now: datetime) -> bool:
    """Whether the learner has lately answered a question about the same hands."""
    answer = _last_met(log, question)
    return bool(answer and abs(now - answer.at) < LATELY)


def was_helped(log: Log, question: Question, now: datetime) -> bool:
    """Whether the learner has lately had a hint with these hands, and not answered since."""
    hints = [h for h in log.select(Hint, "item = ?", question.item) if abs(now - h.at) < LATELY]
    answer = _last_met(log, question) if hints else None
    return bool(hints) and not (answer and answer.sequence > hints[-1].sequence)


class MissedDeal(NamedTuple):
    """A deal as the log has it, with what was missed and has not been put right without a hint."""

    rules: str
    tiles: str
    asked: list[tuple[str, int]]  # The kind and the seat of each question.

    @property
    def questions(self) -> list[Question]:
        """Those questions, or none if the rows make no sense."""
        with suppress(AduqError, TypeError):
            return [stored_question(self.rules, self.tiles, *each) for each in self.asked]
        return []


def missed_deals(log: Log) -> list[MissedDeal]:
    """Return the deals that are still to be put right, the oldest first."""
    rows = log.query(
        """SELECT rules, tiles, ask, seat FROM answers AS miss INDEXED BY misses
        WHERE NOT correct AND NOT timed AND subject != '' AND tiles != ? AND NOT EXISTS (
            SELECT 1 FROM answers INDEXED BY by_question
            WHERE tiles = miss.tiles AND ask = miss.ask AND seat = miss.seat
            AND sequence > miss.sequence AND rules = miss.rules
            AND correct AND NOT (hinted OR timed)
        ) ORDER BY sequence""",
        str(MISPRINT),
    )
    deals: dict[tuple[str, str], dict[tuple[str, int], None]] = {}
    for rules, tiles, ask, seat in rows:
        deals.setdefault((rules, tiles), {})[ask, seat] = None
    return [MissedDeal(*deal, list(asked)) for deal, asked in deals.items()]


def latest_answers(log: Log, most: int) -> Iterator[Answer]:
    """Yield the graded answers that were not timed, the newest first."""
    return log.select(Answer, "timed = 0 AND ask != 'rating'", order=f"sequence DESC LIMIT {most}")


def observations(log: Log, deals: int) -> list["Observation"]:
    """Return the answers to the latest deals, under any rules, the oldest first."""
    from trainer.tutor.observations import Observation

    found: list[list[Attempt]] = []
    for answer in latest_answers(log, deals * _MOST_QUESTIONS):
        attempt = answer.attempt
        question, later = attempt.question, [each.question for each in found[-1]] if found else []
        same = later and (question.table, question.rules) == (later[0].table, later[0].rules)
        if not same or question in later:
            if len(found) == deals:
                break
            found.append([])
        found[-1].insert(0, attempt)
    return [Observation.of(attempts) for attempts in reversed(found)]
