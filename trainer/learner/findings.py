"""What the tutor has concluded. It is stored, so that only practice and the exam run the model."""

from datetime import datetime
from enum import StrEnum, auto
from typing import NamedTuple

from trainer.game.rulesets import Ruleset


class Topic(StrEnum):
    """What a finding is about. Its subject is then an edit's id, a mistake's id, or a lesson."""

    RULE = auto()
    VALUE = auto()
    LESSON = auto()


class Status(StrEnum):
    """How a finding stands."""

    OPEN = auto()  # A mistake has been named, or a lesson advised.
    CONFIRMED = auto()  # The learner has agreed that they make the mistake.
    REJECTED = auto()  # The learner has said that they do not.
    MENDED = auto()
    CLOSED = auto()  # It no longer applies, and nothing is claimed about why.


class Finding(NamedTuple):
    """One conclusion. A later revision about the same subject takes its place."""

    id: str
    at: datetime
    rules: str  # A `Ruleset.code`.
    topic: Topic
    subject: str
    status: Status
    sometimes: bool = False  # Whether the mistake is made on only some deals.
    revision: int = 0

    @property
    def is_open(self) -> bool:
        return self.status in (Status.OPEN, Status.CONFIRMED)


class Findings:
    """The latest finding about each subject."""

    def __init__(self) -> None:
        self._latest: dict[tuple[str, Topic, str], Finding] = {}
        self.next_revision = 1

    def add(self, finding: Finding) -> None:
        scope = finding.rules if finding.topic is not Topic.VALUE else ""
        key = scope, finding.topic, finding.subject
        earlier = self._latest.get(key, finding)
        self._latest[key] = max(earlier, finding, key=lambda f: (f.revision, f.at, f.id))
        self.next_revision = max(self.next_revision, finding.revision + 1)

    def under(self, rules: Ruleset, *topics: Topic) -> list[Finding]:
        """Return those that apply under some rules, the oldest first. Values are always alike."""
        found = (
            finding
            for (scope, topic, _), finding in self._latest.items()
            if scope in ("", rules.code) and topic in topics
        )
        return sorted(found, key=lambda finding: finding.revision)

    def mistakes(self, rules: Ruleset) -> list[Finding]:
        """Return the mistakes that have been named, and are still to be mended."""
        return [each for each in self.under(rules, Topic.RULE, Topic.VALUE) if each.is_open]

    def lessons(self, rules: Ruleset) -> list[Finding]:
        """Return the lessons that have been advised, and are still to be taken."""
        return [each for each in self.under(rules, Topic.LESSON) if each.is_open]
