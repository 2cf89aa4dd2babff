"""A simulated learner who takes time over each answer, on an injected clock.

They take a second and a bit for each seat, with log-normal noise of 35%, and walk away from one
answer in 25 for between 20 seconds and 10 minutes.
"""

from random import Random

from tests.simulation.learners import FakeClock, Simulated
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.runs.mode import Mode
from trainer.runs.quiz import Phase, Quiz


def play(mode: Mode, clock: FakeClock, rng: Random, slow: str | None) -> Mode:
    quiz, learner = Quiz(mode), Simulated(rng)
    while quiz.phase is not Phase.FINISHED:
        if quiz.phase is not Phase.ASKING:
            quiz.advance()
            continue
        question, seconds = quiz.question, 1.0
        if isinstance(question, WinnerQuestion):
            seconds = 1.5 + 1.1 * (question.table.players - len(quiz.deal.counted) / 2)
        if not isinstance(question, ValueQuestion) and question.verdict.decided_by == slow:
            seconds *= 2
        pause = rng.uniform(20, 600) if rng.random() < 0.04 else 0
        clock.wait(seconds * rng.lognormvariate(0, 0.35) + pause)
        quiz.submit(learner.answer(question))
    return mode
