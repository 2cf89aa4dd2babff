"""Whether the slowest step is named, on an injected clock. Arguments: runs, and the first seed."""

import sys
from multiprocessing import Pool
from random import Random

from benchmarks.report import Report
from tests.simulation.learners import FakeClock, new_app
from tests.simulation.timed import play
from trainer import STEPS
from trainer.runs.practice import Practice
from trainer.tutor.record.speed import pace


def named(slow: str | None, seed: int) -> list[str | None]:
    """The step that is named after each of four sittings of 15 deals."""
    clock, rng = FakeClock(), Random(f"{slow} {seed}")
    app, steps = new_app(seed, clock), []
    for _ in range(4):
        play(Practice(app, 15), clock, rng, slow)
        found = pace(app.learner.timings(app.rules))
        steps.append(found.slowest if found else None)
    return steps


def main(count: int = 40, first: int = 1000) -> None:
    report = Report()
    with Pool() as pool:
        for slow in STEPS:
            runs = pool.starmap(named, [(slow, seed) for seed in range(first, first + count)])
            report.share(f"named within 60 deals: {slow}", (slow in run for run in runs))
        runs = pool.starmap(named, [(None, seed) for seed in range(first, first + 2 * count)])
    report.share("an even learner has a step named", map(any, runs), most=0.1)
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
