"""The stack of open screens: it takes named keys and gives whole frames, with no terminal."""

import unicodedata

from trainer.session.desk import Desk
from trainer.session.quiz import Phase, Quiz
from trainer.ui import menus
from trainer.ui.menu_screens import FormScreen, HomeScreen
from trainer.ui.quiz_screen import QuizScreen
from trainer.ui.report_screens import DocumentScreen, MissesScreen, SummaryScreen
from trainer.ui.screen import Misses, Move, Outcome, Screen, footer, header, window
from trainer.views.room import Room
from trainer.views.text import Line, Span, indent, prose, width, wrap

MIN_COLUMNS, MIN_ROWS = 40, 12
MEASURE = 78  # The widest that anything is set.
GRACE = 0.8  # Seconds in which Enter is taken as the end of a one-key answer.


class Navigator:
    def __init__(self, desk: Desk, start: menus.Destination) -> None:
        self.desk = desk
        self.screens: list[Screen] = []
        self.quiz: Quiz | None = None  # The latest.
        self.size = (80, 24)
        self._numerals = False
        self._notices_seen = 0
        self._answered_at: float | None = None
        self._top: int | None = None  # Where the body was scrolled to, if by hand.
        self._shown = self._bottom = 0  # The first row in the last frame, and the most it can be.
        self._page = 1
        self._follow(start or Move.HOME)

    @property
    def fits(self) -> bool:
        return self.size[0] >= MIN_COLUMNS and self.size[1] >= MIN_ROWS

    def frame(self, columns: int, rows: int) -> list[Line]:
        """What to show in a window of this size."""
        words, store = self.desk.words, self.desk.store
        self.size = (columns, rows)
        self._settle()
        if not self.fits:
            small = words("screen.small", width=MIN_COLUMNS, height=MIN_ROWS)
            return wrap([prose(small)], max(columns, 2))
        if not self.screens:
            return []
        cells = min(columns - 2, MEASURE)
        screen, room = self.screens[-1], Room(words, cells, rows, self._numerals)
        keys = footer(words, screen.keys(room), cells)
        unseen = store.notices[self._notices_seen :]
        rows -= 1 + len(keys)
        notices = wrap((prose(notice.explain(words), "wrong") for notice in unseen), cells)[
            : rows - 3
        ]
        rows -= len(notices)
        title, body, status, focus = screen.view(room._replace(rows=rows))
        if not store.saving:
            status = [
                Span(f"{words('screen.not-saving')} ", "wrong"),
                *(status if room.wide else ()),
            ]

        self._page = rows - 1
        self._bottom = len(body) - self._page if len(body) > rows else 0
        wanted = focus - self._page + 1 if self._top is None else self._top
        self._shown = max(0, min(wanted, self._bottom))
        lines = [
            header(title, status, cells),
            *notices,
            *window(words, body, self._shown, rows),
            *keys,
        ]
        return indent(lines, (columns - cells) // 2)

    def click(self, column: int, row: int) -> None:
        lines = self.frame(*self.size)
        for span in lines[row] if row < len(lines) else ():
            column -= width(span.text)
            if column < 0:
                if span.key:
                    self.press(span.key)
                break

    def press(self, key: str) -> None:
        key = unicodedata.normalize("NFKC", key).lower()
        showing = self.screens[-1:]
        self._settle()
        if not self.fits and key == "escape":
            self.screens.clear()
        if not self.fits or not self.screens or self.screens[-1:] != showing:
            return  # The key was meant for something that is not there.
        self._notices_seen = len(self.desk.store.notices)
        answered_at, self._answered_at = self._answered_at, None
        if (
            key == "enter"
            and answered_at is not None
            and self.desk.clock.ticks() - answered_at < GRACE
        ):
            return
        if key == "v":
            self._numerals = not self._numerals
        elif not self._scroll(key):
            self._top = None
            self._follow(self.screens[-1].press(key))
            self._bottom = self._shown = 0

    def _scroll(self, key: str) -> bool:
        """Move through a long body. Enter pages down first, so that no text is passed unread."""
        if not self._bottom:
            return False
        moves = {"pageup": -self._page, "pagedown": self._page, "wheelup": -1, "wheeldown": 1}
        if not isinstance(self.screens[-1], HomeScreen | FormScreen):
            moves |= {"up": -1, "down": 1}
            if self._shown < self._bottom:
                moves |= {"enter": self._page, " ": self._page}
        if key in moves:
            self._top = self._shown = max(0, min(self._shown + moves[key], self._bottom))
        return key in moves

    def _follow(self, outcome: Outcome) -> None:
        screens = self.screens
        if isinstance(outcome, Quiz | menus.Document) and screens:
            spent = FormScreen | SummaryScreen if isinstance(outcome, Quiz) else FormScreen
            if isinstance(screens[-1], spent):
                screens.pop()
        match outcome:
            case Move.ANSWERED:
                self._answered_at = self.desk.clock.ticks()
            case Move.CLOSE:
                screens.pop()
            case Move.HOME:
                screens[:] = [HomeScreen(self.desk)]
            case Quiz():
                self.quiz = outcome
                screens.append(QuizScreen(self.desk, outcome))
            case menus.Form():
                screens.append(FormScreen(outcome))
            case menus.Document():
                screens.append(DocumentScreen(outcome))
            case Misses():
                screens.append(MissesScreen(outcome.deals))
        self._settle()

    def _settle(self) -> None:
        """Replace a quiz that has ended, by a key or by the clock, with its summary."""
        if not (self.screens and isinstance(screen := self.screens[-1], QuizScreen)):
            return
        quiz = screen.quiz
        quiz.tick()
        if quiz.phase is Phase.FINISHED:
            self.screens.pop()
            if quiz.complete or quiz.attempts:
                self.screens.append(SummaryScreen(self.desk, quiz))
            if quiz.plan.seconds:  # An Enter meant for the last table must not start a new sprint.
                self._answered_at = self.desk.clock.ticks()
