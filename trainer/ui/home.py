"""What home offers, in either interface: the path, its next step, and a few other ways to go."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from trainer.command_line import command_line
from trainer.course.bundled import AT_A_GLANCE
from trainer.course.library import Listing
from trainer.language.translator import LANGUAGES, Phrase
from trainer.learner import history, path, speed
from trainer.runs import registry
from trainer.runs.app import App
from trainer.tools.referee.live_table import LiveTable
from trainer.ui.destinations import Destination, Entry, Menu
from trainer.views.path import (
    duration,
    ladder_in_words,
    ladder_lines,
    level_name,
    level_standing,
    path_in_words,
    path_lines,
    where,
)
from trainer.views.text import Line, Span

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

    @property
    def has_passed(self) -> bool:
        return self.stages["exam"] is path.Standing.DONE


def _entry(app: App, key: str, name: str, opener: Opener, state: str = "") -> Entry:
    """Return an entry whose label and description are the messages that go by `name`."""
    about = app.tr(f"menu.about.{name}", seconds=path.SPRINT_SECONDS)
    return Entry(key, app.tr(f"menu.mode.{name}"), partial(opener, app), about, state)


def _starts(*command: str) -> Opener:
    """Return what starts a quiz, given the words of its command."""
    return partial(registry.start, command=command)


def _opens(page: str) -> Opener:
    """Return what opens a page. Its module loads only then, so that home starts quickly."""

    def opener(app: App) -> Destination:
        from trainer.ui import choosers, documents, forms

        pages: dict[str, Opener] = {
            "stats": documents.stats_document,
            "rules": documents.rules_in_use,
            "drills": lambda app: forms.drill_form(app)._replace(links=_drill_links(app)),
            "flash": forms.flash_form,
            "sheet": forms.sheet_form,
            "house": choosers.rules_menu,
            "profile": choosers.profile_menu,
        }
        return pages[page](app)

    return opener


def _page(app: App, key: str, page: str) -> Entry:
    return _entry(app, key, page, _opens(page))


def _exam_state(app: App) -> str:
    if history.standing_pass(app.log, app.rules):
        return app.tr("menu.passed")
    if history.finished_exams(app.log, app.rules):
        return app.tr("menu.not-passed")
    return ""


def home(app: App) -> Home:
    """Work out what home shows now."""
    step = app.next_step
    others = _other_entries(app)
    if not step:
        ways = [_extra_speed_entry(app)]
    elif path.is_newcomer(app.log):
        ways = [
            _suggested_entry(app, "c", "menu.teach-me", step),
            _suggested_entry(app, "e", "menu.test-me", path.suggest("exam")),
        ]
        others = [entry for entry in others if entry.key != "e"]  # The exam is listed only once.
    else:
        ways = [_suggested_entry(app, "c", "menu.next", step)]
    stages = path.stages(app.log, step, app.rules)
    headline = app.tr(_headline(app, step))
    return Home(stages, headline, ways, others, broken_lesson_remarks(app))


def _other_entries(app: App) -> list[Entry]:
    """Return the entries that home lists under the next step."""
    return [
        _entry(app, "l", "lessons", _lessons_menu),
        _entry(app, "p", "practice", _starts("practice")),
        _entry(app, "e", "exam", _starts("exam"), _exam_state(app)),
        _page(app, "d", "drills"),
        _page(app, "t", "stats"),
        _entry(app, "o", "options", _options_menu),
        _entry(app, "j", "referee", lambda _: LiveTable()),
        _page(app, "r", "rules"),
        _entry(app, "a", "speed", _speed_menu),
    ]


def _suggested_entry(app: App, key: str, message: str, suggestion: path.Suggestion) -> Entry:
    label = app.tr(message, what=suggestion.label)
    start = partial(registry.start, app, suggestion.command)
    return Entry(key, label, start, state=duration(app.tr, suggestion))


def _extra_speed_entry(app: App) -> Entry:
    """Return what is offered once the path has nothing more for today: some speed training."""
    ladder = speed.ladder(app.log, app.rules)
    level = speed.next_level(ladder)
    entry = _suggested_entry(app, "c", "menu.extra", path.suggest_speed(level))
    if not level:
        return entry
    return entry._replace(state=level_standing(app.tr, ladder[level]))


def _headline(app: App, step: path.Suggestion | None) -> Phrase:
    if not step:
        return app.done_for_today
    has_begun = history.has_answers(app.log) or not path.is_newcomer(app.log)
    return where(app) if has_begun else Phrase("menu.tagline")


def progress_rows(app: App, offered: Home, cells: int) -> list[list[Line]]:
    """Draw the path and, once the exam is passed, the ladder of speed. Two rows get labels."""
    stages = path_lines(app.tr, offered.stages, cells)
    if not offered.has_passed:
        return [stages]
    return [
        [[Span(app.tr("menu.path"), "title")], *stages],
        [[Span(app.tr("menu.mode.speed"), "title")], *ladder_lines(app, cells)],
    ]


def progress_in_words(app: App, offered: Home) -> list[Line]:
    stages = path_in_words(app.tr, offered.stages)
    return stages + ladder_in_words(app) if offered.has_passed else stages


def shortcuts(app: App) -> list[Entry]:
    """Return what a key opens straight from home, although it is listed in a menu below."""
    missed = _entry(app, "m", "missed", _starts("drill", "--missed"))
    return [*lesson_entries(app), *_drill_links(app), missed, *_options(app)]


def _sprint(app: App) -> Entry:
    best = history.sprint_bests(app.log, app.rules).get(str(path.SPRINT_SECONDS))
    state = app.tr("menu.best-short", n=best) if best else ""
    return _entry(app, "s", "sprint", _starts("sprint"), state)


def _drill_links(app: App) -> list[Entry]:
    return [_page(app, "f", "flash"), _sprint(app), _page(app, "w", "sheet")]


def _speed_menu(app: App) -> Menu:
    tr = app.tr
    ladder = speed.ladder(app.log, app.rules)
    entries = []
    for level, rounds in ladder.items():
        start = partial(registry.start, app, path.suggest_level(level).command)
        stars = tr("menu.stars", n=rounds.stars, of=speed.MOST_STARS)
        standing = level_standing(tr, rounds)
        state = f"{stars}; {standing}" if standing else stars
        key = level.name[0]
        entries.append(Entry(key, level_name(tr, level), start, state=state))
    next_level = speed.next_level(ladder)
    sprint_index = len(entries)
    chosen = list(ladder).index(next_level) if next_level else sprint_index
    return Menu(tr("menu.mode.speed"), [*entries, _sprint(app)], chosen)


def _options(app: App) -> list[Entry]:
    languages = list(LANGUAGES)
    next_index = (languages.index(app.tr.language) + 1) % len(languages)
    next_language = languages[next_index]
    switch_language = partial(app.set_language, next_language)
    return [
        _page(app, "h", "house"),
        _page(app, "u", "profile"),
        Entry("b", LANGUAGES[next_language], switch_language, app.tr("menu.about.language")),
    ]


def _options_menu(app: App) -> Menu:
    return Menu(app.tr("menu.mode.options"), _options(app))


def _lessons_menu(app: App) -> Menu:
    to_take = [each for each in app.unfinished if _lesson_state(app, each) != "settled"]
    first = app.library.listings.index(to_take[0]) if to_take else 0
    return Menu(app.tr("menu.mode.lessons"), lesson_entries(app), first)


def _lesson_state(app: App, listing: Listing) -> str:
    """Name how a lesson stands, as the end of a `menu.state` key. It may have no state.

    A lesson of the course is "settled" if the exam was passed and it has not been taken up since.
    """
    place = app.place_in(listing)
    if place and place.done and not place.to_try_again:
        return "done"
    exam_pass = history.standing_pass(app.log, app.rules)
    if exam_pass and listing in app.library.course:
        untouched_since_pass = not place or place.sequence < exam_pass.sequence
        if untouched_since_pass:
            return "settled"
    if place:
        return "again" if place.to_try_again else "begun"
    return "optional" if listing.key == AT_A_GLANCE else ""


def lesson_entries(app: App) -> list[Entry]:
    """Return an entry for each lesson, with its number as its key."""
    entries = []
    for number, listing in enumerate(app.library.listings, 1):
        start = partial(registry.start, app, ("learn", str(number)))
        state_name = _lesson_state(app, listing)
        state = app.tr(f"menu.state.{state_name}") if state_name else ""
        entries.append(Entry(str(number), app.tr.pick(listing.title), start, state=state))
    return entries


def broken_lesson_remarks(app: App) -> list[str]:
    """Return a remark on each of the learner's lessons that could not be read."""
    return [
        app.tr("menu.broken", file=file.name, command=command_line("check"))
        for file in app.library.broken
    ]
