"""Many rulesets that judge a table together."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from trainer.engine.rulesets import Ruleset
from trainer.engine.showdown import play
from trainer.engine.tiles import HANDS, Hand
from trainer.tutor.odds import Mask, members

_RANK_BITS = len(HANDS).bit_length()


class Panel:
    """Bit `n` of a mask is `rulesets[n]`."""

    def __init__(self, rulesets: Sequence[Ruleset]) -> None:
        self.rulesets = rulesets
        self.everyone: Mask = (1 << len(rulesets)) - 1
        self.minding_seats: Mask = sum(
            1 << n for n, rules in enumerate(rulesets) if any(s.entrants for s in rules.steps)
        )

    @cached_property
    def _rank_bits(self) -> list[list[Mask]]:
        """For each hand and each bit of a rank, highest first: the rulesets that set it."""
        ranks = [rules.ranks for rules in reversed(self.rulesets)]
        binary = [f"{rank:0{_RANK_BITS}b}" for rank in range(len(HANDS))]
        rank_bits = []
        for column in zip(*ranks, strict=True):
            digits = "".join(map(binary.__getitem__, column))
            rank_bits.append([int(digits[bit::_RANK_BITS], 2) for bit in range(_RANK_BITS)])
        return rank_bits

    def winners(self, hands: Mapping[int, Hand], among: Mask = -1) -> dict[int, Mask]:
        """For each seat, the rulesets under which it wins or draws.

        Ranks are compared a bit at a time, for all the rulesets at once. The few that mind where a
        hand sits are played one by one, so only those `among` some that matter.
        """
        still_in = [self.everyone & ~self.minding_seats] * len(hands)
        for bits in zip(*[self._rank_bits[hand.index] for hand in hands.values()], strict=True):
            ahead = [alive & bit for alive, bit in zip(still_in, bits, strict=True)]
            level = -1  # The rulesets under which this bit puts nobody ahead.
            for mask in ahead:
                level &= ~mask
            still_in = [alive & level | mask for alive, mask in zip(still_in, ahead, strict=True)]
        winners = dict(zip(hands, still_in, strict=True))
        for n in members(self.minding_seats & among):
            for seat in play(hands, self.rulesets[n]).winners:
                winners[seat] |= 1 << n
        return winners


def shared(masks: Mapping[int, Mask]) -> Mask:
    """The members of more than one of some sets."""
    once = twice = 0
    for mask in masks.values():
        twice |= once & mask
        once |= mask
    return twice
