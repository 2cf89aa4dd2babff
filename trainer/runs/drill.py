"""Drills: random deals, graded by the engine or as flash cards."""

from collections import deque
from collections.abc import Iterator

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
        self.spec, self.kinds, self.flash = spec, kinds, flash
        self.name = "flash" if flash else "drill"
        self.gives_hints, self.length = not flash, spec.deals

    def items(self) -> Iterator[Deal]:
        asked = (questions_about(t, self.rules, self.kinds) for t in self.spec.tables(self.dealer))
        deals = (drill_deal(questions, flash=self.flash, of=self.length) for questions in asked)
        return until_right(self, deals) if self.flash else deals

    def finish(self, *, complete: bool) -> list[Note]:
        if self.missed_deals and not self.flash:
            self.offered = Suggestion(Phrase("menu.mode.missed"), ("drill", "--missed"))
        return []


def drill_deal(
    questions: tuple[Question, ...], *, flash: bool, of: int | None = None, replay: bool = False
) -> Deal:
    """Make a deal of some questions about one table, or a flash card of that table."""
    table, rules = questions[0].table, questions[0].rules
    asked = (RatingQuestion(table, rules),) if flash else questions
    return Deal(rules, table=table, questions=asked, of=of, replay=replay)


def until_right(mode: Mode, fresh: Iterator[Deal]) -> Iterator[Deal]:
    """Bring back, a little later, each deal that was missed or needed a hint.

    A deal is looked at only when its turn comes, as a rating can be corrected until then.
    """
    planned, returned = mode.length, 0
    shown: deque[tuple[Deal, int]] = deque()  # Each with the returns that it has left.
    while True:
        while shown and not _should_return(*shown[0]):
            shown.popleft()
        ripe = shown and len(mode.deals) - shown[0][0].number >= _SPACING
        deal, returns = None if ripe else next(fresh, None), _RETURNS
        if not deal and not shown:
            return
        if not deal:
            old, returns = shown.popleft()
            deal = Deal(old.rules, table=old.table, questions=old.questions, replay=True)
            returned, returns = returned + 1, returns - 1
        deal.of = mode.length = planned + returned + sum(_should_return(*each) for each in shown)
        yield deal
        shown.append((deal, returns))


def _should_return(deal: Deal, returns: int) -> bool:
    return returns > 0 and any(not attempt.correct or attempt.hinted for attempt in deal.attempts)
