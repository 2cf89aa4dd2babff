"""The ladder of speed: its levels and their paces, the learner's times, and the stars earned."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement
from math import ceil
from statistics import median
from typing import NamedTuple

from trainer.game.attempts import Attempt
from trainer.game.rulesets import Ruleset
from trainer.game.tiles import ENDS, VALUES
from trainer.learner import history
from trainer.learner.tally import READING, Mark, tally
from trainer.store.facts import Result, RunOutcome
from trainer.store.log import Log

ROUND = "speed"
"""The mode of a stored result that is a round."""

STAR = "speed-star"
"""The mode of a stored result that is a new star. Its points are the stars that the level has."""

MOST_STARS = 3
EARNING_STARS = 2  # The second pace is a level's goal, and earns it.

_TIMEABLE = 0.8  # With a smaller share of right readings, a round's time would be that of guesses.
_BREAK_SECONDS = 120  # A longer answer had a break in it.
_LATEST_ANSWERS = 5  # So many make a pattern's usual time.
_LOOKED_AT = 20  # They are sought among so many, as some are wrong or not timed.
_SLOW_FOR_THEM = 1.25  # Times the learner's own usual time.
_NEAR_AIM = 0.9  # Likewise.


class Level(NamedTuple):
    """One rung of the ladder."""

    name: str
    players: int  # It is 0 for a lone tile, and 1 for a lone hand.
    length: int  # Of a round.
    paces: tuple[float, float, float]  # The seconds for one star, two and three.
    sides: Sequence[int] = ()  # Its patterns are the pairs of these,
    sign: str = ""  # with this between them.

    @property
    def goal(self) -> float:
        return self.paces[EARNING_STARS - 1]

    @property
    def patterns(self) -> list[str]:
        """The tiles or the sums that the level asks. A level of tables has none.

        >>> LEVELS["hands"].patterns[:3]
        ['0+0', '0+1', '0+2']
        """
        pairs = combinations_with_replacement(self.sides, 2)
        return [f"{low}{self.sign}{high}" for low, high in pairs]

    def pace_after(self, stars: int) -> float:
        """Return the pace of the next star or, if there is none, of the last."""
        return self.paces[min(stars, MOST_STARS - 1)]

    def stars_for(self, answers: Sequence[Attempt]) -> int:
        """Return how many of the paces a round's answers meet."""
        return sum(count_within(answers, pace) >= needed(len(answers)) for pace in self.paces)

    def rounded(self, seconds: float) -> float:
        """Round a time to a tenth of a second, but never down to a pace that it missed.

        >>> LEVELS["tiles"].rounded(1.44), LEVELS["tiles"].rounded(1.505)
        (1.4, 1.6)
        """
        nearest = round(seconds, 1)
        looks_in_time = nearest in self.paces and seconds > nearest
        return round(nearest + 0.1, 1) if looks_in_time else nearest


# A level is named in each `menu.toml`. One that deals tables has its tip in each `quiz.toml`.
LEVELS = {
    level.name: level
    for level in (
        Level("tiles", players=0, length=30, paces=(3.0, 1.5, 1.0), sides=ENDS, sign="|"),
        Level("hands", players=1, length=20, paces=(5.0, 2.5, 1.5), sides=VALUES, sign="+"),
        Level("2", players=2, length=20, paces=(8.0, 4.0, 2.5)),
        Level("4", players=4, length=10, paces=(12.0, 6.0, 4.0)),
        Level("8", players=8, length=10, paces=(20.0, 10.0, 6.0)),
    )
}


def needed(answers: int) -> int:
    """Return how many of a round's answers must meet a pace, which is nine in ten.

    >>> needed(30), needed(15)
    (27, 14)
    """
    return ceil(9 * answers / 10)


def reading(answer: Attempt | Mark) -> float | None:
    """Return the seconds that a right answer took, unless it was not read or had a break."""
    seconds = answer.milliseconds / 1000
    was_read = answer.milliseconds >= READING.start and seconds <= _BREAK_SECONDS
    return seconds if answer.correct and was_read else None


def readings(answers: Iterable[Attempt | Mark]) -> list[float]:
    return [seconds for seconds in map(reading, answers) if seconds]


def count_within(answers: Iterable[Attempt], pace: float) -> int:
    return sum(seconds <= pace for seconds in readings(answers))


def round_time(answers: Sequence[Attempt]) -> float | None:
    """Return the median of a round's readings, up to the millisecond, if it has enough of them."""
    times = readings(answers)
    if not times or len(times) < _TIMEABLE * len(answers):
        return None
    # Without this rounding, a float's error could push a whole millisecond up to the next.
    milliseconds = round(1000 * median(times), 1)
    return ceil(milliseconds) / 1000


class PatternRecord(NamedTuple):
    """How one tile, or one sum, has gone lately."""

    seconds: float | None  # The median of its latest right answers, if any was timed.
    was_missed: bool  # Whether one of its latest answers was wrong.


def pattern_records(
    log: Log, level: Level, patterns: Iterable[str] = ()
) -> dict[str, PatternRecord]:
    """Return the record of each pattern that has been met, or of those among some."""
    records = {}
    for pattern in patterns or level.patterns:
        if marks := tally(log, pattern, last=_LOOKED_AT, replays=True):
            times = readings(marks)[:_LATEST_ANSWERS]
            was_missed = not all(mark.correct for mark in marks[:_LATEST_ANSWERS])
            records[pattern] = PatternRecord(median(times) if times else None, was_missed)
    return records


def slow_limit(times: Iterable[float | None], pace: float) -> float:
    """Return the seconds over which one of some times is slow.

    That is the pace, unless most of the times are over it. Then it is what is slow for them.

    >>> slow_limit([2, 2.5, 4], pace=3), slow_limit([3.5, 4, 9], pace=3)
    (3, 5.0)
    """
    known = [time for time in times if time]
    if not known or median(known) <= pace:
        return pace
    return _SLOW_FOR_THEM * median(known)


def near_aim(usual: float | None, pace: float) -> float | None:
    """Return a time to aim for that is a little under the usual one, if that is over a pace.

    >>> near_aim(4.6, pace=3), near_aim(3.1, pace=3), near_aim(2.9, pace=3)
    (4.1, 3, None)
    """
    if not usual or usual <= pace:
        return None
    return max(round(_NEAR_AIM * round(usual, 1), 1), pace)


def pattern_limit(records: Mapping[str, PatternRecord], pace: float) -> float:
    """Return the seconds over which a pattern is shown as slow."""
    return slow_limit((record.seconds for record in records.values()), pace)


def slow_patterns(records: Mapping[str, PatternRecord], pace: float) -> list[str]:
    """Return the patterns whose usual time is over a pace, the slowest first."""
    times = {pattern: record.seconds or 0 for pattern, record in records.items()}
    slow = [pattern for pattern, seconds in times.items() if seconds > pace]
    return sorted(slow, key=lambda pattern: times[pattern], reverse=True)


@dataclass(frozen=True)
class Rounds:
    """What has been played at one level."""

    level: Level
    results: Sequence[Result]  # The rounds that were finished, the oldest first.
    stars: int

    @property
    def count(self) -> int:
        return len(self.results)

    @property
    def earned(self) -> bool:
        return self.stars >= EARNING_STARS

    @property
    def pace(self) -> float:
        """The pace that a round is now played against."""
        return self.level.pace_after(self.stars)

    @property
    def times(self) -> dict[int, float]:
        """The times to go by, which are those of short rounds only until there is a full one."""
        return self._full_times or self._times_of(RunOutcome.SHORT)

    @property
    def usual(self) -> float | None:
        """The time of the latest round that has one to go by."""
        return next(reversed(self.times.values()), None)

    @property
    def best(self) -> float | None:
        return min(self._full_times.values(), default=None)

    @property
    def _full_times(self) -> dict[int, float]:
        return self._times_of(RunOutcome.FINISHED, RunOutcome.PASSED)

    def _times_of(self, *outcomes: RunOutcome) -> dict[int, float]:
        """Return the usual time of some rounds, by their numbers. A repeated seed has none."""
        times = {}
        seeds: set[str] = set()
        for number, result in enumerate(self.results, 1):
            is_repeat = bool(result.seed) and result.seed in seeds
            seeds.add(result.seed)
            if result.milliseconds and result.outcome in outcomes and not is_repeat:
                times[number] = result.milliseconds / 1000
        return times


def ladder(log: Log, rules: Ruleset) -> dict[Level, Rounds]:
    """Return each level's rounds and stars."""
    finished = [
        each for each in history.results(log, ROUND) if each.outcome is not RunOutcome.BEGUN
    ]
    new_stars = history.results(log, STAR)
    levels = {}
    for level in LEVELS.values():
        rounds = _at_level(finished, level, rules)
        stars = [result.points for result in _at_level(new_stars, level, rules)]
        if any(result.outcome is RunOutcome.PASSED for result in rounds):
            stars.append(EARNING_STARS)
        most_earned = max(stars, default=0)
        levels[level] = Rounds(level, rounds, min(most_earned, MOST_STARS))
    return levels


def _at_level(results: Iterable[Result], level: Level, rules: Ruleset) -> list[Result]:
    """Return the results at a level. Only at a table do the rules make a difference."""
    depends_on_rules = level.players > 1
    at_level = [result for result in results if result.level == level.name]
    return [result for result in at_level if not depends_on_rules or result.rules == rules.code]


def has_played(log: Log, level: Level, seed: int) -> bool:
    """Whether a round with this seed was ever begun at a level, under any rules."""
    played = history.results(log, ROUND)
    return any(result.level == level.name and result.seed == str(seed) for result in played)


def fewest_stars(levels: Mapping[Level, Rounds]) -> Level:
    """Return the first of the levels that have the fewest stars."""
    return min(levels, key=lambda level: levels[level].stars)


def next_level(levels: Mapping[Level, Rounds]) -> Level | None:
    """Return the level to play next, or None once every star is earned."""
    level = fewest_stars(levels)
    return level if levels[level].stars < MOST_STARS else None
