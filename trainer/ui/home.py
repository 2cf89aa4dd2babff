"""What home offers, in either interface."""

from collections.abc import Callable
from typing import NamedTuple

from trainer.course.lesson import Lesson
from trainer.session import SPRINT_SECONDS, sprint
from trainer.session.desk import Desk
from trainer.session.drill import Drill
from trainer.ui.destinations import Destination, rules, stats
from trainer.ui.forms import drill_form, flash_form, sheet_form
from trainer.words import LANGUAGES


class Entry(NamedTuple):
    key: str
    label: str
    about: str
    go: Callable[[], Destination]


class Home(NamedTuple):
    first: Entry  # What Enter does.
    lessons: list[Entry]
    modes: list[Entry]
    remarks: list[str]


def home(desk: Desk) -> Home:
    words, store = desk.words, desk.store
    due = len(store.learner.due(desk.today))
    missed = len(store.learner.missed)
    best = store.best_sprint(SPRINT_SECONDS)
    languages = list(LANGUAGES)
    other = languages[(languages.index(words.language) + 1) % len(languages)]

    def entry(key: str, name: str, go: Callable[[], Destination], **facts: object) -> Entry:
        return Entry(key, words(f"mode.{name}"), words(f"about.{name}", **facts), go)

    modes = [
        entry("p", "practice", desk.practice),
        entry("d", "drill", lambda: drill_form(desk)),
        entry("m", "missed", lambda: desk.drill(Drill(missed=True)), n=missed),
        entry("f", "flash", lambda: flash_form(desk)),
        entry("e", "exam", desk.exam),
        entry("s", "sprint", desk.sprint, seconds=SPRINT_SECONDS, cost=sprint.MISS_SECONDS),
        entry("w", "sheet", lambda: sheet_form(desk)),
        entry("t", "stats", lambda: stats(desk)),
        entry("r", "rules", lambda: rules(desk)),
        Entry("b", LANGUAGES[other], words("about.language"), lambda: desk.speak(other)),
    ]
    remarks = [words("home.due", n=due)] * bool(due)
    remarks += [words("summary.best", seconds=SPRINT_SECONDS, n=best)] * bool(best)
    remarks += left_out(desk)
    if desk.unfinished:
        lesson = desk.unfinished[0]
        verb = words("home.continue" if store.places else "home.start")
        first = Entry("c", f"{verb}: {words.pick(lesson.title)}", "", lambda: desk.learn([lesson]))
    else:
        first = Entry("c", f"{words('home.continue')}: {modes[0].label}", "", desk.practice)
    return Home(first, lesson_entries(desk), modes, remarks)


def lesson_entries(desk: Desk) -> list[Entry]:
    def entry(number: int, lesson: Lesson) -> Entry:
        place = desk.store.places.get(lesson.key)
        state = desk.words("home.done" if place.done else "home.begun") if place else ""
        return Entry(
            str(number), desk.words.pick(lesson.title), state, lambda: desk.learn([lesson])
        )

    return [entry(*numbered) for numbered in enumerate(desk.library.lessons, 1)]


def left_out(desk: Desk) -> list[str]:
    """A remark on each of the learner's lessons that could not be read."""
    return [desk.words("home.broken", file=p.name, folder=p.parent) for p in desk.library.broken]
