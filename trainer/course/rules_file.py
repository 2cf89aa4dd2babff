"""Rules by a preset's name or from a file."""

import json
import os
import re
from pathlib import Path
from typing import Any

from trainer.course.documents import format_problems, read_document
from trainer.course.texts import read_title
from trainer.errors import AduqError, FileError
from trainer.files.fields import Fields, strings
from trainer.files.text import user_path
from trainer.game.rulesets import PRESETS, STANDARD, Ruleset
from trainer.game.steps import KNOWN_STEPS, find_step
from trainer.language.spelling import tidy
from trainer.language.translator import Translations, Translator, escape_controls, excerpt

FORMAT = 1


def find_rules(typed: str, folder: Path = Path()) -> Ruleset:
    """Read a preset's name, steps with commas between, or a path that may start at `folder`.

    >>> find_rules("Doubles only").preset
    'doubles-only'
    >>> find_rules("value, heaviest tile").ids
    ('value', 'heaviest-tile')
    """
    preset = tidy(typed).replace(" ", "-")
    if preset in PRESETS:
        return PRESETS[preset]

    path = folder / user_path(typed)
    names_a_file = bool(path.suffix) or os.path.lexists(path)
    if not names_a_file and ("," in typed or find_step(typed)):
        return read_steps("steps", typed)

    has_a_folder = path.name != typed
    if typed.strip() and (names_a_file or has_a_folder):
        return rules_from(path, read_document(path))
    raise AduqError("no-rules-named", name=excerpt(typed), known=", ".join(PRESETS))


def rules_from(path: Path, document: dict[str, Any]) -> Ruleset:
    """Return the rules in a rules file's document, or raise everything that is wrong with it."""
    fields = Fields(document, ("format", "title", "steps"))
    fields.problems += format_problems(path, document, FORMAT)
    steps_is_misspelt = any(problem.facts.get("meant") == "steps" for problem in fields.problems)
    if not steps_is_misspelt:
        fields.require("steps")
    titles: Translations = fields.get("title", read_title, {"en": escape_controls(path.stem)})
    rules = fields.get("steps", read_steps, STANDARD)
    if fields.problems:
        raise FileError(path, fields.problems)
    return Ruleset(rules.steps, Translator().pick(titles))


def read_steps(key: str, value: object) -> Ruleset:
    """Read rules from a list of steps, or from one text with commas or semicolons between them."""
    if isinstance(value, str):
        value = [name for name in re.split(r"[,;]", value) if name.strip()]
    if value == []:
        raise AduqError("no-steps")
    names = strings(key, value)
    unknown = [excerpt(name.strip()) for name in names if not find_step(name)]
    # `Ruleset` itself reports a single unknown step, but would stop at the first of several.
    if len(unknown) > 1:
        quoted = [f'"{name}"' for name in unknown[: len(KNOWN_STEPS)]]
        raise AduqError("unknown-steps", steps=quoted, known=", ".join(KNOWN_STEPS))
    return Ruleset(names)


def rules_text(rules: Ruleset) -> str:
    """Return the text of a rules file.

    >>> print(rules_text(Ruleset(["value", "double"], "Ours")), end="")
    format = 1
    title = "Ours"
    steps = ["value", "double"]
    """
    # JSON's strings and lists are valid TOML too.
    title = json.dumps(rules.title, ensure_ascii=False)
    steps = json.dumps(rules.ids)
    return f"format = {FORMAT}\ntitle = {title}\nsteps = {steps}\n"
