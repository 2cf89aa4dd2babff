"""Keys as they were meant. Only Esc is Esc, and a sequence that is not known is no key at all.

prompt_toolkit gives Alt+x, and any sequence that it does not know or that arrives in pieces, as an
Escape followed by more keys. Its key bindings cannot match a sequence of unknown length, so with
them alone Ctrl+Enter (`ESC [27;5;13~`) would leave the quiz and type 27. So an Escape is held here
for a moment, to see what follows it.
"""

from math import inf

ESCAPE_WAIT = 0.35  # Seconds that an Escape is held.
_TOGETHER_WAIT = 0.04  # What follows an Escape within this came with it, as Alt+x does.
_SEQUENCE_WAIT = 1.5  # The rest of a sequence may come so late over a slow link.

_CURSOR_KEYS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_KEYPAD = {"M": "enter", "m": "-", **{chr(ord("p") + digit): str(digit) for digit in range(10)}}
_SEQUENCE_STARTS = ("[", "O")
_STRING_STARTS = ("]", "P", "_", "^")  # These begin a text that runs to a terminator.
_STRING_END = "c-g"
_OLD_MOUSE_REPORT = "[M"
_OLD_MOUSE_REPORT_LENGTH = 5  # A button, a column and a row follow, each as one character.


class KeyReader:
    """Takes the toolkit's keys by name or as characters, with the time at which each came.

    An Escape becomes the Esc key once nothing has followed it:

    >>> reader = KeyReader()
    >>> reader.feed("escape", now=0)
    []
    >>> reader.expire(now=1)
    ['escape']

    The three pieces of an arrow's sequence become one key:

    >>> [reader.feed(piece, now=5) for piece in ("escape", "[", "C")]
    [[], [], ['right']]
    """

    def __init__(self) -> None:
        self._escape_at = -inf  # When the latest Escape came.
        self._escape_is_waiting = False
        self._sequence = ""  # What has followed it, while that is unfinished.

    @property
    def deadline(self) -> float | None:
        """When to call `expire`."""
        return self._escape_at + ESCAPE_WAIT if self._escape_is_waiting else None

    def expire(self, now: float) -> list[str]:
        """Return the Esc key, if an Escape has waited for long enough."""
        if self._escape_is_waiting and now >= self._escape_at + ESCAPE_WAIT:
            self._escape_is_waiting = False
            return ["escape"]
        return []

    def feed(self, key: str, now: float) -> list[str]:
        """Take one of the toolkit's keys, and return those that are now known to be meant."""
        since_escape = now - self._escape_at
        if since_escape > _SEQUENCE_WAIT:
            self._sequence = ""
        if self._sequence and key != "escape":
            return self._continue_sequence(key)

        escape_was_waiting = self._escape_is_waiting
        came_with_escape = escape_was_waiting and since_escape <= _TOGETHER_WAIT
        escape_was_meant = escape_was_waiting and not came_with_escape
        if key == "escape":
            self._escape_at = now
            self._escape_is_waiting = True
            self._sequence = ""
            return ["escape"] if escape_was_meant else []

        self._escape_is_waiting = False
        starts_sequence = key in _SEQUENCE_STARTS and since_escape <= _SEQUENCE_WAIT
        starts_string = key in _STRING_STARTS and came_with_escape
        if starts_sequence or starts_string:
            self._sequence = key
            return []

        self._escape_at = -inf
        if came_with_escape:  # Alt and a key, which means nothing here.
            return []
        return ["escape", key] if escape_was_meant else [key]

    def _continue_sequence(self, key: str) -> list[str]:
        """Add to the sequence. If that ends it, return the key that it stands for, if any."""
        self._sequence += key
        sequence = self._sequence
        if not _is_finished(sequence, key):
            return []
        self._sequence = ""
        self._escape_at = -inf
        known = _CURSOR_KEYS | _KEYPAD if sequence.startswith("O") else _CURSOR_KEYS
        has_no_parameters = len(sequence) == 2
        return [known[key]] if has_no_parameters and key in known else []


def _is_finished(sequence: str, last_key: str) -> bool:
    """Return whether what has followed an Escape is a whole sequence.

    >>> _is_finished("[27;5", "5")
    False
    >>> _is_finished("[27;5;13~", "~")
    True
    """
    if sequence.startswith(_STRING_STARTS):
        return last_key == _STRING_END
    if sequence.startswith(_OLD_MOUSE_REPORT):
        return len(sequence) >= _OLD_MOUSE_REPORT_LENGTH
    if sequence == "[[":  # The Linux console's function keys have one more letter.
        return False
    is_named_key = len(last_key) > 1
    is_final_character = "@" <= last_key <= "~" or last_key == "$"  # rxvt ends some with $.
    return is_named_key or is_final_character
