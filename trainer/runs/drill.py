"""Drills: random deals or missed ones, graded by the engine or as flash cards."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice

from trainer.game.deal_spec import DealSpec
from trainer.game.questions import GRADED, Question, QuestionKind, RatingQuestion, questions_about
from trainer.game.rulesets import Ruleset
from trainer.language.translator import Phrase
from trainer.learner import history
from trainer.learner.path import Suggestion
from trainer.runs.app import App
from trainer.runs.items import Deal, Note
from trainer.runs.mode import Mode

_RETURNS = 3  # How often one deal comes back in a run. Still missed, it waits for the next run.
_SPACING = 3  # How many other deals come before it does.

Questions = tuple[Question, ...]


class Drill(Mode):
    """A run of random deals, as questions or as flash cards."""

    name = "drill"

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
        self.length = spec.deals
        if flash:
            self.name, self.gives_hints = "flash", False

    def items(self) -> Iterator[Deal]:
        tables = self.spec.tables(self.dealer)
        deals = self._deals(questions_about(table, self.rules, self.kinds) for table in tables)
        return self._until_right(deals) if self.flash else deals

    def _deals(self, asked: Iterable[Questions], *, replay: bool = False) -> Iterator[Deal]:
        for questions in asked:
            table, rules = questions[0].table, questions[0].rules
            if self.flash:
                questions = (RatingQuestion(table, rules),)
            yield Deal(rules, table=table, questions=questions, of=self.length, replay=replay)

    def _until_right(self, fresh: Iterator[Deal]) -> Iterator[Deal]:
        """Bring back, a little later, each deal that was missed or needed a hint.

        A deal is looked at only when its turn comes, as a rating can be corrected until then.
        """
        planned, returned = self.length, 0
        shown: deque[tuple[Deal, int]] = deque()  # Each with the returns that it has left.
        while True:
            while shown and not _is_owed(*shown[0]):
                shown.popleft()
            ripe = shown and len(self.deals) - shown[0][0].number >= _SPACING
            deal, returns = None if ripe else next(fresh, None), _RETURNS
            if not deal and not shown:
                return
            if not deal:
                old, returns = shown.popleft()
                deal = Deal(old.rules, table=old.table, questions=old.questions, replay=True)
                returned, returns = returned + 1, returns - 1
            deal.of = self.length = planned + returned + sum(_is_owed(*each) for each in shown)
            yield deal
            shown.append((deal, returns))

    def score(self) -> Phrase | None:
        score = super().score()
        return Phrase("report.self-rated", **score.facts) if score and self.flash else score

    def finish(self, *, complete: bool) -> list[Note]:
        if self.missed_deals and not self.flash:
            self.offered = Suggestion(Phrase("menu.mode.missed"), ("drill", "--missed"))
        return []


def missed_deals(app: App, rules: Ruleset) -> Iterator[Deal]:
    """Yield the deals missed under some rules, the oldest first, to ask what was wrong."""
    for missed in history.missed_deals(app.log):
        if missed.rules == rules.code and (questions := tuple(missed.questions)):
            notes = [Note(Phrase("quiz.missed-before"), "note")]
            yield Deal(
                rules, notes=notes, table=questions[0].table, questions=questions, replay=True
            )


def _is_owed(deal: Deal, returns: int) -> bool:
    return returns > 0 and any(not attempt.correct or attempt.hinted for attempt in deal.attempts)


class MissedDeals(Drill):
    """A drill of the deals that were missed, each under the rules that it was asked under."""

    name = "missed"
    shows_seed = False

    def items(self) -> Iterator[Deal]:
        asked = list(islice(self._still_missed(), self.spec.deals))
        self.length = len(asked)
        return self._until_right(self._deals(asked, replay=True))

    def _still_missed(self) -> Iterator[Questions]:
        """Yield each deal's questions: the values that were wrong, the winner and the step."""
        for missed in filter(None, (deal.questions for deal in history.missed_deals(self.app.log))):
            table, rules = missed[0].table, missed[0].rules
            questions = questions_about(table, rules, self.kinds, [each.seat for each in missed])
            if self.spec.admits(table, rules) and set(questions) & set(missed):
                yield questions

    def score(self) -> Phrase | None:
        return super().score() if self.deals else None

    def finish(self, *, complete: bool) -> list[Note]:
        return [] if self.deals else [Note(Phrase("report.none-missed"))]
