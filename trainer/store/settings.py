"""The saved language and rules, which even commands that store nothing need."""

import json
import os
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from trainer.game.rulesets import STANDARD, Ruleset
from trainer.store.database import connect

LANGUAGE, RULES, TILES = "language", "rules", "tiles"
"""The names of the settings."""


def peek_settings(path: Path) -> dict[str, str]:
    """Read a database's settings without creating, repairing or changing anything."""
    careful = "ro&immutable=1"  # It takes no lock, and ignores any log that a crash left.
    for mode in (careful,) if os.path.lexists(f"{path}-wal") else ("ro", careful):
        with suppress(sqlite3.Error, UnicodeDecodeError), closing(connect(path, 0.2, mode)) as db:
            return {name: str(value) for name, value in db.execute("SELECT * FROM settings")}
    return {}


def rules_setting(rules: Ruleset) -> str:
    """Return the text that saves some rules themselves, so that their file can be moved."""
    return json.dumps({"steps": rules.ids, "title": rules.title})


def saved_rules(settings: Mapping[str, str]) -> Ruleset:
    with suppress(ValueError, RecursionError):
        match json.loads(settings.get(RULES, "")):
            case {"steps": list(steps), "title": str(title)}:
                return Ruleset(steps, title)
    return STANDARD
