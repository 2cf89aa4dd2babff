"""The search for one more mistake, a pick at a time."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from trainer.engine.showdown import judge
from trainer.tutor.accounts import Accounts, Pick, accounts_for
from trainer.tutor.odds import Mask, Odds
from trainer.tutor.tuning import ACCOUNTS, CLAIMS, RECALL
from trainer.tutor.wrong_rules import MOST_EDITS, WrongRule


@dataclass(frozen=True, eq=False)
class Inquiry:
    accounts: Accounts
    odds: Odds
    foretold: tuple[Mask, ...] = ()  # For each wrong pick, the suspects that had forecast it.
    claim: int | None = None  # The rule that has been shown to be the learner's.

    @property
    def claimed(self) -> WrongRule | None:
        return None if self.claim is None else self.accounts.rules[self.claim]

    @cached_property
    def leader(self) -> int | None:
        """The likeliest wrong rule."""
        return next(self.odds.ranked(self.accounts.all_rules), None)

    def suspect(self, chance: float) -> WrongRule | None:
        """The likeliest wrong rule, if it is so likely."""
        if self.leader is None or self.odds.chance(1 << self.leader) < chance:
            return None
        return self.accounts.rules[self.leader]

    def _has_proved(self) -> bool:
        """Whether the leader is near certain, and has forecast enough wrong picks."""
        rule = self.suspect(CLAIMS.certain)
        if not rule or self.leader is None:
            return False
        needed = CLAIMS.foretold_named if rule.edits[-1].mistake else CLAIMS.foretold
        return sum(mask >> self.leader & 1 for mask in self.foretold) >= needed


@lru_cache(maxsize=3)
def opening(base: WrongRule) -> Inquiry:
    accounts = accounts_for(base)
    return Inquiry(accounts, accounts.prior)


@lru_cache(maxsize=MOST_EDITS * RECALL.picks)
def _after(inquiry: Inquiry, pick: Pick) -> Inquiry:
    """Cached, so that going over the same picks and one more costs only that one."""
    accounts = inquiry.accounts
    forecast = accounts.forecast(pick.table.hands)
    odds = inquiry.odds.times(accounts.likelihoods(pick, forecast))
    if 0 < pick.step < len(judge(pick.table, accounts.base.truth).steps):
        odds = odds.times([(accounts.stopping_at(pick.step), ACCOUNTS.early_step_odds)])
    foretold = inquiry.foretold
    if pick.answer not in forecast.usual:
        expected = forecast.sure[pick.answer] | forecast.guessed.get(pick.answer, 0)
        foretold += (expected & inquiry.odds.at_least(CLAIMS.suspect),)
    after = Inquiry(accounts, odds, foretold, inquiry.claim)
    if after._has_proved():
        return replace(after, claim=after.leader)
    if after.claim is not None and odds.chance(1 << after.claim) < CLAIMS.suspect:
        return replace(after, claim=None)
    return after


def inquire(base: WrongRule, picks: list[Pick]) -> list[Inquiry]:
    """The inquiry before any of the picks, and after each."""
    stages = [opening(base)]
    for pick in picks:
        stages.append(_after(stages[-1], pick))
    return stages
