"""How soon the tutor finds a wrong rule, how seldom it claims a false one, how soon it clears.

Arguments: the runs for each figure, and the first seed. The tutor was tuned on seeds under 1000.
"""

import sys
from statistics import median
from typing import NamedTuple

from benchmarks.errors import is_false, is_found
from benchmarks.report import Report
from benchmarks.subjects import ANY_KIND, NO_RULE, prepare, runs, subject, without_kind
from tests.simulation.learners import new_app
from tests.simulation.rules_of_thumb import GENERATED, NAMED, PAIRS, RIGHT, SEVEN, UNLISTED
from trainer.session.items import CorrectionPage, Deal
from trainer.session.modes.practice import Practice
from trainer.session.quiz import Quiz

NEVER = 99


class Run(NamedTuple):
    found_after: int  # Deals.
    claimed: bool  # Any belief or slip, at any time.
    claimed_falsely: bool  # At any time.
    placed: bool  # Whether it said where the misses fall, at any time.


def practise(name: str, seed: int, deals: int = 20, *, true_steps: bool = False) -> Run:
    app, learner = new_app(seed), subject(name, seed)
    if true_steps:
        learner.last_step = 5
    mode = Practice(app, deals)
    claimed = falsely = placed = False
    for item in learner.play(Quiz(mode)):
        if isinstance(item, Deal):
            belief = app.learner.diagnosis(app.rules).belief
            claimed |= bool(belief.edits or app.learner.slips().held)
            falsely |= is_false(learner.judge, belief)
            placed |= mode.weak_spot is not None
            # One of a pair can make 80% of its errors alone, so both must also have been named.
            both = name not in PAIRS or (
                len(belief.edits) == 2 and not is_false(learner.judge, belief)
            )
            if both and is_found(learner.judge, belief):
                return Run(len(mode.deals), claimed, falsely, placed)
    return Run(NEVER, claimed, falsely, placed)


def practise_long(name: str, seed: int) -> Run:
    return practise(name, seed, deals=40)


def practise_naming_true_steps(name: str, seed: int) -> Run:
    return practise(name, seed, true_steps=True)


def deals_to_clear(name: str, seed: int) -> int:
    """From the tutor's page on a rule, which the learner then drops. 0 if there was no page."""
    app, learner = new_app(seed), subject(name, seed)
    mode, explained = Practice(app, 40), 0
    for item in learner.play(Quiz(mode)):
        if isinstance(item, CorrectionPage) and not explained:
            explained, learner.judge, learner.last_step = len(mode.deals), RIGHT, 5
        elif explained and not app.learner.diagnosis(app.rules).belief.edits:
            return len(mode.deals) - explained
    return NEVER if explained else 0


def found(report: Report, name: str, results: list[Run], within: int, least: float = 0) -> None:
    false = sum(run.claimed_falsely for run in results) / len(results)
    note = f", median {median(run.found_after for run in results):g}; false {false:.1%}"
    outcomes = (run.found_after <= within for run in results)
    report.share(f"found in {within}: {name}", outcomes, least=least, note=note)


def main(count: int = 100, first: int = 1000) -> None:
    report, seeds, more = Report(), range(first, first + count), range(first, first + 4 * count)
    prepare()
    found(report, "generated rules", runs(practise, ANY_KIND, more), 20, least=0.85)
    for name in NAMED:
        found(report, name, runs(practise, name, seeds), 12, least=0.95)
    hiding = runs(practise_naming_true_steps, "stops-at-heaviest-tile", seeds[: count // 2])
    found(report, "stops-at-heaviest-tile, naming step 5", hiding, 20)
    for name in SEVEN:
        found(report, name, runs(practise, name, seeds[: count // 2]), 20, least=0.51)
    for name in PAIRS:
        found(report, name, runs(practise_long, name, seeds[: count // 5]), 40)
    for kind in GENERATED:
        with without_kind(kind):
            results = runs(practise, kind, seeds)
        falsely = (run.claimed_falsely for run in results)
        report.share(f"false claim, with no {kind} edits", falsely, most=0.05)
    for name in UNLISTED:
        results = runs(practise, name, seeds[: count // 5])
        told = sum(run.claimed or run.placed for run in results) / len(results)
        falsely = (run.claimed_falsely for run in results)
        report.share(f"false claim: {name}", falsely, note=f"; told something {told:.0%}")
    for name in NO_RULE:
        accused = (run.claimed for run in runs(practise_long, name, seeds[:count]))
        report.share(f"accused in 40: {name}", accused, most=0.02)
    cleared = [
        deals for name in NAMED for deals in runs(deals_to_clear, name, seeds[: count // 10])
    ]
    note = f", median {median(filter(None, cleared)):g}"
    report.share("cleared in 15", (d <= 15 for d in cleared if d), least=0.95, note=note)
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
