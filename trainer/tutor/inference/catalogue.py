"""The wrong rules that the tutor considers under some rules, each with its prior."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from trainer.game.rulesets import Ruleset
from trainer.tutor.inference.duels import Integers, duels_under
from trainer.tutor.inference.hypotheses import Hypotheses, rank
from trainer.tutor.inference.parameters import FAMILIAR, PRIOR, UNLISTED_ERRORS, Scope
from trainer.tutor.inference.posterior import TRUE_RULE, Floats
from trainer.tutor.mistakes.edits import KINDS, Edit
from trainer.tutor.mistakes.wrong_rules import WrongRule, named_rules

_SAMPLED_DUELS = 800  # For each outcome, to estimate how often each rule errs.
_LEAST_RATIO = 0.1  # A rule is taken to err at least this share as often as one that matters.


class Catalogue:
    """Distinct wrong rules, after the true one. Those that judge alike pool their priors.

    Two edits that both come down to comparing totals get one number:

    >>> from trainer import PRESETS
    >>> from trainer.tutor.mistakes.wrong_rules import find_edit
    >>> truth = PRESETS["standard"]
    >>> catalogue = Catalogue(truth, Scope(matters=0.01))
    >>> catalogue.add(WrongRule(truth), prior=0.5)
    0
    >>> for edit_id in ("highest-total-wins", "replace value total most"):
    ...     catalogue.add(WrongRule(truth, (find_edit(truth, edit_id),)), prior=0.1)
    1
    1
    >>> hypotheses, prior = catalogue.hypotheses()
    >>> hypotheses.ranks.shape
    (378, 2)
    >>> prior[: hypotheses.listed].tolist()
    [0.5, 0.2]
    """

    def __init__(self, truth: Ruleset, scope: Scope) -> None:
        self.truth = truth
        self.scope = scope
        # A rule's number is its place in each of these three lists.
        self.rules: list[WrongRule] = []
        self._ranks: list[Integers] = []  # Each is [hand].
        self._priors: list[float] = []
        self._numbers: dict[object, int] = {}  # By how a rule behaves.

    def copy(self) -> "Catalogue":
        copy = Catalogue(self.truth, self.scope)
        copy.rules = list(self.rules)
        copy._ranks = list(self._ranks)
        copy._priors = list(self._priors)
        copy._numbers = dict(self._numbers)
        return copy

    def add(self, rule: WrongRule, prior: float) -> int:
        """Add a rule, or add to the prior of one that behaves the same, and return its number."""
        is_of_house_rule = any(edit.is_of_house_rule(self.truth) for edit in rule.edits)
        if is_of_house_rule and not self.scope.house_rule:
            prior = 0  # It keeps a number, as the learner may have a finding about it.
        ranks = rank(rule.steps)
        behaviour: tuple[object, ...] = (ranks.tobytes(),)
        if rule.depends_on_seats:
            # Its ranks do not show all that it does, so its edits must tell it from the others.
            behaviour += tuple(edit.id for edit in rule.edits)

        if behaviour not in self._numbers:
            self._numbers[behaviour] = len(self.rules)
            self.rules.append(rule)
            self._ranks.append(ranks)
            self._priors.append(prior)
            return self._numbers[behaviour]
        number = self._numbers[behaviour]
        # An edit that changes no verdict must not make the true rule any likelier.
        if number != TRUE_RULE:
            self._priors[number] += prior
        return number

    def add_all(self, edits: Iterable[Sequence[Edit]], prior: float) -> None:
        """Make a rule of each group of edits, and share a prior evenly among the coherent ones."""
        rules = [WrongRule(self.truth, tuple(group)) for group in edits]
        coherent = [rule for rule in rules if rule.is_coherent]
        for rule in coherent:
            self.add(rule, prior / len(coherent))

    def discount_rare(self) -> None:
        """Cut the prior of each rule that hardly ever misjudges a real table."""
        error_rates = self._error_rates()
        for number, rule in enumerate(self.rules):
            if all(edit.is_named for edit in rule.edits):
                continue
            error_rate = (
                _error_rate_by_seats(rule) if rule.depends_on_seats else error_rates[number]
            )
            self._priors[number] *= self._relevance(error_rate)

    def _error_rates(self) -> Floats:
        """Estimate how many pairs each rule's ranking misjudges at a real table, as [rule]."""
        duels = duels_under(self.truth)
        ranks = np.stack(self._ranks, axis=1)  # [hand, rule]
        rng = np.random.default_rng(0)  # The priors must be the same in every run.
        error_rates = np.zeros(len(self.rules))
        # Each outcome is sampled apart, as one sample of all pairs would miss the rare ones.
        for outcome in self.truth.outcomes:
            sample = duels.sample(rng, outcome, _SAMPLED_DUELS)
            misjudged = duels.misjudged(ranks, sample)  # [sampled pair, rule]
            error_rates += (
                misjudged.sum(axis=0, dtype=np.int16) / _SAMPLED_DUELS * duels.frequency(outcome)
            )
        return error_rates

    def _relevance(self, error_rate: float) -> float:
        """Return the share of its prior that a rule keeps, from a hundredth to all of it.

        >>> from trainer import PRESETS
        >>> catalogue = Catalogue(PRESETS["standard"], Scope(matters=0.01))
        >>> [round(catalogue._relevance(rate), 2) for rate in (0, 0.005, 0.01, 0.5)]
        [0.01, 0.25, 1.0, 1.0]
        """
        ratio = min(max(error_rate / self.scope.matters, _LEAST_RATIO), 1)
        return float(ratio) ** 2

    def hypotheses(self) -> tuple[Hypotheses, Floats]:
        """Return these rules, the unlisted ones and guessing, with their prior as [rule]."""
        by_seats = {number: rule for number, rule in enumerate(self.rules) if rule.depends_on_seats}
        ranks = np.stack(self._ranks, axis=1)  # [hand, listed rule]
        hypotheses = Hypotheses(self.truth, ranks, by_seats, may_draw=self.truth.can_draw)

        relevances = []  # [unlisted rule]
        for outcome in self.truth.outcomes:
            error_rate = UNLISTED_ERRORS * hypotheses.duels.frequency(outcome)
            relevances.append(self._relevance(error_rate))
        relevances.append(1)  # The last one errs at crowded tables, which always matter.
        shares = np.array(relevances) / len(hypotheses.unlisted)
        unlisted_priors = PRIOR["unlisted"] * shares
        return hypotheses, np.array([*self._priors, *unlisted_priors, PRIOR["guess"]])


def _error_rate_by_seats(rule: WrongRule) -> float:
    """Estimate the error rate of a rule about seats, as half the tables that get to its step."""
    truth = rule.truth
    (step,) = rule.edits[0].before
    earlier_steps = truth.ids[: truth.steps.index(step)]
    later_outcomes = set(truth.outcomes) - set(earlier_steps)
    # A set's order varies between runs, and with it the last digits of a sum.
    return sum(duels_under(truth).frequency(each) for each in sorted(later_outcomes)) / 2


def _generated(truth: Ruleset) -> Iterator[Edit]:
    for make in KINDS.values():
        yield from make(truth)


@lru_cache(maxsize=4)
def _for_anyone(truth: Ruleset, scope: Scope) -> Catalogue:
    """Return the catalogue for a learner of whom nothing is known. Copy it before changing it."""
    catalogue = Catalogue(truth, scope)
    named = [rule.edits[0] for rule in named_rules(truth).values()]
    catalogue.add(WrongRule(truth), PRIOR["none"])
    # Of the edits that judge alike, the first is kept, so the named ones must come first.
    catalogue.add_all(([edit] for edit in named), PRIOR["named"])
    catalogue.add_all(([edit] for edit in _generated(truth)), PRIOR["generated"])
    catalogue.discount_rare()
    catalogue.add_all(combinations(named, 2), PRIOR["pair"])
    return catalogue


def catalogue_for(
    truth: Ruleset, scope: Scope, past_edits: Iterable[Edit], open_edits: Sequence[Edit]
) -> Catalogue:
    """Return the catalogue for a learner who has had some mistakes, and has yet to mend some.

    Anyone may make two common mistakes. Other pairs are reached once one of the two is known.
    """
    catalogue = _for_anyone(truth, scope).copy()
    second_edits = [rule.edits[0] for rule in catalogue.rules if len(rule.edits) == 1]
    for edit in past_edits:
        catalogue.add(WrongRule(truth, (edit,)), FAMILIAR)
    if WrongRule(truth, tuple(open_edits)).depends_on_seats:
        # Such a rule is played seat by seat, and not looked up, so it is paired with fewer.
        second_edits = [edit for edit in second_edits if edit.is_named]
    if len(open_edits) == 1:
        catalogue.add_all(([*open_edits, edit] for edit in second_edits), FAMILIAR)
    elif len(open_edits) > 1:
        catalogue.add_all([open_edits], FAMILIAR)
    return catalogue
