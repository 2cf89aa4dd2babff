"""Whether a learner's wrong picks are right under the rules of another table."""

from collections.abc import Sequence
from math import prod

from trainer.game.causes import is_miscount
from trainer.game.questions import NOBODY
from trainer.game.rulesets import PRESETS
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation

_ACCIDENT = 0.03  # The weight of a pick that some rules do not explain.
_BETTER = 500  # A preset must fit so many times better than the rules in use: two picks' worth.
_MOST_UNEXPLAINED = 0.1  # As a share of the picks.


def fitting_preset(observations: Sequence[Observation], theirs: WrongRule) -> str | None:
    """Return the preset that explains some picks nearly as well as the learner's own rule does."""
    picks = [each for each in observations if each.pick is not None and not is_miscount(each.cause)]

    def weight(rule: WrongRule, seen: Observation) -> float:
        """Weigh one pick. Where the rule would draw, a draw fits, and so does any level seat."""
        seats = rule.verdict(seen.table).winners
        if seen.pick in seats:
            return 1 / len(seats)
        if seen.pick == NOBODY and len(seats) > 1:
            return 1
        return _ACCIDENT

    def weights(rule: WrongRule) -> list[float]:
        return [weight(rule, each) for each in picks]

    fits = {name: weights(WrongRule(rules)) for name, rules in PRESETS.items()}
    best = max(fits, key=lambda name: prod(fits[name]))
    best_fit = prod(fits[best])
    fit_of_rules_in_use = prod(weights(WrongRule(theirs.truth)))
    fit_of_their_rule = prod(weights(theirs))

    beats_rules_in_use = best_fit >= _BETTER * fit_of_rules_in_use
    is_within_one_accident = best_fit >= _ACCIDENT * fit_of_their_rule
    explains_most_picks = fits[best].count(_ACCIDENT) <= _MOST_UNEXPLAINED * len(picks)
    if beats_rules_in_use and is_within_one_accident and explains_most_picks:
        return best
    return None
