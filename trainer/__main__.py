"""The entry point of `aduq` and of `python -m trainer`."""

import gc
import io
import os
import sys


def main() -> None:
    # Start-up is nearly all imports. They make no garbage, so collection waits until they are
    # done, and asyncio does without the TLS library, as nothing here uses a network.
    gc.disable()
    sys.modules.setdefault("ssl", None)  # type: ignore[arg-type]
    for name in ("stdin", "stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # Started with it closed.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    try:
        sys.exit(_run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:  # Files have their own messages, so the terminal has gone.
        sys.exit(f"aduq: {error.strerror}")


def _run(arguments: list[str]) -> int:
    from trainer.cli.language import choose_words

    words = choose_words(arguments)
    if arguments or "_ADUQ_COMPLETE" in os.environ:
        from trainer.cli.commands import run

        return run(arguments, words)

    from trainer.cli.sitting import sit

    sit(words, lambda _: None, plain=False)  # With nothing to parse, home need not wait for click.
    return 0


if __name__ == "__main__":
    main()
