"""Whether the slowest step is named, on an injected clock. Arguments: runs, and the first seed.

A simulated learner takes a second and a bit for each seat, with log-normal noise of 35%, and
walks away from one answer in 25 for between 20 seconds and 10 minutes.
"""

import sys
from multiprocessing import Pool
from random import Random

from benchmarks.report import Report
from tests.simulation.learners import FakeClock, Simulated, new_app
from trainer import STEPS
from trainer.questions.kinds import ValueQuestion, WinnerQuestion
from trainer.session.mode import Mode
from trainer.session.modes.practice import Practice
from trainer.session.quiz import Phase, Quiz
from trainer.tutor.record.speed import pace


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


def named(slow: str | None, seed: int) -> list[str | None]:
    """The step that is named after each of four sittings of 15 deals."""
    clock, rng = FakeClock(), Random(f"{slow} {seed}")
    app, steps = new_app(seed, clock), []
    for _ in range(4):
        play(Practice(app), clock, rng, slow)
        found = pace(app.learner.timings(app.rules))
        steps.append(found.slowest if found else None)
    return steps


def main(count: int = 40, first: int = 1000) -> None:
    report = Report()
    with Pool() as pool:
        for slow in STEPS:
            runs = pool.starmap(named, [(slow, seed) for seed in range(first, first + count)])
            report.share(f"named within 60 deals: {slow}", (slow in run for run in runs), least=0.9)
        runs = pool.starmap(named, [(None, seed) for seed in range(first, first + 2 * count)])
    report.share("an even learner has a step named", map(any, runs), most=0.1)
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
