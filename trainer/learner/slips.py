"""How the latest answers went. The summary of a pass and the progress page both go by this."""

from typing import NamedTuple

from trainer.game.rulesets import Ruleset
from trainer.learner import history
from trainer.learner.skills import counting
from trainer.learner.tally import Tally
from trainer.store.log import Log
from trainer.tutor.observations import Observation

SEVERAL = 3  # Fewer slips than this are normal.

_LATEST_DEALS = 40  # These cover the longest exam.
_SHAKY_SHARE = 0.1  # Of the latest values, if they were wrong.


class Slips(NamedTuple):
    """The latest deals and values, going back no further than an exam whose pass stands."""

    deals: list[Observation]
    values: Tally | None  # It is None if there are too few to go by.

    @property
    def missed_deals(self) -> list[Observation]:
        """The deals that went wrong. A pick that only our own step faults is no slip."""
        return [deal for deal in self.deals if deal.without_house_rule.fault]

    @property
    def are_several(self) -> bool:
        return len(self.missed_deals) >= SEVERAL

    @property
    def is_sound(self) -> bool:
        return not self.are_several and not self.shaky_values

    @property
    def shaky_values(self) -> Tally | None:
        """The values, if enough of them were wrong to call counting a weakness."""
        values = self.values
        is_shaky = values and values.missed >= max(SEVERAL, _SHAKY_SHARE * len(values))
        return values if is_shaky else None


def latest_slips(log: Log, rules: Ruleset) -> Slips:
    exam = history.standing_pass(log, rules)
    after = history.sequence_before(log, exam) if exam else -1
    deals = history.observations(log, _LATEST_DEALS, after)
    return Slips([deal for deal in deals if deal.rules == rules], counting(log, after))
