"""The simulated learners that the tutor and the exam are measured on, by group and seed."""

import os
from collections.abc import Callable, Mapping
from functools import cache
from multiprocessing import Pool
from random import Random
from typing import Any, NamedTuple, TypeVar

from benchmarks.errors import is_worth_finding
from tests.simulation.learners import Simulated
from tests.simulation.rules_of_thumb import GENERATED, RIGHT, Judge

T = TypeVar("T")

HABITS: dict[str, dict[str, Any]] = {
    "usual": {},
    "flawless": {"slips": 0, "miscounts": 0},
    "careless": {"miscounts": 1 / 10},
    "miscounts 1 in 5": {"miscounts": 1 / 5},
    "miscounts 1 in 3": {"miscounts": 1 / 3},
    "wavers": {"steadiness": 0.7},
    "recounts": {"recounts": True},
    "careless, recounts": {"miscounts": 1 / 10, "recounts": True},
    "learns": {"learns": True},
    "learns, relapses": {"learns": True, "relapses": 0.05},
    "guesses": {"guesses": True},
}

NO_RULE = {"knows the rules": RIGHT}


@cache
def generated() -> dict[str, Judge]:
    """Return rules of the kinds that the tutor generates, which misjudge enough real tables."""
    rules = (
        (f"{k} {n}", judge) for k, judges in GENERATED.items() for n, judge in enumerate(judges)
    )
    return {name: judge for name, judge in rules if is_worth_finding(judge)}


_RULES: dict[str, Judge] = {}  # For the forked processes, as a lambda cannot be sent to one.


class Subject(NamedTuple):
    """One simulated learner in one run."""

    rule: str
    habit: str
    seed: int

    def learner(self) -> Simulated:
        return Simulated(Random(repr(self)), _RULES[self.rule], **HABITS[self.habit])


def runs(
    trial: Callable[[Subject], T], rules: Mapping[str, Judge], habit: str, seeds: range
) -> list[tuple[str, T]]:
    """Run a trial for each seed, with the rules in turn, and return each rule and its result."""
    _RULES.update(rules)
    names = Random(seeds.start).sample(list(rules), len(rules))
    subjects = [Subject(names[n % len(names)], habit, seed) for n, seed in enumerate(seeds)]
    with Pool(os.cpu_count()) as pool:
        results = pool.map(trial, subjects)
    return [(subject.rule, result) for subject, result in zip(subjects, results, strict=True)]
