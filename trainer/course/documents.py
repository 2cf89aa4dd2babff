"""What lesson files and rules files have in common."""

import os
from pathlib import Path
from typing import Any

from trainer.errors import AduqError, FileError
from trainer.files.fields import check_format
from trainer.files.text import read_text
from trainer.files.toml import parse_toml

MAX_MEBIBYTES = 1


def read_document(path: Path) -> dict[str, Any]:
    try:
        if os.path.lexists(f"{path}.txt") and not os.path.lexists(path):
            raise AduqError("saved-as-txt", found=f"{path.name}.txt", name=path.name)
        return parse_toml(read_text(path, MAX_MEBIBYTES))
    except AduqError as problem:
        raise FileError(path, [problem]) from None


def format_problems(path: Path, document: dict[str, Any], known: int) -> list[AduqError]:
    """A later format stops the reading, as its other keys would only be noise."""
    try:
        check_format(document, known)
    except AduqError as problem:
        if problem.code == "newer-format":
            raise FileError(path, [problem]) from None
        return [problem]
    return []


def is_rules(document: dict[str, Any]) -> bool:
    keys = {key.lower() for key in document}
    return "steps" in keys and "part" not in keys


def toml_files(folder: Path) -> list[Path]:
    """A folder's files in order, with those that Notepad named `.toml.txt`, less hidden copies."""
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    named = (path for path in paths if path.name.lower().endswith((".toml", ".toml.txt")))
    return [path for path in named if path.name[0] not in ".~"]


def check_name(path: Path) -> None:
    """In a folder of lessons, only a file named `.toml` is one."""
    if path.name.lower().endswith(".toml.txt"):
        raise FileError(path, [AduqError("saved-as-txt", found=path.name, name=path.stem)])
