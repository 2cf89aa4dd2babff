"""How likely it is that a skill is known, by Bayesian knowledge tracing."""

from dataclasses import dataclass

SLIP = 0.08  # The chance that someone who knows still errs.
HALF_KNOWING = 0.3  # The least chance that someone who does not quite know is right anyway.
LEARN = 0.08  # The chance that an explanation takes.
FORGET = 0.02  # Keeps a long good run from hiding a new bad one.
MASTERED = 0.9
ENOUGH_ANSWERS = 5


@dataclass
class Mastery:
    """One skill: the chance that it is known, and the answers behind that."""

    known: float = 0.15
    answers: int = 0

    @property
    def thin(self) -> bool:
        """Whether there are too few answers to go by."""
        return self.answers < ENOUGH_ANSWERS

    @property
    def mastered(self) -> bool:
        return self.known >= MASTERED and not self.thin

    def observe(self, correct: bool, options: int) -> None:
        """Weigh one answer. The fewer the options, the less a right one proves."""
        guess = max(1 / options, HALF_KNOWING)
        knew = self.known * (1 - SLIP if correct else SLIP)
        guessed = (1 - self.known) * (guess if correct else 1 - guess)
        known = knew / (knew + guessed)
        self.known = known * (1 - FORGET) + (1 - known) * LEARN
        self.answers += 1
