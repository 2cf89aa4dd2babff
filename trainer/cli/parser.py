"""Commands whose help and usage errors are in the learner's language, unlike click's own."""

from collections.abc import Sequence
from typing import Any

import click

from trainer.cli.options import RefusalError, shared_options
from trainer.errors import AduqError
from trainer.files.fields import closest
from trainer.language.translator import Translator, excerpt


def _unknown(code: str, typed: str, known: Sequence[str]) -> AduqError:
    if meant := closest(excerpt(typed), known):
        return AduqError(f"{code}-like", typed=excerpt(typed), meant=meant)
    return AduqError(code, typed=excerpt(typed))


class Command(click.Command):
    """A command that takes the shared flags as well as its own."""

    allow_extra_args = True  # So that they can be refused in our own words.

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.add_help_option = False  # Ours is among the shared flags.
        self.params += shared_options()

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = {name: p for p in self.params if isinstance(p, click.Option) for name in p.opts}
        try:
            rest = super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            raise RefusalError(_unknown("no-option", error.option_name, [*options]), ctx) from None
        except click.BadOptionUsage as error:
            code = "takes-no-value" if options[error.option_name].is_flag else "needs-value"
            raise RefusalError(AduqError(code, key=error.option_name), ctx) from None
        except click.MissingParameter:
            raise RefusalError(AduqError("needs-file"), ctx) from None
        if rest and not isinstance(self, click.Group) and not ctx.resilient_parsing:
            raise RefusalError(AduqError("extra-argument", typed=excerpt(rest[0])), ctx)
        return rest

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        tr: Translator = ctx.obj.tr
        names = ["options", *(p.name for p in self.params if isinstance(p, click.Argument))]
        names += ["command"] if isinstance(self, click.Group) else []
        usage = " ".join(tr(f"help.placeholder.{name}") for name in names)
        formatter.write_usage(ctx.command_path, usage, prefix=tr("help.usage") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(tr(f"help.command.{self.name}"))
        with formatter.section(tr("help.options")):
            options = (param for param in self.params if isinstance(param, click.Option))
            formatter.write_dl([_option_row(tr, option) for option in options])
        if isinstance(self, click.Group):
            with formatter.section(tr("help.commands")):
                formatter.write_dl([_command_row(tr, name) for name in self.list_commands(ctx)])


def _command_row(tr: Translator, name: str) -> tuple[str, str]:
    return name, tr(f"help.command.{name}").partition(". ")[0].rstrip(".") + "."


def _option_row(tr: Translator, option: click.Option) -> tuple[str, str]:
    flags, metavar = ", ".join(sorted(option.opts, key=len)), option.metavar
    if metavar:
        flags += " " + (metavar if "|" in metavar else tr(f"help.placeholder.{metavar}"))
    text = tr(f"help.option.{option.help or option.opts[0].lstrip('-')}")
    if isinstance(option.default, str) and "," not in option.default:
        text += " " + tr("help.default", value=option.default)
    return flags, text


class Group(Command, click.Group):
    """A command that has others under it."""

    command_class = Command

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[Any, Any, list[str]]:
        if not self.get_command(ctx, args[0]) and not ctx.resilient_parsing:
            raise RefusalError(_unknown("no-command", args[0], self.list_commands(ctx)), ctx)
        return super().resolve_command(ctx, args)
