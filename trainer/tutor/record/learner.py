"""Everything that is known about a learner, folded from their attempts in sequence."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Self

from trainer.engine.documented import MISPRINT, parse_table_or_misprint
from trainer.engine.rulesets import Ruleset, from_code
from trainer.engine.tiles import HANDS, Table
from trainer.questions.attempts import Attempt
from trainer.questions.kinds import StepQuestion, ValueQuestion, WinnerQuestion
from trainer.questions.skills import skills_of
from trainer.tutor.record.calendar import Calendar, Day
from trainer.tutor.record.mastery import Mastery
from trainer.tutor.record.review import Memory
from trainer.tutor.tuning import RECALL, SPEED

if TYPE_CHECKING:
    from trainer.tutor.diagnosis import Diagnosis
    from trainer.tutor.mistakes.slips import SlipDiagnosis
    from trainer.tutor.record.speed import Timing

SNAPSHOT_VERSION = 3
"""Raise this whenever `Learner.observe` changes, so that stored snapshots are rebuilt."""

_table = lru_cache(maxsize=2 * RECALL.picks)(parse_table_or_misprint)


@dataclass
class Learner:
    """Plain data, so that the store can keep a snapshot of it as JSON.

    The modules that draw conclusions from it are imported when first asked, as home needs none.
    """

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
    """By rules and table, the `Question.mark` of each question that is still to be put right."""
    picks: dict[str, list[list[Any]]] = field(default_factory=dict)  # By rules, each a `Pick`.
    values: list[list[int]] = field(default_factory=list)  # Each a `Hand.index` and its answer.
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
            day.count(correct, attempt.milliseconds)
            table = str(question.table)
            if table != self.table:
                self.table, self.counted = table, 0
            self.counted += isinstance(question, ValueQuestion)
            if not (correct and attempt.hinted) and question.table is not MISPRINT:
                self._mark(attempt)
            if fresh:
                self._learn_from(attempt)

    def has_met(self, subject: str, now: datetime) -> bool:
        since = abs(now.timestamp() - self.met[subject]) if subject in self.met else None
        return since is not None and since < RECALL.lately.total_seconds()

    def _meet(self, subjects: Iterable[str], at: datetime) -> None:
        for subject in subjects:
            self.met.pop(subject, None)
            self.met[subject] = at.timestamp()
        while len(self.met) > RECALL.questions:
            del self.met[next(iter(self.met))]

    def _mark(self, attempt: Attempt) -> None:
        question = attempt.question
        missed = self.missed.setdefault(question.rules.code, {})
        marks = [each for each in missed.pop(self.table, []) if each != question.mark]
        if not attempt.correct:
            marks.append(question.mark)
        if marks:
            missed[self.table] = marks

    def _learn_from(self, attempt: Attempt) -> None:
        question, correct, took = attempt.question, attempt.correct, attempt.milliseconds
        today, code = attempt.at.toordinal(), question.rules.code
        for skill in question.skills:
            self.masteries.setdefault(skill, Mastery()).observe(correct, len(question.options))
            self.memories.setdefault(skill, Memory(today, today)).observe(today, correct)
        timed = correct and SPEED.quickest_ms <= took < SPEED.break_ms
        picks = self.picks.setdefault(code, [])
        match question:
            case ValueQuestion():
                _keep(self.values, [question.hand.index, attempt.answer], RECALL.values)
                if timed:
                    _keep(self.value_times.setdefault(question.skills[0], []), took, RECALL.values)
            case WinnerQuestion():
                if len(picks) == RECALL.picks:  # In a batch, so that the inquiry is seldom redone.
                    del picks[: RECALL.picks // 3]
                picks.append([self.table, attempt.answer, 0])
                if timed:
                    players = question.table.players
                    timing = [took, players, min(self.counted, players), question.skills[0]]
                    _keep(self.timed.setdefault(code, []), timing, RECALL.timings)
            case StepQuestion() if picks and picks[-1][0] == self.table:
                picks[-1][2] = attempt.answer

    def mastery(self, skill: str) -> Mastery:
        return self.masteries.get(skill) or Mastery()

    def weakest(self, rules: Ruleset) -> list[str]:
        """All the skills: the lowest level first, and within one the least known."""
        masteries = {skill: self.mastery(skill) for skill in skills_of(rules)}
        return sorted(masteries, key=lambda s: (masteries[s].mastered, masteries[s].known))

    def due(self, today: date, rules: Ruleset) -> list[str]:
        """The skills to review, longest overdue first."""
        due = [skill for skill, memory in self.memories.items() if memory.is_due(today.toordinal())]
        due = [skill for skill in due if skill in skills_of(rules)]
        return sorted(due, key=lambda skill: self.memories[skill].due)

    @property
    def missed_count(self) -> int:
        return sum(map(len, self.missed.values()))

    def missed_deals(self) -> Iterator[tuple[Table, Ruleset, list[str]]]:
        """Each with the rules that it was asked under, and what was wrong."""
        for code, tables in self.missed.items():
            for text, marks in tables.items():
                yield _table(text), from_code(code), marks

    def diagnosis(self, rules: Ruleset) -> "Diagnosis":
        from trainer.tutor.accounts import Pick
        from trainer.tutor.diagnosis import diagnose

        picks = self.picks.get(rules.code, [])
        return diagnose(rules, [Pick(_table(text), answer, step) for text, answer, step in picks])

    def slips(self) -> "SlipDiagnosis":
        from trainer.tutor.mistakes.slips import diagnose_slips

        return diagnose_slips((HANDS[index], answer) for index, answer in self.values)

    def timings(self, rules: Ruleset) -> "list[Timing]":
        from trainer.tutor.record.speed import Timing

        return [Timing(*timing) for timing in self.timed.get(rules.code, [])]

    @classmethod
    def from_json(cls, state: dict[str, Any]) -> Self:
        """The reverse of `json.dumps(learner, default=vars)`, once that is parsed."""
        calendar = Calendar(**state["calendar"])
        calendar.days = {day: Day(**fields) for day, fields in state["calendar"]["days"].items()}
        masteries = {skill: Mastery(**fields) for skill, fields in state["masteries"].items()}
        memories = {skill: Memory(**fields) for skill, fields in state["memories"].items()}
        state.update(calendar=calendar, masteries=masteries, memories=memories)
        return cls(**state)


def _keep(latest: list[Any], item: object, most: int) -> None:
    latest.append(item)
    del latest[:-most]
