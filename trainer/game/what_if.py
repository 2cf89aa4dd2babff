"""Questions about tables that were not dealt: what would have won, and what a hand would beat."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from trainer.game.rulesets import DRAW, Ruleset
from trainer.game.showdown import judge, play
from trainer.game.tiles import HANDS, TILES, Hand, Table, Tile


class Change(NamedTuple):
    """One tile of one seat exchanged for a tile that was not dealt."""

    seat: int
    old: Tile
    new: Tile
    table: Table  # After the change.


def smallest_change(
    table: Table, rules: Ruleset, winner: int, *, same_step: bool = False
) -> Change | None:
    """Return the change of fewest pips that makes a seat win: in its own hand, if any there can.

    With `same_step`, a change that is decided at or near the same step comes before a smaller one.
    """
    dealt = table.hands
    used = {tile for hand in dealt.values() for tile in hand}
    depth = len(judge(table, rules).steps)

    def changes(seat: int) -> Iterator[tuple[tuple[int, int], int, Tile, Tile, Hand]]:
        for old in dealt[seat]:
            for new in (tile for tile in TILES if tile not in used):
                hand = Hand(*(new if tile == old else tile for tile in dealt[seat]))
                verdict = play(dealt | {seat: hand}, rules)
                if verdict.winner == winner:
                    pips = abs(old.low - new.low) + abs(old.high - new.high)
                    steps = abs(len(verdict.steps) - depth)
                    yield (steps, pips) if same_step else (pips, steps), seat, old, new, hand

    for seats in ([winner], judge(table, rules).winners):
        if found := [change for seat in seats for change in changes(seat)]:
            _, seat, old, new, hand = min(found, key=lambda change: change[0])
            after = (*table.seats[: seat - 1], hand, *table.seats[seat:])
            return Change(seat, old, new, type(table)(after))
    return None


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
