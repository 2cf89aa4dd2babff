"""Line mode on a terminal, where prompt_toolkit gives it colour, editing and completion."""

from collections.abc import Callable, Iterable, Sequence

from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.shortcuts import CompleteStyle

from trainer.ui.styles import STYLE, fragments
from trainer.views.text import Line, Span


class Editor:
    """A line editor with completion, for a terminal."""

    def __init__(self, *, ascii_only: bool) -> None:
        self._ascii_only = ascii_only
        self._session: PromptSession[str] = PromptSession(
            style=STYLE, complete_while_typing=False, reserve_space_for_menu=0, enable_suspend=True
        )

    def print(self, lines: Iterable[Line]) -> None:
        spans = [span for line in lines for span in (*line, Span("\n"))]
        text = FormattedText(fragments(spans, ascii_only=self._ascii_only))
        print_formatted_text(text, style=STYLE, end="")

    def ask(
        self, prompt: str, choices: Sequence[str], countdown: Callable[[], str | None] | None
    ) -> str:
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
