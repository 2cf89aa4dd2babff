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
from trainer.language.translator import Translator, escape_controls, excerpt

FORMAT = 1


def find_rules(typed: str, folder: Path = Path()) -> Ruleset:
    """Read a preset's name, steps with commas between, or a path that may start at `folder`."""
    if (name := tidy(typed).replace(" ", "-")) in PRESETS:
        return PRESETS[name]
    path = folder / user_path(typed)
    if not (path.suffix or os.path.lexists(path)) and ("," in typed or find_step(typed)):
        return read_steps("steps", typed)
    if typed.strip() and (path.suffix or path.name != typed or os.path.lexists(path)):
        return rules_from(path, read_document(path))
    raise AduqError("no-rules-named", name=excerpt(typed), known=", ".join(PRESETS))


def rules_from(path: Path, document: dict[str, Any]) -> Ruleset:
    read = Fields(document, ("format", "title", "steps"))
    read.problems += format_problems(path, document, FORMAT)
    if not any(problem.facts.get("meant") == "steps" for problem in read.problems):
        read.require("steps")
    title = Translator().pick(read.get("title", read_title, {"en": escape_controls(path.stem)}))
    rules = read.get("steps", read_steps, STANDARD)
    if read.problems:
        raise FileError(path, read.problems)
    return Ruleset(rules.steps, title)


def read_steps(key: str, value: object) -> Ruleset:
    if isinstance(value, str):
        value = [name for name in re.split(r"[,;]", value) if name.strip()]
    names = strings(key, value) if value != [] else []
    unknown = [excerpt(name.strip()) for name in names if not find_step(name)]
    if len(unknown) > 1:
        quoted = [f'"{name}"' for name in unknown[: len(KNOWN_STEPS)]]
        raise AduqError("unknown-steps", steps=quoted, known=", ".join(KNOWN_STEPS))
    return Ruleset(names)


def rules_text(rules: Ruleset) -> str:
    """Return the text of a rules file. JSON's strings and lists are valid TOML too."""
    title = json.dumps(rules.title, ensure_ascii=False)
    return f"format = {FORMAT}\ntitle = {title}\nsteps = {json.dumps(rules.ids)}\n"
