"""The mistakes that stored findings name, as the objects that can describe and play them."""

from collections.abc import Iterable
from typing import NamedTuple

from trainer.game.rulesets import Ruleset
from trainer.language.translator import Phrase
from trainer.learner.findings import Finding, Topic
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.value_mistakes import VALUE_MISTAKES, ValueMistake
from trainer.tutor.mistakes.wrong_rules import WrongRule, find_edit

Mistake = Edit | ValueMistake


class KnownMistake(NamedTuple):
    """A finding, with the mistake that it is about."""

    finding: Finding
    mistake: Mistake

    @property
    def habit(self) -> Phrase:
        """What the learner does, in words that follow "you", with "sometimes" if they waver."""
        described = self.mistake.description
        return Phrase("tutor.sometimes", habit=described) if self.finding.sometimes else described


def look_up(findings: Iterable[Finding], rules: Ruleset) -> list[KnownMistake]:
    """Pair findings with their mistakes. One that only another release knows is left out."""
    known = []
    for finding in findings:
        subject, about_value = finding.subject, finding.topic is Topic.VALUE
        if mistake := VALUE_MISTAKES.get(subject) if about_value else find_edit(rules, subject):
            known.append(KnownMistake(finding, mistake))
    return known


def as_wrong_rule(known: Iterable[KnownMistake], rules: Ruleset) -> WrongRule:
    """Return the rules as the learner plays them. Of two edits that clash, the later stands."""
    rule = WrongRule(rules)
    for _, mistake in reversed(list(known)):
        if (
            isinstance(mistake, Edit)
            and (more := WrongRule(rules, (mistake, *rule.edits))).is_coherent
        ):
            rule = more
    return rule
