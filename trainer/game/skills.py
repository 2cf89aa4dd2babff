"""The skills that questions test: three bands of totals, each outcome, and crowded tables."""

from functools import lru_cache

from trainer.game.rulesets import DRAW, Ruleset
from trainer.game.steps import KNOWN_STEPS
from trainer.game.tiles import HANDS, Hand
from trainer.language.translator import Phrase

BANDS = ("small-totals", "totals-from-10", "totals-from-20")
CROWDED = "crowded-tables"
CROWD = 5  # The fewest players that make a table crowded.


def band_of(hand: Hand) -> str:
    """Return the skill of valuing a hand, which depends on the tens in its total."""
    return BANDS[hand.total // 10]


def hands_in(band: str) -> list[Hand]:
    return [hand for hand in HANDS if band_of(hand) == band]


def skills_of(rules: Ruleset) -> tuple[str, ...]:
    """Return every skill that can be tested under some rules."""
    return (*BANDS, *rules.outcomes, CROWDED)


@lru_cache(maxsize=256)
def subject_of(skill: str, rules: Ruleset) -> str:
    """Return what the log calls a skill. Rules that make it the same skill share the name.

    Values are the same under all rules, and a step is the same if the same steps come before it.

    >>> subject_of("heaviest-tile", Ruleset(["value", "double", "heaviest-tile", "higher-end"]))
    'heaviest-tile after value,double'
    """
    if skill in BANDS:
        return skill
    # A draw or a crowded table depends on all of the steps.
    earlier_steps = rules.ids
    if skill in rules.ids:
        earlier_steps = rules.ids[: rules.ids.index(skill)]
    return f"{skill} after {','.join(earlier_steps)}"


def skill_name(skill: str, rules: Ruleset) -> Phrase:
    """Return what screens call a skill."""
    if skill in rules.ids:
        return Phrase("game.skill.step", number=rules.number(skill), name=KNOWN_STEPS[skill].name)
    if skill in (*BANDS, CROWDED, DRAW):
        return Phrase(f"game.skill.{skill}")
    return KNOWN_STEPS[skill].name  # From a missed deal that was asked under other rules.
