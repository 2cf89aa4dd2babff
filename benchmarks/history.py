"""A long, made-up history of answers."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from benchmarks.learners import Simulated
from trainer.engine.dealing import Dealer
from trainer.progress.records import Attempt
from trainer.progress.store import Store
from trainer.quiz.mix import Mix
from trainer.quiz.questions import questions_about


def fill(folder: Path, answers: int) -> None:
    """Store a simulated learner's drills, a hundred answers a day up to now."""
    rng = Random(0)
    learner, now = Simulated(rng), datetime.now(UTC)
    questions = (q for table in Mix(answers).tables(Dealer(rng)) for q in questions_about(table))
    attempts = [
        Attempt(
            f"{n:x}",
            now - timedelta(days=n / 100),
            "drill",
            q,
            learner.answer(q),
            False,
            False,
            3000,
        )
        for n, q in zip(range(answers, 0, -1), questions, strict=False)
    ]
    store = Store(folder)
    store.merge(attempts)
    store.close()
