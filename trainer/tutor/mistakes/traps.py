"""Traps for lessons: tables that a wrong rule misjudges.

Practice has its own search, in `inference/search.py`, which weighs all the rules at once.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from trainer.game.dealing import Dealer, Duel
from trainer.game.tiles import HANDS, Hand, Table
from trainer.tutor.mistakes.wrong_rules import WrongRule

_GUESSED_AMONG = 3  # The seats that a rule which guesses is given, if there are so many.
_TRIES = 60  # At most so many pairs are grown into tables.


def misjudged_duels(dealer: Dealer, right: Sequence[int], wrong: Sequence[int]) -> Iterator[Duel]:
    """Yield pairs of hands that one ranking puts in another order than the right one does.

    Both rankings are by `Hand.index`. The first hand of a pair truly wins or draws.
    """

    def misjudged_rivals(hand: Hand) -> Iterator[Hand]:
        true_rank = right[hand.index]
        wrong_rank = wrong[hand.index]
        for rival, rival_true_rank, rival_wrong_rank in zip(HANDS, right, wrong, strict=True):
            misses_a_win = rival_true_rank < true_rank and rival_wrong_rank >= wrong_rank
            misses_a_draw = rival_true_rank == true_rank and rival_wrong_rank != wrong_rank
            if (misses_a_win or misses_a_draw) and hand.tiles.isdisjoint(rival.tiles):
                yield rival

    for winner in dealer.rng.sample(HANDS, len(HANDS)):
        rivals = list(misjudged_rivals(winner))
        if rivals:
            yield winner, dealer.rng.choice(rivals)


def traps(dealer: Dealer, wrong: WrongRule, players: int) -> Iterator[Table]:
    """Yield varied tables that a wrong ranking of the hands misjudges.

    >>> from random import Random
    >>> from trainer import PRESETS, judge
    >>> from trainer.tutor.mistakes.wrong_rules import named_rules
    >>> wrong = named_rules(PRESETS["standard"])["highest-total-wins"]
    >>> table = next(traps(Dealer(Random(1)), wrong, players=4))
    >>> wrong.picks(table) == judge(table).winners
    False
    """
    true_ranks = wrong.truth.ranks
    wrong_ranks = wrong.ranks
    for winner, rival in islice(misjudged_duels(dealer, true_ranks, wrong_ranks), _TRIES):
        hands = [winner, rival]
        losers = [hand for hand in HANDS if true_ranks[hand.index] < true_ranks[winner.index]]
        rival_rank = wrong_ranks[rival.index]
        must_guess = wrong_ranks[winner.index] == rival_rank
        if must_guess:
            # A guess between two is right half the time, so it is given more to choose from.
            level = [hand for hand in losers if wrong_ranks[hand.index] == rival_rank]
            hands = dealer.fill(hands, level, _GUESSED_AMONG)
            losers = [hand for hand in losers if wrong_ranks[hand.index] < rival_rank]
        table = dealer.seat(dealer.fill(hands, losers, players))
        if wrong.picks(table) != WrongRule(wrong.truth).picks(table):
            yield table
