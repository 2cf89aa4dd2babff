"""The tutor's pages, which show learners what their own answers have shown."""

from collections.abc import Iterator, Sequence

from trainer.game.rulesets import Ruleset
from trainer.game.showdown import judge
from trainer.game.tiles import Hand, Table
from trainer.game.what_if import Change, smallest_change, step_distance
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


def correction(rule: WrongRule, edit: Edit, evidence: Sequence[Observation]) -> Iterator[Item]:
    """Yield the learner's rules beside the true ones, and a near twin of a missed table."""
    rules = rule.truth
    advice = remedy(edit, evidence[-1].table, rules) or Phrase("tutor.here-it-differs")
    yield CorrectionPage(rules, _TITLE, [Note(advice, "strong")], wrong_rule=rule, edit=edit)
    if twins := _near_twins(evidence, rules):
        yield Comparison(rules, _TITLE, [Note(Phrase("tutor.near-twin"), "strong")], twins)


def remedy(edit: Edit, table: Table, rules: Ruleset) -> Phrase | None:
    """Return a common mistake's own advice, with any example taken from a table that it lost."""
    if not edit.is_named:
        return None
    tile = table.hands[judge(table, rules).winners[0]].heaviest
    return Phrase(f"tutor.fits.{edit.id}", tile=tile, pips=tile.pips)


def _near_twins(evidence: Sequence[Observation], rules: Ruleset) -> list[Exhibit]:
    """Return a missed pair of hands, and the same with one tile changed so that the other wins.

    The latest miss is taken whose deciding step one tile can turn, or else the one that is nearest.
    """
    twins: list[tuple[Table, Change]] = []
    for observation in reversed(evidence):
        pair = _exhibit(observation).table
        loser = next(seat for seat in pair.hands if seat != judge(pair, rules).winner)
        if change := smallest_change(pair, rules, loser):
            twins.append((pair, change))

    def distance(twin: tuple[Table, Change]) -> tuple[bool, int]:
        pair, change = twin
        return step_distance(len(judge(pair, rules).steps), len(judge(change.table, rules).steps))

    if not twins:
        return []
    pair, change = min(twins, key=distance)
    caption = Phrase("tutor.changed", old=change.old, new=change.new)
    return [
        Exhibit(pair, Phrase("tutor.as-dealt"), tiles=[change.old]),
        Exhibit(change.table, caption, tiles=[change.new]),
    ]


def _exhibit(observation: Observation) -> Exhibit:
    """Show the winner and the pick alone, in their seats."""
    table, pick = observation.table, observation.pick
    verdict = judge(table, observation.rules)
    pair = list(dict.fromkeys(filter(None, (verdict.winners[0], pick, *verdict.finalists))))[:2]
    hands = (hand if seat in pair else None for seat, hand in enumerate(table.seats, 1))
    said = Phrase("report.said.winner" if pick else "report.said.draw", answer=pick)
    return Exhibit(Table(tuple(hands)), said, pick)
