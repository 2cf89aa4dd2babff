"""Random deals, plain or built to be decided by a chosen step.

Shuffling until step 5 decides would take hundreds of tries. So a built deal starts from a duel
that the step decides, and fills the other seats with hands that leave that result standing.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from random import Random

from trainer.engine.showdown import RULES, STEPS, VALUE, judge, rank
from trainer.engine.tiles import HANDS, MAX_SEATS, TILES, VALUES, Hand, Table
from trainer.errors import AduqError

Duel = tuple[Hand, Hand]
"""Two hands, the winner first."""

_TRIES_PER_SEAT = 4  # Giving up early favours high winning values, as real tables do.
_PATIENCE = 40  # Draws per deal seen. The last fresh one escapes that under once in a million.


def _parted_at(one: Hand, other: Hand) -> int:
    """The index of the first step that tells two hands apart."""
    for index, step in enumerate(RULES):
        if step.measure(one) != step.measure(other):
            return index
    return len(RULES)


@cache
def tied_duels(step: str, value: int) -> list[Duel]:
    """Every two-player deal that ties on this value, and that this step decides."""
    index = STEPS.index(step)
    hands = sorted((hand for hand in HANDS if hand.value == value), key=rank, reverse=True)
    return [
        (one, other)
        for one, other in combinations(hands, 2)
        if one.tiles.isdisjoint(other.tiles) and _parted_at(one, other) == index
    ]


class Dealer:
    """Deals from one set, and repeats no deal until its kind is used up."""

    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self._seen: dict[object, set[frozenset[Hand]]] = defaultdict(set)

    def deal(self, players: int, decided_by: str | None = None, *, sitting_out: int = 0) -> Table:
        """A table that the given step decides or, without one, a plain shuffle."""
        if players < 2 or sitting_out < 0 or players + sitting_out > MAX_SEATS:
            raise AduqError("players", most=MAX_SEATS)
        if decided_by is None:
            return self._fresh(players, lambda: self._shuffle(players), sitting_out)
        if decided_by not in STEPS:
            raise AduqError("choice", key="decided_by", known=", ".join(STEPS))
        return self.around(lambda: self.duel(decided_by), decided_by, players, sitting_out)

    def lone(self, hands: Sequence[Hand]) -> Table:
        """One of these hands, alone at the table."""
        return self._fresh(frozenset(hands), lambda: [self.rng.choice(hands)], 0)

    def duel(self, step: str) -> Duel:
        """Two hands that the step tells apart."""
        if step != VALUE.id:
            return self.rng.choice(tied_duels(step, self.rng.choice(VALUES)))
        while True:
            one, other = self.rng.choice(HANDS), self.rng.choice(HANDS)
            if one.value > other.value and one.tiles.isdisjoint(other.tiles):
                return one, other

    def around(
        self, core: Callable[[], Sequence[Hand]], step: str, players: int, sitting_out: int = 0
    ) -> Table:
        """A table around the hands that `core` draws, which the first of them wins at `step`."""

        def draw() -> list[Hand]:
            while True:
                if hands := self._fill(list(core()), STEPS.index(step), players):
                    return hands

        return self._fresh((players, step), draw, sitting_out)

    def claim(self, table: Table) -> bool:
        """Count a table from elsewhere as dealt, and say whether it was fresh."""
        hands = frozenset(table.hands.values())
        seen = self._seen[len(hands), judge(table).decided_by]
        fresh = hands not in seen
        seen.add(hands)
        return fresh

    def _shuffle(self, players: int) -> list[Hand]:
        tiles = self.rng.sample(TILES, 2 * players)
        return list(map(Hand, tiles[::2], tiles[1::2]))

    def _fill(self, hands: list[Hand], last_step: int, players: int) -> list[Hand] | None:
        """Add hands that the first one beats by `last_step`. None means bad luck: start again."""
        winner = hands[0]
        used = {tile for hand in hands for tile in hand}
        tries = _TRIES_PER_SEAT
        while len(hands) < players and tries:
            hand = self.rng.choice(HANDS)
            if not used.isdisjoint(hand.tiles):
                continue
            tries -= 1
            at = _parted_at(winner, hand)
            if at <= last_step and RULES[at].measure(winner) > RULES[at].measure(hand):
                hands.append(hand)
                used |= hand.tiles
                tries = _TRIES_PER_SEAT
        return hands if len(hands) == players else None

    def _fresh(self, kind: object, draw: Callable[[], list[Hand]], sitting_out: int) -> Table:
        """Draw hands not yet seen together, and seat them in no telling order."""
        seen = self._seen[kind]
        for _ in range(_PATIENCE * (len(seen) + 1)):
            hands = draw()
            if frozenset(hands) not in seen:
                break
        else:
            seen.clear()
        seen.add(frozenset(hands))
        seats: list[Hand | None] = [None] * sitting_out
        seats += [Hand(h.second, h.first) if self.rng.random() < 0.5 else h for h in hands]
        self.rng.shuffle(seats)
        return Table(tuple(seats))
