"""The progress bar for long work on a learner's progress, such as a repair or an import."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from trainer.language.translator import Phrase, Translator
from trainer.ui.streams import can_move_cursor, is_terminal, write

T = TypeVar("T")

_FEWEST_ROWS = 5000  # Fewer take well under a second.
_UPDATES = 100
_FEWEST_CELLS = 5
_MOST_CELLS = 36
_BESIDE_THE_BAR = len("  []  100% ")  # The last column is left, as some terminals wrap it.


class TerminalBar:
    """Draws a bar on standard error, if that is a terminal and there are rows enough.

    In line mode, or with no room for a bar, it only says once what is being done.
    """

    def __init__(self, tr: Translator, *, plain: bool) -> None:
        self._tr = tr
        self._may_redraw = can_move_cursor() and not plain
        self._said: set[str] = set()
        self.borrow_terminal: Callable[[], AbstractContextManager[object]] = nullcontext
        """What to enter before drawing. The full screen sets this while it has the terminal."""

    @contextmanager
    def __call__(self, rows: Iterable[T], total: int, label: Phrase) -> Iterator[Iterable[T]]:
        if total < _FEWEST_ROWS or not is_terminal(sys.stderr):
            yield rows
            return
        with self.borrow_terminal(), self._show(rows, total, self._tr(label)) as tracked:
            yield tracked

    def _show(
        self, rows: Iterable[T], total: int, label: str
    ) -> AbstractContextManager[Iterable[T]]:
        room = os.get_terminal_size(sys.stderr.fileno()).columns - len(label) - _BESIDE_THE_BAR
        if not self._may_redraw or room < _FEWEST_CELLS:
            if label not in self._said:
                self._said.add(label)
                write(sys.stderr, f"{label}...\n")
            return nullcontext(rows)
        import click  # Home starts without it.

        return click.progressbar(
            rows,
            total,
            label,
            show_eta=False,
            width=min(room, _MOST_CELLS),
            file=sys.stderr,
            update_min_steps=total // _UPDATES,
        )
