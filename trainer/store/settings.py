"""The saved language and rules, which even commands that store nothing need."""

import json
import os
import sqlite3
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path

from trainer.game.rulesets import STANDARD, Ruleset
from trainer.store.database import READ_ERRORS, connect, peek

# The names of the settings.
LANGUAGE = "language"
RULES = "rules"
TILES = "tiles"
RESET = "reset"  # It marks where in the sequence the log was last cleared.

_WAIT_FOR_LOCK = 0.2  # Seconds.


def peek_settings(path: Path) -> dict[str, str]:
    """Read a database's settings without creating, repairing or changing anything."""
    # Merely to open a file would apply a write-ahead log, which may not be its own.
    has_write_ahead_log = os.path.lexists(f"{path}-wal")
    if not has_write_ahead_log:
        with suppress(*READ_ERRORS), closing(connect(path, wait=_WAIT_FOR_LOCK, mode="ro")) as db:
            return _settings_in(db)
    with suppress(*READ_ERRORS), closing(peek(path)) as db:  # It may be locked, or have crashed.
        return _settings_in(db)
    return {}


def _settings_in(db: sqlite3.Connection) -> dict[str, str]:
    """Return each setting's latest value, as a later row takes the place of an earlier one."""
    rows = db.execute("SELECT name, value FROM settings ORDER BY rowid")
    return {name: str(value) for name, value in rows}


def rules_setting(rules: Ruleset) -> str:
    """Return the text that saves some rules themselves, so that their file can be moved.

    >>> rules_setting(Ruleset(["value", "double"], "Our table"))
    '{"steps": ["value", "double"], "title": "Our table"}'
    """
    return json.dumps({"steps": rules.ids, "title": rules.title})


def saved_rules(settings: Mapping[str, str]) -> Ruleset:
    """Return the rules that `rules_setting` saved, or the standard ones if none can be read.

    >>> saved_rules({RULES: '{"steps": ["value", "double"], "title": "Our table"}'}).title
    'Our table'
    >>> saved_rules({RULES: "damaged"}) == STANDARD
    True
    """
    with suppress(ValueError, RecursionError):
        match json.loads(settings.get(RULES, "")):
            case {"steps": list(steps), "title": str(title)}:
                return Ruleset(steps, title)
    return STANDARD
