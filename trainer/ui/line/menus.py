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
from trainer.ui.destinations import Destination, Document, Entry, Field, Form, Menu, TextEntry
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
    line_mode = LineMode(app, console)
    if not start:
        line_mode.home()
        return
    with suppress(EOFError):
        line_mode.open(start)
    if not line_mode.all_read:
        sys.exit(1)


class LineMode:
    """Opens each kind of destination as lines and prompts."""

    def __init__(self, app: App, console: Console) -> None:
        self.app = app
        self.console = console
        self.say = console.say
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
        """Open a destination, and then whatever is chosen from it."""
        tr = self.app.tr
        self.console.report(tr, self.app.store.notices.pending)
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
        """Ask until the name of an option is typed. An empty line stands for `default`."""

        def read(typed: str) -> T:
            key = tidy(typed).removesuffix(")") or default
            if key not in options:
                raise AduqError("want-choice")
            return options[key]

        ending = " " + self.app.tr("menu.default", key=default) if default else "?"
        return self.console.ask_until_valid(self.app.tr, prompt + ending, read, list(options))

    def _list(self, entries: list[Entry]) -> None:
        rows = [
            [[Span(entry.key, "key")], [Span(entry.label)], [Span(_about(entry), "faint")]]
            for entry in entries
        ]
        self.say([], *indent(columns(rows)))

    def _choose_entry(self, entries: list[Entry], default: str = "") -> Entry:
        """Ask for an entry, by its key, its label or both."""
        options = {}
        for entry in entries:
            options[tidy(f"{entry.key} {entry.label}")] = entry
            options[tidy(entry.label)] = entry
        # Keys go in last, so that a key wins over a label that is spelled the same.
        for entry in entries:
            options[entry.key] = entry
        self.say([])
        return self._choose(self.app.tr("menu.choose"), options, default)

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
            chosen = self._ask_field(field, links)
            if isinstance(chosen, Entry):
                return chosen
            field.at = chosen
            links = []
        return form

    def _ask_field(self, field: Field, links: list[Entry]) -> int | Entry:
        """List a field's options. Return the index of the one that is chosen, or else a link."""
        keys = []
        listed = []
        for index, option in enumerate(field.options):
            # Numbers stand for themselves; other options are lettered.
            key = option if option.isdigit() else chr(ord("a") + index)
            keys.append(key)
            listed.append(key if key == option else f"{key}) {option}")
        self.say(prose("  ".join(listed)))

        # Of two names that are spelled the same, the one that goes in later wins.
        options: dict[str, int | Entry] = {}
        for link in links:
            options[tidy(link.key)] = link
            options[tidy(link.label)] = link
        for names in (listed, field.options, keys):
            for index, name in enumerate(names):
                options[tidy(name)] = index
        return self._choose(field.label, options, keys[field.at])


def _about(entry: Entry) -> str:
    if entry.about and entry.state:
        return f"{entry.about} ({entry.state})"
    return entry.about or entry.state
