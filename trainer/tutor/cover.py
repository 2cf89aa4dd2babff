"""Tables that between them would catch every wrong rule and cover every zone."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import islice

from trainer.engine.dealing import Dealer, together
from trainer.engine.rulesets import Ruleset, duels
from trainer.engine.showdown import judge
from trainer.engine.tiles import Hand, Table
from trainer.tutor.accounts import accounts_for
from trainer.tutor.probes import best_table, random_duels
from trainer.tutor.traps import traps
from trainer.tutor.tuning import COVER, SEARCH
from trainer.tutor.wrong_rules import sound_rule


@lru_cache(maxsize=2)
def _rare_outcomes(rules: Ruleset) -> set[str]:
    return {
        outcome
        for outcome in rules.outcomes
        if len(list(islice(duels(rules, outcome), COVER.rare_duels))) < COVER.rare_duels
    }


class Cover:
    """Each table is the one that would catch the most of what those before it would not."""

    def __init__(self, dealer: Dealer) -> None:
        self.dealer, self.rules = dealer, dealer.rules
        self.accounts = accounts_for(sound_rule(self.rules))
        self.wrong = self.accounts.all_rules | self.accounts.all_zones
        self.uncaught = self.accounts.prior.times([(self.accounts.all_zones, COVER.zone_weight)])
        self.outcomes: Counter[str] = Counter()
        self.dealt: set[tuple[int, ...]] = set()

    @property
    def owed_outcomes(self) -> list[str]:
        """The outcomes that have not yet come up often enough."""
        rare = _rare_outcomes(self.rules)
        return [
            outcome
            for outcome in self.rules.outcomes
            if self.outcomes[outcome] < (COVER.rare_tables if outcome in rare else COVER.least_tables)
        ]

    def next_table(self, players: int, *, owed_only: bool = False) -> Table:
        accounts, dealer, rules = self.accounts, self.dealer, self.rules
        odds = self.uncaught.rough(self.wrong, doublings=12)
        spent = _rare_outcomes(rules) - set(self.owed_outcomes)
        outcomes = [outcome for outcome in rules.outcomes if outcome not in spent]
        outcomes = self.owed_outcomes if owed_only else outcomes or list(rules.outcomes)

        def merit(hands: Mapping[int, Hand], finished: bool) -> float:
            best, second, *_ = sorted(hands.values(), key=lambda hand: -rules.ranks[hand.index])
            if rules.parts(best, second) not in outcomes:
                return -1
            forecast = accounts.forecast(hands, -1 if finished else 0)
            caught = forecast.erring(forecast.sure) | forecast.erring(forecast.lured)
            guesses = [m for seat, m in forecast.guessed.items() if seat not in forecast.usual]
            return odds.chance(caught | forecast.in_zone) + sum(map(odds.chance, guesses)) / 3

        cores = random_duels(dealer, outcomes, COVER.duels)
        for account in islice(odds.ranked(accounts.all_rules), SEARCH.suspects):
            found = traps(dealer, accounts.rules[account], accounts.base, min(players, 3))
            cores += [list(table.hands.values()) for table in islice(found, 2)]
        table = best_table(dealer, cores, merit, players, self._is_fresh)
        self._count(table)
        return table

    def _is_fresh(self, table: Table) -> bool:
        return together(table.hands.values()) not in self.dealt

    def _count(self, table: Table) -> None:
        forecast = self.accounts.forecast(table.hands)
        caught = forecast.erring(forecast.sure) | forecast.erring(forecast.lured) | forecast.in_zone
        guessing = forecast.erring(forecast.guessed)
        self.uncaught = self.uncaught.times([(caught, COVER.caught), (guessing, COVER.guessed)])
        self.outcomes[judge(table, self.rules).outcome] += 1
        self.dealt.add(together(table.hands.values()))
