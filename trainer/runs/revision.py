"""What practice and a review share: skills that must be asked, and deals that were missed."""

from collections.abc import Iterator
from itertools import islice

from trainer.game.attempts import Attempt
from trainer.game.dealing import hands_key
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.game.skills import CROWD, CROWDED, band_of, hands_in
from trainer.game.tiles import Hand, Table
from trainer.language.translator import Phrase
from trainer.learner import history
from trainer.learner.missed import Questions, missed_deals, reseated
from trainer.runs import follow_up
from trainer.runs.app import App
from trainer.runs.items import Deal, Note
from trainer.runs.mode import Mode

_PLAYERS = 3  # At a table that the tutor has not chosen.
_HANDS_A_BAND = 8  # So many are offered, to choose one lone hand from.


class Revision(Mode):
    """A run that chooses its deals from what the learner has done before."""

    def __init__(self, app: App, seed: int | None) -> None:
        super().__init__(app, seed)
        self.skills_to_ask: list[str] = []  # In order. One is dropped once any deal has asked it.

    def tick_off(self, deal: Deal) -> None:
        self.skills_to_ask = [skill for skill in self.skills_to_ask if skill not in deal.skills]

    def answered(self, attempt: Attempt) -> list[Note]:
        return follow_up.after_answer(self.deals[-1], attempt)

    def deal_for_step(self, skill: str) -> Deal:
        """Deal a table that a step decides, or a crowded one.

        If a hand on it is in a band of totals that is still to be asked, its value is asked too.
        """
        if skill == CROWDED:
            table = self.dealer.deal(CROWD)
        else:
            table = self.dealer.deal_at_most(_PLAYERS, skill)
        seats = [seat for seat, hand in table.hands.items() if band_of(hand) in self.skills_to_ask]
        return Deal.of_winner(table, self.rules, seats[:1])

    def deal_of_hand(self, hand: Hand) -> Deal:
        return Deal.of_winner(self.dealer.seat([hand]), self.rules, [1])

    def fresh_hands(self, band: str) -> list[Hand]:
        """Return a few hands of a band that were not lately asked or, if all were, any one."""
        rng = self.dealer.rng
        now = self.app.clock.now()
        every_hand = hands_in(band)
        fresh = (
            hand
            for hand in rng.sample(every_hand, len(every_hand))
            if not history.has_met(self.app.log, ValueQuestion(Table((hand,)), seat=1), now)
        )
        return list(islice(fresh, _HANDS_A_BAND)) or [rng.choice(every_hand)]

    def missed_before(self, most: int) -> Iterator[Deal]:
        """Yield a few deals that earlier runs missed under these rules, the longest waiting first.

        None of them has been dealt in this run, so none follows itself.
        """
        for questions in islice(filter(self._may_return, missed_deals(self.app.log)), most):
            deal = Deal.of_questions(reseated(questions, self.dealer), replay=True)
            deal.notes = [Note(Phrase("quiz.missed-before"), "note")]
            deal.checks_values_after_miss = isinstance(deal.questions[-1], WinnerQuestion)
            yield deal

    def _may_return(self, questions: Questions) -> bool:
        first = questions[0]
        dealt = {hands_key(deal.table.hands.values()) for deal in self.deals}
        return first.rules == self.rules and hands_key(first.table.hands.values()) not in dealt
