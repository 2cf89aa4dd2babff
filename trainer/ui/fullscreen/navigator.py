"""The stack of open screens: it takes named keys and gives whole frames, with no terminal."""

import unicodedata
from math import inf
from typing import TYPE_CHECKING

from trainer.errors import AduqError
from trainer.runs.app import App
from trainer.tools.referee.live_table import LiveTable
from trainer.ui.destinations import Destination, Document, Form, Menu, TextEntry
from trainer.ui.fullscreen.guard import Press, ReadingGuard, RepeatGuard
from trainer.ui.fullscreen.home_screen import HomeScreen
from trainer.ui.fullscreen.menu_screens import screen_for
from trainer.ui.fullscreen.screen import Effect, KeyResult, Move, Screen, View, footer, header
from trainer.ui.fullscreen.viewport import Viewport
from trainer.views.badges import rules_badge
from trainer.views.canvas import Canvas
from trainer.views.text import Line, Span, indent, prose, shorten, width, wrap

if TYPE_CHECKING:
    from trainer.runs.quiz import Quiz


MIN_COLUMNS, MIN_ROWS = 40, 12
NUMBER_PAUSE = 0.45  # Seconds for which a digit that could begin a longer number waits.
_DOUBLE_CLICK = 0.5  # Seconds.


class Navigator:
    """The open screens, of which the last is shown and gets the keys."""

    def __init__(self, app: App, start: Destination) -> None:
        self.app = app
        self.screens: list[Screen] = []
        self.quiz: Quiz | None = None  # The latest.
        self.size = (80, 24)
        self._seen: list[AduqError] = []  # The notices that were up when a key was pressed.
        self._errors: list[AduqError] = []  # Caused by the latest key.
        self._last_click = (-inf, 0, 0)
        self._reading_guard = ReadingGuard()
        self._repeat_guard = RepeatGuard()
        self._viewport = Viewport()
        self._shown: list[Line] = []
        self._follow(start or Move.HOME)

    @property
    def fits(self) -> bool:
        return self.size[0] >= MIN_COLUMNS and self.size[1] >= MIN_ROWS

    @property
    def deadline(self) -> float | None:
        """When the frame will next change with no key pressed."""
        now = self.app.clock.ticks()
        deadlines = [screen.deadline for screen in self.screens]
        # A screen that is covered is not ticked, so a deadline that it has passed does not count.
        covered = [deadline for deadline in deadlines[:-1] if deadline and deadline > now]
        waiting = [self._repeat_guard.deadline, self._number_deadline]
        return min(filter(None, [*covered, *deadlines[-1:], *waiting]), default=None)

    @property
    def _number_deadline(self) -> float | None:
        """When an unfinished number is taken as it is. A key that is waiting may yet join it."""
        number = self.screens[-1].unfinished_number if self.screens else None
        if not number or self._repeat_guard.deadline:
            return None
        return number.at + NUMBER_PAUSE

    def frame(self, columns: int, rows: int) -> list[Line]:
        """Return what to show in a window of this size."""
        self.size = (columns, rows)
        self.tick()
        if not self.fits:
            self.app.note_break()
            small = self.app.tr("menu.small", width=MIN_COLUMNS, height=MIN_ROWS)
            self._shown = wrap([prose(small)], max(columns, 2))
        elif self.screens:
            screen = self.screens[-1]
            cells = min(columns - 2, screen.widest)
            self._shown = indent(self._lines(screen, cells, rows), (columns - cells) // 2)
        else:
            self._shown = []
        return self._shown

    def painted(self) -> None:
        """Note that the latest frame has reached the terminal."""
        if self.fits and self.screens:
            screen = self.screens[-1]
            self._reading_guard.note_painted(screen.subject, self.app.clock.ticks())
            screen.painted()

    def _lines(self, screen: Screen, cells: int, rows: int) -> list[Line]:
        tr = self.app.tr
        keys = footer(tr, screen.keys(), cells)
        rows -= 1 + len(keys)
        unseen = [
            each for each in self.app.store.notices.pending if each not in self._seen
        ] + self._errors
        texts = (line for each in unseen for line in each.explain(tr).split("\n"))
        notices = wrap((prose(text, "wrong") for text in texts), cells)[: rows - 3]
        rows -= len(notices)
        view = screen.view(Canvas(tr, cells, rows, self.app.numerals))
        clocks = (each.clock() for each in self.screens[:-1])
        view = view._replace(status=next(filter(None, clocks), view.status))
        body = self._viewport.show(tr, view.body, view.focus, max(rows - len(view.banner), 1))
        top = header(view.title, self._status(view, cells), cells)
        return [top, *notices, *view.banner, *body, *keys]

    def _status(self, view: View, cells: int) -> Line:
        """Return the badges that every screen shows, and then its own status if there is room."""
        app, badges = self.app, []
        if not app.store.is_saving:
            badges.append(Span(app.tr("menu.not-saving"), "wrong"))
        if not app.profile.is_default and (cells >= 60 or not view.status):
            badges.append(Span(shorten(app.profile.name, cells // 5), "key"))
        if badge := rules_badge(app, view.rules):
            badge = badge if cells >= 60 else badge.partition(": ")[2]
            badges.append(Span(shorten(badge, cells // 3), "active"))
        own = view.status if cells >= 60 or not badges else view.status[:-2]  # Less its bar.
        return [span for badge in badges[-2:] for span in (Span(" "), badge)] + [Span(" "), *own]

    def click(self, column: int, row: int) -> None:
        """Press the key that a place stands for. The second half of a double click does nothing."""
        now = self.app.clock.ticks()
        (then, x, y), self._last_click = self._last_click, (now, column, row)
        if now - then < _DOUBLE_CLICK and abs(x - column) <= 2 and abs(y - row) <= 1:
            return
        spans = self._shown[row] if row < len(self._shown) else []
        keys = [span.key for span in spans for _ in range(width(span.text))]
        if column < len(keys) and keys[column]:
            self.press(keys[column])

    def paste(self, text: str) -> None:
        if self.screens:
            self._errors = []
            try:
                self.screens[-1].paste(text)
            except AduqError as error:
                self._errors = [error]

    def press_all(self, keys: list[str]) -> None:
        """Take keys that came all at once. They may be a paste that the terminal did not mark."""
        characters = [{"enter": "\n", "tab": "\t"}.get(key, key) for key in keys]
        text = "".join(characters)
        if len(text) == len(keys) and self.screens and self.screens[-1].is_paste(text):
            self.paste(text)
            return
        for key in keys:
            self.press(key)

    def press(self, key: str) -> None:
        """Take a key by its name. It may count at once, after a moment or not at all."""
        if not self.fits:
            if key == "escape":
                self.screens.clear()
            return
        if not self.screens:
            return
        if not self.screens[-1].takes_text:
            key = _plain_key(key)
        press = Press(key, self.app.clock.ticks())
        may_repeat = self._effect_of(key) is Effect.LOOKS
        for counted in self._repeat_guard.feed(press, may_repeat=may_repeat):
            self._take(counted)

    def tick(self) -> None:
        """Notice the time: take any key that has waited long enough, and end what has run out."""
        now = self.app.clock.ticks()
        for press in self._repeat_guard.release(now):
            self._take(press)
        number_deadline = self._number_deadline
        if number_deadline is not None and now >= number_deadline:
            self._send(self._pop_number())
        self._replace_finished_screen()

    def _effect_of(self, key: str) -> Effect:
        binding = self.screens[-1].binding(key)
        return binding.effect if binding else Effect.LOOKS

    def _take(self, press: Press) -> None:
        """Take a press that is no repeat, unless it was meant for something that is not there."""
        self._replace_finished_screen()
        if self.screens and self.screens[-1].unfinished_number and self._finish_number(press):
            return
        if not self.screens:
            return
        screen = self.screens[-1]
        is_guarded = self._effect_of(press.key) is not Effect.LOOKS
        if is_guarded and not self._reading_guard.allows(press, screen.subject):
            return
        self._seen = list(self.app.store.notices.pending)
        self._errors = []
        if press.key == "v" and not screen.takes_text:
            self.app.toggle_numerals()
        elif not self._viewport.scroll(press.key, screen.scrolls_by):
            self._send_or_wait(press)

    def _finish_number(self, press: Press) -> bool:
        """Settle the unfinished number by the key after it, and return whether that key is used up.

        Backspace erases it and Enter ends it. A digit may continue it, so that 13 is one answer.
        Any other key ends it, and is then a key of its own.
        """
        screen = self.screens[-1]
        number = self._pop_number()
        is_in_time = press.at < number.at + NUMBER_PAUSE
        if press.key == "backspace" and is_in_time:
            return True
        if press.key.isdecimal() and is_in_time and screen.continues_number(number, press):
            self._send_or_wait(Press(number.key + press.key, press.at))
            return True
        self._send(number)
        return press.key == "enter"

    def _pop_number(self) -> Press:
        screen = self.screens[-1]
        number = screen.unfinished_number
        assert number
        screen.unfinished_number = None
        return number

    def _send_or_wait(self, press: Press) -> None:
        screen = self.screens[-1]
        if press.key.isdecimal() and screen.may_begin_number(press.key):
            screen.unfinished_number = press
        else:
            self._send(press)

    def _send(self, press: Press) -> None:
        """Hand a press that counts to the screen, and go wherever it leads."""
        binding = self.screens[-1].binding(press.key)
        self._viewport = Viewport()
        try:
            self._follow(self.screens[-1].press(press))
        except AduqError as error:
            self._errors = [error]
        if binding and binding.effect is Effect.ANSWERS:
            self._reading_guard.note_answer(self.app.clock.ticks())
        elif binding:
            self._reading_guard.note_other_key()

    def _replace_finished_screen(self) -> None:
        """Let a screen that has come to its end, such as a quiz, give way to what follows it."""
        if self.screens and (successor := self.screens[-1].tick()):
            self.screens.pop()
            self._viewport = Viewport()
            if isinstance(successor, Screen):
                self.screens.append(successor)

    def _follow(self, outcome: KeyResult) -> None:
        if outcome is Move.CLOSE:
            self.screens.pop()
        elif outcome is Move.HOME:
            self.screens[:] = [HomeScreen(self.app)]
        elif outcome is not None:
            screen = outcome if isinstance(outcome, Screen) else self._screen_for(outcome)
            if self.screens and self.screens[-1].gives_way and not isinstance(outcome, Screen):
                self.screens.pop()
            self.screens.append(screen)
        self._replace_finished_screen()

    def _screen_for(self, destination: Destination) -> Screen:
        """Make a destination's screen. Those that home does not need are imported on first use."""
        if isinstance(destination, Document | Menu | Form | TextEntry):
            return screen_for(self.app, destination)
        if isinstance(destination, LiveTable):
            from trainer.ui.fullscreen.referee_screen import RefereeScreen

            return RefereeScreen(self.app, destination)
        from trainer.ui.fullscreen.quiz_screen import QuizScreen

        assert destination
        quiz_screen = QuizScreen(destination)
        self.quiz = quiz_screen.quiz
        return quiz_screen


def _plain_key(key: str) -> str:
    """Return a key in lower case, and a digit of any script as an ASCII one."""
    if key.isdecimal():
        return str(int(key))
    return unicodedata.normalize("NFKC", key).lower()
