"""The commands that run a mode, and the referee."""

from collections.abc import Callable
from typing import Any

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.options import RefusalError
from trainer.cli.parser import Command
from trainer.cli.running import open_app, run_interactive
from trainer.course.documents import left_out
from trainer.course.library import Library
from trainer.errors import AduqError
from trainer.game.questions import GRADED, QuestionKind
from trainer.learner.path import SPRINT_SECONDS
from trainer.learner.speed import LEVELS
from trainer.runs import registry
from trainer.runs.app import App
from trainer.runs.mode import Mode
from trainer.store.profiles import data_folder
from trainer.tools.referee.live_table import LiveTable
from trainer.views.text import columns, prose

_SECONDS = click.IntRange(1, 60 * 60)  # A sprint lasts an hour at most.


def complete_lesson(_: click.Context, __: click.Parameter, typed: str) -> list[Any]:
    names = (listing.name for listing in Library(data_folder() / "lessons").listings)
    return options.completions(typed, names, files=True)


def _list_lessons(invocation: Invocation) -> None:
    from trainer.ui.home import broken_lesson_remarks, lesson_entries  # No quiz needs home.

    with open_app(invocation) as app:
        rows = []
        for listing, entry in zip(app.library.listings, lesson_entries(app), strict=True):
            cells = (entry.key, listing.name, entry.label, entry.state)
            rows.append([prose(cell) for cell in cells])
        invocation.console.say(*columns(rows))
        for remark in broken_lesson_remarks(app):
            invocation.console.warn(remark)
        invocation.console.report(app.tr, list(left_out(app.library.own_folder)))


@click.command(cls=Command)
@click.argument("lesson", required=False, shell_complete=complete_lesson)
@click.option("--list", "listing", is_flag=True)
@click.option("--all", "everything", is_flag=True)
@click.pass_obj
def learn(invocation: Invocation, lesson: str | None, listing: bool, everything: bool) -> None:
    if lesson and everything:
        raise RefusalError(AduqError("lesson-or-all"))
    if listing:
        _list_lessons(invocation)
        return
    flags = {"name": lesson, "everything": everything}
    run_interactive(invocation, lambda app: registry.start(app, ["learn"], **flags))


@click.command(cls=Command)
@options.dealing
@click.option("--flash", is_flag=True)
@click.pass_obj
def drill(
    invocation: Invocation,
    count: int,
    players: int | None,
    decided_by: str | None,
    seed: int | None,
    ask: tuple[QuestionKind, ...] | None,
    missed: bool,
    flash: bool,
) -> None:
    def start(app: App) -> Mode:
        if missed:
            command = ["drill", "--missed"]
            rules = None  # Missed deals may have been asked under any rules.
        else:
            command = ["drill"]
            rules = app.rules
        spec = options.deal_spec(count, players, decided_by, rules)
        return registry.start(app, command, spec=spec, kinds=ask or GRADED, seed=seed, flash=flash)

    run_interactive(invocation, start)


@click.command(cls=Command)
@click.pass_obj
def referee(invocation: Invocation) -> None:
    run_interactive(invocation, lambda _: LiveTable())


def _mode(name: str, *flags: Callable[[Any], Any]) -> click.Command:
    """Make the command of a mode that only needs its flags handed to it."""

    @click.pass_obj
    def run(invocation: Invocation, /, **values: object) -> None:
        run_interactive(invocation, lambda app: registry.start(app, [name], **values))

    for flag in reversed(flags):  # Decorators apply from the last to the first.
        run = flag(run)
    return click.command(name, cls=Command)(run)


QUIZZES = {
    command.name or "": command
    for command in (
        learn,
        _mode("practice", options.count(), options.seed),
        _mode("exam", options.seed),
        _mode("review", options.seed),
        drill,
        _mode(
            "speed",
            click.option("--level", type=options.one_of(LEVELS)),
            options.count(),
            options.seed,
        ),
        _mode("sprint", click.option("--seconds", type=_SECONDS, default=SPRINT_SECONDS)),
        referee,
    )
}
"""Each command by its name, in the order in which the help lists them."""
