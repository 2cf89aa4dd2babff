"""The rival accounts of a learner's picks, and what each of them expects at a table.

There are the wrong rules, the zones, and three accounts that need no mistake: the learner is
sound, careless or guessing.
"""

from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache, reduce
from operator import or_
from typing import NamedTuple

from trainer.engine.showdown import play
from trainer.engine.tiles import Hand, Table
from trainer.questions.kinds import NOBODY
from trainer.tutor.mistakes.wrong_rules import WrongRule, generate, named_rules
from trainer.tutor.odds import Mask, Odds
from trainer.tutor.panel import Panel, shared
from trainer.tutor.reach import overlap, reach
from trainer.tutor.tuning import ACCOUNTS, CLAIMS, SEARCH
from trainer.tutor.zones import Zone, Zones


class Pick(NamedTuple):
    """A fresh, unaided answer to "Which seat wins?", and the step named after it, if one was."""

    table: Table
    answer: int
    step: int = 0


class Forecast(NamedTuple):
    """What the accounts expect at one table."""

    usual: tuple[int, ...]  # The answers of a learner who has no further mistake.
    sure: dict[int, Mask]  # By answer, the rules that give it.
    guessed: dict[int, Mask]  # By answer, the rules that guess between it and others.
    lured: dict[int, Mask]  # By answer, the zones that may lead to it.
    in_zone: Mask  # The zones that may lead to any wrong answer.

    def erring(self, by_answer: Mapping[int, Mask]) -> Mask:
        return reduce(or_, (m for answer, m in by_answer.items() if answer not in self.usual), 0)

    @property
    def zones(self) -> Mask:
        """Every zone that the table lies in."""
        return self.in_zone | self.erring(self.lured)

    @property
    def caught(self) -> Mask:
        """Those zones, and the rules that are sure to err."""
        return self.zones | self.erring(self.sure)


class Accounts:
    """The accounts of a learner who is already known to follow `base`."""

    def __init__(self, base: WrongRule) -> None:
        self.base = base
        priors = generate(base)
        self.rules = list(priors)
        self.panel = Panel([rule.rules for rule in (*self.rules, base)])
        self._zones = Zones(base.truth)
        self._first_zone = len(self.rules) + 3
        self.sound, self.careless, self.guessing = (1 << len(self.rules) + n for n in range(3))
        self.all_rules: Mask = self.sound - 1
        self.all_zones: Mask = (1 << len(self._zones.zones)) - 1 << self._first_zone
        salience = sum(zone.salience for zone in self._zones.zones)
        self.prior = Odds.from_weights(
            [
                *priors.values(),
                *(ACCOUNTS.sound, ACCOUNTS.careless, ACCOUNTS.guessing),
                *(ACCOUNTS.zones * zone.salience / salience for zone in self._zones.zones),
            ]
        )

    @cached_property
    def obscure(self) -> Mask:
        """The generated rules that hardly ever misjudge a real table.

        They can be found like any other, but few deals are spent in search of them.
        """
        base, named = self.base, len(named_rules(self.base.truth))

        def is_obscure(rule: WrongRule) -> bool:
            share = reach(base.rules, rule.rules)
            unmeasured = rule.minds_seats or (base.truth.can_draw and not share)
            return share < SEARCH.least_reach and not unmeasured

        return sum(1 << n for n, rule in enumerate(self.rules) if n >= named and is_obscure(rule))

    def are_alike(self, one: int, other: int) -> bool:
        """Whether two rules err on so nearly the same tables that either may stand for both."""
        rules = self.rules[one], self.rules[other]
        if any(rule.minds_seats for rule in rules):
            return False
        return overlap(self.base.rules, *(rule.rules for rule in rules)) >= CLAIMS.alike

    def zone(self, account: int) -> Zone:
        return self._zones.zones[account - self._first_zone]

    def forecast(self, hands: Mapping[int, Hand], among: Mask = -1) -> Forecast:
        """The panel's last ruleset is `base`, so its bit is that of the sound account."""
        winners = self.panel.winners(hands, among | self.sound)
        several = shared(winners)
        sure = {seat: mask & ~several for seat, mask in winners.items()}
        guessed = {}
        if self.base.truth.can_draw:
            sure[NOBODY] = several
        elif several:
            guessed = {seat: mask & several for seat, mask in winners.items()}
        usual = tuple(a for a, mask in sure.items() if (mask | guessed.get(a, 0)) & self.sound)
        anywhere, lures = self._zones.exposure(hands)
        lured = {seat: mask << self._first_zone for seat, mask in lures.items()}
        return Forecast(usual, sure, guessed, lured, anywhere << self._first_zone)

    def likelihoods(self, pick: Pick, forecast: Forecast) -> Iterator[tuple[Mask, float]]:
        """How likely the pick was under each account, against the sound one."""
        usual, sure, guessed, lured, in_zone = forecast
        others = len(sure) - 1
        slip = ACCOUNTS.slip / others
        as_usual = pick.answer in usual
        sound = (1 - ACCOUNTS.slip) / len(usual) if as_usual else slip

        hit, maybe = sure[pick.answer], guessed.get(pick.answer, 0)
        yield hit & self.all_rules, (1 - ACCOUNTS.slip) / sound
        yield self.all_rules & ~hit & ~maybe, slip / sound
        for seats, mask in _by_count(guessed, maybe & self.all_rules):
            yield mask, (1 - ACCOUNTS.slip) / seats / sound

        yield self.guessing, 1 / (others + 1) / sound
        if as_usual:
            yield self.careless, (1 - ACCOUNTS.careless_slip) / (1 - ACCOUNTS.slip)
            yield forecast.zones, 1 - ACCOUNTS.zone_miss
        else:
            wrong = self._careless_choice(pick, others)
            yield self.careless, ACCOUNTS.careless_slip * wrong / sound
            yield in_zone, ACCOUNTS.zone_miss * wrong / sound
            for seats, mask in _by_count(lured, lured.get(pick.answer, 0)):
                yield mask, ACCOUNTS.zone_miss / seats / sound

    def _careless_choice(self, pick: Pick, others: int) -> float:
        """The chance of this wrong pick among wrong picks. Half go to seats that were tied."""
        tied = play(pick.table.hands, self.base.truth).steps[0].left
        if len(tied) == 1:
            return 1 / others
        return 0.5 / others + (0.5 / (len(tied) - 1) if pick.answer in tied else 0)

    def stopping_at(self, step: int) -> Mask:
        """The rules that are the true ones, cut off after this step."""
        steps = self.base.truth.steps[:step]
        return sum(
            1 << n for n, rules in enumerate(self.panel.rulesets[:-1]) if rules.steps == steps
        )


def _by_count(masks: Mapping[int, Mask], among: Mask) -> Iterator[tuple[int, Mask]]:
    """Some accounts, parted by how many of the sets they are in."""
    counts = [among]
    for mask in masks.values() if among else ():
        counts = [a & ~mask | b & mask for a, b in zip([*counts, 0], [0, *counts], strict=True)]
    return ((count, mask) for count, mask in enumerate(counts) if mask)


@lru_cache(maxsize=3)
def accounts_for(base: WrongRule) -> Accounts:
    return Accounts(base)
