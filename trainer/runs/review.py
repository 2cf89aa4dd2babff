"""A review: about five small deals, which between them ask every skill that is due."""

from collections.abc import Iterator
from itertools import islice

from trainer.game.attempts import Attempt
from trainer.game.questions import ValueQuestion, WinnerQuestion, questions_about
from trainer.game.skills import BANDS, CROWD, CROWDED, band_of, hands_in
from trainer.game.tiles import Table
from trainer.learner import reviews
from trainer.learner.skills import mastery
from trainer.runs import follow_up
from trainer.runs.app import App
from trainer.runs.drill import missed_deals
from trainer.runs.items import Deal, Note
from trainer.runs.mode import Mode

DEALS = 5
_PLAYERS = 3


class Review(Mode):
    """A short run that is planned in advance, so it needs no tutor."""

    name = "review"

    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app, seed)
        due = reviews.due(app.log, self.rules, app.today)
        self._bands = [band for band in reversed(BANDS) if band in due]  # The rarest first.
        self._planned = [self._deal(table) for table in self._tables(due)]
        self._planned += [self._deal(self.dealer.lone(hands_in(band))) for band in [*self._bands]]
        self._planned += islice(missed_deals(app, self.rules), 1)
        self.length = len(self._planned)

    def _tables(self, due: list[str]) -> Iterator[Table]:
        """Yield a table for each outcome that is due, and then for the least known."""
        log, rules = self.app.log, self.rules
        ranked = sorted(rules.outcomes, key=lambda o: (o not in due, mastery(log, o, rules).known))
        outcomes = ranked[: max(DEALS, len(set(ranked) & set(due)))]
        self.dealer.rng.shuffle(outcomes)
        crowd_is_owed = CROWDED in due
        for outcome in outcomes:
            table = self.dealer.deal_at_most(CROWD if crowd_is_owed else _PLAYERS, outcome)
            crowd_is_owed &= table.players < CROWD
            yield table
        if crowd_is_owed:
            yield self.dealer.deal(CROWD)

    def _deal(self, table: Table) -> Deal:
        """Ask for the winner and, first, for one value if the table has a band that is owed."""
        seats = [
            s for band in self._bands for s, hand in table.hands.items() if band_of(hand) == band
        ]
        if seats:
            self._bands.remove(band_of(table.hands[seats[0]]))
        questions = questions_about(table, self.rules, (ValueQuestion, WinnerQuestion), seats[:1])
        return Deal(self.rules, table=table, questions=questions)

    def items(self) -> Iterator[Deal]:
        for deal in self._planned:
            deal.of = self.length
            yield deal

    def answered(self, attempt: Attempt) -> list[Note]:
        return follow_up.retrace(self.deals[-1], attempt)
