"""Who wins: five steps, each of which keeps only the best of the seats still in."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from trainer.engine.tiles import Hand, Table
from trainer.errors import AduqError


class Step(NamedTuple):
    """A named way to measure a hand. Higher is better."""

    id: str
    measure: Callable[[Hand], int]


Rules = tuple[Step, ...]

VALUE = Step("value", lambda hand: hand.value)
DOUBLE = Step("double", lambda hand: bool(hand.doubles))
HIGHER_DOUBLE = Step("higher-double", lambda hand: hand.doubles[0].high if hand.doubles else -1)
HEAVIEST_TILE = Step("heaviest-tile", lambda hand: hand.heaviest.pips)
HIGHER_END = Step("higher-end", lambda hand: hand.heaviest.high)

RULES: Rules = (VALUE, DOUBLE, HIGHER_DOUBLE, HEAVIEST_TILE, HIGHER_END)
STEPS = tuple(step.id for step in RULES)
TIE_BREAKS = STEPS[1:]


def step_number(step: str) -> int:
    return STEPS.index(step) + 1


class Cut(NamedTuple):
    """One step as it was played: the seats that it kept, and those that it put out."""

    step: str
    left: tuple[int, ...]
    out: tuple[int, ...]


class Verdict(NamedTuple):
    """The trace of a showdown. Its last step is the one that decided."""

    steps: tuple[Cut, ...]

    @property
    def winner(self) -> int:
        return self.steps[-1].left[0]

    @property
    def decided_by(self) -> str:
        return self.steps[-1].step

    @property
    def house_rule(self) -> bool:
        """Whether it took the step that the written rules lack."""
        return self.decided_by == HIGHER_END.id

    def fell_at(self, seat: int) -> str | None:
        """The step that put a seat out, if one did."""
        return next((cut.step for cut in self.steps if seat in cut.out), None)


def play(table: Table, rules: Rules) -> tuple[Cut, ...]:
    """Go down the steps until one seat is left. Wrong rules may run out of steps first."""
    cuts = []
    seats = tuple(table.hands)
    for step in rules:
        scores = {seat: step.measure(table.hands[seat]) for seat in seats}
        best = max(scores.values())
        out = tuple([seat for seat in seats if scores[seat] < best])
        seats = tuple([seat for seat in seats if scores[seat] == best])
        cuts.append(Cut(step.id, seats, out))
        if len(seats) == 1:
            break
    return tuple(cuts)


@lru_cache(maxsize=64)
def judge(table: Table) -> Verdict:
    """Find the winner of a table with two or more hands in play."""
    if not table.contested:
        raise AduqError("lone-hand")
    return Verdict(play(table, RULES))


def rank(hand: Hand, rules: Rules = RULES) -> list[int]:
    """A hand's measure at every step. Of two hands, the one with the greater rank wins."""
    return [step.measure(hand) for step in rules]
