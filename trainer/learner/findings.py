"""What the tutor has concluded, as it now stands."""

from trainer.game.rulesets import Ruleset
from trainer.store.facts import Finding, Topic
from trainer.store.log import Log


def findings(log: Log, rules: Ruleset, *topics: Topic) -> list[Finding]:
    """Return the latest finding on each subject, the oldest first.

    A finding about values holds under all rules.
    """
    latest: dict[tuple[Topic, str], Finding] = {}
    for finding in log.select(Finding, "rules = ? OR topic = ?", rules.code, Topic.VALUE.value):
        key = (finding.topic, finding.subject)
        latest.pop(key, None)  # Otherwise the new finding would keep the old one's position.
        latest[key] = finding
    return [finding for finding in latest.values() if finding.topic in topics]


def open_mistakes(log: Log, rules: Ruleset) -> list[Finding]:
    """Return the mistakes that have been named, and are still to be mended."""
    return [each for each in findings(log, rules, Topic.RULE, Topic.VALUE) if each.is_open]


def advised_lessons(log: Log, rules: Ruleset) -> set[str]:
    """Return the lessons that have been advised, and are still to be taken."""
    return {each.subject for each in findings(log, rules, Topic.LESSON) if each.is_open}
