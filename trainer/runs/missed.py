"""`aduq drill --missed`: the deals that are still to be put right."""

from collections.abc import Iterator
from itertools import islice

from trainer.game.deal_spec import DealSpec
from trainer.game.questions import GRADED, QuestionKind, questions_about
from trainer.language.translator import Phrase
from trainer.learner import history
from trainer.runs.app import App
from trainer.runs.drill import drill_deal, until_right
from trainer.runs.items import Deal
from trainer.runs.mode import Mode


class MissedDeals(Mode):
    """A run of all the missed deals, or of those that a spec admits, each under its own rules."""

    name = "missed"
    shows_seed = False

    def __init__(
        self,
        app: App,
        spec: DealSpec | None = None,
        kinds: tuple[QuestionKind, ...] = GRADED,
        seed: int | None = None,
        *,
        flash: bool = False,
    ) -> None:
        super().__init__(app, seed)
        most = spec.deals if spec else None
        self._chosen = list(islice(self._admitted(spec, kinds, flash=flash), most))
        self.length = len(self._chosen)
        self.gives_hints = not flash

    def _admitted(
        self, spec: DealSpec | None, kinds: tuple[QuestionKind, ...], *, flash: bool
    ) -> Iterator[Deal]:
        """Yield the missed deals that fit the spec, and whose miss was of a kind that is asked."""
        for deal in history.missed_deals(self.app.log):
            missed = deal.questions
            if not missed:
                continue
            table = missed[0].table
            rules = missed[0].rules
            seats = [question.seat for question in missed]
            questions = questions_about(table, rules, kinds, seats)
            asks_what_was_missed = not set(questions).isdisjoint(missed)
            if not asks_what_was_missed:
                continue
            if spec is None or spec.admits(table, rules):
                yield drill_deal(questions, flash=flash, replay=True)

    def items(self) -> Iterator[Deal]:
        return until_right(self, iter(self._chosen))

    def score(self) -> Phrase | None:
        return super().score() if self.deals else Phrase("report.none-missed")
