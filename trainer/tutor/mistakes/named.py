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
from trainer.game.tiles import Hand, Tile
from trainer.language.translator import Phrase
from trainer.tutor.mistakes.edits import Edit, invented, measure_steps, no_double, reversal

Steps = Mapping[Step, Sequence[Step]]

NOT_MISCONCEPTIONS = {"weighs-by-last-digit"}
"""Scripts find these under `slips` in `aduq stats --json`, and the rest under `misconceptions`."""

STEPS_IN_TIP = {
    "highest-total-wins": {VALUE},
    "double-beats-value": {VALUE, DOUBLE},
    "zero-counts-as-ten": {VALUE},
    "doubles-ignored": {DOUBLE, HEAVIEST_TILE},
    "lower-double-wins": {HIGHER_DOUBLE},
    "total-breaks-ties": {VALUE},
    "heaviest-tile-among-doubles": {HIGHER_DOUBLE, HEAVIEST_TILE},
    "blank-is-no-double": {DOUBLE},
    "highest-end-before-weight": {HEAVIEST_TILE},
    "stops-at-heaviest-tile": {HEAVIEST_TILE, HIGHER_END},
    "two-doubles-beat-one": {HIGHER_DOUBLE},
    "weighs-by-last-digit": {HEAVIEST_TILE},
}
"""The steps that each mistake's tip speaks of. A lesson gives the tip once it has taught them."""


def named_edits(rules: Ruleset) -> Iterator[Edit]:
    """Yield the common mistakes that can be made under these rules."""
    # Their sentences speak of ties of value, so they fit only rules that start with the value.
    if rules.steps[0] is not VALUE:
        return
    # Some also speak of the heaviest tile as what comes after the other steps.
    ends_with_heaviest_tile = HEAVIEST_TILE in rules.steps[-2:]
    for edit in _common_mistakes(rules):
        if "heaviest" in edit.id and not ends_with_heaviest_tile:
            continue
        if edit.id == "total-breaks-ties" and HIGHER_TOTAL in rules.steps:
            continue
        if edit.edited_steps.issubset(rules.steps):
            yield edit


def _common_mistakes(rules: Ruleset) -> list[Edit]:
    """Return every common mistake, whether or not these rules have the steps that it edits.

    Of two that can give the same pick, the narrower comes later.
    """
    steps = measure_steps()
    ten_is_best = invented(_zero_as_ten, Phrase("tutor.keeps.ten-is-best"), shown_as=_zero_as_ten)
    last_digit = invented(_last_digit, Phrase("tutor.keeps.last-digit"), shown_as=_last_digit)
    total_before_first_tie_break = {}
    if len(rules.steps) > 1:
        total_before_first_tie_break[rules.steps[1]] = [steps["total most"]]
    return [
        _named("highest-total-wins", instead={VALUE: [steps["total most"]]}),
        _named("double-beats-value", before={VALUE: [DOUBLE]}, instead={DOUBLE: []}),
        _named("zero-counts-as-ten", instead={VALUE: [ten_is_best]}),
        _named("doubles-ignored", instead={DOUBLE: [], HIGHER_DOUBLE: []}),
        _named("lower-double-wins", instead={HIGHER_DOUBLE: [reversal(HIGHER_DOUBLE)]}),
        _named("total-breaks-ties", before=total_before_first_tie_break),
        _named("heaviest-tile-among-doubles", instead={HIGHER_DOUBLE: []}),
        _named("blank-is-no-double", instead=no_double(rules, Tile(0, 0)).instead),
        _named("highest-end-before-weight", before={HEAVIEST_TILE: [steps["highest-end most"]]}),
        _named("stops-at-heaviest-tile", instead={HIGHER_END: []}),
        _named("two-doubles-beat-one", before={HIGHER_DOUBLE: [steps["doubles most"]]}),
        _named("weighs-by-last-digit", before={HEAVIEST_TILE: [last_digit]}),
    ]


def _zero_as_ten(hand: Hand) -> int:
    return hand.value or 10


def _last_digit(hand: Hand) -> int:
    """Measure a hand by its better tile, with each tile's ten dropped."""
    return max(tile.value for tile in hand)


def _named(name: str, *, before: Steps | None = None, instead: Steps | None = None) -> Edit:
    description = Phrase(f"tutor.named.{name}")
    return Edit(name, description, before=before or {}, instead=instead or {}, is_named=True)
