"""How well a skill is known, as one of a few steady levels."""

from dataclasses import dataclass

from trainer.language.translator import Phrase

NEW, LEARNING, STEADY, MASTERED = LEVEL_NAMES = ("new", "learning", "steady", "mastered")

_MEMORY = 0.95  # The weight that earlier answers keep at each new one.
_ENOUGH = 5  # The answers that it takes to have any level.
_THRESHOLDS = {MASTERED: (0.86, 0.58), STEADY: (0.68, 0.45)}  # Accuracy to enter, and to leave.
_MOST_OWED = 3


@dataclass
class Mastery:
    """The record of one skill: fading counts of right and wrong answers, and their level."""

    right: float = 0.0
    wrong: float = 0.0
    answers: int = 0
    level: str = NEW
    owed: int = 0  # Recent misses that no later right answer has made up for.
    last_miss: float = 0  # A POSIX timestamp.
    tried: bool = False  # Whether there has been any answer without a hint, even a replay.

    @property
    def known(self) -> float:
        """Recent accuracy from 0 to 1, counting one miss more than was seen."""
        return self.right / (self.right + self.wrong + 1)

    @property
    def mastered(self) -> bool:
        return self.level == MASTERED

    @property
    def phrase(self) -> Phrase:
        return Phrase(f"report.level.{self.level}")

    @property
    def height(self) -> int:
        return LEVEL_NAMES.index(self.level)

    def observe(self, correct: bool, options: int) -> None:
        """Weigh one answer. The fewer the options, the less a right one proves."""
        self.right = self.right * _MEMORY + (1 - 1 / options**2 if correct else 0)
        self.wrong = self.wrong * _MEMORY + (not correct)
        self.answers += 1
        if self.answers >= _ENOUGH:
            self.level = self._level_now()

    def settle(self, correct: bool, timestamp: float) -> None:
        """Count an answer towards `owed`. Replays count here, as some skills have few hands."""
        self.tried = True
        if correct:
            self.owed = max(self.owed - 1, 0)
        else:
            self.owed, self.last_miss = min(self.owed + 1, _MOST_OWED), timestamp

    def _level_now(self) -> str:
        for level, (enter, leave) in _THRESHOLDS.items():
            if self.known >= (leave if self.height >= LEVEL_NAMES.index(level) else enter):
                return level
        return LEARNING
