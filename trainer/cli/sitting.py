"""Opening the learner's desk, and running something at it in the interface that suits."""

import gc
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from trainer.course.library import Library
from trainer.progress.folder import data_folder
from trainer.progress.store import Store
from trainer.session.desk import Desk
from trainer.session.quiz import Clock
from trainer.ui.console import Console, on_terminal, page_width
from trainer.ui.destinations import Destination
from trainer.ui.plain import LineMode, report_notices
from trainer.views.summary import seed_line, summary
from trainer.words import Words


@contextmanager
def open_desk(words: Words) -> Iterator[Desk]:
    folder = data_folder()
    desk = Desk(Store(folder), Library(folder / "lessons"), words, Clock(), Random())
    try:
        yield desk
    finally:
        desk.store.close()
        report_notices(desk)


def sit(words: Words, start: Callable[[Desk], Destination], *, plain: bool) -> None:
    """Run what `start` gives or, if it gives nothing, home."""
    with open_desk(words) as desk:
        if on_terminal() and not plain:
            _full_screen(desk, start)
            return
        gc.enable()
        signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # To unwind.
        lines = LineMode(desk, Console(rich=on_terminal()))
        if destination := start(desk):
            lines.run(destination)
        else:
            lines.home()


def _full_screen(desk: Desk, start: Callable[[Desk], Destination]) -> None:
    from trainer.ui.fullscreen import FullScreen
    from trainer.ui.navigator import Navigator

    navigator = Navigator(desk, start(desk))
    try:
        FullScreen(navigator).run()
    finally:
        if (quiz := navigator.quiz) and quiz.attempts:
            quiz.stop()
            Console().say(*summary(desk, quiz, page_width()), *seed_line(desk.words, quiz))
