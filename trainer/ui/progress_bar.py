"""The progress bar for long work on a learner's progress, such as a repair or an import."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import TypeVar

from trainer.language.translator import Phrase, Translator
from trainer.ui.streams import is_terminal

T = TypeVar("T")

_FEWEST_ROWS = 5000  # Fewer take well under a second.
_UPDATES = 200


class TerminalBar:
    """Draws a bar on standard error, if that is a terminal and there are rows enough."""

    def __init__(self, tr: Translator) -> None:
        self._tr = tr
        self.borrow_terminal: Callable[[], AbstractContextManager[object]] = nullcontext
        """What to enter before drawing. The full screen sets this while it has the terminal."""

    @contextmanager
    def __call__(self, rows: Iterable[T], total: int, label: Phrase) -> Iterator[Iterable[T]]:
        if total < _FEWEST_ROWS or not is_terminal(sys.stderr):
            yield rows
            return
        import click  # Home starts without it.

        bar = click.progressbar(
            rows, total, self._tr(label), file=sys.stderr, update_min_steps=total // _UPDATES
        )
        with self.borrow_terminal(), bar as tracked:
            yield tracked
