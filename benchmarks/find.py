"""How many deals `aduq rules --find` takes. Arguments: the runs for each figure, the first seed."""

import sys
from itertools import permutations
from random import Random

from benchmarks.report import Report
from tests.simulation.learners import hands_of
from tests.simulation.rules_of_thumb import NAMED, TRUE, Judge, by, highest_end
from trainer import STEPS, Dealer, Ruleset, Table, judge
from trainer.tutor.finder import Finder

HOUSES = {
    "standard": by(*TRUE),
    "written": by(*TRUE[:4]),
    "doubles-only": by(*TRUE[:3]),
    "ends-first": by(*TRUE[:3], highest_end, lambda hand: max(t[::-1] for t in hand)[1]),
    "no-doubles": by(TRUE[0], *TRUE[3:]),
}
ORDERS = [by(TRUE[0], *keys) for count in range(5) for keys in permutations(TRUE[1:], count)]
ODD = [
    NAMED[name]
    for name in (
        *("highest-total-wins", "double-beats-value", "zero-counts-as-ten", "total-breaks-ties"),
        *("blank-is-no-double", "lower-double-wins", "two-doubles-beat-one"),
    )
]


def answer(house: Judge, table: Table) -> int:
    winner, *others = house(hands_of(table))
    return 0 if others else winner


def survey(house: Judge, seed: int) -> Finder:
    finder = Finder(Random(seed))
    while not finder.settled:
        table = finder.next_table()
        finder.hear(table, answer(house, table))
    return finder


def fits(house: Judge, rules: Ruleset | None) -> bool:
    """Whether they agree on 200 tables of each way that a standard table can end."""
    dealer = Dealer(Random(0))
    tables = (dealer.deal(3, step) for step in STEPS * 200)
    return bool(rules and all((judge(t, rules).winner or 0) == answer(house, t) for t in tables))


def main(count: int = 100, first: int = 1000) -> None:
    report, seeds = Report(), range(first, first + count)
    for name, house in HOUSES.items():
        runs = [survey(house, seed) for seed in seeds]
        told = (run.rules and run.rules.preset == name and len(run.asked) <= 6 for run in runs)
        report.share(f"found within 6 deals: {name}", told, least=1)
    found = (fits(house, survey(house, first + n).rules) for n, house in enumerate(ORDERS))
    report.share("found: each order of some of the four tie-breaks", found)
    odd = [survey(house, seed).rules for house in ODD for seed in seeds[: count // 20]]
    report.share("told that nothing fits: tables with a named mistake", (not each for each in odd))
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
