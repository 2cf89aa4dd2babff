"""Finding the rules of a real table, from who wins a few deals there."""

from collections.abc import Mapping
from functools import cache
from itertools import islice, permutations
from random import Random

from trainer.engine.dealing import Dealer
from trainer.engine.rulesets import PRESETS, Ruleset
from trainer.engine.steps import KNOWN_STEPS, VALUE
from trainer.engine.tiles import Hand, Table
from trainer.questions.kinds import NOBODY
from trainer.tutor.cover import Cover
from trainer.tutor.mistakes.traps import misjudged_duels
from trainer.tutor.odds import Mask, Odds, members
from trainer.tutor.panel import Panel, shared
from trainer.tutor.probes import best_table, entropy, random_duels
from trainer.tutor.tuning import SEARCH

PRESET_DEALS = 6  # After so many, a preset that still fits is taken, though odder rules may too.
MOST_DEALS = 14
_CHECKS = 4  # Deals that other rules must stand up to, once they alone are left.
_PLAYERS, _CHECK_PLAYERS = 4, 6
_PRESET_WEIGHT = 20  # Against one for other rules.


@cache
def _house_rules() -> Panel:
    """The presets, then every other order of tie-breaks that behaves unlike a shorter one."""
    tie_breaks = [step for step in KNOWN_STEPS.values() if step is not VALUE]
    distinct = {tuple(rules.ranks): rules for rules in PRESETS.values()}
    for length in range(len(tie_breaks) + 1):
        for steps in permutations(tie_breaks, length):
            rules = Ruleset([VALUE, *steps])
            distinct.setdefault(tuple(rules.ranks), rules)
    return Panel(list(distinct.values()))


class Finder:
    def __init__(self, rng: Random) -> None:
        self.rng = rng
        self.panel = _house_rules()
        self.fitting: Mask = self.panel.everyone
        self.asked: list[Table] = []
        self._checks: Cover | None = None
        weights = (_PRESET_WEIGHT if rules.preset else 1 for rules in self.panel.rulesets)
        self._prior = Odds.from_weights(weights)

    @property
    def rules(self) -> Ruleset | None:
        """The plainest rules that fit every answer."""
        return next((self.panel.rulesets[n] for n in members(self.fitting)), None)

    @property
    def settled(self) -> bool:
        asked, rules = len(self.asked), self.rules
        if not rules or asked >= MOST_DEALS:
            return True
        if rules.preset:
            return asked >= PRESET_DEALS
        return self._checks is not None and len(self._checks.dealt) >= _CHECKS

    def _answers(self, hands: Mapping[int, Hand]) -> dict[int, Mask]:
        winners = self.panel.winners(hands)
        draws = shared(winners)
        return {NOBODY: draws} | {seat: mask & ~draws for seat, mask in winners.items()}

    def next_table(self) -> Table:
        assert self.rules
        dealer, odds = Dealer(self.rng, self.rules), self._prior.rough(self.fitting)
        if not self.asked:  # All these rules start with the value, so first see that theirs do.
            return self._value_check(dealer)
        if self.fitting.bit_count() == 1:  # The table may still differ in a way that none do.
            self._checks = self._checks or Cover(dealer)
            return self._checks.next_table(_CHECK_PLAYERS)
        cores = random_duels(dealer, self.rules.outcomes, SEARCH.duels)
        for n in islice(members(self.fitting), 1, SEARCH.suspects):
            cores += islice(misjudged_duels(dealer, self.rules, self.panel.rulesets[n]), 2)

        def merit(hands: Mapping[int, Hand], _finished: bool) -> float:
            return entropy(map(odds.chance, self._answers(hands).values()))

        self.rng.shuffle(cores)
        return best_table(dealer, cores, merit, _PLAYERS, lambda table: table not in self.asked)

    def _value_check(self, dealer: Dealer) -> Table:
        """A table won on value by a hand with no double, and with neither most pips nor fewest."""
        while True:
            table = dealer.deal(_PLAYERS, VALUE.id)
            hands = sorted(table.hands.values(), key=lambda hand: hand.total)
            best = max(hands, key=lambda hand: hand.value)
            if best in hands[1:-1] and not best.doubles and any(hand.doubles for hand in hands):
                return table

    def hear(self, table: Table, answer: int) -> None:
        self.asked.append(table)
        self.fitting &= self._answers(table.hands)[answer]
