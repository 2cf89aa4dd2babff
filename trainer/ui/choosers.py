"""Choosing the rules, and choosing who is learning."""

from functools import partial

from trainer.course.rules_file import find_rules
from trainer.engine.rulesets import PRESETS, STANDARD, Ruleset
from trainer.errors import AduqError
from trainer.language.system import system_language
from trainer.session.app import App
from trainer.storage.profiles import Profile, find_profile, list_profiles
from trainer.ui.destinations import Destination, Document, Entry, Menu, TextEntry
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

    def find() -> Destination:
        from trainer.session.modes.find_rules import FindRules

        return FindRules(app)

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
    )


def profile_menu(app: App) -> Menu:
    tr, title = app.tr, app.tr("menu.mode.profile")

    def switch(profile: Profile) -> None:
        app.switch_profile(profile, system_language())

    def create(name: str) -> None:
        profile = find_profile(app.home, name)
        is_new, language = not profile.exists, app.tr.language
        try:
            profile.create()
        except OSError as error:
            raise AduqError("unwritable", file=profile.folder, reason=error.strerror) from None
        switch(profile)
        if is_new:
            app.set_language(language)

    entries = [
        Entry(
            str(number),
            profile.name,
            partial(switch, profile),
            state=tr("menu.in-use") if profile.folder == app.profile.folder else "",
        )
        for number, profile in enumerate(list_profiles(app.home), 1)
    ]
    new = TextEntry(title, tr("menu.which-name"), create)
    return Menu(
        title, [*entries, Entry("n", tr("menu.new-profile"), lambda: new, tr("menu.about.profile"))]
    )
