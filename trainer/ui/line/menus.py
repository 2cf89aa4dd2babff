"""Home, and whatever is opened from it or from the command line."""

from contextlib import suppress
from typing import TypeVar

from trainer.errors import AduqError
from trainer.language.spelling import tidy
from trainer.referee.round import Round
from trainer.session.app import App
from trainer.session.mode import Mode
from trainer.ui.destinations import Destination, Document, Entry, Form, Menu, TextEntry
from trainer.ui.home import home
from trainer.ui.line.console import Console, QuitError, report
from trainer.ui.line.quiz import LineQuiz
from trainer.ui.line.tables import judge_lines, show_verdict
from trainer.ui.streams import page_width
from trainer.views.feedback import rules_badge
from trainer.views.text import Span, columns, indent, prose

T = TypeVar("T")


class LineMode:
    def __init__(self, app: App, console: Console) -> None:
        self.app, self.console, self.say = app, console, console.say
        self.sound = True  # Whether every table that the referee was given could be read.

    def run(self, destination: Destination) -> None:
        with suppress(EOFError):
            self._open(destination)

    def home(self) -> None:
        with suppress(EOFError, QuitError):
            while True:
                entry = self._choose_from_home()
                try:
                    self._open(entry.go(), from_home=True)
                except AduqError as error:
                    self.app.store.notices.append(error)
                self.say([])

    def _open(self, destination: Destination, *, from_home: bool = False) -> None:
        app, tr = self.app, self.app.tr
        report(tr, app.store.notices)
        with suppress(QuitError):
            match destination:
                case Mode():
                    LineQuiz(destination, self.console).run(from_home=from_home)
                case Round():
                    self.say(prose(tr("quiz.referee.how-lines")), *self._badges())
                    self.sound = judge_lines(
                        tr, lambda seating: show_verdict(self.console, tr, seating, app.rules)
                    )
                case Document(title, lines):
                    self.say([Span(title, "title")], [], *lines(page_width()))
                case Menu(title, entries):
                    self.say([Span(title, "title")])
                    self._list(entries)
                    self._open(self._choose_entry(entries).go(), from_home=True)
                case Form():
                    self._fill_in(destination)
                    self._open(destination.go(), from_home=True)
                case TextEntry(_, prompt, submit):
                    self._open(self.console.insist(tr, prompt, submit), from_home=True)

    def _badges(self) -> list[list[Span]]:
        app = self.app
        badges = [rules_badge(app.tr, app.rules, app.rules)]
        if not app.profile.is_default:
            badges.append(app.tr("menu.profile-badge", name=app.profile.name))
        return [prose(badge) for badge in badges if badge]

    def _choose(self, prompt: str, options: dict[str, T], default: str = "") -> T:
        def read(typed: str) -> T:
            if (key := tidy(typed).removesuffix(")") or default) not in options:
                raise AduqError("want-choice")
            return options[key]

        ending = " " + self.app.tr("menu.default", key=default) if default else "?"
        return self.console.insist(self.app.tr, prompt + ending, read, list(options))

    def _list(self, entries: list[Entry]) -> None:
        rows = [
            [[Span(e.key, "key")], [Span(e.label)], [Span(f"{e.about} {e.state}".strip(), "faint")]]
            for e in entries
        ]
        self.say([], *indent(columns(rows)))

    def _choose_entry(self, entries: list[Entry], default: str = "") -> Entry:
        """By its key, its label, or both."""
        options = {tidy(name): e for e in entries for name in (f"{e.key} {e.label}", e.label)}
        self.say([])
        return self._choose(
            self.app.tr("menu.choose"), options | {e.key: e for e in entries}, default
        )

    def _choose_from_home(self) -> Entry:
        report(self.app.tr, self.app.store.notices)
        offered = home(self.app)
        self.say(
            [Span(self.app.tr("menu.title"), "title")],
            *self._badges(),
            *map(prose, offered.remarks),
        )
        for entries in ([offered.first], *(group.entries for group in offered.groups)):
            self._list(entries)
        return self._choose_entry(offered.entries, offered.first.key)

    def _fill_in(self, form: Form) -> None:
        for field in form.fields:
            # Numbers stand for themselves; other options are lettered.
            keys = [o if o.isdigit() else chr(ord("a") + at) for at, o in enumerate(field.options)]
            listed = [
                k if k == o else f"{k}) {o}" for k, o in zip(keys, field.options, strict=True)
            ]
            self.say(prose("  ".join(listed)))
            names = (enumerate(each) for each in (listed, field.options, keys))
            options = {tidy(name): at for each in names for at, name in each}
            field.at = self._choose(field.label, options, keys[field.at])
