"""The commands that ask questions."""

import sys
from typing import TYPE_CHECKING, Any

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.parser import Command, refuse
from trainer.errors import AduqError
from trainer.language.translator import escape_controls
from trainer.questions.kinds import QuestionKind
from trainer.session import MAX_SECONDS, PRACTICE_DEALS, SPRINT_SECONDS

if TYPE_CHECKING:
    from trainer.session.app import App
    from trainer.session.mode import Mode


def complete_lesson(_context: click.Context, _param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    from trainer.course.library import Library
    from trainer.storage.folder import data_folder

    names = (escape_controls(each.name) for each in Library(data_folder() / "lessons").listings)
    return options.starting(typed, names) or [CompletionItem(typed, type="file")]


def _list_lessons(invocation: Invocation) -> None:
    from trainer.cli.running import open_app
    from trainer.ui.home import left_out, lesson_entries
    from trainer.ui.line.console import Console
    from trainer.ui.streams import write
    from trainer.views.text import columns, prose

    with open_app(invocation) as app:
        listed = zip(app.library.listings, lesson_entries(app), strict=True)
        rows = ((e.key, escape_controls(listing.name), e.label, e.state) for listing, e in listed)
        Console().say(*columns([list(map(prose, row)) for row in rows]))
        for remark in left_out(app):
            write(sys.stderr, remark + "\n")


@click.command(cls=Command)
@click.argument("lesson", required=False, shell_complete=complete_lesson)
@click.option("--list", "listing", is_flag=True)
@click.option("--all", "everything", is_flag=True)
@click.pass_obj
def learn(invocation: Invocation, lesson: str | None, listing: bool, everything: bool) -> None:
    from trainer.cli.running import run_interactive, uses_full_screen
    from trainer.session.modes.lessons import Lessons

    def start(app: "App") -> "Mode":
        if lesson:
            return Lessons(app, [app.library.find(lesson)])
        if everything or not app.unfinished:  # Once the course is finished, it starts over.
            return Lessons(app, app.library.course, resume=not everything)
        # The full screen stops at each lesson's summary, where Enter starts the next.
        return Lessons(app, app.unfinished[:1] if uses_full_screen(invocation) else app.unfinished)

    if lesson and everything:
        raise refuse(click.get_current_context(), AduqError("lesson-or-all"))
    if listing:
        _list_lessons(invocation)
    else:
        run_interactive(invocation, start)


@click.command(cls=Command)
@options.dealing
@options.ask
@click.option("--missed", is_flag=True)
@click.option("--flash", is_flag=True)
@click.pass_obj
def drill(
    invocation: Invocation,
    count: int,
    players: int | None,
    decided_by: str | None,
    seed: int | None,
    ask: tuple[QuestionKind, ...],
    missed: bool,
    flash: bool,
) -> None:
    from trainer.cli.running import run_interactive
    from trainer.session.modes.drill import Drill, MissedDeals

    def start(app: "App") -> "Mode":
        # Missed deals may have been asked under any rules.
        spec = options.deal_spec(count, players, decided_by, None if missed else app.rules)
        return (MissedDeals if missed else Drill)(app, spec, ask, seed, flash=flash)

    run_interactive(invocation, start)


@click.command(cls=Command)
@options.count(PRACTICE_DEALS)
@options.seed
@click.pass_obj
def practice(invocation: Invocation, count: int, seed: int | None) -> None:
    from trainer.cli.running import run_interactive
    from trainer.session.modes.practice import Practice

    run_interactive(invocation, lambda app: Practice(app, count, seed))


@click.command(cls=Command)
@options.seed
@click.pass_obj
def exam(invocation: Invocation, seed: int | None) -> None:
    from trainer.cli.running import run_interactive
    from trainer.session.modes.exam import Exam

    run_interactive(invocation, lambda app: Exam(app, seed))


@click.command(cls=Command)
@options.number("--seconds", 1, MAX_SECONDS, SPRINT_SECONDS)
@click.pass_obj
def sprint(invocation: Invocation, seconds: int) -> None:
    from trainer.cli.running import run_interactive
    from trainer.session.modes.sprint import Sprint

    run_interactive(invocation, lambda app: Sprint(app, seconds))
