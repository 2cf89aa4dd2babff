"""Traps for lessons: tables that a wrong rule misjudges.

Practice has its own search, in `inference/search.py`, which weighs all the rules at once.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from trainer.game.dealing import Dealer, Duel
from trainer.game.tiles import HANDS, Hand, Table
from trainer.tutor.mistakes.wrong_rules import WrongRule

_GUESSED_AMONG = 3  # The seats that a rule which guesses is given, if there are so many.
_TRIES = 60


def misjudged_duels(dealer: Dealer, right: Sequence[int], wrong: Sequence[int]) -> Iterator[Duel]:
    """Yield pairs of hands that one ranking puts in another order than the right one does."""

    def rivals(hand: Hand) -> Iterator[Hand]:
        rank, seeming = right[hand.index], wrong[hand.index]
        for rival, its_rank, its_seeming in zip(HANDS, right, wrong, strict=True):
            upset = its_rank < rank and its_seeming >= seeming
            parted = its_rank == rank and its_seeming != seeming
            if (upset or parted) and hand.tiles.isdisjoint(rival.tiles):
                yield rival

    for winner in dealer.rng.sample(HANDS, len(HANDS)):
        if upsets := list(rivals(winner)):
            yield winner, dealer.rng.choice(upsets)


def traps(dealer: Dealer, wrong: WrongRule, players: int) -> Iterator[Table]:
    """Yield varied tables that a wrong ranking of the hands misjudges."""
    right, seems = wrong.truth.ranks, wrong.ranks
    for winner, rival in islice(misjudged_duels(dealer, right, seems), _TRIES):
        hands = [winner, rival]
        beaten = [hand for hand in HANDS if right[hand.index] < right[winner.index]]
        if seems[winner.index] == seems[rival.index]:
            level = [hand for hand in beaten if seems[hand.index] == seems[rival.index]]
            hands = dealer.fill(hands, level, _GUESSED_AMONG)
            beaten = [hand for hand in beaten if seems[hand.index] < seems[rival.index]]
        table = dealer.seat(dealer.fill(hands, beaten, players))
        if wrong.picks(table) != WrongRule(wrong.truth).picks(table):
            yield table
