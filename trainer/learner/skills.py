"""What the tally says of a learner's skills: their levels, the weak ones and the slowest."""

from statistics import median
from typing import NamedTuple

from trainer.game.questions import WinnerQuestion
from trainer.game.rulesets import Ruleset
from trainer.game.skills import BANDS, skills_of, subject_of
from trainer.language.translator import Phrase
from trainer.learner.history import standing_pass
from trainer.learner.tally import Tally, tally
from trainer.store.log import Log

MASTERY_LEVELS = {"new": 0, "learning": 0, "steady": 0.68, "mastered": 0.87}
"""The levels of a skill in order, each with the least `Tally.known` that it takes."""

_LATEST = 30  # So many answers make a skill's level, and its usual time.
_ENOUGH_FOR_A_LEVEL = 5  # With fewer answers, a skill is new.
_ENOUGH_TIMES = 8  # With fewer, a step has no usual time.
_ENOUGH_VALUES = 10  # With fewer, nothing is said of the learner's counting.
_LATEST_VALUES = 100
_WEAK_ANSWERS = 3  # A skill is weak if, of so many of its latest answers,
_WEAK_MISSES = 2  # so many were missed.
_SLOW = 1.5  # The slowest step takes so many times as long as the others, or none is named.


class Mastery(NamedTuple):
    """How well one skill is known.

    >>> from trainer.learner.tally import Mark
    >>> right = Mark(correct=True, milliseconds=2000, hand_count=2)
    >>> [Mastery(Tally([right] * answers)).level for answers in (4, 5, 7)]
    ['new', 'steady', 'mastered']
    """

    lately: Tally

    @property
    def known(self) -> float:
        return self.lately.known

    @property
    def level(self) -> str:
        if len(self.lately) < _ENOUGH_FOR_A_LEVEL:
            return "new"
        reached = [level for level, least in MASTERY_LEVELS.items() if self.known >= least]
        return reached[-1]

    @property
    def is_steady(self) -> bool:
        """Whether it is steady or better."""
        return self.level in ("steady", "mastered")

    @property
    def phrase(self) -> Phrase:
        return Phrase(f"report.level.{self.level}")


def level_share(level: str) -> float:
    """Return how far up the levels one is, from 0 for a new skill to 1 for one that is mastered."""
    return list(MASTERY_LEVELS).index(level) / (len(MASTERY_LEVELS) - 1)


def mastery(log: Log, skill: str, rules: Ruleset) -> Mastery:
    return Mastery(tally(log, subject_of(skill, rules), last=_LATEST))


def weak_skills(log: Log, rules: Ruleset) -> dict[str, Tally]:
    """Return the skills that practice is to ask first, each with its last three answers.

    A skill is weak if two of those were missed. Before a pass, so is one that is untried or was
    missed last time, but after it a single miss does not take the finish line away. Replays count
    here, as some skills have few hands.
    """
    passed = standing_pass(log, rules)
    since = passed.sequence if passed else -1  # Misses from before a pass no longer count.
    weak = {}
    for skill in skills_of(rules):
        latest = tally(log, subject_of(skill, rules), last=_WEAK_ANSWERS, replays=True, after=since)
        is_often_missed = latest.missed >= _WEAK_MISSES
        was_right_last_time = bool(latest) and latest[0].correct
        is_unproven = not passed and not was_right_last_time
        if is_often_missed or is_unproven:
            weak[skill] = latest
    most_missed_first = sorted(weak, key=lambda skill: weak[skill].missed, reverse=True)
    return {skill: weak[skill] for skill in most_missed_first}


def slowest_step(log: Log, rules: Ruleset) -> str | None:
    """Return the step at which naming the winner takes clearly longest for each seat, if any."""
    usual = {}
    for outcome in rules.outcomes:
        picks = tally(log, subject_of(outcome, rules), last=_LATEST, ask=WinnerQuestion.kind)
        if len(picks.seconds) >= _ENOUGH_TIMES:
            usual[outcome] = median(picks.seconds)
    if len(usual) < 2:
        return None
    *others, slowest = sorted(usual, key=lambda outcome: usual[outcome])
    usual_of_others = median(usual[outcome] for outcome in others)
    is_clearly_slowest = usual[slowest] >= _SLOW * usual_of_others
    return slowest if is_clearly_slowest else None


def counting(log: Log, after: int = -1) -> Tally | None:
    """Return the latest hundred values that were given, unless there are too few to go by."""
    values = tally(log, *BANDS, last=_LATEST_VALUES, replays=True, after=after)
    return values if len(values) >= _ENOUGH_VALUES else None
