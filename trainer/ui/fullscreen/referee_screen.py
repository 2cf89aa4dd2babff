"""The referee: digits become tiles, and tiles a verdict."""

import re

from trainer.errors import AduqError
from trainer.notation.lines import read_one_table
from trainer.notation.seats import seat_name
from trainer.runs.app import App
from trainer.tools.referee.round import ENDS_PER_SEAT, Round
from trainer.tools.referee.view import referee_scene
from trainer.ui.destinations import TextEntry
from trainer.ui.documents import rules_document
from trainer.ui.fullscreen.screen import Key, Move, Outcome, Screen, View
from trainer.views import showdown
from trainer.views.canvas import Canvas
from trainer.views.explanation import Explanation
from trainer.views.text import Line, prose

_MOVES = {"left": -1, "right": 1, "up": -2, "down": 2}
_TYPED = re.compile(r"(?!- )[-\d ,;|/:\[\]]*[a-z]?|[-\d]*\n")
"""What quick typing gives. Any other characters that arrive at once are read as a paste."""


class RefereeScreen(Screen):
    """A real round, which is judged as it is typed."""

    scrolls_by_arrows = False

    def __init__(self, app: App, live: Round) -> None:
        super().__init__(app)
        self.round = live
        self.explaining = False  # Whether only the hands that mattered are up, with their sums.
        self.message: list[Line] = []

    def keys(self) -> list[Key]:
        table = self.round.table
        keys = [Key("0-6", "pips"), Key("-", "sits-out", True), Key("backspace", "erase")]
        if table and table.contested:
            keys.append(Key("e", "table" if self.explaining else "explain"))
        if self.round.last_seat:
            keys = [Key("enter", "clear"), *keys[2:], Key("←→", "move", True), keys[1]]
        elif self.round.can_bring_back:
            keys.insert(0, Key("u", "bring-back"))
        return [*keys, Key("n", "name"), Key("escape", "leave")]

    def view(self, canvas: Canvas) -> View:
        live, rules, table = self.round, self.app.rules, self.round.table
        if self.explaining and table and table.contested:
            explanation = Explanation(canvas.tr, table, rules, live.names)
            head = [prose(explanation.headline(), "strong")]
            body = showdown.explained(canvas, explanation, None, head, explanation.notes)
        else:
            body = referee_scene(canvas, live, rules, self.message)
        return View(canvas.tr("menu.mode.referee"), body)

    def paste(self, text: str) -> None:
        seating = read_one_table(text.splitlines())
        if not seating.seats:
            raise AduqError("nobody")
        self.round.lay(seating)
        self.explaining = False
        self.message = [prose(remark.explain(self.app.tr), "note") for remark in seating.remarks]

    def is_paste(self, text: str) -> bool:
        holds_a_hand = len(re.findall(r"\d", text)) >= ENDS_PER_SEAT or not text.isascii()
        return len(text) > 1 and holds_a_hand and not _TYPED.fullmatch(text)

    def press(self, key: str) -> Outcome:
        live, tr = self.round, self.app.tr
        self.explaining, self.message = key == "e" and not self.explaining, []
        try:
            if key.isdecimal():
                live.type_end(int(key))
            elif key == "-":
                live.type_dash()
            elif key == ";" and live.cursor % ENDS_PER_SEAT:
                raise AduqError("seat-unfinished", seat=live.seat)
            elif key == "u":
                live.bring_back()
        except AduqError as error:
            self.message = [prose(error.explain(tr), "note")]
        if key == "backspace":
            live.erase()
        elif key == "enter":
            live.clear()
        elif key in _MOVES:
            live.move(_MOVES[key])
        elif key == "n":
            return TextEntry(
                tr("menu.mode.referee"),
                tr("quiz.referee.name", seat=live.first_to_name),
                self._name,
            )
        elif key == "r":
            return rules_document(tr, self.app.rules)
        return Move.CLOSE if key == "escape" else None

    def _name(self, typed: str) -> None:

        self.round.name_seats([seat_name(name) for name in typed.split(",")])
