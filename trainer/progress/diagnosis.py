"""Which mistake a learner holds, if any.

Bayes' rule weighs rival accounts of their answers: they are sound, they are guessing, or they
make one particular mistake. A mistake that grows near certain is *held*. It then accounts for its
own wrong answers, which frees the search to find another, until right answers clear it.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from math import log

from trainer.quiz.mistakes import GUESSABLE, SLIPS, WRONG_RULES, predictions
from trainer.quiz.questions import Ask, Question

NOISE = 0.05  # How often anyone gives a particular wrong answer by accident.
# How often someone is right in spite of their mistake. Many name a step that they misapply.
LUCK = {Ask.VALUE: 0.1, Ask.WINNER: 0.07, Ask.STEP: 0.8}
PRIOR_ODDS = 1 / 12  # Of each mistake against soundness: too low for one answer to convict.
DRIFT = 0.002  # The chance, per answer, that old evidence has stopped applying.
# One lapse can spoil both the winner and the step, so the step needs more than one deal can give.
CERTAIN = {Ask.VALUE: 0.97, Ask.WINNER: 0.9, Ask.STEP: 0.975}
TO_CLEAR = 3  # Right answers in a row where the mistake would have shown.

SOUND, GUESSING = "sound", "guessing"

Belief = dict[str, float]


def _scaled(weights: Belief) -> Belief:
    total = sum(weights.values())
    return {account: weight / total for account, weight in weights.items()}


def _prior(mistakes: Iterable[str]) -> Belief:
    # The written rules themselves stop at the heaviest tile, so that mistake is the likeliest.
    odds = {name: PRIOR_ODDS * (2 if name == GUESSABLE else 1) for name in mistakes}
    return _scaled({SOUND: 1.0, GUESSING: PRIOR_ODDS} | odds)


_PRIORS = {"rules": _prior(WRONG_RULES), "slips": _prior(SLIPS)}


@dataclass
class Diagnosis:
    """Wrong rules and value slips are weighed apart, as no answer bears on both."""

    beliefs: dict[str, Belief] = field(default_factory=_PRIORS.copy)
    held: dict[str, int] = field(default_factory=dict)  # With the right answers still to give.
    cleared: list[str] = field(default_factory=list)

    def suspicion(self, mistake: str) -> float:
        if mistake in self.held:
            return 1.0
        return self.beliefs["slips" if mistake in SLIPS else "rules"][mistake]

    def observe(self, question: Question, answer: int) -> None:
        correct = answer == question.answer
        expected = predictions(question)
        if tested := self._tested(expected, question.answer):
            for name in tested:
                if correct and question.ask is not Ask.STEP:
                    self._earn(name)
                elif not correct and answer in expected[name]:
                    self.held[name] = TO_CLEAR
            return

        family = "slips" if question.ask is Ask.VALUE else "rules"
        prior = _PRIORS[family]
        against = LUCK[question.ask] if correct else NOISE
        likelihood = {
            account: (1 - NOISE) / len(answers) if answer in answers else against
            for account, answers in (expected | {SOUND: {question.answer}}).items()
        }
        # A guesser does as well as anyone does on average over the options.
        likelihood[GUESSING] = NOISE + (1 - 2 * NOISE) / len(question.options)
        belief = _scaled(
            {
                account: (chance + DRIFT * prior[account]) * likelihood[account]
                for account, chance in self.beliefs[family].items()
            }
        )
        suspect = max(expected, key=belief.__getitem__)
        if belief[suspect] >= CERTAIN[question.ask] and not correct:
            self.held[suspect] = TO_CLEAR
            self.cleared = [name for name in self.cleared if name != suspect]
            belief = prior
        self.beliefs[family] = belief

    def _tested(self, expected: dict[str, set[int]], right: int) -> list[str]:
        """The held mistakes that could lead away from the right answer."""
        return [name for name in self.held if expected.get(name, {right}) != {right}]

    def _earn(self, mistake: str) -> None:
        self.held[mistake] -= 1
        if not self.held[mistake]:
            del self.held[mistake]
            self.cleared.append(mistake)

    def information(self, question: Question) -> float:
        """How much a winner question would reveal: the entropy of the pick that is expected."""
        expected = predictions(question)
        if self._tested(expected, question.answer):
            return 0.0
        picks: dict[frozenset[int], float] = defaultdict(float)
        for account, chance in self.beliefs["rules"].items():
            picks[frozenset(expected.get(account, {question.answer}))] += chance
        return -sum(chance * log(chance) for chance in picks.values())
