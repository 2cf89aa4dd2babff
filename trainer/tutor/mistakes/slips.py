"""Slips: wrong ways to find one hand's value. They are model-labelled guesses."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from trainer.engine.tiles import HANDS, VALUES, Hand
from trainer.language.translator import Phrase
from trainer.tutor.mistakes.measures import REDUCTIONS
from trainer.tutor.tuning import ACCOUNTS, CLAIMS


class Slip(NamedTuple):
    id: str
    values: Callable[[Hand], set[int]]  # What its holder may answer.
    self_evident: bool = False  # Whether one such answer shows it beyond doubt.

    @property
    def belief(self) -> Phrase:
        return Phrase(f"tutor.named.{self.id}")

    @property
    def traps(self) -> list[Hand]:
        return [hand for hand in HANDS if hand.value not in self.values(hand)]

    def explains(self, hand: Hand, answer: int) -> bool:
        return answer != hand.value and answer in self.values(hand)


SLIPS = (
    Slip("gives-the-total", lambda hand: {hand.total}, self_evident=True),
    Slip("takes-ten-once", lambda hand: {REDUCTIONS["ten-once"](hand)}, self_evident=True),
    Slip("gives-the-tens-digit", lambda hand: {REDUCTIONS["first-digit"](hand)}),
    Slip("adds-the-digits", lambda hand: {REDUCTIONS["digit-sum"](hand)}),
    Slip("counts-one-tile", lambda hand: {tile.pips % 10 for tile in hand}),
    Slip("miscounts-by-one", lambda hand: {(hand.total - 1) % 10, (hand.total + 1) % 10}),
)

_SOUND, _GUESSING = "sound", "guessing"
_PRIOR: dict[Slip | str, float] = {_SOUND: 0.6, _GUESSING: 0.1, **dict.fromkeys(SLIPS, 0.05)}
_LEAST_MISSES = 3


class SlipDiagnosis(NamedTuple):
    held: list[Slip]
    cleared: list[Slip]
    suspect: Slip | None  # One that is worth a test.


def diagnose_slips(answers: Iterable[tuple[Hand, int]]) -> SlipDiagnosis:
    """Weigh fresh, unaided values by Bayes' rule, against a sound learner and one who guesses.

    A slip that is held accounts for its own wrong answers, which frees the search to find another.
    """
    chances = _PRIOR
    misses = dict.fromkeys(SLIPS, 0)
    held: dict[Slip, int] = {}  # With the right answers still to give.
    cleared: list[Slip] = []
    for hand, answer in answers:
        tested = [slip for slip in held if hand.value not in slip.values(hand)]
        for slip in tested:
            held[slip] = held[slip] - 1 if answer == hand.value else CLAIMS.to_clear
            if not held[slip]:
                del held[slip]
                cleared.append(slip)
        if tested:
            continue
        chances = _weighed(chances, hand, answer)
        for slip in SLIPS:
            misses[slip] += slip.explains(hand, answer)
            if chances[slip] >= CLAIMS.slip_certain and misses[slip] >= _LEAST_MISSES:
                held[slip], misses[slip], chances = CLAIMS.to_clear, 0, _PRIOR
    leader = max(SLIPS, key=chances.__getitem__)
    suspect = leader if misses[leader] and chances[leader] >= CLAIMS.worth_testing / 2 else None
    return SlipDiagnosis(list(held), [s for s in dict.fromkeys(cleared) if s not in held], suspect)


def _weighed(chances: dict[Slip | str, float], hand: Hand, answer: int) -> dict[Slip | str, float]:
    def likelihood(account: Slip | str) -> float:
        if account == _GUESSING and answer in VALUES:
            return 1 / len(VALUES)
        values = account.values(hand) if isinstance(account, Slip) else {hand.value}
        return (1 - ACCOUNTS.slip) / len(values) if answer in values else ACCOUNTS.slip / 3

    weights = {
        account: (chance + CLAIMS.slip_drift * _PRIOR[account]) * likelihood(account)
        for account, chance in chances.items()
    }
    total = sum(weights.values())
    return {account: weight / total for account, weight in weights.items()}
