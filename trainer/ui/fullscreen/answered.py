"""The ways to look at a deal that has been answered, and the keys that switch between them."""

from trainer.runs.items import Deal
from trainer.ui.fullscreen.screen import Key
from trainer.views import feedback, scenes, showdown
from trainer.views.canvas import Canvas
from trainer.views.text import Line

EXPLAINED, TABLE, GRID, WHAT_IF = "e", "t", "g", "w"


class AnsweredDeal:
    """A deal to look at. It opens on the explanation if there is something to learn from that."""

    def __init__(self, deal: Deal, said: list[Line] | None = None) -> None:
        self.deal, self.said = deal, said
        teaches = said or deal.misjudged or deal.documented or not deal.questions[-1].graded
        self.first = self.showing = EXPLAINED if teaches else TABLE

    @property
    def offered(self) -> list[Key]:
        if not self.deal.table.contested:
            return []
        others = {
            EXPLAINED: [Key(WHAT_IF, "what-if"), Key(TABLE, "table")],
            TABLE: [Key(EXPLAINED, "explain"), Key(GRID, "grid"), Key(WHAT_IF, "what-if", True)],
            GRID: [Key(EXPLAINED, "explain"), Key(TABLE, "table"), Key(WHAT_IF, "what-if", True)],
            WHAT_IF: [Key(EXPLAINED, "as-dealt"), Key(TABLE, "table", True)],
        }
        return others[self.showing]

    def press(self, key: str) -> bool:
        """Take a key that is one of ours. Pressed again, it goes back."""
        if key not in (EXPLAINED, TABLE, GRID, WHAT_IF) or not self.deal.table.contested:
            return False
        self.showing = self.first if key == self.showing else key
        return True

    def body(self, canvas: Canvas) -> list[Line]:
        deal = self.deal
        if self.showing == GRID:
            return showdown.as_grid(canvas, feedback.explain(canvas.tr, deal), deal.pick)
        if self.showing == WHAT_IF:
            return showdown.what_would_have_won(
                canvas, feedback.explain(canvas.tr, deal), deal.pick
            )
        if self.showing == TABLE:
            return scenes.whole_table(canvas, deal)
        return scenes.explained(canvas, deal, self.said)
