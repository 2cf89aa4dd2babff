"""The one rule for keys: a key counts only for the question or the page that it was meant for.

A terminal does not report a key's release, so time is all that there is to go on. Four kinds of
press are dropped:

- one that comes before its screen, or so soon after it that it was meant for the screen before;
- an Enter that closely follows an answer, as many people end every answer with one;
- a repeat, which is a bounce or comes from a key that is held down;
- an answer that was typed on after a dropped one, as it would land on the wrong question.
"""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from math import inf
from typing import NamedTuple

READING_TIME = 0.25
"""Nobody reads a new screen in fewer seconds than this."""

HABIT_TIME = 0.8
"""An Enter or a Space within so many seconds of an answer belongs to that answer."""

PAUSE = 0.25
"""A burst of keys is over once there has been none for so many seconds."""

BOUNCE_TIME = 0.06
"""No finger strikes one key twice in fewer seconds than this."""

LOOKING_UP_TIME = 5
"""Within so many seconds of their last key, anyone who types ahead has looked at the screen."""

# A held key first repeats after a fifth of a second to a second, and then every 30 to 90 ms.
_EARLIEST_FIRST_REPEAT = 0.2
_LATEST_FIRST_REPEAT = 1.1
_SLOWEST_REPEAT = 0.1

RightKeys = Sequence[Collection[str]]
"""For each question that is still to come on a table, the keys that answer it rightly."""


class Effect(Enum):
    """How much a key commits the learner to. All but the first kind are guarded."""

    LOOKS = auto()  # It only chooses, shows or scrolls.
    TURNS_CARD = auto()  # It leaves nothing unread, so a Space may follow an answer at once.
    GOES_ON = auto()  # It leaves what is on the screen, or stores something about it.
    ANSWERS = auto()


class Press(NamedTuple):
    """A key by its name, and when it was pressed, in seconds on the app's clock."""

    key: str
    at: float
    is_repeat: bool = False


class ReadingGuard:
    """Knows since when the thing to read has been in sight, and when the last answer was given.

    A *subject* is any value that stands for what there is to read, such as a deal.

    >>> guard = ReadingGuard()
    >>> guard.note_painted("deal 2", now=10)
    >>> guard.allows(Press("1", at=10.1), Effect.ANSWERS, "deal 2")
    False
    >>> guard.allows(Press("1", at=10.5), Effect.ANSWERS, "deal 2")
    True
    >>> guard.allows(Press("1", at=10.6), Effect.ANSWERS, "deal 3")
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

    def note_answer(self, press: Press) -> None:
        """Note an answer, which an Enter may follow from habit."""
        self._answered_at = press.at

    def note_other_key(self) -> None:
        """Note a key that did something else. An Enter after that is meant."""
        self._answered_at = -inf

    def allows(self, press: Press, effect: Effect, subject: object) -> bool:
        """Return whether a press was meant for the subject that is up now."""
        if effect is Effect.LOOKS:
            return True
        was_in_sight = subject == self._subject and press.at >= self._painted_at + READING_TIME
        habitual_keys = ("enter",) if effect is Effect.TURNS_CARD else ("enter", " ")
        is_habit = press.key in habitual_keys and press.at < self._answered_at + HABIT_TIME
        return was_in_sight and not is_habit


class BurstGuard:
    """Drops the answers that are typed on after a dropped one, and knows when to show that.

    They stop at a pause. But someone who has not looked up may go on after it, so a key is also
    dropped if it is wrong here and is the next of a run of right answers that were dropped.

    Here the values to come are 8 and 4, and the 8 was dropped:

    >>> guard, to_come = BurstGuard(), [{"8"}, {"4"}]
    >>> guard.note_dropped(Press("8", at=10), to_come)
    >>> [guard.allows(Press(key, at=10.1), to_come) for key in "847"]
    [False, False, False]
    >>> [guard.allows(Press(key, at=11), to_come) for key in "847"]
    [True, False, True]
    """

    def __init__(self) -> None:
        self.shows_sign = False  # Whether an answer was dropped, and no key has counted since.
        self._dropped_at = -inf
        self._typed_at = -inf
        self._lead = 0  # By how many right answers the typing is ahead of the question that is up.

    def allows(self, press: Press, to_come: RightKeys) -> bool:
        if press.at < self._dropped_at + PAUSE:
            return False
        is_for_later_question = self._is_right_further_on(press, to_come)
        return not is_for_later_question or press.key in to_come[0]

    def _is_right_further_on(self, press: Press, to_come: RightKeys) -> bool:
        """Whether the typing is ahead, and a key is right for the question that it has got to."""
        is_ahead = self._lead > 0 and press.at < self._typed_at + LOOKING_UP_TIME
        return is_ahead and self._lead < len(to_come) and press.key in to_come[self._lead]

    def note_dropped(self, press: Press, to_come: RightKeys) -> None:
        """Note an answer that was dropped. If it was right, the typing is one more ahead."""
        if self._is_right_further_on(press, to_come):
            self._lead += 1
        else:
            self._lead = 1 if to_come and press.key in to_come[0] else 0
        self._dropped_at = self._typed_at = press.at
        self.shows_sign = True

    def note_counted(self, press: Press, to_come: RightKeys) -> None:
        """Note a key that counted. If it is right further on too, the typing stays ahead."""
        if not self._is_right_further_on(press, to_come):
            self._lead = 0
        self._typed_at = press.at
        self.shows_sign = False


class RepeatGuard:
    """Tells a bounce, quick typing and a held key apart, by the gaps between presses of one key.

    The first repeat of a held key looks just like a second press. So such a press waits for a
    moment, and is a repeat if the key comes yet again.

    >>> def repeats(*times):
    ...     guard = RepeatGuard()
    ...     presses = [press for at in times for press in guard.feed(Press("8", at))]
    ...     return [press.is_repeat for press in presses + guard.release(now=9)]
    >>> repeats(0, 0.03)  # A bounce.
    [False, True]
    >>> repeats(0, 0.09, 0.18, 0.27)  # Typing.
    [False, False, False, False]
    >>> repeats(0, 0.5, 0.59, 0.68)  # A held key.
    [False, True, True, True]
    """

    def __init__(self) -> None:
        self._previous = Press("", -inf)
        self._may_be_held = False  # Whether the previous press may have been a held key's repeat.
        self._waiting: Press | None = None

    @property
    def deadline(self) -> float | None:
        """When to call `release`, if a press is waiting."""
        return self._waiting.at + _SLOWEST_REPEAT if self._waiting else None

    def feed(self, press: Press, *, may_repeat: bool = False) -> list[Press]:
        """Take a press, and return those that are now settled, the oldest first.

        With `may_repeat`, every press is meant, as with an arrow that is held in a menu.
        """
        gap = press.at - self._previous.at if press.key == self._previous.key else inf
        is_held = self._may_be_held and gap <= _SLOWEST_REPEAT
        may_be_first_repeat = _EARLIEST_FIRST_REPEAT < gap <= _LATEST_FIRST_REPEAT
        waited = [self._waiting] if self._waiting else []
        self._previous = press
        self._may_be_held = is_held or may_be_first_repeat
        self._waiting = None

        if may_repeat:
            return [*waited, press]
        if is_held:
            return [each._replace(is_repeat=True) for each in (*waited, press)]
        if may_be_first_repeat:
            self._waiting = press
            return waited
        return [*waited, press._replace(is_repeat=gap < BOUNCE_TIME)]

    def release(self, now: float) -> list[Press]:
        """Return the press that was waiting, once it is clear that no repeat follows it."""
        waiting = self._waiting
        if not waiting or now < waiting.at + _SLOWEST_REPEAT:
            return []
        self._waiting = None
        return [waiting]
