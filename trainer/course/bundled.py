"""What the program knows about the lessons that come with it."""

from importlib.resources import files
from pathlib import Path

from trainer.game.rulesets import STANDARD, Ruleset
from trainer.game.skills import BANDS

_PACKAGE = Path(str(files("trainer")))
BUNDLED = _PACKAGE / "lessons" if (_PACKAGE / "lessons").is_dir() else _PACKAGE.with_name("lessons")
"""Their folder, which is inside the package once it is installed, and beside it in a checkout."""

AT_A_GLANCE = "at-a-glance"
"""The one bundled lesson that is not part of the course."""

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


def lesson_for(skill: str, rules: Ruleset) -> str | None:
    """Return the lesson that teaches a skill, unless these rules differ from it by then."""
    if skill in BANDS:
        return "value"
    if skill not in _TAUGHT_IN or skill not in rules.ids:
        return None
    taught = STANDARD.number(skill)
    return _TAUGHT_IN[skill] if rules.ids[:taught] == STANDARD.ids[:taught] else None
