"""The steps that rulesets are made of.

To add one, list it in `KNOWN_STEPS` and give it a `[step.ID]` table in each `game.toml`.
The tests' own referee needs its measure too, in `tests/support.py`.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from trainer.game.tiles import HANDS, Hand, Tile
from trainer.language.spelling import means, names_of, tidy
from trainer.language.translator import Phrase

Measure = Callable[[Hand], int]
"""A function that gives a number from -127 to 127 for a hand, such as its value."""

_BLANK = Tile(0, 0)


@dataclass(frozen=True, eq=False)
class Step:
    """One comparison of hands, which keeps the seats that measure best.

    `measure` is the number that explanations show, and `scores` is what the showdown compares.
    A *reading* is how we settle a case that the written rules leave open, such as whether [0|0]
    is a double. Each has a message under `[reading]` in `game.toml`.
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
        if self.lowest_wins:
            return array("b", [-measure for measure in measures])
        return measures

    def phrase(self, message: str, **facts: object) -> Phrase:
        """Return one of this step's own messages, from `game.toml`."""
        return Phrase(f"game.step.{self.id}.{message}", **facts)

    def finds_no_tile(self, hand: Hand) -> bool:
        """Whether it looks for a tile, such as a double, that a hand does not have."""
        return self.tile is not None and self.tile(hand) is None

    def shown(self, hand: Hand) -> Phrase:
        """Return what a hand has at this step, such as its value or its double."""
        tile = self.tile(hand) if self.tile else None
        wording = "none" if self.finds_no_tile(hand) else "shown"
        return self.phrase(wording, tile=tile, score=self.measure(hand))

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


def _best_double_end(hand: Hand) -> int:
    """Return the end of a hand's best double. With none it is -1, which even [0|0] beats."""
    double = _best_double(hand)
    return -1 if double is None else double.high


def _blank_reading(hand: Hand) -> str | None:
    return "blank" if _best_double(hand) == _BLANK else None


def _higher_double_reading(hand: Hand) -> str | None:
    if len(hand.doubles) == 2:
        return "two-doubles"
    return _blank_reading(hand)


def _heaviest_tile_reading(hand: Hand) -> str | None:
    """Name the reading that a tile of ten pips or more counts in full, unlike a hand's total."""
    return "in-full" if hand.heaviest.pips >= 10 else None


def _higher_end_reading(hand: Hand) -> str | None:
    return "equal-tiles" if hand.first.pips == hand.second.pips else None


VALUE = Step("value", measure=lambda hand: hand.value)
DOUBLE = Step(
    "double",
    measure=lambda hand: bool(hand.doubles),
    tile=_best_double,
    reading=_blank_reading,
)
HIGHER_DOUBLE = Step(
    "higher-double",
    measure=_best_double_end,
    tile=_best_double,
    reading=_higher_double_reading,
)
HEAVIEST_TILE = Step(
    "heaviest-tile",
    measure=lambda hand: hand.heaviest.pips,
    tile=lambda hand: hand.heaviest,
    reading=_heaviest_tile_reading,
)
HIGHER_END = Step(
    "higher-end",
    measure=lambda hand: hand.heaviest.high,
    tile=lambda hand: hand.heaviest,
    reading=_higher_end_reading,
)
HIGHEST_END = Step(
    "highest-end",
    measure=lambda hand: _with_highest_end(hand).high,
    tile=_with_highest_end,
)
OTHER_END = Step(
    "other-end",
    measure=lambda hand: _with_highest_end(hand).low,
    tile=_with_highest_end,
)
HIGHER_TOTAL = Step("higher-total", measure=lambda hand: hand.total)
LOWER_TOTAL = Step("lower-total", measure=lambda hand: hand.total, lowest_wins=True)

KNOWN_STEPS = {
    step.id: step
    for step in (
        VALUE,
        DOUBLE,
        HIGHER_DOUBLE,
        HEAVIEST_TILE,
        HIGHER_END,
        HIGHEST_END,
        OTHER_END,
        HIGHER_TOTAL,
        LOWER_TOTAL,
    )
}


def find_step(typed: str) -> Step | None:
    """Return a step by its id, or by its name or its short name in any language."""
    if typed in KNOWN_STEPS:
        return KNOWN_STEPS[typed]
    for step in KNOWN_STEPS.values():
        if tidy(typed) in {tidy(step.id), *names_of(step.name.key)}:
            return step
    for step in (HIGHER_END, HIGHEST_END):
        if means(typed, f"short-name.{step.id}"):
            return step
    return None
