"""The learner's path: where they are, and what comes next. Both are worked out from the log.

The path runs from the course, through any practice that is needed, to the exam. After a pass there
are only reviews.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from enum import Enum, auto
from math import ceil
from typing import NamedTuple

from trainer.course.bundled import AT_A_GLANCE, STAGES
from trainer.course.library import Listing
from trainer.game.rulesets import Ruleset
from trainer.game.skills import BANDS, skill_name, subject_of
from trainer.language.translator import Phrase
from trainer.learner import history, reviews, speed
from trainer.learner.findings import advised_lessons, findings, open_mistakes
from trainer.learner.setbacks import Rung, rung_after, setbacks
from trainer.learner.skills import weak_skills
from trainer.learner.tally import tally
from trainer.store.facts import RunOutcome, Topic
from trainer.store.log import Log

SPRINT_SECONDS = 60
_LESSON_MINUTES = 0.7
_COUNTING_MINUTES = 3
_MINUTES = {"practice": 3, "exam": 5, "review": 1, "speed": 1, "sprint": 1}

# Someone who took no lesson needs no course, if their latest answers are many and good enough.
_LATEST_ANSWERS = 100
_PROVEN_ANSWERS = 10
_PROVEN_SHARE = 0.8


class Suggestion(NamedTuple):
    """Something to do: a label to show, and the arguments of the command that does it."""

    label: Phrase
    command: tuple[str, ...]
    lessons: tuple[str, ...] = ()  # The keys of those that it will go through.
    settings: Mapping[str, object] = {}  # What the full screen carries over from the run before.
    offer: Phrase | None = None  # What a summary on the full screen says, if it has more to say.

    @property
    def minutes(self) -> int | None:
        """About how long it takes, at four seconds a hand, or None if that is not known.

        >>> suggest("exam").minutes
        5
        """
        if self.command == COUNTING_LESSON.command:
            return _COUNTING_MINUTES
        if self.lessons:
            return ceil(_LESSON_MINUTES * len(self.lessons))
        return _MINUTES.get(self.command[0])


COUNTING_LESSON = Suggestion(Phrase("menu.at-a-glance"), ("learn", AT_A_GLANCE))
"""What is offered to someone who knows the rules, and miscounts."""


class Standing(Enum):
    """Where a learner stands at one stage of the path."""

    AHEAD = auto()
    HERE = auto()
    DONE = auto()


def suggest(name: str) -> Suggestion:
    """Suggest the mode whose command has this name."""
    return Suggestion(Phrase(f"menu.mode.{name}"), (name,))


def suggest_lesson(listing: Listing, *, again: bool) -> Suggestion:
    label = Phrase("menu.try-again" if again else "menu.lesson", title=listing.title)
    return Suggestion(label, ("learn", listing.name), (listing.key,))


def next_step(
    log: Log, course: Sequence[Listing], rules: Ruleset, today: date
) -> Suggestion | None:
    """Return the first of these that applies, or None if the learner is done for today.

    1. A lesson: one that is advised or worth another try, or else the rest of the course.
    2. Practice: for a lesson's misses, a named mistake or a weak skill. If it is time for a
       lesson and these rules have none, a review makes the change.
    3. The exam, unless the latest was a pass.
    4. A review, when skills are due.
    """
    if AT_A_GLANCE in advised_lessons(log, rules):
        return COUNTING_LESSON
    takes_course = _takes_course(log, course, rules)
    if lesson := _next_lesson(log, course, rules, takes_course=takes_course):
        return lesson
    if practice := _next_practice(log, rules, takes_course=takes_course):
        return suggest("review") if _needs_a_change(log, rules) else practice
    if not history.standing_pass(log, rules):
        return suggest("exam")
    if due := reviews.due(log, rules, today):
        return Suggestion(Phrase("menu.review", n=len(due)), ("review",))
    return None


def _next_lesson(
    log: Log, course: Sequence[Listing], rules: Ruleset, *, takes_course: bool
) -> Suggestion | None:
    """Return the earliest lesson that is still to be played, is advised or is worth another try."""
    advised = advised_lessons(log, rules)
    places = history.places(log)
    rest = unplayed(log, course)
    for position, listing in enumerate(course):
        if takes_course and listing in rest:
            label = Phrase("menu.lesson", title=listing.title)
            return Suggestion(label, ("learn",), tuple(each.key for each in rest))
        # A lesson that went wrong is worth one more try, unless the course has gone on since.
        place = places.get(listing.key)
        went_wrong = takes_course and place is not None and place.to_try_again and not place.done
        was_played_last = bool(rest) and rest == list(course[position + 1 :])
        is_worth_another_try = (
            went_wrong and was_played_last and history.failed_tries(log, listing.key) == 1
        )
        if listing.key in advised or is_worth_another_try:
            return suggest_lesson(listing, again=listing not in rest)
    return None


def _next_practice(log: Log, rules: Ruleset, *, takes_course: bool) -> Suggestion | None:
    has_unpractised_misses = takes_course and any(
        place.to_try_again and not history.was_tutored_after(log, place)
        for place in history.places(log).values()
    )
    if has_unpractised_misses:
        return Suggestion(Phrase("menu.practise-missed"), ("practice",))
    if open_mistakes(log, rules):
        return Suggestion(Phrase("menu.mend"), ("practice",))
    if weak := list(weak_skills(log, rules)):
        label = Phrase("menu.practise", skill=skill_name(weak[0], rules))
        return Suggestion(label, ("practice",))
    return None


def _needs_a_change(log: Log, rules: Ruleset) -> bool:
    """Whether practice has reached the rung of a lesson, and nothing has been answered since."""
    practices = setbacks(log, "practice", rules)
    is_time_for_lesson = rung_after(len(practices)) is Rung.LESSON
    return is_time_for_lesson and not history.has_answered_after(log, practices[-1])


def unplayed(log: Log, course: Sequence[Listing]) -> list[Listing]:
    """Return the lessons of the course that have not been played to their ends."""
    places = history.places(log)
    played = {key for key, place in places.items() if place.done or place.to_try_again}
    return [listing for listing in course if listing.key not in played]


def suggest_level(level: speed.Level) -> Suggestion:
    label = Phrase("menu.speed-level", level=Phrase(f"menu.level.{level.name}"))
    return Suggestion(label, ("speed", "--level", level.name))


def suggest_speed(level: speed.Level | None) -> Suggestion:
    """Suggest the next level to play or, if there is none, the sprint."""
    return suggest_level(level) if level else suggest("sprint")


def speed_work(log: Log, rules: Ruleset) -> Suggestion:
    """Return the extra that is offered to someone who is done: the ladder, and then the sprint."""
    return suggest_speed(speed.next_level(speed.ladder(log, rules)))


def is_newcomer(log: Log) -> bool:
    """Whether the learner has no place in any lesson, and no graded answer that was untimed."""
    return not (history.places(log) or any(history.latest_answers(log, 1)))


def _takes_course(log: Log, course: Sequence[Listing], rules: Ruleset) -> bool:
    """Whether the learner came in by the course, and not by showing what they already know."""
    exams = history.finished_exams(log)
    places = history.places(log)
    has_ever_passed = any(exam.outcome is RunOutcome.PASSED for exam in exams)
    began_first_lesson = course[0].key in places
    ever_advised = {finding.subject for finding in findings(log, rules, Topic.LESSON)}
    chose_a_lesson = any(each.key in places and each.key not in ever_advised for each in course)
    if has_ever_passed:
        return False
    if began_first_lesson:
        return True
    if exams:
        return False
    if chose_a_lesson:
        return True
    # A mistake can be named only in someone who plays by some rule already.
    knows_the_game = _has_answered_well(log, rules) or bool(open_mistakes(log, rules))
    return not knows_the_game


def _has_answered_well(log: Log, rules: Ruleset) -> bool:
    subjects = [subject_of(skill, rules) for skill in (*BANDS, *rules.outcomes)]
    lately = tally(log, *subjects, last=_LATEST_ANSWERS, replays=True)
    return len(lately) >= _PROVEN_ANSWERS and lately.right >= _PROVEN_SHARE * len(lately)


def stages(log: Log, step: Suggestion | None, rules: Ruleset) -> dict[str, Standing]:
    """Return where the learner stands at each stage of the path, given what comes next."""
    places = history.places(log)
    lessons_done = {key for key, place in places.items() if place.done and not place.to_try_again}
    has_passed = bool(history.standing_pass(log, rules))
    next_lesson = step.lessons[0] if step and step.lessons else None

    standings = {}
    for stage, lessons in STAGES.items():
        is_done = has_passed or lessons_done.issuperset(lessons)
        standings[stage] = _standing(here=next_lesson in lessons, done=is_done)

    is_at_a_lesson = Standing.HERE in standings.values()
    standings["exam"] = _standing(here=not has_passed and not is_at_a_lesson, done=has_passed)

    full_table = speed.LEVELS["8"]
    is_quick = speed.ladder(log, rules)[full_table].earned
    standings["glance"] = _standing(here=step is None and not is_quick, done=is_quick)
    return standings


def _standing(*, here: bool, done: bool) -> Standing:
    if here:
        return Standing.HERE
    return Standing.DONE if done else Standing.AHEAD
