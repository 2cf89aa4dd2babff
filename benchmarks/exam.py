"""Who passes the exam."""

import sys
from random import Random
from statistics import median

from benchmarks.learners import Simulated, new_desk
from benchmarks.report import Report
from trainer.quiz.mistakes import MISTAKES
from trainer.session.quiz import Quiz


def sit(
    seed: int, mistake: str | None = None, *, guesses: bool = False, true_steps: bool = False
) -> Quiz:
    learner = Simulated(Random(f"learner {seed}"), mistake, guesses=guesses, true_steps=true_steps)
    return learner.finish(new_desk(seed).exam())


def main(runs: int = 500) -> None:
    report = Report()
    seeds = range(runs)
    points, lengths = zip(
        *((quiz.points, len(quiz.deals)) for quiz in map(sit, seeds)), strict=True
    )
    passed = sum(points) / runs
    shown = f"{passed:.1%}; deals {min(lengths)} to {max(lengths)}, median {median(lengths):g}"
    report.figure("passes: knows the rules", shown, ">= 90%", met=passed >= 0.9)
    passed = sum(bool(sit(seed, guesses=True).points) for seed in seeds) / runs
    report.figure("passes: guesses", f"{passed:.1%}", "never", met=not passed)
    for mistake in MISTAKES:
        passed, hidden = (
            sum(bool(sit(seed, mistake, true_steps=steps).points) for seed in seeds) / runs
            for steps in (False, True)
        )
        shown = f"{passed:.1%}; true steps {hidden:.1%}"
        report.figure(f"passes: {mistake}", shown, "<= 2%", met=passed <= 0.02)
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
