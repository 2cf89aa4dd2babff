"""What a summary offers to do next."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from trainer.course.lesson import Lesson
from trainer.session import SPRINT_SECONDS
from trainer.session.desk import Desk
from trainer.session.drill import Drill
from trainer.session.plan import Mode
from trainer.session.quiz import Quiz
from trainer.views.summary import missed_deals, to_reread
from trainer.words import harmless


class Suggestion(NamedTuple):
    label: str
    command: str
    go: Callable[[], Quiz]


def whats_next(desk: Desk, quiz: Quiz) -> Suggestion:
    """The obvious thing to do after a quiz."""
    words, mode = desk.words, quiz.plan.mode

    def lesson(lesson: Lesson) -> Suggestion:
        listed = lesson in desk.library.lessons
        command = f"aduq learn {harmless(lesson.name) if listed else lesson.key}"
        return Suggestion(words.pick(lesson.title), command, lambda: desk.learn([lesson]))

    if mode is Mode.LESSON and not quiz.complete and quiz.lesson:
        return lesson(quiz.lesson)
    if mode is Mode.LESSON and desk.unfinished:
        done = desk.library.course.index(quiz.lesson) if quiz.lesson in desk.library.course else 0
        later = [each for each in desk.library.course[done:] if each in desk.unfinished]
        return lesson((later or desk.unfinished)[0])
    if mode is Mode.EXAM and not quiz.points and (names := to_reread(quiz)):
        return lesson(desk.library.find(names[0]))
    if mode is Mode.SPRINT or (mode is Mode.EXAM and quiz.points):
        again = partial(desk.sprint, quiz.plan.seconds or SPRINT_SECONDS)
        return Suggestion(words("mode.sprint"), "aduq sprint", again)
    if mode is Mode.DRILL and missed_deals(quiz):
        replay = partial(desk.drill, Drill(missed=True))
        return Suggestion(words("mode.missed"), "aduq drill --missed", replay)
    learner = desk.store.learner
    if all(mastery.mastered for mastery in learner.mastery.values()) and not learner.diagnosis.held:
        return Suggestion(words("mode.exam"), "aduq exam", desk.exam)
    return Suggestion(words("mode.practice"), "aduq practice", desk.practice)
