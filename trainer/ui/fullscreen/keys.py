"""Keys as they were meant. Only Esc is Esc, and a sequence that is not known is no key at all.

prompt_toolkit gives Alt+x, and any sequence that it does not know or that arrives in pieces, as an
Escape followed by more keys. Its key bindings cannot match a sequence of unknown length, so with
them alone Ctrl+Enter (`ESC [27;5;13~`) would leave the quiz and type 27. So an Escape is held here
for a moment, to see what follows it.
"""

from math import inf

ESCAPE_WAIT = 0.35  # Seconds that an Escape is held.
_TOGETHER = 0.04  # What follows an Escape within this came with it, as Alt+x does.
_STRAGGLING = 1.5  # The rest of a sequence may come so late over a slow link.

_CURSOR_KEYS = {"A": "up", "B": "down", "C": "right", "D": "left"}
_KEYPAD = {"M": "enter", "m": "-", **{chr(ord("p") + digit): str(digit) for digit in range(10)}}
_STRINGS = ("]", "P", "_", "^")  # These begin a text that runs to a terminator.


class KeyReader:
    """Takes the toolkit's keys by name or as characters, with the time at which each came."""

    def __init__(self) -> None:
        self._escape_at = -inf  # When the latest Escape came.
        self._held = False
        self._sequence = ""  # What has followed it, while that is unfinished.

    @property
    def deadline(self) -> float | None:
        """When to call `expire`."""
        return self._escape_at + ESCAPE_WAIT if self._held else None

    def expire(self, now: float) -> list[str]:
        if self._held and now >= self._escape_at + ESCAPE_WAIT:
            self._held = False
            return ["escape"]
        return []

    def feed(self, key: str, now: float) -> list[str]:
        since = now - self._escape_at
        if since > _STRAGGLING:
            self._sequence = ""
        if self._sequence and key != "escape":
            return self._continue(key)
        held, self._held = self._held, False
        if key == "escape":
            self._escape_at, self._held, self._sequence = now, True, ""
            return ["escape"] if held and since > _TOGETHER else []
        together = held and since <= _TOGETHER
        if (key in ("[", "O") and since <= _STRAGGLING) or (together and key in _STRINGS):
            self._sequence = key
            return []
        self._escape_at = -inf
        if together:
            return []
        return ["escape", key] if held else [key]

    def _continue(self, key: str) -> list[str]:
        sequence = self._sequence = self._sequence + key
        if sequence.startswith(_STRINGS):
            finished = key == "c-g"
        elif sequence.startswith("[M"):  # An old-style mouse report has three more characters.
            finished = len(sequence) >= 5
        else:
            finished = sequence != "[[" and (len(key) > 1 or "@" <= key <= "~" or key == "$")
        if not finished:
            return []
        self._sequence, self._escape_at = "", -inf
        known = _CURSOR_KEYS | _KEYPAD if sequence[0] == "O" else _CURSOR_KEYS
        return [known[key]] if len(sequence) == 2 and key in known else []
