"""The one rule for keys: a key counts only for the question or the page that it was meant for.

A terminal does not report a key's release, so time is all that there is to go on. Three kinds of
press are dropped:

- one that comes before its screen could be read;
- an Enter that closely follows an answer, as many people end every answer with one;
- a repeat, which is a bounce or comes from a key that is held down.

If a dropped key was an answer, the deal's draft is left one short, where it can be put right.
"""

from enum import Enum, auto
from math import inf
from typing import NamedTuple

READING_TIME = 0.25
"""Nobody reads a new screen in fewer seconds than this."""

HABIT_TIME = 0.8
"""An Enter or a Space within so many seconds of an answer belongs to that answer."""

BOUNCE_TIME = 0.06
"""No finger strikes one key twice in fewer seconds than this."""

RELEASE_TIME = 0.25
"""A key that is held has been let go once it has not repeated for so many seconds."""

# A held key first repeats after a fifth of a second to a second, and then every 30 to 90 ms. A
# slow link can add to that. A key that repeats sooner or more slowly looks just like typing.
_EARLIEST_FIRST_REPEAT = 0.2
_LATEST_FIRST_REPEAT = 1.1
_SLOWEST_REPEAT = 0.13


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
        self._reading_since = inf
        self._answered_at = -inf

    def note_painted(self, subject: object, now: float) -> None:
        """Note that a frame has reached the terminal. Only a subject's first frame counts."""
        if subject != self._subject:
            self._subject = subject
            self._reading_since = now

    def note_dropped_answer(self, press: Press) -> None:
        """Start the time to read again if it was not over, as someone who types on has not read."""
        if self._reading_since <= press.at < self._reading_since + READING_TIME:
            self._reading_since = press.at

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
        was_in_sight = subject == self._subject and press.at >= self._reading_since + READING_TIME
        habitual_keys = ("enter",) if effect is Effect.TURNS_CARD else ("enter", " ")
        is_habit = press.key in habitual_keys and press.at < self._answered_at + HABIT_TIME
        return was_in_sight and not is_habit


class _Stroke(Enum):
    """What the latest press was, as far as the gaps between presses of one key can tell."""

    SINGLE = auto()
    SECOND = auto()  # A second press, or else the first repeat of a held key.
    BOUNCED = auto()  # The bounce of a second press, or else the next repeat.
    HELD = auto()

    def then(self, gap: float) -> "_Stroke":
        """Return what a press is that comes so many seconds after one of this kind."""
        if self is _Stroke.SECOND and gap < BOUNCE_TIME:
            return _Stroke.BOUNCED
        longest_repeat = RELEASE_TIME if self is _Stroke.HELD else _SLOWEST_REPEAT
        if self is not _Stroke.SINGLE and gap <= longest_repeat:
            return _Stroke.HELD
        if _EARLIEST_FIRST_REPEAT < gap <= _LATEST_FIRST_REPEAT:
            return _Stroke.SECOND
        return _Stroke.SINGLE


class RepeatGuard:
    """Tells a bounce, quick typing and a held key apart.

    The first repeat of a held key looks just like a second press, and its next can look like a
    bounce. So such presses wait for a moment, and are repeats if the key goes on coming.

    >>> def repeats(*times):
    ...     guard = RepeatGuard()
    ...     presses = [press for at in times for press in guard.feed(Press("8", at))]
    ...     return [press.is_repeat for press in presses + guard.release(now=9)]
    >>> repeats(0, 0.03)  # A bounce.
    [False, True]
    >>> repeats(0, 0.09, 0.18, 0.27)  # Typing.
    [False, False, False, False]
    >>> repeats(0, 0.5, 0.53)  # A second press, which bounces.
    [False, False, True]
    >>> repeats(0, 0.5, 0.59, 0.8, 0.89)  # A held key, with one repeat late.
    [False, True, True, True, True]
    """

    def __init__(self) -> None:
        self._previous = Press("", -inf)
        self._stroke = _Stroke.SINGLE
        self._waiting: list[Press] = []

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
        self._stroke = self._stroke.then(gap)
        waited = self._waiting
        self._waiting = []
        if may_repeat:
            return [*waited, press]
        match self._stroke:
            case _Stroke.SINGLE:
                return [*waited, press._replace(is_repeat=gap < BOUNCE_TIME)]
            case _Stroke.SECOND:
                self._waiting = [press]
                return waited
            case _Stroke.BOUNCED:
                self._waiting = [*waited, press._replace(is_repeat=True)]
                return []
            case _Stroke.HELD:
                return [each._replace(is_repeat=True) for each in (*waited, press)]

    def release(self, now: float) -> list[Press]:
        """Return the presses that were waiting, once it is clear that no repeat follows them."""
        deadline = self.deadline
        if deadline is None or now < deadline:
            return []
        waited = self._waiting
        self._waiting = []
        return waited
