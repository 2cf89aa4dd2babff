"""How soon practice finds a wrong rule, how seldom it names a false one, and when it says mended.

The arguments are the runs for each figure, and the first seed. Tuning used seeds under 1000.
"""

import sys
from collections import defaultdict
from collections.abc import Mapping
from statistics import fmean, median
from typing import NamedTuple

from benchmarks.errors import claims_falsely, is_found, named_edits
from benchmarks.report import Report
from benchmarks.subjects import NO_RULE, Subject, generated, runs
from tests.simulation.learners import new_app
from tests.simulation.rules_of_thumb import HELD_OUT, NAMED, PAIRS, SEVEN, UNLISTED, Judge
from trainer.runs.items import Deal
from trainer.runs.practice import Practice
from trainer.runs.quiz import Quiz

HANDS = 100
NEVER = 999


class Run(NamedTuple):
    found_after: int  # Hands.
    named: bool  # Any mistake, at any time.
    named_falsely: bool  # At any time.
    mended_after: int  # Hands.
    step_5: float  # Its share of the deals.


def practise(subject: Subject) -> Run:
    learner, mode = subject.learner(), Practice(new_app(subject.seed), count=999)
    found = mended = NEVER
    named = falsely = False
    for item in learner.play(Quiz(mode)):
        # What the tutor concludes from a deal shows when the next item is up.
        hands = mode.hands_dealt - (item.table.players if isinstance(item, Deal) else 0)
        if hands > HANDS:
            break
        edits = named_edits(mode.coach)
        named |= bool(mode.coach.open_findings)
        falsely |= claims_falsely(mode.coach, learner.judge)
        # One of a pair can make 80% of its errors alone, so both must have been named.
        if is_found(learner.judge, edits) and (len(edits) == 2 or subject.rule not in PAIRS):
            found = min(found, hands)
        if mode.coach.mended:
            mended = min(mended, hands)
    step_5 = fmean(deal.table.contested and deal.verdict.house_rule for deal in mode.deals)
    return Run(found, named, falsely, mended, step_5)


def main(count: int = 240, first: int = 1000) -> None:
    report, seeds = Report(), range(first, first + count)

    def group(
        name: str, rules: Mapping[str, Judge], habit: str, within: int, least: float = 0
    ) -> list[Run]:
        results, title = runs(practise, rules, habit, seeds), f"{name}, {habit}"
        note = f", median {median(run.found_after for _, run in results):g} hands"
        found = [(rule, run.found_after <= within) for rule, run in results]
        report.share(f"found in {within}: {title}", (x for _, x in found), least=least, note=note)
        false = [(rule, run.named_falsely) for rule, run in results]
        report.share("  a false claim", (x for _, x in false), most=0.02)
        if len(rules) * 5 <= count:
            report.figure("  least often found", _extreme(found, sign=1))
            report.figure("  most often false", _extreme(false, sign=-1))
        return [run for _, run in results]

    def mended(results: list[Run], name: str) -> None:
        named = [run for run in results if run.named]
        after = [run.mended_after - run.found_after for run in named if run.mended_after < NEVER]
        note = f", median {median(after):g} hands after it was found" if after else ""
        report.share(f"  {name}", (run.mended_after < NEVER for run in named), note=note)

    group("named", NAMED, "usual", 60, least=0.88)
    mended(group("named", NAMED, "wavers", 60, least=0.55), "wrongly called mended")
    group("named", NAMED, "careless", 60, least=0.7)
    group("named", NAMED, "careless, recounts", 60)
    mended(group("named", NAMED, "learns", 60), "called mended")
    mended(group("named", NAMED, "learns, relapses", 60), "called mended")
    group("generated", generated(), "usual", HANDS)
    group("seven likely", SEVEN, "usual", HANDS)
    group("pairs", PAIRS, "usual", HANDS)
    group("unlisted", UNLISTED, "usual", HANDS)
    group("held out", HELD_OUT, "usual", HANDS)
    for habit in ("usual", "careless", "careless, recounts", "guesses"):
        results = [run for _, run in runs(practise, NO_RULE, habit, seeds)]
        note = f"; step 5 is {fmean(run.step_5 for run in results):.0%} of deals"
        report.share(
            f"no rule, {habit}: one is named", (r.named for r in results), most=0.01, note=note
        )
    report.finish()


def _extreme(outcomes: list[tuple[str, bool]], sign: int) -> str:
    by_rule = defaultdict(list)
    for rule, outcome in outcomes:
        by_rule[rule].append(outcome)
    rule = min(by_rule, key=lambda rule: sign * fmean(by_rule[rule]))
    return f"{sum(by_rule[rule])} of {len(by_rule[rule])}: {rule}"


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
