"""Zones: kinds of table on which a learner may err in some way that we have no rule for.

They are the rivals that a wrong rule must beat, and they make probes and exams cover the features
of hands whatever the rules predict.
"""

from collections.abc import Mapping
from typing import NamedTuple

from trainer.engine.rulesets import DRAW, Ruleset
from trainer.engine.tiles import HANDS, Hand
from trainer.language.translator import Phrase
from trainer.questions.skills import CROWD
from trainer.tutor.mistakes.measures import FEATURES
from trainer.tutor.odds import Mask

_DEPTH = 4  # How many steps have zones for features.
_WHOLE_TABLE_SALIENCE = 25


class Zone(NamedTuple):
    where: Phrase  # Follows "tables where".
    salience: float


class Exposure(NamedTuple):
    """The zones that one table lies in."""

    anywhere: Mask  # Those that give no hint of which wrong seat is picked.
    lures: dict[int, Mask]  # By losing seat, those that would draw the pick to it.


class Zones:
    """Bit `n` of a mask is `zones[n]`."""

    def __init__(self, rules: Ruleset) -> None:
        self.rules = rules
        self.zones: list[Zone] = []
        self._depths = {outcome: depth for depth, outcome in enumerate((*rules.ids, DRAW))}
        self._ending = [
            self._add(Phrase("tutor.zone.decides", topic=step.phrase("topic")))
            for step in rules.steps
        ]
        self._ending.append(self._add(Phrase("tutor.zone.draw")))
        self._tie = self._add(Phrase("tutor.zone.tie"))
        self._three_tie = self._add(Phrase("tutor.zone.three-tie"))
        self._crowd = self._add(Phrase("tutor.zone.crowd", n=CROWD))
        self._winner, self._loser = self._by_hand("winner"), self._by_hand("loser")

    def _add(self, where: Phrase, salience: float = _WHOLE_TABLE_SALIENCE) -> Mask:
        self.zones.append(Zone(where, salience))
        return 1 << len(self.zones) - 1

    def _by_hand(self, role: str) -> list[list[Mask]]:
        """For each depth and hand: the zones that it opens in this role, if it gets so far."""
        features = [
            sum(1 << n for n, feature in enumerate(FEATURES) if feature.holds(hand))
            for hand in HANDS
        ]
        opened, by_depth = [0] * len(HANDS), []
        for depth, step in enumerate(self.rules.steps[:_DEPTH]):
            first = len(self.zones)
            for wording, _, salience in FEATURES:
                key = f"tutor.zone.{role}-in-tie" if depth else f"tutor.zone.{role}"
                self._add(Phrase(key, feature=wording, topic=step.phrase("topic")), salience)
            opened = [old | new << first for old, new in zip(opened, features, strict=True)]
            by_depth.append(opened)
        return by_depth

    def exposure(self, hands: Mapping[int, Hand]) -> Exposure:
        rules, deepest = self.rules, len(self._winner) - 1
        winner = max(hands, key=lambda seat: rules.ranks[hands[seat].index])
        best = hands[winner]
        depths = {
            seat: self._depths[rules.deciding_step(best, hand)]
            for seat, hand in hands.items()
            if seat != winner
        }
        depth, tied = max(depths.values()), sum(depth > 0 for depth in depths.values())
        anywhere = self._ending[depth] | self._winner[min(depth, deepest)][best.index]
        if tied:
            anywhere |= self._tie | (self._three_tie if tied > 1 else 0)
        if len(hands) >= CROWD:
            anywhere |= self._crowd
        # A feature that the winner shares cannot be what draws a pick away from it.
        lures = {
            seat: self._loser[min(depth, deepest)][hands[seat].index]
            & ~self._loser[deepest][best.index]
            for seat, depth in depths.items()
        }
        return Exposure(anywhere, lures)
