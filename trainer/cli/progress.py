"""`aduq progress`: moving and clearing what is stored."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from trainer.cli import options
from trainer.ui.console import Console, write
from trainer.views.text import prose
from trainer.words import Words


@click.group(invoke_without_command=True)
@click.pass_context
def progress(context: click.Context) -> None:
    if not context.invoked_subcommand:
        context.fail(context.obj("error.choice", key="COMMAND", known=", ".join(progress.commands)))


@progress.command("export")
@click.argument("file", type=options.PATH)
@click.pass_obj
def export(words: Words, file: Path) -> None:
    from trainer.cli.sitting import open_desk
    from trainer.progress.transfer import export_text, write_export

    with open_desk(words) as desk:
        tables = desk.store.everything()
    if file == Path("-"):
        write(sys.stdout, export_text(tables))
    else:
        write_export(file, tables)
        Console().say(prose(words("done.exported", n=len(tables["attempts"]), file=file)))


@progress.command("import")
@click.argument("file", type=options.PATH)
@click.pass_obj
def import_(words: Words, file: Path) -> None:
    from trainer.cli.sitting import open_desk
    from trainer.progress.transfer import read_export

    records = read_export(file)
    with open_desk(words) as desk:
        Console().say(prose(words("done.imported", n=desk.store.merge(records))))


@progress.command()
@click.option("--yes", is_flag=True)
@click.pass_obj
def reset(words: Words, yes: bool) -> None:
    from trainer.cli.sitting import open_desk
    from trainer.quiz.answers import spellings, tidy

    console = Console()
    with suppress(EOFError):
        yes = yes or tidy(console.ask(words("done.confirm-reset"))) in spellings("yes")
    if not yes:
        console.say(prose(words("done.kept")))
        return
    with open_desk(words) as desk:
        console.say(prose(words("done.reset", file=desk.store.reset())))
