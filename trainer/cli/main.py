"""The `aduq` command, with every other under it. Help is in each language's `help.toml`."""

from collections.abc import Sequence
from pkgutil import resolve_name

import click

from trainer import __version__
from trainer.cli.invocation import Invocation
from trainer.cli.options import RefusalError, language_options
from trainer.cli.parser import Group

_COMMANDS = {
    "referee": "quizzes",
    "judge": "judge",
    "rules": "rules",
    "stats": "progress",
    "progress": "progress",
    "sheet": "sheet",
    "check": "check",
}
"""The module of each command that is not a mode. Those of the modes are all in `quizzes`."""


class _Aduq(Group):
    """It imports only the command that is run, so that `aduq judge` does not wait for the rest."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*resolve_name("trainer.cli.quizzes:COMMANDS"), *_COMMANDS]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command | None = (
            resolve_name(f"trainer.cli.{_COMMANDS[cmd_name]}:{cmd_name}")
            if cmd_name in _COMMANDS
            else resolve_name("trainer.cli.quizzes:COMMANDS").get(cmd_name)
        )
        return command


@click.group(cls=_Aduq, invoke_without_command=True)
@click.version_option(__version__, message="aduq %(version)s", help="version")
@click.pass_context
def aduq(context: click.Context) -> None:
    if not context.invoked_subcommand:
        resolve_name("trainer.cli.running:run_interactive")(context.obj)


def run(arguments: Sequence[str], invocation: Invocation) -> int:
    """Run one command line, and return its exit status."""
    try:
        aduq.main(arguments, "aduq", obj=invocation, standalone_mode=False)
    except click.Abort:
        return 130
    except RefusalError as refusal:
        # The parse may have stopped before it came to the flags that say which language to use.
        click.Command(None, params=language_options()).make_context(
            None,
            list(arguments),
            obj=invocation,
            resilient_parsing=True,
            ignore_unknown_options=True,
        )
        invocation.console.warn(refusal.error.explain(invocation.tr))
        invocation.console.warn(invocation.tr("error.usage", command=refusal.command_path))
        return 2
    return 0
