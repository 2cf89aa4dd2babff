"""`aduq sheet`: worksheets to print, and cards for Anki."""

from pathlib import Path
from random import Random

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.options import RefusalError
from trainer.cli.parser import Command
from trainer.cli.quizzes import complete_lesson
from trainer.cli.running import open_app
from trainer.course.library import Library
from trainer.errors import AduqError
from trainer.files.text import user_path, write_text
from trainer.game.questions import GRADED, QuestionKind
from trainer.runs.app import new_seed
from trainer.tools.sheets.formats import sheet_text
from trainer.tools.sheets.worksheet import SUFFIXES, lesson_sheet, missed_sheet, random_sheet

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
    ask: tuple[QuestionKind, ...] | None,
    missed: bool,
    output: str | None,
    force: bool,
) -> None:
    tr = invocation.tr
    kinds = ask or GRADED
    if not missed:  # Opening the store says so too.
        invocation.warn_of_new_profile()
    if seed is None:
        seed = new_seed(Random())

    if lesson:
        if players or decided_by or ask or missed or _was_typed("count"):
            raise RefusalError(AduqError("lesson-has-its-deals"))
        library = Library(invocation.home / "lessons")
        worksheet = lesson_sheet(format, seed, tr.language, library.find(lesson))
    elif missed:
        spec = options.deal_spec(count, players, decided_by, rules=None)
        with open_app(invocation) as app:
            worksheet = missed_sheet(format, seed, app, spec, kinds)
    else:
        spec = options.deal_spec(count, players, decided_by, invocation.rules)
        worksheet = random_sheet(format, seed, tr.language, spec, invocation.rules, kinds)
    text = sheet_text(tr, worksheet)

    if output is None or output == "-":
        invocation.console.write(text)
        return
    _save(invocation, text, output, force=force)
    if format == "anki" and not output.lower().endswith(_ANKI_SUFFIXES):
        invocation.console.warn(tr("report.sheet.anki-name", suffixes=", ".join(_ANKI_SUFFIXES)))


def _was_typed(option: str) -> bool:
    """Whether an option was on the command line. Its value cannot tell, if it has a default."""
    source = click.get_current_context().get_parameter_source(option)
    return source is click.ParameterSource.COMMANDLINE


def _save(invocation: Invocation, text: str, output: str, *, force: bool) -> None:
    """Write a sheet to a file. `force` lets it replace other content, but never progress."""
    from trainer.store.importing import holds_progress

    def may_replace(path: Path) -> bool:
        return force and not holds_progress(path, invocation.profile)

    try:
        write_text(user_path(output), text, may_replace)
    except AduqError as error:
        if error.code == "not-overwritten" and not force:
            raise AduqError("needs-force", file=output) from None
        raise
    invocation.console.write(invocation.tr("menu.saved", file=output) + "\n")
