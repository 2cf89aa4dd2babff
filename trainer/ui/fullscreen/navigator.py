"""The stack of open screens: it takes named keys and gives whole frames, with no terminal."""

import unicodedata
from collections.abc import Sequence
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from trainer.errors import AduqError
from trainer.runs.app import App
from trainer.tools.referee.live_table import LiveTable
from trainer.ui.destinations import Destination, Document, Form, Menu, TextEntry
from trainer.ui.fullscreen.guard import Effect, Press, ReadingGuard, RepeatGuard
from trainer.ui.fullscreen.screen import KeyResult, Move, Screen, View, footer, header
from trainer.ui.fullscreen.viewport import Viewport
from trainer.views.badges import rules_badge
from trainer.views.canvas import Canvas
from trainer.views.text import Line, Span, at_right, indent, length, prose, shorten, width, wrap

if TYPE_CHECKING:
    from trainer.runs.quiz import Quiz


MIN_COLUMNS = 40
MIN_ROWS = 12
NUMBER_PAUSE = 0.45  # Seconds for which a digit that could begin a longer number waits.
_DOUBLE_CLICK_SECONDS = 0.5
_DOUBLE_CLICK_COLUMNS = 2  # How far the mouse may slip between the halves of a double click.
_DOUBLE_CLICK_ROWS = 1
_HEADER_ROWS = 1
_FEWEST_BODY_ROWS = 3  # Notices are cut short, so as to leave these.
_WIDE_HEADER = 60  # With fewer cells than this, badges and status are shortened.
_MOST_BADGES = 2
_BAR_SPANS = 2  # A quiz's status ends in a bar, which is a full part and an empty part.
_PASTED_AS = {"enter": "\n", "tab": "\t"}


class _Click(NamedTuple):
    """When and where the mouse was clicked."""

    at: float
    column: int
    row: int

    def repeats(self, earlier: "_Click") -> bool:
        """Return whether this is the second half of a double click."""
        return (
            self.at - earlier.at < _DOUBLE_CLICK_SECONDS
            and abs(self.column - earlier.column) <= _DOUBLE_CLICK_COLUMNS
            and abs(self.row - earlier.row) <= _DOUBLE_CLICK_ROWS
        )


class Navigator:
    """The open screens, of which the last is shown and gets the keys."""

    def __init__(self, app: App, start: Destination) -> None:
        self.app = app
        self.screens: list[Screen] = []
        self.quiz: Quiz | None = None  # The latest.
        self.size = (80, 24)
        self._seen_notices: list[AduqError] = []  # The notices that were up when a key was pressed.
        self._errors: list[AduqError] = []  # Caused by the latest key.
        self._last_click = _Click(-inf, 0, 0)
        self._reading_guard = ReadingGuard()
        self._repeat_guard = RepeatGuard()
        self._too_quick_for: object = None  # The subject for which an answer was last dropped.
        self._viewport = Viewport()
        self._shown: list[Line] = []
        self._follow(start or Move.HOME)

    @property
    def fits(self) -> bool:
        """Whether the window is large enough to show a screen."""
        columns, rows = self.size
        return columns >= MIN_COLUMNS and rows >= MIN_ROWS

    @property
    def deadline(self) -> float | None:
        """When the frame will next change with no key pressed."""
        now = self.app.clock.ticks()
        deadlines = [self._repeat_guard.deadline, self._number_deadline]
        if self.screens:
            deadlines.append(self.screens[-1].deadline)
        # A screen that is covered is not ticked, so a deadline that it has passed does not count.
        for covered in self.screens[:-1]:
            deadline = covered.deadline
            if deadline and deadline > now:
                deadlines.append(deadline)
        return min((deadline for deadline in deadlines if deadline), default=None)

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
            margin = (columns - cells) // 2
            self._shown = indent(self._lines(screen, cells, rows), margin)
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
        """Draw a screen from top to bottom: header, notices, banner, body and footer."""
        tr = self.app.tr
        keys = footer(tr, screen.keys(), cells)
        free_rows = rows - _HEADER_ROWS - len(keys)
        notices = self._notice_lines(cells)[: free_rows - _FEWEST_BODY_ROWS]
        free_rows -= len(notices)
        view = screen.view(Canvas(tr, cells, free_rows, self.app.numerals))
        if countdown := self._covered_countdown():
            view = view._replace(status=countdown)
        body_rows = max(free_rows - len(view.banner), 1)
        body = self._viewport.show(tr, view.body, view.focus, body_rows)
        top = header(view.title, self._status(view, cells), cells)
        if self._too_quick_for == screen.subject:
            sign = Span(tr("quiz.too-quick"), "wrong")
            if length(body[-1]) + width(sign.text) < cells:
                body[-1] = at_right(body[-1], sign, cells)
            else:  # It must not hide a question or an explanation, so it hides the progress bar.
                top = at_right(top, sign, cells)
        return [top, *notices, *view.banner, *body, *keys]

    def _notice_lines(self, cells: int) -> list[Line]:
        """Draw the store's notices that have not been seen, and any error of the latest key."""
        pending = self.app.store.notices.pending
        unseen = [notice for notice in pending if notice not in self._seen_notices]
        lines: list[Line] = []
        for notice in unseen + self._errors:
            lines += [prose(text, "wrong") for text in notice.explain(self.app.tr).split("\n")]
        return wrap(lines, cells)

    def _covered_countdown(self) -> Line:
        """Return the countdown of a screen under the top one, such as a sprint under the rules."""
        for covered in self.screens[:-1]:
            if countdown := covered.clock():
                return countdown
        return []

    def _status(self, view: View, cells: int) -> Line:
        """Return the badges that every screen shows, and then its own status if there is room."""
        badges = self._badges(view, cells)
        own_status = view.status
        if badges and cells < _WIDE_HEADER:
            own_status = own_status[:-_BAR_SPANS]
        line: Line = []
        for badge in badges[-_MOST_BADGES:]:
            line += [Span(" "), badge]
        return [*line, Span(" "), *own_status]

    def _badges(self, view: View, cells: int) -> list[Span]:
        """Return a badge for each thing that is not as usual: saving, the profile, the rules."""
        app = self.app
        is_wide = cells >= _WIDE_HEADER
        badges = []
        if not app.store.is_saving:
            badges.append(Span(app.tr("menu.not-saving"), "wrong"))
        has_room_for_profile = is_wide or not view.status
        if has_room_for_profile and not app.profile.is_default:
            badges.append(Span(shorten(app.profile.name, cells // 5), "key"))
        if rules := rules_badge(app, view.rules):
            _, _, name_alone = rules.partition(": ")
            text = rules if is_wide else name_alone
            badges.append(Span(shorten(text, cells // 3), "active"))
        return badges

    def click(self, column: int, row: int) -> None:
        """Press the key that a place stands for. The second half of a double click does nothing."""
        earlier = self._last_click
        self._last_click = _Click(self.app.clock.ticks(), column, row)
        if self._last_click.repeats(earlier):
            return
        spans = self._shown[row] if row < len(self._shown) else []
        key_by_column: list[str] = []
        for span in spans:
            key_by_column += [span.key] * width(span.text)
        if column < len(key_by_column) and key_by_column[column]:
            self.press(key_by_column[column])

    def paste(self, text: str) -> None:
        if self.screens:
            self._errors = []
            try:
                self.screens[-1].paste(text)
            except AduqError as error:
                self._errors = [error]

    def press_all(self, keys: Sequence[str], times: Sequence[float] = ()) -> None:
        """Take keys that have gathered, with when each came if that was before now.

        They may be a paste that the terminal did not mark.
        """
        text = "".join(_PASTED_AS.get(key, key) for key in keys)
        are_all_characters = len(text) == len(keys)  # The name of an arrow, say, is longer.
        if are_all_characters and self.screens and self.screens[-1].is_paste(text):
            self.paste(text)
            return
        for key, at in zip(keys, times or [self.app.clock.ticks()] * len(keys), strict=True):
            self._feed(key, at)

    def press(self, key: str) -> None:
        """Take a key that is pressed now. It may count at once, after a moment or not at all."""
        self._feed(key, self.app.clock.ticks())

    def _feed(self, key: str, at: float) -> None:
        if not self.fits:
            if key == "escape":
                self.screens.clear()
            return
        if not self.screens:
            return
        if not self.screens[-1].takes_text:
            key = _plain_key(key)
        press = Press(key, at)
        may_repeat = self._effect_of(key) is Effect.LOOKS or self._came_as_one_number(press)
        for settled in self._repeat_guard.feed(press, may_repeat=may_repeat):
            self._take(settled)

    def _came_as_one_number(self, press: Press) -> bool:
        """Whether a digit arrived together with a number that it continues, as in a total of 11."""
        screen = self.screens[-1]
        number = screen.unfinished_number
        if not number or not press.key.isdecimal():
            return False
        came_in_one_read = press.at == number.at
        return came_in_one_read and screen.is_one_number(number.key + press.key)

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
        """Take a press that is settled, unless it was meant for something that is not there."""
        self._replace_finished_screen()
        if not self.screens:
            return
        if press.is_repeat:
            self._drop(press)
            return
        is_used_up = self.screens[-1].unfinished_number is not None and self._finish_number(press)
        if not is_used_up and self.screens:
            self._take_if_read(press)

    def _drop(self, press: Press) -> None:
        """Pass a key over. If it was an answer, a sign stays up until the screen has gone on."""
        if self._effect_of(press.key) is Effect.ANSWERS:
            self._too_quick_for = self.screens[-1].subject
            self._reading_guard.note_dropped_answer(press)

    def _take_if_read(self, press: Press) -> None:
        """Act on a key of its own, if the screen has been up for long enough."""
        screen = self.screens[-1]
        if not self._reading_guard.allows(press, self._effect_of(press.key), screen.subject):
            self._drop(press)
            return
        self._seen_notices = list(self.app.store.notices.pending)
        self._errors = []
        has_scrolled = self._viewport.scroll(press.key, screen.scrolls_by)
        if not has_scrolled:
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
        if press.key.isdecimal() and is_in_time and screen.is_one_number(number.key + press.key):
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
            self._reading_guard.note_answer(press)
        elif binding:
            self._reading_guard.note_other_key()

    def _replace_finished_screen(self) -> None:
        """Let a screen that has come to its end, such as a quiz, give way to what follows it."""
        if not self.screens:
            return
        successor = self.screens[-1].tick()
        if not successor:
            return
        self.screens.pop()
        self._viewport = Viewport()
        if isinstance(successor, Screen):
            self.screens.append(successor)

    def _follow(self, result: KeyResult) -> None:
        """Go where a key leads. A ready-made screen always opens on top of the one that made it."""
        if result is Move.CLOSE:
            self.screens.pop()
        elif result is Move.HOME:
            from trainer.ui.fullscreen.home_screen import HomeScreen

            self.screens[:] = [HomeScreen(self.app)]
        elif isinstance(result, Screen):
            self.screens.append(result)
        elif result is not None:
            screen = self._screen_for(result)
            if self.screens and self.screens[-1].closes_on_opening:
                self.screens.pop()
            self.screens.append(screen)
        self._replace_finished_screen()

    def _screen_for(self, destination: Destination) -> Screen:
        """Make a destination's screen. Each kind is imported when it is first needed."""
        if isinstance(destination, Document | Menu | Form | TextEntry):
            from trainer.ui.fullscreen.menu_screens import screen_for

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
    """Return a key in lower case, and a digit of any script as an ASCII one.

    >>> _plain_key("Y")
    'y'
    >>> _plain_key("\N{FULLWIDTH DIGIT SEVEN}")
    '7'
    """
    if key.isdecimal():
        return str(int(key))
    return unicodedata.normalize("NFKC", key).lower()
