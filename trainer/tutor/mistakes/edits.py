"""The kinds of edit that make a wrong rule from the rules in use. Each words its own belief."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, permutations, product
from typing import NamedTuple

from trainer.engine.rulesets import Ruleset
from trainer.engine.steps import (
    DOUBLE,
    HEAVIEST_TILE,
    HIGHER_DOUBLE,
    VALUE,
    Entrants,
    Measure,
    Step,
)
from trainer.engine.tiles import DOUBLES, VALUES, Hand, Tile
from trainer.language.translator import Phrase
from trainer.tutor.mistakes import measures

OWN = "own"  # The id of any step that a learner has invented.
_LOWEST = -100  # Below any measure.


class Edit(NamedTuple):
    """One thing that a learner has wrong. Its steps are listed by the true step that they touch."""

    belief: Phrase  # What they do, in words that follow "you" and "you no longer".
    before: Mapping[Step, Sequence[Step]] = {}
    instead: Mapping[Step, Sequence[Step]] = {}
    salience: float = 1  # How likely it is, against others of its kind.
    mistake: str = ""  # The id of a named mistake.


def invented(measure: Measure, wording: Phrase, entrants: Entrants | None = None) -> Step:
    return Step(OWN, measure, entrants=entrants, wording=wording)


def _belief(key: str, step: Step, **facts: object) -> Phrase:
    return Phrase(f"tutor.belief.{key}", topic=step.phrase("topic"), **facts)


def _placed(key: str, rules: Ruleset, step: Step) -> str:
    """Sentences about any step but the first say that they are about ties."""
    return key if step is rules.steps[0] else f"{key}-in-tie"


def _signed(measure: Measure, sign: int, *, doubles_only: bool = False) -> Measure:
    if doubles_only:
        return lambda hand: sign * measure(hand) if hand.doubles else _LOWEST
    return lambda hand: sign * measure(hand)


@cache
def measure_steps() -> dict[tuple[str, str], Step]:
    """A step for the most and for the least of every measure."""
    return {
        (name, end): invented(
            _signed(measure, sign, doubles_only=name in measures.DOUBLE_MEASURES),
            Phrase(f"tutor.measure.{name}.{end}"),
        )
        for name, measure in (measures.MEASURES | measures.DOUBLE_MEASURES).items()
        for end, sign in (("most", 1), ("least", -1))
    }


def omissions(rules: Ruleset) -> Iterator[Edit]:
    for step in rules.steps:
        yield Edit(_belief("omit", step), instead={step: ()})
    for step, following in pairwise(rules.steps):
        belief = _belief("omit-two", step, other=following.phrase("topic"))
        yield Edit(belief, instead={step: (), following: ()}, salience=0.5)


def moves(rules: Ruleset) -> Iterator[Edit]:
    for (place, moved), (to, step) in permutations(enumerate(rules.steps), 2):
        topic = moved.phrase("topic")
        if to < place:
            yield Edit(_belief("earlier", step, moved=topic), {step: [moved]}, {moved: ()})
        elif to > place + 1:
            yield Edit(_belief("later", step, moved=topic), {}, {moved: (), step: [step, moved]})


def reversal(step: Step) -> Step:
    among_doubles = step is HIGHER_DOUBLE
    return invented(_signed(step.measure, -1, doubles_only=among_doubles), step.phrase("reversed"))


def reversals(rules: Ruleset) -> Iterator[Edit]:
    for step in rules.steps:
        wrong = reversal(step)
        yield Edit(_belief("replace", step, keeps=wrong.keeps), instead={step: [wrong]})


def replacements(rules: Ruleset) -> Iterator[Edit]:
    for step, ((_, end), wrong) in product(rules.steps, measure_steps().items()):
        belief = _belief("replace", step, keeps=wrong.keeps)
        yield Edit(belief, instead={step: [wrong]}, salience=1 if end == "most" else 0.5)


def insertions(rules: Ruleset) -> Iterator[Edit]:
    for step, ((_, end), wrong) in product(rules.steps, measure_steps().items()):
        belief = _belief(_placed("insert", rules, step), step, keeps=wrong.keeps)
        yield Edit(belief, {step: [wrong]}, salience=1 if end == "most" else 0.5)
    if rules.can_draw:
        last = rules.steps[-1]
        for wrong in measure_steps().values():
            yield Edit(_belief("no-draw", last, keeps=wrong.keeps), instead={last: [last, wrong]})


def exceptions(rules: Ruleset) -> Iterator[Edit]:
    for (wording, holds, salience), (way, sign) in product(
        measures.FEATURES, (("up", 1), ("down", -1))
    ):
        wrong = invented(_signed(holds, sign), Phrase(f"tutor.keeps.{way}", feature=wording))
        for place, step in enumerate(rules.steps[:4]):  # Later ones would hardly ever show.
            belief = _belief(_placed(way, rules, step), step, feature=wording)
            yield Edit(belief, {step: [wrong]}, salience=salience * (1 if place < 2 else 0.7))


def weights(rules: Ruleset) -> Iterator[Edit]:
    def edit(step: Step, how: Phrase, measure: Measure, salience: float) -> Edit:
        wrong = invented(measure, Phrase("tutor.keeps.counted", keeps=step.keeps, how=how))
        return Edit(_belief("counted", step, how=how), instead={step: [wrong]}, salience=salience)

    def value(pips: Callable[[Tile], int]) -> Measure:
        return lambda hand: (pips(hand.first) + pips(hand.second)) % 10

    def heaviest(pips: Callable[[Tile], int]) -> Measure:
        return lambda hand: max(pips(hand.first), pips(hand.second))

    def swapped(low: int) -> Measure:
        return lambda hand: {low: low + 1, low + 1: low}.get(hand.value, hand.value)

    if VALUE in rules.steps:
        for name, measure in measures.REDUCTIONS.items():
            yield edit(VALUE, Phrase(f"tutor.reduction.{name}"), measure, 3)
        for how, pips in measures.KIND_WEIGHINGS:
            yield edit(VALUE, how, value(pips), 3)
        for how, pips in measures.TILE_WEIGHINGS:
            yield edit(VALUE, how, value(pips), 1)
        for low in VALUES[:-1]:
            yield edit(
                VALUE, Phrase("tutor.reduction.swap", low=low, high=low + 1), swapped(low), 1
            )
    if HEAVIEST_TILE in rules.steps:
        for how, pips in measures.KIND_WEIGHINGS:
            yield edit(HEAVIEST_TILE, how, heaviest(pips), 2)
    if DOUBLE in rules.steps:
        yield from (no_double(rules, tile) for tile in DOUBLES)


def _ranking(order: Sequence[Tile]) -> Measure:
    """The place of a hand's best double in an order that runs from the lowest."""
    places = {tile: place for place, tile in enumerate(order)}
    return lambda hand: max(places.get(hand.first, -1), places.get(hand.second, -1))


def no_double(rules: Ruleset, odd: Tile) -> Edit:
    """One double is taken for an ordinary tile."""
    best = _ranking([tile for tile in DOUBLES if tile != odd])
    wrong = {DOUBLE: lambda hand: best(hand) >= 0, HIGHER_DOUBLE: best}
    instead = {
        step: [invented(measure, Phrase("tutor.keeps.but", keeps=step.keeps, tile=odd))]
        for step, measure in wrong.items()
        if step in rules.steps
    }
    return Edit(Phrase("tutor.belief.no-double", tile=odd), instead=instead, salience=2)


def double_orders(rules: Ruleset) -> Iterator[Edit]:
    if HIGHER_DOUBLE not in rules.steps:
        return
    orders = []
    for order in (list(DOUBLES), list(reversed(DOUBLES))):
        for place, tile in enumerate(order):
            rest = order[:place] + order[place + 1 :]
            orders += [[*rest, tile], [tile, *rest], order[place:] + order[:place]]
    for place in range(len(DOUBLES) - 1):
        order = list(DOUBLES)
        order[place : place + 2] = reversed(order[place : place + 2])
        orders.append(order)
    for order in orders:
        listed = " ".join(map(str, reversed(order)))
        wrong = invented(_ranking(order), Phrase("tutor.keeps.order", order=listed))
        yield Edit(Phrase("tutor.belief.order", order=listed), instead={HIGHER_DOUBLE: [wrong]})


def _next_best(hands: Mapping[int, Hand], seats: tuple[int, ...]) -> tuple[int, ...]:
    others = {seat: hand.value for seat, hand in hands.items() if seat not in seats}
    return tuple(seat for seat, value in others.items() if value == max(others.values()))


_ENTRANTS: dict[str, Entrants] = {
    "everyone": lambda hands, _: tuple(hands),
    "first": lambda _, seats: seats[:1],
    "last": lambda _, seats: seats[-1:],
}
_FIRST_TIE_ENTRANTS: dict[str, Entrants] = {
    "runners-up": lambda hands, seats: tuple(sorted(seats + _next_best(hands, seats))),
    "cancel": lambda hands, seats: _next_best(hands, seats) or seats,
    "first-two": lambda _, seats: seats[:2],
    "last-two": lambda _, seats: seats[-2:],
}


def seatings(rules: Ruleset) -> Iterator[Edit]:
    """The wrong seats take part in a tie-break, or position or a guess settles it."""
    level = invented(lambda _: 0, Phrase("tutor.keeps.everyone"))
    for place, step in enumerate(rules.steps[1:], 1):
        for name, entrants in (_ENTRANTS | (_FIRST_TIE_ENTRANTS if place == 1 else {})).items():
            wrong = replace(level, entrants=entrants, wording=Phrase(f"tutor.keeps.{name}"))
            yield Edit(_belief(name, step), {step: [wrong]}, salience=2 if place == 1 else 1)
        yield Edit(_belief("stop", step), instead=dict.fromkeys(rules.steps[place:], ()))


KINDS: dict[str, tuple[Callable[[Ruleset], Iterator[Edit]], float]] = {
    "omit": (omissions, 1),
    "move": (moves, 2),
    "reverse": (reversals, 1),
    "seats": (seatings, 4),
    "replace": (replacements, 6),
    "insert": (insertions, 6),
    "doubles": (double_orders, 2),
    "weight": (weights, 6),
    "exception": (exceptions, 36),
}
"""Each kind of edit, and its share of the prior. Of edits that behave alike, the first is told."""
