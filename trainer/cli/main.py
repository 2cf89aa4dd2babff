"""The `aduq` command, with every other under it. Help is in each language's `help.toml`.

A command imports what it needs when it runs, so that `aduq judge` does not pay for the rest.
"""

import sys
from collections.abc import Sequence

import click

from trainer import __version__
from trainer.cli import files, judging, options, progress, quizzes, rules
from trainer.cli.invocation import Invocation
from trainer.cli.parser import Group
from trainer.language.translator import escape_controls
from trainer.ui.streams import write


@click.group(cls=Group, invoke_without_command=True, context_settings={"help_option_names": []})
@click.version_option(__version__, message="aduq %(version)s", help="version")
@click.pass_context
def aduq(context: click.Context) -> None:
    if not context.invoked_subcommand:
        from trainer.cli.running import run_interactive

        run_interactive(context.obj)


for command in (
    *(quizzes.learn, quizzes.practice, quizzes.drill, quizzes.exam, quizzes.sprint),
    *(judging.referee, judging.judge, rules.rules),
    *(progress.stats, progress.progress, files.sheet, files.check),
):
    aduq.add_command(command)


def _share(command: click.Command, shared: list[click.Parameter]) -> None:
    names = {param.name for param in shared}
    command.params = [param for param in command.params if param.name not in names] + shared
    for under in command.commands.values() if isinstance(command, click.Group) else ():
        _share(under, shared)


def run(arguments: Sequence[str], invocation: Invocation) -> int:
    """Run one command line, and return its exit status."""
    _share(aduq, options.shared(invocation))
    try:
        aduq.main(arguments, "aduq", obj=invocation, standalone_mode=False)
    except click.Abort:
        return 130
    except click.UsageError as error:
        hint = invocation.tr("error.usage", command=error.ctx.command_path if error.ctx else "aduq")
        write(sys.stderr, f"{escape_controls(error.format_message())}\n{hint}\n")
        return error.exit_code
    return 0
