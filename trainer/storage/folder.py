"""The data folder."""

import os
import sys
from pathlib import Path

from trainer.files.text import user_path

DATABASE = "progress.db"
_NAME = "aduq-trainer"


def data_folder() -> Path:
    """Where platformdirs says, unless progress lies where another release of it would say."""
    if home := os.environ.get("ADUQ_HOME"):
        return user_path(home).absolute()
    from platformdirs import user_data_path

    usual = user_data_path(_NAME, appauthor=False)
    others: list[Path] = []
    if sys.platform == "darwin":  # Some releases honour XDG_DATA_HOME there, and some do not.
        bases = ("~/Library/Application Support", os.environ.get("XDG_DATA_HOME"))
        others = [user_path(base).absolute() / _NAME for base in bases if base]
    return next((folder for folder in (usual, *others) if _in_use(folder)), usual)


def _in_use(folder: Path) -> bool:
    return any(os.path.lexists(folder / name) for name in (DATABASE, "profiles", "lessons"))
