"""The stack of open screens: it takes named keys and gives whole frames, with no terminal."""

import unicodedata
from math import inf

from trainer.session.desk import Desk
from trainer.session.quiz import Phase, Quiz
from trainer.ui.destinations import Destination, Document, Form
from trainer.ui.menu_screens import FormScreen, HomeScreen
from trainer.ui.quiz_screen import QuizScreen
from trainer.ui.report_screens import DocumentScreen, MissesScreen, SummaryScreen
from trainer.ui.screen import Misses, Move, Outcome, Screen, footer, header
from trainer.ui.viewport import Viewport
from trainer.views.room import Room
from trainer.views.text import Line, Span, indent, prose, wrap

MIN_COLUMNS, MIN_ROWS = 40, 12
MEASURE = 78  # The widest that anything is set.
GRACE = 0.8  # Seconds in which Enter is taken as the end of a one-key answer.


class Navigator:
    def __init__(self, desk: Desk, start: Destination) -> None:
        self.desk = desk
        self.screens: list[Screen] = []
        self.quiz: Quiz | None = None  # The latest.
        self.size = (80, 24)
        self._numerals = False
        self._notices_seen = 0
        self._grace_ends = -inf
        self._viewport = Viewport()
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
        rows -= 1 + len(keys)
        unseen = (
            prose(each.explain(words), "wrong") for each in store.notices[self._notices_seen :]
        )
        notices = wrap(unseen, cells)[: rows - 3]
        rows -= len(notices)
        title, body, status, focus = screen.view(room._replace(rows=rows))
        if not store.saving:
            status = [Span(words("screen.not-saving") + " ", "wrong"), *status * room.wide]
        body = self._viewport.show(words, body, focus, rows)
        return indent(
            [header(title, status, cells), *notices, *body, *keys], (columns - cells) // 2
        )

    def click(self, character: int, row: int) -> None:
        lines = self.frame(*self.size)
        keys = [span.key for line in lines[row : row + 1] for span in line for _ in span.text]
        if character < len(keys) and keys[character]:
            self.press(keys[character])

    def press(self, key: str) -> None:
        key = unicodedata.normalize("NFKC", key).lower()
        showing = self.screens[-1:]
        self._settle()
        if not self.fits and key == "escape":
            self.screens.clear()
        if not self.fits or not self.screens or self.screens[-1:] != showing:
            return  # The key was meant for something that is not there.
        self._notices_seen = len(self.desk.store.notices)
        grace_ends, self._grace_ends = self._grace_ends, -inf
        if key == "enter" and self.desk.clock.ticks() < grace_ends:
            return
        screen = self.screens[-1]
        if key == "v":
            self._numerals = not self._numerals
        elif not self._viewport.scroll(
            key, reading=not isinstance(screen, HomeScreen | FormScreen)
        ):
            self._viewport = Viewport()
            self._follow(screen.press(key))

    def _follow(self, outcome: Outcome) -> None:
        screens = self.screens
        done_with = screens and isinstance(screens[-1], FormScreen | SummaryScreen)
        if done_with and isinstance(outcome, Quiz | Document):
            screens.pop()
        match outcome:
            case Move.ANSWERED:
                self._grace_ends = self.desk.clock.ticks() + GRACE
            case Move.CLOSE:
                screens.pop()
            case Move.HOME:
                screens[:] = [HomeScreen(self.desk)]
            case Quiz():
                self.quiz = outcome
                screens.append(QuizScreen(self.desk, outcome))
            case Form():
                screens.append(FormScreen(outcome))
            case Document():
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
                self._grace_ends = self.desk.clock.ticks() + GRACE
