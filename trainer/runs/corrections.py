"""The tutor's pages, which show learners what their own answers have shown."""

from collections.abc import Iterator, Sequence

from trainer.game.rulesets import Ruleset
from trainer.game.showdown import judge
from trainer.game.tiles import Table
from trainer.language.translator import Phrase
from trainer.learner import history
from trainer.learner.mistakes import KnownMistake, learners_rule
from trainer.runs import exhibits
from trainer.runs.items import Comparison, CorrectionPage, Item, Note, Page
from trainer.store.log import Log
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.value_mistakes import ValueMistake
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation

_TITLE = Phrase("tutor.title")
_PICKS_SHOWN = 2
_DEALS_RECALLED = 80  # A reminder takes its answers from among so many of the latest.


def own_picks(
    rules: Ruleset, heading: Phrase, misses: Sequence[Observation], rule: WrongRule | None = None
) -> Item:
    """Make a page of the latest of some wrong picks, each with the true verdict."""
    shown = [exhibits.own_pick(miss, rule) for miss in misses[-_PICKS_SHOWN:]]
    return Comparison(rules, _TITLE, [Note(heading, "strong")], shown)


def own_value(
    rules: Ruleset, heading: Phrase, mistake: ValueMistake, observations: Sequence[Observation]
) -> Item | None:
    """Make a page of the latest wrong value that a habit explains, if there is one."""
    answers = [answer for observation in observations for answer in observation.hand_values]
    explained = [(hand, value) for hand, value in answers if mistake.explains(hand, value)]
    if not explained:
        return None
    hand, value = explained[-1]
    tip = Phrase(f"tutor.fits.{mistake.id}", answer=value, total=hand.total)
    notes = [Note(heading, "strong"), Note(Phrase("tutor.you-gave", answer=value)), Note(tip)]
    return Page(rules, _TITLE, notes, example=Table((hand,)))


def correction(rule: WrongRule, edit: Edit, evidence: Sequence[Observation]) -> Iterator[Item]:
    """Yield the learner's rules beside the true ones, and a near twin of a missed table."""
    rules = rule.truth
    advice = remedy(edit, evidence[-1].table, rules) or Phrase("tutor.here-it-differs")
    yield CorrectionPage(rules, _TITLE, [Note(advice, "strong")], wrong_rule=rule, edit=edit)
    if found := exhibits.near_twins(evidence, WrongRule(rules, (edit,))):
        heading, twins = found
        yield Comparison(rules, _TITLE, [Note(heading, "strong")], twins)


def reminder(log: Log, rules: Ruleset, known: KnownMistake) -> Iterator[Item]:
    """Yield afresh the correction of a mistake that is still open."""
    mistake = known.mistake
    observations = history.observations(log, _DEALS_RECALLED)
    if not isinstance(mistake, Edit):
        if page := own_value(rules, known.to_mend, mistake, observations):
            yield page
        return
    rule = WrongRule(rules, (mistake,))
    if evidence := rule.evidence(observations):
        yield own_picks(rules, known.to_mend, evidence, rule)
        yield from correction(learners_rule(log, rules, mistake), mistake, evidence)


def remedy(edit: Edit, table: Table, rules: Ruleset) -> Phrase | None:
    """Return a common mistake's own advice, with any example taken from a table that it lost."""
    if not edit.is_named:
        return None
    winner = judge(table, rules).winners[0]
    tile = table.hands[winner].heaviest
    return Phrase(f"tutor.fits.{edit.id}", tile=tile, pips=tile.pips)
