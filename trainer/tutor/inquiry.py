"""The search for one more mistake, a pick at a time."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from itertools import islice
from operator import and_, or_
from typing import NamedTuple

from trainer.engine.rulesets import Ruleset
from trainer.engine.showdown import judge
from trainer.tutor.accounts import Accounts, Pick, accounts_for
from trainer.tutor.mistakes.wrong_rules import MOST_EDITS, WrongRule
from trainer.tutor.odds import Mask, Odds
from trainer.tutor.tuning import ACCOUNTS, CLAIMS, RECALL, SEARCH


class Trial(NamedTuple):
    """What one pick meant for the accounts. The last four sets are of rules."""

    pick: Pick
    missed: bool  # Whether it was one that the mistakes already known do not lead to.
    zones: Mask  # Those that its table lies in.
    failed: Mask  # They forecast a wrong pick, and another was made.
    explained: Mask = 0  # They forecast the wrong pick that was made.
    suspected: Mask = 0  # They were suspects before the pick.
    tested: Mask = 0  # They led by so much that the table could be a plain trap for them.


@dataclass(frozen=True, eq=False)
class Inquiry:
    accounts: Accounts
    odds: Odds
    trials: tuple[Trial, ...] = ()
    claim: int | None = None  # The rule that has been shown to be the learner's.

    @property
    def claimed(self) -> WrongRule | None:
        return None if self.claim is None else self.accounts.rules[self.claim]

    @cached_property
    def leader(self) -> int:
        """The likeliest wrong rule."""
        return next(self.odds.ranked(self.accounts.all_rules))

    @cached_property
    def front(self) -> Mask:
        """The leader and, once it is a suspect, the rules that are too like it to matter."""
        leader, accounts = self.leader, self.accounts
        if self.odds.chance(1 << leader) < 2 * CLAIMS.suspect:
            return 1 << leader
        rivals = islice(self.odds.ranked(accounts.all_rules), 1, 2 * SEARCH.suspects)
        return sum(
            (1 << rival for rival in rivals if accounts.are_alike(leader, rival)), 1 << leader
        )

    @property
    def is_worth_testing(self) -> bool:
        return self.odds.chance(self.front) >= CLAIMS.worth_testing

    @property
    def implicated(self) -> Mask:
        """The rules that would explain a wrong pick."""
        return reduce(or_, (trial.explained for trial in self.trials), 0)

    @cached_property
    def hits(self) -> list[Trial]:
        """The wrong picks that the leader explains."""
        return [trial for trial in self.trials if trial.explained >> self.leader & 1]

    @property
    def confining(self) -> Mask:
        """The zones that hold all those picks. The leader may be true only inside one of them."""
        return reduce(and_, (trial.zones for trial in self.hits), self.accounts.all_zones)

    @property
    def is_certain(self) -> bool:
        return self.odds.chance(self.front) >= CLAIMS.certain

    def has_proved(self) -> bool:
        shown = self.is_certain and self._has_foretold_enough() and self._needs_each_edit()
        return shown and self.keeps_its_word(self.leader)

    def _needs_each_edit(self) -> bool:
        rule = self.accounts.rules[self.leader]
        picks = [trial.pick for trial in self.hits]
        lesser = map(rule.without, rule.edits[len(self.accounts.base.edits) :])
        alone = (sum(p.answer not in each.picks(p.table) for p in picks) for each in lesser)
        return min(alone) >= CLAIMS.each_of_two

    def _has_foretold_enough(self) -> bool:
        foretold = sum(bool(trial.suspected & self.front) for trial in self.hits)
        tested = sum(trial.tested >> self.leader & 1 for trial in self.hits)
        named = self.accounts.rules[self.leader].edits[-1].mistake
        needed = CLAIMS.proof_if_named if named else CLAIMS.proof
        return foretold >= needed.foretold and tested >= needed.tested + self._doubts()

    def _doubts(self) -> int:
        """Signs that the leader is only near the learner's rule. Each asks for one more test."""
        rule = self.accounts.rules[self.leader]
        against = sum(
            trial.missed or trial.failed >> self.leader & 1
            for trial in self.trials
            if not trial.explained >> self.leader & 1
        )
        guesses = sum(_is_bare_guess(trial.pick, rule) for trial in self.hits)
        unexplained = min(max(against - CLAIMS.forgiven, 0), CLAIMS.most_doubts)
        return unexplained + (CLAIMS.guess_doubts if 2 * guesses > len(self.hits) else 0)

    def keeps_its_word(self, rule: int) -> bool:
        """Whether most of a rule's latest forecasts came true, from the first that did."""
        came_true = [
            bool(trial.explained >> rule & 1)
            for trial in self.trials
            if (trial.explained | trial.failed) >> rule & 1
        ]
        latest = came_true[came_true.index(True) :][-CLAIMS.record :] if any(came_true) else [False]
        return sum(latest) >= CLAIMS.reliable * len(latest)


def _stops_early(pick: Pick, rules: Ruleset) -> bool:
    return 0 < pick.step < len(judge(pick.table, rules).steps)


def _is_bare_guess(pick: Pick, rule: WrongRule) -> bool:
    """A guess fits many picks, so it proves less, unless the step named is where the rule stops."""
    borne_out = pick.step == len(rule.steps) and _stops_early(pick, rule.truth)
    return len(rule.picks(pick.table)) > 1 and not borne_out


@lru_cache(maxsize=3)
def opening(base: WrongRule) -> Inquiry:
    accounts = accounts_for(base)
    return Inquiry(accounts, accounts.prior)


@lru_cache(maxsize=MOST_EDITS * RECALL.picks)
def _after(before: Inquiry, pick: Pick) -> Inquiry:
    """Cached, so that going over the same picks and one more costs only that one."""
    accounts, claim = before.accounts, before.claim
    forecast = accounts.forecast(pick.table.hands)
    odds = before.odds.times(accounts.likelihoods(pick, forecast))
    if _stops_early(pick, accounts.base.truth):
        stopping = accounts.stopping_at(pick.step), ACCOUNTS.early_step_odds
        odds = odds.times([stopping, (accounts.guessing, ACCOUNTS.early_step_odds_if_guessing)])
    failed = forecast.erring(forecast.sure) & ~forecast.sure[pick.answer]
    trial = Trial(pick, pick.answer not in forecast.usual, forecast.zones, failed)
    if trial.missed:
        tested = before.front if before.is_worth_testing else 0
        trial = trial._replace(
            explained=forecast.sure[pick.answer] | forecast.guessed.get(pick.answer, 0),
            suspected=before.odds.at_least(CLAIMS.suspect) | tested,
            tested=tested,
        )
    after = Inquiry(accounts, odds, (*before.trials, trial), claim)
    # Only a wrong pick changes a claim. Right ones clear it, which is for the diagnosis to see.
    if claim is not None and not trial.missed:
        return after
    if after.has_proved():
        return replace(after, claim=after.leader)
    if claim is not None and not after.keeps_its_word(claim):
        return replace(after, claim=None)
    return after


def inquire(base: WrongRule, picks: list[Pick]) -> list[Inquiry]:
    """The inquiry before any of the picks, and after each."""
    stages = [opening(base)]
    for pick in picks:
        stages.append(_after(stages[-1], pick))
    return stages
