"""Finding the rules of a real table, from who wins a few deals there.

The steps have too many orders to list, so a beam search extends only those that fit best so far.
The orders that it meets are then the hypotheses of the tutor's usual model.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
from math import prod
from random import Random
from typing import NamedTuple
from zlib import crc32

import numpy as np

from trainer.game.questions import NOBODY
from trainer.game.rulesets import PRESETS, STANDARD, Ruleset
from trainer.game.showdown import best_seats
from trainer.game.skills import CROWDED
from trainer.game.steps import KNOWN_STEPS, VALUE, Step
from trainer.game.tiles import Table
from trainer.tutor.inference.duels import COMPATIBLE
from trainer.tutor.inference.hypotheses import Hypotheses, rank
from trainer.tutor.inference.parameters import ACCIDENT, CERTAIN, EXAM_PASS, HOUSE_PRIOR
from trainer.tutor.inference.posterior import Posterior
from trainer.tutor.inference.search import TableSearch
from trainer.tutor.mistakes.wrong_rules import named_rules

MOST_DEALS = 24
_MOST_DISAGREEMENTS = 2
_BEAM = 6

_ranks = lru_cache(maxsize=2048)(rank)
_PAIRS = np.nonzero(np.triu(COMPATIBLE))


@lru_cache(maxsize=2048)
def _behaviour(steps: tuple[Step, ...]) -> int:
    """Return a checksum that two orders share if they judge every table alike."""
    one, other = (_ranks(steps).take(hands) for hands in _PAIRS)
    return crc32(np.sign(one - other).astype(np.int8).tobytes())


class Ruling(NamedTuple):
    """Who wins one deal at the learner's table."""

    table: Table
    seat: int


class _Order(NamedTuple):
    """Some steps, with the seats that they leave at each table that was asked about."""

    steps: tuple[Step, ...]
    left: tuple[tuple[int, ...], ...]

    def then(self, step: Step, answers: Sequence[Ruling]) -> "_Order":
        left = (
            best_seats(answer.table.hands, seats, step.scores) if len(seats) > 1 else seats
            for answer, seats in zip(answers, self.left, strict=True)
        )
        return _Order((*self.steps, step), tuple(left))

    def promise(self, answers: Sequence[Ruling]) -> float:
        """Return how well the answers fit, if seats that are still level may end up any way."""
        possible = ((NOBODY, *seats) if len(seats) > 1 else seats for seats in self.left)
        return prod(
            1 / len(each) if answer.seat in each else ACCIDENT / answer.table.players
            for answer, each in zip(answers, possible, strict=True)
        )


def _orders(answers: Sequence[Ruling]) -> Iterator[tuple[Step, ...]]:
    """Yield orders of steps that start with the value, the shortest first, and no two alike."""
    start = _Order((), tuple(tuple(answer.table.hands) for answer in answers))
    level, seen = [start.then(VALUE, answers)], {_behaviour((VALUE,))}
    while level:
        yield from (order.steps for order in level)
        beam, level = nlargest(_BEAM, level, key=lambda order: order.promise(answers)), []
        for order in beam:
            for step in KNOWN_STEPS.values():
                if (behaviour := _behaviour((*order.steps, step))) not in seen:
                    seen.add(behaviour)
                    level.append(order.then(step, answers))


def _priors(answers: Sequence[Ruling]) -> dict[tuple[Step, ...], float]:
    """Return the presets and the orders that the search meets. A longer order is less likely."""
    presets = {_behaviour(rules.steps): rules.steps for rules in PRESETS.values()}
    orders = (steps for steps in _orders(answers) if _behaviour(steps) not in presets)
    weights = {steps: 0.5 ** len(steps) for steps in orders}
    scale = HOUSE_PRIOR["other order"] / sum(weights.values())
    priors = dict.fromkeys(presets.values(), HOUSE_PRIOR["preset"] / len(presets))
    return priors | {steps: scale * weight for steps, weight in weights.items()}


def _disagreements(steps: tuple[Step, ...], answers: Sequence[Ruling]) -> dict[int, int]:
    ranks = _ranks(steps).tolist()
    winners = (_winner(ranks, table) for table, _ in answers)
    return {n: seat for n, seat in enumerate(winners) if seat != answers[n].seat}


def _winner(ranks: Sequence[int], table: Table) -> int:
    hands = table.hands
    first, *others = best_seats(hands, tuple(hands), ranks)
    return NOBODY if others else first


class Finder:
    """What some answers show about a table's rules. It is made anew for each answer."""

    def __init__(self, answers: Sequence[Ruling]) -> None:
        self.answers = answers
        priors = _priors(answers)
        writable = sorted(
            priors, key=lambda steps: (len(_disagreements(steps, answers)), -priors[steps])
        )
        known = {_behaviour(steps) for steps in writable}
        odd = (tuple(rule.steps) for rule in named_rules(STANDARD).values())
        rules = [*writable, *(steps for steps in odd if _behaviour(steps) not in known)]

        # The order that fits best stands as the true rules, which traps tell from the others.
        ranks = np.stack([_ranks(steps) for steps in rules], axis=1)
        self._hypotheses = Hypotheses(Ruleset(rules[0]), ranks, {}, may_draw=True)
        unwritable, unlisted = HOUSE_PRIOR["unwritable"], self._hypotheses.unlisted
        others = len(rules) - len(writable) + 1  # The named mistakes, and guessing.
        # The rivals with no rule are variants of the best order, so they share in its prior.
        variant = priors[writable[0]] * unwritable / len(unlisted)
        prior = [
            *(priors[steps] for steps in writable),
            *[unwritable / others] * (others - 1),
            *(0 if place == CROWDED else variant for place in unlisted),
            unwritable / others,
        ]
        self._posterior = Posterior(np.array(prior), steadiness={1: 1})
        for table, seat in answers:
            self._posterior.update(self._hypotheses.forecast(table), seat)

        chances = self._posterior.by_rule
        best = int(chances[: len(writable)].argmax())
        self.nearest = Ruleset(writable[best])
        self.chance = float(chances[best])
        self._chance_among_listed = float(self.chance / chances[: len(rules)].sum())
        self._nothing_fits = float(chances[len(writable) :].sum())

    @property
    def is_settled(self) -> bool:
        """Whether the rules are found, by the test that an exam is passed by, or cannot be."""
        found = self._chance_among_listed >= CERTAIN and self.chance >= EXAM_PASS
        return found or self._nothing_fits >= CERTAIN or len(self.answers) >= MOST_DEALS

    @property
    def fits(self) -> bool:
        """Whether the nearest rules are likelier than not to be the table's, and fit most picks."""
        return self.chance > 1 / 2 and len(self.disagreements) <= _MOST_DISAGREEMENTS

    @property
    def disagreements(self) -> dict[int, int]:
        """By its place among the answers, the nearest rules' winner of each deal that differs."""
        return _disagreements(self.nearest.steps, self.answers)

    def next_table(self, rng: Random) -> Table:
        asked = {table for table, _ in self.answers}
        search = TableSearch(rng, lambda table: table not in asked)
        return search.most_informative(self._hypotheses, self._posterior)
