"""The `aduq` command, with every other under it. Help is in each language's `help.toml`."""

from collections.abc import Sequence

import click

from trainer import __version__
from trainer.cli.invocation import Invocation
from trainer.cli.options import RefusalError, language_options
from trainer.cli.parser import Group

# Exit statuses.
_SUCCESS = 0
_BAD_USAGE = 2
_INTERRUPTED = 130  # What a shell reports after Ctrl-C.


class _Aduq(Group):
    """It imports only the command that is run, so that `aduq judge` does not wait for the rest."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from trainer.cli.quizzes import QUIZZES

        return [*QUIZZES, "judge", "rules", "stats", "progress", "sheet", "check"]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command
        match cmd_name:
            case "judge":
                from trainer.cli.judge import judge as command
            case "rules":
                from trainer.cli.rules import rules as command
            case "stats":
                from trainer.cli.progress import stats as command
            case "progress":
                from trainer.cli.progress import progress as command
            case "sheet":
                from trainer.cli.sheet import sheet as command
            case "check":
                from trainer.cli.check import check as command
            case _:
                from trainer.cli.quizzes import QUIZZES

                return QUIZZES.get(cmd_name)
        return command


@click.group(cls=_Aduq, invoke_without_command=True)
@click.version_option(__version__, message="aduq %(version)s", help="version")
@click.pass_context
def aduq(context: click.Context) -> None:
    if not context.invoked_subcommand:
        from trainer.cli.running import run_interactive

        run_interactive(context.obj)


def run(arguments: Sequence[str], invocation: Invocation) -> int:
    """Run one command line, and return its exit status."""
    try:
        aduq.main(arguments, "aduq", obj=invocation, standalone_mode=False)
    except click.Abort:
        return _INTERRUPTED
    except RefusalError as refusal:
        _read_language_flags(arguments, invocation)
        invocation.console.warn(refusal.error.explain(invocation.tr))
        invocation.console.warn(invocation.tr("error.usage", command=refusal.command_path))
        return _BAD_USAGE
    return _SUCCESS


def _read_language_flags(arguments: Sequence[str], invocation: Invocation) -> None:
    """Put `--lang` and `--profile` into the invocation, and pass over every other argument.

    A parse that was refused may have stopped before it came to them.
    """
    click.Command(None, params=language_options()).make_context(
        None,
        list(arguments),
        obj=invocation,
        resilient_parsing=True,
        ignore_unknown_options=True,
    )
