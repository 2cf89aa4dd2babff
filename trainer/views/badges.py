"""The few words that say whose progress is shown, and under which rules."""

from trainer.game.rulesets import STANDARD, Ruleset
from trainer.runs.app import App


def rules_badge(app: App, shown: Ruleset | None = None) -> str:
    """Name the rules, unless nobody could take them for any but the standard ones."""
    rules = shown or app.rules
    if rules == STANDARD and app.rules == STANDARD:
        return ""
    return app.tr("menu.rules-badge", name=rules.name)


def badges(app: App) -> list[str]:
    """Name the rules and the profile, where they are not the usual ones."""
    names = []
    if rules := rules_badge(app):
        names.append(rules)
    if not app.profile.is_default:
        names.append(app.tr("menu.profile-badge", name=app.profile.name))
    return names
