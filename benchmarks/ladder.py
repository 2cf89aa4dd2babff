"""Whether speed training finds what is slow, and whether a level must really be earned.

The argument is the runs for each figure.
"""

import sys
from itertools import product
from multiprocessing import Pool
from multiprocessing.pool import Pool as PoolType
from random import Random
from statistics import fmean, median

from benchmarks.report import Report
from tests.simulation.learners import FakeClock, new_app
from tests.simulation.readers import KEY, PIP, Reader
from tests.simulation.rules_of_thumb import TILES
from trainer.learner.speed import LEVELS, MOST_STARS, ladder, pattern_records, slow_patterns
from trainer.runs.speed import Speed

ROUNDS = 20
STAR_ROUNDS = 5
USUAL_TIMES = {"tiles": (3, 2, 1.4, 1, 0.7), "8": (20, 14, 7, 4)}
LEVEL = LEVELS["tiles"]
LONG_TO_COUNT = [tile for tile in TILES if KEY + PIP * sum(tile) > LEVEL.goal]


def three_slow(seed: int) -> tuple[bool, int, float]:
    """Return whether all three are named, how many others are, and their share of later deals."""
    rng, clock = Random(seed), FakeClock()
    app, slow = new_app(seed, clock), rng.sample([t for t in TILES if sum(t) >= 5], 3)
    reader, wanted = Reader(rng, slow), {f"{low}|{high}" for low, high in slow}
    _, *later = [reader.finish(Speed(app, "tiles"), clock).mode for _ in range(4)]
    named = set(slow_patterns(pattern_records(app.log, LEVEL), LEVEL.goal))
    share = fmean(a.question.pattern in wanted for mode in later for a in mode.attempts)
    return wanted <= named, len(named - wanted), share


def earns(seed: int, level: str, *, guesses: bool) -> bool:
    clock = FakeClock()
    app, reader = new_app(seed, clock), Reader(Random(seed), TILES, guesses=guesses)
    for _ in range(ROUNDS):
        reader.finish(Speed(app, level), clock)
    return ladder(app.log, app.rules)[LEVELS[level]].earned


def earns_any(seed: int) -> tuple[bool, bool]:
    level = list(LEVELS)[seed % len(LEVELS)]
    return earns(seed, level, guesses=False), earns(seed, level, guesses=True)


def learning(seed: int, learns: float) -> tuple[int, float]:
    """Return how many tiles are still mostly counted once the level is earned, and the minutes."""
    clock = FakeClock()
    app, reader = new_app(seed, clock), Reader(Random(seed), TILES, learns)
    while not ladder(app.log, app.rules)[LEVEL].earned:
        reader.finish(Speed(app, "tiles"), clock)
    return sum(reader.recall(tile) < 1 / 2 for tile in LONG_TO_COUNT), clock.seconds / 60


def stars_after(seed: int, level: str, usual: float, spread: float) -> int:
    """Return the stars of a reader who does not improve, after a few rounds."""
    clock = FakeClock()
    app = new_app(seed, clock)
    reader = Reader(Random(seed), usual=usual, spread=spread)
    for _ in range(STAR_ROUNDS):
        reader.finish(Speed(app, level), clock)
    return ladder(app.log, app.rules)[LEVELS[level]].stars


def report_stars(report: Report, pool: PoolType, seeds: range) -> None:
    """Report how many readers end with no star, one, two and three, from slow ones to quick."""
    for level, times in USUAL_TIMES.items():
        for usual, spread in product(times, (0.2, 0.35)):
            stars = pool.starmap(stars_after, [(seed, level, usual, spread) for seed in seeds])
            counts = " / ".join(str(stars.count(n)) for n in range(MOST_STARS + 1))
            report.figure(f"{level}, usually {usual} s, sigma {spread}", counts)


def main(count: int = 200) -> None:
    report, seeds = Report(), range(count)
    with Pool() as pool:
        named, others, shares = zip(*pool.map(three_slow, seeds), strict=True)
        report.share("three slow tiles: all named", named, least=0.95)
        report.share("  another is named too", others)
        shown = f"{fmean(shares):.0%}, at worst {min(shares):.0%}"
        report.figure("  their share of rounds 2 to 4", shown, ">= 40%", met=fmean(shares) >= 0.4)
        earned = zip(*pool.map(earns_any, seeds), strict=True)
        for name, runs in zip(("always counts", "guesses"), earned, strict=True):
            report.figure(
                f"{name}: earns a level", f"{sum(runs)} of {count}", "0", met=not any(runs)
            )
        report_stars(report, pool, seeds[:20])
        for rate in (0.1, 0.25):
            left, minutes = zip(*pool.starmap(learning, [(s, rate) for s in seeds]), strict=True)
            shown = f"{fmean(left):.2f}, at worst {max(left)}; {median(minutes):.1f} minutes"
            name = f"learns {rate:.0%} a meeting: slow tiles left"
            report.figure(name, shown, "<= 0.5", met=fmean(left) <= 0.5)
    report.finish()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
