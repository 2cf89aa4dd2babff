"""Random tables: plainly shuffled, or distributed as the shuffled ones with a chosen outcome.

A table's outcome is that of its two best hands. So we draw such a pair evenly, shuffle the other
seats, and start again unless the pair really are the best two. Each table has just one best pair,
so each is equally likely, and it takes a few tries where plain shuffling would take hundreds.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, islice
from random import Random

from trainer.errors import AduqError
from trainer.game.rulesets import STANDARD, Ruleset, check_rules, duels, level_groups
from trainer.game.tiles import HANDS, MAX_SEATS, TILES, Hand, Table, as_integer
from trainer.language.translator import excerpt

Duel = tuple[Hand, Hand]
"""Two hands, the better first."""

_PATIENCE = 40  # Draws per table seen. The last fresh one escapes that under once in a million.
_MOST_PAIRS = 10_000  # Drawn for one table. The presets need some tens; see `Dealer._built`.


class Dealer:
    """Deals from one set, and repeats no table until its kind is used up."""

    def __init__(self, rng: Random, rules: Ruleset = STANDARD) -> None:
        if not hasattr(rng, "shuffle"):
            raise AduqError("type", given=excerpt(repr(rng)), wanted="random.Random")
        check_rules(rules)
        self.rng, self.rules = rng, rules
        self._seen: dict[object, set[tuple[int, ...]]] = defaultdict(set)
        self._rare: set[tuple[int, str]] = set()

    def deal(self, players: int, decided_by: str | None = None, *, sitting_out: int = 0) -> Table:
        """Return a table that a step decides, a draw for `"draw"`, or else a plain shuffle."""
        playing, absent = as_integer(players), as_integer(sitting_out)
        if playing is None or absent is None or not 2 <= playing <= playing + absent <= MAX_SEATS:
            raise AduqError("players", most=MAX_SEATS)
        if decided_by is None:
            return self._fresh(playing, lambda: self._shuffled(playing), absent)
        self.rules.check_outcome(decided_by)
        return self._fresh((playing, decided_by), lambda: self._ending(playing, decided_by), absent)

    def deal_at_most(self, players: int, outcome: str | None, sitting_out: int = 0) -> Table:
        """`deal`, for fewer players if these rules leave no such table for so many."""
        try:
            return self.deal(players, outcome, sitting_out=sitting_out)
        except AduqError as error:
            if error.code != "too-crowded":
                raise
            return self.deal_at_most(players - 1, outcome, sitting_out)

    def lone(self, hands: Sequence[Hand]) -> Table:
        """Return a table with only one of these hands at it."""
        return self._fresh(frozenset(hands), lambda: [self.rng.choice(hands)], 0)

    def duel(self, outcome: str) -> Duel:
        """Return two hands with this outcome. Each such pair is equally likely."""
        return next(filter(None, self._pairs(outcome)))

    def fill(self, hands: Sequence[Hand], spare: Sequence[Hand], players: int) -> list[Hand]:
        """Add random spare hands until there are enough, or no more fit the set."""
        filled = list(hands)
        used = {tile for hand in hands for tile in hand}
        while len(filled) < players and (spare := [h for h in spare if used.isdisjoint(h.tiles)]):
            filled.append(self.rng.choice(spare))
            used |= filled[-1].tiles
        return filled

    def seat(self, hands: Iterable[Hand], sitting_out: int = 0) -> Table:
        """Seat some hands in no telling order."""
        seats: list[Hand | None] = [None] * sitting_out
        for hand in hands:
            seats.append(Hand(hand.second, hand.first) if self.rng.random() < 0.5 else hand)
        self.rng.shuffle(seats)
        return Table(tuple(seats))

    def _order(self, hand: Hand) -> tuple[int, int]:
        """Return a hand's rank, made unique so that a table has just one best pair."""
        return self.rules.ranks[hand.index], hand.index

    def _shuffled(self, players: int) -> list[Hand]:
        tiles = self.rng.sample(TILES, 2 * players)
        return list(map(Hand, tiles[::2], tiles[1::2]))

    def _ordered(self, one: Hand, other: Hand) -> Duel:
        return (one, other) if self._order(one) > self._order(other) else (other, one)

    def _pairs(self, outcome: str) -> Iterator[Duel | None]:
        """Pairs that are level until this outcome is reached. None is one that lacks it."""
        groups, weights = _weighted_groups(self.rules, outcome)
        while True:
            (group,) = self.rng.choices(groups, cum_weights=weights)
            one, other = self.rng.choices(group, k=2)
            possible = one.tiles.isdisjoint(other.tiles)
            fits = possible and self.rules.deciding_step(one, other) == outcome
            yield self._ordered(one, other) if fits else None

    def _ending(self, players: int, outcome: str) -> list[Hand]:
        if (players, outcome) in self._rare:
            return self._built(players, outcome)
        for best, second in filter(None, islice(self._pairs(outcome), _MOST_PAIRS)):
            hands, used = [best, second], best.tiles | second.tiles
            while len(hands) < players:
                hand = self.rng.choice(HANDS)
                if used.isdisjoint(hand.tiles):
                    if self._order(hand) > self._order(second):
                        break
                    hands.append(hand)
                    used |= hand.tiles
            else:
                return hands
        self._rare.add((players, outcome))
        return self._built(players, outcome)

    def _built(self, players: int, outcome: str) -> list[Hand]:
        """Build a table around a pair of hands, from weaker ones, if there are enough of them.

        Under odd rules, a step may part only hands so weak that a shuffle nearly always holds a
        better one.
        """
        pairs = [self._ordered(*pair) for pair in duels(self.rules, outcome)]
        ranks = self.rules.ranks
        for best, second in self.rng.sample(pairs, len(pairs)):
            weaker = [hand for hand in HANDS if ranks[hand.index] <= ranks[second.index]]
            if len(hands := self.fill([best, second], weaker, players)) == players:
                return hands
        raise AduqError("too-crowded", step=outcome, n=players)

    def _fresh(self, kind: object, draw: Callable[[], list[Hand]], sitting_out: int) -> Table:
        """Draw hands that have not yet been seen together."""
        seen = self._seen[kind]
        for _ in range(_PATIENCE * (len(seen) + 1)):
            hands = draw()
            if hands_key(hands) not in seen:
                break
        else:
            seen.clear()
        seen.add(hands_key(hands))
        return self.seat(hands, sitting_out)


def hands_key(hands: Iterable[Hand]) -> tuple[int, ...]:
    """Return a key that is the same for the same hands, however they are seated."""
    return tuple(sorted(hand.index for hand in hands))


@lru_cache(maxsize=32)
def _weighted_groups(rules: Ruleset, outcome: str) -> tuple[list[list[Hand]], list[int]]:
    groups = level_groups(rules, outcome)
    return groups, list(accumulate(len(group) ** 2 for group in groups))
