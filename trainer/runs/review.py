"""A review: about five deals, which between them ask every skill that is due."""

from collections.abc import Iterator

from trainer.game.skills import BANDS, skills_of
from trainer.learner import reviews
from trainer.learner.skills import mastery
from trainer.runs.app import App
from trainer.runs.items import Deal
from trainer.runs.revision import Revision

_FEWEST_DEALS = 5


class Review(Revision):
    """It asks the due skills, then one missed deal, and then the least known skills."""

    name = "review"
    length = _FEWEST_DEALS

    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app, seed)
        due = reviews.due(app.log, self.rules, app.today)
        # Values come last, as the tables before them can ask for some.
        self.skills_to_ask = [skill for skill in reversed(skills_of(self.rules)) if skill in due]
        self._missed = self.missed_before(most=1)

    def items(self) -> Iterator[Deal]:
        while deal := self._next_deal():
            yield deal
            self.tick_off(deal)

    def _next_deal(self) -> Deal | None:
        if self.skills_to_ask:
            return self._deal_for(self.skills_to_ask.pop(0))
        if missed := next(self._missed, None):
            return missed
        if len(self.deals) < _FEWEST_DEALS:
            return self._deal_for(self._least_known_skill())
        return None

    def _deal_for(self, skill: str) -> Deal:
        if skill in BANDS:
            return self.deal_of_hand(self.fresh_hands(skill)[0])
        return self.deal_for_step(skill)

    def _least_known_skill(self) -> str:
        """Return the least known skill, if possible one that the latest deals did not ask."""
        skills = skills_of(self.rules)
        latest_deals = self.deals[-len(skills) // 2 :]
        just_asked = {skill for deal in latest_deals for skill in deal.skills}
        candidates = [skill for skill in skills if skill not in just_asked] or skills
        return min(candidates, key=lambda skill: mastery(self.app.log, skill, self.rules).known)
