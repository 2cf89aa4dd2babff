"""`aduq sheet` and `aduq check`: files to print, and files that people wrote."""

import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.parser import Command, refuse
from trainer.cli.quizzes import complete_lesson
from trainer.errors import AduqError
from trainer.files.text import user_path, write_text
from trainer.ui.streams import write


@click.command(cls=Command)
@click.argument("lesson", required=False, shell_complete=complete_lesson)
@options.choice("--format", ("text", "html", "anki"), default="text")
@options.dealing
@click.option("--output", "-o", type=options.PATH, metavar="file")
@click.pass_obj
def sheet(
    invocation: Invocation,
    lesson: str | None,
    format: str,
    count: int,
    players: int | None,
    decided_by: str | None,
    seed: int | None,
    output: str | None,
) -> None:
    from random import Random

    from trainer.course.library import Library
    from trainer.session.app import new_seed
    from trainer.worksheets.formats import sheet_text
    from trainer.worksheets.worksheet import lesson_sheet, random_sheet

    tr, context = invocation.tr, click.get_current_context()
    invocation.warn_of_new_profile()
    seed = new_seed(Random()) if seed is None else seed
    if not lesson:
        spec = options.deal_spec(count, players, decided_by, invocation.rules)
        made = random_sheet(format, seed, tr.language, spec, invocation.rules)
    elif (
        players
        or decided_by
        or context.get_parameter_source("count") is click.core.ParameterSource.COMMANDLINE
    ):
        raise refuse(context, AduqError("lesson-has-its-deals"))
    else:
        made = lesson_sheet(
            format, seed, tr.language, Library(invocation.home / "lessons").find(lesson)
        )
    if output in (None, "-"):
        write(sys.stdout, sheet_text(tr, made))
    else:
        write_text(user_path(output), sheet_text(tr, made))
        write(sys.stdout, tr("menu.saved", file=output) + "\n")


def _expanded(patterns: Sequence[str]) -> Iterator[Path]:
    """Windows' shells leave `*` to the program."""
    import glob

    for pattern in patterns:
        path = user_path(pattern)
        matches = [] if os.path.lexists(path) else sorted(glob.glob(str(path)))  # noqa: PTH207
        yield from map(Path, matches) if matches else [path]


@click.command(cls=Command)
@click.argument("paths", nargs=-1, type=options.PATH)
@click.pass_obj
def check(invocation: Invocation, paths: tuple[str, ...]) -> None:
    from trainer.course.documents import check_name, is_rules, read_document, toml_files
    from trainer.course.library import BUNDLED
    from trainer.course.loader import load_lesson
    from trainer.course.rules_file import rules_from

    files = [file for path in _expanded(paths) for file in toml_files(path) or [path]]
    sound = True
    for file in files or [*toml_files(BUNDLED), *toml_files(invocation.home / "lessons")]:
        try:
            check_name(file)
            document = read_document(file)
            rules_from(file, document) if is_rules(document) else load_lesson(file, key="")
            shown = file.name if file.parent == BUNDLED and not paths else file
            write(sys.stdout, invocation.tr("report.checked", file=shown) + "\n")
        except AduqError as error:
            write(sys.stderr, error.explain(invocation.tr) + "\n")
            sound = False
    sys.exit(0 if sound else 1)
