"""What learners get wrong, written so that the engine can make the same mistakes.

These are model-labelled guesses, not observations of people. Each list runs from the narrowest
mistake to the broadest, so that the first to fit an answer says the most about it.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from trainer.engine.showdown import (
    DOUBLE,
    HEAVIEST_TILE,
    HIGHER_DOUBLE,
    HIGHER_END,
    RULES,
    VALUE,
    Cut,
    Rules,
    Step,
    play,
    step_number,
)
from trainer.engine.tiles import Hand, Table
from trainer.quiz.questions import Ask, Question

Measure = Callable[[Hand], int]


class WrongRule(NamedTuple):
    """Another way to go down the steps, and the true deciding step at which it shows best."""

    skill: str
    rules: Rules


class Slip(NamedTuple):
    """Another way to find a value, and the totals at which it shows best."""

    skill: str
    values: Callable[[Hand], set[int]]


def _instead(step: Step, *measures: Measure) -> WrongRule:
    """The true rules with one step measured otherwise or, given no measure, left out."""
    at = RULES.index(step)
    changed = (Step(step.id, measure) for measure in measures)
    return WrongRule(step.id, (*RULES[:at], *changed, *RULES[at + 1 :]))


def _total(hand: Hand) -> int:
    return hand.total


def _double_above_blank(hand: Hand) -> int:
    return any(tile.high for tile in hand.doubles)


WRONG_RULES = {
    "two-doubles-beat-one": _instead(
        HIGHER_DOUBLE, lambda hand: len(hand.doubles), HIGHER_DOUBLE.measure
    ),
    "stops-at-heaviest-tile": _instead(HIGHER_END),
    "highest-end-before-weight": _instead(
        HEAVIEST_TILE, lambda hand: max(tile.high for tile in hand), HEAVIEST_TILE.measure
    ),
    "blank-is-no-double": WrongRule(
        DOUBLE.id,
        (
            VALUE,
            Step(DOUBLE.id, _double_above_blank),
            Step(HIGHER_DOUBLE.id, lambda hand: max(HIGHER_DOUBLE.measure(hand), 0)),
            HEAVIEST_TILE,
            HIGHER_END,
        ),
    ),
    "heaviest-tile-among-doubles": _instead(HIGHER_DOUBLE),
    "weighs-by-last-digit": _instead(
        HEAVIEST_TILE, lambda hand: max(tile.pips % 10 for tile in hand), HEAVIEST_TILE.measure
    ),
    "total-breaks-ties": WrongRule(DOUBLE.id, _instead(VALUE, VALUE.measure, _total).rules),
    "lower-double-wins": _instead(HIGHER_DOUBLE, lambda hand: -HIGHER_DOUBLE.measure(hand)),
    "doubles-ignored": WrongRule(DOUBLE.id, (VALUE, HEAVIEST_TILE, HIGHER_END)),
    "zero-counts-as-ten": _instead(VALUE, lambda hand: hand.value or 10),
    "double-beats-value": WrongRule(VALUE.id, (DOUBLE, VALUE, *RULES[2:])),
    "highest-total-wins": _instead(VALUE, _total),
}

SLIPS = {
    "gives-the-total": Slip("totals-from-10", lambda hand: {hand.total}),
    "takes-ten-once": Slip(
        "totals-from-20", lambda hand: {hand.total - 10 if hand.total >= 10 else hand.total}
    ),
    "gives-the-tens-digit": Slip("totals-from-10", lambda hand: {hand.total // 10 or hand.total}),
    "adds-the-digits": Slip("totals-from-10", lambda hand: {sum(divmod(hand.total, 10))}),
    "counts-one-tile": Slip("small-totals", lambda hand: {tile.pips % 10 for tile in hand}),
    "miscounts-by-one": Slip(
        "small-totals", lambda hand: {(hand.total - 1) % 10, (hand.total + 1) % 10}
    ),
}

MISTAKES: dict[str, WrongRule | Slip] = {**WRONG_RULES, **SLIPS}

GUESSABLE = "stops-at-heaviest-tile"
"""The one wrong rule whose holder guesses, and so is often right."""

MISCONCEPTIONS = WRONG_RULES.keys() - {"weighs-by-last-digit"}
"""The eleven ids that scripts may find under `misconceptions` in `aduq stats --json`."""


@lru_cache(maxsize=64)
def _endings(table: Table) -> dict[str, Cut]:
    return {name: play(table, wrong.rules)[-1] for name, wrong in WRONG_RULES.items()}


def predictions(question: Question) -> dict[str, set[int]]:
    """What someone who makes each mistake would answer. Several answers mean a guess."""
    match question.ask:
        case Ask.VALUE:
            return {name: slip.values(question.hand) for name, slip in SLIPS.items()}
        case Ask.WINNER:
            return {name: set(cut.left) for name, cut in _endings(question.table).items()}
        case Ask.STEP:
            return {name: {step_number(cut.step)} for name, cut in _endings(question.table).items()}
        case Ask.RATING:
            return {}


def exposed(question: Question) -> list[str]:
    """The mistakes that can lead to a wrong answer here."""
    right = {question.answer}
    return [name for name, answers in predictions(question).items() if answers != right]


def fitting(question: Question, answer: int) -> list[str]:
    """The mistakes that would explain a wrong answer."""
    if answer == question.answer:
        return []
    return [name for name, answers in predictions(question).items() if answer in answers]
