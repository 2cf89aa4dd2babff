"""The ways in which a learner may find a hand's value, and what each of them expects."""

from collections.abc import Collection
from functools import cache

import numpy as np

from trainer.game.tiles import MAX_TOTAL, VALUES, Hand, miscounts_of
from trainer.tutor.inference.parameters import FAMILIAR, PRIOR
from trainer.tutor.inference.posterior import PARTIAL_SHARE, RATES, Floats, Forecast
from trainer.tutor.mistakes.value_mistakes import VALUE_MISTAKES

MISTAKES = dict(enumerate(VALUE_MISTAKES.values(), 1))
"""The value mistakes by their numbers. The right way is 0, and guessing comes last."""

GUESSING = len(MISTAKES) + 1
OUT_OF_RANGE = MAX_TOTAL + 1  # It stands for any answer that is larger than any total.


def value_prior(familiar: Collection[str]) -> Floats:
    mistakes = (
        PRIOR["named"] / len(MISTAKES) / 3 + FAMILIAR * (mistake.id in familiar)
        for mistake in MISTAKES.values()
    )
    return np.array([1 - PRIOR["named"], *mistakes, PRIOR["guess"]])


@cache
def value_forecast(hand: Hand) -> Forecast:
    meant = np.zeros((OUT_OF_RANGE + 1, GUESSING + 1))
    meant[hand.value, 0] = 1
    for number, mistake in MISTAKES.items():
        answers = list(mistake.answers(hand))
        meant[answers, number] = 1 / len(answers)
    meant[VALUES, GUESSING] = 1 / len(VALUES)
    misread = np.bincount([seen.value for seen in miscounts_of(hand)], minlength=len(meant))
    accidental = np.full(len(meant), 1 / len(meant))
    return Forecast(
        meant,
        1 - RATES,
        np.outer(misread / misread.sum(), RATES),
        accidental,
        np.full(len(meant), PARTIAL_SHARE),
    )
