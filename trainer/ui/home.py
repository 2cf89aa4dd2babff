"""What home offers, in either interface. Each thing is imported only when it is opened."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from trainer.course.library import OPTIONAL, Listing
from trainer.language.translator import LANGUAGES
from trainer.session import SPRINT_SECONDS
from trainer.session.app import App
from trainer.session.suggestions import command_line, start_mode, stored_suggestion, suggest_lesson
from trainer.ui.destinations import Destination, Entry, Menu
from trainer.ui.documents import rules_document, stats_document


class Home(NamedTuple):
    first: Entry  # What Enter does.
    groups: list[Menu]
    remarks: list[str]

    @property
    def entries(self) -> list[Entry]:
        return [self.first, *(entry for group in self.groups for entry in group.entries)]


def _drill(app: App) -> Destination:
    from trainer.ui.forms import drill_form

    return drill_form(app)


def _flash(app: App) -> Destination:
    from trainer.ui.forms import flash_form

    return flash_form(app)


def _sheet(app: App) -> Destination:
    from trainer.ui.forms import sheet_form

    return sheet_form(app)


def _referee(_: App) -> Destination:
    from trainer.referee.round import Round

    return Round()


def _house(app: App) -> Destination:
    from trainer.ui.choosers import rules_menu

    return rules_menu(app)


def _profile(app: App) -> Destination:
    from trainer.ui.choosers import profile_menu

    return profile_menu(app)


def home(app: App) -> Home:
    tr, progress, rules = app.tr, app.progress, app.rules
    languages = list(LANGUAGES)
    other = languages[(languages.index(tr.language) + 1) % len(languages)]

    def entry(key: str, name: str, go: Callable[[App], Destination] | None = None) -> Entry:
        about = tr(f"menu.about.{name}", seconds=SPRINT_SECONDS)
        start = go or partial(start_mode, name=name)
        return Entry(key, tr(f"menu.mode.{name}"), lambda: start(app), about, states.get(name, ""))

    best = progress.sprint_bests(rules).get(SPRINT_SECONDS)
    states = {
        "missed": str(app.learner.missed_count or ""),
        "exam": tr("menu.passed") if progress.exam_passed(rules) else "",
        "sprint": tr("menu.best-short", n=best) if best else "",
    }
    table = [
        entry("j", "referee", _referee),
        entry("r", "rules", lambda app: rules_document(app.tr, app.rules)),
        entry("h", "house", _house),
    ]
    train = [
        entry("p", "practice"),
        entry("d", "drill", _drill),
        entry("m", "missed"),
        entry("f", "flash", _flash),
        entry("e", "exam"),
        entry("s", "sprint"),
        entry("w", "sheet", _sheet),
    ]
    you = [
        entry("t", "stats", stats_document),
        entry("u", "profile", _profile),
        Entry("b", LANGUAGES[other], lambda: app.set_language(other), tr("menu.about.language")),
    ]
    groups = {"lessons": lesson_entries(app), "table": table, "train": train, "you": you}
    due = app.learner.due(app.today, rules)
    remarks = [tr("menu.due", n=len(due))] if due else []
    suggestion = stored_suggestion(app)
    begun = progress.lessons or app.learner.answers
    label = tr("menu.next" if begun else "menu.start", what=suggestion.label)
    return Home(
        Entry("c", label, suggestion.start),
        [Menu(tr(f"menu.group.{name}"), entries) for name, entries in groups.items()],
        remarks + left_out(app),
    )


def lesson_entries(app: App) -> list[Entry]:
    def state(listing: Listing) -> str:
        if not (progress := app.lesson_progress(listing)):
            return "optional" if listing.key in OPTIONAL else ""
        return "done" if progress.done else "again" if progress.to_try_again else "begun"

    return [
        Entry(
            str(number),
            app.tr.pick(listing.title),
            suggest_lesson(app, listing).start,
            state=(name := state(listing)) and app.tr(f"menu.state.{name}"),
        )
        for number, listing in enumerate(app.library.listings, 1)
    ]


def left_out(app: App) -> list[str]:
    """A remark on each of the learner's lessons that could not be read."""
    return [
        app.tr("menu.broken", file=path.name, command=command_line("check"))
        for path in app.library.broken
    ]
