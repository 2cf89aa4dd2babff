"""Lines in and out: edited and coloured on a terminal, bare in a pipe."""

import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from trainer.errors import AduqError
from trainer.language.spelling import means
from trainer.language.translator import Translator, escape_controls
from trainer.ui.streams import attended, is_terminal, page_width, read_line, write
from trainer.views.text import Line, plain, prose, wrap

if TYPE_CHECKING:
    from prompt_toolkit import PromptSession

T = TypeVar("T")


class QuitError(Exception):
    """The learner typed `quit`, which leaves a quiz but not the home menu around it."""


def report(tr: Translator, notices: list[AduqError]) -> None:
    """Tell of each notice, and remove it."""
    while notices:
        write(sys.stderr, notices.pop(0).explain(tr) + "\n")


class Console:
    """With `rich`, it goes through prompt_toolkit, which is slow to import."""

    def __init__(self, *, rich: bool = False) -> None:
        self.rich = rich

    def say(self, *lines: Line) -> None:
        if not lines:
            return
        shown = wrap(lines, page_width()) if is_terminal(sys.stdout) else lines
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
            echo = (
                "" if attended() else f"{escape_controls(typed)}\n"
            )  # A terminal echoes by itself.
            return typed
        finally:
            write(sys.stdout, echo)

    def insist(
        self,
        tr: Translator,
        prompt: str,
        read: Callable[[str], T],
        choices: Sequence[str] = (),
        countdown: Callable[[], str | None] | None = None,
    ) -> T:
        """Ask until `read` accepts what is typed."""
        while True:
            try:
                typed = self.ask(prompt, choices, countdown)
                if means(typed, "quit"):
                    raise QuitError
                return read(typed)
            except AduqError as error:
                self.say(*map(prose, error.explain(tr).split("\n")))

    def confirm(self, prompt: str) -> bool:
        try:
            return means(self.ask(prompt), "yes")
        except EOFError:
            return False

    def _print(self, lines: Iterable[Line]) -> None:
        from prompt_toolkit import print_formatted_text
        from prompt_toolkit.formatted_text import FormattedText

        from trainer.ui.styles import STYLE, fragments

        text = [fragment for line in lines for fragment in (*fragments(line), ("", "\n"))]
        print_formatted_text(FormattedText(text), style=STYLE, end="")

    @cached_property
    def _session(self) -> "PromptSession[str]":
        from prompt_toolkit import PromptSession

        from trainer.ui.styles import STYLE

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
