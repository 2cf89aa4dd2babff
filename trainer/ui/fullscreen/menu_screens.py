"""The screens for a document, a menu, a form and a line of text."""

from trainer.language.translator import escape_controls
from trainer.runs.app import App
from trainer.ui.destinations import Document, Form, Menu, TextEntry
from trainer.ui.fullscreen.screen import (
    MOVES,
    Key,
    Move,
    Screen,
    View,
    begins_another_key,
    closing,
    entry_lines,
    focus_of,
)
from trainer.views.canvas import Canvas
from trainer.views.text import (
    Line,
    Span,
    centre,
    choice,
    columns,
    flow,
    indent,
    prose,
    spaced,
    width,
    wrap,
)

_LONGEST_TEXT = 1000


def screen_for(app: App, destination: Document | Menu | Form | TextEntry) -> Screen:
    match destination:
        case Document():
            return DocumentScreen(app, destination)
        case Menu():
            return MenuScreen(app, destination)
        case Form():
            return FormScreen(app, destination)
        case TextEntry():
            return TextScreen(app, destination)


class DocumentScreen(Screen):
    """A page to read, such as the rules."""

    def __init__(self, app: App, document: Document) -> None:
        super().__init__(app)
        self.document = document
        self.widest = document.widest or self.widest

    def keys(self) -> list[Key]:
        return [closing("back", "enter", "q", "r", "b")]

    def view(self, canvas: Canvas) -> View:
        document = self.document
        if document.screen:
            body = document.screen(canvas)
        else:
            body = canvas.block(document.lines(canvas.measure))
        return View(document.title, body, rules=document.rules)


class MenuScreen(Screen):
    """A menu on the full screen."""

    gives_way = True
    scrolls_by = ()

    def __init__(self, app: App, menu: Menu) -> None:
        super().__init__(app)
        self.menu = menu
        self.at = menu.at

    def keys(self) -> list[Key]:
        entries = {entry.key: entry for entry in self.menu.entries}
        return [
            Key(("enter", " "), lambda _: self.menu.entries[self.at].go() or Move.CLOSE, "open"),
            Key([*MOVES], self._move, "choose", "↑↓"),
            Key([*entries], lambda key: entries[key].go() or Move.CLOSE),
            closing("back"),
        ]

    def may_begin_number(self, digits: str) -> bool:
        return begins_another_key(digits, self.menu.entries)

    def view(self, canvas: Canvas) -> View:
        lines: list[Line] = []
        for at, entry in enumerate(self.menu.entries):
            lines += entry_lines(entry, canvas.measure, chosen=at == self.at)
            if entry.about:
                lines += indent(wrap([prose(entry.about, "faint")], canvas.measure - 6), 6)
        return View(self.menu.title, centre(lines, canvas.cells), focus=focus_of(lines) + 1)

    def _move(self, key: str) -> None:
        self.at = (self.at + MOVES[key]) % len(self.menu.entries)


class FormScreen(Screen):
    """A form, whose fields are changed with the arrow keys."""

    gives_way = True
    scrolls_by = ()

    def __init__(self, app: App, form: Form) -> None:
        super().__init__(app)
        self.form = form
        self.at = 0

    def keys(self) -> list[Key]:
        # A click on a field stands for its number.
        numbers = [str(n) for n, _ in enumerate(self.form.fields, 1)]
        return [
            Key(["enter"], lambda _: self.form.go(), "go"),
            Key([*MOVES], self._move, "choose", "↑↓"),
            Key(("left", "right", " ", *numbers), self._change, "change", "←→"),
            closing("back"),
            Key((), lambda key: next((e.go() for e in self.form.links if e.key == key), None)),
        ]

    def view(self, canvas: Canvas) -> View:
        fields = self.form.fields
        longest = max(width(option) for field in fields for option in field.options)
        label_cells = max(width(field.label) for field in fields) + 2
        roomy = label_cells + longest + 7 <= canvas.cells
        rows = []
        for at, field in enumerate(fields):
            key = str(at + 1)
            shown = f"← {field.shown:^{longest}} →" if roomy else field.shown
            rows.append(
                [[Span(field.label, "strong", key)], [choice(shown, key, chosen=at == self.at)]]
            )
        lines = spaced(*([line] for line in columns(rows))) if roomy else columns(rows, gap=0)
        button = [[Span("Enter ", "key", "enter"), Span(self.form.button, "strong", "enter")]]
        links = flow((entry_lines(e, 80, chosen=False)[0] for e in self.form.links), canvas.cells)
        body = spaced(
            canvas.block(lines), centre(button, canvas.cells), centre(links, canvas.cells)
        )
        return View(self.form.title, body, focus=focus_of(body))

    def _move(self, key: str) -> None:
        self.at = (self.at + MOVES[key]) % len(self.form.fields)

    def _change(self, key: str) -> None:
        self.at = int(key) - 1 if key.isdecimal() else self.at
        field = self.form.fields[self.at]
        field.at = (field.at + (-1 if key == "left" else 1)) % len(field.options)


class TextScreen(Screen):
    """A prompt for one line of text."""

    gives_way = takes_text = True
    scrolls_by = ()

    def __init__(self, app: App, entry: TextEntry) -> None:
        super().__init__(app)
        self.entry, self.text = entry, ""

    def keys(self) -> list[Key]:
        return [
            Key(["enter"], lambda _: self.entry.submit(self.text) or Move.CLOSE, "accept"),
            Key(["backspace"], self._type, "erase"),
            closing("back"),
            Key((), self._type),
        ]

    def view(self, canvas: Canvas) -> View:
        typed = [Span(f"{escape_controls(self.text)}_", "entry")]
        body = canvas.each_centred([prose(self.entry.prompt), [], typed])
        return View(self.entry.title, body, focus=len(body) - 1)

    def paste(self, text: str) -> None:
        self.text = (self.text + text.strip())[:_LONGEST_TEXT]

    def _type(self, key: str) -> None:
        if key == "backspace":
            self.text = self.text[:-1]
        elif len(key) == 1:
            self.text = (self.text + key)[:_LONGEST_TEXT]
