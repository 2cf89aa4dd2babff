"""Bayes' rule over hypotheses, each a rule, a steadiness and a miscount rate.

The same class serves for wrong rules, for value mistakes and for finding a table's rules. Rule 0
is always the true one.

The model has a learner reach an answer in three stages:

1. They mean the answer of their own rule or, if they do not follow it this time, of the true one.
2. A miscount may lead them to another answer.
3. An accident, such as a wrong key, may replace whichever answer they reached.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from trainer.tutor.inference.parameters import ACCIDENT, DRIFT, LEARNS, MISCOUNT_RATES, STEADINESS

Floats = NDArray[np.floating]

TRUE_RULE = 0
"""The place of the true rule on the rule axis."""

RATES = np.array(list(MISCOUNT_RATES))  # [rate]

# The places on the steadiness axis. `STEADINESS` says what each stands for.
STEADY = 0
WAVERING = 1
PARTIAL = 2

WAVERING_SHARE = list(STEADINESS)[WAVERING]
PARTIAL_SHARE = list(STEADINESS)[PARTIAL]


class Forecast(NamedTuple):
    """What each rule and each miscount rate lead to, for one question."""

    meant: Floats  # [answer, rule]: the chance that the rule gives the answer.
    unchanged: Floats  # [rate]: the chance that no miscount changes the answer.
    miscounted: Floats  # [answer, rate]: the chance that a miscount leads to the answer.
    accidental: Floats  # [answer]: the chance that an accident lands on the answer.
    partly_followed: Floats  # [answer]: the chance that a partial rule which gives it applies here.


class Posterior:
    """A probability for each hypothesis, in `chances`, which is [rule, steadiness, rate].

    Take two rules that are equally likely, and a question with two answers that nobody miscounts.
    The true rule gives answer 0, and the wrong one gives answer 1.

    >>> posterior = Posterior(np.array([0.5, 0.5]))
    >>> posterior.chances.shape
    (2, 3, 3)
    >>> disputed = Forecast(
    ...     meant=np.array([[1.0, 0.0], [0.0, 1.0]]),
    ...     unchanged=np.ones(3),
    ...     miscounted=np.zeros((2, 3)),
    ...     accidental=np.full(2, 0.5),
    ...     partly_followed=np.full(2, PARTIAL_SHARE),
    ... )

    That question is worth asking, unlike one to which both rules give answer 0.

    >>> agreed = disputed._replace(meant=np.array([[1.0, 1.0], [0.0, 0.0]]))
    >>> abs(posterior.information([disputed, agreed])).round(2).tolist()
    [0.46, 0.0]

    Answer 1 leaves the true rule only the chance that it was an accident.

    >>> posterior.update(disputed, answer=1)
    >>> posterior.by_rule.round(3).tolist()
    [0.013, 0.987]
    """

    def __init__(self, prior: Floats, steadiness: Mapping[float, float] = STEADINESS) -> None:
        """Start from a prior, [rule], which need not add up to 1."""
        self._steadiness = np.array(list(steadiness), dtype=float)  # [steadiness]
        rule_prior = prior / prior.sum()
        # [steadiness, rate]. Before any answer, these are independent of each other and the rule.
        habit_prior = np.outer(list(steadiness.values()), list(MISCOUNT_RATES.values()))
        self._prior = rule_prior[:, None, None] * habit_prior
        self.chances = self._prior

    @property
    def by_rule(self) -> Floats:
        """The probability of each rule, as [rule]."""
        return np.asarray(self.chances.sum(axis=(1, 2)))

    @property
    def nameable(self) -> Floats:
        """The probability that each rule is followed steadily or at least sometimes, as [rule]."""
        return np.asarray(self.chances[:, :PARTIAL].sum(axis=(1, 2)))

    @property
    def by_rate(self) -> Floats:
        """The probability of each miscount rate, as [rate]."""
        return np.asarray(self.chances.sum(axis=(0, 1)))

    def update(self, forecast: Forecast, answer: int) -> None:
        """Weigh each hypothesis by the chance that it gives this answer."""
        chances = self.chances * self._likelihood(forecast, answer)
        self.chances = chances / chances.sum()

    def _likelihood(self, forecast: Forecast, answer: int) -> Floats:
        """Return the chance of an answer under each hypothesis, as [rule, steadiness, rate]."""
        meant = forecast.meant  # [answer, rule]
        followed = self._followed(forecast.partly_followed)  # [answer, steadiness]

        # Stage 1, as [rule, steadiness]. Whether a rule is followed depends on the answer that it
        # would give, so the chance of leaving it for the true rule is summed over those answers.
        by_own_rule = np.outer(meant[answer], followed[answer])
        by_true_rule = (meant[answer, TRUE_RULE] * meant.T) @ (1 - followed)
        intended = by_own_rule + by_true_rule

        # Stage 2, as [rule, steadiness, rate].
        counted = intended[:, :, None] * forecast.unchanged + forecast.miscounted[answer]

        # Stage 3. An accident can follow any answer. The chance of any answer at all, [rate], is 1
        # unless the forecast is weighted by values that were given at the same table.
        any_answer = forecast.unchanged + forecast.miscounted.sum(axis=0)
        by_accident = ACCIDENT * forecast.accidental[answer] * any_answer
        return np.asarray((1 - ACCIDENT) * counted + by_accident)

    def _followed(self, partly_followed: Floats) -> Floats:
        """Return the chance that a rule is followed, by the answer that it gives and steadiness.

        This takes [answer] and gives [answer, steadiness]. A question axis in front is kept.
        Only a partial rule depends on the answer:

        >>> Posterior(np.ones(2))._followed(np.array([0.4, 0.0])).tolist()
        [[1.0, 0.65, 0.4], [1.0, 0.65, 0.0]]
        """
        followed = np.tile(self._steadiness, (*partly_followed.shape, 1))
        # A slice, as the finder's posterior has only one steadiness, and so no partial one.
        followed[..., PARTIAL:] = partly_followed[..., None]
        return followed

    def advance(self, *, corrected: bool) -> None:
        """Let time pass between two answers. A learner who was just corrected may learn.

        >>> posterior = Posterior(np.array([0.0, 1.0]))
        >>> posterior.advance(corrected=True)
        >>> posterior.by_rule.round(2).tolist()
        [0.02, 0.98]
        """
        learning = LEARNS if corrected else 0
        chances = (1 - learning) * self.chances
        # Someone who learns takes up the true rule, and keeps their steadiness and miscount rate.
        chances[TRUE_RULE] += learning * self.chances.sum(axis=0)
        self.chances = (1 - DRIFT) * chances + DRIFT * self._prior

    def information(self, forecasts: list[Forecast]) -> Floats:
        """Return how much each question's answer is expected to tell, in nats, as [question].

        That is how uncertain the answer is now, less how uncertain it would be if we knew the
        learner. To keep the arrays small, rules that mean the same answer are pooled, and the
        miscount rate is taken at its mean.
        """
        meant = np.array([each.meant for each in forecasts])  # [question, answer, rule]
        unchanged_by_rate = np.array([each.unchanged for each in forecasts])  # [question, rate]
        rates = self.by_rate
        unchanged = unchanged_by_rate @ rates  # [question]

        by_steadiness = self.chances.sum(axis=2).astype(meant.dtype)  # [rule, steadiness]
        pools = meant @ by_steadiness  # [question, answer meant, steadiness]
        given = self._answers_of_pools(forecasts, meant, unchanged, rates)

        overall = (pools[..., None] * given).sum(axis=(1, 2))  # [question, answer given]
        uncertainty_now = _entropy(overall)  # [question]
        uncertainty_within_pools = (pools * _entropy(given)).sum(axis=(1, 2))  # [question]
        about_pools = uncertainty_now - uncertainty_within_pools

        # A rule that guesses is spread over several pools, but which seat it happens to mean is no
        # news about the learner. A guess among n seats agrees with itself 1 time in n, and so adds
        # log(n) nats of noise whenever the rule is followed and no miscount steps in.
        agrees_with_itself = np.einsum("qar,qar->qr", meant, meant)  # [question, rule]
        noise_by_rule = -np.log(agrees_with_itself)
        rule_is_followed = by_steadiness @ self._steadiness  # [rule]
        noise = (noise_by_rule @ rule_is_followed) * unchanged  # [question]
        return np.asarray(about_pools - noise)

    def _answers_of_pools(
        self, forecasts: list[Forecast], meant: Floats, unchanged: Floats, rates: Floats
    ) -> Floats:
        """Return the chance of each answer, as [question, answer meant, steadiness, answer given].

        These are the three stages again, for every answer at once. `meant` is [question, answer,
        rule], `unchanged` is [question], and `rates` is the probability of each [rate].
        """
        partly_followed = np.array([each.partly_followed for each in forecasts])
        miscounted_by_rate = np.array([each.miscounted for each in forecasts])
        miscounted = miscounted_by_rate @ rates  # [question, answer given]
        accidental = np.array([each.accidental for each in forecasts])  # [question, answer given]

        # Each `None` stands for an axis of the result that the array does not depend on.
        _, answer_count, _ = meant.shape
        followed = self._followed(partly_followed)[..., None]  # [question, meant, steadiness, 1]
        own_answer = np.eye(answer_count)[:, None, :]  # [meant, 1, given]
        true_answer = meant[:, None, None, :, TRUE_RULE]  # [question, 1, 1, given]

        intended = followed * own_answer + (1 - followed) * true_answer
        counted = intended * unchanged[:, None, None, None] + miscounted[:, None, None]
        return np.asarray((1 - ACCIDENT) * counted + ACCIDENT * accidental[:, None, None])


def _entropy(chances: Floats) -> Floats:
    """Return the uncertainty of the distributions along the last axis, in nats.

    A fair coin has log(2), and a sure thing has none:

    >>> abs(_entropy(np.array([[0.5, 0.5], [1.0, 0.0]]))).round(3).tolist()
    [0.693, 0.0]
    """
    # A chance of 0 adds nothing, but has no logarithm.
    logarithms = np.log(np.where(chances > 0, chances, 1))
    return np.asarray(-(chances * logarithms).sum(axis=-1))
