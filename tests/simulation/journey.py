"""A simulated learner who does whatever the path says is next."""

from collections.abc import Iterator

from tests.simulation.learners import Simulated
from trainer.runs import registry
from trainer.runs.app import App
from trainer.runs.quiz import Quiz


def follow_the_path(app: App, learner: Simulated, most_runs: int = 60) -> Iterator[Quiz]:
    """Yield each finished run, until the learner is done for today or has had enough."""
    for _ in range(most_runs):
        if not (step := app.next_step):
            return
        yield learner.finish(registry.start(app, step.command))


def hands_in(quiz: Quiz) -> int:
    """Count each hand on each table that was asked about."""
    return sum(deal.table.players for deal in quiz.mode.deals)
