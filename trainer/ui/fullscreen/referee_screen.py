"""The referee: digits become tiles, and tiles a verdict."""

import re

from trainer.errors import AduqError
from trainer.notation.pasted import read_one_table
from trainer.notation.seats import seat_name
from trainer.runs.app import App
from trainer.tools.referee.live_table import ENDS_PER_SEAT, LiveTable
from trainer.tools.referee.view import referee_scene
from trainer.ui.destinations import TextEntry
from trainer.ui.documents import rules_document
from trainer.ui.fullscreen.guard import Press
from trainer.ui.fullscreen.screen import DIGITS, Key, KeyResult, Screen, View, closing
from trainer.views import showdown
from trainer.views.canvas import Canvas
from trainer.views.explanation import Explanation
from trainer.views.text import Line, prose

_MOVES = {"left": -1, "right": 1, "up": -2, "down": 2}
_TYPED = re.compile(
    r"""
    (?!-[ ])                # Not the bullet of a list,
    [-\d ,;|/:\[\]]*        # but pips and their separators,
    [a-z]?                  # and perhaps one of this screen's keys after them.
    | [-\d]*\n              # Or bare pips, and Enter.
    """,
    re.VERBOSE,
)
"""What quick typing gives. Any other characters that arrive at once are read as a paste."""


class RefereeScreen(Screen):
    """A real table, which is judged as it is typed."""

    scrolls_by = ()

    def __init__(self, app: App, live: LiveTable) -> None:
        super().__init__(app)
        self.live = live
        self.explaining = False  # Whether only the hands that mattered are up, with their sums.
        self.message: list[Line] = []

    def keys(self) -> list[Key]:
        """Return the keys. They all work at any time, but are labelled only where of use."""
        live = self.live
        table = live.table
        has_begun = bool(live.last_seat)
        clear = "clear" if has_begun else ""
        move = "move" if has_begun else ""
        pips = "" if has_begun else "pips"
        bring_back = "bring-back" if live.can_bring_back and not has_begun else ""
        other_view = ""
        if table and table.contested:
            other_view = "table" if self.explaining else "explain"
        return [
            Key(["enter"], lambda _: live.clear(), clear),
            Key(["u"], lambda _: live.bring_back(), bring_back),
            Key(DIGITS, lambda key: live.type_end(int(key)), pips, "0-6"),
            Key(["backspace"], lambda _: live.erase(), "erase"),
            Key(["e"], self._toggle_explanation, other_view),
            Key([*_MOVES], lambda key: live.move(_MOVES[key]), move, "←→", optional=True),
            Key(["-"], lambda _: live.type_dash(), "sits-out", optional=True),
            Key([";"], lambda _: live.end_seat()),
            Key(["n"], self._ask_names, "name"),
            Key(["r"], lambda _: rules_document(self.app.tr, self.app.rules)),
            self.numerals_key(),
            closing("leave"),
        ]

    def view(self, canvas: Canvas) -> View:
        live = self.live
        rules = self.app.rules
        table = live.table
        if self.explaining and table and table.contested:
            explanation = Explanation(canvas.tr, table, rules, live.names)
            head = [prose(explanation.headline(), "strong")]
            body = showdown.explained(canvas, explanation, None, head, explanation.notes())
        else:
            body = referee_scene(canvas, live, rules, self.message)
        return View(canvas.tr("menu.mode.referee"), body)

    def paste(self, text: str) -> None:
        # If the last table stayed, its verdict would look like the answer to a refused paste.
        self.live.clear()
        self.explaining = False
        self.message = []
        seating = read_one_table(text.splitlines())
        if not seating.seats:
            raise AduqError("nobody")
        self.live.lay(seating)
        self.message = [prose(remark.explain(self.app.tr), "note") for remark in seating.remarks]

    def is_paste(self, text: str) -> bool:
        digit_count = len(re.findall(r"\d", text))
        # Unicode has a character for each tile, so a hand need not have any digits.
        may_have_a_hand = digit_count >= ENDS_PER_SEAT or not text.isascii()
        return len(text) > 1 and may_have_a_hand and not _TYPED.fullmatch(text)

    def press(self, press: Press) -> KeyResult:
        if press.key not in ("e", "v"):
            self.explaining = False
        self.message = []
        try:
            return super().press(press)
        except AduqError as error:
            self.message = [prose(error.explain(self.app.tr), "note")]
            return None

    def _toggle_explanation(self, _: str) -> None:
        self.explaining = not self.explaining

    def _ask_names(self, _: str) -> TextEntry:
        prompt = self.app.tr("quiz.referee.name", seat=self.live.first_to_name)
        return TextEntry(self.app.tr("menu.mode.referee"), prompt, self._name_seats)

    def _name_seats(self, typed: str) -> None:
        self.live.name_seats([seat_name(name) for name in typed.split(",")])
