"""Which mistake a learner holds, if any.

Bayes' rule weighs rival accounts of their answers: they are sound, they are guessing, or they
make one particular mistake. A mistake that grows near certain is *held*. It then accounts for its
own wrong answers, which frees the search to find another, until right answers clear it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from math import log

from trainer.quiz.mistakes import SLIPS, WRONG_RULES, exposed, predictions
from trainer.quiz.questions import Ask, Question

NOISE = 0.1  # How often anyone answers against what they believe.
PRIOR_ODDS = 1 / 25  # Of each mistake against soundness: too low for one deal to convict.
DRIFT = 0.004  # The chance, per answer, that old evidence has stopped applying.
CERTAIN = 0.93
TO_CLEAR = 3  # Right answers in a row where the mistake would have shown.

SOUND, GUESSING = "sound", "guessing"

Belief = dict[str, float]


def _scaled(weights: Belief) -> Belief:
    total = sum(weights.values())
    return {account: weight / total for account, weight in weights.items()}


def _prior(mistakes: Iterable[str]) -> Belief:
    return _scaled({SOUND: 1.0, GUESSING: PRIOR_ODDS} | dict.fromkeys(mistakes, PRIOR_ODDS))


_PRIORS = {"rules": _prior(WRONG_RULES), "slips": _prior(SLIPS)}


@dataclass
class Diagnosis:
    beliefs: dict[str, Belief] = field(default_factory=_PRIORS.copy)
    held: dict[str, int] = field(default_factory=dict)  # With the right answers still to give.
    cleared: list[str] = field(default_factory=list)

    def suspicion(self, mistake: str) -> float:
        if mistake in self.held:
            return 1.0
        return self.beliefs["slips" if mistake in SLIPS else "rules"][mistake]

    def observe(self, question: Question, answer: int) -> None:
        correct = answer == question.answer
        if correct and question.ask is Ask.STEP:
            return  # People can name the step and still apply it wrongly.
        expected = predictions(question)
        if tested := self.held and [name for name in exposed(question) if name in self.held]:
            for name in tested:
                if correct:
                    self._earn(name)
                elif answer in expected[name]:
                    self.held[name] = TO_CLEAR
            return

        family = "slips" if question.ask is Ask.VALUE else "rules"
        prior = _PRIORS[family]
        likelihood = {
            account: (1 - NOISE) / len(answers) if answer in answers else NOISE
            for account, answers in (expected | {SOUND: {question.answer}}).items()
        } | {GUESSING: 1 / len(question.options)}
        belief = _scaled(
            {
                account: (chance + DRIFT * prior[account]) * likelihood[account]
                for account, chance in self.beliefs[family].items()
            }
        )
        suspect = max(expected, key=belief.__getitem__)
        if belief[suspect] >= CERTAIN and not correct:
            self.held[suspect] = TO_CLEAR
            self.cleared = [name for name in self.cleared if name != suspect]
            belief = prior
        self.beliefs[family] = belief

    def _earn(self, mistake: str) -> None:
        self.held[mistake] -= 1
        if not self.held[mistake]:
            del self.held[mistake]
            self.cleared.append(mistake)

    def information(self, question: Question) -> float:
        """How much a winner question would reveal: the entropy of the pick that is expected."""
        if any(name in self.held for name in exposed(question)):
            return 0.0
        belief = self.beliefs["rules"]
        picks = dict.fromkeys(question.options, 0.0)
        for account, seats in (predictions(question) | {SOUND: {question.answer}}).items():
            for seat in seats:
                picks[seat] += belief[account] / len(seats)
        return -sum(chance * log(chance) for chance in picks.values() if chance)
