"""A long, made-up history of answers."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from tests.simulation.learners import Simulated
from trainer.game.attempts import Attempt
from trainer.game.deal_spec import DealSpec
from trainer.game.dealing import Dealer
from trainer.game.questions import questions_about
from trainer.store.profiles import DEFAULT, Profile
from trainer.store.store import Store


def fill(folder: Path, answers: int) -> Path:
    """Store a simulated learner's drills, a hundred answers a day up to now. Return the file."""
    rng = Random(0)
    learner, now = Simulated(rng), datetime.now(UTC)
    tables = DealSpec(answers).tables(Dealer(rng))
    questions = (question for table in tables for question in questions_about(table))
    attempts = [
        Attempt(
            id=f"{n:016x}",
            at=now - timedelta(days=(answers - n) / 100),
            mode="drill",
            question=question,
            answer=learner.answer(question),
            milliseconds=rng.randrange(2000, 6000),
            sequence=n,
        )
        for n, question in zip(range(answers), questions, strict=False)
    ]
    store = Store(Profile(DEFAULT, folder))
    store.merge(attempts)
    store.close(now.date())
    return store.path
