"""The flags that commands share, read by the same code and with the same errors as lessons."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

import click

from trainer.cli.invocation import Invocation
from trainer.course.rules_file import find_rules
from trainer.errors import AduqError, FileError
from trainer.files.fields import one_of, whole_number
from trainer.game.deal_spec import DECIDERS, MAX_COUNT, PLAYERS, DealSpec, read_decider
from trainer.game.rulesets import PRESETS, Ruleset
from trainer.language.translator import LANGUAGES
from trainer.store.profiles import clean_name

F = TypeVar("F", bound=Callable[..., Any])

Reader = Callable[[str, str], object]
"""A function from a flag and its text to its value. It raises `AduqError` for a bad one."""

PATH = click.Path(readable=False)  # For completion. Our own readers say what is wrong with one.

as_json = click.option("--json", "as_json", is_flag=True)


class RefusalError(Exception):
    """Bad usage of a command. It is put into words at the end, once the language is known."""

    def __init__(self, error: AduqError, context: click.Context | None = None) -> None:
        self.error, self.command_path = error, (context or click.get_current_context()).command_path


def completions(
    context: click.Context,
    param: click.Parameter,
    typed: str,
    choices: Iterable[str],
    *,
    files: bool,
) -> list[Any]:
    """Return the choices that start as typed. With none, perhaps let the shell complete a file."""
    matching = [choice for choice in choices if choice.startswith(typed)]
    return matching or (PATH.shell_complete(context, param, typed) if files else [])


def _reading(
    flag: str, read: Reader, metavar: str, choices: Collection[str] = (), store_as: str = ""
) -> dict[str, Any]:
    """Return the settings of an option that `read` checks, and perhaps stores in the invocation."""

    def callback(context: click.Context, _: click.Parameter, text: str | None) -> object:
        if text is None or (context.resilient_parsing and read is read_rules):
            return None
        try:
            value = read(flag, text)
        except FileError:
            raise  # A bad file is bad content, and not bad usage.
        except AduqError as error:
            raise RefusalError(error, context) from None
        if store_as and context.obj:
            setattr(context.obj, store_as, value)
        return value

    def complete(context: click.Context, param: click.Parameter, typed: str) -> list[Any]:
        return completions(context, param, typed, choices, files=read is read_rules)

    settings = {"type": str, "metavar": metavar, "callback": callback, "shell_complete": complete}
    return settings | {"expose_value": not store_as}


def option(
    flag: str, read: Reader, metavar: str, default: object = None, choices: Collection[str] = ()
) -> Callable[[F], F]:
    text = None if default is None else str(default)
    return click.option(flag, default=text, **_reading(flag, read, metavar, choices))


def number(flag: str, low: int, high: int, default: int | None = None) -> Callable[[F], F]:
    return option(flag, lambda key, value: whole_number(key, value, low, high), "n", default)


def choice(flag: str, choices: Collection[str], default: str | None = None) -> Callable[[F], F]:
    return option(
        flag, lambda key, value: one_of(key, value, choices), "|".join(choices), default, choices
    )


def _integer(key: str, value: str) -> int:
    if not re.fullmatch(r"\s*-?\d{1,100}\s*", value):
        raise AduqError("integer", key=key)
    return int(value)


def read_rules(_: str, value: str) -> Ruleset:
    return find_rules(value)


def count(default: int | None = None) -> Callable[[F], F]:
    return number("--count", 1, MAX_COUNT, default)


def seed(command: F) -> F:
    return option("--seed", _integer, "n")(command)


def dealing(command: F) -> F:
    command = option("--decided-by", read_decider, "step", choices=DECIDERS)(seed(command))
    return count(DealSpec().deals)(number("--players", PLAYERS[0], PLAYERS[-1])(command))


def deal_spec(
    count: int, players: int | None, decided_by: str | None, rules: Ruleset | None
) -> DealSpec:
    """Return what the dealing flags order. Given rules, refuse an outcome that they cannot have."""
    spec = DealSpec(count, players, (decided_by,) if decided_by else ())
    try:
        if rules and decided_by:
            spec.outcomes(rules)
    except AduqError as error:
        raise RefusalError(error) from None
    return spec


def _switch(flag: str, store_as: str) -> click.Option:
    def callback(context: click.Context, _: click.Parameter, given: bool) -> None:
        if given and context.obj:
            setattr(context.obj, store_as, True)

    return click.Option([flag], is_flag=True, expose_value=False, callback=callback, is_eager=True)


def _show_help(context: click.Context, _: click.Parameter, given: bool) -> None:
    if given and not context.resilient_parsing:
        invocation: Invocation = context.obj
        invocation.console.write(context.get_help() + "\n")
        context.exit()


def language_options() -> list[click.Parameter]:
    """Return the flags that decide the language. They are eager, as help and errors need them."""
    profile = _reading("--profile", lambda _, name: clean_name(name), "name", (), "profile_name")
    language = _reading(
        "--lang", lambda k, v: one_of(k, v, LANGUAGES), "|".join(LANGUAGES), LANGUAGES, "language"
    )
    return [
        click.Option(["--profile"], is_eager=True, **profile),
        click.Option(["--lang"], is_eager=True, **language),
    ]


def shared_options() -> list[click.Parameter]:
    """Return the flags that every command takes. Their values go into the `Invocation`."""
    return [
        click.Option(
            ["--rules"], **_reading("--rules", read_rules, "rules", PRESETS, "rules_flag")
        ),
        *language_options(),
        _switch("--plain", "plain"),
        _switch("--ascii", "ascii_only"),
        _switch("--no-mouse", "no_mouse"),
        click.Option(["--help", "-h"], is_flag=True, expose_value=False, callback=_show_help),
    ]
