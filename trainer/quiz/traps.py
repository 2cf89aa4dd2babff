"""Tables that tell a mistake from the truth."""

from functools import cache
from itertools import combinations

from trainer.engine.dealing import Dealer, Duel, tied_duels
from trainer.engine.showdown import HIGHER_END, judge, rank
from trainer.engine.tiles import TILES, VALUES, Hand, Table, Tile
from trainer.quiz.mistakes import SLIPS, WRONG_RULES
from trainer.quiz.questions import hands_testing


def trap(dealer: Dealer, mistake: str, players: int, sitting_out: int = 0) -> Table:
    """A table that someone who makes this mistake gets wrong. For a slip, it is a lone hand."""
    if mistake in SLIPS:
        skill, values = SLIPS[mistake]
        return dealer.lone(
            [hand for hand in hands_testing(skill) if hand.value not in values(hand)]
        )
    step, rules = WRONG_RULES[mistake]

    def duel() -> Duel:
        while True:
            winner, rival = dealer.duel(step)
            if rank(rival, rules) >= rank(winner, rules):
                return winner, rival

    return dealer.around(duel, step, players, sitting_out)


@cache
def _level_trios() -> list[list[Hand]]:
    rivals: dict[Hand, list[Hand]] = {}
    for value in VALUES:
        for winner, rival in tied_duels(HIGHER_END.id, value):
            rivals.setdefault(winner, []).append(rival)
    return [
        [winner, one, other]
        for winner, beaten in rivals.items()
        for one, other in combinations(beaten, 2)
        if one.tiles.isdisjoint(other.tiles)
    ]


def three_way_house_rule(dealer: Dealer, players: int, sitting_out: int = 0) -> Table:
    """A table on which three seats reach step 5, so that a guess there mostly fails."""
    trios = _level_trios()
    return dealer.around(lambda: dealer.rng.choice(trios), HIGHER_END.id, players, sitting_out)


def near_twin(duel: Table) -> tuple[Table, Tile, Tile]:
    """The likest two-player table that the other seat wins, with the tile taken and the one given.

    A tie stays a tie if it can, decided near the same step, by the smallest change of pips.
    """
    verdict = judge(duel)
    free = [tile for tile in TILES if all(tile not in hand.tiles for hand in duel.hands.values())]

    def swapped(old: Tile, new: Tile) -> Table:
        hands = ([new if tile == old else tile for tile in hand] for hand in duel.hands.values())
        return Table(tuple(Hand(*tiles) for tiles in hands))

    def distance(twin: tuple[Table, Tile, Tile]) -> tuple[bool, bool, int, int]:
        table, old, new = twin
        other = judge(table)
        return (
            other.winner == verdict.winner,
            (len(other.steps) > 1) != (len(verdict.steps) > 1),
            abs(len(other.steps) - len(verdict.steps)),
            abs(old.low - new.low) + abs(old.high - new.high),
        )

    dealt = [tile for hand in duel.hands.values() for tile in hand]
    return min(((swapped(old, new), old, new) for old in dealt for new in free), key=distance)
