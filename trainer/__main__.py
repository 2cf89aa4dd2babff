"""The entry point of `aduq` and of `python -m trainer`."""

import io
import os
import signal
import sys

from trainer.cli.invocation import Invocation
from trainer.errors import AduqError
from trainer.signals import exit_status, unwinding_on_signals


def main() -> None:
    """Run the program's command line, and exit with its status."""
    _prepare_streams()
    try:
        with unwinding_on_signals():
            sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(exit_status(signal.SIGINT))
    except OSError as error:  # Files have their own messages, so the terminal has gone.
        sys.exit(f"aduq: {error.strerror}")


def _prepare_streams() -> None:
    """Make sure that each standard stream exists, and that no character can make it raise."""
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # The program was started with it closed.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    invocation = Invocation()
    try:
        shell_wants_completions = "_ADUQ_COMPLETE" in os.environ
        if arguments or shell_wants_completions:
            from trainer.cli import main as commands

            return commands.run(arguments, invocation)
        # With nothing to parse, click is not needed.
        from trainer.cli.running import run_interactive

        run_interactive(invocation)
    except AduqError as error:
        invocation.console.warn(error.explain(invocation.tr))
        return 1
    return 0


if __name__ == "__main__":
    main()
