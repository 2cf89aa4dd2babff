"""What the program knows about the lessons that come with it."""

from pathlib import Path

from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.skills import BANDS, CROWDED

_PACKAGE = Path(__file__).parent.parent
_INSTALLED = _PACKAGE / "lessons"
BUNDLED = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.with_name("lessons")
"""Their folder, which is inside the package once it is installed, and beside it in a checkout."""

AT_A_GLANCE = "at-a-glance"
"""The one bundled lesson that is not part of the course."""

VALUE_LESSON = "value"
"""The lesson that teaches the last digit."""

STAGES = {
    "tiles": ("tiles",),
    "values": ("value",),
    "table": ("table",),
    "doubles": ("doubles", "higher-double"),
    "heaviest": ("heaviest-tile", "house-rule", "mixed"),
}
"""The lessons of the course, grouped as the path shows them."""

_TAUGHT_IN = {
    "value": "table",
    "double": "doubles",
    "higher-double": "higher-double",
    "heaviest-tile": "heaviest-tile",
    "higher-end": "house-rule",
}
"""For each standard step, the lesson that teaches it."""


def lesson_for(skill: str, rules: Ruleset) -> str | None:
    """Return the lesson that teaches a skill, if there is one that is true under these rules.

    The lessons teach the standard rules, so these must agree with them as far as the skill's step.

    >>> lesson_for("heaviest-tile", STANDARD)
    'heaviest-tile'
    >>> print(lesson_for("heaviest-tile", Ruleset(["value", "heaviest-tile"])))
    None
    """
    if skill in BANDS:
        return VALUE_LESSON
    if skill == CROWDED:
        return lesson_for("value", rules)
    if skill not in _TAUGHT_IN or skill not in rules.ids:
        return None
    steps_taught = STANDARD.number(skill)
    if rules.ids[:steps_taught] != STANDARD.ids[:steps_taught]:
        return None
    return _TAUGHT_IN[skill]
