"""The screens for a document, a menu, a form and a line of text."""

from trainer.language.translator import escape_controls
from trainer.runs.app import App
from trainer.ui.destinations import Destination, Document, Form, Menu, TextEntry
from trainer.ui.fullscreen.screen import (
    MOVES,
    Key,
    KeyResult,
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
_ABOUT_INDENT = 6  # Of the description under a menu's entry.
_FIELD_TRIMMING = 7  # The cells that a form's arrows, pointer and gaps take.
_LINK_CELLS = 80  # Enough for any link to stay on one line.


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


def _open_or_close(destination: Destination) -> KeyResult:
    """Open what a choice leads to. If it leads nowhere, its work is done and its screen closes."""
    return destination or Move.CLOSE


class DocumentScreen(Screen):
    """A page to read, such as the rules."""

    def __init__(self, app: App, document: Document) -> None:
        super().__init__(app)
        self.document = document
        self.widest = document.widest or self.widest

    def keys(self) -> list[Key]:
        return [closing("back", "enter", "q", "r", "b"), self.numerals_key()]

    def view(self, canvas: Canvas) -> View:
        document = self.document
        if document.screen:
            body = document.screen(canvas)
        else:
            body = canvas.block(document.lines(canvas.measure))
        return View(document.title, body, rules=document.rules)


class MenuScreen(Screen):
    """A menu on the full screen."""

    closes_on_opening = True
    scrolls_by = ()

    def __init__(self, app: App, menu: Menu) -> None:
        super().__init__(app)
        self.menu = menu
        self.at = menu.at

    def keys(self) -> list[Key]:
        by_key = {entry.key: entry for entry in self.menu.entries}
        return [
            Key(("enter", " "), self._open_chosen, "open"),
            Key([*MOVES], self._move, "choose", "↑↓"),
            Key([*by_key], lambda key: _open_or_close(by_key[key].go())),
            closing("back"),
        ]

    def may_begin_number(self, digits: str) -> bool:
        return begins_another_key(digits, self.menu.entries)

    def view(self, canvas: Canvas) -> View:
        lines: list[Line] = []
        for index, entry in enumerate(self.menu.entries):
            lines += entry_lines(entry, canvas.measure, chosen=index == self.at)
            if entry.about:
                about = wrap([prose(entry.about, "faint")], canvas.measure - _ABOUT_INDENT)
                lines += indent(about, _ABOUT_INDENT)
        focus = focus_of(lines) + 1  # So that the line under the chosen entry is in sight too.
        return View(self.menu.title, centre(lines, canvas.cells), focus=focus)

    def _open_chosen(self, _: str) -> KeyResult:
        return _open_or_close(self.menu.entries[self.at].go())

    def _move(self, key: str) -> None:
        self.at = (self.at + MOVES[key]) % len(self.menu.entries)


class FormScreen(Screen):
    """A form, whose fields are changed with the arrow keys."""

    closes_on_opening = True
    scrolls_by = ()

    def __init__(self, app: App, form: Form) -> None:
        super().__init__(app)
        self.form = form
        self.at = 0

    def keys(self) -> list[Key]:
        # A click on a field stands for its number.
        numbers = [str(number) for number in range(1, len(self.form.fields) + 1)]
        return [
            Key(["enter"], lambda _: self.form.go(), "go"),
            Key([*MOVES], self._move, "choose", "↑↓"),
            Key(("left", "right", " ", *numbers), self._change, "change", "←→"),
            closing("back"),
            Key((), self._follow_link),
        ]

    def view(self, canvas: Canvas) -> View:
        button = [[Span("Enter ", "key", "enter"), Span(self.form.button, "strong", "enter")]]
        links = [entry_lines(link, _LINK_CELLS, chosen=False)[0] for link in self.form.links]
        body = spaced(
            canvas.block(self._field_lines(canvas.cells)),
            centre(button, canvas.cells),
            centre(flow(links, canvas.cells), canvas.cells),
        )
        return View(self.form.title, body, focus=focus_of(body))

    def _field_lines(self, cells: int) -> list[Line]:
        """Draw each field's label and option, with arrows and empty lines if there is room."""
        fields = self.form.fields
        option_cells = max(width(option) for field in fields for option in field.options)
        label_cells = max(width(field.label) for field in fields) + 2
        has_room = label_cells + option_cells + _FIELD_TRIMMING <= cells
        rows = []
        for index, field in enumerate(fields):
            key = str(index + 1)
            shown = f"← {field.shown:^{option_cells}} →" if has_room else field.shown
            label = [Span(field.label, "strong", key)]
            option = [choice(shown, key, chosen=index == self.at)]
            rows.append([label, option])
        if not has_room:
            return columns(rows, gap=0)
        return spaced(*([line] for line in columns(rows)))

    def _follow_link(self, key: str) -> KeyResult:
        for link in self.form.links:
            if link.key == key:
                return link.go()
        return None

    def _move(self, key: str) -> None:
        self.at = (self.at + MOVES[key]) % len(self.form.fields)

    def _change(self, key: str) -> None:
        """Give the chosen field another option. A field's number chooses that field first."""
        if key.isdecimal():
            self.at = int(key) - 1
        field = self.form.fields[self.at]
        step = -1 if key == "left" else 1
        field.at = (field.at + step) % len(field.options)


class TextScreen(Screen):
    """A prompt for one line of text."""

    closes_on_opening = True
    takes_text = True
    scrolls_by = ()

    def __init__(self, app: App, entry: TextEntry) -> None:
        super().__init__(app)
        self.entry = entry
        self.text = ""

    def keys(self) -> list[Key]:
        return [
            Key(["enter"], lambda _: _open_or_close(self.entry.submit(self.text)), "accept"),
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
