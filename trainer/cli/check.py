"""`aduq check`: finding the faults in lessons and rules files."""

import glob
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.parser import Command
from trainer.course.bundled import BUNDLED
from trainer.course.documents import check_name, is_rules, left_out, read_document, toml_files
from trainer.course.loader import load_lesson
from trainer.course.rules_file import rules_from
from trainer.errors import AduqError
from trainer.files.text import user_path


def _expanded(patterns: Sequence[str]) -> Iterator[Path]:
    """Expand any `*`, which Windows' shells leave to the program.

    Click would do it for every argument, and so take a tile such as `[2|4]` for a pattern.
    """
    for pattern in patterns:
        path = user_path(pattern)
        if os.path.lexists(path):  # A file's own name may look like a pattern.
            yield path
        elif matches := glob.glob(str(path)):  # noqa: PTH207
            yield from map(Path, sorted(matches))
        else:
            yield path  # Reading it will report that there is no such file.


def _files_to_check(patterns: Sequence[str], home: Path) -> list[Path]:
    """Return the files that some arguments name or, with no argument, every lesson."""
    if not patterns:
        return [*toml_files(BUNDLED), *toml_files(home / "lessons")]
    files: list[Path] = []
    for path in _expanded(patterns):
        if files_in_folder := toml_files(path):
            files += files_in_folder
        else:
            files.append(path)
    return files


def _check_file(file: Path) -> None:
    """Raise an error that lists the faults of a lesson or a rules file, if it has any."""
    check_name(file)
    document = read_document(file)
    if is_rules(document):
        rules_from(file, document)
    else:
        load_lesson(file, key="")


@click.command(cls=Command)
@click.argument("paths", nargs=-1, type=options.PATH)
@click.pass_obj
def check(invocation: Invocation, paths: tuple[str, ...]) -> None:
    status = 0
    for file in _files_to_check(paths, invocation.home):
        try:
            _check_file(file)
            name_is_enough = file.parent == BUNDLED and not paths
            shown = file.name if name_is_enough else file
            invocation.console.write(invocation.tr("report.checked", file=shown) + "\n")
        except AduqError as error:
            invocation.console.warn(error.explain(invocation.tr))
            status = 1
    for folder in _expanded(paths) if paths else [invocation.home / "lessons"]:
        invocation.console.report(invocation.tr, list(left_out(folder)))
    sys.exit(status)
