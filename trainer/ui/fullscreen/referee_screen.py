"""The referee: digits become tiles, and tiles a verdict."""

from trainer.engine.notation import read_seating, seat_name
from trainer.errors import AduqError
from trainer.referee.round import Round
from trainer.referee.view import referee_scene
from trainer.session.app import App
from trainer.ui.destinations import TextEntry
from trainer.ui.documents import rules_document
from trainer.ui.fullscreen.screen import Key, Move, Outcome, Screen, View
from trainer.views import showdown
from trainer.views.canvas import Canvas
from trainer.views.explanation import Explanation
from trainer.views.text import Line, prose

_MOVES = {"left": -1, "right": 1, "up": -2, "down": 2}


class RefereeScreen(Screen):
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
        self.round.lay(read_seating(text))

    def press(self, key: str) -> Outcome:
        live, tr = self.round, self.app.tr
        self.explaining, self.message = key == "e" and not self.explaining, []
        try:
            if key.isdecimal():
                live.type_end(int(key))
            elif key == "-":
                live.sit_out()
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
                tr("menu.mode.referee"), tr("quiz.referee.name", seat=live.seat), self._name
            )
        elif key == "r":
            return rules_document(tr, self.app.rules)
        return Move.CLOSE if key == "escape" else None

    def _name(self, typed: str) -> None:
        """Commas part the names of several seats, from the cursor's on. No name takes one away."""
        self.round.name_seats([seat_name(name) for name in typed.split(",")])
