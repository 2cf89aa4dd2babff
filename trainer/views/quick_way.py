"""The quick way to an answer: know the tile, drop tens early, and keep only the best so far."""

from functools import partial
from itertools import accumulate, groupby

from trainer.game.questions import Question
from trainer.game.tiles import Hand, LoneTile, Tile
from trainer.language.translator import Translator
from trainer.views.explanation import Explanation, addition


def of_tile(tr: Translator, tile: Tile) -> str:
    form = "small" if tile.pips == tile.value else "large"
    return tr(f"game.quick.tile-{form}", tile=tile, pips=tile.pips, value=tile.value)


def of_hand(hand: Hand) -> str:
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
    if isinstance(question.table, LoneTile):
        return of_tile(tr, question.table.tile)
    assert question.hand
    return tile_by_tile(tr, question.hand)


def best_so_far(explanation: Explanation) -> str:
    """Go once round a table, and name each seat that takes the lead."""
    tr, hands, ranks = explanation.tr, explanation.hands, explanation.rules.ranks
    leaders = accumulate(hands, partial(max, key=lambda seat: ranks[hands[seat].index]))
    seats, before = [], ""
    for seat, _ in groupby(leaders):
        shown = tr(explanation.shown(0, seat))
        key = "game.quick.on-a-tie" if shown == before else "game.seat-with"
        seats.append(tr(key, seat=seat, shown=shown))
        before = shown
    return tr("game.quick.best", seats=f", {tr('game.quick.then')} ".join(seats))
