"""Wrong ways to judge a table, written apart from the product and sharing no code with it.

A hand is two `(low, high)` pairs. A judge takes the hands by seat and gives the seats that it may
pick; several mean a guess. All of these are model-labelled guesses, not observations of people.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import permutations, product

Tile = tuple[int, int]
Hand = Sequence[Tile]
Hands = Mapping[int, Hand]
Key = Callable[[Hand], float]
Judge = Callable[[Hands], list[int]]

TILES = [(low, high) for low in range(7) for high in range(low, 7)]


def total(hand: Hand) -> int:
    return sum(map(sum, hand))


def value(hand: Hand) -> int:
    return total(hand) % 10


def doubles(hand: Hand) -> list[int]:
    return sorted(low for low, high in hand if low == high)


def has_double(hand: Hand) -> bool:
    return bool(doubles(hand))


def top_double(hand: Hand) -> int:
    return max(doubles(hand), default=-1)


def heavy(hand: Hand) -> Tile:
    return max(hand, key=lambda tile: (sum(tile), tile[1]))


def light(hand: Hand) -> Tile:
    return min(hand, key=lambda tile: (sum(tile), tile[1]))


def weight(hand: Hand) -> int:
    return sum(heavy(hand))


def end(hand: Hand) -> int:
    return heavy(hand)[1]


def ends(hand: Hand) -> list[int]:
    return sorted(pips for tile in hand for pips in tile)


TRUE: list[Key] = [value, has_double, top_double, weight, end]


def by(*keys: Key) -> Judge:
    def judge(hands: Hands) -> list[int]:
        seats = list(hands)
        for key in keys:
            scores = [key(hands[seat]) for seat in seats]
            seats = [
                seat for seat, score in zip(seats, scores, strict=True) if score == max(scores)
            ]
            if len(seats) == 1:
                break
        return seats

    return judge


def before(place: int, key: Key) -> Judge:
    return by(*TRUE[:place], key, *TRUE[place:])


def instead(place: int, *keys: Key) -> Judge:
    return by(*TRUE[:place], *keys, *TRUE[place + 1 :])


def least(key: Key) -> Key:
    return lambda hand: -key(hand)


def among_doubles(key: Key) -> Key:
    return lambda hand: key(hand) if doubles(hand) else -99


def weighing(pips: Callable[[Tile], int]) -> Key:
    return lambda hand: sum(map(pips, hand)) % 10


def holding(tile: Tile) -> Key:
    return lambda hand: tile in hand


def equal(key: Key, number: int) -> Key:
    return lambda hand: key(hand) == number


def then(place: int, settle: Callable[[Hands, list[int]], list[int]]) -> Judge:
    """The true steps up to a place. If several seats are left, `settle` takes over."""

    def judge(hands: Hands) -> list[int]:
        seats = by(*TRUE[:place])(hands)
        return seats if len(seats) == 1 else settle(hands, seats)

    return judge


def among(hands: Hands, seats: Sequence[int], place: int) -> list[int]:
    return by(*TRUE[place:])({seat: hands[seat] for seat in seats})


def everyone_joins(place: int) -> Judge:
    return then(place, lambda hands, _: among(hands, list(hands), place))


def ordered(*order: int) -> Judge:
    """The doubles in another order, the best first."""
    return instead(2, among_doubles(lambda hand: -min(map(order.index, doubles(hand)))))


def no_double(pips: int) -> Judge:
    def best(hand: Hand) -> int:
        return max((each for each in doubles(hand) if each != pips), default=-1)

    return by(value, lambda hand: best(hand) >= 0, best, weight, end)


def ten_is_best(hand: Hand) -> int:
    return value(hand) or 10


def digit_weight(hand: Hand) -> int:
    return max(sum(tile) % 10 for tile in hand)


def highest_end(hand: Hand) -> int:
    return ends(hand)[-1]


def count_doubles(hand: Hand) -> int:
    return len(doubles(hand))


RIGHT = by(*TRUE)

NAMED = {
    "highest-total-wins": instead(0, total),
    "double-beats-value": before(0, has_double),
    "zero-counts-as-ten": instead(0, ten_is_best),
    "total-breaks-ties": before(1, total),
    "doubles-ignored": by(value, weight, end),
    "blank-is-no-double": no_double(0),
    "lower-double-wins": instead(2, least(top_double)),
    "two-doubles-beat-one": before(2, count_doubles),
    "heaviest-tile-among-doubles": instead(2),
    "highest-end-before-weight": before(3, highest_end),
    "stops-at-heaviest-tile": instead(4),
    "weighs-by-last-digit": before(3, digit_weight),
}

SEVEN = {
    "Qiu from 9 beats Qiu from 19": before(1, equal(total, 9)),
    "of two doubles, the lower counts": instead(2, among_doubles(lambda hand: doubles(hand)[0])),
    "a total of 20 is the best": before(0, equal(total, 20)),
    "[6|6] beats any value": before(0, holding((6, 6))),
    "every seat joins a tie-break": everyone_joins(1),
    "step 4 compares the lighter tiles": instead(3, lambda hand: sum(light(hand))),
    "the heaviest tile comes before doubles": before(1, weight),
}

PAIRS = {
    "zero as ten, blank no double": lambda hands: no_double(0)(
        {seat: hands[seat] for seat in by(ten_is_best)(hands)}
    ),
    "highest total, doubles ignored": by(total, weight, end),
    "lower double, highest end first": by(
        value, has_double, least(top_double), highest_end, weight, end
    ),
    "double first, last digit weighed": by(
        has_double, value, top_double, digit_weight, weight, end
    ),
    "[6|6] first, lighter tiles compared": by(
        holding((6, 6)), *TRUE[:3], lambda hand: sum(light(hand)), end
    ),
    "20 is best, lower double": by(equal(total, 20), *TRUE[:2], least(top_double), weight, end),
    "zero as ten, smaller total in ties": by(ten_is_best, least(total), *TRUE[1:]),
}

_KEYS: list[Key] = [
    total,
    weight,
    end,
    highest_end,
    count_doubles,
    lambda hand: total(hand) // 10,
    lambda hand: weight(hand) % 10,
    lambda hand: heavy(hand)[0],
    lambda hand: sum(light(hand)),
    lambda hand: light(hand)[1],
    lambda hand: ends(hand)[0],
    lambda hand: weight(hand) - sum(light(hand)),
    lambda hand: ends(hand).count(0),
    lambda hand: ends(hand).count(6),
]
_FEATURES: list[Key] = [
    *map(holding, TILES),
    *(equal(total, number) for number in range(1, 24)),
    *(equal(value, number) for number in range(10)),
    equal(count_doubles, 2),
    lambda hand: 0 in ends(hand),
    lambda hand: 6 in ends(hand),
    lambda hand: total(hand) >= 20,
    lambda hand: sum(hand[0]) == sum(hand[1]),
    lambda hand: bool(set(hand[0]) & set(hand[1])),
]


def _both_ways(keys: list[Key]) -> list[Key]:
    return [*keys, *map(least, keys)]


def _moved(source: int, target: int) -> Judge:
    keys = TRUE.copy()
    keys.insert(target, keys.pop(source))
    return by(*keys)


def _without(odd: Tile) -> Judge:
    return instead(0, weighing(lambda tile: 0 if tile == odd else sum(tile)))


def _weights() -> Iterator[Judge]:
    yield from map(_without, TILES)
    yield from map(no_double, range(1, 7))
    yield instead(0, weighing(lambda tile: tile[0] if tile[0] == tile[1] else sum(tile)))
    yield instead(0, weighing(lambda tile: sum(tile) * (2 if tile[0] == tile[1] else 1)))
    yield instead(0, weighing(lambda tile: sum(pips or 1 for pips in tile)))
    yield instead(0, weighing(max))
    yield instead(0, lambda hand: total(hand) - 10 * (total(hand) >= 10))
    yield instead(0, lambda hand: total(hand) // 10 + value(hand))
    yield instead(0, lambda hand: sum(sum(tile) % 10 for tile in hand))
    yield instead(3, lambda hand: max(low * high for low, high in hand))
    yield instead(3, lambda hand: max(sum(pips or 7 for pips in tile) for tile in hand))


def _seats() -> Iterator[Judge]:
    for place in range(1, 5):
        yield everyone_joins(place)
        yield then(place, lambda _, seats: seats[:1])
        yield then(place, lambda _, seats: seats[-1:])
        yield then(place, lambda _, seats: seats)
    yield then(1, lambda hands, seats: among(hands, seats[:2], 1))
    yield then(
        1, lambda hands, seats: among(hands, [s for s in hands if s not in seats] or seats, 0)
    )


def _orders() -> Iterator[Judge]:
    true = list(range(6, -1, -1))
    for pips in true:
        rest = [each for each in true if each != pips]
        yield from (ordered(pips, *rest), ordered(*rest, pips), ordered(pips, *rest[::-1]))


GENERATED: dict[str, list[Judge]] = {
    "omit": [instead(place) for place in range(5)],
    "move": [_moved(*places) for places in permutations(range(5), 2)],
    "reverse": [instead(place, least(key)) for place, key in enumerate(TRUE)],
    "replace": [instead(*each) for each in product(range(5), _both_ways(_KEYS))],
    "insert": [before(*each) for each in product(range(5), _both_ways(_KEYS))],
    "exception": [before(*each) for each in product(range(4), _both_ways(_FEATURES))],
    "weight": list(_weights()),
    "doubles": list(_orders()),
    "seats": list(_seats()),
}
"""By kind of edit. They are of the kinds that the tutor generates, so most are on its list."""


def _if_value(lowest: int, highest: int, judge: Judge) -> Judge:
    def mixed(hands: Hands) -> list[int]:
        return (judge if lowest <= max(map(value, hands.values())) <= highest else RIGHT)(hands)

    return mixed


UNLISTED = {
    "doubles count only at Qiu": _if_value(0, 8, NAMED["doubles-ignored"]),
    "at Qiu, doubles do not count": _if_value(9, 9, NAMED["doubles-ignored"]),
    "a double beats any value under 8": _if_value(0, 7, NAMED["double-beats-value"]),
    "with no Qiu, the total wins": _if_value(0, 8, NAMED["highest-total-wins"]),
    "only doubles from [3|3] count": by(
        value, lambda h: top_double(h) >= 3, lambda h: max(top_double(h), 2), weight, end
    ),
    "even values beat odd ones": before(0, lambda hand: value(hand) % 2 == 0),
    "8 and 9 are level": instead(0, lambda hand: min(value(hand), 8)),
    "a double adds two points": instead(0, lambda hand: value(hand) + 2 * has_double(hand)),
    "a five wins a tie": before(1, lambda hand: 5 in ends(hand)),
    "the second highest end breaks ties": before(3, lambda hand: ends(hand)[-2]),
    "all four ends are compared, from the top": by(
        *TRUE[:3], lambda hand: int("".join(map(str, reversed(ends(hand)))))
    ),
    "[6|6] and [0|0] beat any value": before(0, lambda hand: bool({0, 6} & set(doubles(hand)))),
    "a run of ends beats any value": before(
        0, lambda hand: ends(hand) == list(range(ends(hand)[0], ends(hand)[0] + 4))
    ),
    "a tie of three goes to the first seat": then(
        1, lambda hands, seats: seats[:1] if len(seats) > 2 else RIGHT(hands)
    ),
    "the last seat is overlooked at a full table": lambda hands: RIGHT(
        {seat: hand for seat, hand in hands.items() if seat != 8}
    ),
    "the first tile dealt breaks ties": before(3, lambda hand: sum(hand[0])),
}
"""Plausible rules that no edit of the tutor's makes."""

HELD_OUT = {
    "a double wins only against no six": then(
        1,
        lambda hands, seats: among(
            hands, seats, 3 if any(6 in ends(hands[s]) for s in seats) else 1
        ),
    ),
    "a tie goes to the hand with more blanks": before(1, lambda hand: ends(hand).count(0)),
    "a tie goes to the tiles that match": before(1, lambda hand: bool({*hand[0]} & {*hand[1]})),
    "totals from 20 lose a tie": before(1, lambda hand: total(hand) < 20),
    "odd doubles beat even ones": before(2, among_doubles(lambda hand: top_double(hand) % 2)),
    "[1|1] is the highest double": ordered(1, 6, 5, 4, 3, 2, 0),
    "doubles are added up": instead(2, lambda hand: sum(doubles(hand))),
    "the widest tile breaks ties": instead(3, lambda hand: max(high - low for low, high in hand)),
    "the heaviest tile comes before doubles": before(1, weight),
    "a blank tile end loses a point": instead(0, lambda hand: value(hand) - (0 in ends(hand))),
    "two doubles beat any value": before(0, lambda hand: count_doubles(hand) == 2),
    "a total of exactly 9 beats 19": before(1, equal(total, 9)),
    "values under 3 are level": instead(0, lambda hand: max(value(hand), 2)),
    "the lightest tile must be heavier": instead(3, lambda hand: sum(light(hand))),
    "the two seats at the ends win ties": then(
        1,
        lambda hands, seats: among(
            hands, [seat for seat in seats if seat in (min(hands), max(hands))] or seats, 1
        ),
    ),
    "a double counts only beside a lighter tile": by(
        value, lambda hand: sum(heavy(hand)) + 1 if len({*heavy(hand)}) == 1 else 0, weight, end
    ),
}
"""Likely and odd rules that were written after the model's numbers had been chosen."""
