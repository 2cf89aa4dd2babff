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

_HABITUAL_KEYS = ("enter", " ")

# A held key first repeats after about a quarter of a second to a second, then every 30 to 90 ms.
_EARLIEST_FIRST_REPEAT = 0.22
_LATEST_FIRST_REPEAT = 1.1
_SLOWEST_REPEAT = 0.1
_HELD_REPEATS = 3  # Fewer may be a second press that bounced, or two more presses.

RightKeys = Sequence[Collection[str]]
"""For each question that is still to come on a table, the keys that answer it rightly."""


class Effect(Enum):
    """How much a key commits the learner to. All but the first kind are guarded."""

    LOOKS = auto()  # It only chooses, shows or scrolls.
    TURNS_CARD = auto()  # It leaves nothing unread, so an earlier answer does not hold it back.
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
        follows_answer = press.key in _HABITUAL_KEYS and press.at < self._answered_at + HABIT_TIME
        is_habit = follows_answer and effect is not Effect.TURNS_CARD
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
        self._lead = 0  # By how many right answers the typing has run ahead of the questions.

    def allows(self, press: Press, to_come: RightKeys) -> bool:
        if press.at < self._dropped_at + PAUSE:
            return False
        return not self._goes_on_ahead(press, to_come) or press.key in to_come[0]

    def _goes_on_ahead(self, press: Press, to_come: RightKeys) -> bool:
        """Whether a key is right for the question that the typing has got to."""
        return self._lead < len(to_come) and press.key in to_come[self._lead]

    def note_dropped(self, press: Press, to_come: RightKeys) -> None:
        self.shows_sign = True
        self._dropped_at = press.at
        self._lead = self._lead + 1 if self._goes_on_ahead(press, to_come) else 0

    def note_counted(self, press: Press, to_come: RightKeys) -> None:
        self.shows_sign = False
        if not self._goes_on_ahead(press, to_come):
            self._lead = 0


class RepeatGuard:
    """Tells a bounce, quick typing and a held key apart, by the gaps between presses of one key.

    The first repeat of a held key looks just like a second press. So such a press waits for a
    moment, to see whether a run of quick ones follows it.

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
        self._run = 0  # How many presses in a row may be the repeats of a held key.
        self._waiting: list[Press] = []  # Those of them that are not yet settled.

    @property
    def deadline(self) -> float | None:
        """When to call `release`, if a press is waiting."""
        return self._waiting[-1].at + _SLOWEST_REPEAT if self._waiting else None

    def feed(self, press: Press, *, may_repeat: bool = False) -> list[Press]:
        """Take a press, and return those that are now settled, the oldest first.

        With `may_repeat`, every press is meant, as with an arrow that is held in a menu.
        """
        gap = press.at - self._previous.at if press.key == self._previous.key else inf
        self._previous = press
        settled = []
        if self._run and gap <= _SLOWEST_REPEAT:
            self._run += 1
        else:
            settled = self._take_waiting()
            self._run = 1 if _EARLIEST_FIRST_REPEAT <= gap <= _LATEST_FIRST_REPEAT else 0

        if may_repeat:
            return [*settled, *self._take_waiting(), press]
        if self._run >= _HELD_REPEATS:
            return [each._replace(is_repeat=True) for each in (*self._take_waiting(), press)]
        self._waiting.append(press._replace(is_repeat=gap < BOUNCE_TIME))
        return settled if self._run else [*settled, *self._take_waiting()]

    def release(self, now: float) -> list[Press]:
        """Return the presses that were waiting, once it is clear that the key is not held."""
        deadline = self.deadline
        return self._take_waiting() if deadline is not None and now >= deadline else []

    def _take_waiting(self) -> list[Press]:
        waiting = self._waiting
        self._waiting = []
        return waiting
