"""The flags that commands share, read by the same code and with the same errors as lessons."""

import re
from collections.abc import Callable, Collection, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from trainer.errors import AduqError
from trainer.files import one_of, whole_number
from trainer.quiz.mix import KINDS, MAX_COUNT, PLAYERS, Mix
from trainer.quiz.questions import GRADED, Ask
from trainer.words import LANGUAGES

F = TypeVar("F", bound=Callable[..., Any])

PATH = click.Path(path_type=Path, readable=False)  # Our own readers say what is wrong with one.
as_json = click.option("--json", "as_json", is_flag=True)


def option(
    flag: str,
    read: Callable[[str, str], object],
    metavar: str,
    default: object = None,
    choices: Collection[str] = (),
) -> Callable[[F], F]:
    def callback(context: click.Context, _: click.Parameter, value: str | None) -> object:
        try:
            return None if value is None else read(flag, value)
        except AduqError as error:
            raise click.UsageError(error.explain(context.obj), context) from None

    return click.option(
        flag,
        type=str,
        metavar=metavar,
        default=None if default is None else str(default),
        show_default=True,
        callback=callback,
        shell_complete=lambda _context, _param, typed: starting(typed, choices),
    )


def starting(typed: str, choices: Iterable[str]) -> list[str]:
    return [choice for choice in choices if choice.startswith(typed)]


def number(flag: str, low: int, high: int, default: int | None = None) -> Callable[[F], F]:
    return option(flag, lambda key, value: whole_number(key, value, low, high), "N", default)


def choice(
    flag: str, choices: Collection[str], metavar: str = "", default: str | None = None
) -> Callable[[F], F]:
    metavar = metavar or "|".join(choices)
    return option(flag, lambda key, value: one_of(key, value, choices), metavar, default, choices)


def _asks(key: str, value: str) -> tuple[Ask, ...]:
    names = re.split(r"[,\s]+", value.strip(", "))
    return tuple(Ask(one_of(key, "values" if name == "value" else name, GRADED)) for name in names)


def _integer(key: str, value: str) -> int:
    if not re.fullmatch(r"\s*-?\d{1,100}\s*", value):
        raise AduqError("integer", key=key)
    return int(value)


def count(default: int) -> Callable[[F], F]:
    return number("--count", 1, MAX_COUNT, default)


def seed(command: F) -> F:
    return option("--seed", _integer, "N")(command)


def ask(command: F) -> F:
    return option("--ask", _asks, "LIST", ",".join(GRADED), GRADED)(command)


def dealing(command: F) -> F:
    command = choice("--decided-by", KINDS, "STEP")(seed(command))
    return count(Mix().deals)(number("--players", PLAYERS[0], PLAYERS[-1])(command))


def _remember_plain(context: click.Context, _: click.Parameter, given: bool) -> None:
    context.meta["plain"] = given or context.meta.get("plain", False)


def _show_help(context: click.Context, _: click.Parameter, given: bool) -> None:
    if given and not context.resilient_parsing:
        click.echo(context.get_help())
        context.exit()


SHARED = [
    click.Option(["--plain"], is_flag=True, expose_value=False, callback=_remember_plain),
    click.Option(["--lang"], type=click.Choice([*LANGUAGES], False), expose_value=False),
    click.Option(
        ["--help", "-h"], is_flag=True, expose_value=False, is_eager=True, callback=_show_help
    ),
]
"""The flags that every command takes, and that none handles itself."""
