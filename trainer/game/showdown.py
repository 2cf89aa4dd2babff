"""Who wins: each step keeps only the best of the seats still in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.rulesets import DRAW, STANDARD, WRITTEN, Ruleset, check_rules
from trainer.game.steps import Step
from trainer.game.tiles import Hand, Table
from trainer.language.translator import excerpt


class Cut(NamedTuple):
    """One step as it was played: the seats that it kept, and those that it put out."""

    step: str
    left: tuple[int, ...]
    out: tuple[int, ...]


@dataclass(frozen=True)
class Verdict:
    """The record of a showdown. It ends when one seat is left, or in a draw when the steps do."""

    steps: tuple[Cut, ...]
    rules: Ruleset = field(default=STANDARD, repr=False, compare=False)
    scores: tuple[tuple[tuple[int, int], ...], ...] = field(default=(), repr=False, compare=False)
    """For each step played, every seat that took part and its score."""

    @property
    def winners(self) -> tuple[int, ...]:
        return self.steps[-1].left

    @property
    def is_draw(self) -> bool:
        return len(self.winners) > 1

    @property
    def winner(self) -> int | None:
        return None if self.is_draw else self.winners[0]

    @property
    def decided_by(self) -> str | None:
        return None if self.is_draw else self.steps[-1].step

    @property
    def outcome(self) -> str:
        return self.decided_by or DRAW

    @property
    def finalists(self) -> tuple[int, ...]:
        """The seats that the deciding step compared, or that drew."""
        last = self.steps[-1]
        if self.is_draw:
            return last.left
        return tuple(sorted(last.left + last.out))

    @property
    def house_rule(self) -> bool:
        """Whether it took a step that the written rules do not, or stopped short of theirs."""
        played = tuple(cut.step for cut in self.steps)
        if self.is_draw:
            # The written rules draw only once all of their steps are played.
            return played != WRITTEN.ids
        return played != WRITTEN.ids[: len(played)]

    def fell_at(self, seat: int) -> str | None:
        """Return the step that put a seat out, if one did."""
        for cut in self.steps:
            if seat in cut.out:
                return cut.step
        return None


def judge(table: Table, rules: Ruleset = STANDARD) -> Verdict:
    """Find the winner of a table with two or more hands in play."""
    if not isinstance(table, Table):
        raise AduqError("type", given=excerpt(repr(table)), wanted="Table")
    check_rules(rules)
    if not table.contested:
        raise AduqError("lone-hand")
    return _judge(table, rules, rules.title)


@lru_cache(maxsize=64)
def _judge(table: Table, rules: Ruleset, _title: str) -> Verdict:
    """Judge a table, with a cache. The title is in its key, as equal rules may differ in that."""
    return play(table.hands, rules)


def play(
    hands: Mapping[int, Hand], rules: Ruleset, own_scores: Mapping[Step, Sequence[int]] = {}
) -> Verdict:
    """Judge some hands by seat, without the checks of `judge`, and with any steps scored otherwise.

    Here both hands are worth 9, and only seat 2 has a double:

    >>> from trainer.game.tiles import Tile
    >>> hands = {1: Hand(Tile(0, 4), Tile(2, 3)), 2: Hand(Tile(0, 3), Tile(3, 3))}
    >>> for cut in play(hands, STANDARD).steps:
    ...     print(cut)
    Cut(step='value', left=(1, 2), out=())
    Cut(step='double', left=(2,), out=(1,))
    """
    cuts = []
    scores_by_step = []
    seats = tuple(hands)
    for step in rules.steps:
        step_scores = own_scores.get(step, step.scores)
        kept = best_seats(hands, seats, step_scores)
        put_out = [seat for seat in seats if seat not in kept]
        cuts.append(Cut(step.id, kept, tuple(put_out)))
        scores = [(seat, step_scores[hands[seat].index]) for seat in seats]
        scores_by_step.append(tuple(scores))
        if len(kept) == 1:
            break
        seats = kept
    return Verdict(tuple(cuts), rules, tuple(scores_by_step))


def best_seats(
    hands: Mapping[int, Hand], seats: Sequence[int], scores: Sequence[int]
) -> tuple[int, ...]:
    """Return those of some seats whose hands score highest. Scores are by `Hand.index`."""
    best = max([scores[hands[seat].index] for seat in seats])
    return tuple([seat for seat in seats if scores[hands[seat].index] == best])
