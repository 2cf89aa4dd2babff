"""How many deals `aduq rules --find` takes. Arguments: the runs for each figure, the first seed."""

import sys
from itertools import permutations
from random import Random
from statistics import median

from benchmarks.report import Report
from tests.simulation.learners import hands_of
from tests.simulation.rules_of_thumb import NAMED, TRUE, Judge, by, highest_end, least, total
from trainer import STEPS, Dealer, Ruleset, Table, judge
from trainer.tutor.inference.finder import Finder, Ruling

HOUSES = {
    "standard": by(*TRUE),
    "written": by(*TRUE[:4]),
    "doubles-only": by(*TRUE[:3]),
    "ends-first": by(*TRUE[:3], highest_end, lambda hand: max(t[::-1] for t in hand)[1]),
    "no-doubles": by(TRUE[0], *TRUE[3:]),
}
_TIE_BREAKS = [*TRUE[1:], total, least(total)]
ORDERS = [by(TRUE[0], *keys) for count in range(5) for keys in permutations(_TIE_BREAKS, count)]
ODD = [
    NAMED[name]
    for name in (
        *("highest-total-wins", "double-beats-value", "zero-counts-as-ten"),
        *("blank-is-no-double", "lower-double-wins", "two-doubles-beat-one"),
    )
]


def answer(house: Judge, table: Table) -> int:
    winner, *others = house(hands_of(table))
    return 0 if others else winner


def survey(house: Judge, seed: int, *, slip_at: int | None = None) -> Finder:
    """Ruling until the finder is settled, with one wrong answer if `slip_at` gives its place."""
    rng, answers = Random(seed), list[Ruling]()
    while not (finder := Finder(answers)).is_settled:
        table = finder.next_table(rng)
        seat = answer(house, table)
        if len(answers) == slip_at:
            seat = rng.choice([other for other in table.hands if other != seat])
        answers = [*answers, Ruling(table, seat)]
    return finder


def fits(house: Judge, rules: Ruleset) -> bool:
    """Whether they agree on 200 tables of each way that a standard table can end."""
    dealer = Dealer(Random(0))
    tables = (dealer.deal(3, step) for step in STEPS * 200)
    return all((judge(table, rules).winner or 0) == answer(house, table) for table in tables)


def main(count: int = 20, first: int = 1000) -> None:
    report, seeds = Report(), range(first, first + count)

    def found(name: str, surveys: list[tuple[Judge, Finder]]) -> None:
        deals = [len(finder.answers) for _, finder in surveys]
        outcomes = (finder.fits and fits(house, finder.nearest) for house, finder in surveys)
        report.share(name, outcomes, note=f", median {median(deals):g} deals, worst {max(deals)}")

    presets = [(house, seed) for house in HOUSES.values() for seed in seeds]
    found("a preset", [(house, survey(house, seed)) for house, seed in presets])
    found("the same, after a slip", [(h, survey(h, seed, slip_at=seed % 5)) for h, seed in presets])
    orders = Random(first).sample(ORDERS, 3 * count)
    found("another order", [(house, survey(house, first + n)) for n, house in enumerate(orders)])
    odd = (survey(house, seed) for house in ODD for seed in seeds[: count // 4])
    report.share("told that nothing fits: a table with a named mistake", (not f.fits for f in odd))
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
