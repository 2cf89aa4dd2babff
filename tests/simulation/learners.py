"""Simulated learners. They test the tutor's logic, and prove nothing about people.

They see only tiles. Their answers come from `rules_of_thumb`, never from the product.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path
from random import Random

from tests.simulation.rules_of_thumb import RIGHT, TRUE, Hand, Hands, Judge, by, value
from trainer.engine.tiles import Table
from trainer.language.translator import Translator
from trainer.questions.kinds import Question
from trainer.session.app import App, Clock
from trainer.session.items import Item
from trainer.session.mode import Mode
from trainer.session.quiz import Phase, Quiz

NOON = datetime(2026, 3, 2, 12, tzinfo=timezone(timedelta(hours=7)))


class FakeClock:
    def __init__(self) -> None:
        self.time, self.seconds = NOON, 0.0

    def wait(self, seconds: float) -> None:
        self.seconds += seconds
        self.time += timedelta(seconds=seconds)

    @property
    def clock(self) -> Clock:
        return Clock(lambda: self.time, lambda: self.seconds)


def new_app(seed: int = 0, clock: FakeClock | None = None, home: Path = Path("nowhere")) -> App:
    """Empty progress, in memory."""
    return App(home, Translator(), (clock or FakeClock()).clock, Random(seed))


def hands_of(table: Table) -> Hands:
    return {seat: [(t.low, t.high) for t in hand] for seat, hand in table.hands.items()}


def true_step(hands: Hands) -> int:
    return next(n for n in range(1, 6) if len(by(*TRUE[:n])(hands)) == 1)


@dataclass
class Simulated:
    """Answers by one judge and, on a slip, gives any other answer."""

    rng: Random
    judge: Judge = RIGHT
    slips: float = 0.05
    guesses: bool = False
    miscounts: float = 0  # The share of hands whose value is taken to be one off.
    last_step: int = 5  # The step that they name is the true one, but never later than this.
    values: Callable[[Hand], int] = value

    def answer(self, question: Question) -> int:
        if self.guesses:
            return self.rng.choice(question.options)
        answer = self._believed(question, hands_of(question.table))
        if self.rng.random() < self.slips:
            return self.rng.choice([other for other in question.options if other != answer])
        return answer

    def _believed(self, question: Question, hands: Hands) -> int:
        errors = {
            seat: self.rng.choice((-1, 1)) if self.rng.random() < self.miscounts else 0
            for seat in hands
        }
        if question.kind == "values":
            hand, error = hands[question.seat], errors[question.seat]
            return (value(hand) + error) % 10 if error else self.values(hand)
        if question.kind == "step":
            return min(true_step(hands), self.last_step)
        if any(errors.values()):
            seen = {seat: (value(hand) + errors[seat]) % 10 for seat, hand in hands.items()}
            return by(*TRUE[1:])({s: hands[s] for s in hands if seen[s] == max(seen.values())})[0]
        return self.rng.choice(self.judge(hands))

    def play(self, quiz: Quiz) -> Iterator[Item]:
        """Play a quiz, pausing after each page and each deal."""
        while quiz.phase is not Phase.FINISHED:
            item = quiz.item
            while quiz.phase is Phase.ASKING and quiz.item is item:
                quiz.submit(self.answer(quiz.question))
            yield item
            if quiz.item is item:
                quiz.advance()

    def finish(self, mode: Mode) -> Quiz:
        quiz = Quiz(mode)
        for _ in self.play(quiz):
            pass
        return quiz
