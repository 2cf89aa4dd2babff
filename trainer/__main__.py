"""The entry point of `aduq` and of `python -m trainer`."""

import io
import os
import sys

from trainer.cli.invocation import Invocation
from trainer.errors import AduqError
from trainer.signals import unwinding_on_signals


def main() -> None:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Started with it closed.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        with unwinding_on_signals():
            sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # Files have their own messages, so the terminal has gone.
        sys.exit(f"aduq: {error.strerror}")


def run(arguments: list[str]) -> int:
    """Run one command line, and return its exit status."""
    invocation = Invocation()
    try:
        if arguments or "_ADUQ_COMPLETE" in os.environ:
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
