"""The flags that commands share, read by the same code and with the same errors as lessons."""

import os
import re
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

import click

from trainer.cli.invocation import Invocation
from trainer.cli.parser import refuse
from trainer.engine.rulesets import PRESETS, Ruleset
from trainer.errors import AduqError, FileError
from trainer.files.fields import one_of, whole_number
from trainer.language.translator import LANGUAGES
from trainer.questions.deal_spec import DECIDERS, MAX_COUNT, PLAYERS, DealSpec, read_decider
from trainer.questions.kinds import GRADED, QuestionKind, read_kinds
from trainer.ui.glyphs import ASCII_SWITCH
from trainer.ui.streams import NO_MOUSE_SWITCH

F = TypeVar("F", bound=Callable[..., Any])
Reader = Callable[[str, str], object]

PATH = click.Path(readable=False)  # For completion. Our own readers say what is wrong with one.
as_json = click.option("--json", "as_json", is_flag=True)


def starting(typed: str, choices: Iterable[str]) -> list[str]:
    return [choice for choice in choices if choice.startswith(typed)]


def _reading(flag: str, read: Reader, choices: Collection[str] = ()) -> dict[str, Any]:
    """The settings of an option that `read` checks. A bad file is bad content, not bad usage."""

    def callback(context: click.Context, _: click.Parameter, value: str | None) -> object:
        try:
            return None if value is None or context.resilient_parsing else read(flag, value)
        except FileError:
            raise
        except AduqError as error:
            raise refuse(context, error) from None

    def complete(_context: click.Context, _param: click.Parameter, typed: str) -> list[str]:
        return starting(typed, choices)

    return {"type": str, "callback": callback, "shell_complete": complete}


def option(
    flag: str, read: Reader, metavar: str, default: object = None, choices: Collection[str] = ()
) -> Callable[[F], F]:
    text = None if default is None else str(default)
    return click.option(flag, metavar=metavar, default=text, **_reading(flag, read, choices))


def number(flag: str, low: int, high: int, default: int | None = None) -> Callable[[F], F]:
    return option(flag, lambda key, value: whole_number(key, value, low, high), "n", default)


def choice(flag: str, choices: Collection[str], default: str) -> Callable[[F], F]:
    return option(
        flag, lambda key, value: one_of(key, value, choices), "|".join(choices), default, choices
    )


def _kinds(key: str, value: str) -> tuple[QuestionKind, ...]:
    return read_kinds(key, re.split(r"[,\s]+", value.strip(", ")))


def _integer(key: str, value: str) -> int:
    if not re.fullmatch(r"\s*-?\d{1,100}\s*", value):
        raise AduqError("integer", key=key)
    return int(value)


def read_rules(_: str, value: str) -> Ruleset:
    from trainer.course.rules_file import find_rules

    return find_rules(value)


def count(default: int) -> Callable[[F], F]:
    return number("--count", 1, MAX_COUNT, default)


def seed(command: F) -> F:
    return option("--seed", _integer, "n")(command)


def ask(command: F) -> F:
    names = [kind.kind for kind in GRADED]
    return option("--ask", _kinds, "list", ",".join(names), names)(command)


def dealing(command: F) -> F:
    command = option("--decided-by", read_decider, "step", choices=DECIDERS)(seed(command))
    return count(DealSpec().deals)(number("--players", PLAYERS[0], PLAYERS[-1])(command))


def deal_spec(
    count: int, players: int | None, decided_by: str | None, rules: Ruleset | None
) -> DealSpec:
    """Given rules, refuse an outcome that they cannot have."""
    spec = DealSpec(count, players, (decided_by,) if decided_by else ())
    try:
        if rules and decided_by:
            spec.outcomes(rules)
    except AduqError as error:
        raise refuse(click.get_current_context(), error) from None
    return spec


def _switch(flag: str, turn_on: Callable[[click.Context], object], *more: str) -> click.Option:
    def callback(context: click.Context, _: click.Parameter, given: bool) -> None:
        if given and not context.resilient_parsing:
            turn_on(context)

    return click.Option(
        [flag, *more], is_flag=True, expose_value=False, callback=callback, is_eager=True
    )


def _setting(flag: str, metavar: str, read: Reader, choices: Collection[str] = ()) -> click.Option:
    return click.Option(
        [flag], metavar=metavar, expose_value=False, **_reading(flag, read, choices)
    )


def shared(invocation: Invocation) -> list[click.Parameter]:
    """The flags that every command takes, and that none handles itself."""

    def use_rules(key: str, value: str) -> None:
        invocation.rules_flag = read_rules(key, value)

    def use_line_mode(_: click.Context) -> None:
        invocation.plain = True

    def show_help(context: click.Context) -> None:
        click.echo(context.get_help())
        context.exit()

    return [
        _setting("--rules", "rules", use_rules, PRESETS),
        _setting("--profile", "name", lambda _key, _value: invocation.profile),
        _setting("--lang", "|".join(LANGUAGES), lambda k, v: one_of(k, v, LANGUAGES), LANGUAGES),
        _switch("--plain", use_line_mode),
        _switch("--ascii", lambda _: os.environ.update({ASCII_SWITCH: "1"})),
        _switch("--no-mouse", lambda _: os.environ.update({NO_MOUSE_SWITCH: "1"})),
        _switch("--help", show_help, "-h"),
    ]
