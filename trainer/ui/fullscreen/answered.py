"""The ways to look at a deal that has been answered, and the keys that switch between them."""

from trainer.game.questions import ValueQuestion
from trainer.runs.items import Deal
from trainer.ui.fullscreen.screen import Key
from trainer.views import feedback, scenes, showdown
from trainer.views.canvas import Canvas
from trainer.views.text import Line

# Each view goes by the key that shows it.
_EXPLANATION = "e"
_WHAT_IF = "w"
_TABLE = "t"
_LABELS = {_EXPLANATION: "explain", _WHAT_IF: "what-if", _TABLE: "table"}


class AnsweredDeal:
    """A deal to look at. It opens on the explanation, unless the table itself says more."""

    def __init__(self, deal: Deal, recalled: feedback.LookBack | None = None) -> None:
        self.deal = deal
        self.recalled = recalled  # It is given if the deal is looked at after its run.
        last_question = deal.questions[-1]
        asked_only_values = deal.pick is None and isinstance(last_question, ValueQuestion)
        only_miscounted = deal.misses and not deal.misjudged and last_question.graded
        table_says_more = asked_only_values or only_miscounted or deal.quick
        has_answers_to_recall = recalled and recalled.said
        self._first_view = _TABLE if table_says_more and not has_answers_to_recall else _EXPLANATION
        self.showing = self._first_view

    def keys(self) -> list[Key]:
        """Return a key for each view. That of the view which is up has no label."""
        if not self.deal.table.contested:
            return []
        keys = []
        for name, label in _LABELS.items():
            is_up = name == self.showing
            keys.append(Key([name], self._show, "" if is_up else label))
        return keys

    def _show(self, key: str) -> None:
        """Switch to a view. The key of the view that is up goes back to the first one."""
        self.showing = self._first_view if key == self.showing else key

    def body(self, canvas: Canvas) -> list[Line]:
        deal = self.deal
        if self.showing == _WHAT_IF:
            explanation = feedback.explain(canvas.tr, deal)
            return showdown.what_would_have_won(canvas, explanation, deal.pick)
        if self.showing == _TABLE:
            return scenes.whole_table(canvas, deal)
        return scenes.explained(canvas, deal, self.recalled)
