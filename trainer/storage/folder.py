"""The data folder, and the one thing that every command reads from it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

DATABASE = "progress.db"


def data_folder() -> Path:
    if home := os.environ.get("ADUQ_HOME"):
        return Path(os.path.expanduser(home)).absolute()  # noqa: PTH111 (Path's can raise)
    from platformdirs import user_data_path

    return user_data_path("aduq-trainer", appauthor=False)


def saved_language(folder: Path) -> str | None:
    """Look without creating, repairing or changing anything: that is the store's job."""
    for mode in ("rw", "ro&immutable=1"):
        try:
            uri = f"{(folder / DATABASE).as_uri()}?mode={mode}"
            with closing(sqlite3.connect(uri, uri=True, timeout=0.2)) as db:
                row = db.execute("SELECT value FROM settings WHERE name = 'language'").fetchone()
        except (sqlite3.Error, UnicodeDecodeError):
            continue
        return str(row[0]) if row else None
    return None
