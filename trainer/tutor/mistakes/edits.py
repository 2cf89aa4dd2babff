"""The kinds of edit that turn the rules in use into a wrong rule. Each describes itself."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, permutations, product

from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.steps import (
    DOUBLE,
    HEAVIEST_TILE,
    HIGHER_DOUBLE,
    HIGHER_END,
    VALUE,
    Measure,
    Step,
)
from trainer.game.tiles import DOUBLES, TILES, VALUES, Hand, Tile
from trainer.language.translator import Phrase
from trainer.tutor.mistakes import measures

OWN = "own"  # The id of any step that a learner has invented.
_LOWEST = -100  # Below any measure.
_HIGHEST = 100  # Above any measure.
_NO_DOUBLE = -1  # Below the place of any double in an order.
_STEPS_WITH_EXCEPTIONS = 4  # At a later step an exception would hardly ever show.

Entrants = Callable[[Mapping[int, Hand], tuple[int, ...]], tuple[int, ...]]
"""A function from all the hands and the seats still in, to the seats that a step compares."""


@dataclass(frozen=True, eq=False, kw_only=True)
class InventedStep(Step):
    """A step that is in no rules. It may compare other seats than those that are still in."""

    wording: Phrase
    entrants: Entrants | None = None
    shown_as: Callable[[Hand], object] | None = None  # What a hand has here, if that can be said.

    @property
    def keeps(self) -> Phrase:
        return self.wording


@dataclass(frozen=True, eq=False)
class Edit:
    """One mistake: steps that a learner takes before some true steps, or in place of them.

    Both mappings are keyed by the true step. So `instead={DOUBLE: []}` skips the double, and adding
    `before={VALUE: [DOUBLE]}` moves it to the front.
    """

    id: str  # Findings are stored under it, so it must never change.
    description: Phrase  # What they do, in words that follow "you" and "you no longer".
    before: Mapping[Step, Sequence[Step]] = field(default_factory=dict)
    instead: Mapping[Step, Sequence[Step]] = field(default_factory=dict)
    is_named: bool = False  # Whether it is one of the common mistakes, which have their own words.

    @property
    def edited_steps(self) -> set[Step]:
        return {*self.before, *self.instead}

    def is_of_house_rule(self, rules: Ruleset) -> bool:
        """Whether it edits nothing but the step that we have added to the standard rules."""
        return rules == STANDARD and self.edited_steps == {HIGHER_END}


def invented(
    measure: Measure,
    wording: Phrase,
    *,
    lowest_wins: bool = False,
    shown_as: Callable[[Hand], object] | None = None,
) -> Step:
    """Make a step that is in no rules. The wording says what the seats that it keeps have."""
    return InventedStep(OWN, measure, lowest_wins=lowest_wins, wording=wording, shown_as=shown_as)


def _described(key: str, step: Step, **facts: object) -> Phrase:
    """Return the description of an edit that is made at a step."""
    return Phrase(f"tutor.edit.{key}", topic=step.phrase("topic"), **facts)


def _placed(key: str, rules: Ruleset, step: Step) -> str:
    """Return a message's key, in the form that speaks of a tie unless the step is the first."""
    return key if step is rules.steps[0] else f"{key}-in-tie"


def _among_doubles(measure: Measure, *, lowest_wins: bool) -> Measure:
    """Make a measure by which any hand without a double comes last."""
    last = _HIGHEST if lowest_wins else _LOWEST
    return lambda hand: measure(hand) if hand.doubles else last


@cache
def measure_steps() -> dict[str, Step]:
    """Return a step for the most and one for the least of every measure.

    >>> list(measure_steps())[:3]
    ['total most', 'total least', 'tens most']
    """
    steps = {}
    every_measure = measures.MEASURES | measures.DOUBLE_MEASURES
    for (name, measure), end in product(every_measure.items(), ("most", "least")):
        lowest_wins = end == "least"
        is_plain_number = name in measures.MEASURES and name != "highest-ends"
        if name in measures.DOUBLE_MEASURES:
            measure = _among_doubles(measure, lowest_wins=lowest_wins)
        steps[f"{name} {end}"] = invented(
            measure,
            Phrase(f"tutor.measure.{name}.{end}"),
            lowest_wins=lowest_wins,
            shown_as=measure if is_plain_number else None,
        )
    return steps


def omissions(rules: Ruleset) -> Iterator[Edit]:
    """Yield the edits that skip one step, or two in a row.

    >>> [edit.id for edit in omissions(Ruleset(["value", "double"]))]
    ['omit value', 'omit double', 'omit-two value double']
    """
    for step in rules.steps:
        yield Edit(f"omit {step.id}", _described("omit", step), instead={step: ()})
    for step, following in pairwise(rules.steps):
        description = _described("omit-two", step, other=following.phrase("topic"))
        edit_id = f"omit-two {step.id} {following.id}"
        yield Edit(edit_id, description, instead={step: (), following: ()})


def moves(rules: Ruleset) -> Iterator[Edit]:
    """Yield the edits that take a step too early or too late.

    An id gives the step that stays, and then the one that is moved before or after it.

    >>> [edit.id for edit in moves(Ruleset(["value", "double"]))]
    ['earlier value double']
    """
    for (old_place, moved), (new_place, step) in permutations(enumerate(rules.steps), 2):
        topic = moved.phrase("topic")
        if new_place < old_place:
            description = _described("earlier", step, moved=topic)
            edit_id = f"earlier {step.id} {moved.id}"
            yield Edit(edit_id, description, before={step: [moved]}, instead={moved: ()})
        elif new_place > old_place + 1:  # One place later is the same as the next step earlier.
            description = _described("later", step, moved=topic)
            edit_id = f"later {step.id} {moved.id}"
            yield Edit(edit_id, description, instead={moved: (), step: [step, moved]})


def reversal(step: Step) -> Step:
    """Make the step that keeps the seats which this one finds worst."""
    lowest_wins = not step.lowest_wins
    measure = step.measure
    if step is HIGHER_DOUBLE:  # Someone who prefers the lower double does not prefer having none.
        measure = _among_doubles(measure, lowest_wins=lowest_wins)
    return invented(measure, step.phrase("reversed"), lowest_wins=lowest_wins, shown_as=step.shown)


def reversals(rules: Ruleset) -> Iterator[Edit]:
    """Yield the edits in which a step keeps the worst seats, and not the best."""
    for step in rules.steps:
        wrong = reversal(step)
        description = _described("replace", step, keeps=wrong.keeps)
        yield Edit(f"reverse {step.id}", description, instead={step: [wrong]})


def replacements(rules: Ruleset) -> Iterator[Edit]:
    """Yield the edits in which a step compares the wrong measure."""
    for step, (measure, wrong) in product(rules.steps, measure_steps().items()):
        description = _described("replace", step, keeps=wrong.keeps)
        yield Edit(f"replace {step.id} {measure}", description, instead={step: [wrong]})


def insertions(rules: Ruleset) -> Iterator[Edit]:
    """Yield the edits that put an extra step before a true one, or that settle a draw."""
    for step, (measure, wrong) in product(rules.steps, measure_steps().items()):
        description = _described(_placed("insert", rules, step), step, keeps=wrong.keeps)
        yield Edit(f"insert {step.id} {measure}", description, before={step: [wrong]})
    if rules.can_draw:
        last = rules.steps[-1]
        for measure, wrong in measure_steps().items():
            description = _described("no-draw", last, keeps=wrong.keeps)
            yield Edit(f"no-draw {last.id} {measure}", description, instead={last: [last, wrong]})


def exceptions(rules: Ruleset) -> Iterator[Edit]:
    """Yield the edits in which a hand with some feature wins ("up") or is ruled out ("down")."""
    for (name, feature, has_feature), way in product(measures.FEATURES, ("up", "down")):
        wording = Phrase(f"tutor.keeps.{way}", feature=feature)
        wrong = invented(has_feature, wording, lowest_wins=way == "down")
        for step in rules.steps[:_STEPS_WITH_EXCEPTIONS]:
            description = _described(_placed(way, rules, step), step, feature=feature)
            yield Edit(f"{way} {step.id} {name}", description, before={step: [wrong]})


def weights(rules: Ruleset) -> Iterator[Edit]:
    """Yield the edits that count some pips wrongly, or do not see one double as a double."""

    def edit(step: Step, name: str, how: Phrase, measure: Measure) -> Edit:
        wrong = invented(measure, Phrase("tutor.keeps.counted", keeps=step.keeps, how=how))
        description = _described("counted", step, how=how)
        return Edit(f"counted {step.id} {name}", description, instead={step: [wrong]})

    def value_by(pips: Callable[[Tile], int]) -> Measure:
        weight = {tile: pips(tile) for tile in TILES}  # Each tile is in 27 hands.
        return lambda hand: (weight[hand.first] + weight[hand.second]) % 10

    def heaviest_by(pips: Callable[[Tile], int]) -> Measure:
        weight = {tile: pips(tile) for tile in TILES}
        return lambda hand: max(weight[hand.first], weight[hand.second])

    def value_with_swap(low: int, high: int) -> Measure:
        swaps = {low: high, high: low}
        return lambda hand: swaps.get(hand.value, hand.value)

    if VALUE in rules.steps:
        for name, measure in measures.REDUCTIONS.items():
            yield edit(VALUE, name, Phrase(f"tutor.reduction.{name}"), measure)
        for name, how, pips in measures.KIND_WEIGHINGS + measures.TILE_WEIGHINGS:
            yield edit(VALUE, name, how, value_by(pips))
        for low, high in pairwise(VALUES):
            how = Phrase("tutor.reduction.swap", low=low, high=high)
            yield edit(VALUE, f"swap {low} {high}", how, value_with_swap(low, high))
    if HEAVIEST_TILE in rules.steps:
        for name, how, pips in measures.KIND_WEIGHINGS:
            yield edit(HEAVIEST_TILE, name, how, heaviest_by(pips))
    if DOUBLE in rules.steps:
        yield from (no_double(rules, tile) for tile in DOUBLES)


def _ranking(order: Sequence[Tile]) -> Measure:
    """Make a measure of where a hand's best double stands in an order, the lowest first."""
    places = {tile: place for place, tile in enumerate(order)}

    def best_place(hand: Hand) -> int:
        if not hand.doubles:
            return _NO_DOUBLE
        return max(places.get(hand.first, _NO_DOUBLE), places.get(hand.second, _NO_DOUBLE))

    return best_place


def no_double(rules: Ruleset, odd: Tile) -> Edit:
    """Make the edit that takes one double for an ordinary tile."""
    best_double = _ranking([tile for tile in DOUBLES if tile != odd])

    def has_double(hand: Hand) -> int:
        return best_double(hand) != _NO_DOUBLE

    instead = {}
    for step, measure in ((DOUBLE, has_double), (HIGHER_DOUBLE, best_double)):
        if step in rules.steps:
            wording = Phrase("tutor.keeps.but", keeps=step.keeps, tile=odd)
            instead[step] = [invented(measure, wording)]
    return Edit(f"no-double {odd}", Phrase("tutor.edit.no-double", tile=odd), instead=instead)


def _orders_of_doubles() -> Iterator[list[Tile]]:
    """Yield the orders in which a learner may rank the doubles, each with the lowest first."""
    for order in (list(DOUBLES), list(reversed(DOUBLES))):
        for place, tile in enumerate(order):
            rest = order[:place] + order[place + 1 :]
            yield [*rest, tile]  # One double beats all the others.
            yield [tile, *rest]  # It loses to all the others.
            yield order[place:] + order[:place]  # The order starts from it, and wraps around.
    for place, (lower, higher) in enumerate(pairwise(DOUBLES)):
        swapped = list(DOUBLES)
        swapped[place] = higher
        swapped[place + 1] = lower
        yield swapped


def double_orders(rules: Ruleset) -> Iterator[Edit]:
    """Yield the edits that rank the doubles in a wrong order."""
    if HIGHER_DOUBLE not in rules.steps:
        return
    for order in _orders_of_doubles():
        best_first = " ".join(str(tile) for tile in reversed(order))
        wrong = invented(_ranking(order), Phrase("tutor.keeps.order", order=best_first))
        description = Phrase("tutor.edit.order", order=best_first)
        yield Edit(f"order {best_first}", description, instead={HIGHER_DOUBLE: [wrong]})


def _next_best(hands: Mapping[int, Hand], seats: tuple[int, ...]) -> tuple[int, ...]:
    """Return the seats with the highest value, of those that are no longer in."""
    others = {seat: hand.value for seat, hand in hands.items() if seat not in seats}
    return tuple(seat for seat, value in others.items() if value == max(others.values()))


def _tie_cancels(hands: Mapping[int, Hand], seats: tuple[int, ...]) -> tuple[int, ...]:
    """Put the tied seats out in favour of the next best, unless every seat is in the tie."""
    next_best = _next_best(hands, seats)
    return next_best if next_best else seats


# The wrong choices of seats that may be made at any tie-break, and those made only at the first.
_ENTRANTS: dict[str, Entrants] = {
    "everyone": lambda hands, _: tuple(hands),
    "first": lambda _, seats: seats[:1],
    "last": lambda _, seats: seats[-1:],
}
_FIRST_TIE_ENTRANTS: dict[str, Entrants] = {
    "runners-up": lambda hands, seats: tuple(sorted(seats + _next_best(hands, seats))),
    "cancel": _tie_cancels,
    "first-two": lambda _, seats: seats[:2],
    "last-two": lambda _, seats: seats[-2:],
}


def seatings(rules: Ruleset) -> Iterator[Edit]:
    """Yield the edits that let the wrong seats into a tie, or settle it by position or a guess."""

    def all_level(_: Hand) -> int:
        """Measure every hand alike, so that a step does nothing but choose its seats."""
        return 0

    tie_breaks = rules.steps[1:]
    for place, step in enumerate(tie_breaks):
        choices = dict(_ENTRANTS)
        if place == 0:
            choices.update(_FIRST_TIE_ENTRANTS)
        for name, entrants in choices.items():
            wording = Phrase(f"tutor.keeps.{name}")
            wrong = InventedStep(OWN, all_level, wording=wording, entrants=entrants)
            yield Edit(f"{name} {step.id}", _described(name, step), before={step: [wrong]})
        skip_the_rest = dict.fromkeys(tie_breaks[place:], ())
        yield Edit(f"stop {step.id}", _described("stop", step), instead=skip_the_rest)


KINDS: dict[str, Callable[[Ruleset], Iterator[Edit]]] = {
    "omit": omissions,
    "move": moves,
    "reverse": reversals,
    "seats": seatings,
    "replace": replacements,
    "insert": insertions,
    "doubles": double_orders,
    "weight": weights,
    "exception": exceptions,
}
"""Each kind of edit. Of edits that judge every table alike, the tutor names the first."""
