"""Whether a learner's wrong picks are right under the rules of another table."""

from collections.abc import Sequence
from math import prod

from trainer.game.rulesets import PRESETS
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation

_ACCIDENT = (
    0.03  # The weight of a pick that some rules do not explain, against 1 for one that they do.
)
_BETTER = 500  # A preset must fit so many times better than the rules in use: two picks' worth.
_MOST_UNEXPLAINED = 0.1  # As a share of the picks.


def fitting_preset(observations: Sequence[Observation], theirs: WrongRule) -> str | None:
    """Return the preset that explains some picks nearly as well as the learner's own rule does."""
    picks = [each for each in observations if each.pick is not None and not each.miscounted]

    def weights(rule: WrongRule) -> list[float]:
        """Weigh each pick. Where the rule would draw, any of the level seats fits."""
        fitting = ({*rule.verdict(each.table).winners} for each in picks)
        return [
            1 / len(seats)
            if each.pick in seats
            else 1
            if not each.pick and len(seats) > 1
            else _ACCIDENT
            for each, seats in zip(picks, fitting, strict=True)
        ]

    fits = {name: weights(WrongRule(rules)) for name, rules in PRESETS.items()}
    best = max(fits, key=lambda name: prod(fits[name]))
    bar = max(_BETTER * prod(weights(WrongRule(theirs.truth))), _ACCIDENT * prod(weights(theirs)))
    explained = fits[best].count(_ACCIDENT) <= _MOST_UNEXPLAINED * len(picks)
    return best if explained and prod(fits[best]) >= bar else None
