"""Who passes the exam, and in how many hands. Arguments: runs for each figure, the first seed."""

import sys
from collections import Counter
from collections.abc import Mapping
from statistics import median
from typing import NamedTuple

from benchmarks.errors import REAL_TABLES, claims_falsely, costs_tables, errors
from benchmarks.report import Report
from benchmarks.subjects import NO_RULE, Subject, generated, runs
from tests.simulation.learners import new_app
from tests.simulation.rules_of_thumb import HELD_OUT, NAMED, SEVEN, UNLISTED, Judge
from trainer.learner.path import COUNTING_LESSON
from trainer.runs.exam import Exam

STEP_5_MISTAKE = "stops-at-heaviest-tile"


class Sitting(NamedTuple):
    passed: bool
    hands: int
    deals: int
    named_falsely: bool
    sent_to_counting: bool


def sit(subject: Subject) -> Sitting:
    exam = Exam(new_app(subject.seed))
    learner = subject.learner()
    learner.finish(exam)
    counts_next = exam.app.next_step == COUNTING_LESSON
    falsely = claims_falsely(exam.coach, learner.judge)
    return Sitting(bool(exam.passed), exam.hands_dealt, len(exam.deals), falsely, counts_next)


def main(count: int = 240, first: int = 1000) -> None:
    report, seeds = Report(), range(first, first + count)

    def passes(
        name: str, rules: Mapping[str, Judge], habit: str, least: float = 0, most: float = 1
    ) -> float:
        results = runs(sit, rules, habit, seeds)
        hands, deals = (median(sitting[n] for _, sitting in results) for n in (1, 2))
        note = f", median {hands:g} hands in {deals:g} deals"
        passed = (sitting.passed for _, sitting in results)
        report.share(f"passes: {name}, {habit}", passed, least=least, most=most, note=note)
        false = Counter(rule for rule, sitting in results if sitting.named_falsely)
        worst = "".join(f"; {times} for {rule}" for rule, times in false.most_common(1))
        report.share(
            "  a false claim", (s.named_falsely for _, s in results), most=0.02, note=worst
        )
        fails = [sitting for _, sitting in results if not sitting.passed]
        if fails and rules == NO_RULE and habit != "guesses":
            sent = (sitting.sent_to_counting for sitting in fails)
            report.share("  fails that lead to the counting lesson", sent, least=0.9)
        tried = Counter(rule for rule, _ in results)
        passing = Counter(rule for rule, sitting in results if sitting.passed)
        for rule, times in passing.most_common() if len(rules) > 1 else ():
            share = len(errors(rules[rule])) / REAL_TABLES
            report.figure(f"  {rule}", f"{times} of {tried[rule]}; misjudges {share:.2%} of tables")
        return hands

    hands = passes("no rule", NO_RULE, "usual", least=0.96)
    report.figure("  hands, median", f"{hands:g}", "<= 80", met=hands <= 80)
    passes("guesses at step 5", {STEP_5_MISTAKE: NAMED[STEP_5_MISTAKE]}, "usual", least=0.92)
    for habit in ("careless", "miscounts 1 in 5", "miscounts 1 in 3"):
        passes("no rule", NO_RULE, habit)
    passes("no rule", NO_RULE, "guesses", most=0.02)
    written = {name: rule for name, rule in NAMED.items() if name != STEP_5_MISTAKE}
    passes("common, about a written step", written, "usual", most=0.02)
    passes("common, about a written step", written, "wavers", most=0.08)
    unseen = SEVEN | UNLISTED | HELD_OUT
    costly = {name: rule for name, rule in unseen.items() if costs_tables(rule)}
    passes("unseen, on 1% of tables or more", costly, "usual", most=0.02)
    costly_generated = {name: rule for name, rule in generated().items() if costs_tables(rule)}
    passes("generated, on 1% of tables or more", costly_generated, "usual", most=0.02)
    minor = {name: rule for name, rule in unseen.items() if name not in costly}
    passes("on fewer tables", minor, "usual")
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
