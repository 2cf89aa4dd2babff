"""How well a skill is known, as one of a few steady levels."""

from dataclasses import dataclass

from trainer.language.translator import Phrase
from trainer.tutor.tuning import LEVELS

NEW, LEARNING, STEADY, MASTERED = LEVEL_NAMES = ("new", "learning", "steady", "mastered")


@dataclass
class Mastery:
    """One skill: a fading count of right and wrong answers, and the level that they have earned."""

    right: float = 0.0
    wrong: float = 0.0
    answers: int = 0
    level: str = NEW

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
        self.right = self.right * LEVELS.memory + (1 - 1 / options**2 if correct else 0)
        self.wrong = self.wrong * LEVELS.memory + (not correct)
        self.answers += 1
        if self.answers >= LEVELS.enough:
            self.level = self._level_now()

    def _level_now(self) -> str:
        for level, (enter, leave) in ((MASTERED, LEVELS.mastered), (STEADY, LEVELS.steady)):
            if self.known >= (leave if self.height >= LEVEL_NAMES.index(level) else enter):
                return level
        return LEARNING
