"""Drills: random deals, graded by the engine or as flash cards."""

from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from trainer.game.deal_spec import DealSpec
from trainer.game.questions import GRADED, Question, QuestionKind, RatingQuestion, questions_about
from trainer.language.translator import Phrase
from trainer.learner.path import Suggestion
from trainer.runs.app import App
from trainer.runs.items import Deal, Note
from trainer.runs.mode import Mode

_RETURNS = 3  # How often one deal comes back in a run. Still missed, it waits for the next run.
_SPACING = 3  # How many other deals come before it does.


class Drill(Mode):
    """A run of random deals, as questions or as flash cards."""

    def __init__(
        self,
        app: App,
        spec: DealSpec = DealSpec(),  # noqa: B008 (immutable)
        kinds: tuple[QuestionKind, ...] = GRADED,
        seed: int | None = None,
        *,
        flash: bool = False,
    ) -> None:
        super().__init__(app, seed)
        self.spec = spec
        self.kinds = kinds
        self.flash = flash
        self.name = "flash" if flash else "drill"
        self.gives_hints = not flash
        self.length = spec.deals

    def items(self) -> Iterator[Deal]:
        deals = self._fresh_deals()
        return until_right(self, deals) if self.flash else deals

    def _fresh_deals(self) -> Iterator[Deal]:
        for table in self.spec.tables(self.dealer):
            questions = questions_about(table, self.rules, self.kinds)
            yield drill_deal(questions, flash=self.flash, of=self.length)

    def finish(self, *, complete: bool) -> list[Note]:
        if self.missed_deals and not self.flash:
            self.offered = Suggestion(Phrase("menu.mode.missed"), ("drill", "--missed"))
        return []


def drill_deal(
    questions: tuple[Question, ...], *, flash: bool, of: int | None = None, replay: bool = False
) -> Deal:
    """Make a deal of some questions about one table, or a flash card of that table."""
    table = questions[0].table
    rules = questions[0].rules
    asked = (RatingQuestion(table, rules),) if flash else questions
    return Deal(rules, table=table, questions=asked, of=of, replay=replay)


class _ShownDeal(NamedTuple):
    """A deal that has been shown, and how many more times it may come back."""

    deal: Deal
    returns_left: int

    @property
    def should_return(self) -> bool:
        needs_work = any(not attempt.correct or attempt.hinted for attempt in self.deal.attempts)
        return needs_work and self.returns_left > 0


def until_right(mode: Mode, fresh: Iterator[Deal]) -> Iterator[Deal]:
    """Yield fresh deals and bring back, a little later, each that was missed or needed a hint.

    A deal is looked at only when its turn comes, as a rating can be corrected until then.
    """
    planned = mode.length
    returned = 0
    shown: deque[_ShownDeal] = deque()
    while True:
        while shown and not shown[0].should_return:
            shown.popleft()
        return_is_due = bool(shown) and len(mode.deals) - shown[0].deal.number >= _SPACING
        deal = None if return_is_due else next(fresh, None)
        if deal:
            returns_left = _RETURNS
        elif shown:  # With no fresh deals left, a missed one need not wait for its turn.
            old, returns_left = shown.popleft()
            deal = Deal(old.rules, table=old.table, questions=old.questions, replay=True)
            returns_left -= 1
            returned += 1
        else:
            return
        still_to_return = sum(each.should_return for each in shown)
        mode.length = planned + returned + still_to_return
        deal.of = mode.length
        yield deal
        shown.append(_ShownDeal(deal, returns_left))
