"""Choosing the rules, and choosing who is learning."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from trainer.course.rules_file import find_rules
from trainer.errors import AduqError
from trainer.game.rulesets import PRESETS, STANDARD, Ruleset
from trainer.language.system import system_language
from trainer.runs import registry
from trainer.runs.app import App
from trainer.store.profile_store import ProfileStore
from trainer.store.profiles import DEFAULT, Profile, find_profile, list_profiles
from trainer.ui.destinations import Destination, Document, Entry, Menu, TextEntry
from trainer.ui.documents import message_document
from trainer.views import rules as rules_views


def use_rules(app: App, rules: Ruleset) -> Document:
    """Save a choice, and show a deal on which it matters."""
    app.set_rules(rules)
    return Document(
        app.tr("menu.mode.house"),
        lambda _: rules_views.chosen_lines(app.tr, rules),
        partial(rules_views.chosen_screen, rules=rules) if rules != STANDARD else None,
    )


def rules_menu(app: App) -> Menu:
    tr, title = app.tr, app.tr("menu.mode.house")
    find = partial(registry.start, app, ("rules", "--find"))

    def from_file(typed: str) -> Destination:
        return use_rules(app, find_rules(typed.strip().strip("\"'")))  # As a drop quotes a path.

    entries = [
        Entry(
            str(number),
            name,
            partial(use_rules, app, rules),
            tr(f"menu.preset.{name}"),
            tr("menu.in-use") if rules == app.rules else "",
        )
        for number, (name, rules) in enumerate(PRESETS.items(), 1)
    ]
    own = TextEntry(title, tr("menu.which-file"), from_file)
    own_state = "" if app.rules.preset else tr("menu.in-use")
    return Menu(
        title,
        [
            *entries,
            Entry("f", tr("menu.mode.find"), find, tr("menu.about.find")),
            Entry("o", tr("menu.own-rules"), lambda: own, tr("menu.about.own-rules"), own_state),
        ],
        next((at for at, entry in enumerate(entries) if entry.state), 0),
    )


def profile_menu(app: App) -> Menu:
    tr, title = app.tr, app.tr("menu.mode.profile")
    default, *others = list_profiles(app.home)

    def listed(profiles: list[Profile], go: Callable[[App, Profile], Destination]) -> list[Entry]:
        return [
            Entry(
                str(n),
                each.name,
                partial(go, app, each),
                state=tr("menu.in-use") * (each == app.profile),
            )
            for n, each in enumerate(profiles, 1)
        ]

    def submenu(key: str, name: str, go: Callable[[App, Profile], Destination]) -> Entry:
        label = tr(f"menu.profiles.{name}")
        return Entry(key, label, lambda: Menu(label, listed(others, go)))

    new = TextEntry(title, tr("menu.which-name"), partial(_create, app))
    entries = listed([default, *others], _switch)
    at = next((at for at, entry in enumerate(entries) if entry.state), 0)
    entries.append(Entry("n", tr("menu.new-profile"), lambda: new, tr("menu.about.profile")))
    if others:
        entries += [submenu("r", "rename", _ask_new_name), submenu("x", "remove", _confirm_removal)]
    return Menu(title, entries, at)


def _switch(app: App, profile: Profile) -> None:
    app.switch_profile(profile, system_language())


@contextmanager
def _changing(profile: Profile) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise AduqError("unwritable", file=profile.folder, reason=error.strerror) from None


def _create(app: App, name: str) -> None:
    profile = find_profile(app.home, name)
    is_new, language = not profile.exists, app.tr.language
    with _changing(profile):
        profile.create()
    _switch(app, profile)
    if is_new:
        app.set_language(language)


def _leave(app: App, profile: Profile) -> bool:
    """Switch to the default profile if this one is in use, and return whether it was."""
    if in_use := profile.folder == app.profile.folder:
        app.switch_profile(Profile(DEFAULT, app.home), app.tr.language)
    return in_use


def _ask_new_name(app: App, profile: Profile) -> TextEntry:
    def rename(typed: str) -> None:
        was_in_use, current = _leave(app, profile), profile
        try:
            if profile.database.exists():
                ProfileStore(profile, app.bar).back_up()
            with _changing(profile):
                current = profile.rename(app.home, typed)
        finally:
            if was_in_use:
                app.switch_profile(current, app.tr.language)

    prompt = app.tr("menu.profiles.new-name", name=profile.name)
    return TextEntry(app.tr("menu.profiles.rename"), prompt, rename)


def _confirm_removal(app: App, profile: Profile) -> Menu:
    tr, title = app.tr, app.tr("menu.profiles.remove")

    def remove() -> Document:
        _leave(app, profile)
        with _changing(profile):
            backup = Profile(profile.name, profile.remove(app.home))
        kept = backup.database if backup.database.exists() else backup.folder
        return message_document(
            title, app.tr("menu.profiles.removed", name=profile.name, file=kept)
        )

    keep = Entry(tr("typed.no")[0], tr("menu.profiles.keep"), lambda: None)
    return Menu(
        title,
        [keep, Entry(tr("typed.yes")[0], tr("menu.profiles.remove-it", name=profile.name), remove)],
    )
