"""The ladder of speed: its levels, the learner's usual times, and which levels are earned."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations_with_replacement
from statistics import median
from typing import NamedTuple

from trainer.game.attempts import Attempt
from trainer.game.rulesets import Ruleset
from trainer.game.tiles import ENDS, VALUES
from trainer.learner import history
from trainer.learner.tally import READING, Mark, tally
from trainer.store.facts import Outcome, Result
from trainer.store.log import Log

EARNING = 0.9
"""The share of a round that must be right and within the goal, to earn its level."""

_TIMEABLE = 0.8  # With a smaller share of right readings, a round's time would be that of guesses.
_MISS, _BREAK = 3, 10  # In goals: what a miss counts as, and what is too long to be one reading.
_SAMPLES, _LOOKED_AT = 5, 20  # The latest times that make a usual one, and where they are sought.


class Level(NamedTuple):
    """One rung of the ladder."""

    name: str
    players: int
    length: int  # Of a round.
    goal: float  # Seconds.
    sides: Sequence[int] = ()  # Its patterns are the pairs of these,
    sign: str = ""  # with this between them.

    @property
    def patterns(self) -> list[str]:
        return [f"{a}{self.sign}{b}" for a, b in combinations_with_replacement(self.sides, 2)]

    def reading(self, answer: Attempt | Mark) -> float | None:
        """Return the seconds that a right answer took, unless it was not read or had a break."""
        seconds = answer.milliseconds / 1000
        read = answer.milliseconds >= READING.start and seconds <= _BREAK * self.goal
        return seconds if answer.correct and read else None

    def sample(self, answer: Attempt | Mark) -> float | None:
        """Return what an answer counts as in a usual time. A long one counts as a miss."""
        longest = _MISS * self.goal
        seconds = self.reading(answer) if answer.correct else longest
        return seconds and min(seconds, longest)

    def in_time(self, answers: Iterable[Attempt]) -> int:
        return sum(seconds <= self.goal for seconds in filter(None, map(self.reading, answers)))

    def round_time(self, answers: Sequence[Attempt]) -> float | None:
        """Return the median of a round's readings, if it has enough of them."""
        readings = list(filter(None, map(self.reading, answers)))
        return median(readings) if len(readings) >= _TIMEABLE * len(answers) else None


LEVELS = {
    level.name: level
    for level in (
        Level("tiles", players=0, length=30, goal=1.5, sides=ENDS, sign="|"),
        Level("hands", players=1, length=20, goal=2.5, sides=VALUES, sign="+"),
        Level("2", players=2, length=20, goal=4.0),
        Level("4", players=4, length=10, goal=6.0),
        Level("8", players=8, length=10, goal=10.0),
    )
}


def usual_times(log: Log, level: Level, patterns: Iterable[str] = ()) -> dict[str, float | None]:
    """Return the usual time of each pattern that has been met, or of those among some."""
    times = {}
    for pattern in patterns or level.patterns:
        if marks := tally(log, pattern, last=_LOOKED_AT, replays=True):
            samples = list(filter(None, map(level.sample, marks)))[:_SAMPLES]
            times[pattern] = median(samples) if samples else None
    return times


def slow_patterns(level: Level, times: dict[str, float | None]) -> list[str]:
    """Return the patterns whose usual time is over the goal, the slowest first."""
    slow = {each: time for each, time in times.items() if time and time > level.goal}
    return sorted(slow, key=lambda each: -slow[each])


class Rounds(tuple[Result, ...]):
    """The rounds at one level, the oldest first."""

    __slots__ = ()

    @property
    def earned(self) -> bool:
        return any(each.outcome is Outcome.PASSED for each in self)

    @property
    def full(self) -> dict[int, float]:
        """The usual time of each full round that has one, by the round's number."""
        return self._times(Outcome.FINISHED, Outcome.PASSED)

    @property
    def times(self) -> dict[int, float]:
        """The times to go by, which are those of short rounds only until there is a full one."""
        return self.full or self._times(Outcome.SHORT)

    @property
    def usual(self) -> float | None:
        return next(reversed(self.times.values()), None)

    @property
    def best(self) -> float | None:
        return min(self.full.values(), default=None)

    def _times(self, *outcomes: Outcome) -> dict[int, float]:
        timed = ((n, each) for n, each in enumerate(self, 1) if each.milliseconds)
        return {n: each.milliseconds / 1000 for n, each in timed if each.outcome in outcomes}


def ladder(log: Log, rules: Ruleset) -> dict[Level, Rounds]:
    """Return each level's rounds. Only at a table do the rules make a difference."""
    results = history.results(log, "speed")
    return {
        level: Rounds(
            each
            for each in results
            if each.level == level.name and (level.players < 2 or each.rules == rules.code)
        )
        for level in LEVELS.values()
    }


def next_level(levels: Mapping[Level, Rounds]) -> Level | None:
    """Return the first level of a ladder that is not earned."""
    return next((level for level, rounds in levels.items() if not rounds.earned), None)
