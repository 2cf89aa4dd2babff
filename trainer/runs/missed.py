"""`aduq drill --missed`: the deals that are still to be put right."""

from collections.abc import Iterator

from trainer.game.deal_spec import DealSpec
from trainer.game.questions import GRADED, QuestionKind
from trainer.language.translator import Phrase
from trainer.learner.missed import MissedChoice, missed_deals
from trainer.runs.app import App
from trainer.runs.drill import Drill
from trainer.runs.items import Deal, Note


class MissedDeals(Drill):
    """A run of all the missed deals, or of those that a spec admits, each under its own rules.

    A drill of new deals comes after it. That has the same spec, unless `next_spec` is given.
    """

    shows_seed = False

    def __init__(
        self,
        app: App,
        spec: DealSpec | None = None,
        kinds: tuple[QuestionKind, ...] = GRADED,
        seed: int | None = None,
        *,
        flash: bool = False,
        next_spec: DealSpec | None = None,
    ) -> None:
        next_spec = next_spec or spec or DealSpec()
        super().__init__(app, next_spec.possible_under(app.rules), kinds, seed, flash=flash)
        self.name = "missed"
        self.brings_back = True
        self.again = self.again._replace(label=Phrase("menu.new-deals"))
        self._choice = MissedChoice(spec, kinds, flash)
        self._chosen = self._choice.deal(app.log, self.dealer)
        self.length = len(self._chosen)

    def first_deals(self) -> Iterator[Deal]:
        return (Deal.of_questions(questions, replay=True) for questions in self._chosen)

    def score(self) -> Phrase | None:
        return super().score() if self.deals else self._choice.why_none(self.app.log)

    def finish(self, *, complete: bool) -> list[Note]:
        notes = super().finish(complete=complete)
        if not self.deals and not self.offered:
            has_wrong_answers = any(missed_deals(self.app.log))
            self.offer_missed_deals(GRADED, flash=not has_wrong_answers)
        if self.flash and self.attempts and any(missed_deals(self.app.log)):
            notes.append(Note(Phrase("report.rating-is-not-enough")))
        return notes
