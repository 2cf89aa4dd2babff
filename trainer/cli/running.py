"""Opening a profile, and running something in the interface that suits."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from trainer.cli.invocation import Invocation
from trainer.session.app import App, Clock
from trainer.ui.destinations import Destination
from trainer.ui.streams import on_terminal, page_width

Start = Callable[[App], Destination]


@contextmanager
def open_app(invocation: Invocation) -> Iterator[App]:
    app = App(invocation.home, invocation.tr, Clock(), Random())
    app.open_profile(invocation.profile)
    app.rules = invocation.rules_flag or app.rules
    try:
        yield app
    finally:
        app.close()
        if app.store.notices:
            from trainer.ui.line.console import report

            report(app.tr, app.store.notices)


def uses_full_screen(invocation: Invocation) -> bool:
    return on_terminal() and not invocation.plain


def run_interactive(invocation: Invocation, start: Start | None = None) -> None:
    """Run what `start` gives or, without it, home."""
    with open_app(invocation) as app:
        (_full_screen if uses_full_screen(invocation) else _line_mode)(app, start)


def _line_mode(app: App, start: Start | None) -> None:
    from trainer.ui.line.console import Console
    from trainer.ui.line.menus import LineMode

    for name in ("SIGTERM", "SIGHUP"):  # To unwind, which restores the terminal.
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: sys.exit(128 + number))
    lines = LineMode(app, Console(rich=on_terminal()))
    if not start:
        lines.home()
        return
    lines.run(start(app))
    if not lines.sound:
        sys.exit(1)


def _full_screen(app: App, start: Start | None) -> None:
    from trainer.ui.fullscreen.application import FullScreen
    from trainer.ui.fullscreen.navigator import Navigator

    navigator = Navigator(app, start(app) if start else None)
    try:
        FullScreen(navigator).run()
    finally:
        if (quiz := navigator.quiz) and quiz.mode.attempts:
            from trainer.ui.line.console import Console
            from trainer.views import summary

            quiz.stop()
            skills = summary.by_skill(app.tr, quiz.mode, page_width())
            Console().say(
                *summary.outcome(app.tr, quiz), *skills, *summary.seed_line(app.tr, quiz.mode)
            )
