"""The flags that commands share."""

import re
from collections.abc import Callable, Collection, Iterable
from typing import Any, TypeVar

import click
from click.shell_completion import CompletionItem

from trainer.course.rules_file import find_rules
from trainer.errors import AduqError, FileError
from trainer.game.ask import read_kinds
from trainer.game.deal_spec import DECIDERS, MAX_COUNT, PLAYERS, DealSpec, read_decider
from trainer.game.questions import GRADED, QuestionKind
from trainer.game.rulesets import PRESETS, Ruleset
from trainer.language.translator import LANGUAGES
from trainer.store.profiles import clean_name

F = TypeVar("F", bound=Callable[..., Any])


class RefusalError(Exception):
    """Bad usage of a command. It is put into words at the end, once the language is known."""

    def __init__(self, error: AduqError, context: click.Context | None = None) -> None:
        if context is None:
            context = click.get_current_context()
        self.error = error
        self.command_path = context.command_path


def completions(typed: str, choices: Iterable[str], *, files: bool) -> list[CompletionItem]:
    """Return the choices that start as typed. With none, `files` lets the shell complete a file.

    >>> [item.value for item in completions("t", ["tiles", "value", "table"], files=True)]
    ['tiles', 'table']
    >>> [item.type for item in completions("./my", ["tiles", "value", "table"], files=True)]
    ['file']
    """
    matching = [CompletionItem(choice) for choice in choices if choice.startswith(typed)]
    if files and not matching:
        return [CompletionItem(typed, type="file")]
    return matching


class Read(click.ParamType[Any]):
    """A value that is read by the same code, and with the same errors, as in a lesson.

    `read` is given the flag, to name in its errors, and the text that was typed. `choices` are only
    for the shell to complete.
    """

    def __init__(
        self, name: str, read: Callable[[str, str], object], choices: Collection[str] = ()
    ) -> None:
        self.name = name
        self._read = read
        self._choices = choices

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        flag = param.opts[0] if param else self.name
        try:
            return self._read(flag, value)
        except FileError:
            raise  # A bad file is bad content, and not bad usage.
        except AduqError as error:
            raise RefusalError(error, ctx) from None

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list[CompletionItem]:
        return completions(incomplete, self._choices, files=self is RULES)


RULES = Read("rules", lambda _, value: find_rules(value), PRESETS)
PATH = click.Path(readable=False)  # For completion. Our own readers say what is wrong with one.

as_json = click.option("--json", "as_json", is_flag=True)
seed = click.option("--seed", type=int)


def one_of(choices: Iterable[str]) -> click.Choice[str]:
    return click.Choice(list(choices), case_sensitive=False)


def count(default: int | None = None) -> Callable[[F], F]:
    return click.option("--count", type=click.IntRange(1, MAX_COUNT), default=default)


def _read_kinds(key: str, value: str) -> tuple[QuestionKind, ...]:
    """Read the value of `--ask`, which is a list with commas or spaces.

    >>> [kind.kind for kind in _read_kinds("--ask", "winner, step")]
    ['winner', 'step']
    """
    return read_kinds(key, re.split(r"[,\s]+", value.strip(", ")))


def dealing(command: F) -> F:
    """Give a command the flags that choose its deals, and what is asked about them."""
    deals = count(DealSpec().deals)
    players = click.option("--players", type=click.IntRange(PLAYERS[0], PLAYERS[-1]))
    decided_by = click.option("--decided-by", type=Read("step", read_decider, DECIDERS))
    ask = click.option("--ask", type=Read("list", _read_kinds, [kind.kind for kind in GRADED]))
    missed = click.option("--missed", is_flag=True)
    return deals(players(decided_by(seed(ask(missed(command))))))


def deal_spec(
    count: int, players: int | None, decided_by: str | None, rules: Ruleset | None
) -> DealSpec:
    """Return what the dealing flags order. Given rules, refuse an outcome that they cannot have."""
    if not decided_by:
        return DealSpec(count, players, ())
    spec = DealSpec(count, players, (decided_by,))
    if rules:
        try:
            spec.outcomes(rules)
        except AduqError as error:
            raise RefusalError(error) from None
    return spec


def _shared(flag: str, field: str, **settings: Any) -> click.Option:
    """Make a flag whose value goes into a field of the `Invocation`, wherever it is given."""

    def remember(context: click.Context, _: click.Parameter, value: object) -> None:
        if value and context.obj:
            setattr(context.obj, field, value)

    return click.Option([flag], callback=remember, expose_value=False, **settings)


def language_options() -> list[click.Parameter]:
    """Return the flags that decide the language. They are eager, as help and errors need them."""
    name = Read("name", lambda _, typed: clean_name(typed))
    return [
        _shared("--profile", "profile_name", type=name, is_eager=True),
        _shared("--lang", "language", type=one_of(LANGUAGES), is_eager=True),
    ]


def shared_options() -> list[click.Parameter]:
    """Return the flags that every command takes."""
    return [
        _shared("--rules", "rules_flag", type=RULES),
        *language_options(),
        _shared("--plain", "plain", is_flag=True),
        _shared("--ascii", "ascii_only", is_flag=True),
        _shared("--no-mouse", "no_mouse", is_flag=True),
    ]
