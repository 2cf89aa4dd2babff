"""The saved language and rules, which even commands that store nothing need."""

import json
import os
import sqlite3
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from pathlib import Path

from trainer.game.rulesets import STANDARD, Ruleset
from trainer.store.database import connect, peek

LANGUAGE, RULES, TILES = "language", "rules", "tiles"
"""The names of the settings."""


def peek_settings(path: Path) -> dict[str, str]:
    """Read a database's settings without creating, repairing or changing anything."""
    openers: list[Callable[[], sqlite3.Connection]] = [
        lambda: connect(path, 0.2, "ro"),
        lambda: peek(path),
    ]
    # Merely to open a file would apply a write-ahead log, which may not be its own.
    for opener in openers[os.path.lexists(f"{path}-wal") :]:
        with suppress(sqlite3.Error, UnicodeDecodeError), closing(opener()) as db:
            rows = db.execute("SELECT name, value FROM settings ORDER BY rowid")
            return {name: str(value) for name, value in rows}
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
