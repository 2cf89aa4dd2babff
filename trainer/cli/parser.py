"""Commands whose help and usage errors are in the learner's language. click's own are English."""

from typing import Any

import click

from trainer.errors import AduqError
from trainer.files.fields import closest
from trainer.language.translator import Translator, excerpt


def translator(context: click.Context) -> Translator:
    tr: Translator = context.find_root().obj.tr
    return tr


def refuse(context: click.Context, error: AduqError) -> click.UsageError:
    return click.UsageError(error.explain(translator(context)), context)


def _unknown(code: str, typed: str, known: list[str]) -> AduqError:
    if meant := closest(excerpt(typed), known):
        return AduqError(f"{code}-like", typed=excerpt(typed), meant=meant)
    return AduqError(code, typed=excerpt(typed))


class Command(click.Command):
    allow_extra_args = True  # So that they can be refused in our own words.

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        options = {name: p for p in self.params if isinstance(p, click.Option) for name in p.opts}
        try:
            rest = super().parse_args(ctx, args)
        except click.NoSuchOption as error:
            raise refuse(ctx, _unknown("no-option", error.option_name, list(options))) from None
        except click.BadOptionUsage as error:
            code = "takes-no-value" if options[error.option_name].is_flag else "needs-value"
            raise refuse(ctx, AduqError(code, key=error.option_name)) from None
        except click.MissingParameter:
            raise refuse(ctx, AduqError("needs-file")) from None
        if rest and not isinstance(self, click.Group) and not ctx.resilient_parsing:
            raise refuse(ctx, AduqError("extra-argument", typed=excerpt(rest[0])))
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        names = ["options", *(p.name for p in self.params if isinstance(p, click.Argument))]
        if isinstance(self, click.Group):
            names.append("command")
        return [translator(ctx)(f"help.placeholder.{name}") for name in names]

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        tr = translator(ctx)
        usage = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, usage, prefix=tr("help.usage") + " ")
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(tr(f"help.command.{self.name}"))
        with formatter.section(tr("help.options")):
            formatter.write_dl(
                [_option_row(tr, p) for p in self.params if isinstance(p, click.Option)]
            )
        if isinstance(self, click.Group):
            summaries = {name: tr(f"help.command.{name}") for name in self.commands}
            with formatter.section(tr("help.commands")):
                formatter.write_dl(
                    [(n, s.partition(". ")[0].rstrip(".") + ".") for n, s in summaries.items()]
                )


def _option_row(tr: Translator, option: click.Option) -> tuple[str, str]:
    name, text = option.opts[0].lstrip("-"), ""
    flags = ", ".join(sorted(option.opts, key=len))
    if option.metavar:
        flags += " " + (
            option.metavar if "|" in option.metavar else tr(f"help.placeholder.{option.metavar}")
        )
    if isinstance(option.default, str):
        text = " " + tr("help.default", value=option.default)
    return flags, tr(f"help.option.{option.help or name}") + text


class Group(Command, click.Group):
    command_class = Command
    group_class = type

    def resolve_command(self, ctx: click.Context, args: list[str]) -> tuple[Any, Any, list[str]]:
        if args[0] not in self.commands and not ctx.resilient_parsing:
            raise refuse(ctx, _unknown("no-command", args[0], list(self.commands)))
        return super().resolve_command(ctx, args)
