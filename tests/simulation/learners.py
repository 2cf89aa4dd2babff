"""Simulated learners. They test the tutor's logic, and prove nothing about people.

They see only tiles. Their answers come from `rules_of_thumb`, never from the product.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta, timezone
from pathlib import Path
from random import Random

from tests.simulation.rules_of_thumb import RIGHT, TRUE, Hand, Hands, Judge, by, value
from trainer.game.questions import Question
from trainer.game.tiles import Table
from trainer.language.translator import Translator
from trainer.runs.app import App, Clock
from trainer.runs.items import CorrectionPage, Item
from trainer.runs.mode import Mode
from trainer.runs.quiz import Phase, Quiz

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
    return next((n for n in range(1, 5) if len(by(*TRUE[:n])(hands)) == 1), 5)


@dataclass
class Simulated:
    """A learner who judges by some rule, and has a person's habits. The defaults are the usual."""

    rng: Random
    judge: Judge = RIGHT
    slips: float = 0.02  # The share of answers that are some other answer.
    miscounts: float = 1 / 30  # The share of hands that are seen a pip off, for the whole deal.
    steadiness: float = 1  # The share of deals on which they follow their own rule.
    recounts: bool = False  # Asked for a value, they count the hand again.
    learns: bool = False  # They drop their rule when it is corrected,
    relapses: float = 0  # and fall back into it with this chance at each deal.
    guesses: bool = False
    values: Callable[[Hand], int] = value

    _table: Table | None = field(default=None, init=False)
    _seen: Hands = field(default_factory=dict, init=False)
    _follows: bool = field(default=True, init=False)
    corrected: bool = field(default=False, init=False)

    def answer(self, question: Question) -> int:
        if self.guesses:
            return self.rng.choice(question.options)
        if question.table is not self._table:
            self._look_at(question.table)
        answer = self._believed(question)
        if self.rng.random() < self.slips:
            return self.rng.choice([other for other in question.options if other != answer])
        return answer

    def _look_at(self, table: Table) -> None:
        self._table = table
        self._seen = {seat: self._count(hand) for seat, hand in hands_of(table).items()}
        self.corrected &= self.rng.random() >= self.relapses
        self._follows = not self.corrected and self.rng.random() < self.steadiness

    def _count(self, hand: Hand) -> Hand:
        if self.rng.random() >= self.miscounts:
            return hand
        ends, place = [*hand[0], *hand[1]], self.rng.randrange(4)
        ends[place] += self.rng.choice([off for off in (-1, 1) if 0 <= ends[place] + off <= 6])
        return [(min(pair), max(pair)) for pair in (ends[:2], ends[2:])]

    def _believed(self, question: Question) -> int:
        if question.kind == "values":
            again = self._count(hands_of(question.table)[question.seat]) if self.recounts else None
            return self.values(again or self._seen[question.seat])
        if question.kind == "step":
            return true_step(self._seen)
        return self.rng.choice((self.judge if self._follows else RIGHT)(self._seen))

    def play(self, quiz: Quiz) -> Iterator[Item]:
        """Play a quiz, pausing after each page and each deal."""
        while quiz.phase is not Phase.FINISHED:
            item = quiz.item
            while quiz.phase is Phase.ASKING and quiz.item is item:
                quiz.submit(self.answer(quiz.question))
            self.corrected |= self.learns and isinstance(item, CorrectionPage)
            yield item
            if quiz.item is item:
                quiz.advance()

    def finish(self, mode: Mode) -> Quiz:
        quiz = Quiz(mode)
        for _ in self.play(quiz):
            pass
        return quiz


def flawless(judge: Judge = RIGHT, seed: int = 0) -> Simulated:
    """Return a learner who never slips or miscounts."""
    return Simulated(Random(seed), judge, slips=0, miscounts=0)
