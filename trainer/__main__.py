"""The entry point of `aduq` and of `python -m trainer`."""

import io
import os
import sys

from trainer.cli.invocation import Invocation
from trainer.errors import AduqError
from trainer.ui.streams import write


def main() -> None:
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Started with it closed.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # Files have their own messages, so the terminal has gone.
        sys.exit(f"aduq: {error.strerror}")


def run(arguments: list[str]) -> int:
    invocation = Invocation(arguments)
    try:
        if arguments or "_ADUQ_COMPLETE" in os.environ:
            from trainer.cli import main

            return main.run(arguments, invocation)

        from trainer.cli.running import run_interactive

        run_interactive(invocation)  # With nothing to parse, home need not wait for click.
    except AduqError as error:
        write(sys.stderr, error.explain(invocation.tr) + "\n")
        return 1
    return 0


if __name__ == "__main__":
    main()
