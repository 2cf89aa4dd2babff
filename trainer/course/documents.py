"""What lesson files and rules files have in common."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from trainer.course.bundled import BUNDLED
from trainer.course.forms import FORMS
from trainer.errors import AduqError, FileError
from trainer.files.fields import check_format, closest
from trainer.files.text import read_text
from trainer.files.toml import parse_toml

MAX_MEBIBYTES = 1

_MOST_NAMED = 20  # Files of one subfolder.
_LEFT_BY_A_PROGRAM = re.compile(r"^[.~]|~$|\.bak$|^(?:desktop\.ini|thumbs\.db)$", re.IGNORECASE)

# "steps" marks a rules file and "part" a lesson. The rest are here so as not to be taken for those.
_KEYS_TO_TELL_APART = ("steps", "part", "steps_taught", "retries", "rules")


def read_document(path: Path) -> dict[str, Any]:
    """Return the contents of a TOML file, or raise a `FileError` that says why it has none."""
    try:
        was_saved_as_txt = os.path.lexists(f"{path}.txt") and not os.path.lexists(path)
        if was_saved_as_txt:
            raise AduqError("saved-as-txt", found=f"{path.name}.txt", name=path.name)
        if path.parent == BUNDLED and path.is_file():  # These are ours, so their encoding is known.
            return parse_toml(path.read_text("utf-8"), FORMS)
        return parse_toml(read_text(path, MAX_MEBIBYTES), FORMS)
    except AduqError as problem:
        raise FileError(path, [problem]) from None


def format_problems(path: Path, document: dict[str, Any], known: int) -> list[AduqError]:
    """Return what is wrong with a file's format number, if anything.

    A format later than `known` raises at once, as complaints about its keys would only be noise.
    """
    if "format" not in map(str.lower, document):
        return [AduqError("no-format", known=known)]
    try:
        check_format(document, known)
    except AduqError as problem:
        if problem.code == "newer-format":
            raise FileError(path, [problem]) from None
        return [problem]
    return []


def is_rules(document: dict[str, Any]) -> bool:
    """Whether a document is meant as a rules file, even if its key is mistyped.

    >>> is_rules({"Step": []}), is_rules({"steps_taught": 2})
    (True, False)
    """
    meant = {closest(key, _KEYS_TO_TELL_APART) for key in document}
    return "steps" in meant and "part" not in meant


def toml_files(folder: Path) -> list[Path]:
    """List a folder's TOML files in order, with any that Notepad named `.toml.txt`."""
    return [path for path in _contents(folder) if _is_named_toml(path)]


def left_out(folder: Path) -> Iterator[AduqError]:
    """Say which of a folder's files may be lessons, but are not listed, and why."""
    for path in _contents(folder):
        if _is_folder(path) and not _is_named_toml(path):
            for inner in islice(_lessons_within(path), _MOST_NAMED):
                code = "in-subfolder" if _is_named_toml(inner) else "not-toml"
                yield AduqError(code, file=inner.relative_to(folder), folder=folder)
        elif not _is_named_toml(path):
            yield AduqError("not-toml", file=path.name)


def _lessons_within(folder: Path) -> Iterator[Path]:
    """Yield a folder's files that may be lessons, at any depth. A rules file may be anywhere."""
    for path in _contents(folder):
        if _is_folder(path) and not path.is_symlink():
            yield from _lessons_within(path)
        elif not (_is_named_toml(path) and _holds_rules(path)):
            yield path


def _holds_rules(path: Path) -> bool:
    try:
        return is_rules(read_document(path))
    except FileError:
        return False


def _contents(folder: Path) -> list[Path]:
    """List a folder in order, less what editors and file managers leave beside the real files."""
    try:
        paths = sorted(folder.iterdir())
    except OSError:
        return []
    return [path for path in paths if not _LEFT_BY_A_PROGRAM.search(path.name)]


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (`is_dir` raises for what may not be read)


def _is_named_toml(path: Path) -> bool:
    return path.name.lower().endswith((".toml", ".toml.txt"))


def check_name(path: Path) -> None:
    """Refuse a file that Notepad named `.toml.txt`, and say how to rename it."""
    if path.name.lower().endswith(".toml.txt"):
        raise FileError(path, [AduqError("saved-as-txt", found=path.name, name=path.stem)])
