"""What to do next. A summary stores its suggestion, and home offers the same."""

import os
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from trainer.course.library import Listing
from trainer.errors import AduqError
from trainer.language.translator import Phrase
from trainer.questions.skills import skills_of
from trainer.session.app import App
from trainer.storage.profiles import Profile
from trainer.storage.settings import NEXT

if TYPE_CHECKING:
    from trainer.session.mode import Mode


class Suggestion(NamedTuple):
    label: Phrase
    arguments: tuple[str, ...]  # Of the command that does the same.
    start: Callable[[], "Mode | None"]
    question: Phrase | None = None  # Makes it an offer, which line mode puts and nothing stores.

    @property
    def setting(self) -> str:
        return " ".join(self.arguments)


def command_line(*arguments: object, profile: Profile | None = None) -> str:
    """A command that can be pasted into the system's shell."""
    words = ["aduq", *map(str, arguments)]
    if profile and not profile.is_default:
        words += ["--profile", profile.name]
    if os.name == "nt":
        from subprocess import list2cmdline

        return list2cmdline(words)
    from shlex import join

    return join(words)


def suggest_lesson(app: App, listing: Listing) -> Suggestion:
    def start() -> "Mode":
        from trainer.session.modes.lessons import Lessons

        return Lessons(app, [listing])

    progress = app.lesson_progress(listing)
    key = "menu.try-again" if progress and progress.to_try_again else "menu.lesson"
    return Suggestion(Phrase(key, title=listing.title), ("learn", listing.name), start)


def start_mode(app: App, name: str) -> "Mode":
    """A mode with its usual settings. Each is imported only when it is wanted."""
    match name:
        case "missed":
            from trainer.session.modes.drill import MissedDeals

            return MissedDeals(app)
        case "exam":
            from trainer.session.modes.exam import Exam

            return Exam(app)
        case "sprint":
            from trainer.session.modes.sprint import Sprint

            return Sprint(app)
        case _:
            from trainer.session.modes.practice import Practice

            return Practice(app)


_COMMANDS = {
    "practice": ("practice",),
    "missed": ("drill", "--missed"),
    "exam": ("exam",),
    "sprint": ("sprint",),
}


def suggest_mode(app: App, name: str) -> Suggestion:
    return Suggestion(Phrase(f"menu.mode.{name}"), _COMMANDS[name], lambda: start_mode(app, name))


def usual_suggestion(app: App) -> Suggestion:
    """The course for a newcomer or one who has begun it, then practice, then the exam."""
    learner = app.learner
    if app.unfinished and (app.progress.lessons or not learner.answers):
        return suggest_lesson(app, app.unfinished[0])
    mastered = all(learner.mastery(skill).mastered for skill in skills_of(app.rules))
    ready = mastered and not app.progress.exam_passed(app.rules)
    return suggest_mode(app, "exam" if ready else "practice")


def stored_suggestion(app: App) -> Suggestion:
    setting = app.progress.settings.get(NEXT, "")
    command, _, lesson = setting.partition(" ")
    if command == "learn":
        with suppress(AduqError):  # The lesson may have been removed or broken since.
            return suggest_lesson(app, app.library.find(lesson))
    for name, arguments in _COMMANDS.items():
        if setting == " ".join(arguments):
            return suggest_mode(app, name)
    return usual_suggestion(app)
