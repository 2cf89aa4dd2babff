"""The steps that rulesets are made of.

To add one, list it in `KNOWN_STEPS` and give it a `[step.ID]` table in each `game.toml`.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import neg

from trainer.game.tiles import HANDS, Hand, Tile
from trainer.language.spelling import names_of, tidy
from trainer.language.translator import Phrase

Measure = Callable[[Hand], int]
"""A function that gives a number from -127 to 127 for a hand, such as its value."""


@dataclass(frozen=True, eq=False)
class Step:
    """One comparison of hands, which keeps the seats that measure best.

    `measure` is the number that explanations show, and `scores` is what the showdown compares.
    """

    id: str
    measure: Measure
    tile: Callable[[Hand], Tile | None] | None = None  # The tile that it looks at, if only one.
    reading: Callable[[Hand], str | None] = lambda _: None  # Names our reading, if one applies.
    lowest_wins: bool = False

    @cached_property
    def scores(self) -> Sequence[int]:
        """For each `Hand.index`, a number that is higher for the better hand."""
        measures = _measure_every_hand(self.measure)
        return array("b", map(neg, measures)) if self.lowest_wins else measures

    def phrase(self, message: str, **facts: object) -> Phrase:
        """Return one of this step's own messages, from `game.toml`."""
        return Phrase(f"game.step.{self.id}.{message}", **facts)

    def readings(self, hands: Iterable[Hand]) -> list[Phrase]:
        """Say each of our readings that applies to some hands, with an example from among them."""
        found: dict[str, Phrase] = {}
        for hand in hands:
            name = self.reading(hand)
            if name and name not in found:
                tile = hand.heaviest
                found[name] = Phrase(
                    f"game.reading.{name}", tile=tile, pips=tile.pips, value=tile.value
                )
        return list(found.values())

    @property
    def name(self) -> Phrase:
        return self.phrase("name")

    @property
    def keeps(self) -> Phrase:
        """What the seats that it keeps have, such as "the highest value"."""
        return self.phrase("keeps")


@lru_cache(maxsize=256)
def _measure_every_hand(measure: Measure) -> Sequence[int]:
    return array("b", map(measure, HANDS))


def _best_double(hand: Hand) -> Tile | None:
    return hand.doubles[0] if hand.doubles else None


def _with_highest_end(hand: Hand) -> Tile:
    return max(hand, key=lambda tile: (tile.high, tile.low))


def _blank_reading(hand: Hand) -> str | None:
    return "blank" if _best_double(hand) == (0, 0) else None


VALUE = Step("value", lambda hand: hand.value)
DOUBLE = Step("double", lambda hand: bool(hand.doubles), _best_double, _blank_reading)
HIGHER_DOUBLE = Step(
    "higher-double",
    lambda hand: hand.doubles[0].high if hand.doubles else -1,
    _best_double,
    lambda hand: "two-doubles" if len(hand.doubles) == 2 else _blank_reading(hand),
)
HEAVIEST_TILE = Step(
    "heaviest-tile",
    lambda hand: hand.heaviest.pips,
    lambda hand: hand.heaviest,
    lambda hand: "in-full" if hand.heaviest.pips >= 10 else None,
)
HIGHER_END = Step(
    "higher-end",
    lambda hand: hand.heaviest.high,
    lambda hand: hand.heaviest,
    lambda hand: "equal-tiles" if hand.first.pips == hand.second.pips else None,
)
HIGHEST_END = Step("highest-end", lambda hand: _with_highest_end(hand).high, _with_highest_end)
OTHER_END = Step("other-end", lambda hand: _with_highest_end(hand).low, _with_highest_end)
HIGHER_TOTAL = Step("higher-total", lambda hand: hand.total)
LOWER_TOTAL = Step("lower-total", lambda hand: hand.total, lowest_wins=True)

KNOWN_STEPS = {
    step.id: step
    for step in (
        *(VALUE, DOUBLE, HIGHER_DOUBLE, HEAVIEST_TILE, HIGHER_END),
        *(HIGHEST_END, OTHER_END, HIGHER_TOTAL, LOWER_TOTAL),
    )
}


def find_step(typed: str) -> Step | None:
    """Return a step by its id, or by its name in any language."""
    if typed in KNOWN_STEPS:
        return KNOWN_STEPS[typed]
    for step in KNOWN_STEPS.values():
        if tidy(typed) in {tidy(step.id), *names_of(step.name.key)}:
            return step
    return None
