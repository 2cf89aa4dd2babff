"""Home, and the forms that set up a drill or a worksheet."""

from trainer.engine.tiles import Tile
from trainer.session.desk import Desk
from trainer.ui.destinations import Form
from trainer.ui.home import Entry, home
from trainer.ui.screen import Key, Move, Outcome, View
from trainer.views.cards import card
from trainer.views.room import Room
from trainer.views.text import (
    Line,
    Span,
    centre,
    choice,
    columns,
    indent,
    prose,
    shorten,
    side_by_side,
    spaced,
    width,
    wrap,
)

_MOVES = {"up": -1, "down": 1, "tab": 1}
_QIU = (Tile(4, 5), Tile(5, 5))
_LESSON_COLUMN = 46


class HomeScreen:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.at = 0

    def keys(self, room: Room) -> list[Key]:
        return [Key("enter", "open"), Key("↑↓", "choose"), Key("escape", "quit")]

    def view(self, room: Room) -> View:
        words = room.words
        first, lessons, modes, remarks = home(self.desk)
        chosen = [first, *lessons, *modes][self.at]
        two_columns = room.cells >= 70
        cells = _LESSON_COLUMN - 2 if two_columns else room.cells

        def row(entry: Entry, state: str = "") -> Line:
            label = shorten(entry.label, cells - width(state) - 7)
            item = choice(label, entry.key, chosen=entry is chosen)
            return [Span(f"{entry.key:>2} ", "key", entry.key), item, Span(state, "faint")]

        left = [[Span(words("home.lessons"), "title")], *(row(e, e.about) for e in lessons)]
        right = [[Span(words("home.modes"), "title")], *map(row, modes)]
        lists = side_by_side([left, right], _LESSON_COLUMN) if two_columns else spaced(left, right)
        hero_cells = room.cells - 20 if two_columns else room.cells
        button = [[choice(shorten(first.label, hero_cells - 3), first.key, chosen=first is chosen)]]
        notes = wrap((prose(remark, "note") for remark in remarks), hero_cells)
        body = spaced(button + notes, lists)
        if two_columns:
            logo = side_by_side([list(card(tile.low, tile.high)) for tile in _QIU], 8)
            about = [Span(chosen.about if chosen in modes else "", "faint")]
            hero = spaced([[], [], [Span(words("home.tagline"))]], button, notes)
            full = [*side_by_side([logo, hero], 19), [], *lists, about]
            body = room.first_fit([full, [*body, about]])
        focus = next(n for n, line in enumerate(body) if any(s.style == "active" for s in line))
        return View(words("home.title"), indent(body, 3 if two_columns else 0), focus=focus)

    def press(self, key: str) -> Outcome:
        first, lessons, modes, _ = home(self.desk)
        entries = [first, *lessons, *modes]
        if key in ("escape", "q"):
            return Move.CLOSE
        if key in _MOVES:
            self.at = (self.at + _MOVES[key]) % len(entries)
        elif key == "right" and self.at <= len(lessons):
            self.at = min(max(self.at, 1) + len(lessons), len(entries) - 1)
        elif key == "left" and self.at > len(lessons):
            self.at = min(self.at - len(lessons), len(lessons))
        for at, entry in enumerate(entries):
            if key == entry.key or (key in ("enter", " ") and at == self.at):
                self.at = 0
                return entry.go()
        return None


class FormScreen:
    def __init__(self, form: Form) -> None:
        self.form = form
        self.at = 0

    def keys(self, room: Room) -> list[Key]:
        keys = [Key("enter", "go"), Key("↑↓", "choose"), Key("←→", "change")]
        return [*keys, Key("escape", "back")]

    def view(self, room: Room) -> View:
        fields = self.form.fields
        longest = max(width(option) for field in fields for option in field.options)
        label_cells = max(width(field.label) for field in fields) + 2
        roomy = label_cells + longest + 7 <= room.cells
        rows = []
        for at, field in enumerate(fields):
            key = str(at + 1)
            shown = f"← {field.shown:^{longest}} →" if roomy else field.shown
            rows.append(
                [[Span(field.label, "strong", key)], [choice(shown, key, chosen=at == self.at)]]
            )
        lines = spaced(*([line] for line in columns(rows))) if roomy else columns(rows, gap=0)
        button = [[Span("Enter ", "key", "enter"), Span(self.form.button, "strong", "enter")]]
        body = spaced(room.block(lines), centre(button, room.cells))
        return View(self.form.title, body)

    def press(self, key: str) -> Outcome:
        fields = self.form.fields
        if key == "escape":
            return Move.CLOSE
        if key == "enter":
            return self.form.go()
        if key in _MOVES:
            self.at = (self.at + _MOVES[key]) % len(fields)
        elif key in map(str, range(1, len(fields) + 1)):  # Also what a click on a field sends.
            self.at, key = int(key) - 1, "right"
        if key in ("left", "right", " "):
            field = fields[self.at]
            field.at = (field.at + (-1 if key == "left" else 1)) % len(field.options)
        return None
