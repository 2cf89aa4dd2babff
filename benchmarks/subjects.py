"""The simulated learners that the tutor and the exam are measured on, by name and seed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing import Pool
from random import Random
from typing import TypeVar
from unittest.mock import patch

from benchmarks.errors import worth_finding
from tests.simulation.learners import Simulated
from tests.simulation.rules_of_thumb import GENERATED, NAMED, PAIRS, SEVEN, UNLISTED
from trainer.tutor import accounts, inquiry
from trainer.tutor.mistakes import edits, wrong_rules

T = TypeVar("T")

RULES = NAMED | SEVEN | PAIRS | UNLISTED
NO_RULE = ("knows the rules", "miscounts one hand in 30", "guesses")
ANY_KIND = "any kind"


def subject(name: str, seed: int) -> Simulated:
    """A kind of edit stands for one of its rules that is worth finding, drawn by the seed."""
    rng = Random(f"{name} {seed}")
    if name in NO_RULE:
        return Simulated(rng, guesses=name == "guesses", miscounts=("miscounts" in name) / 30)
    if name in RULES:
        return Simulated(rng, RULES[name], last_step=4 if name == "stops-at-heaviest-tile" else 5)
    kinds = list(GENERATED) if name == ANY_KIND else [name]
    rules = [(kind, number) for kind in kinds for number in range(len(GENERATED[kind]))]
    kind, number = next(rule for rule in rng.sample(rules, len(rules)) if worth_finding(*rule))
    return Simulated(rng, GENERATED[kind][number])


def prepare() -> None:
    """Work out once, ahead of the forks, which rules are worth finding."""
    for kind, judges in GENERATED.items():
        for number in range(len(judges)):
            worth_finding(kind, number)


def runs(trial: Callable[[str, int], T], name: str, seeds: range) -> list[T]:
    """In processes that are forked now, so that they see any edit that is taken out."""
    with Pool() as pool:
        return pool.starmap(trial, [(name, seed) for seed in seeds])


@contextmanager
def without_kind(kind: str) -> Iterator[None]:
    """Take one kind of edit out of the tutor."""
    for cached in (wrong_rules.edits_of, accounts.accounts_for, inquiry.opening):
        assert not cached.cache_info().currsize, "only the forked processes may build the rules"
    with patch.dict(edits.KINDS):
        del edits.KINDS[kind]
        yield
