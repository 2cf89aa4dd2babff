"""Everything that is known about a learner, folded from their attempts."""

import json
from dataclasses import dataclass, field
from datetime import date
from typing import Self

from trainer.engine.misprint import MISPRINT
from trainer.progress.diagnosis import Diagnosis
from trainer.progress.mastery import Mastery
from trainer.progress.records import Attempt
from trainer.progress.review import Memory
from trainer.quiz.questions import SKILLS

MODEL = 2
"""Raise this whenever `Learner.observe` changes, so that stored snapshots are rebuilt."""

_LONGEST_THOUGHT = 60_000  # Milliseconds. Beyond it the learner had walked away.


@dataclass
class Day:
    """The engine-graded answers of one local day."""

    answers: int = 0
    correct: int = 0
    milliseconds: int = 0


@dataclass
class Learner:
    """Plain data, so that the store can keep a snapshot of it as JSON."""

    answers: int = 0
    correct: int = 0
    hinted: int = 0
    self_rated: int = 0
    self_rated_had: int = 0
    days: dict[str, Day] = field(default_factory=dict)
    mastery: dict[str, Mastery] = field(default_factory=lambda: {s: Mastery() for s in SKILLS})
    memory: dict[str, Memory] = field(default_factory=dict)
    diagnosis: Diagnosis = field(default_factory=Diagnosis)
    missed: dict[str, str] = field(default_factory=dict)
    """By table, the `Question.mark` of each question that is still to be put right."""

    def observe(self, attempt: Attempt) -> None:
        question, correct = attempt.question, attempt.correct
        day = self.days.setdefault(attempt.at.date().isoformat(), Day())
        if not attempt.graded:
            self.self_rated += 1
            self.self_rated_had += correct
            return
        self.answers += 1
        self.correct += correct
        self.hinted += attempt.hinted
        day.answers += 1
        day.correct += correct
        day.milliseconds += min(attempt.milliseconds, _LONGEST_THOUGHT)
        if not correct or not attempt.hinted:
            self._mark(attempt)
        if attempt.hinted or attempt.retry:
            return
        today = attempt.at.toordinal()
        for skill in question.skills:
            self.mastery[skill].observe(correct, len(question.options))
            self.memory.setdefault(skill, Memory(today, today)).observe(today, correct)
        self.diagnosis.observe(question, attempt.answer)

    def _mark(self, attempt: Attempt) -> None:
        table, mark = attempt.question.table, attempt.question.mark
        if table is MISPRINT:
            return
        marks = self.missed.pop(str(table), "").replace(mark, "")
        if marks := marks + ("" if attempt.correct else mark):
            self.missed[str(table)] = marks

    def due(self, today: date) -> list[str]:
        """The skills to review, longest overdue first."""
        due = [skill for skill, memory in self.memory.items() if memory.is_due(today.toordinal())]
        return sorted(due, key=lambda skill: self.memory[skill].due)

    def weakest(self) -> list[str]:
        """All the skills: those not mastered first, and among them the least known."""
        return sorted(SKILLS, key=lambda s: (self.mastery[s].mastered, self.mastery[s].known))

    def streak(self, today: date) -> int:
        """Study days in a row, up to today or, while today is still open, yesterday."""
        last = today.toordinal()
        studied = {date.fromisoformat(day).toordinal() for day in self.days}
        # Tomorrow counts too: it is where the streak stands after a flight west.
        first = last = next((day for day in (last + 1, last) if day in studied), last - 1)
        while first in studied:
            first -= 1
        return last - first

    def dump(self) -> str:
        return json.dumps(self, default=vars)

    @classmethod
    def load(cls, text: str) -> Self:
        state = json.loads(text)
        for name, kind in (("days", Day), ("mastery", Mastery), ("memory", Memory)):
            state[name] = {key: kind(**fields) for key, fields in state[name].items()}
        return cls(**state | {"diagnosis": Diagnosis(**state["diagnosis"])})
