"""Lines in and out: edited and coloured on a terminal, bare in a pipe."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, TextIO, TypeVar

from trainer.errors import AduqError
from trainer.language.spelling import means
from trainer.language.translator import Translator, escape_controls
from trainer.ui.glyphs import encodable
from trainer.ui.streams import attended, is_terminal, open_input, page_width, read_line, write
from trainer.views.text import Line, plain, prose, wrap

if TYPE_CHECKING:
    from trainer.ui.line.editor import Editor

T = TypeVar("T")


class QuitError(Exception):
    """The learner typed `quit`, which leaves a quiz but not the home menu around it."""


class Console:
    """The standard streams. With `rich`, they go through prompt_toolkit."""

    def __init__(self, *, ascii_only: bool, rich: bool = False) -> None:
        self.ascii_only = ascii_only
        self._editor: Editor | None = None
        if rich:  # prompt_toolkit takes longer to import than most commands take to run.
            from trainer.ui.line import editor

            self._editor = editor.Editor(ascii_only=ascii_only)
        self._buffered: list[str] = []
        self._save: Callable[[], None] | None = None  # Set only while output is held back.

    def write(self, text: str) -> None:
        self._buffered.append(text)
        if not self._save:
            self.release()

    def warn(self, text: str) -> None:
        """Write a line to standard error."""
        self._write(sys.stderr, text + "\n")

    def report(self, tr: Translator, notices: list[AduqError]) -> None:
        """Warn of each notice, and remove it from the list."""
        while notices:
            self.warn(notices.pop(0).explain(tr))

    def say(self, *lines: Line) -> None:
        """Write lines. On a terminal they are wrapped, but for any that is there to be pasted."""
        shown: list[Line] = []
        for line in lines:
            has_command = any(span.style == "command" for span in line)
            may_wrap = is_terminal(sys.stdout) and not has_command
            shown += wrap([line], page_width()) if may_wrap else [line]
        self.draw(shown)

    def draw(self, lines: Sequence[Line]) -> None:
        """Write lines that are already laid out."""
        if not lines:
            return
        if self._editor:
            self._editor.print(list(lines))
        else:
            self.write("".join(f"{plain(line).rstrip(' ')}\n" for line in lines))

    @contextmanager
    def holding(self, save: Callable[[], None] = lambda: None) -> Iterator[None]:
        """Hold output back until the piped input that has arrived is used up, and save first.

        Answers that arrive together are then committed together, and still before their feedback.
        """
        self._save = save
        try:
            yield
        finally:
            self.release()
            self._save = None

    def release(self) -> None:
        """Write what has been held back."""
        if self._save:
            self._save()
        text = "".join(self._buffered)
        self._buffered = []
        if text:
            self._write(sys.stdout, text)

    def _write(self, stream: TextIO, text: str) -> None:
        write(stream, encodable(text, stream.encoding or "utf-8", ascii_only=self.ascii_only))

    @cached_property
    def _input(self) -> TextIO:
        return open_input(self.release)

    def read_line(self) -> str:
        if self._input is sys.stdin:  # A terminal, which does not say when it will wait.
            self.release()
        return read_line(self._input)

    def ask(
        self,
        prompt: str,
        choices: Sequence[str] = (),
        countdown: Callable[[], str | None] | None = None,
    ) -> str:
        """Read an answer. On a terminal, `countdown` is shown live and ends the wait with None."""
        if self._editor:
            return self._editor.ask(f"{prompt} ", choices, countdown)
        echo = "\n"  # The prompt's line is ended even if reading fails.
        try:
            self.write(f"{prompt} ")
            typed = self.read_line()
            echo = "" if attended() else f"{escape_controls(typed)}\n"  # A terminal has its own.
            return typed
        finally:
            self.write(echo)

    def ask_until_valid(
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
