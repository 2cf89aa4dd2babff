"""Setbacks in a row, and what to advise after them.

A setback is a failed exam, or a practice that ends with something still wrong. Either is logged
as `FINISHED`, and a run that went well as `PASSED`. The two kinds are counted apart, so that a good
practice between two failed exams does not hide them.
"""

from enum import Enum, auto

from trainer.game.rulesets import Ruleset
from trainer.learner import history
from trainer.store.facts import Result, RunOutcome
from trainer.store.log import Log


class Rung(Enum):
    """What to advise after a setback."""

    GO_ON = auto()
    LESSON = auto()
    BREAK = auto()


def rung_after(setback_count: int) -> Rung:
    """Return the advice after so many setbacks in a row. The last two rungs take turns.

    >>> [rung_after(count).name for count in range(1, 6)]
    ['GO_ON', 'LESSON', 'BREAK', 'LESSON', 'BREAK']
    """
    if setback_count < 2:
        return Rung.GO_ON
    return Rung.LESSON if setback_count % 2 == 0 else Rung.BREAK


def setbacks(log: Log, mode: str, rules: Ruleset) -> list[Result]:
    """Return a mode's setbacks since it last went well, or since the exam was last passed."""
    runs = history.results(log, mode, rules)
    exams = history.finished_exams(log, rules)
    successes = [run.sequence for run in runs + exams if run.outcome is RunOutcome.PASSED]
    since = max(successes, default=-1)
    return [run for run in runs if run.outcome is RunOutcome.FINISHED and run.sequence > since]


def current_rung(log: Log, mode: str, rules: Ruleset) -> Rung:
    return rung_after(len(setbacks(log, mode, rules)))
