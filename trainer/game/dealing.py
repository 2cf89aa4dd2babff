"""Random tables: plainly shuffled, or distributed as the shuffled ones with a chosen outcome.

A table's outcome is that of its two best hands. So we draw such a pair evenly, shuffle the other
seats, and start again unless the pair really are the best two. Each table has just one best pair,
so each is equally likely, and it takes a few tries where plain shuffling would take hundreds.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from random import Random

from trainer.errors import AduqError
from trainer.game.rulesets import STANDARD, Ruleset, check_rules, duels, tied_groups
from trainer.game.tiles import HANDS, MAX_SEATS, TILES, Hand, Table, as_integer
from trainer.language.translator import excerpt

Duel = tuple[Hand, Hand]
"""Two hands, the better first."""

_DRAWS_PER_TABLE_SEEN = 40
"""How long to look for a new table. The last new one is missed less than once in a million."""

_MOST_PAIRS = 10_000
"""How many pairs to draw for one table before it is built instead. The presets need some tens."""


class Dealer:
    """A source of random tables, which repeats none until all of its kind have been dealt.

    >>> from trainer.game.showdown import judge
    >>> table = Dealer(Random(1)).deal(3, "double", sitting_out=1)
    >>> table.players, len(table.seats), judge(table).decided_by
    (3, 4, 'double')
    """

    def __init__(self, rng: Random, rules: Ruleset = STANDARD) -> None:
        if not hasattr(rng, "shuffle"):
            raise AduqError("type", given=excerpt(repr(rng)), wanted="random.Random")
        check_rules(rules)
        self.rng = rng
        self.rules = rules
        # For each kind of table, the `hands_key` of every one that has been dealt.
        self._seen: dict[object, set[tuple[int, ...]]] = defaultdict(set)
        # Each number of players and outcome for which shuffling has found no table.
        self._too_rare: set[tuple[int, str]] = set()

    def deal(self, players: int, decided_by: str | None = None, *, sitting_out: int = 0) -> Table:
        """Return a table that a step decides, a draw for `"draw"`, or else a plain shuffle."""
        playing = as_integer(players)
        absent = as_integer(sitting_out)
        if playing is None or absent is None:
            raise AduqError("players", most=MAX_SEATS)
        if playing < 2 or absent < 0 or playing + absent > MAX_SEATS:
            raise AduqError("players", most=MAX_SEATS)
        if decided_by is None:
            return self._new_table(playing, lambda: self._shuffled_hands(playing), absent)
        self.rules.check_outcome(decided_by)
        kind = (playing, decided_by)
        return self._new_table(kind, lambda: self._hands_with_outcome(playing, decided_by), absent)

    def deal_at_most(self, players: int, outcome: str | None, sitting_out: int = 0) -> Table:
        """Deal as `deal` does, but to fewer players if the rules allow no such table of so many."""
        try:
            return self.deal(players, outcome, sitting_out=sitting_out)
        except AduqError as error:
            if error.code != "too-crowded":
                raise
            return self.deal_at_most(players - 1, outcome, sitting_out)

    def lone(self, hands: Sequence[Hand]) -> Table:
        """Return a table with only one of these hands at it."""
        return self._new_table(frozenset(hands), lambda: [self.rng.choice(hands)], sitting_out=0)

    def duel(self, outcome: str) -> Duel:
        """Return two hands with this outcome. Each such pair is equally likely."""
        while True:
            pair = self._try_for_pair(outcome)
            if pair is not None:
                return pair

    def fill(self, hands: Sequence[Hand], spare: Sequence[Hand], players: int) -> list[Hand]:
        """Add random spare hands until there are enough, or until none has two unused tiles."""
        filled = list(hands)
        used = {tile for hand in hands for tile in hand}
        while len(filled) < players:
            spare = [hand for hand in spare if used.isdisjoint(hand.tiles)]
            if not spare:
                break
            chosen = self.rng.choice(spare)
            filled.append(chosen)
            used |= chosen.tiles
        return filled

    def seat(self, hands: Iterable[Hand], sitting_out: int = 0) -> Table:
        """Seat some hands so that neither their seats nor the order of their tiles is a clue."""
        seats: list[Hand | None] = [None] * sitting_out
        for hand in hands:
            swap_tiles = self.rng.random() < 0.5
            seats.append(Hand(hand.second, hand.first) if swap_tiles else hand)
        self.rng.shuffle(seats)
        return Table(tuple(seats))

    def reseat(self, table: Table) -> Table:
        """Return a table with the same hands and as many seats, in a new random order."""
        return self.seat(table.hands.values(), sitting_out=len(table.seats) - table.players)

    def _new_table(self, kind: object, draw: Callable[[], list[Hand]], sitting_out: int) -> Table:
        """Call `draw` until it gives hands that are new for this kind of table, and seat them."""
        seen = self._seen[kind]
        for _ in range(_DRAWS_PER_TABLE_SEEN * (len(seen) + 1)):
            hands = draw()
            if hands_key(hands) not in seen:
                break
        else:
            # Every table of this kind seems to have been dealt, so they may all come again.
            seen.clear()
        seen.add(hands_key(hands))
        return self.seat(hands, sitting_out)

    def _shuffled_hands(self, players: int) -> list[Hand]:
        """Deal two tiles to each player from a shuffled set."""
        tiles = self.rng.sample(TILES, 2 * players)
        first_tiles = tiles[::2]
        second_tiles = tiles[1::2]
        return list(map(Hand, first_tiles, second_tiles))

    def _hands_with_outcome(self, players: int, outcome: str) -> list[Hand]:
        """Return hands with this outcome: shuffled ones if possible, and otherwise built ones."""
        if (players, outcome) not in self._too_rare:
            for _ in range(_MOST_PAIRS):
                pair = self._try_for_pair(outcome)
                if pair is None:
                    continue
                hands = self._try_to_complete(pair, players)
                if hands is not None:
                    return hands
            self._too_rare.add((players, outcome))
        return self._build_hands(players, outcome)

    def _try_for_pair(self, outcome: str) -> Duel | None:
        """Draw two hands that tie on every earlier step. Return them if they have this outcome."""
        groups, weights = _weighted_groups(self.rules, outcome)
        (group,) = self.rng.choices(groups, cum_weights=weights)
        one, other = self.rng.choices(group, k=2)
        if not one.tiles.isdisjoint(other.tiles):
            return None
        if self.rules.deciding_step(one, other) != outcome:
            return None
        return self._better_first(one, other)

    def _try_to_complete(self, pair: Duel, players: int) -> list[Hand] | None:
        """Deal the other seats at random. Give up if the pair stop being the two best hands."""
        best, second = pair
        hands = [best, second]
        used = best.tiles | second.tiles
        while len(hands) < players:
            hand = self.rng.choice(HANDS)
            if not used.isdisjoint(hand.tiles):
                continue
            if self._unique_rank(hand) > self._unique_rank(second):
                return None
            hands.append(hand)
            used |= hand.tiles
        return hands

    def _build_hands(self, players: int, outcome: str) -> list[Hand]:
        """Build a table around a pair of hands, from weaker ones, if there are enough of them.

        Under odd rules, a step may decide only between hands so weak that a shuffle nearly always
        holds a better one.
        """
        pairs = [self._better_first(one, other) for one, other in duels(self.rules, outcome)]
        ranks = self.rules.ranks
        for best, second in self.rng.sample(pairs, len(pairs)):
            weaker = [hand for hand in HANDS if ranks[hand.index] <= ranks[second.index]]
            hands = self.fill([best, second], weaker, players)
            if len(hands) == players:
                return hands
        raise AduqError("too-crowded", step=outcome, n=players)

    def _better_first(self, one: Hand, other: Hand) -> Duel:
        if self._unique_rank(one) > self._unique_rank(other):
            return one, other
        return other, one

    def _unique_rank(self, hand: Hand) -> tuple[int, int]:
        """Return a hand's rank, made unique so that a table has just one best pair."""
        return self.rules.ranks[hand.index], hand.index


def hands_key(hands: Iterable[Hand]) -> tuple[int, ...]:
    """Return a key that is the same for the same hands, however they are seated."""
    return tuple(sorted(hand.index for hand in hands))


@lru_cache(maxsize=32)
def _weighted_groups(rules: Ruleset, outcome: str) -> tuple[list[list[Hand]], list[int]]:
    """Return the groups of hands that tie until an outcome, and their cumulative weights.

    A group weighs as much as the number of ways to draw two hands from it, so that every pair is
    equally likely, whichever group it is in.
    """
    groups = tied_groups(rules, outcome)
    weights = [len(group) ** 2 for group in groups]
    return groups, list(accumulate(weights))
