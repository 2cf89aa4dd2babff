"""Where a learner's time goes, from the times of their right, fresh and unaided answers.

The logarithm of a table's time is fitted as a line in the logarithm of its seats, plus an offset
for the step that decided it. Offsets are medians, so a short distraction does not move them. The
fit does not use numpy, because `aduq stats` must not wait for it.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import exp, inf, log, sqrt
from statistics import fmean, median
from typing import NamedTuple

from trainer.game.skills import BANDS
from trainer.tutor.observations import Timing

_ENOUGH, _ENOUGH_PER_STEP = 20, 4  # The timed answers that it takes to show a figure.
_SLOW_RATIO, _SLOW_ERRORS = 1.4, 3.3  # To be named, a step is this much slower, and this surely.
_ERROR_PER_DEVIATION = 1.86  # From median absolute deviation to the standard error of a median.
_ROUNDS = 8  # Of fitting each term to what the others leave.


class Pace(NamedTuple):
    """A learner's usual times."""

    per_seat: float  # Seconds, at the quickest step.
    extras: dict[str, float]  # By step, the seconds that it adds to a usual table.
    slowest: str | None  # Only when the evidence is enough.


def pace(timings: Sequence[Timing]) -> Pace | None:
    """Fit a learner's times, or return None if there are too few."""
    if len(timings) < _ENOUGH:
        return None
    by_step = _by_step(timings, _less_seats(timings))
    offsets = {s: median(rest) for s, rest in by_step.items() if len(rest) >= _ENOUGH_PER_STEP}
    if not offsets:
        return None
    quickest = min(offsets.values())
    # What each table would have taken, had the quickest step decided it.
    plain = [
        (t.milliseconds / 1000 * exp(quickest - offsets[t.outcome]), t.players)
        for t in timings
        if t.outcome in offsets
    ]
    table = median(seconds for seconds, _ in plain)
    extras = {step: table * (exp(offset - quickest) - 1) for step, offset in offsets.items()}
    slowest = max(offsets, key=offsets.__getitem__)
    return Pace(
        median(seconds / players for seconds, players in plain),
        extras,
        slowest if _stands_out(slowest, by_step) else None,
    )


def halves(timings: Sequence[Timing]) -> tuple[Pace | None, Pace | None]:
    """Return the pace over the earlier and over the later timings, which shows a trend."""
    middle = len(timings) // 2
    return pace(timings[:middle]), pace(timings[middle:])


def band_halves(times: Mapping[str, Sequence[int]]) -> list[dict[str, Sequence[int]]]:
    return [
        {band: each[: len(each) // 2] for band, each in times.items()},
        {band: each[len(each) // 2 :] for band, each in times.items()},
    ]


def band_extras(times: Mapping[str, Sequence[int]]) -> dict[str, float]:
    """Return, by band of totals, the seconds that a value takes beyond one of the quickest band."""
    usual = {
        band: median(times[band]) / 1000
        for band in BANDS
        if len(times.get(band, ())) >= _ENOUGH_PER_STEP
    }
    return {band: each - min(usual.values()) for band, each in usual.items() if len(usual) > 1}


def _by_step(timings: Sequence[Timing], numbers: Sequence[float]) -> dict[str, list[float]]:
    by_step = defaultdict(list)
    for timing, number in zip(timings, numbers, strict=True):
        by_step[timing.outcome].append(number)
    return by_step


def _less_seats(timings: Sequence[Timing]) -> list[float]:
    """Return each log time, less what the seats and the values already given account for."""

    def within_steps(numbers: list[float]) -> list[float]:
        means = {step: fmean(each) for step, each in _by_step(timings, numbers).items()}
        return [n - means[timing.outcome] for timing, n in zip(timings, numbers, strict=True)]

    rest = [log(timing.milliseconds) for timing in timings]
    terms = [[log(t.players) for t in timings], [t.counted / t.players for t in timings]]
    for term, centred in [(term, within_steps(term)) for term in terms] * _ROUNDS:
        if (spread := sum(x * x for x in centred)) > 1e-6:
            slope = sum(x * y for x, y in zip(centred, rest, strict=True)) / spread
            rest = [y - slope * x for x, y in zip(term, rest, strict=True)]
    return rest


def _stands_out(step: str, by_step: Mapping[str, list[float]]) -> bool:
    """Whether a step is slower than the others by more than chance would explain."""
    mine = by_step[step]
    others = [number for other, each in by_step.items() if other != step for number in each]
    if len(others) < _ENOUGH_PER_STEP:
        return False
    middles = [(median(each), each) for each in by_step.values()]
    deviation = median(abs(number - middle) for middle, each in middles for number in each)
    gap = median(mine) - median(others)
    error = _ERROR_PER_DEVIATION * deviation * sqrt(1 / len(mine) + 1 / len(others))
    return gap >= log(_SLOW_RATIO) and (gap / error if error else inf) >= _SLOW_ERRORS
