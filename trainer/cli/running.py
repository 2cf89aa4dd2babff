"""Opening a profile, and running something in the interface that suits."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from random import Random

from trainer.cli.invocation import Invocation
from trainer.runs.app import App, Clock
from trainer.ui.destinations import Destination
from trainer.ui.line.console import Console
from trainer.ui.streams import on_terminal

Start = Callable[[App], Destination]


@contextmanager
def open_app(invocation: Invocation) -> Iterator[App]:
    """Give an app on the invocation's profile. Afterwards, close it and show its last notices."""
    app = App(invocation.home, invocation.tr, Clock(), Random(), invocation.progress_bar)
    app.open_profile(invocation.profile)
    if invocation.rules_flag:
        app.rules = invocation.rules_flag
    try:
        yield app
    finally:
        app.close()
        invocation.console.report(app.tr, app.store.notices.pending)


def uses_full_screen(invocation: Invocation) -> bool:
    return on_terminal() and not invocation.plain


def run_interactive(invocation: Invocation, start: Start | None = None) -> None:
    """Run what `start` gives or, without it, home. Only the interface in use is imported."""
    with open_app(invocation) as app:
        if hasattr(signal, "SIGCONT"):  # Time spent suspended by Ctrl-Z is not time spent thinking.
            signal.signal(signal.SIGCONT, lambda *_: app.note_break())
        if uses_full_screen(invocation):
            _run_full_screen(invocation, app, start)
        else:
            _run_line_mode(invocation, app, start)


def _run_full_screen(invocation: Invocation, app: App, start: Start | None) -> None:
    from trainer.ui.fullscreen import application

    destination = start(app) if start else None
    bar = invocation.progress_bar
    application.run(app, destination, invocation.console, bar, mouse=not invocation.no_mouse)


def _run_line_mode(invocation: Invocation, app: App, start: Start | None) -> None:
    from trainer.ui.line import menus

    destination = start(app) if start else None
    console = Console(ascii_only=invocation.ascii_only, rich=on_terminal())
    menus.run(app, destination, console)
