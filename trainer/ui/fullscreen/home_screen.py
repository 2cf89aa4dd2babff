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

_LOGO_FACES = (Face(4, 5), Face(5, 5))  # A qiu: a hand worth 9.
_LOGO_SIZE = Size(lying=True)
_GRID_COLUMNS = 3
_FULL_WIDTH = 75  # With fewer cells than this, home is one column and has no logo.


class HomeScreen(Screen):
    """The first screen, which shows the path and the ways to go on."""

    scrolls_by = ()

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.at = 0
        self._shown: Home | None = None  # A key does what it showed, even if the date has moved on.

    def keys(self) -> list[Key]:
        return [
            Key(("enter", " "), self._open_chosen, "open"),
            Key((*MOVES, "left", "right"), self._move, "choose", "↑↓←→"),
            closing("quit", "q"),
            self.numerals_key(),
            Key((), self._open_by_key),
        ]

    def may_begin_number(self, digits: str) -> bool:
        return begins_another_key(digits, lesson_entries(self.app))

    @property
    def _offered(self) -> Home:
        return self._shown or home(self.app)

    def view(self, canvas: Canvas) -> View:
        offered = home(self.app)
        self._shown = offered
        body = canvas.first_fit(self._layouts(offered, min(canvas.cells, _FULL_WIDTH)))
        title = canvas.tr("menu.title")
        return View(title, centre(body, canvas.cells), self._streak(), focus_of(body))

    def _layouts(self, offered: Home, cells: int) -> list[list[Line]]:
        """Return the ways to draw home at a width, the tallest first."""
        chosen = offered.entries[self.at]
        headline = wrap([prose(offered.headline, "strong")], cells)
        path = centre(spaced(*progress_rows(self.app, offered, cells)), cells)
        remarks = wrap([prose(remark, "note") for remark in offered.remarks], cells)
        ways = _column(offered.ways, cells, chosen) + remarks
        if cells < _FULL_WIDTH:
            return [spaced(headline, path, ways, _column(offered.others, cells, chosen))]
        grid = _grid(offered, chosen)
        about = [[Span(f"    {chosen.about}".ljust(_FULL_WIDTH), "faint")]]
        return [
            spaced(_beside_logo(headline), path, ways, grid, about),
            spaced(headline, path, ways, grid, about),
        ]

    def _streak(self) -> Line:
        days = reviews.streak(self.app.log, self.app.rules, self.app.clock.now())
        if days <= 1:
            return []
        return [Span(self.app.tr("report.stats.streak", n=days), "faint")]

    def _move(self, key: str) -> None:
        """Move the choice. Up and down go through every entry; left and right cross the grid."""
        offered = self._offered
        grid_start = len(offered.ways)
        count = len(offered.entries)
        rows = _grid_rows(offered)
        if key in MOVES:
            self.at = (self.at + MOVES[key]) % count
        elif key == "right" and self.at < grid_start:
            self.at = grid_start
        elif key == "right":
            self.at = min(self.at + rows, count - 1)
        elif self.at - rows >= grid_start:
            self.at -= rows

    def _open_chosen(self, _: str) -> KeyResult:
        return self._open(self._offered.entries[self.at])

    def _open_by_key(self, key: str) -> KeyResult:
        for entry in (*self._offered.entries, *shortcuts(self.app)):
            if entry.key == key:
                return self._open(entry)
        return None

    def _open(self, entry: Entry) -> KeyResult:
        self.at = 0
        self._shown = None
        return entry.go()


def _column(entries: list[Entry], cells: int, chosen: Entry) -> list[Line]:
    lines: list[Line] = []
    for entry in entries:
        lines += entry_lines(entry, cells, chosen=entry is chosen)
    return lines


def _grid_rows(offered: Home) -> int:
    return ceil(len(offered.others) / _GRID_COLUMNS)


def _grid(offered: Home, chosen: Entry) -> list[Line]:
    """Draw the other entries in columns, each filled from top to bottom."""
    rows = _grid_rows(offered)
    column_cells = _FULL_WIDTH // _GRID_COLUMNS
    columns = []
    for start in range(0, len(offered.others), rows):
        entries = offered.others[start : start + rows]
        columns.append(_column(entries, column_cells, chosen))
    return side_by_side(columns, column_cells)


def _beside_logo(headline: list[Line]) -> list[Line]:
    cards = [list(card(face, _LOGO_SIZE)) for face in _LOGO_FACES]
    logo = side_by_side(cards, _LOGO_SIZE.cells + 1)
    logo_cells = len(cards) * _LOGO_SIZE.cells + 4  # With the gaps after the cards.
    lowered_headline = [[], [], *wrap(headline, _FULL_WIDTH - logo_cells)]
    return side_by_side([logo, lowered_headline], logo_cells)
