"""The ways in which a learner may find a hand's value, and what each of them expects."""

from collections.abc import Collection
from functools import cache

import numpy as np

from trainer.game.tiles import MAX_TOTAL, VALUES, Hand, miscounts_of
from trainer.tutor.inference.parameters import FAMILIAR, PRIOR
from trainer.tutor.inference.posterior import PARTIAL_SHARE, RATES, TRUE_RULE, Floats, Forecast
from trainer.tutor.mistakes.value_mistakes import VALUE_MISTAKES

MISTAKES = dict(enumerate(VALUE_MISTAKES.values(), 1))
"""The value mistakes by their places on the rule axis. The right way is 0, and guessing is last."""

GUESSING = len(MISTAKES) + 1
OUT_OF_RANGE = MAX_TOTAL + 1  # It stands for any answer that is larger than any total.

_RULE_COUNT = GUESSING + 1
_ANSWER_COUNT = OUT_OF_RANGE + 1
_TIMES_RARER = 3  # The value mistakes together are so much rarer than the named wrong rules.


def value_prior(familiar: Collection[str]) -> Floats:
    """Return the prior of each way, as [rule], given the ids of the learner's past mistakes.

    >>> value_prior(["gives-the-total"]).round(3).tolist()
    [0.83, 0.039, 0.009, 0.009, 0.009, 0.009, 0.009, 0.01]
    """
    priors = [1 - PRIOR["named"]]
    for mistake in MISTAKES.values():
        prior = PRIOR["named"] / len(MISTAKES) / _TIMES_RARER
        if mistake.id in familiar:
            prior += FAMILIAR
        priors.append(prior)
    priors.append(PRIOR["guess"])
    return np.array(priors)


@cache
def value_forecast(hand: Hand) -> Forecast:
    """Forecast the answer to "What is this hand's value?".

    A total of 13 is worth 3. Rule 1 gives the total, and a miscount by a pip gives 2 or 4.

    >>> from trainer import parse_hand
    >>> forecast = value_forecast(parse_hand("3|4 2|4"))
    >>> forecast.meant.shape
    (25, 8)
    >>> np.flatnonzero(forecast.meant[:, TRUE_RULE]).tolist()
    [3]
    >>> np.flatnonzero(forecast.meant[:, 1]).tolist()
    [13]
    >>> np.flatnonzero(forecast.miscounted.any(axis=1)).tolist()
    [2, 4]
    """
    meant = np.zeros((_ANSWER_COUNT, _RULE_COUNT))
    meant[hand.value, TRUE_RULE] = 1
    for number, mistake in MISTAKES.items():
        answers = list(mistake.answers(hand))
        meant[answers, number] = 1 / len(answers)
    meant[VALUES, GUESSING] = 1 / len(VALUES)

    miscounted_values = [seen.value for seen in miscounts_of(hand)]
    ways_to_miscount = np.bincount(miscounted_values, minlength=_ANSWER_COUNT)  # [answer]
    return Forecast(
        meant=meant,
        unchanged=1 - RATES,
        miscounted=np.outer(ways_to_miscount / ways_to_miscount.sum(), RATES),
        accidental=np.full(_ANSWER_COUNT, 1 / _ANSWER_COUNT),
        partly_followed=np.full(_ANSWER_COUNT, PARTIAL_SHARE),
    )
