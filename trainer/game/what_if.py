"""Questions about tables that were not dealt: what would have won, and what a hand would beat."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from trainer.game.rulesets import DRAW, Ruleset
from trainer.game.showdown import Verdict, judge, play
from trainer.game.steps import VALUE
from trainer.game.tiles import HANDS, TILES, Hand, Table, Tile


class Change(NamedTuple):
    """One tile of one seat exchanged for a tile that was not dealt."""

    seat: int
    old: Tile
    new: Tile
    table: Table  # After the change.

    @property
    def pips(self) -> int:
        """How many pips have to be added or taken away, end by end."""
        return abs(self.old.low - self.new.low) + abs(self.old.high - self.new.high)


def smallest_change(table: Table, rules: Ruleset, seat: int) -> Change | None:
    """Return the change of one tile that best shows what a seat lacked, by making it win.

    Where one tile can do it, the seat wins at the very step that put it out, so a tie stays a tie.
    Then a change to its own hand comes first, and then the change of fewest pips. Here both
    hands are worth 3 and stay so, and seat 1 comes to hold the higher double:

    >>> from trainer.game.rulesets import STANDARD
    >>> table = Table((Hand(Tile(3, 3), Tile(3, 4)), Hand(Tile(5, 5), Tile(0, 3))))
    >>> change = smallest_change(table, STANDARD, seat=1)
    >>> print(change.old, "becomes", change.new)
    [5|5] becomes [0|0]
    """
    return next(iter(winning_changes(table, rules, seat)), None)


def winning_changes(table: Table, rules: Ruleset, seat: int) -> list[Change]:
    """Return every change of one tile that makes a seat win, in the order of `smallest_change`."""
    verdict = judge(table, rules)
    rival = next(winner for winner in verdict.winners if winner != seat)
    missed_step = _step_reached(verdict, seat)

    def preference(change: Change) -> tuple[int, ...]:
        """Rank a change. The lowest is the best, and the earlier members weigh more."""
        after = play(change.table.hands, rules)
        loses_the_tie, steps_moved = step_distance(missed_step, _step_reached(after, rival))
        decider_moved = abs(len(after.steps) - missed_step)
        changes_the_rival = change.seat != seat
        return loses_the_tie, steps_moved, decider_moved, changes_the_rival, change.pips

    changes = [*_changes(table, seat), *_changes(table, rival)]
    winning = [change for change in changes if play(change.table.hands, rules).winner == seat]
    return sorted(winning, key=preference)


def step_distance(before: int, after: int) -> tuple[bool, int]:
    """Say how far a change moves the step that decides between two hands.

    The result sorts the nearest first. To lose a tie, by moving to step 1, is the farthest.

    >>> step_distance(2, 4), step_distance(2, 1)
    ((False, 2), (True, 1))
    """
    loses_the_tie = before > 1 and after == 1
    return loses_the_tie, abs(after - before)


def _step_reached(verdict: Verdict, seat: int) -> int:
    """Return the number of the last step that a seat took part in."""
    fell_at = verdict.fell_at(seat)
    if fell_at is None:
        return len(verdict.steps)
    return verdict.rules.number(fell_at)


def _changes(table: Table, seat: int) -> Iterator[Change]:
    """Yield every way to exchange one of a seat's tiles."""
    hand = table.hands[seat]
    dealt = {tile for each in table.hands.values() for tile in each}
    spare = [tile for tile in TILES if tile not in dealt]
    for old, new in product(hand, spare):
        seats = list(table.seats)
        if old == hand.first:
            seats[seat - 1] = Hand(new, hand.second)
        else:
            seats[seat - 1] = Hand(hand.first, new)
        # The documented table that holds a tile twice has a type of its own, which allows that.
        yield Change(seat, old, new, type(table)(tuple(seats)))


def judge_with_values(table: Table, rules: Ruleset, values: Mapping[int, int]) -> Verdict:
    """Judge a table as if some seats had other values, such as those that a learner gave.

    Seat 1 is worth 3 and seat 2 is worth 7, but a learner who gave 13 for seat 1 would pick it:

    >>> from trainer.game.rulesets import STANDARD
    >>> table = Table((Hand(Tile(3, 3), Tile(3, 4)), Hand(Tile(0, 1), Tile(2, 4))))
    >>> judge_with_values(table, STANDARD, {1: 13}).winner
    1
    """
    hands = table.hands
    scores = list(VALUE.scores)
    for seat, value in values.items():
        scores[hands[seat].index] = value
    return play(hands, rules, {VALUE: scores})


class Strength(NamedTuple):
    """How one hand fares against each rival hand that the rest of the set could make."""

    beats: int
    draws: int
    beaten_at: dict[str, int]  # By step, how many rivals beat it there.

    @property
    def of(self) -> int:
        """The number of rival hands in all."""
        return self.beats + self.draws + sum(self.beaten_at.values())


def strength(hand: Hand, rules: Ruleset) -> Strength:
    """Count how a hand fares against every hand that shares no tile with it.

    A 9 with [5|5] loses only to a 9 with [6|6], whose other tile is [1|6], [2|5] or [3|4]:

    >>> from trainer.game.rulesets import STANDARD
    >>> strength(Hand(Tile(4, 5), Tile(5, 5)), STANDARD).beaten_at
    {'higher-double': 3}
    """
    own_rank = rules.ranks[hand.index]
    rivals = [rival for rival in HANDS if rival.tiles.isdisjoint(hand.tiles)]
    unbeaten = [rival for rival in rivals if rules.ranks[rival.index] >= own_rank]
    outcomes = Counter(rules.deciding_step(hand, rival) for rival in unbeaten)
    return Strength(
        beats=len(rivals) - len(unbeaten),
        draws=outcomes[DRAW],
        beaten_at={step: outcomes[step] for step in rules.ids if outcomes[step]},
    )
