"""The common mistakes, each with its own name and sentence. They are model-labelled guesses."""

from collections.abc import Iterator, Mapping, Sequence

from trainer.game.rulesets import Ruleset
from trainer.game.steps import (
    DOUBLE,
    HEAVIEST_TILE,
    HIGHER_DOUBLE,
    HIGHER_END,
    HIGHER_TOTAL,
    VALUE,
    Step,
)
from trainer.game.tiles import Tile
from trainer.language.translator import Phrase
from trainer.tutor.mistakes.edits import Edit, invented, measure_steps, no_double, reversal

Steps = Mapping[Step, Sequence[Step]]

NOT_MISCONCEPTIONS = {"weighs-by-last-digit"}
"""Scripts find these under `slips` in `aduq stats --json`, and the rest under `misconceptions`."""


def named_edits(rules: Ruleset) -> Iterator[Edit]:
    """Yield the common mistakes that can be made under these rules."""
    steps = measure_steps()
    ten_is_best = invented(lambda hand: hand.value or 10, Phrase("tutor.keeps.ten-is-best"))
    last_digit = invented(
        lambda hand: max(tile.value for tile in hand), Phrase("tutor.keeps.last-digit")
    )
    mistakes: dict[str, tuple[Steps, Steps]] = {  # Steps that come before, and that come instead.
        "highest-total-wins": ({}, {VALUE: [steps["total most"]]}),
        "double-beats-value": ({VALUE: [DOUBLE]}, {DOUBLE: []}),
        "zero-counts-as-ten": ({}, {VALUE: [ten_is_best]}),
        "doubles-ignored": ({}, {DOUBLE: [], HIGHER_DOUBLE: []}),
        "lower-double-wins": ({}, {HIGHER_DOUBLE: [reversal(HIGHER_DOUBLE)]}),
        "total-breaks-ties": ({step: [steps["total most"]] for step in rules.steps[1:2]}, {}),
        "heaviest-tile-among-doubles": ({}, {HIGHER_DOUBLE: []}),
        "blank-is-no-double": ({}, no_double(rules, Tile(0, 0)).instead),
        "highest-end-before-weight": ({HEAVIEST_TILE: [steps["highest-end most"]]}, {}),
        "stops-at-heaviest-tile": ({}, {HIGHER_END: []}),
        "two-doubles-beat-one": ({HIGHER_DOUBLE: [steps["doubles most"]]}, {}),
        "weighs-by-last-digit": ({HEAVIEST_TILE: [last_digit]}, {}),
    }
    # Their sentences speak of ties of value, and some of the heaviest tile that comes after.
    if rules.steps[0] is not VALUE:
        return
    if HEAVIEST_TILE not in rules.steps[-2:]:
        mistakes = {name: each for name, each in mistakes.items() if "heaviest" not in name}
    if HIGHER_TOTAL in rules.steps:
        del mistakes["total-breaks-ties"]
    for name, (before, instead) in mistakes.items():
        if {*before, *instead} <= set(rules.steps):
            yield Edit(name, Phrase(f"tutor.named.{name}"), before, instead, is_named=True)
