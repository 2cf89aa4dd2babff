"""Everything that is known about a learner, built up from their attempts in order."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import lru_cache
from typing import Any, Self

from trainer.game.attempts import Attempt
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.game.rulesets import Ruleset, from_code
from trainer.game.skills import BANDS, skills_of
from trainer.game.tiles import Table
from trainer.notation.documented import MISPRINT, parse_table_or_misprint
from trainer.tutor.observations import Observation, Timing
from trainer.tutor.record.calendar import Calendar, Day
from trainer.tutor.record.mastery import Mastery
from trainer.tutor.record.review import Memory

SNAPSHOT_VERSION = 4
"""Raise this whenever `Learner.observe` changes, so that stored snapshots are rebuilt."""

LATELY = timedelta(hours=24)
"""A question that was met within this time is a replay."""

_KEPT_QUESTIONS, _KEPT_DEALS, _KEPT_TIMINGS, _KEPT_VALUE_TIMES = 1000, 80, 240, 60
_QUICKEST_MILLISECONDS = 250  # A quicker answer was not read from the table.

_table = lru_cache(maxsize=2 * _KEPT_DEALS)(parse_table_or_misprint)


@dataclass
class Learner:
    """A learner's record. It is plain data, so that the store can keep a snapshot as JSON."""

    answers: int = 0
    correct: int = 0
    hinted: int = 0
    self_rated: int = 0
    self_rated_had: int = 0
    calendar: Calendar = field(default_factory=Calendar)
    masteries: dict[str, Mastery] = field(default_factory=dict)
    memories: dict[str, Memory] = field(default_factory=dict)
    met: dict[str, float] = field(default_factory=dict)  # By subject, when it was last answered.
    missed: dict[str, dict[str, list[str]]] = field(default_factory=dict)
    """By rules and table, the `Question.key` of each question that is still to be put right."""
    deals: list[dict[str, Any]] = field(default_factory=list)  # The latest, as `Observation`s.
    timed: dict[str, list[list[Any]]] = field(default_factory=dict)  # By rules, each a `Timing`.
    value_times: dict[str, list[int]] = field(default_factory=dict)  # By band, in milliseconds.
    table: str = ""  # The latest,
    counted: int = 0  # and how many of its values were asked.

    def observe(self, attempt: Attempt) -> None:
        question, correct = attempt.question, attempt.correct
        day = self.calendar.visit(attempt.at)
        fresh = not (attempt.hinted or attempt.replay or self.has_met(question.subject, attempt.at))
        self._meet([question.subject] if question.graded else question.gives_away, attempt.at)
        if attempt.corrects:
            self.self_rated_had += 1 if correct else -1
        elif not question.graded:
            self.self_rated += 1
            self.self_rated_had += correct
        else:
            self.answers += 1
            self.correct += correct
            self.hinted += attempt.hinted
            day.count(attempt)
            table = str(question.table)
            if table != self.table:
                self.table, self.counted = table, 0
            self.counted += isinstance(question, ValueQuestion)
            if not (correct and attempt.hinted) and question.table is not MISPRINT:
                self._note_miss(attempt)
            if not attempt.hinted:
                self._note_answer(attempt, fresh)
                self._update_skills(attempt, fresh)
            if fresh and correct:
                self._note_time(attempt)

    def has_met(self, subject: str, now: datetime) -> bool:
        since = abs(now.timestamp() - self.met[subject]) if subject in self.met else None
        return since is not None and since < LATELY.total_seconds()

    def _meet(self, subjects: Iterable[str], at: datetime) -> None:
        for subject in subjects:
            self.met.pop(subject, None)
            self.met[subject] = at.timestamp()
        while len(self.met) > _KEPT_QUESTIONS:
            del self.met[next(iter(self.met))]

    def _note_miss(self, attempt: Attempt) -> None:
        question = attempt.question
        missed = self.missed.setdefault(question.rules.code, {})
        keys = [each for each in missed.pop(self.table, []) if each != question.key]
        if not attempt.correct:
            keys.append(question.key)
        if keys:
            missed[self.table] = keys

    def _note_answer(self, attempt: Attempt, fresh: bool) -> None:
        """Add a value or a pick to the latest deal, or start a new deal with it."""
        question, code = attempt.question, attempt.question.rules.code
        if not isinstance(question, ValueQuestion | WinnerQuestion):
            return
        deal = self.deals[-1] if self.deals else None
        same = deal and (deal["table"], deal["rules"]) == (self.table, code)
        if not deal or not same or question.key in deal["answers"]:
            deal = {"table": self.table, "rules": code, "answers": {}, "fresh": True}
            _keep(self.deals, deal, _KEPT_DEALS)
        deal["answers"][question.key] = attempt.answer
        if isinstance(question, WinnerQuestion):
            deal["fresh"] = fresh

    def _update_skills(self, attempt: Attempt, fresh: bool) -> None:
        question, today = attempt.question, attempt.at.toordinal()
        for skill in question.skills:
            key = _skill_key(skill, question.rules)
            mastery = self.masteries.setdefault(key, Mastery())
            mastery.settle(attempt.correct, attempt.at.timestamp())
            if fresh:
                mastery.observe(attempt.correct, len(question.options))
            if fresh or (key in self.memories and self.memories[key].is_due(today)):
                self.memories.setdefault(key, Memory(today, today)).observe(today, attempt.correct)

    def _note_time(self, attempt: Attempt) -> None:
        question, took = attempt.question, attempt.milliseconds
        if took < _QUICKEST_MILLISECONDS or attempt.had_break:
            return
        if isinstance(question, ValueQuestion):
            _keep(self.value_times.setdefault(question.skills[0], []), took, _KEPT_VALUE_TIMES)
        elif isinstance(question, WinnerQuestion):
            players = question.table.players
            timing = [took, players, min(self.counted, players), question.skills[0]]
            _keep(self.timed.setdefault(question.rules.code, []), timing, _KEPT_TIMINGS)

    def mastery(self, skill: str, rules: Ruleset) -> Mastery:
        return self.masteries.get(_skill_key(skill, rules)) or Mastery()

    def due(self, today: date, rules: Ruleset) -> list[str]:
        """Return the skills to review, the longest overdue first."""
        memories = {
            skill: self.memories.get(_skill_key(skill, rules)) for skill in skills_of(rules)
        }
        days = {s: m.due for s, m in memories.items() if m and m.is_due(today.toordinal())}
        return sorted(days, key=days.__getitem__)

    @property
    def missed_count(self) -> int:
        return sum(map(len, self.missed.values()))

    def missed_deals(self) -> Iterator[tuple[Table, Ruleset, list[str]]]:
        """Yield each missed table, its rules, and the keys of the questions that were missed."""
        for code, tables in self.missed.items():
            for text, keys in tables.items():
                yield _table(text), from_code(code), keys

    def observations(self) -> list[Observation]:
        """Return the answers to the latest deals, under any rules, the oldest first."""
        return [
            Observation.of(_table(d["table"]), from_code(d["rules"]), d["answers"], d["fresh"])
            for d in self.deals
        ]

    def timings(self, rules: Ruleset) -> list[Timing]:
        return [Timing(*timing) for timing in self.timed.get(rules.code, [])]

    @classmethod
    def from_json(cls, state: dict[str, Any]) -> Self:
        """Rebuild a learner from the parsed result of `json.dumps(learner, default=vars)`."""
        calendar = Calendar(**state["calendar"])
        calendar.days = {day: Day(**fields) for day, fields in state["calendar"]["days"].items()}
        masteries = {skill: Mastery(**fields) for skill, fields in state["masteries"].items()}
        memories = {skill: Memory(**fields) for skill, fields in state["memories"].items()}
        state.update(calendar=calendar, masteries=masteries, memories=memories)
        return cls(**state)


def _skill_key(skill: str, rules: Ruleset) -> str:
    """Return the key that a skill shares with those of other rules that make it the same skill.

    Values are the same under all rules, and a step is the same if the same steps come before it.
    """
    if skill in BANDS:
        return skill
    steps = rules.ids[: rules.ids.index(skill)] if skill in rules.ids else rules.ids
    return f"{skill} after {','.join(steps)}"


def _keep(latest: list[Any], item: object, most: int) -> None:
    latest.append(item)
    del latest[:-most]
