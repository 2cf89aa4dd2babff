"""Wrong ways to find the value of one hand. They are model-labelled guesses."""

from collections.abc import Callable
from typing import NamedTuple

from trainer.game.tiles import HANDS, Hand
from trainer.language.translator import Phrase
from trainer.tutor.mistakes.measures import REDUCTIONS


class ValueMistake(NamedTuple):
    """A habit that gives wrong values, such as answering with the total."""

    id: str
    answers: Callable[[Hand], set[int]]  # What someone with this habit may answer.
    self_evident: bool = False  # Whether one such answer shows it beyond doubt.

    @property
    def description(self) -> Phrase:
        return Phrase(f"tutor.named.{self.id}")

    @property
    def traps(self) -> list[Hand]:
        """The hands for which it is sure to give a wrong value."""
        return [hand for hand in HANDS if hand.value not in self.answers(hand)]

    def explains(self, hand: Hand, answer: int) -> bool:
        """Whether an answer is wrong, and is one that this habit gives.

        >>> from trainer import parse_hand
        >>> VALUE_MISTAKES["gives-the-total"].explains(parse_hand("3|4 2|4"), 13)
        True
        """
        return answer != hand.value and answer in self.answers(hand)


VALUE_MISTAKES = {
    mistake.id: mistake
    for mistake in (
        ValueMistake("gives-the-total", lambda hand: {hand.total}, self_evident=True),
        ValueMistake(
            "takes-ten-once", lambda hand: {REDUCTIONS["ten-once"](hand)}, self_evident=True
        ),
        ValueMistake("gives-the-tens-digit", lambda hand: {REDUCTIONS["first-digit"](hand)}),
        ValueMistake("adds-the-digits", lambda hand: {REDUCTIONS["digit-sum"](hand)}),
        ValueMistake("counts-one-tile", lambda hand: {tile.value for tile in hand}),
        ValueMistake(
            "miscounts-by-one", lambda hand: {(hand.total - 1) % 10, (hand.total + 1) % 10}
        ),
    )
}
