"""Home."""

from trainer.session.app import App
from trainer.ui.destinations import Entry, Menu
from trainer.ui.fullscreen.screen import Key, Move, Outcome, Screen, View
from trainer.ui.home import home
from trainer.views.canvas import Canvas
from trainer.views.cards import Face, Size, card
from trainer.views.text import Line, Span, centre, choice, prose, side_by_side, spaced, width, wrap

MOVES = {"up": -1, "down": 1, "tab": 1}
_QIU = (Face(4, 5), Face(5, 5))
_LOGO = Size(lying=True)
_LEFT_COLUMN, _WHOLE = 47, 76


def entry_lines(entry: Entry, cells: int, *, chosen: bool) -> list[Line]:
    """Its key, its label on as many lines as that takes, and its state."""
    label = wrap([[Span(entry.label)]], cells - 5)
    texts = ["".join(span.text for span in line) for line in label]
    lines = [[Span("   "), choice(text, entry.key, chosen=chosen)] for text in texts]
    lines[0][0] = Span(f"{entry.key:>2} ", "key", entry.key)
    if width(texts[-1] + entry.state) + 5 > cells:
        lines.append([Span("    ")])
    lines[-1].append(Span(entry.state, "faint"))
    return lines


def focus_of(body: list[Line]) -> int:
    return next((n for n, line in enumerate(body) if any(s.style == "active" for s in line)), 0)


class HomeScreen(Screen):
    scrolls_by_arrows = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.at = 0

    def keys(self) -> list[Key]:
        return [Key("enter", "open"), Key("↑↓←→", "choose"), Key("escape", "quit")]

    def view(self, canvas: Canvas) -> View:
        offered = home(self.app)
        chosen = offered.entries[self.at]

        def column(groups: list[Menu], cells: int) -> list[Line]:
            return spaced(
                *(
                    [[Span(title, "title")]]
                    + [line for e in entries for line in entry_lines(e, cells, chosen=e is chosen)]
                    for title, entries in groups
                )
            )

        def hero(cells: int) -> list[Line]:
            first = offered.first._replace(key="")
            button = [
                line[1:] for line in entry_lines(first, cells + 3, chosen=chosen is offered.first)
            ]
            button = [[span._replace(key=offered.first.key) for span in line] for line in button]
            return button + wrap((prose(remark, "note") for remark in offered.remarks), cells)

        if canvas.cells < _WHOLE:
            body = spaced(hero(canvas.cells), column(offered.groups, canvas.cells))
            return View(canvas.tr("menu.title"), body, focus=focus_of(body))
        left = column(offered.groups[:2], _LEFT_COLUMN - 1)
        lists = side_by_side(
            [left, column(offered.groups[2:], _WHOLE - _LEFT_COLUMN)], _LEFT_COLUMN
        )
        logo = side_by_side([list(card(face, _LOGO)) for face in _QIU], _LOGO.cells + 1)
        beside = 2 * _LOGO.cells + 4
        greeting = [[], [Span(" " + canvas.tr("menu.tagline"))], [], *hero(_WHOLE - beside)]
        about = [Span(chosen.about.ljust(_WHOLE), "faint")]
        top = side_by_side([logo, greeting], beside)
        layouts = ([*spaced(above, lists), about] for above in (top, hero(_WHOLE)))
        body = canvas.first_fit([[*top, [], *lists, about], [*top, *lists, about], *layouts])
        return View(canvas.tr("menu.title"), centre(body, canvas.cells), focus=focus_of(body))

    def press(self, key: str) -> Outcome:
        offered = home(self.app)
        entries = offered.entries
        on_the_left = sum(len(group.entries) for group in offered.groups[:2])
        if key in ("escape", "q"):
            return Move.CLOSE
        if key in MOVES:
            self.at = (self.at + MOVES[key]) % len(entries)
        elif key == "right" and self.at <= on_the_left:
            self.at = min(max(self.at, 1) + on_the_left, len(entries) - 1)
        elif key == "left" and self.at > on_the_left:
            self.at = min(self.at - on_the_left, on_the_left)
        for at, entry in enumerate(entries):
            if key == entry.key or (key in ("enter", " ") and at == self.at):
                self.at = 0
                return entry.go()
        return None
