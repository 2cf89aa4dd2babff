"""Home, on the full screen."""

from math import ceil

from trainer.learner import reviews
from trainer.runs.app import App
from trainer.ui.destinations import Entry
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
from trainer.ui.home import Home, home, shortcuts
from trainer.views.canvas import Canvas
from trainer.views.cards import Face, Size, card
from trainer.views.path import path_lines
from trainer.views.text import Line, Span, centre, prose, side_by_side, spaced, wrap

_QIU = (Face(4, 5), Face(5, 5))
_LOGO = Size(lying=True)
_COLUMNS, _WIDTH = 3, 75


class HomeScreen(Screen):
    """The first screen, which shows the path and the ways to go on."""

    scrolls_by_arrows = False

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.at = 0
        self._shown: Home | None = None  # A key does what it showed, even if the date has moved on.

    def keys(self) -> list[Key]:
        return [Key("enter", "open"), Key("↑↓←→", "choose"), Key("escape", "quit")]

    def view(self, canvas: Canvas) -> View:
        tr, offered, cells = canvas.tr, home(self.app), min(canvas.cells, _WIDTH)
        self._shown, chosen = offered, offered.entries[self.at]

        def listed(entries: list[Entry], cells: int) -> list[Line]:
            return [line for e in entries for line in entry_lines(e, cells, chosen=e is chosen)]

        headline = wrap([prose(offered.headline, "strong")], cells)
        path = centre(path_lines(tr, offered.stages, cells), cells)
        ways = listed(offered.ways, cells) + wrap(
            (prose(r, "note") for r in offered.remarks), cells
        )
        if cells < _WIDTH:
            layouts = [spaced(headline, path, ways, listed(offered.others, cells))]
        else:
            rows, pitch = _rows(offered), _WIDTH // _COLUMNS
            columns = [offered.others[n : n + rows] for n in range(0, len(offered.others), rows)]
            grid = side_by_side([listed(column, pitch) for column in columns], pitch)
            logo = side_by_side([list(card(face, _LOGO)) for face in _QIU], _LOGO.cells + 1)
            top = side_by_side([logo, [[], [], *headline]], 2 * _LOGO.cells + 4)
            about = [[Span(f"    {chosen.about}".ljust(_WIDTH), "faint")]]
            layouts = [spaced(each, path, ways, grid, about) for each in (top, headline)]
        body = canvas.first_fit(layouts)
        streak = reviews.streak(self.app.log, self.app.rules, self.app.clock.now())
        status = [Span(tr("report.stats.streak", n=streak), "faint")] if streak > 1 else []
        return View(tr("menu.title"), centre(body, canvas.cells), status, focus_of(body))

    def press(self, key: str) -> Outcome:
        offered = self._shown or home(self.app)
        entries, first = offered.entries, len(offered.ways)
        if key in ("escape", "q"):
            return Move.CLOSE
        if key in MOVES:
            self.at = (self.at + MOVES[key]) % len(entries)
        elif key == "right":
            self.at = first if self.at < first else min(self.at + _rows(offered), len(entries) - 1)
        elif key == "left":
            self.at = self.at - _rows(offered) if self.at - _rows(offered) >= first else self.at
        else:
            keyed = {entry.key: entry for entry in entries} | dict.fromkeys(
                ("enter", " "), entries[self.at]
            )
            if entry := keyed.get(key) or next(
                (e for e in shortcuts(self.app) if e.key == key), None
            ):
                self.at, self._shown = 0, None
                return entry.go()
        return None


def _rows(offered: Home) -> int:
    return ceil(len(offered.others) / _COLUMNS)
