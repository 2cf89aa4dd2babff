"""The saved language and rules, which even commands that store nothing need."""

import json
import os
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from trainer.engine.rulesets import STANDARD, Ruleset
from trainer.storage.folder import DATABASE

LANGUAGE, RULES, NEXT = "language", "rules", "next"
"""The names of the settings. `NEXT` is what the latest summary suggested."""


def peek_settings(folder: Path) -> dict[str, str]:
    """Look without creating, repairing or changing anything: that is the store's job."""
    path = folder / DATABASE
    careful = "ro&immutable=1"  # Takes no lock, and applies no log that was left behind.
    for mode in (careful,) if os.path.lexists(f"{path}-wal") else ("rw", careful):
        with suppress(sqlite3.Error, UnicodeDecodeError):
            uri = f"{path.as_uri()}?mode={mode}"
            with closing(sqlite3.connect(uri, uri=True, timeout=0.2)) as db:
                return {name: str(value) for name, value in db.execute("SELECT * FROM settings")}
    return {}


def rules_setting(rules: Ruleset) -> str:
    """The rules themselves are saved, not the name of their file."""
    return json.dumps({"steps": rules.ids, "title": rules.title})


def saved_rules(settings: Mapping[str, str]) -> Ruleset:
    with suppress(ValueError, RecursionError):
        match json.loads(settings.get(RULES, "")):
            case {"steps": list(steps), "title": str(title)}:
                return Ruleset(steps, title)
    return STANDARD
