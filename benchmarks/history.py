"""A long, made-up history of answers."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path
from random import Random

from tests.simulation.learners import Simulated
from trainer.game.deal_spec import DealSpec
from trainer.game.dealing import Dealer
from trainer.game.questions import questions_about
from trainer.store.exports import parse_export
from trainer.store.profile_store import ProfileStore
from trainer.store.profiles import DEFAULT, Profile


def old_export(answers: int) -> str:
    """Return a simulated learner's drills in format 1, a hundred answers a day up to now."""
    rng = Random(0)
    learner, now = Simulated(rng), datetime.now(UTC)
    tables = DealSpec(answers).tables(Dealer(rng))
    questions = (question for table in tables for question in questions_about(table))
    attempts = [
        {
            "id": f"{rng.getrandbits(64):016x}",
            "at": (now - timedelta(days=(answers - n) / 100)).isoformat(),
            "mode": "drill",
            "tiles": str(question.table),
            "ask": question.kind,
            "seat": question.seat,
            "answer": learner.answer(question),
            "hinted": False,
            "retry": False,
            "milliseconds": rng.randrange(2000, 6000),
        }
        for n, question in zip(range(answers), questions, strict=False)
    ]
    return json.dumps(
        {"format": 1, "settings": [], "places": [], "results": [], "attempts": attempts}
    )


def fill(folder: Path, answers: int) -> Path:
    """Store such a history, with the reviews that the upgrade works out. Return the file."""
    store = ProfileStore(Profile(DEFAULT, folder))
    store.merge(parse_export(old_export(answers), store.profile).facts)
    return store.profile.database
