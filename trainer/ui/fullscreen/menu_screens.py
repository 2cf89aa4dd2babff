"""The screens for a document, a menu, a form and a line of text."""

from trainer.language.translator import escape_controls
from trainer.runs.app import App
from trainer.ui.destinations import Document, Form, Menu, TextEntry
from trainer.ui.fullscreen.screen import (
    MOVES,
    Key,
    Move,
    Outcome,
    Screen,
    View,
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

    def keys(self) -> list[Key]:
        return [Key("escape", "back")]

    def view(self, canvas: Canvas) -> View:
        title, lines, screen, rules = self.document
        return View(
            title, screen(canvas) if screen else canvas.block(lines(canvas.measure)), rules=rules
        )

    def press(self, key: str) -> Outcome:
        return Move.CLOSE if key in ("escape", "enter", "q", "r", "b") else None


class MenuScreen(Screen):
    """A menu on the full screen."""

    gives_way = True
    scrolls_by_arrows = False

    def __init__(self, app: App, menu: Menu) -> None:
        super().__init__(app)
        self.menu = menu
        self.at = menu.at

    def keys(self) -> list[Key]:
        return [Key("enter", "open"), Key("↑↓", "choose"), Key("escape", "back")]

    def view(self, canvas: Canvas) -> View:
        lines: list[Line] = []
        for at, entry in enumerate(self.menu.entries):
            lines += entry_lines(entry, canvas.measure, chosen=at == self.at)
            if entry.about:
                lines += indent(wrap([prose(entry.about, "faint")], canvas.measure - 6), 6)
        return View(self.menu.title, centre(lines, canvas.cells), focus=focus_of(lines) + 1)

    def press(self, key: str) -> Outcome:
        entries = self.menu.entries
        if key in MOVES:
            self.at = (self.at + MOVES[key]) % len(entries)
        for at, entry in enumerate(entries):
            if key == entry.key or (key in ("enter", " ") and at == self.at):
                return entry.go() or Move.CLOSE
        return Move.CLOSE if key == "escape" else None


class FormScreen(Screen):
    """A form, whose fields are changed with the arrow keys."""

    gives_way = True
    scrolls_by_arrows = False

    def __init__(self, app: App, form: Form) -> None:
        super().__init__(app)
        self.form = form
        self.at = 0

    def keys(self) -> list[Key]:
        return [Key("enter", "go"), Key("↑↓", "choose"), Key("←→", "change"), Key("escape", "back")]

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

    def press(self, key: str) -> Outcome:
        fields = self.form.fields
        if key == "escape":
            return Move.CLOSE
        if key == "enter":
            return self.form.go()
        for link in self.form.links:
            if key == link.key:
                return link.go()
        if key in MOVES:
            self.at = (self.at + MOVES[key]) % len(fields)
        elif key in map(str, range(1, len(fields) + 1)):  # Also what a click on a field sends.
            self.at, key = int(key) - 1, "right"
        if key in ("left", "right", " "):
            field = fields[self.at]
            field.at = (field.at + (-1 if key == "left" else 1)) % len(field.options)
        return None


class TextScreen(Screen):
    """A prompt for one line of text."""

    gives_way = takes_text = True
    scrolls_by_arrows = False

    def __init__(self, app: App, entry: TextEntry) -> None:
        super().__init__(app)
        self.entry, self.text = entry, ""

    def keys(self) -> list[Key]:
        return [Key("enter", "accept"), Key("backspace", "erase"), Key("escape", "back")]

    def view(self, canvas: Canvas) -> View:
        typed = [Span(f"{escape_controls(self.text)}_", "entry")]
        body = canvas.each_centred([prose(self.entry.prompt), [], typed])
        return View(self.entry.title, body, focus=len(body) - 1)

    def paste(self, text: str) -> None:
        self.text = (self.text + text.strip())[:_LONGEST_TEXT]

    def press(self, key: str) -> Outcome:
        if key == "escape":
            return Move.CLOSE
        if key == "enter":
            return self.entry.submit(self.text) or Move.CLOSE
        if key == "backspace":
            self.text = self.text[:-1]
        elif len(key) == 1:
            self.text = (self.text + key)[:_LONGEST_TEXT]
        return None
