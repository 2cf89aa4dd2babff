"""Simulated readers of tiles, for speed training. They prove nothing about people."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from random import Random

from tests.simulation.learners import FakeClock, hands_of
from tests.simulation.rules_of_thumb import RIGHT, Tile, value
from trainer.game.questions import Question
from trainer.game.tiles import LoneTile
from trainer.runs.mode import Mode
from trainer.runs.quiz import Phase, Quiz

KEY, PIP, SIGHT = 0.6, 0.25, 0.2  # Seconds to press a key, to count a pip, and to know a tile.


@dataclass
class Reader:
    """A reader who counts the pips of each tile that they do not yet know at sight."""

    rng: Random
    counted: Collection[Tile] = ()
    learns: float = 0  # How much likelier each meeting makes it that such a tile is recalled.
    slips: float = 1 / 33  # The share of answers that are wrong, and the share with a lapse.
    guesses: bool = False
    spread: float = 0.15  # The sigma of their times, which are log-normal.
    usual: float | None = None  # Their median seconds, if that does not depend on the tiles.
    met: Counter[Tile] = field(default_factory=Counter)

    def recall(self, tile: Tile) -> float:
        """Return the chance that a tile is known at sight."""
        return 1 - (1 - self.learns) ** self.met[tile] if tile in self.counted else 1

    def answer(self, question: Question) -> tuple[int, float]:
        """Return an answer, and the seconds that it took."""
        rng, table = self.rng, question.table
        if self.guesses:
            return rng.choice(question.options), KEY
        hands = {1: [tuple(table.tile)]} if isinstance(table, LoneTile) else hands_of(table)
        seconds = KEY
        for tile in (tile for hand in hands.values() for tile in hand):
            seconds += SIGHT if rng.random() < self.recall(tile) else PIP * sum(tile)
            self.met[tile] += 1
        answer = RIGHT(hands)[0] if len(hands) > 1 else value(hands[1])
        if rng.random() < self.slips:
            answer = rng.choice([other for other in question.options if other != answer])
        lapse = rng.uniform(1, 5) * (rng.random() < self.slips)
        return answer, (self.usual or seconds) * rng.lognormvariate(0, self.spread) + lapse

    def finish(self, mode: Mode, clock: FakeClock) -> Quiz:
        quiz = Quiz(mode)
        while quiz.phase is not Phase.FINISHED:
            if quiz.phase is Phase.ASKING:
                answer, seconds = self.answer(quiz.question)
                clock.wait(seconds)
                quiz.submit(answer)
            else:
                quiz.advance()
        return quiz
