"""Reading a screen as a learner does."""

import re
from itertools import pairwise

from tests.simulation.rules_of_thumb import Tile


def counted_back(text: str) -> dict[int, list[Tile]]:
    """The hands on a screen of whole, upright cards, from their pips alone."""
    rows, hands = text.split("\n"), {}

    def tile(x: int, y: int) -> Tile:
        halves = (rows[y + 1 : y + 4], rows[y + 5 : y + 8])
        low, high = sorted(sum(row[x : x + 7].count("●") for row in half) for half in halves)
        return low, high

    for y, (above, row) in enumerate(pairwise(rows), 1):
        for cards in re.finditer(r"[┌╔].{5}[┐╗] [┌╔].{5}[┐╗]", row):
            seat = int(re.findall(r"\d", above[cards.start() :])[0])
            hands[seat] = [tile(cards.start(), y), tile(cards.start() + 8, y)]
    return hands
