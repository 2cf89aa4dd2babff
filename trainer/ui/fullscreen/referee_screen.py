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
_TYPED = re.compile(r"(?!- )[-\d ,;|/:\[\]]*[a-z]?|[-\d]*\n")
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
        live, table = self.live, self.live.table
        begun = bool(live.last_seat)
        undo = "bring-back" * (live.can_bring_back and not begun)
        view = "table" if self.explaining else "explain"
        return [
            Key(["enter"], lambda _: live.clear(), "clear" * begun),
            Key(["u"], lambda _: live.bring_back(), undo),
            Key(DIGITS, lambda key: live.type_end(int(key)), "pips" * (not begun), "0-6"),
            Key(["backspace"], lambda _: live.erase(), "erase"),
            Key(["e"], self._toggle_explanation, view if table and table.contested else ""),
            Key([*_MOVES], lambda key: live.move(_MOVES[key]), "move" * begun, "←→", optional=True),
            Key(["-"], lambda _: live.type_dash(), "sits-out", optional=True),
            Key([";"], lambda _: live.end_seat()),
            Key(["n"], self._ask_names, "name"),
            Key(["r"], lambda _: rules_document(self.app.tr, self.app.rules)),
            closing("leave"),
        ]

    def view(self, canvas: Canvas) -> View:
        live, rules, table = self.live, self.app.rules, self.live.table
        if self.explaining and table and table.contested:
            explanation = Explanation(canvas.tr, table, rules, live.names)
            head = [prose(explanation.headline(), "strong")]
            body = showdown.explained(canvas, explanation, None, head, explanation.notes())
        else:
            body = referee_scene(canvas, live, rules, self.message)
        return View(canvas.tr("menu.mode.referee"), body)

    def paste(self, text: str) -> None:
        seating = read_one_table(text.splitlines())
        if not seating.seats:
            raise AduqError("nobody")
        self.live.lay(seating)
        self.explaining = False
        self.message = [prose(remark.explain(self.app.tr), "note") for remark in seating.remarks]

    def is_paste(self, text: str) -> bool:
        holds_a_hand = len(re.findall(r"\d", text)) >= ENDS_PER_SEAT or not text.isascii()
        return len(text) > 1 and holds_a_hand and not _TYPED.fullmatch(text)

    def press(self, press: Press) -> KeyResult:
        self.explaining &= press.key == "e"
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
        return TextEntry(self.app.tr("menu.mode.referee"), prompt, self._name)

    def _name(self, typed: str) -> None:
        self.live.name_seats([seat_name(name) for name in typed.split(",")])
