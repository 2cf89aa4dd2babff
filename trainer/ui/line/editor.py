"""Line mode on a terminal, where prompt_toolkit gives it colour, editing and completion."""

import signal
from collections.abc import Callable, Iterable, Sequence

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.shortcuts import CompleteStyle

from trainer.signals import is_heeded
from trainer.ui.styles import STYLE, fragments
from trainer.views.text import Line, Span

_COUNTDOWN_REFRESH = 0.2  # Seconds.


class Editor:
    """A line editor with completion, for a terminal."""

    def __init__(self, *, ascii_only: bool) -> None:
        self._ascii_only = ascii_only
        self._session: PromptSession[str] = PromptSession(
            style=STYLE, complete_while_typing=False, reserve_space_for_menu=0, enable_suspend=True
        )

    def print(self, lines: Iterable[Line]) -> None:
        spans: Line = []
        for line in lines:
            spans += [*line, Span("\n")]
        text = FormattedText(fragments(spans, ascii_only=self._ascii_only))
        print_formatted_text(text, style=STYLE, end="")

    def ask(
        self, prompt: str, choices: Sequence[str], countdown: Callable[[], str | None] | None
    ) -> str:
        """Read a line. If the countdown runs out first, the line is empty."""
        application = self._session.app

        def show_time_left() -> str:
            if not countdown:
                return ""
            time_left = countdown()
            if time_left is not None:
                return time_left
            if application.is_running and not application.is_done:
                application.exit(result="")
            return ""

        return self._session.prompt(
            [("class:strong", prompt)],
            completer=WordCompleter(list(choices), ignore_case=True, sentence=True),
            complete_style=CompleteStyle.READLINE_LIKE,
            rprompt=show_time_left,
            refresh_interval=_COUNTDOWN_REFRESH if countdown else 0,
            handle_sigint=is_heeded(signal.SIGINT),
        )
