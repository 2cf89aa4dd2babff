"""Tables that between them would catch every wrong rule and cover every zone."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from trainer.engine.dealing import Dealer, hands_key
from trainer.engine.rulesets import Ruleset, duels
from trainer.engine.showdown import judge
from trainer.engine.tiles import Hand, Table
from trainer.tutor.accounts import accounts_for
from trainer.tutor.mistakes.wrong_rules import sound_rule
from trainer.tutor.probes import best_table, cores_between, random_duels
from trainer.tutor.tuning import COVER, SEARCH


def _is_rare(rules: Ruleset, outcome: str) -> bool:
    return next(islice(duels(rules, outcome), COVER.rare_duels, None), None) is None


class Cover:
    """Each table is the one that would catch the most of what those before it would not."""

    def __init__(self, dealer: Dealer) -> None:
        self.dealer, self.rules = dealer, dealer.rules
        self.accounts = accounts_for(sound_rule(self.rules))
        self.wrong = self.accounts.all_rules | self.accounts.all_zones
        self.uncaught = self.accounts.prior.tempered(COVER.power).times(
            [(self.accounts.all_zones, COVER.zone_weight), (self.accounts.obscure, COVER.obscure)]
        )
        self._rare = [outcome for outcome in self.rules.outcomes if _is_rare(self.rules, outcome)]
        self._owed = Counter(
            {
                o: COVER.rare_tables if o in self._rare else COVER.least_tables
                for o in self.rules.outcomes
            }
        )
        self.dealt: set[tuple[int, ...]] = set()

    @property
    def tables_owed(self) -> int:
        """How many more it takes for every outcome to have come up often enough."""
        return (+self._owed).total()

    def next_table(self, players: int, *, owed_only: bool = False) -> Table:
        accounts, dealer, rules = self.accounts, self.dealer, self.rules
        odds = self.uncaught.rough(self.wrong, doublings=12)
        limited = rules.outcomes if owed_only else self._rare
        outcomes = [each for each in rules.outcomes if self._owed[each] > 0 or each not in limited]

        def merit(hands: Mapping[int, Hand], finished: bool) -> float:
            best, second, *_ = sorted(hands.values(), key=lambda hand: -rules.ranks[hand.index])
            if rules.deciding_step(best, second) not in outcomes:
                return -1
            forecast = accounts.forecast(hands, -1 if finished else 0)
            guesses = [m for seat, m in forecast.guessed.items() if seat not in forecast.usual]
            return odds.chance(forecast.caught) + sum(map(odds.chance, guesses)) / 3

        cores = random_duels(dealer, outcomes, COVER.duels)
        least_caught = list(islice(odds.ranked(accounts.all_rules), 6 * SEARCH.suspects))
        for account in dealer.rng.sample(least_caught, min(len(least_caught), SEARCH.suspects)):
            cores += cores_between(dealer, accounts.rules[account], accounts.base)
        table = best_table(dealer, cores, merit, players, self._is_fresh)
        self._count(table)
        return table

    def _is_fresh(self, table: Table) -> bool:
        return hands_key(table.hands.values()) not in self.dealt

    def _count(self, table: Table) -> None:
        forecast = self.accounts.forecast(table.hands)
        caught, guessing = forecast.caught, forecast.erring(forecast.guessed)
        self.uncaught = self.uncaught.times([(caught, COVER.caught), (guessing, COVER.guessed)])
        self._owed[judge(table, self.rules).outcome] -= 1
        self.dealt.add(hands_key(table.hands.values()))
