"""The entry point of `aduq` and of `python -m trainer`."""

import gc
import io
import os
import sys


def main() -> None:
    # Imports make a great many objects and no garbage. Collection resumes once they are done.
    gc.disable()
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Started with it closed.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        from trainer.cli.commands import run

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # Files have their own messages, so this is a standard stream.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit.
        if not isinstance(error, BrokenPipeError):  # Which is just `aduq sheet | head -1`.
            sys.exit(f"aduq: {error}")


if __name__ == "__main__":
    main()
