"""The quick way to an answer: know the tile, drop tens early, and keep only the best so far."""

from trainer.game.questions import Question, TileQuestion, ValueQuestion
from trainer.game.tiles import Hand, Tile
from trainer.language.translator import Translator
from trainer.views.explanation import Explanation, addition


def of_tile(tr: Translator, tile: Tile) -> str:
    """Say what a tile counts, which is the last digit of its pips."""
    form = "small" if tile.pips == tile.value else "large"
    return tr(f"game.quick.tile-{form}", tile=tile, pips=tile.pips, value=tile.value)


def of_hand(hand: Hand) -> str:
    """Add up a hand, with each tile's ten dropped first.

    >>> of_hand(Hand(Tile(5, 6), Tile(3, 4)))
    '1 + 7 = 8'
    """
    return addition(hand.first.value, hand.second.value)


def tile_by_tile(tr: Translator, hand: Hand) -> str:
    """Work out a hand from what each of its tiles counts."""
    return tr(
        "game.quick.hand",
        one=hand.first,
        other=hand.second,
        first=hand.first.value,
        second=hand.second.value,
        sum=of_hand(hand),
    )


def of_question(tr: Translator, question: Question) -> str:
    """Work out the tile or the hand whose value is asked."""
    if isinstance(question, TileQuestion):
        return of_tile(tr, question.table.tile)
    assert isinstance(question, ValueQuestion)
    return tile_by_tile(tr, question.hand)


def best_so_far(explanation: Explanation) -> str:
    """Go once round a table, and name each seat that takes the lead."""
    tr = explanation.tr
    leaders = []
    previous_value = ""
    for seat in _seats_that_take_the_lead(explanation):
        value = tr(explanation.holding(0, seat))
        key = "game.quick.on-a-tie" if value == previous_value else "game.seat-with"
        leaders.append(tr(key, seat=seat, shown=value))
        previous_value = value
    separator = f", {tr('game.quick.then')} "
    return tr("game.quick.best", seats=separator.join(leaders))


def _seats_that_take_the_lead(explanation: Explanation) -> list[int]:
    """Return the first seat, and each later one that beats all those before it."""
    seats = []
    best_rank = None
    for seat, hand in explanation.hands.items():
        rank = explanation.rules.ranks[hand.index]
        if best_rank is None or rank > best_rank:
            seats.append(seat)
            best_rank = rank
    return seats
