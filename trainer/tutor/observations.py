"""What a learner answered at one table, and what plain counting can tell from such answers."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from trainer.game.attempts import Attempt, of_kind, values_given
from trainer.game.causes import cause_of, is_miscount
from trainer.game.questions import NOBODY, WinnerQuestion
from trainer.game.rulesets import STANDARD, Ruleset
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
    hinted_values: Mapping[int, int] = {}  # They are no evidence, but can still explain a pick.

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> Self:
        """Make one from the answers to a deal, less those that came after a hint."""
        question = attempts[0].question
        unaided = [each for each in attempts if not each.hinted]
        values = values_given(unaided)
        picks = of_kind(unaided, WinnerQuestion)
        if not picks:
            return cls(question.table, question.rules, values)
        fresh = not picks[0].replay
        hinted_values = values_given(each for each in attempts if each.hinted)
        return cls(question.table, question.rules, values, picks[0].answer, fresh, hinted_values)

    @property
    def winner(self) -> int:
        return WinnerQuestion(self.table, self.rules).answer

    @property
    def missed(self) -> bool:
        return self.pick is not None and self.pick != self.winner

    @property
    def is_at_house_rule(self) -> bool:
        """Whether the pick is one of the seats that reach the step which we have added.

        Under any but the standard rules, every step is the table's own.
        """
        if self.pick is None or not reaches_house_rule(self.table, self.rules):
            return False
        return self.pick in judge(self.table, self.rules).finalists

    @property
    def without_house_rule(self) -> Self:
        """The same answers, less a pick that only our own step makes right or wrong."""
        return self._replace(pick=None) if self.is_at_house_rule else self

    @property
    def hand_values(self) -> list[tuple[Hand, int]]:
        """Each hand whose value was asked, with the answer."""
        return [(self.table.hands[seat], value) for seat, value in self.values.items()]

    @property
    def cause(self) -> str | None:
        """The skill at which the pick went wrong, if it did."""
        if self.pick is None or not self.missed:
            return None
        question = WinnerQuestion(self.table, self.rules)
        return cause_of(question, self.pick, {**self.values, **self.hinted_values})

    @property
    def misses_a_step(self) -> bool:
        """Whether the pick was wrong, and no miscount explains that."""
        return self.missed and not is_miscount(self.cause)

    @property
    def fault(self) -> str | None:
        """The cause of a wrong pick or, with none, the band of the first hand miscounted."""
        bands = (band_of(hand) for hand, value in self.hand_values if value != hand.value)
        return self.cause or next(bands, None)


def reaches_house_rule(table: Table, rules: Ruleset) -> bool:
    """Whether the standard rules are in use, and the written steps leave this table open."""
    return rules == STANDARD and table.contested and judge(table, rules).house_rule


class WeakSpot(NamedTuple):
    """The one place where most of some misses fall: a step, or the counting."""

    skill: str
    misses: int  # Those that fall here.
    of: int  # All the misses.

    @property
    def are_miscounts(self) -> bool:
        return is_miscount(self.skill)

    def phrase(self, rules: Ruleset) -> Phrase:
        key = "tutor.miscounts" if self.are_miscounts else "tutor.weak-step"
        return Phrase(key, n=self.misses, of=self.of, skill=skill_name(self.skill, rules))


def weak_spot(observations: Iterable[Observation]) -> WeakSpot | None:
    """Return where the deals that went wrong most often did, if that is more than once."""
    counts: Counter[str] = Counter()
    for observation in observations:
        fault = observation.fault
        if is_miscount(fault):
            counts[BANDS[0]] += 1  # Miscounts are one weakness, whatever the size of the total.
        elif fault is not None:
            counts[fault] += 1
    if not counts:
        return None
    skill, misses = counts.most_common(1)[0]
    return WeakSpot(skill, misses, of=counts.total()) if misses > 1 else None


class Miscount(NamedTuple):
    """One way to miscount one hand at a table, and the pick that the true rules then give."""

    seat: int
    value: int
    pick: int
    chance: float  # Its share of the ways to miscount that hand.


def miscounts_at(table: Table, rules: Ruleset, *, may_draw: bool) -> Iterator[Miscount]:
    """Yield every way to see one end at a table a pip off.

    Seat 1 has 9 and seat 2 has 7. Seat 1 still wins if it is taken for 8, but not for 10:

    >>> from trainer import PRESETS, parse_table
    >>> table = parse_table("0|4 2|3; 1|1 1|4")
    >>> miscounts = miscounts_at(table, PRESETS["standard"], may_draw=False)
    >>> sorted({(each.value, each.pick) for each in miscounts if each.seat == 1})
    [(0, 2), (8, 1)]
    """
    hands = table.hands
    ranks = rules.ranks
    for seat, hand in hands.items():
        others = [(ranks[hands[other].index], other) for other in hands if other != seat]
        rival_rank, rival = max(others)
        rivals_are_level = sum(rank == rival_rank for rank, _ in others) > 1
        seen_hands = miscounts_of(hand)
        for seen in seen_hands:
            rank = ranks[seen.index]
            looks_drawn = rank == rival_rank or (rank < rival_rank and rivals_are_level)
            if may_draw and looks_drawn:
                pick = NOBODY
            elif rank >= rival_rank:
                pick = seat
            else:
                pick = rival
            yield Miscount(seat, seen.value, pick, 1 / len(seen_hands))
