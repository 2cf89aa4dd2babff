"""Drills: random deals, graded by the engine or as flash cards."""

from collections import deque
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from trainer.game.attempts import of_kind
from trainer.game.deal_spec import DealSpec
from trainer.game.dealing import Dealer, hands_key
from trainer.game.questions import GRADED, QuestionKind, RatingQuestion, questions_about
from trainer.language.translator import Phrase
from trainer.learner.missed import MissedChoice, Questions, missed_deals, reseated
from trainer.learner.path import Suggestion
from trainer.runs.app import App
from trainer.runs.items import Deal, Note
from trainer.runs.mode import Mode

_RETURNS = 3  # How often one deal comes back in a run. Still missed, it waits for the next run.
_SPACING = 3  # How many other deals come before it does.


class _ShownDeal(NamedTuple):
    """A deal that has been shown, and how many more times it may come back."""

    deal: Deal
    returns_left: int

    @property
    def should_return(self) -> bool:
        needs_work = any(not attempt.correct or attempt.hinted for attempt in self.deal.attempts)
        return needs_work and self.returns_left > 0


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
        self.brings_back = flash  # Whether a missed deal returns within the run.
        self.length = spec.deals
        settings = {"spec": spec, "kinds": kinds, "flash": flash}
        self.again: Suggestion = Suggestion(Phrase("menu.again"), ("drill",), settings=settings)

    def items(self) -> Iterator[Deal]:
        return self._until_right(self.first_deals()) if self.brings_back else self.first_deals()

    def first_deals(self) -> Iterator[Deal]:
        """Yield each deal of the run for the first time."""
        for table in self.spec.tables(self.dealer):
            if self.flash:
                questions: Questions = (RatingQuestion(table, self.rules),)
            else:
                questions = questions_about(table, self.rules, self.kinds)
            yield Deal.of_questions(questions, of=self.length)

    def _until_right(self, fresh: Iterator[Deal]) -> Iterator[Deal]:
        """Yield fresh deals and bring back, a little later, each that was missed or needed a hint.

        A deal is looked at only when its turn comes, as a rating can be corrected until then. It
        never follows itself: with nothing left to put between, it waits for the next run.
        """
        # With a dealer of their own, returns leave a seed's fresh deals as they are.
        dealer = Dealer(Random(f"returns {self.seed}"))
        planned = self.length
        returned = 0
        shown: deque[_ShownDeal] = deque()
        while True:
            while shown and not shown[0].should_return:
                shown.popleft()
            deals_between = len(self.deals) - shown[0].deal.number if shown else 0
            deal = None if deals_between >= _SPACING else next(fresh, None)
            if deal:
                returns_left = _RETURNS
            elif deals_between:  # With no fresh deals left, one deal between is enough.
                old, returns_left = shown.popleft()
                deal = Deal.of_questions(reseated(old.questions, dealer), replay=True)
                returns_left -= 1
                returned += 1
            else:
                return
            still_to_return = sum(each.should_return for each in shown)
            self.length = planned + returned + still_to_return
            deal.of = self.length
            yield deal
            shown.append(_ShownDeal(deal, returns_left))

    def finish(self, *, complete: bool) -> list[Note]:
        # A card cannot put a wrong answer right, so with only those left, questions are offered.
        has_missed_cards = self.flash and any(missed_deals(self.app.log, [RatingQuestion]))
        waiting = self.offer_missed_deals(self.kinds, flash=has_missed_cards)
        phrases = self._score_by_kind()
        if self.brings_back:
            phrases += self._on_deals_left(waiting)
        return list(map(Note, phrases))

    def offer_missed_deals(
        self, kinds: tuple[QuestionKind, ...], *, flash: bool
    ) -> list[Questions]:
        """Offer to go through all the deals with a miss of some kinds, and return them."""
        waiting = list(MissedChoice(kinds=kinds, flash=flash).waiting(self.app.log))
        suggestion = Suggestion(
            Phrase("menu.mode.missed"),
            ("drill", "--missed", "--flash") if flash else ("drill", "--missed"),
            settings={"kinds": kinds, "next_spec": self.spec},
            offer=Phrase("report.go-through", n=len(waiting)),
        )
        self.offered = suggestion if waiting else None
        return waiting

    def _score_by_kind(self) -> list[Phrase]:
        """Split the score into values, winners and steps, if more than one of them was asked."""
        scores = []
        for kind in GRADED:
            if attempts := of_kind(self.attempts, kind):
                right = sum(attempt.correct for attempt in attempts)
                scores.append(self.app.tr(f"report.of.{kind.kind}", right=right, of=len(attempts)))
        if len(scores) < 2:
            return []
        return [Phrase("report.by-kind", scores=", ".join(scores).capitalize())]

    def _on_deals_left(self, waiting: list[Questions]) -> list[Phrase]:
        """Say how many of the deals that this run has asked are still to be put right."""
        asked = {hands_key(deal.table.hands.values()) for deal in self.deals if deal.attempts}
        count = sum(hands_key(first.table.hands.values()) in asked for first, *_ in waiting)
        return [Phrase("report.waits", n=count)] if count else []
