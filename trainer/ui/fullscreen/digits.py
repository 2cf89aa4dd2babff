"""Digits into answers, with no need for Enter.

A digit answers as soon as it cannot be the start of a longer number, and otherwise after a short
pause or at the next key. So 13 is one answer, and nothing that is typed quickly is lost.
"""

from math import inf

from trainer.game.questions import Question

PAUSE = 0.45  # Seconds.
_BURST = 0.08  # Digits that come closer than this were typed as one number.
_REPEAT = 0.12  # A key that comes again and again so fast is being held down.


class HeldKey:
    """Spots a key that repeats by itself. Of such a run, the first two count."""

    def __init__(self) -> None:
        self._key, self._at, self._run = "", -inf, 0

    def is_repeat(self, key: str, now: float) -> bool:
        self._run = self._run + 1 if key == self._key else 1
        since, self._key, self._at = now - self._at, key, now
        return self._run > 2 and since < _REPEAT


class Digits:
    """A digit that is waiting to see whether another follows it."""

    def __init__(self) -> None:
        self.pending = ""
        self._at = -inf

    @property
    def deadline(self) -> float | None:
        return self._at + PAUSE if self.pending else None

    def take(self) -> tuple[str, float]:
        """Return the digit that was waiting, and when it was pressed."""
        number, self.pending = self.pending, ""
        return number, self._at

    def joins(self, digit: str, question: Question, now: float) -> bool:
        """Whether a second digit belongs with the first, and is not the next answer."""
        number = int(self.pending + digit)
        if number > question.largest_typed:
            return False
        # After the right value, a digit is more likely the next answer, unless it makes the total.
        is_right = question.accepts(int(self.pending))
        is_total = question.hand and number == question.hand.total
        return bool(not is_right or is_total or now - self._at < _BURST)

    def hold(self, digit: str, now: float) -> None:
        self.pending, self._at = digit, now
