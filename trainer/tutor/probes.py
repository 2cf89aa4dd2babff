"""Building the table that best serves some purpose, such as telling accounts apart."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from heapq import nlargest
from itertools import islice
from math import log
from statistics import fmean

from trainer.engine.dealing import Dealer, hands_key
from trainer.engine.tiles import Hand, Table
from trainer.tutor.accounts import Forecast
from trainer.tutor.inquiry import Inquiry
from trainer.tutor.mistakes.traps import beaten_by, traps
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.odds import Mask, Odds
from trainer.tutor.tuning import ACCOUNTS, CLAIMS, SEARCH

Merit = Callable[[Mapping[int, Hand], bool], float]
"""The worth of some hands by seat. The flag is set for a finished table, to be weighed fully."""

Fresh = Callable[[Table], bool]

_GUESS = 1 / 3  # About the chance that a rule which guesses, or a lure, leads to a given seat.


def best_table(
    dealer: Dealer, cores: Iterable[Sequence[Hand]], merit: Merit, players: int, fresh: Fresh
) -> Table:
    """Take the best of some cores, then add the best of some losing hands, a seat at a time."""
    rng, rules, first = dealer.rng, dealer.rules, dealer.rules.steps[0].scores

    def draft(hands: Sequence[Hand]) -> float:
        return merit(dict(enumerate(hands, 1)), False)

    ranked = sorted({hands_key(core): core for core in cores}.values(), key=draft, reverse=True)
    for core in ranked[:3]:
        hands = list(core)
        winner = max(hands, key=lambda hand: rules.ranks[hand.index])
        spare = beaten_by(winner, rules)
        while len(hands) < players:
            used = {tile for hand in hands for tile in hand}
            spare = [hand for hand in spare if used.isdisjoint(hand.tiles)]
            if sum(first[hand.index] == first[winner.index] for hand in hands) >= SEARCH.most_tied:
                spare = [hand for hand in spare if first[hand.index] != first[winner.index]]
            if not spare:
                break
            level = [hand for hand in spare if first[hand.index] == first[winner.index]]
            some = rng.sample(level, min(len(level), SEARCH.hands_per_seat // 2))
            some += rng.sample(spare, min(len(spare), SEARCH.hands_per_seat - len(some)))
            hands.append(max(some, key=lambda hand: draft([*hands, hand])))
        seatings = (dealer.seat(hands) for _ in range(SEARCH.seatings))
        table = max(seatings, key=lambda table: merit(table.hands, True))
        if fresh(table):
            break
    return table


def random_duels(dealer: Dealer, outcomes: Sequence[str], count: int) -> list[Sequence[Hand]]:
    return [dealer.duel(outcomes[n % len(outcomes)]) for n in range(count)]


def cores_between(dealer: Dealer, one: WrongRule, other: WrongRule) -> list[Sequence[Hand]]:
    """The hands of a few small tables on which two rules differ."""
    return [list(table.hands.values()) for table in islice(traps(dealer, one, other, 2), 2)]


def miss_chances(odds: Odds, forecast: Forecast) -> list[float]:
    """The chance of each way to be wrong."""
    usual, sure, guessed, lured, in_zone = forecast
    chances = [
        odds.chance(mask) + _GUESS * odds.chance(guessed.get(answer, 0) | lured.get(answer, 0))
        for answer, mask in sure.items()
        if answer not in usual
    ]
    return [*chances, ACCOUNTS.zone_miss * odds.chance(in_zone)]


def entropy(chances: Iterable[float]) -> float:
    return -sum(chance * log(chance) for chance in chances if chance > 0)


class Prober:
    """Chooses the tables of one inquiry."""

    def __init__(self, inquiry: Inquiry, dealer: Dealer, fresh: Fresh) -> None:
        self.inquiry, self.dealer, self.fresh = inquiry, dealer, fresh
        self.accounts = inquiry.accounts
        wrong = self.accounts.all_rules | self.accounts.all_zones
        idle = self.accounts.obscure & ~inquiry.implicated
        odds = inquiry.odds.times([(idle, SEARCH.obscure)])
        self.doubt = odds.chance(wrong)
        self.odds = odds.rough(wrong)
        self.likely: Mask = self.odds.at_least(CLAIMS.suspect)

    @property
    def on_a_trail(self) -> bool:
        """Whether the answers so far point to a mistake that is not yet known."""
        return self.doubt >= CLAIMS.zone_certain

    @property
    def has_suspect(self) -> bool:
        return self.inquiry.odds.chance(self.accounts.all_rules) >= CLAIMS.worth_testing

    def miss_chance(self, table: Table) -> float:
        """How likely it is that a mistake which has not been found shows here."""
        return self.doubt * sum(miss_chances(self.odds, self.accounts.forecast(table.hands)))

    def information(self, hands: Mapping[int, Hand], finished: bool = True) -> float:
        """The merit of some hands as a probe."""
        return self._uncertainty(self.accounts.forecast(hands, -1 if finished else self.likely))

    def _uncertainty(self, forecast: Forecast) -> float:
        """How hard the pick is to foresee."""
        misses = [self.doubt * chance for chance in miss_chances(self.odds, forecast)]
        return entropy([*misses, 1 - sum(misses)])

    def _tests(self, leader: WrongRule, players: int) -> list[Table]:
        """Some fresh traps. If it guesses at them, those with most seats to guess among."""
        fresh = filter(self.fresh, traps(self.dealer, leader, self.accounts.base, players))
        tests = list(islice(fresh, SEARCH.tests))
        if all(len(leader.picks(test)) == 1 for test in tests):
            return tests
        return nlargest(SEARCH.tests, [*tests, *fresh], key=lambda test: len(leader.picks(test)))

    def _severity(self, test: Table) -> float:
        """A trap proves more if few other accounts, however unlikely, lead to the same pick.

        It also does if it lies outside zones that hold all the evidence so far and, for a rule that
        guesses, if the guess is among more seats.
        """
        forecast = self.accounts.forecast(test.hands)
        _, sure, guessed, lured, _ = forecast
        picks = self.accounts.rules[self.inquiry.leader].picks(test)
        agreeing = fmean(
            (sure[pick] | guessed.get(pick, 0) | lured.get(pick, 0)).bit_count() for pick in picks
        )
        plainness = -SEARCH.plainness * log(agreeing / len(picks) ** SEARCH.guess_power)
        escaped = self.accounts.prior.chance(self.inquiry.confining & ~forecast.zones)
        breadth = SEARCH.breadth * escaped / ACCOUNTS.zones
        return self._uncertainty(forecast) + plainness + breadth

    def probe(self, players: int) -> Table:
        """The table that best tells the accounts apart, or that tests the one which leads."""
        accounts, dealer = self.accounts, self.dealer
        leader = accounts.rules[self.inquiry.leader]
        if self.inquiry.is_worth_testing:
            test = max(self._tests(leader, players), key=self._severity, default=None)
            if test and (self.inquiry.is_certain or self.information(test.hands) >= SEARCH.telling):
                return test
        # With a suspect, what matters is where its rivals differ from it, and not from the truth.
        leads = self.inquiry.odds.chance(self.inquiry.front) >= CLAIMS.worth_testing / 2
        rivals = accounts.all_rules & ~self.inquiry.front if leads else accounts.all_rules
        cores = random_duels(dealer, dealer.rules.outcomes, SEARCH.duels)
        for account in islice(self.odds.ranked(rivals), SEARCH.suspects):
            cores += cores_between(
                dealer, accounts.rules[account], leader if leads else accounts.base
            )
        return best_table(dealer, cores, self.information, players, self.fresh)

    def inside(self, zone: Mask, players: int) -> Table:
        """A table in a zone that also tells the accounts apart."""

        def merit(hands: Mapping[int, Hand], finished: bool) -> float:
            forecast = self.accounts.forecast(hands, among=0)
            within = forecast.zones & zone
            return 10 * bool(within) + self.information(hands, finished)

        cores = random_duels(self.dealer, self.dealer.rules.outcomes, SEARCH.duels)
        return best_table(self.dealer, cores, merit, players, self.fresh)
