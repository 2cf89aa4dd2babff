"""Questions about tables that were not dealt: what would have won, and what a hand would beat."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import product
from typing import NamedTuple

from trainer.game.rulesets import DRAW, Ruleset
from trainer.game.showdown import Verdict, judge, play
from trainer.game.steps import VALUE, Step
from trainer.game.tiles import HANDS, TILES, VALUES, Hand, Table, Tile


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
    verdict = judge(table, rules)
    rival = next(winner for winner in verdict.winners if winner != seat)
    missed_step = _step_reached(verdict, seat)

    def preference(change: Change) -> tuple[int, ...]:
        """Rank a change. The lowest is the best, and the earlier members weigh more."""
        after = play(change.table.hands, rules)
        return (
            *step_distance(missed_step, _step_reached(after, rival)),
            abs(len(after.steps) - missed_step),
            change.seat != seat,
            change.pips,
        )

    changes = [*_changes(table, seat), *_changes(table, rival)]
    winning = [change for change in changes if play(change.table.hands, rules).winner == seat]
    return min(winning, key=preference, default=None)


def step_distance(before: int, after: int) -> tuple[bool, int]:
    """Say how far a change moves the step that parts two hands. To lose a tie is the farthest."""
    loses_the_tie = before > 1 and after == 1
    return loses_the_tie, abs(after - before)


def _step_reached(verdict: Verdict, seat: int) -> int:
    """Return the number of the last step that a seat took part in."""
    fell_at = verdict.fell_at(seat)
    return verdict.rules.number(fell_at) if fell_at else len(verdict.steps)


def _changes(table: Table, seat: int) -> Iterator[Change]:
    """Yield every way to exchange one of a seat's tiles."""
    hand = table.hands[seat]
    dealt = {tile for each in table.hands.values() for tile in each}
    spare = [tile for tile in TILES if tile not in dealt]
    for old, new in product(hand, spare):
        seats = list(table.seats)
        seats[seat - 1] = Hand(*(new if tile == old else tile for tile in hand))
        # The documented table that holds a tile twice has a type of its own, which allows that.
        yield Change(seat, old, new, type(table)(tuple(seats)))


def judge_with_values(table: Table, rules: Ruleset, values: Mapping[int, int]) -> Verdict:
    """Judge a table as if some seats had other values, such as those that a learner gave."""
    hands = table.hands
    by_hand = {hands[seat]: value for seat, value in values.items()}
    ranking = sorted({*VALUES, *values.values()})  # A step's measure must be a small number.
    as_given = Step(VALUE.id, lambda hand: ranking.index(by_hand.get(hand, hand.value)))
    return play(hands, Ruleset(as_given if step is VALUE else step for step in rules.steps))


class Strength(NamedTuple):
    """How one hand fares against each rival hand that the rest of the set could make."""

    beats: int
    draws: int
    beaten_at: dict[str, int]  # By step, how many rivals beat it there.

    @property
    def of(self) -> int:
        return self.beats + self.draws + sum(self.beaten_at.values())


def strength(hand: Hand, rules: Ruleset) -> Strength:
    rivals = [rival for rival in HANDS if rival.tiles.isdisjoint(hand.tiles)]
    mine = rules.ranks[hand.index]
    weaker = sum(rules.ranks[rival.index] < mine for rival in rivals)
    rest = Counter(
        rules.deciding_step(hand, rival) for rival in rivals if rules.ranks[rival.index] >= mine
    )
    return Strength(weaker, rest[DRAW], {step: rest[step] for step in rules.ids if rest[step]})
