"""Where a learner can go from home, from a set-up form and from a summary, in either interface."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from trainer.course.lesson import Lesson
from trainer.engine.showdown import STEPS
from trainer.quiz.mix import KINDS, PLAYERS, Mix
from trainer.quiz.questions import GRADED, Ask
from trainer.session import SPRINT_SECONDS, sprint
from trainer.session.desk import Desk, new_seed
from trainer.session.drill import Drill
from trainer.session.plan import Mode
from trainer.session.quiz import Quiz
from trainer.views.rules import rules_page
from trainer.views.stats import stats_page
from trainer.views.summary import missed_deals, to_reread
from trainer.views.text import Line, prose, wrap
from trainer.words import LANGUAGES, harmless


class Document(NamedTuple):
    title: str
    lines: Callable[[int], list[Line]]  # For a given width.


@dataclass(eq=False, repr=False)
class Field:
    """One choice on a form."""

    label: str
    options: dict[str, Any]  # Values by their labels.
    at: int = 0

    @property
    def shown(self) -> str:
        return list(self.options)[self.at]

    @property
    def value(self) -> Any:
        return self.options[self.shown]


class Form(NamedTuple):
    title: str
    fields: list[Field]
    button: str
    submit: Callable[..., "Destination"]  # Takes each field's value.

    def go(self) -> "Destination":
        return self.submit(*(field.value for field in self.fields))


Destination = Quiz | Form | Document | None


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
        entry("d", "drill", lambda: _drill_form(desk)),
        entry("m", "missed", lambda: desk.drill(Drill(missed=True)), n=missed),
        entry("f", "flash", lambda: _flash_form(desk)),
        entry("e", "exam", desk.exam),
        entry("s", "sprint", desk.sprint, seconds=SPRINT_SECONDS, cost=sprint.MISS_SECONDS),
        entry("w", "sheet", lambda: _sheet_form(desk)),
        entry("t", "stats", lambda: stats(desk)),
        entry("r", "rules", lambda: rules(desk)),
        Entry("b", LANGUAGES[other], words("about.language"), lambda: desk.speak(other)),
    ]
    remarks = [words("home.due", n=due)] * bool(due)
    remarks += [words("summary.best", seconds=SPRINT_SECONDS, n=best)] * bool(best)
    remarks += [
        words("home.broken", file=path.name, folder=path.parent) for path in desk.library.broken
    ]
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


def rules(desk: Desk) -> Document:
    return Document(desk.words("rules.title"), partial(rules_page, desk.words))


def stats(desk: Desk) -> Document:
    return Document(desk.words("mode.stats"), partial(stats_page, desk))


def _mix_fields(desk: Desk) -> list[Field]:
    words = desk.words
    mixed = words("setup.mixed")
    kinds = {words(f"{'step' if k in STEPS else 'setup'}.{k}"): steps for k, steps in KINDS.items()}
    return [
        Field(words("setup.count"), {str(count): count for count in (5, 10, 20, 50)}, at=1),
        Field(words("setup.players"), {mixed: None} | {str(n): n for n in PLAYERS}),
        Field(words("setup.decided-by"), {mixed: STEPS} | kinds),
    ]


def _drill_form(desk: Desk) -> Form:
    words = desk.words
    subsets = (GRADED, GRADED[1:], GRADED[:2], *((ask,) for ask in GRADED))
    asks = {", ".join(words(f"setup.{ask}") for ask in subset): subset for subset in subsets}

    def start(count: int, players: int, steps: tuple[str, ...], asks: tuple[Ask, ...]) -> Quiz:
        return desk.drill(Drill(Mix(count, players, steps), asks))

    fields = [*_mix_fields(desk), Field(words("setup.ask"), asks)]
    return Form(words("mode.drill"), fields, words("setup.start"), start)


def _flash_form(desk: Desk) -> Form:
    return Form(
        desk.words("mode.flash"),
        _mix_fields(desk),
        desk.words("setup.start"),
        lambda *mix: desk.drill(Drill(Mix(*mix), flash=True)),
    )


def _sheet_form(desk: Desk) -> Form:
    from trainer.views.sheets import SUFFIXES, sheet

    words = desk.words

    def save(form: str, *mix: Any) -> Document:
        seed = new_seed(desk.rng)
        path = Path(f"aduq-sheet-{seed}{SUFFIXES[form]}")
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(sheet(words, form, Mix(*mix), seed))
            message = words("setup.saved", file=path.absolute())
        except OSError as error:
            message = words("error.unwritable", file=path, reason=error.strerror)
        return Document(words("mode.sheet"), lambda cells: wrap([prose(message)], cells))

    formats = Field(
        words("setup.format"), {words(f"setup.{form}"): form for form in SUFFIXES}, at=1
    )
    return Form(words("mode.sheet"), [formats, *_mix_fields(desk)], words("setup.save"), save)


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
