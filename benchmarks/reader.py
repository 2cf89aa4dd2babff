"""The table reader on what people write, and on long lines. Arguments: seconds, seed."""

import sys
import time
from contextlib import suppress
from itertools import count, product
from random import Random

from benchmarks.report import Report
from tests.simulation.intrusions import misreadings
from tests.simulation.mixtures import miscounts
from tests.simulation.tables import faults
from trainer import AduqError, Dealer
from trainer.notation.cells import MAX_TEXT
from trainer.notation.pasted import read_one_table
from trainer.notation.stream import read_tables

PIECES = [*'- ,;\t|:=(["1a*>.+', "24 ", "2|4", "a ", "a:", "->", "= 2", "dan ", "Seat 1", "10:32 "]


def seconds_to_read(line: str) -> float:
    start = time.perf_counter()
    list(read_tables([line], lambda _: None))
    with suppress(AduqError):
        read_one_table([line, "24 33"])
    return time.perf_counter() - start


def main(seconds: int = 60, first: int = 1000) -> None:
    report, end, wrong, slowest = Report(), time.monotonic() + seconds, 0, 0.0
    for seed in count(first):
        rng, start = Random(seed), time.monotonic()
        if start > end:
            break
        players = rng.randint(2, 8)
        table = Dealer(rng).deal(players, sitting_out=rng.randint(0, min(2, 8 - players)))
        for text, found in (*faults(table, rng), *misreadings(table, rng), *miscounts(table, rng)):
            wrong += 1
            print(repr(text), found, sep="\n  ")
        slowest = max(slowest, time.monotonic() - start)
    shown = f"{wrong} of {5 * (seed - first)}; slowest {1000 * slowest:.0f} ms"
    report.figure("misread, or ordinary and refused", shown, "0", met=not wrong)
    lines = (
        start + (one + other) * (MAX_TEXT // len(one + other) - 10) + " x"
        for start, one, other in product(["", "24 33 "], PIECES, PIECES)
    )
    worst, line = max((seconds_to_read(line), line) for line in lines)
    shown = f"{1000 * worst:.0f} ms, for {line[:20]!r}"
    report.figure("the slowest line of 10,000 characters", shown, "< 500 ms", met=worst < 0.5)
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
