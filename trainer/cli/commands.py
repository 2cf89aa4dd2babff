"""The commands. Each imports what it needs, so that `aduq judge` does not pay for the rest.

Their help is in the locale files, under `[help]` and `[option]`.
"""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from trainer import __version__
from trainer.cli import options
from trainer.cli.progress import progress
from trainer.engine.showdown import STEPS
from trainer.errors import AduqError
from trainer.progress.folder import data_folder
from trainer.quiz.mix import KINDS, Mix
from trainer.quiz.questions import Ask
from trainer.session import MAX_SECONDS, PRACTICE_DEALS, SPRINT_SECONDS
from trainer.ui.console import Console, on_terminal, page_width, write
from trainer.views.text import columns, prose
from trainer.words import Words, harmless

if TYPE_CHECKING:
    from trainer.session.desk import Desk
    from trainer.session.quiz import Quiz


def _plain() -> bool:
    return bool(click.get_current_context().meta["plain"])


def _sit(start: Callable[["Desk"], "Quiz | None"]) -> None:
    from trainer.cli.sitting import sit

    sit(click.get_current_context().obj, start, plain=_plain())


def _mix(count: int, players: int | None, decided_by: str | None) -> Mix:
    return Mix(count, players, KINDS[decided_by] if decided_by else STEPS)


@click.group(invoke_without_command=True, context_settings={"help_option_names": []})
@click.version_option(__version__, message="aduq %(version)s")
@click.pass_context
def aduq(context: click.Context) -> None:
    if not context.invoked_subcommand:
        _sit(lambda _: None)


def _lesson_names(_context: click.Context, _param: click.Parameter, typed: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    from trainer.course.library import Library

    names = (harmless(lesson.name) for lesson in Library(data_folder() / "lessons").lessons)
    return options.starting(typed, names) or [CompletionItem(typed, type="file")]


def _list_lessons(words: Words) -> None:
    from trainer.cli.sitting import open_desk
    from trainer.ui.home import left_out, lesson_entries

    with open_desk(words) as desk:
        listed = zip(desk.library.lessons, lesson_entries(desk), strict=True)
        rows = ((e.key, harmless(lesson.name), e.label, e.about) for lesson, e in listed)
        Console().say(*columns([list(map(prose, row)) for row in rows]))
        for remark in left_out(desk):
            write(sys.stderr, remark + "\n")


@aduq.command()
@click.argument("lesson", required=False, shell_complete=_lesson_names)
@click.option("--list", "listing", is_flag=True)
@click.option("--all", "everything", is_flag=True)
@click.pass_obj
def learn(words: Words, lesson: str | None, listing: bool, everything: bool) -> None:
    if lesson and everything:
        raise click.UsageError(words("error.lesson-or-all"))
    if listing:
        _list_lessons(words)
        return

    def start(desk: "Desk") -> "Quiz":
        if lesson:
            return desk.learn([desk.library.find(lesson)])
        # Once the course is finished, it starts over.
        course = desk.library.course if everything else desk.unfinished or desk.library.course
        # The full screen stops at each lesson's summary, where Enter starts the next.
        one_by_one = on_terminal() and not _plain() and course == desk.unfinished
        return desk.learn(course[:1] if one_by_one else course, resume=not everything)

    _sit(start)


@aduq.command()
@options.dealing
@options.ask
@click.option("--missed", is_flag=True)
@click.option("--flash", is_flag=True)
def drill(
    count: int,
    players: int | None,
    decided_by: str | None,
    seed: int | None,
    ask: tuple[Ask, ...],
    missed: bool,
    flash: bool,
) -> None:
    from trainer.session.drill import Drill

    chosen = Drill(_mix(count, players, decided_by), ask, missed, flash)
    _sit(lambda desk: desk.drill(chosen, seed))


@aduq.command()
@options.count(PRACTICE_DEALS)
@options.seed
def practice(count: int, seed: int | None) -> None:
    _sit(lambda desk: desk.practice(count, seed))


@aduq.command()
@options.seed
def exam(seed: int | None) -> None:
    _sit(lambda desk: desk.exam(seed))


@aduq.command()
@options.number("--seconds", 1, MAX_SECONDS, SPRINT_SECONDS)
def sprint(seconds: int) -> None:
    _sit(lambda desk: desk.sprint(seconds))


@aduq.command()
@click.argument("hands", nargs=-1, metavar="[HAND]...")
@options.as_json
@click.pass_obj
def judge(words: Words, hands: tuple[str, ...], as_json: bool) -> None:
    from trainer.cli.judging import judge_arguments, judge_input

    if hands:
        judge_arguments(words, hands, as_json=as_json)
    elif not judge_input(words, as_json=as_json):
        sys.exit(1)


@aduq.command()
@click.pass_obj
def rules(words: Words) -> None:
    from trainer.views.rules import rules_page

    Console().say(prose(words("rules.title")), [], *rules_page(words, page_width()))


@aduq.command()
@options.as_json
@click.pass_obj
def stats(words: Words, as_json: bool) -> None:
    from trainer.cli.sitting import open_desk
    from trainer.views.stats import stats_json, stats_page

    with open_desk(words) as desk:
        if as_json:
            write(sys.stdout, json.dumps(stats_json(desk)) + "\n")
        else:
            Console().say(*stats_page(desk, page_width()))


@aduq.command()
@options.choice("--format", ("text", "html", "anki"), default="text")
@options.dealing
@click.pass_obj
def sheet(
    words: Words,
    format: str,
    count: int,
    players: int | None,
    decided_by: str | None,
    seed: int | None,
) -> None:
    from random import Random

    from trainer.session.desk import new_seed
    from trainer.views import sheets

    seed = new_seed(Random()) if seed is None else seed
    write(sys.stdout, sheets.sheet(words, format, _mix(count, players, decided_by), seed))


@aduq.command()
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[PATH]...")
@click.pass_obj
def check(words: Words, paths: tuple[Path, ...]) -> None:
    from trainer.course.library import BUNDLED, lesson_files
    from trainer.course.loader import load_lesson

    sound = True
    for given in paths or [BUNDLED]:
        for path in lesson_files(given) or [given]:
            try:
                load_lesson(path, key="")
                write(sys.stdout, words("done.checked", file=path if paths else path.name) + "\n")
            except AduqError as error:
                write(sys.stderr, error.explain(words) + "\n")
                sound = False
    sys.exit(0 if sound else 1)


aduq.add_command(progress)


def _equip(command: click.Command, words: Words) -> None:
    """Give a command, and those under it, the shared flags and help in the right language."""
    command.params += options.SHARED
    command.help = words(f"help.{command.name}")
    for param in command.params:
        if isinstance(param, click.Option):
            param.help = words(f"option.{param.opts[0].lstrip('-')}")
    for under in command.commands.values() if isinstance(command, click.Group) else ():
        _equip(under, words)


def run(arguments: Sequence[str], words: Words) -> int:
    """Run one command line, and return its exit status."""
    _equip(aduq, words)
    try:
        aduq.main(arguments, "aduq", obj=words, standalone_mode=False)
    except click.Abort:
        return 130
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "aduq"
        hint = words("error.usage", command=command)
        write(sys.stderr, f"{harmless(error.format_message())}\n{hint}\n")
        return error.exit_code
    except AduqError as error:
        write(sys.stderr, error.explain(words) + "\n")
        return 1
    return 0
