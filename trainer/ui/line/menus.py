"""Home, and whatever is opened from it or from the command line."""

import sys
from contextlib import suppress
from typing import TypeVar

from trainer.errors import AduqError
from trainer.language.spelling import tidy
from trainer.language.translator import Phrase
from trainer.learner.path import Suggestion
from trainer.notation.seats import Seating
from trainer.runs.app import App
from trainer.runs.mode import Mode
from trainer.tools.referee.live_table import LiveTable
from trainer.tools.referee.verdicts import verdict_lines
from trainer.ui.destinations import Destination, Document, Entry, Form, Menu, TextEntry
from trainer.ui.home import home, progress_in_words, shortcuts
from trainer.ui.line.console import Console, QuitError
from trainer.ui.line.quiz import LineQuiz
from trainer.ui.line.tables import judge_lines
from trainer.ui.streams import page_width
from trainer.views.badges import badges
from trainer.views.text import Span, columns, indent, prose

T = TypeVar("T")


def run(app: App, start: Destination, console: Console) -> None:
    """Run one thing in line mode or, with nothing to start, home."""
    lines = LineMode(app, console)
    if not start:
        lines.home()
        return
    with suppress(EOFError):
        lines.open(start)
    if not lines.all_read:
        sys.exit(1)


class LineMode:
    """Opens each kind of destination as lines and prompts."""

    def __init__(self, app: App, console: Console) -> None:
        self.app, self.console, self.say = app, console, console.say
        self.all_read = True  # Whether every table that the referee was given could be read.

    def home(self) -> None:
        with suppress(EOFError, QuitError):
            while True:
                entry = self._choose_from_home()
                try:
                    self.open(entry.go())
                except AduqError as error:
                    self.app.store.notices.add(error)
                self.say([])

    def open(self, destination: Destination) -> None:
        app, tr = self.app, self.app.tr
        self.console.report(tr, app.store.notices.pending)
        with suppress(QuitError):
            match destination:
                case Mode():
                    LineQuiz(destination, self.console).run()
                case LiveTable():
                    self._referee()
                case Document(title, lines):
                    self.say([Span(title, "title")], [], *lines(page_width()))
                case Menu(title, entries):
                    self.say([Span(title, "title")])
                    self._list(entries)
                    self.open(self._choose_entry(entries).go())
                case Form():
                    self.open(self._fill_in(destination).go())
                case TextEntry(_, prompt, submit):
                    self.open(self.console.ask_until_valid(tr, prompt, submit))

    def _referee(self) -> None:
        app = self.app

        def show(seating: Seating) -> None:
            self.say(*verdict_lines(app.tr, seating, app.rules))

        self.say(prose(app.tr("quiz.referee.how-lines")), *map(prose, badges(app)))
        one_table = Suggestion(Phrase("menu.mode.referee"), ("judge", "--one-table"))
        self.all_read = judge_lines(self.console, app.tr, app.command(one_table), show)

    def _choose(self, prompt: str, options: dict[str, T], default: str = "") -> T:
        def read(typed: str) -> T:
            if (key := tidy(typed).removesuffix(")") or default) not in options:
                raise AduqError("want-choice")
            return options[key]

        ending = " " + self.app.tr("menu.default", key=default) if default else "?"
        return self.console.ask_until_valid(self.app.tr, prompt + ending, read, list(options))

    def _list(self, entries: list[Entry]) -> None:
        rows = [
            [[Span(e.key, "key")], [Span(e.label)], [Span(_about(e), "faint")]] for e in entries
        ]
        self.say([], *indent(columns(rows)))

    def _choose_entry(self, entries: list[Entry], default: str = "") -> Entry:
        """Ask for an entry, by its key, its label or both."""
        options = {tidy(name): e for e in entries for name in (f"{e.key} {e.label}", e.label)}
        self.say([])
        return self._choose(
            self.app.tr("menu.choose"), options | {e.key: e for e in entries}, default
        )

    def _choose_from_home(self) -> Entry:
        self.console.report(self.app.tr, self.app.store.notices.pending)
        offered = home(self.app)
        self.say(
            [Span(self.app.tr("menu.title"), "title")],
            *map(prose, badges(self.app)),
            *progress_in_words(self.app, offered),
            *map(prose, [offered.headline, *offered.remarks]),
        )
        self._list(offered.ways)
        self._list(offered.others)
        return self._choose_entry([*shortcuts(self.app), *offered.entries], offered.ways[0].key)

    def _fill_in(self, form: Form) -> Form | Entry:
        """Ask for each field. At the first, one of the form's links may be chosen instead."""
        links = list(form.links)
        if links:
            self._list(links)
            self.say([])
        for field in form.fields:
            # Numbers stand for themselves; other options are lettered.
            keys = [o if o.isdigit() else chr(ord("a") + at) for at, o in enumerate(field.options)]
            listed = [
                k if k == o else f"{k}) {o}" for k, o in zip(keys, field.options, strict=True)
            ]
            self.say(prose("  ".join(listed)))
            options: dict[str, int | Entry] = {tidy(n): e for e in links for n in (e.key, e.label)}
            for names in (listed, field.options, keys):
                options |= {tidy(name): at for at, name in enumerate(names)}
            chosen, links = self._choose(field.label, options, keys[field.at]), []
            if isinstance(chosen, Entry):
                return chosen
            field.at = chosen
        return form


def _about(entry: Entry) -> str:
    if entry.about and entry.state:
        return f"{entry.about} ({entry.state})"
    return entry.about or entry.state
