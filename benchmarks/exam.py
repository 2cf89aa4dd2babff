"""Who passes the exam. Arguments: the runs for each figure, and the first seed."""

import sys
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.report import Report
from benchmarks.subjects import ANY_KIND, prepare, runs, subject, without_kind
from tests.simulation.learners import Simulated, new_app
from tests.simulation.rules_of_thumb import GENERATED, NAMED, SEVEN, UNLISTED
from trainer.session.modes.exam import Exam


class Sitting(NamedTuple):
    passed: bool
    deals: int
    at_step_5: int


def sit(learner: Simulated, seed: int) -> Sitting:
    exam = Exam(new_app(seed))
    learner.finish(exam)
    tables = [deal for deal in exam.deals if deal.table.contested]
    return Sitting(exam.passed, len(exam.deals), sum(deal.verdict.house_rule for deal in tables))


def sit_as(name: str, seed: int) -> Sitting:
    return sit(subject(name, seed), seed)


def sit_naming_true_steps(name: str, seed: int) -> Sitting:
    learner = subject(name, seed)
    learner.last_step = 5
    return sit(learner, seed)


def main(count: int = 100, first: int = 1000) -> None:
    report, seeds, more = Report(), range(first, first + count), range(first, first + 3 * count)
    prepare()

    def passes(name: str, sittings: list[Sitting], least: float = 0, most: float = 1) -> None:
        report.share(f"passes: {name}", (s.passed for s in sittings), least=least, most=most)

    knowers = runs(sit_as, "knows the rules", more)
    passes("knows the rules", knowers, least=0.9)
    lengths = [sitting.deals for sitting in knowers]
    report.figure("deals", f"{min(lengths)} to {max(lengths)}, median {median(lengths):g}")
    report.figure("share at step 5", f"{fmean(s.at_step_5 / s.deals for s in knowers):.1%}")
    passes("guesses", runs(sit_as, "guesses", seeds[: count // 5]), most=0.02)
    passes("generated rules", runs(sit_as, ANY_KIND, more), most=0.02)
    listed = [s for name in NAMED | SEVEN for s in runs(sit_as, name, seeds[: count // 10])]
    passes("the twelve named and the seven", listed, most=0.02)
    guessing = "stops-at-heaviest-tile"
    passes(f"{guessing}, naming step 5", runs(sit_naming_true_steps, guessing, seeds))
    for kind in GENERATED:
        with without_kind(kind):
            passes(f"with no {kind} edits", runs(sit_as, kind, seeds), most=0.05)
    for name in UNLISTED:
        passes(name, runs(sit_as, name, seeds[: count // 10]))
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
