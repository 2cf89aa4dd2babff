"""The one rule for keys: a key answers, or goes on, only from a screen that could have been read.

A terminal does not report a key's release, so time is all that there is to go on. Three kinds of
press are dropped:

- one that comes before its screen, or so soon after it that it was meant for the screen before;
- an Enter that closely follows an answer, as many people end every answer with one;
- the repeats of a key that is being held down.
"""

from math import inf
from typing import NamedTuple

READING_TIME = 0.25
"""Nobody reads a new screen in fewer seconds than this."""

HABIT_TIME = 0.8
"""An Enter or a Space within so many seconds of an answer belongs to that answer."""

_HABITUAL_KEYS = ("enter", " ")

# A held key first repeats after a quarter of a second to a second, and then every 30 to 90 ms.
_LATEST_FIRST_REPEAT = 1.1
_SLOWEST_REPEAT = 0.1


class Press(NamedTuple):
    """A key by its name, and when it was pressed, in seconds on the app's clock."""

    key: str
    at: float


class ReadingGuard:
    """Knows since when the thing to read has been in sight, and when the last answer was given.

    A *subject* is any value that stands for what there is to read, such as a deal.

    >>> guard = ReadingGuard()
    >>> guard.note_painted("deal 2", now=10)
    >>> guard.allows(Press("1", at=10.1), "deal 2")
    False
    >>> guard.allows(Press("1", at=10.5), "deal 2")
    True
    >>> guard.allows(Press("1", at=10.6), "deal 3")
    False
    """

    def __init__(self) -> None:
        self._subject: object = None
        self._painted_at = inf
        self._answered_at = -inf

    def note_painted(self, subject: object, now: float) -> None:
        """Note that a frame has reached the terminal. Only a subject's first frame counts."""
        if subject != self._subject:
            self._subject = subject
            self._painted_at = now

    def note_answer(self, now: float) -> None:
        """Note an answer, which an Enter may follow from habit."""
        self._answered_at = now

    def note_other_key(self) -> None:
        """Note a key that did something else. An Enter after that is meant."""
        self._answered_at = -inf

    def allows(self, press: Press, subject: object) -> bool:
        """Return whether a press was meant for the subject that is up now."""
        was_in_sight = subject == self._subject and press.at >= self._painted_at + READING_TIME
        is_habit = press.key in _HABITUAL_KEYS and press.at < self._answered_at + HABIT_TIME
        return was_in_sight and not is_habit


class RepeatGuard:
    """Tells a key that is pressed again from one that is held down.

    The first repeat of a held key looks just like a second press. So such a press waits for a
    moment, and is dropped if the key comes yet again.

    >>> guard = RepeatGuard()
    >>> guard.feed(Press("1", at=0))
    [Press(key='1', at=0)]
    >>> guard.feed(Press("1", at=0.5))
    []
    >>> guard.release(now=0.7)
    [Press(key='1', at=0.5)]
    """

    def __init__(self) -> None:
        self._previous = Press("", -inf)
        self._waiting: Press | None = None
        self._is_held = False

    @property
    def deadline(self) -> float | None:
        """When to call `release`, if a press is waiting."""
        return self._waiting.at + _SLOWEST_REPEAT if self._waiting else None

    def feed(self, press: Press, *, may_repeat: bool = False) -> list[Press]:
        """Take a press, and return those that count as of now, the oldest first.

        With `may_repeat`, the key is one that is useful to hold, such as an arrow in a menu.
        """
        gap = press.at - self._previous.at
        is_same_key = press.key == self._previous.key and not may_repeat
        waiting = self._waiting
        self._previous = press
        self._waiting = None

        goes_on_repeating = self._is_held and gap <= _SLOWEST_REPEAT
        self._is_held = is_same_key and (waiting is not None or goes_on_repeating)
        if self._is_held:
            return []
        if is_same_key and gap <= _LATEST_FIRST_REPEAT:
            self._waiting = press
            return []
        return [waiting, press] if waiting else [press]

    def release(self, now: float) -> list[Press]:
        """Return the press that was waiting, once it is clear that no repeat follows it."""
        waiting = self._waiting
        if not waiting or now < waiting.at + _SLOWEST_REPEAT:
            return []
        self._waiting = None
        return [waiting]
