"""The tutor's pages, which show learners what their own answers have shown."""

from collections.abc import Iterator, Sequence
from random import Random

from trainer.game.rulesets import Ruleset
from trainer.game.showdown import judge
from trainer.game.tiles import Hand, Table
from trainer.game.what_if import Change, smallest_change, step_distance
from trainer.language.translator import Phrase
from trainer.learner import history
from trainer.learner.mistakes import KnownMistake, learners_rule
from trainer.runs.items import Comparison, CorrectionPage, Exhibit, Item, Note, Page
from trainer.store.log import Log
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation

_TITLE = Phrase("tutor.title")
_PICKS_SHOWN = 2
_DEALS_RECALLED = 80  # A reminder takes its picks from among so many of the latest.


def rule_proposal(rules: Ruleset, known: KnownMistake, evidence: Sequence[Observation]) -> Item:
    """Make the page that names a wrong rule, with two picks that show it, and asks if it is so."""
    page = own_picks(rules, Phrase("tutor.picks-fit", n=len(evidence), habit=known.habit), evidence)
    page.asks = Phrase("tutor.is-it-so")
    return page


def own_picks(rules: Ruleset, heading: Phrase, misses: Sequence[Observation]) -> Item:
    """Make a page of the latest of some wrong picks, each with the true verdict."""
    exhibits = [_exhibit(observation) for observation in misses[-_PICKS_SHOWN:]]
    return Comparison(rules, _TITLE, [Note(heading, "strong")], exhibits)


def value_proposal(rules: Ruleset, known: KnownMistake, hand: Hand) -> Item:
    """Make the page that names a wrong way to find a value, and asks if it is so."""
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


def reminder(log: Log, rules: Ruleset, known: KnownMistake, rng: Random) -> Iterator[Item]:
    """Yield afresh the correction of a mistake that is still to be mended."""
    mistake = known.mistake
    if not isinstance(mistake, Edit):
        example = Table((rng.choice(mistake.traps),))
        notes = [Note(known.to_mend, "strong"), Note(Phrase("game.value"))]
        yield Page(rules, _TITLE, notes, example=example)
        return
    evidence = WrongRule(rules, (mistake,)).evidence(history.observations(log, _DEALS_RECALLED))
    if evidence:
        yield own_picks(rules, known.to_mend, evidence)
        yield from correction(learners_rule(log, rules, mistake), mistake, evidence)


def remedy(edit: Edit, table: Table, rules: Ruleset) -> Phrase | None:
    """Return a common mistake's own advice, with any example taken from a table that it lost."""
    if not edit.is_named:
        return None
    winner = judge(table, rules).winners[0]
    tile = table.hands[winner].heaviest
    return Phrase(f"tutor.fits.{edit.id}", tile=tile, pips=tile.pips)


def _near_twins(evidence: Sequence[Observation], rules: Ruleset) -> list[Exhibit]:
    """Return a missed pair of hands, and the same with one tile changed so that the other wins.

    The latest miss is taken whose deciding step one tile can turn, or else the one that is nearest.
    """
    twins: list[tuple[Table, Change]] = []
    for observation in reversed(evidence):
        pair = _exhibit(observation).table
        winner = judge(pair, rules).winner
        loser = next(seat for seat in pair.hands if seat != winner)
        if change := smallest_change(pair, rules, loser):
            twins.append((pair, change))

    def distance(twin: tuple[Table, Change]) -> tuple[bool, int]:
        pair, change = twin
        steps_before = len(judge(pair, rules).steps)
        steps_after = len(judge(change.table, rules).steps)
        return step_distance(steps_before, steps_after)

    if not twins:
        return []
    pair, change = min(twins, key=distance)
    caption = Phrase("tutor.changed", old=change.old, new=change.new)
    return [
        Exhibit(pair, Phrase("tutor.as-dealt"), tiles=[change.old]),
        Exhibit(change.table, caption, tiles=[change.new]),
    ]


def _exhibit(observation: Observation) -> Exhibit:
    """Show the winner and the pick alone, in their seats.

    If the pick is not another seat, as when it is a draw, a finalist stands in for it.
    """
    pick = observation.pick
    verdict = judge(observation.table, observation.rules)
    winner = verdict.winners[0]
    rival = next(seat for seat in (pick, *verdict.finalists) if seat and seat != winner)
    hands = tuple(
        hand if seat in (winner, rival) else None
        for seat, hand in enumerate(observation.table.seats, 1)
    )
    caption = Phrase("report.said.winner" if pick else "report.said.draw", answer=pick)
    return Exhibit(Table(hands), caption, pick)
