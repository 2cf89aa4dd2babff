"""The tutor's pages, which show learners what their own answers have shown."""

from collections.abc import Iterator, Sequence

from trainer.game.rulesets import Ruleset
from trainer.game.showdown import judge
from trainer.game.tiles import Hand, Table
from trainer.game.what_if import smallest_change
from trainer.language.translator import Phrase
from trainer.learner.mistakes import KnownMistake
from trainer.runs.items import Comparison, CorrectionPage, Exhibit, Item, Note, Page
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation

_TITLE = Phrase("tutor.title")


def rule_proposal(rules: Ruleset, known: KnownMistake, evidence: Sequence[Observation]) -> Item:
    """Make the page that names a wrong rule, with two picks that show it, and asks if it is so."""
    notes = [Note(Phrase("tutor.picks-fit", n=len(evidence), habit=known.habit), "strong")]
    exhibits = [_exhibit(observation) for observation in evidence[-2:]]
    return Comparison(rules, _TITLE, notes, exhibits, asks=Phrase("tutor.is-it-so"))


def value_proposal(rules: Ruleset, known: KnownMistake, hand: Hand) -> Item:
    notes = [
        Note(Phrase("tutor.values-fit", habit=known.habit), "strong"),
        Note(Phrase("game.value")),
    ]
    return Page(rules, _TITLE, notes, example=Table((hand,)), asks=Phrase("tutor.is-it-so"))


def correction(rule: WrongRule, edit: Edit, evidence: Observation) -> Iterator[Item]:
    """Yield the learner's rules beside the true ones, and a near twin of a missed table."""
    rules = rule.truth
    remedy = Phrase(f"tutor.fits.{edit.id}" if edit.is_named else "tutor.here-it-differs")
    yield CorrectionPage(rules, _TITLE, [Note(remedy, "strong")], wrong_rule=rule, edit=edit)
    pair = _exhibit(evidence).table
    rival = next(seat for seat in pair.hands if seat != judge(pair, rules).winner)
    if change := smallest_change(pair, rules, rival, same_step=True):
        after = Phrase("tutor.changed", old=change.old, new=change.new)
        twins = [
            Exhibit(pair, Phrase("tutor.as-dealt"), tiles=[change.old]),
            Exhibit(change.table, after, tiles=[change.new]),
        ]
        yield Comparison(rules, _TITLE, [Note(Phrase("tutor.near-twin"), "strong")], twins)


def _exhibit(observation: Observation) -> Exhibit:
    """Show the winner and the pick alone, in their seats."""
    table, pick = observation.table, observation.pick
    verdict = judge(table, observation.rules)
    pair = list(dict.fromkeys(filter(None, (verdict.winners[0], pick, *verdict.finalists))))[:2]
    hands = (hand if seat in pair else None for seat, hand in enumerate(table.seats, 1))
    said = Phrase("report.said.winner" if pick else "report.said.draw", answer=pick)
    return Exhibit(Table(tuple(hands)), said, pick)
