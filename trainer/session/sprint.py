"""The sprint: winners against the clock."""

from collections.abc import Iterator
from random import Random

from trainer.engine.dealing import Dealer
from trainer.engine.showdown import STEPS
from trainer.engine.tiles import MAX_SEATS
from trainer.quiz.questions import Ask, Question
from trainer.session.plan import Deal, Mode, Plan

MISS_SECONDS = 3


def sprint(seconds: int, seed: int) -> Plan:
    return Plan(Mode.SPRINT, _deals(Dealer(Random(seed))), 0, seconds=seconds, points=points)


def points(deals: list[Deal]) -> int:
    """A miss costs a point as well as time, so guessing loses even between two seats."""
    return max(0, sum(1 if a.correct else -1 for deal in deals for a in deal.attempts))


def _deals(dealer: Dealer) -> Iterator[Deal]:
    """Every two right answers open another step, and every three add a seat."""
    right = 0
    while True:
        step = dealer.rng.choice(STEPS[: 1 + right // 2])
        table = dealer.deal(min(2 + right // 3, MAX_SEATS), step)
        deal = Deal(table, (Question(table, Ask.WINNER),))
        yield deal
        right += not deal.missed
