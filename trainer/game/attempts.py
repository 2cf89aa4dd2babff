"""An answer that was given."""

import os
from datetime import datetime
from typing import NamedTuple

from trainer.game.questions import Question

_BREAK_MILLISECONDS = 60_000


def new_id() -> str:
    return os.urandom(8).hex()


class Attempt(NamedTuple):
    """One answer, with the tiles that it was about and the rules that it was asked under."""

    id: str
    at: datetime  # In the learner's zone at the time, so its date is their day.
    mode: str
    question: Question
    answer: int
    hinted: bool = False
    replay: bool = False  # The learner had lately met this question.
    milliseconds: int = 0
    sequence: int = 0  # Its place among all attempts, whatever the clock did. The store sets it.
    corrects: str = ""  # The id of a flash card's rating that this one reverses.

    @property
    def had_break(self) -> bool:
        """Whether it took so long that the learner must have been away. No timing counts it."""
        return self.milliseconds >= _BREAK_MILLISECONDS

    @property
    def correct(self) -> bool:
        return self.question.accepts(self.answer)
