"""Home, on the full screen."""

from math import ceil

from trainer.learner import reviews
from trainer.runs.app import App
from trainer.ui.destinations import Entry
from trainer.ui.fullscreen.screen import (
    MOVES,
    Key,
    KeyResult,
    Screen,
    View,
    begins_another_key,
    closing,
    entry_lines,
    focus_of,
)
from trainer.ui.home import Home, home, lesson_entries, progress_rows, shortcuts
from trainer.views.canvas import Canvas
from trainer.views.cards import Face, Size, card
from trainer.views.text import Line, Span, centre, prose, side_by_side, spaced, wrap

_QIU = (Face(4, 5), Face(5, 5))
_LOGO = Size(lying=True)
_COLUMNS, _WIDTH = 3, 75


class HomeScreen(Screen):
    """The first screen, which shows the path and the ways to go on."""

    scrolls_by = ()

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.at = 0
        self._shown: Home | None = None  # A key does what it showed, even if the date has moved on.

    def keys(self) -> list[Key]:
        return [
            Key(("enter", " "), lambda _: self._open(self._offered.entries[self.at]), "open"),
            Key((*MOVES, "left", "right"), self._move, "choose", "↑↓←→"),
            closing("quit", "q"),
            Key((), self._open_by_key),
        ]

    def may_begin_number(self, digits: str) -> bool:
        return begins_another_key(digits, lesson_entries(self.app))

    @property
    def _offered(self) -> Home:
        return self._shown or home(self.app)

    def view(self, canvas: Canvas) -> View:
        tr, offered, cells = canvas.tr, home(self.app), min(canvas.cells, _WIDTH)
        self._shown, chosen = offered, offered.entries[self.at]

        def listed(entries: list[Entry], cells: int) -> list[Line]:
            return [line for e in entries for line in entry_lines(e, cells, chosen=e is chosen)]

        headline = wrap([prose(offered.headline, "strong")], cells)
        path = centre(spaced(*progress_rows(self.app, offered, cells)), cells)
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
            beside = 2 * _LOGO.cells + 4
            top = side_by_side([logo, [[], [], *wrap(headline, cells - beside)]], beside)
            about = [[Span(f"    {chosen.about}".ljust(_WIDTH), "faint")]]
            layouts = [spaced(each, path, ways, grid, about) for each in (top, headline)]
        body = canvas.first_fit(layouts)
        streak = reviews.streak(self.app.log, self.app.rules, self.app.clock.now())
        status = [Span(tr("report.stats.streak", n=streak), "faint")] if streak > 1 else []
        return View(tr("menu.title"), centre(body, canvas.cells), status, focus_of(body))

    def _move(self, key: str) -> None:
        offered = self._offered
        first, count, rows = len(offered.ways), len(offered.entries), _rows(offered)
        if key in MOVES:
            self.at = (self.at + MOVES[key]) % count
        elif key == "right":
            self.at = first if self.at < first else min(self.at + rows, count - 1)
        elif self.at - rows >= first:
            self.at -= rows

    def _open_by_key(self, key: str) -> KeyResult:
        entries = (*self._offered.entries, *shortcuts(self.app))
        return next((self._open(entry) for entry in entries if entry.key == key), None)

    def _open(self, entry: Entry) -> KeyResult:
        self.at, self._shown = 0, None
        return entry.go()


def _rows(offered: Home) -> int:
    return ceil(len(offered.others) / _COLUMNS)
