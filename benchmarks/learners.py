"""Simulated learners. They test the tutor's logic, and prove nothing about people."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from trainer.course.library import Library
from trainer.progress.store import Store
from trainer.quiz.mistakes import predictions
from trainer.quiz.questions import Ask, Question
from trainer.session.desk import Desk
from trainer.session.plan import Item
from trainer.session.quiz import Clock, Phase, Quiz
from trainer.words import Words


@dataclass
class Simulated:
    """Answers by the true rules or by one mistake, and on a slip gives any other answer."""

    rng: Random
    mistake: str | None = None
    slips: float = 0.05
    guesses: bool = False
    true_steps: bool = False  # Names the true deciding step even while holding a wrong rule.

    def answer(self, question: Question) -> int:
        if self.guesses:
            return self.rng.choice(question.options)
        believed = {question.answer}
        if self.mistake and not (self.true_steps and question.ask is Ask.STEP):
            believed = predictions(question).get(self.mistake, believed)
        answer = self.rng.choice(sorted(believed))
        if self.rng.random() < self.slips:
            return self.rng.choice([other for other in question.options if other != answer])
        return answer

    def play(self, quiz: Quiz) -> Iterator[Item]:
        """Play a quiz, pausing after each page and each deal."""
        while quiz.phase is not Phase.FINISHED:
            item = quiz.item
            while quiz.phase is Phase.ASKING and quiz.item is item:
                quiz.submit(self.answer(quiz.question))
            yield item
            quiz.advance()

    def finish(self, quiz: Quiz) -> Quiz:
        for _ in self.play(quiz):
            pass
        return quiz


def new_desk(seed: int = 0, folder: Path | None = None, clock: Clock = Clock()) -> Desk:  # noqa: B008
    """Empty progress, in memory unless a folder is given."""
    return Desk(Store(folder), Library(Path("no-such-folder")), Words(), clock, Random(seed))
