"""Tables that tell a wrong rule from the true one."""

from collections.abc import Iterator
from itertools import islice

from trainer.engine.dealing import Dealer, Duel
from trainer.engine.rulesets import Ruleset
from trainer.engine.tiles import HANDS, MAX_SEATS, Hand, Table
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.odds import members
from trainer.tutor.reach import misjudged

_GUESSED_AMONG = 3
_TRIES = 60  # Tables that are dealt in search of one on which a rule about seats shows.


def misjudged_duels(dealer: Dealer, right: Ruleset, wrong: Ruleset) -> Iterator[Duel]:
    """For each hand, a rival that it beats or draws, but not by the wrong rules.

    The hands come in random order, with strong ones likelier to be early, as they win real tables.
    """
    rng, ranks, rivals = dealer.rng, right.ranks, misjudged(right, wrong)
    winners = [hand for hand in HANDS if rivals[hand.index]]
    winners.sort(key=lambda hand: rng.expovariate((ranks[hand.index] + 1) ** 3))
    for winner in winners:
        yield winner, HANDS[rng.choice(list(members(rivals[winner.index])))]


def beaten_by(hand: Hand, rules: Ruleset) -> list[Hand]:
    ranks = rules.ranks
    return [each for each, rank in zip(HANDS, ranks, strict=True) if rank < ranks[hand.index]]


def traps(dealer: Dealer, wrong: WrongRule, right: WrongRule, players: int) -> Iterator[Table]:
    """Varied tables on which two rules differ, and with nothing else arranged.

    The exception is a rule that guesses, which is given three seats to guess among if it can be.
    """
    if wrong.minds_seats or right.minds_seats:
        outcomes = dealer.rules.outcomes[1:] or dealer.rules.outcomes
        tables = (
            dealer.deal_at_most(min(players + tried // 8, MAX_SEATS), dealer.rng.choice(outcomes))
            for tried in range(_TRIES)
        )
    else:
        duels = islice(misjudged_duels(dealer, right.rules, wrong.rules), _TRIES)
        tables = (_around(dealer, duel, wrong.rules, right.rules, players) for duel in duels)
    return (table for table in tables if wrong.picks(table) != right.picks(table))


def _around(dealer: Dealer, duel: Duel, wrong: Ruleset, right: Ruleset, players: int) -> Table:
    winner, rival = duel
    seems = wrong.ranks
    beaten = beaten_by(winner, right)
    hands = list(duel)
    if seems[winner.index] == seems[rival.index]:
        level = [hand for hand in beaten if seems[hand.index] == seems[rival.index]]
        hands = dealer.fill(hands, level, _GUESSED_AMONG)
        beaten = [hand for hand in beaten if seems[hand.index] < seems[rival.index]]
    return dealer.seat(dealer.fill(hands, beaten, players))
