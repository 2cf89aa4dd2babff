"""The wrong rules that the tutor considers under some rules, each with its prior."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from trainer.game.rulesets import Ruleset
from trainer.tutor.inference.duels import Integers, duels_under
from trainer.tutor.inference.hypotheses import Hypotheses, rank
from trainer.tutor.inference.parameters import FAMILIAR, PRIOR, UNLISTED_ERRORS, Scope
from trainer.tutor.inference.posterior import Floats
from trainer.tutor.mistakes.edits import KINDS, Edit
from trainer.tutor.mistakes.wrong_rules import WrongRule, named_rules

_SAMPLED_DUELS = 800  # For each outcome, to estimate how often each rule errs.


class Catalogue:
    """Distinct wrong rules, after the true one. Those that judge alike pool their priors."""

    def __init__(self, truth: Ruleset, scope: Scope) -> None:
        self.truth = truth
        self.scope = scope
        self.rules: list[WrongRule] = []
        self._ranks: list[Integers] = []
        self._priors: list[float] = []
        self._numbers: dict[object, int] = {}  # By how a rule behaves.

    def copy(self) -> "Catalogue":
        copy = Catalogue(self.truth, self.scope)
        copy.rules, copy._ranks, copy._priors = [*self.rules], [*self._ranks], [*self._priors]
        copy._numbers = dict(self._numbers)
        return copy

    def add(self, rule: WrongRule, prior: float) -> int:
        """Add a rule, or add to the prior of one that behaves the same, and return its number."""
        ranks = rank(rule.steps)
        behaviour = ranks.tobytes(), *(edit.id for edit in rule.edits if rule.depends_on_seats)
        number = self._numbers.setdefault(behaviour, len(self.rules))
        if number == len(self.rules):
            self.rules.append(rule)
            self._ranks.append(ranks)
            self._priors.append(prior)
        elif number:
            self._priors[number] += prior
        return number

    def add_all(self, edits: Iterable[Sequence[Edit]], prior: float) -> None:
        """Share a prior evenly among the rules that these edits make."""
        rules = [rule for each in edits if (rule := WrongRule(self.truth, tuple(each))).is_coherent]
        for rule in rules:
            self.add(rule, prior / len(rules))

    def discount_rare(self) -> None:
        """Cut the prior of each rule that hardly ever misjudges a real table."""
        duels, ranks = duels_under(self.truth), np.stack(self._ranks, axis=1)
        rng = np.random.default_rng(0)
        error_rates = sum(
            duels.misjudged(ranks, duels.sample(rng, outcome, _SAMPLED_DUELS)).mean(axis=0)
            * duels.frequency(outcome)
            for outcome in self.truth.outcomes
        )
        for number, (rule, rate) in enumerate(zip(self.rules, np.array(error_rates), strict=True)):
            if rule.depends_on_seats:
                rate = _share_reaching(rule)
            if any(map(self._may_be_discounted, rule.edits)):
                self._priors[number] *= self._relevance(rate)

    def _may_be_discounted(self, edit: Edit) -> bool:
        return not edit.is_named or edit.id in self.scope.minor_mistakes

    def _relevance(self, error_rate: float) -> float:
        """Return the share of its prior that a rule keeps, from a hundredth to all of it."""
        return float(np.clip(error_rate / self.scope.matters, 0.1, 1)) ** 2

    def hypotheses(self) -> tuple[Hypotheses, Floats]:
        """Return these rules and their rivals, with the prior of each."""
        by_seats = {n: rule for n, rule in enumerate(self.rules) if rule.depends_on_seats}
        ranks = np.stack(self._ranks, axis=1)
        made = Hypotheses(self.truth, ranks, by_seats, may_draw=self.truth.can_draw)
        error_rates = [UNLISTED_ERRORS * made.duels.frequency(o) for o in self.truth.outcomes]
        unlisted = np.array([*map(self._relevance, error_rates), 1]) / len(made.unlisted)
        return made, np.array([*self._priors, *(PRIOR["unlisted"] * unlisted), PRIOR["guess"]])


def _share_reaching(rule: WrongRule) -> float:
    """Estimate the error rate of a rule about seats, as half the tables that get to its step."""
    truth = rule.truth
    (step,) = rule.edits[0].before
    later = set(truth.outcomes) - set(truth.ids[: truth.steps.index(step)])
    return sum(duels_under(truth).frequency(each) for each in sorted(later)) / 2


def _generated(truth: Ruleset) -> Iterator[Edit]:
    for make in KINDS.values():
        yield from make(truth)


@lru_cache(maxsize=4)
def _for_anyone(truth: Ruleset, scope: Scope) -> Catalogue:
    catalogue = Catalogue(truth, scope)
    named = [rule.edits[0] for rule in named_rules(truth).values()]
    catalogue.add(WrongRule(truth), PRIOR["none"])
    catalogue.add_all(([edit] for edit in named), PRIOR["named"])
    catalogue.add_all(([edit] for edit in _generated(truth)), PRIOR["generated"])
    catalogue.discount_rare()
    catalogue.add_all(combinations(named, 2), PRIOR["pair"])
    return catalogue


def catalogue_for(
    truth: Ruleset, scope: Scope, familiar: Iterable[Edit], held: Sequence[Edit]
) -> Catalogue:
    """Return the catalogue for a learner who has had some mistakes, and now holds some.

    Anyone may hold two common mistakes. Other pairs are reached once one of the two is known.
    """
    catalogue = _for_anyone(truth, scope).copy()
    singles = [rule.edits[0] for rule in catalogue.rules if len(rule.edits) == 1]
    for edit in familiar:
        catalogue.add(WrongRule(truth, (edit,)), FAMILIAR)
    if WrongRule(truth, tuple(held)).depends_on_seats:
        # Such a rule is played seat by seat, and not looked up, so it is paired with fewer.
        singles = [edit for edit in singles if edit.is_named]
    if len(held) == 1:
        catalogue.add_all(([*held, edit] for edit in singles), FAMILIAR)
    elif held:
        catalogue.add_all([held], FAMILIAR)
    return catalogue
