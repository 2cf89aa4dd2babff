"""The ways to look at a deal that has been answered, and the keys that switch between them."""

from trainer.runs.items import Deal
from trainer.ui.fullscreen.screen import Key
from trainer.views import feedback, scenes, showdown
from trainer.views.canvas import Canvas
from trainer.views.text import Line

_VIEWS = {"e": "explain", "w": "what-if", "t": "table"}  # Each key with its label.


class AnsweredDeal:
    """A deal to look at. It opens on the explanation, unless the table itself says more."""

    def __init__(self, deal: Deal, said: list[Line] | None = None) -> None:
        self.deal, self.said = deal, said
        only_values = deal.pick is None and deal.questions[-1].hand
        miscounted = deal.misses and not deal.misjudged and deal.questions[-1].graded
        on_the_table = only_values or miscounted or deal.quick
        self.first = self.showing = "t" if on_the_table and not said else "e"

    def keys(self) -> list[Key]:
        views = _VIEWS.items() if self.deal.table.contested else ()
        return [
            Key([key], self._show, "" if key == self.showing else label) for key, label in views
        ]

    def _show(self, key: str) -> None:
        self.showing = self.first if key == self.showing else key

    def body(self, canvas: Canvas) -> list[Line]:
        deal = self.deal
        if self.showing == "w":
            return showdown.what_would_have_won(
                canvas, feedback.explain(canvas.tr, deal), deal.pick
            )
        if self.showing == "t":
            return scenes.whole_table(canvas, deal)
        return scenes.explained(canvas, deal, self.said)
