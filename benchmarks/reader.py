"""The table reader on what people write, and on the longest tables. Arguments: seconds, seed."""

import sys
import time
from contextlib import suppress
from itertools import count, cycle, product
from random import Random

from benchmarks.report import Report
from tests.simulation.intrusions import misreadings
from tests.simulation.mixtures import miscounts
from tests.simulation.tables import faults
from trainer import AduqError, Dealer
from trainer.notation.cells import MAX_TEXT
from trainer.notation.pasted import MAX_LINES, read_one_table

PIECES = [*'- ,;\t|:=(["1a*>.+', "24 ", "2|4", "a ", "a:", "->", "= 2", "dan ", "Seat 1", "10:32 "]


def seconds_to_read(text: str, line_count: int) -> float:
    """Time a text as one table of so many lines, which all differ."""
    lines = [f"{text[: MAX_TEXT // line_count - 5]} x{n}" for n in range(line_count)]
    start = time.perf_counter()
    with suppress(AduqError):
        read_one_table(lines)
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
    texts = (
        start + (one + other) * MAX_TEXT
        for start, one, other in product(["", "24 33 "], PIECES, PIECES)
    )
    worst, text = max(
        (seconds_to_read(text, line_count), text[:20])
        for text, line_count in zip(texts, cycle([1, 8, MAX_LINES]))
    )
    shown = f"{1000 * worst:.0f} ms, for {text!r}"
    report.figure("the slowest table of 10,000 characters", shown, "< 1 s", met=worst < 1)
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
