"""What home offers, in either interface: the path, its next step, and a few other ways to go."""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import NamedTuple

from trainer.course.bundled import AT_A_GLANCE
from trainer.course.library import Listing
from trainer.language.translator import LANGUAGES
from trainer.learner import path
from trainer.runs import registry
from trainer.runs.app import App
from trainer.runs.command_line import command_line
from trainer.tools.referee.round import Round
from trainer.ui.destinations import Destination, Entry, Form, Menu
from trainer.views.path import duration

Opener = Callable[[App], Destination]


class Home(NamedTuple):
    """What home shows."""

    stages: dict[str, path.Standing]
    headline: str
    ways: list[Entry]  # The way on, which Enter takes. A newcomer has two ways in.
    others: list[Entry]
    remarks: list[str]

    @property
    def entries(self) -> list[Entry]:
        return [*self.ways, *self.others]


def _late(name: str) -> Opener:
    """Name a function in `ui` that is imported when it is called, so that home starts quickly."""

    def opener(app: App) -> Destination:
        opened: Destination = resolve_name(f"trainer.ui.{name}")(app)
        return opened

    return opener


def _entry(app: App, key: str, name: str, opener: Opener, state: str = "") -> Entry:
    about = app.tr(f"menu.about.{name}", seconds=registry.SPRINT_SECONDS)
    return Entry(key, app.tr(f"menu.mode.{name}"), partial(opener, app), about, state)


def _mode_entries(app: App, menu: str) -> list[Entry]:
    """Return the registered modes that have a key, and are listed in a menu or else in none."""
    exam, best = app.progress.last_exam(app.rules), app.progress.sprint_bests(app.rules)
    states = {"exam": app.tr("menu.passed" if exam.points else "menu.not-passed") if exam else ""}
    if registry.SPRINT_SECONDS in best:
        states["sprint"] = app.tr("menu.best-short", n=best[registry.SPRINT_SECONDS])
    return [
        _entry(
            app, mode.key, name, partial(registry.start, command=mode.command), states.get(name, "")
        )
        for name, mode in registry.MODES.items()
        if mode.key and mode.menu == menu
    ]


def home(app: App) -> Home:
    tr, step = app.tr, app.next_step
    others = [
        _entry(app, "l", "lessons", _lessons_menu),
        *_mode_entries(app, "home"),
        _entry(app, "d", "drills", _drills),
        _entry(app, "t", "stats", _late("documents:stats_document")),
        _entry(app, "o", "options", _options_menu),
        _entry(app, "j", "referee", lambda _: Round()),
        _entry(app, "r", "rules", _late("documents:rules_in_use")),
    ]

    def way(key: str, message: str, suggestion: path.Suggestion) -> Entry:
        start = partial(registry.start, app, suggestion.command)
        return Entry(key, tr(message, what=suggestion.label), start, state=duration(tr, suggestion))

    if not step:
        headline, ways = tr("menu.done"), [way("c", "menu.extra", path.speed_work(app.progress))]
    elif path.is_newcomer(app.progress):
        teach = way("c", "menu.teach-me", step)._replace(
            state=tr("menu.minutes", n=path.COURSE_MINUTES)
        )
        headline, ways = tr("menu.tagline"), [teach, way("e", "menu.test-me", path.suggest("exam"))]
        others = [entry for entry in others if entry.key != "e"]
    else:
        headline, ways = tr("menu.tagline"), [way("c", "menu.next", step)]
    return Home(path.stages(app.progress, step, app.rules), headline, ways, others, left_out(app))


def shortcuts(app: App) -> list[Entry]:
    """Return what a key opens straight from home, although it is listed in a menu below."""
    return [*lesson_entries(app), *_drill_links(app), *_mode_entries(app, ""), *_options(app)]


def _drill_links(app: App) -> list[Entry]:
    return [
        _entry(app, "f", "flash", _late("forms:flash_form")),
        *_mode_entries(app, "drills"),
        _entry(app, "w", "sheet", _late("forms:sheet_form")),
    ]


def _drills(app: App) -> Destination:
    form = _late("forms:drill_form")(app)
    assert isinstance(form, Form)
    return form._replace(links=_drill_links(app))


def _options(app: App) -> list[Entry]:
    languages = list(LANGUAGES)
    other = languages[(languages.index(app.tr.language) + 1) % len(languages)]
    return [
        _entry(app, "h", "house", _late("choosers:rules_menu")),
        _entry(app, "u", "profile", _late("choosers:profile_menu")),
        Entry(
            "b", LANGUAGES[other], partial(app.set_language, other), app.tr("menu.about.language")
        ),
    ]


def _options_menu(app: App) -> Menu:
    return Menu(app.tr("menu.mode.options"), _options(app))


def _lessons_menu(app: App) -> Menu:
    first = app.library.listings.index(app.unfinished[0]) if app.unfinished else 0
    return Menu(app.tr("menu.mode.lessons"), lesson_entries(app), first)


def lesson_entries(app: App) -> list[Entry]:
    def state(listing: Listing) -> str:
        if not (progress := app.lesson_progress(listing)):
            return "optional" if listing.key == AT_A_GLANCE else ""
        return "done" if progress.done else "again" if progress.to_try_again else "begun"

    return [
        Entry(
            str(number),
            app.tr.pick(listing.title),
            partial(registry.start, app, ("learn", str(number))),
            state=(name := state(listing)) and app.tr(f"menu.state.{name}"),
        )
        for number, listing in enumerate(app.library.listings, 1)
    ]


def left_out(app: App) -> list[str]:
    """Return a remark on each of the learner's lessons that could not be read."""
    return [
        app.tr("menu.broken", file=file.name, command=command_line("check"))
        for file in app.library.broken
    ]
