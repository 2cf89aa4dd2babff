"""The learner's path: where they are, and what comes next. Both are pure functions of progress.

The path runs from the course, through any practice that is needed, to the exam. After a pass there
are only reviews.
"""

from collections.abc import Sequence
from datetime import date
from enum import Enum, auto
from typing import NamedTuple

from trainer.course.bundled import AT_A_GLANCE, STAGES
from trainer.course.library import Listing
from trainer.game.rulesets import Ruleset
from trainer.game.skills import skill_name, skills_of
from trainer.language.translator import Phrase
from trainer.store.progress import Progress

COURSE_MINUTES = 7
_MINUTES = {"learn": 1, "practice": 3, "exam": 6, "review": 1, "sprint": 1}
_PROVEN_ANSWERS, _PROVEN_SHARE = 10, 0.8  # With these, someone who took no lesson needs no course.


class Suggestion(NamedTuple):
    """Something to do: a label to show, and the arguments of the command that does it."""

    label: Phrase
    command: tuple[str, ...]

    @property
    def minutes(self) -> int | None:
        """About how long it takes, at four seconds a hand."""
        return _MINUTES.get(self.command[0])


class Standing(Enum):
    """Where a learner stands at one stage of the path."""

    AHEAD = auto()
    HERE = auto()
    DONE = auto()


def suggest(name: str) -> Suggestion:
    """Suggest the mode whose command has this name."""
    return Suggestion(Phrase(f"menu.mode.{name}"), (name,))


def suggest_lesson(listing: Listing, *, again: bool = False) -> Suggestion:
    label = Phrase("menu.try-again" if again else "menu.lesson", title=listing.title)
    return Suggestion(label, ("learn", listing.name))


def next_step(
    progress: Progress, course: Sequence[Listing], rules: Ruleset, today: date
) -> Suggestion | None:
    """Return what to do next, or None if the learner is done for today."""
    advised = {finding.subject for finding in progress.findings.lessons(rules)}
    takes_course = _takes_course(progress, course, rules)
    for listing in course:
        place = progress.lessons.get(listing.key)
        if listing.key in advised or (takes_course and not (place and place.done)):
            return suggest_lesson(listing, again=bool(place and (place.done or place.to_try_again)))
    if progress.findings.mistakes(rules):
        return Suggestion(Phrase("menu.mend"), ("practice",))
    if weak := weak_skills(progress, rules):
        return Suggestion(Phrase("menu.practise", skill=skill_name(weak[0], rules)), ("practice",))
    if not has_passed(progress, rules):
        return suggest("exam")
    if due := progress.learner.due(today, rules):
        return Suggestion(Phrase("menu.review", n=len(due)), ("review",))
    return None


def speed_work(progress: Progress) -> Suggestion:
    """Return the extra that is offered to someone who is done: its lesson, and then the sprint."""
    if AT_A_GLANCE in progress.lessons_done:
        return suggest("sprint")
    return Suggestion(Phrase("menu.at-a-glance"), ("learn", AT_A_GLANCE))


def has_passed(progress: Progress, rules: Ruleset) -> bool:
    """Whether the exam was passed when it was last sat."""
    exam = progress.last_exam(rules)
    return bool(exam and exam.points)


def is_newcomer(progress: Progress) -> bool:
    return not (progress.lessons or progress.learner.answers)


def weak_skills(progress: Progress, rules: Ruleset) -> list[str]:
    """Return the skills that practice is to ask first.

    Before a pass, those are any with a miss that is not made up for, and any that are untried.
    After one, it takes two misses, so that a single slip does not take the finish line away.
    """
    masteries = {skill: progress.learner.mastery(skill, rules) for skill in skills_of(rules)}
    exam = progress.last_exam(rules)
    if exam and exam.points:
        since = exam.at.timestamp()
        weak = [skill for skill, m in masteries.items() if m.owed > 1 and m.last_miss > since]
    else:
        weak = [skill for skill, mastery in masteries.items() if mastery.owed or not mastery.tried]
    return sorted(weak, key=lambda skill: -masteries[skill].owed)


def _takes_course(progress: Progress, course: Sequence[Listing], rules: Ruleset) -> bool:
    """Whether the learner came in by the course, and not by showing what they already know."""
    exams = progress.results_of("exam")
    if any(exam.points for exam in exams):
        return False
    if course[0].key in progress.lessons:
        return True
    if any(exam.seconds for exam in exams):
        return False
    if any(listing.key in progress.lessons for listing in course):
        return True
    learner = progress.learner
    proven = learner.correct >= _PROVEN_SHARE * learner.answers >= _PROVEN_SHARE * _PROVEN_ANSWERS
    return not (proven or progress.findings.mistakes(rules))


def stages(progress: Progress, step: Suggestion | None, rules: Ruleset) -> dict[str, Standing]:
    """Return each stage of the path, given what comes next."""
    command, done, passed = (
        step.command if step else (),
        progress.lessons_done,
        has_passed(progress, rules),
    )
    standings = {}
    for stage, lessons in STAGES.items():
        here = any(command == ("learn", lesson) for lesson in lessons)
        standings[stage] = _standing(here=here, done=passed or done >= set(lessons))
    standings["exam"] = _standing(
        here=not passed and Standing.HERE not in standings.values(), done=passed
    )
    quick = AT_A_GLANCE in done and bool(progress.sprint_bests(rules))
    return standings | {"glance": _standing(here=not step and not quick, done=quick)}


def _standing(*, here: bool, done: bool) -> Standing:
    return Standing.HERE if here else Standing.DONE if done else Standing.AHEAD
