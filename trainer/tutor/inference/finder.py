"""Finding the rules of a real table, from who wins a few deals there.

The steps have too many orders to list, so a beam search extends only those that fit best so far.
The orders that it meets are then the hypotheses of the tutor's usual model.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from heapq import nlargest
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
from trainer.tutor.inference.posterior import Floats, Posterior
from trainer.tutor.inference.search import TableSearch
from trainer.tutor.mistakes.wrong_rules import named_rules

MOST_DEALS = 24
_MOST_DISAGREEMENTS = 2
_BEAM = 6  # So many orders of each length are extended by another step.
_WEIGHT_OF_A_STEP = 0.5  # Each further step multiplies an order's prior by this.
_ALWAYS_FOLLOWED = {1.0: 1.0}  # A table keeps to its rules, so there is only one steadiness.

Steps = tuple[Step, ...]

_ranks = lru_cache(maxsize=2048)(rank)

# Every two hands that can meet, once each, as two arrays of `Hand.index`.
_FIRST_HANDS, _SECOND_HANDS = np.nonzero(np.triu(COMPATIBLE))


@lru_cache(maxsize=2048)
def _behaviour(steps: Steps) -> int:
    """Return a checksum that two orders share if they judge every table alike.

    Once the higher double has been compared, it adds nothing to ask who has a double:

    >>> from trainer.game.steps import DOUBLE, HIGHER_DOUBLE
    >>> _behaviour((VALUE, HIGHER_DOUBLE)) == _behaviour((VALUE, HIGHER_DOUBLE, DOUBLE))
    True
    >>> _behaviour((VALUE, HIGHER_DOUBLE)) == _behaviour((VALUE, DOUBLE))
    False
    """
    ranks = _ranks(steps)  # [hand]
    # For every two hands: 1 if the first wins, -1 if the second does, and 0 for a draw.
    results = np.sign(ranks.take(_FIRST_HANDS) - ranks.take(_SECOND_HANDS))
    return crc32(results.astype(np.int8).tobytes())


class Ruling(NamedTuple):
    """Who wins one deal at the learner's table."""

    table: Table
    seat: int


class _Order(NamedTuple):
    """Some steps, with the seats that they leave at each table that was asked about."""

    steps: Steps
    left: tuple[tuple[int, ...], ...]

    def then(self, step: Step, answers: Sequence[Ruling]) -> "_Order":
        """Return this order with one more step at its end."""
        left = []
        for answer, seats in zip(answers, self.left, strict=True):
            if len(seats) > 1:
                seats = best_seats(answer.table.hands, seats, step.scores)
            left.append(seats)
        return _Order((*self.steps, step), tuple(left))

    def fit(self, answers: Sequence[Ruling]) -> float:
        """Return the chance of the answers, if seats that are still level may end up any way."""
        chance = 1.0
        for answer, seats in zip(answers, self.left, strict=True):
            possible = (NOBODY, *seats) if len(seats) > 1 else seats
            if answer.seat in possible:
                chance *= 1 / len(possible)
            else:
                chance *= ACCIDENT / answer.table.players
        return chance


def _orders(answers: Sequence[Ruling]) -> Iterator[Steps]:
    """Yield orders of steps that start with the value, the shortest first, and no two alike."""
    every_seat = tuple(tuple(answer.table.hands) for answer in answers)
    no_steps = _Order(steps=(), left=every_seat)
    orders = [no_steps.then(VALUE, answers)]  # All of one length.
    seen = {_behaviour((VALUE,))}
    while orders:
        for order in orders:
            yield order.steps
        beam = nlargest(_BEAM, orders, key=lambda order: order.fit(answers))
        orders = []
        for order in beam:
            for step in KNOWN_STEPS.values():
                behaviour = _behaviour((*order.steps, step))
                if behaviour not in seen:
                    seen.add(behaviour)
                    orders.append(order.then(step, answers))


def _priors(answers: Sequence[Ruling]) -> dict[Steps, float]:
    """Return the prior of each preset, and of each order that the search meets."""
    presets = {_behaviour(rules.steps): rules.steps for rules in PRESETS.values()}
    priors = dict.fromkeys(presets.values(), HOUSE_PRIOR["preset"] / len(presets))

    other_orders = [steps for steps in _orders(answers) if _behaviour(steps) not in presets]
    weights = {steps: _WEIGHT_OF_A_STEP ** len(steps) for steps in other_orders}
    scale = HOUSE_PRIOR["other order"] / sum(weights.values())
    for steps, weight in weights.items():
        priors[steps] = scale * weight
    return priors


def _unwritable_orders(writable: Sequence[Steps]) -> list[Steps]:
    """Return the steps of each common mistake that judges like none of the writable orders."""
    known = {_behaviour(steps) for steps in writable}
    mistakes = [tuple(rule.steps) for rule in named_rules(STANDARD).values()]
    return [steps for steps in mistakes if _behaviour(steps) not in known]


def _whole_prior(
    writable_priors: Sequence[float], unwritable_count: int, unlisted: Sequence[str]
) -> Floats:
    """Return the prior as [rule]: writable orders, unwritable ones, unlisted rules and guessing.

    An order of steps is writable if a rules file can hold it. An unlisted rule is the best order
    with some error that we have no rule for, and `unlisted` names the outcome at which each errs.
    The first writable order must be the one that fits best.
    """
    # Guessing takes the same share as an unwritable order.
    unwritable_prior = HOUSE_PRIOR["unwritable"] / (unwritable_count + 1)
    # The unlisted rules are variants of the best order, so they share in its prior.
    variant_prior = writable_priors[0] * HOUSE_PRIOR["unwritable"] / len(unlisted)

    prior = list(writable_priors)
    prior += [unwritable_prior] * unwritable_count
    for errs_at in unlisted:
        # A learner may err in a crowd, but a table's rules do not change with its size.
        prior.append(0 if errs_at == CROWDED else variant_prior)
    prior.append(unwritable_prior)
    return np.array(prior)


def _disagreements(steps: Steps, answers: Sequence[Ruling]) -> dict[int, int]:
    """Return an order's winner wherever it differs from an answer, by that answer's place."""
    ranks = _ranks(steps).tolist()
    disagreements = {}
    for place, answer in enumerate(answers):
        winner = _winner(ranks, answer.table)
        if winner != answer.seat:
            disagreements[place] = winner
    return disagreements


def _winner(ranks: Sequence[int], table: Table) -> int:
    hands = table.hands
    best = best_seats(hands, tuple(hands), ranks)
    return NOBODY if len(best) > 1 else best[0]


class Finder:
    """What some answers show about a table's rules. It is made anew for each answer.

    An order is *writable* if a rules file can hold it. The common mistakes that no file can hold
    are weighed too, so that it can tell when nothing fits.

    Here it asks until it is sure, at a table that plays by a preset:

    >>> house = PRESETS["no-doubles"]
    >>> rng = Random(1)
    >>> finder = Finder([])
    >>> while not finder.is_settled:
    ...     table = finder.next_table(rng)
    ...     finder = Finder([*finder.answers, Ruling(table, _winner(house.ranks, table))])
    >>> finder.nearest.preset
    'no-doubles'
    """

    def __init__(self, answers: Sequence[Ruling]) -> None:
        self.answers = answers
        priors = _priors(answers)

        def best_fit_first(steps: Steps) -> tuple[int, float]:
            return len(_disagreements(steps, answers)), -priors[steps]

        writable = sorted(priors, key=best_fit_first)
        unwritable = _unwritable_orders(writable)
        listed = [*writable, *unwritable]

        # The order that fits best stands as the true rules, for the others to differ from.
        ranks = np.stack([_ranks(steps) for steps in listed], axis=1)  # [hand, listed rule]
        self._hypotheses = Hypotheses(Ruleset(writable[0]), ranks, by_seats={}, may_draw=True)
        writable_priors = [priors[steps] for steps in writable]
        prior = _whole_prior(writable_priors, len(unwritable), self._hypotheses.unlisted)
        self._posterior = Posterior(prior, steadiness=_ALWAYS_FOLLOWED)
        for table, seat in answers:
            self._posterior.update(self._hypotheses.forecast(table), seat)

        chances = self._posterior.by_rule  # [rule]
        likeliest = int(chances[: len(writable)].argmax())
        self.nearest = Ruleset(writable[likeliest])
        self.chance = float(chances[likeliest])
        self._chance_among_listed = float(self.chance / chances[: len(listed)].sum())
        self._chance_that_nothing_fits = float(chances[len(writable) :].sum())

    @property
    def is_settled(self) -> bool:
        """Whether to stop asking: the rules are found, none can fit, or the deals are used up."""
        are_found = self._chance_among_listed >= CERTAIN and self.chance >= EXAM_PASS
        nothing_fits = self._chance_that_nothing_fits >= CERTAIN
        has_asked_enough = len(self.answers) >= MOST_DEALS
        return are_found or nothing_fits or has_asked_enough

    @property
    def fits(self) -> bool:
        """Whether the nearest rules are likelier than not to be the table's, and fit most picks."""
        return self.chance > 1 / 2 and len(self.disagreements) <= _MOST_DISAGREEMENTS

    @property
    def disagreements(self) -> dict[int, int]:
        """The index of each answer that the nearest rules disagree with, and their own winner."""
        return _disagreements(self.nearest.steps, self.answers)

    def next_table(self, rng: Random) -> Table:
        """Return the table whose winner would tell most about the rules."""
        asked = {table for table, _ in self.answers}
        search = TableSearch(rng, lambda table: table not in asked)
        return search.most_informative(self._hypotheses, self._posterior)
