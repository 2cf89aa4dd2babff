"""The tables on the tutor's pages. Each shows what the learner went by, beside what decides."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from trainer.game.showdown import judge
from trainer.game.steps import Step
from trainer.game.tiles import Hand, Table
from trainer.game.what_if import Change, step_distance, winning_changes
from trainer.language.translator import Phrase
from trainer.runs.items import Exhibit
from trainer.tutor.mistakes.edits import InventedStep
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation

_MISSES_TRIED = 10  # A twin is sought for so many of the latest misses.


class _Duel(NamedTuple):
    """A missed table with only two hands left on it: the winner's, and the pick's."""

    table: Table
    winner: int
    rival: int


def _duel(miss: Observation) -> _Duel:
    """Keep two hands in their seats. If the pick is no other seat, a finalist stands in for it."""
    verdict = judge(miss.table, miss.rules)
    winner = verdict.winners[0]
    rival = next(seat for seat in (miss.pick, *verdict.finalists) if seat and seat != winner)
    seats = enumerate(miss.table.seats, 1)
    hands = tuple(hand if seat in (winner, rival) else None for seat, hand in seats)
    return _Duel(Table(hands), winner, rival)


def _name(step: Step) -> Phrase:
    return step.keeps if isinstance(step, InventedStep) else step.phrase("decider")


def _shown(step: Step, hand: Hand) -> object:
    """Return what a hand has at one of the learner's steps, or None if that cannot be said."""
    if not isinstance(step, InventedStep):
        return step.shown(hand)
    return step.shown_as(hand) if step.shown_as else None


def own_pick(miss: Observation, rule: WrongRule | None) -> Exhibit:
    """Show a wrong pick beside the winner and, given the learner's rule, what it went by."""
    duel = _duel(miss)
    pick = miss.pick
    caption = Phrase("report.said.winner" if pick else "report.said.draw", answer=pick)
    # A rule about seats may need the rest of the table to give its pick.
    if not rule or pick not in rule.picks(duel.table):
        return Exhibit(duel.table, caption, pick)
    return Exhibit(duel.table, caption, pick, remark=_went_by(rule, duel, duel.table))


def _went_by(rule: WrongRule, duel: _Duel, table: Table) -> Phrase:
    """Say what a rule went by in a duel, and what the two seats have of that at a table."""
    step = rule.last_step(duel.table)
    theirs = _shown(step, table.hands[duel.rival])
    winners = _shown(step, table.hands[duel.winner])
    if theirs is None:
        return Phrase("tutor.went-by.step", what=_name(step))
    key = "tutor.went-by.level" if rule.verdict(duel.table).is_draw else "tutor.went-by.both"
    return Phrase(key, what=_name(step), seat=duel.rival, theirs=theirs, other=winners)


class _Point(IntEnum):
    """What a twin shows about the learner's rule, the most telling first."""

    ALSO_WRONG = auto()  # Their rule gets the twin wrong too.
    UNCHANGED = auto()  # What they went by is as it was, and yet the winner has changed.
    NONE = auto()
    MISLEADING = auto()  # What they went by has changed, and wins, as if they were right.


class _Twin(NamedTuple):
    """A duel, and a change of one tile that makes the other seat win."""

    duel: _Duel
    change: Change
    point: _Point


def near_twins(
    evidence: Sequence[Observation], rule: WrongRule
) -> tuple[Phrase, list[Exhibit]] | None:
    """Return a heading, a missed duel, and its twin, if one can be found that does not mislead.

    A twin that makes a point is best. After that, an early step should decide the duel, and the
    deciding step should move least.
    """

    def preference(twin: _Twin) -> tuple[object, ...]:
        steps_before = len(judge(twin.duel.table, rule.truth).steps)
        steps_after = len(judge(twin.change.table, rule.truth).steps)
        distance = step_distance(steps_before, steps_after)
        return twin.point is _Point.NONE, steps_before, distance, twin.point

    twins = [twin for twin in _twins(evidence, rule) if twin.point is not _Point.MISLEADING]
    if not twins:
        return None
    duel, change, point = min(twins, key=preference)
    dealt = Exhibit(duel.table, Phrase("tutor.as-dealt"), tiles=[change.old])
    caption = Phrase("tutor.changed", old=change.old, new=change.new)
    changed = Exhibit(change.table, caption, tiles=[change.new])
    if point is _Point.UNCHANGED:
        exhibits = [
            each._replace(remark=_went_by(rule, duel, each.table)) for each in (dealt, changed)
        ]
        return Phrase("tutor.twin.unchanged"), exhibits
    key = "tutor.twin.also-wrong" if point is _Point.ALSO_WRONG else "tutor.twin.plain"
    return Phrase(key), [dealt, changed]


def _twins(evidence: Sequence[Observation], rule: WrongRule) -> Iterator[_Twin]:
    """Yield every twin of the latest misses, those of the latest first."""
    for miss in reversed(evidence[-_MISSES_TRIED:]):
        duel = _duel(miss)
        for change in winning_changes(duel.table, rule.truth, duel.rival):
            yield _Twin(duel, change, _point(rule, duel, change.table))


def _point(rule: WrongRule, duel: _Duel, twin: Table) -> _Point:
    if rule.picks(duel.table) == (judge(duel.table, rule.truth).winner,):
        return _Point.NONE  # A rule about seats, which errs only with the rest of the table.
    if rule.picks(twin) == (duel.winner,):
        return _Point.ALSO_WRONG
    step = rule.last_step(duel.table)

    def scores(table: Table) -> tuple[int, int]:
        hands = table.hands
        return step.scores[hands[duel.rival].index], step.scores[hands[duel.winner].index]

    twins_step = rule.last_step(twin)
    if twins_step != step and twins_step.id != judge(twin, rule.truth).outcome:
        return _Point.MISLEADING  # The rule gets the twin right, for another wrong reason.
    if scores(twin) == scores(duel.table):
        return _Point.UNCHANGED
    theirs, other = scores(twin)
    return _Point.MISLEADING if theirs > other else _Point.NONE
