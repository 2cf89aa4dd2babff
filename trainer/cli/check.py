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
from trainer.course.documents import check_name, is_rules, read_document, toml_files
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
        matches = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))  # noqa: PTH207
        yield from map(Path, matches) if matches else [path]


@click.command(cls=Command)
@click.argument("paths", nargs=-1, type=options.PATH)
@click.pass_obj
def check(invocation: Invocation, paths: tuple[str, ...]) -> None:
    files = [file for path in _expanded(paths) for file in toml_files(path) or [path]]
    status = 0
    for file in files or [*toml_files(BUNDLED), *toml_files(invocation.home / "lessons")]:
        try:
            check_name(file)
            document = read_document(file)
            rules_from(file, document) if is_rules(document) else load_lesson(file, key="")
            shown = file.name if file.parent == BUNDLED and not paths else file
            invocation.console.write(invocation.tr("report.checked", file=shown) + "\n")
        except AduqError as error:
            invocation.console.warn(error.explain(invocation.tr))
            status = 1
    sys.exit(status)
