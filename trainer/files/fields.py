"""The fields of a lesson, a rules file, an export or a flag: read tolerantly, and checked."""

import re
from collections.abc import Callable, Collection, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar

from trainer.errors import AduqError
from trainer.language.translator import excerpt

T = TypeVar("T")

_MOST_UNKNOWN_KEYS = 20  # More than that is some other kind of file.
_HIGHEST_FORMAT = 9999
_LONGEST_NUMBER = 19  # Characters. `int` refuses a text of thousands of digits.


class Fields:
    """One table of a document being read. A bad field is noted, and the reading goes on.

    >>> fields = Fields({"count": "3", "players": 99, "zzz": 1}, ["count", "players", "trap"])
    >>> fields.number("count", 1, 10), fields.number("players", 1, 8)
    (3, None)
    >>> [problem.code for problem in fields.problems]
    ['unknown-key', 'number']
    """

    def __init__(self, fields: Mapping[str, Any], known: Collection[str]) -> None:
        self.fields = fields
        self.problems = unknown_keys(fields, known)

    def get(self, key: str, read: Callable[[str, Any], T], default: T) -> T:
        """Return what `read` makes of a key and its value, or `default` if it is absent or bad."""
        if key not in self.fields:
            return default
        try:
            return read(key, self.fields[key])
        except AduqError as problem:
            self.problems.append(problem)
            return default

    def number(self, key: str, low: int, high: int) -> int | None:
        """Return a whole number from `low` to `high`, or None if it is absent or bad."""
        return self.get(key, lambda key, value: whole_number(key, value, low, high), None)

    def note(self, code: str, **facts: object) -> None:
        """Add a problem to those that will be reported."""
        self.problems.append(AduqError(code, **facts))

    def require(self, *keys: str) -> None:
        """Note each key that is missing. One in the wrong case is already noted."""
        for key in keys:
            if key not in map(str.lower, self.fields):
                self.note(f"no-{key}")


def check_format(document: Mapping[str, Any], known: int) -> int:
    """Return a file's format number, and refuse one that is later than `known`."""
    number = whole_number("format", document.get("format", known), 1, _HIGHEST_FORMAT)
    if number > known:
        raise AduqError("newer-format", known=known)
    return number


def unknown_keys(fields: Mapping[str, Any], known: Collection[str]) -> list[AduqError]:
    """Return an error for each key that is not known, naming the one that was probably meant."""
    unknown = [excerpt(key) for key in fields if key not in known]
    problems = []
    for key in unknown[:_MOST_UNKNOWN_KEYS]:
        meant = closest(key, known)
        if meant:
            problems.append(AduqError("misspelt-key", key=key, meant=meant))
        else:
            problems.append(AduqError("unknown-key", key=key, known=", ".join(known)))
    return problems


def closest(typed: str, known: Collection[str]) -> str | None:
    """Return the known word that a mistyped one was probably meant to be.

    >>> closest("Titel", ["title", "part"]), closest("zzz", ["title", "part"])
    ('title', None)
    """
    matches = get_close_matches(typed.strip().lower(), known, n=1)
    return matches[0] if matches else None


def whole_number(key: str, value: object, low: int, high: int) -> int:
    """Return a number within bounds, also when it was written as `"3"` or `3.0`."""
    if isinstance(value, str) and len(value) <= _LONGEST_NUMBER and value.strip().isdecimal():
        value = int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    # `isinstance` would let `true` pass as 1.
    if type(value) is not int or not low <= value <= high:
        raise AduqError("number", key=key, low=low, high=high)
    return value


def one_of(key: str, value: object, known: Collection[str]) -> str:
    """Return the known name that was typed, whatever its case and however its words are joined.

    >>> one_of("rules", "No_Doubles", ["standard", "no-doubles"])
    'no-doubles'
    """
    name = re.sub(r"[ _]", "-", value.strip().lower()) if isinstance(value, str) else ""
    if name not in known:
        raise AduqError("choice", key=key, known=", ".join(known))
    return name


def flag(key: str, value: object) -> bool:
    """Return a field that must be true or false."""
    if value not in (False, True):
        raise AduqError("choice", key=key, known="true, false")
    return bool(value)


def check_not_empty(key: str, value: object) -> None:
    """Refuse a value that says nothing, such as `""`, `{}`, `[]` or `[" "]`."""
    items = value if isinstance(value, list) else [value]
    if all(item == {} or (isinstance(item, str) and not item.strip()) for item in items):
        raise AduqError("empty", key=key)


def strings(key: str, value: object) -> list[str]:
    """Return a list of one or more texts. A single text needs no brackets."""
    check_not_empty(key, value)
    items: list[Any] = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise AduqError("want-strings", key=key)
    return items
