"""The mistakes that findings name, as the objects that can describe and play them."""

from typing import NamedTuple

from trainer.course.bundled import AT_A_GLANCE, VALUE_LESSON, lesson_for
from trainer.game.rulesets import Ruleset
from trainer.language.translator import Phrase
from trainer.learner.findings import findings
from trainer.store.facts import Finding, Topic
from trainer.store.log import Log
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.value_mistakes import VALUE_MISTAKES
from trainer.tutor.mistakes.wrong_rules import Mistake, WrongRule, as_wrong_rule, find_edit


class KnownMistake(NamedTuple):
    """A finding, with the mistake that it is about."""

    finding: Finding
    mistake: Mistake

    @property
    def habit(self) -> Phrase:
        """What the learner does, in words that follow "you", with "sometimes" if they waver."""
        described = self.mistake.description
        return Phrase("tutor.sometimes", habit=described) if self.finding.sometimes else described

    @property
    def mended(self) -> Phrase:
        """The words that tell the learner that they no longer make the mistake."""
        return Phrase("tutor.mended", habit=self.mistake.description)

    @property
    def to_mend(self) -> Phrase:
        """The words that tell the learner that they still make it."""
        return Phrase("tutor.to-mend", habit=self.habit)

    @property
    def is_miscounting(self) -> bool:
        """Whether it is only to see a pip too many or too few, and no wrong idea."""
        return self.mistake.id == "miscounts-by-one"

    def lesson(self, rules: Ruleset) -> str | None:
        """Return the lesson of the first step that it gets wrong, if these rules have one."""
        if isinstance(self.mistake, Edit):
            first = next(step for step in rules.steps if step in self.mistake.edited_steps)
            return lesson_for(first.id, rules)
        return AT_A_GLANCE if self.is_miscounting else VALUE_LESSON


def known_mistakes(log: Log, rules: Ruleset) -> list[KnownMistake]:
    """Return every mistake that was ever named. One that only another release knows is left out."""
    known = []
    for finding in findings(log, rules, Topic.RULE, Topic.VALUE):
        mistake: Mistake | None
        if finding.topic is Topic.VALUE:
            mistake = VALUE_MISTAKES.get(finding.subject)
        else:
            mistake = find_edit(rules, finding.subject)
        if mistake:
            known.append(KnownMistake(finding, mistake))
    return known


def learners_rule(log: Log, rules: Ruleset, last: Mistake | None = None) -> WrongRule:
    """Return the rules as the learner plays them. Any mistake that clashes gives way to `last`."""
    mistakes = [known.mistake for known in known_mistakes(log, rules) if known.finding.is_open]
    if last:
        mistakes = [mistake for mistake in mistakes if mistake.id != last.id]
        mistakes.append(last)
    return as_wrong_rule(mistakes, rules)
