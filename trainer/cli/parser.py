"""Commands whose help and usage errors are in the learner's language, unlike click's own."""

from collections.abc import Collection
from typing import Any

import click

from trainer.cli.options import RefusalError, shared_options
from trainer.errors import AduqError
from trainer.language.translator import Translator, excerpt


def _reworded(error: click.UsageError, flags: Collection[str]) -> AduqError:
    """Return our own error for one of click's. `flags` are the options that take no value."""
    match error:
        case click.NoSuchOption(option_name=typed) | click.NoSuchCommand(command_name=typed):
            code = "no-option" if isinstance(error, click.NoSuchOption) else "no-command"
            if error.possibilities:
                closest = error.possibilities[0]
                return AduqError(f"{code}-like", typed=excerpt(typed), meant=closest)
            return AduqError(code, typed=excerpt(typed))
        case click.BadOptionUsage(option_name=key):
            return AduqError("takes-no-value" if key in flags else "needs-value", key=key)
        case click.BadParameter(param=click.Option(opts=[key, *_], type=wanted)):
            if isinstance(wanted, click.IntRange):
                return AduqError("number", key=key, low=wanted.min, high=wanted.max)
            if isinstance(wanted, click.Choice):
                return AduqError("choice", key=key, known=", ".join(wanted.choices))
            return AduqError("integer", key=key)
    return AduqError("needs-file")  # The only arguments that cannot be left out are files.


class Command(click.Command):
    """A command that takes the shared flags as well as its own."""

    allow_extra_args = True  # So that they can be refused in our own words.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params += shared_options()
        click.help_option("--help", "-h", is_eager=False, help="help")(self)  # After `--lang`.

    @property
    def _options(self) -> list[click.Option]:
        return [param for param in self.params if isinstance(param, click.Option)]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            rest = super().parse_args(ctx, args)
        except click.UsageError as error:
            flags = [name for option in self._options if option.is_flag for name in option.opts]
            raise RefusalError(_reworded(error, flags), ctx) from None
        # A group hands the rest to one of its commands, and completion refuses nothing.
        may_leave_some = isinstance(self, click.Group) or ctx.resilient_parsing
        if rest and not may_leave_some:
            raise RefusalError(AduqError("extra-argument", typed=excerpt(rest[0])), ctx)
        return rest

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        tr: Translator = ctx.obj.tr
        formatter.write_usage(ctx.command_path, self._usage(tr), prefix=tr("help.usage") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(tr(f"help.command.{self.name}"))
        with formatter.section(tr("help.options")):
            formatter.write_dl([_option_row(tr, option) for option in self._options])
        if isinstance(self, click.Group):
            with formatter.section(tr("help.commands")):
                formatter.write_dl([_command_row(tr, name) for name in self.list_commands(ctx)])

    def _usage(self, tr: Translator) -> str:
        """Return the placeholders that follow the command's name in the first line of its help."""
        arguments = [param.name for param in self.params if isinstance(param, click.Argument)]
        names = ["options", *arguments]
        if isinstance(self, click.Group):
            names.append("command")
        return " ".join(tr(f"help.placeholder.{name}") for name in names)


def _command_row(tr: Translator, name: str) -> tuple[str, str]:
    """Return a command's row in a list of commands: its name, and its help's first sentence."""
    first_sentence, _, _ = tr(f"help.command.{name}").partition(". ")
    return name, first_sentence.rstrip(".") + "."


def _option_row(tr: Translator, option: click.Option) -> tuple[str, str]:
    """Return an option's row in a command's help: how it is typed, and what it does.

    Its text is under the key that its `help` gives, or else under its own name.

    >>> spelling, _ = _option_row(Translator(), click.Option(["--output", "-o"], metavar="file"))
    >>> spelling
    '-o, --output FILE'
    """
    spelling = ", ".join(sorted(option.opts, key=len))
    if isinstance(option.type, click.Choice):
        spelling += " " + "|".join(option.type.choices)
    elif not option.is_flag:
        type_name = option.type.name.split()[0]  # An "integer range" is shown as an integer is.
        placeholder = option.metavar or type_name
        spelling += " " + tr(f"help.placeholder.{placeholder}")

    key = option.help or option.opts[0].lstrip("-")
    text = tr(f"help.option.{key}")
    has_default = isinstance(option.default, str | int) and not option.is_flag
    if has_default:
        text += " " + tr("help.default", value=option.default)
    return spelling, text


class Group(Command, click.Group):
    """A command that has others under it."""

    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[Any, Any, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:
            # Click suggests only among the commands that have been imported.
            error = click.NoSuchCommand(error.command_name, possibilities=self.list_commands(ctx))
            raise RefusalError(_reworded(error, ()), ctx) from None
