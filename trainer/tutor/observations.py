"""What a learner answered at one table, and what plain counting can tell from such answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from trainer.game.attempts import Attempt
from trainer.game.questions import NOBODY, WinnerQuestion
from trainer.game.rulesets import Ruleset
from trainer.game.showdown import judge
from trainer.game.skills import BANDS, band_of, skill_name
from trainer.game.tiles import Hand, Table, miscounts_of
from trainer.language.translator import Phrase


class Observation(NamedTuple):
    """The answers that were given at one table without a hint."""

    table: Table
    rules: Ruleset
    values: Mapping[int, int]  # By seat.
    pick: int | None = None
    fresh: bool = True  # False if the learner had lately been asked who wins this table.

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> Self:
        """Make one from the answers to a deal, less those that came after a hint."""
        unaided, question = [each for each in attempts if not each.hinted], attempts[0].question
        values = {each.question.seat: each.answer for each in unaided if each.question.seat}
        pick = next((each for each in unaided if each.question.picks), None)
        fresh = not (pick and pick.replay)
        return cls(question.table, question.rules, values, pick.answer if pick else None, fresh)

    @property
    def winner(self) -> int:
        return WinnerQuestion(self.table, self.rules).answer

    @property
    def missed(self) -> bool:
        return self.pick is not None and self.pick != self.winner

    @property
    def hand_values(self) -> list[tuple[Hand, int]]:
        """Each hand whose value was asked, with the answer."""
        return [(self.table.hands[seat], value) for seat, value in self.values.items()]

    @property
    def miscounted(self) -> list[Hand]:
        return [hand for hand, value in self.hand_values if value != hand.value]

    @property
    def fault(self) -> str | None:
        """The skill at which the answers first went wrong: a band of totals, or an outcome."""
        if self.miscounted:
            return band_of(self.miscounted[0])
        if self.pick is None or not self.missed:
            return None
        verdict = judge(self.table, self.rules)
        return verdict.fell_at(self.pick) or verdict.outcome


class WeakSpot(NamedTuple):
    """The one place where most of some misses fall: a step, or the counting."""

    skill: str
    misses: int
    of: int

    @property
    def are_miscounts(self) -> bool:
        return self.skill in BANDS

    def phrase(self, rules: Ruleset) -> Phrase:
        key = "tutor.miscounts" if self.are_miscounts else "tutor.weak-step"
        return Phrase(key, n=self.misses, of=self.of, skill=skill_name(self.skill, rules))


def weak_spot(observations: Iterable[Observation]) -> WeakSpot | None:
    """Return where the deals that went wrong most often did, if that is more than once."""
    faults = [fault for each in observations if (fault := each.fault)]
    counted = Counter(BANDS[0] if fault in BANDS else fault for fault in faults)
    return next((WeakSpot(s, n, len(faults)) for s, n in counted.most_common(1) if n > 1), None)


class Miscount(NamedTuple):
    """One way to miscount one hand at a table, and the pick that the true rules then give."""

    seat: int
    value: int
    pick: int
    chance: float  # Its share of the ways to miscount that hand.


def miscounts_at(table: Table, rules: Ruleset, *, may_draw: bool) -> Iterator[Miscount]:
    """Yield every way to see one end at a table a pip off."""
    hands, ranks = table.hands, rules.ranks
    for seat, hand in hands.items():
        best, rival = max((ranks[hands[other].index], other) for other in hands if other != seat)
        level = sum(ranks[hands[other].index] == best for other in hands if other != seat)
        misread = miscounts_of(hand)
        for seen in misread:
            rank = ranks[seen.index]
            drawn = may_draw and (rank == best or (rank < best and level > 1))
            pick = NOBODY if drawn else seat if rank >= best else rival
            yield Miscount(seat, seen.value, pick, 1 / len(misread))
