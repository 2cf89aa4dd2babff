"""Bayes' rule over hypotheses, each a rule, a steadiness and a miscount rate.

The same class serves for wrong rules, for value mistakes and for finding a table's rules. Rule 0
is always the true one.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.tutor.inference.parameters import ACCIDENT, DRIFT, LEARNS, MISCOUNT_RATES, STEADINESS

Floats = NDArray[np.floating]
RATES = np.array(list(MISCOUNT_RATES))
STEADY, WAVERING, PARTIAL = range(len(STEADINESS))
PARTIAL_SHARE = list(STEADINESS)[PARTIAL]


class Forecast(NamedTuple):
    """What each rule and each miscount rate lead to, for one question."""

    meant: Floats  # [answer, rule]: the chance that the rule gives the answer.
    kept: Floats  # [rate]: the chance that no miscount changes the answer.
    astray: Floats  # [answer, rate]: the chance that a miscount leads to the answer.
    accidental: Floats  # [answer]: the chance that an accident lands on the answer.
    recalled: Floats  # [answer]: the chance that a partial rule which gives it applies here.


class Posterior:
    """A probability for each hypothesis, in an array of [rule, steadiness, miscount rate]."""

    def __init__(self, prior: Floats, steadiness: Mapping[float, float] = STEADINESS) -> None:
        self._steadiness = np.array(list(steadiness), dtype=float)
        shares = np.outer(list(steadiness.values()), list(MISCOUNT_RATES.values()))
        self._prior = (prior / prior.sum())[:, None, None] * shares
        self.chances = self._prior

    @property
    def by_rule(self) -> Floats:
        return np.asarray(self.chances.sum(axis=(1, 2)))

    @property
    def nameable(self) -> Floats:
        """For each rule, the chance that it is followed steadily or at least sometimes."""
        return np.asarray(self.chances[:, :PARTIAL].sum(axis=(1, 2)))

    @property
    def by_rate(self) -> Floats:
        return np.asarray(self.chances.sum(axis=(0, 1)))

    def update(self, forecast: Forecast, answer: int) -> None:
        """Weigh each hypothesis by the chance that it gives this answer."""
        meant, followed = forecast.meant, self._followed(forecast.recalled)
        by_own_rule = np.outer(meant[answer], followed[answer])
        by_true_rule = meant[answer, 0] * meant.T @ (1 - followed)
        intended = by_own_rule + by_true_rule
        counted = intended[:, :, None] * forecast.kept + forecast.astray[answer]
        anything = forecast.kept + forecast.astray.sum(axis=0)
        chances = self.chances * (
            (1 - ACCIDENT) * counted + ACCIDENT * forecast.accidental[answer] * anything
        )
        self.chances = chances / chances.sum()

    def _followed(self, recalled: Floats) -> Floats:
        """Return the chance that a rule is followed, by the answer that it gives and steadiness."""
        followed = np.tile(self._steadiness, (*recalled.shape, 1))
        followed[..., PARTIAL:] = recalled[..., None]
        return followed

    def advance(self, *, corrected: bool) -> None:
        """Let time pass between two answers. A learner who was just corrected may learn."""
        learning = LEARNS if corrected else 0
        chances = (1 - learning) * self.chances
        chances[0] += learning * self.chances.sum(axis=0)
        self.chances = (1 - DRIFT) * chances + DRIFT * self._prior

    def information(self, forecasts: list[Forecast]) -> Floats:
        """Return how much each question's answer is expected to tell, in nats.

        Rules that mean the same answer are pooled, and the miscount rate is taken at its mean.
        """
        meant, kept, astray, accidental, recalled = (
            np.array(part) for part in zip(*forecasts, strict=True)
        )
        rates, steadiness = self.by_rate, self._followed(recalled)[..., None]
        # The axes are: question, answer meant, steadiness and, from `intended` on, answer given.
        by_steadiness = self.chances.sum(axis=2).astype(meant.dtype)
        weights = meant @ by_steadiness
        own, true = np.eye(meant.shape[1])[:, None, :], meant[:, None, None, :, 0]
        intended = steadiness * own + (1 - steadiness) * true
        counted = intended * (kept @ rates)[:, None, None, None] + (astray @ rates)[:, None, None]
        given = (1 - ACCIDENT) * counted + ACCIDENT * accidental[:, None, None]
        overall = (weights[..., None] * given).sum(axis=(1, 2))
        pooled = _entropy(overall) - (weights * _entropy(given)).sum(axis=(1, 2))
        # Which seat a rule that guesses happens to mean is no news about the learner.
        guessing = -np.log(np.einsum("qar,qar->qr", meant, meant))
        return np.asarray(pooled - guessing @ (by_steadiness @ self._steadiness) * (kept @ rates))


def _entropy(chances: Floats) -> Floats:
    return np.asarray(-(chances * np.log(np.where(chances > 0, chances, 1))).sum(axis=-1))
