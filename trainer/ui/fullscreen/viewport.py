"""The rows between header and footer, through which a body of any length is seen."""

from collections.abc import Sequence

from trainer.language.translator import Translator
from trainer.views.text import Line, Span


class Viewport:
    """The part of a screen's body that is in sight."""

    def __init__(self) -> None:
        self._top = self._lowest = 0  # The first row in sight, and the most that it can be.
        self._page = 1
        self._by_hand = False

    def show(self, tr: Translator, body: list[Line], focus: int, rows: int) -> list[Line]:
        """Return the rows in sight: a short body centred, or a long one with its focus showing."""
        self._page = rows - 1
        self._lowest = len(body) - self._page if len(body) > rows else 0
        self._go_to(self._top if self._by_hand else focus - self._page + 1)
        if not self._lowest:
            above = (rows - len(body)) // 2
            return [Line()] * above + body + [Line()] * (rows - len(body) - above)
        hidden = (("↑", self._top, "pageup"), ("↓", self._lowest - self._top, "pagedown"))
        cue = [Span(f"{a} {tr('menu.more', n=n)}  ", "key", key) for a, n, key in hidden if n]
        return [*body[self._top : self._top + self._page], cue]

    def scroll(self, key: str, also: Sequence[str]) -> bool:
        """Take a key if it scrolls. Where Enter may, it pages down, so nothing goes unread."""
        moves = {"pageup": -self._page, "pagedown": self._page, "wheelup": -1, "wheeldown": 1}
        others = {"up": -1, "down": 1}
        if self._top < self._lowest:
            others |= {"enter": self._page, " ": self._page}
        moves |= {name: move for name, move in others.items() if name in also}
        if not self._lowest or key not in moves:
            return False
        self._by_hand = True
        self._go_to(self._top + moves[key])
        return True

    def _go_to(self, row: int) -> None:
        self._top = max(0, min(row, self._lowest))
