"""`aduq sheet`: worksheets to print, and cards for Anki."""

from pathlib import Path
from random import Random

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.options import RefusalError
from trainer.cli.parser import Command
from trainer.cli.quizzes import complete_lesson
from trainer.course.library import Library
from trainer.errors import AduqError
from trainer.files.text import user_path, write_text
from trainer.runs.app import new_seed
from trainer.tools.sheets.formats import sheet_text
from trainer.tools.sheets.worksheet import SUFFIXES, lesson_sheet, random_sheet

_ANKI_SUFFIXES = (".txt", ".csv", ".tsv")


@click.command(cls=Command)
@click.argument("lesson", required=False, shell_complete=complete_lesson)
@click.option("--format", type=options.one_of(SUFFIXES), default="text")
@options.dealing
@click.option("--output", "-o", type=options.PATH, metavar="file")
@click.option("--force", is_flag=True)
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
    force: bool,
) -> None:
    tr, context = invocation.tr, click.get_current_context()
    invocation.warn_of_new_profile()
    seed = new_seed(Random()) if seed is None else seed
    if not lesson:
        spec = options.deal_spec(count, players, decided_by, invocation.rules)
        made = random_sheet(format, seed, tr.language, spec, invocation.rules)
    elif (
        players
        or decided_by
        or context.get_parameter_source("count") is click.ParameterSource.COMMANDLINE
    ):
        raise RefusalError(AduqError("lesson-has-its-deals"))
    else:
        made = lesson_sheet(
            format, seed, tr.language, Library(invocation.home / "lessons").find(lesson)
        )
    if output in (None, "-"):
        invocation.console.write(sheet_text(tr, made))
    else:
        from trainer.store.importing import holds_progress

        def may_replace(path: Path) -> bool:
            return force and not holds_progress(path, invocation.profile)

        try:
            write_text(user_path(output), sheet_text(tr, made), may_replace)
        except AduqError as error:
            if error.code == "not-overwritten" and not force:
                raise AduqError("needs-force", file=output) from None
            raise
        invocation.console.write(tr("menu.saved", file=output) + "\n")
        if format == "anki" and not output.lower().endswith(_ANKI_SUFFIXES):
            invocation.console.warn(
                tr("report.sheet.anki-name", suffixes=", ".join(_ANKI_SUFFIXES))
            )
