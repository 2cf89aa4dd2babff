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

_ProfileAction = Callable[[App, Profile], Destination]


def use_rules(app: App, rules: Ruleset) -> Document:
    """Save a choice, and show a deal on which it matters."""
    app.set_rules(rules)
    screen = None if rules == STANDARD else partial(rules_views.chosen_screen, rules=rules)
    title = app.tr("menu.mode.house")
    return Document(title, lambda _: rules_views.chosen_lines(app.tr, rules), screen)


def rules_menu(app: App) -> Menu:
    """Return the menu of the presets, the rule finder and the learner's own file."""
    tr = app.tr
    title = tr("menu.mode.house")
    entries = []
    for number, (name, rules) in enumerate(PRESETS.items(), 1):
        use = partial(use_rules, app, rules)
        state = tr("menu.in-use") if rules == app.rules else ""
        entries.append(Entry(str(number), name, use, tr(f"menu.preset.{name}"), state))

    find = partial(registry.start, app, ("rules", "--find"))
    entries.append(Entry("f", tr("menu.mode.find"), find, tr("menu.about.find")))

    ask_file = TextEntry(title, tr("menu.which-file"), partial(_use_rules_file, app))
    about = tr("menu.about.own-rules")
    state = "" if app.rules.preset else tr("menu.in-use")
    entries.append(Entry("o", tr("menu.own-rules"), lambda: ask_file, about, state))
    return Menu(title, entries, _index_in_use(entries))


def _use_rules_file(app: App, typed: str) -> Document:
    path = typed.strip().strip("\"'")  # A terminal quotes the path of a file that is dropped on it.
    return use_rules(app, find_rules(path))


def _index_in_use(entries: list[Entry]) -> int:
    """Return the index of the entry that is marked as in use, or else of the first."""
    for index, entry in enumerate(entries):
        if entry.state:
            return index
    return 0


def profile_menu(app: App) -> Menu:
    """Return the menu of the profiles. Any but the default can be renamed or removed."""
    tr = app.tr
    title = tr("menu.mode.profile")
    default, *others = list_profiles(app.home)

    def submenu(key: str, label: str, action: _ProfileAction) -> Entry:
        return Entry(key, label, lambda: Menu(label, _profile_entries(app, others, action)))

    entries = _profile_entries(app, [default, *others], _switch)
    ask_name = TextEntry(title, tr("menu.which-name"), partial(_create, app))
    entries.append(Entry("n", tr("menu.new-profile"), lambda: ask_name, tr("menu.about.profile")))
    if others:
        entries.append(submenu("r", tr("menu.profiles.rename"), _ask_new_name))
        entries.append(submenu("x", tr("menu.profiles.remove"), _confirm_removal))
    return Menu(title, entries, _index_in_use(entries))


def _profile_entries(app: App, profiles: list[Profile], action: _ProfileAction) -> list[Entry]:
    entries = []
    for number, profile in enumerate(profiles, 1):
        state = app.tr("menu.in-use") if profile == app.profile else ""
        entries.append(Entry(str(number), profile.name, partial(action, app, profile), state=state))
    return entries


def _switch(app: App, profile: Profile) -> None:
    app.switch_profile(profile, system_language())


@contextmanager
def _reporting_write_errors(profile: Profile) -> Iterator[None]:
    """Turn a failure to change a profile's folder into an error that the learner is shown."""
    try:
        yield
    except OSError as error:
        raise AduqError("unwritable", file=profile.folder, reason=error.strerror) from None


def _create(app: App, name: str) -> None:
    """Switch to the profile of this name. If it is new, it starts in the language now in use."""
    profile = find_profile(app.home, name)
    is_new = not profile.exists
    language = app.tr.language
    with _reporting_write_errors(profile):
        profile.create()
    _switch(app, profile)
    if is_new:
        app.set_language(language)


def _leave(app: App, profile: Profile) -> bool:
    """Switch to the default profile if this one is in use, and return whether it was."""
    in_use = profile.folder == app.profile.folder
    if in_use:
        app.switch_profile(Profile(DEFAULT, app.home), app.tr.language)
    return in_use


def _ask_new_name(app: App, profile: Profile) -> TextEntry:
    def rename(typed: str) -> None:
        was_in_use = _leave(app, profile)
        current = profile  # If the renaming fails, the learner goes back to the old name.
        try:
            if profile.database.exists():
                ProfileStore(profile, app.bar).back_up()
            with _reporting_write_errors(profile):
                current = profile.rename(app.home, typed)
        finally:
            if was_in_use:
                app.switch_profile(current, app.tr.language)

    prompt = app.tr("menu.profiles.new-name", name=profile.name)
    return TextEntry(app.tr("menu.profiles.rename"), prompt, rename)


def _confirm_removal(app: App, profile: Profile) -> Menu:
    tr = app.tr
    title = tr("menu.profiles.remove")

    def remove() -> Document:
        _leave(app, profile)
        with _reporting_write_errors(profile):
            backup = Profile(profile.name, profile.remove(app.home))
        backup_path = backup.database if backup.database.exists() else backup.folder
        message = app.tr("menu.profiles.removed", name=profile.name, file=backup_path)
        return message_document(title, message)

    no_key = tr("typed.no")[0]
    yes_key = tr("typed.yes")[0]
    entries = [
        Entry(no_key, tr("menu.profiles.keep"), lambda: None),
        Entry(yes_key, tr("menu.profiles.remove-it", name=profile.name), remove),
    ]
    return Menu(title, entries)
