"""Lines in and out: edited and coloured on a terminal, bare in a pipe."""

import os
import shutil
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TextIO

from trainer.errors import AduqError
from trainer.ui.glyphs import encodable
from trainer.views.text import Line, plain, wrap
from trainer.words import harmless

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

MAX_LINE = 10_000


def attended() -> bool:
    """Whether a person is at both ends."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def on_terminal() -> bool:
    """Whether that person's terminal can move its cursor."""
    return attended() and os.environ.get("TERM") not in ("dumb", "unknown")


def write(stream: TextIO, text: str) -> None:
    """Write at once. If the stream is gone or full, end the program."""
    try:
        stream.write(encodable(text, stream.encoding or "utf-8"))
        stream.flush()
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # For the writes of clean-up.
        # A broken pipe is only a reader that has had enough, as in `aduq sheet | head -1`.
        sys.exit(0 if isinstance(error, BrokenPipeError) else f"aduq: {error.strerror}")


def page_width() -> int:
    return max(20, min(shutil.get_terminal_size().columns, 81) - 1) if sys.stdout.isatty() else 80


def read_line() -> str:
    """One line of standard input. One past the limit is dropped without being held in memory."""
    line = sys.stdin.readline(MAX_LINE + 1)
    if not line:
        raise EOFError
    if len(line) > MAX_LINE and not line.endswith("\n"):
        while line and not line.endswith("\n"):
            line = sys.stdin.readline(1 << 20)
        raise AduqError("long-line", most=MAX_LINE)
    return line.rstrip("\r\n").removeprefix("\ufeff")


class Console:
    """With `rich`, it goes through prompt_toolkit, which is slow to import."""

    def __init__(self, *, rich: bool = False) -> None:
        self.rich = rich

    def say(self, *lines: Line) -> None:
        if not lines:
            return
        shown = wrap(lines, page_width()) if sys.stdout.isatty() else lines
        if self.rich:
            self._print(shown)
        else:
            write(sys.stdout, "".join(f"{plain(line).rstrip(' ')}\n" for line in shown))

    def ask(
        self,
        prompt: str,
        choices: Sequence[str] = (),
        countdown: Callable[[], str | None] | None = None,
    ) -> str:
        """Read an answer. On a terminal, `countdown` is shown live and ends the wait with None."""
        if self.rich:
            return self._edit(f"{prompt} ", choices, countdown)
        echo = "\n"
        try:
            write(sys.stdout, f"{prompt} ")
            typed = read_line()
            echo = "" if attended() else f"{harmless(typed)}\n"  # A terminal echoes by itself.
            return typed
        finally:
            write(sys.stdout, echo)

    def _print(self, lines: Iterable[Line]) -> None:
        from prompt_toolkit import print_formatted_text
        from prompt_toolkit.formatted_text import FormattedText

        from trainer.ui.style import STYLE, fragments

        text = [fragment for line in lines for fragment in (*fragments(line), ("", "\n"))]
        print_formatted_text(FormattedText(text), style=STYLE, end="")

    @cached_property
    def _session(self) -> "PromptSession[str]":
        from prompt_toolkit import PromptSession

        from trainer.ui.style import STYLE

        return PromptSession(style=STYLE, complete_while_typing=False, reserve_space_for_menu=0)

    def _edit(
        self, prompt: str, choices: Sequence[str], countdown: Callable[[], str | None] | None
    ) -> str:
        from prompt_toolkit.completion import WordCompleter
        from prompt_toolkit.shortcuts import CompleteStyle

        app = self._session.app

        def remaining() -> str:
            left = countdown() if countdown else ""
            if left is None and app.is_running and not app.is_done:
                app.exit(result="")
            return left or ""

        return self._session.prompt(
            [("class:strong", prompt)],
            completer=WordCompleter(list(choices), ignore_case=True, sentence=True),
            complete_style=CompleteStyle.READLINE_LIKE,
            rprompt=remaining,
            refresh_interval=0.2 if countdown else 0,
        )
