"""Messages in the learner's language, and the guard that keeps other people's text inert."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = {"en": "English", "id": "Bahasa Indonesia"}
LOCALES = Path(__file__).with_name("locales")

Translations = Mapping[str, str]
"""One text, by language code."""

# Controls, direction overrides, line separators and the surrogates of undecodable file names.
_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def escape_controls(text: str) -> str:
    r"""Spell out every character that a terminal would obey instead of show.

    >>> print(escape_controls("\x1b[2J café"))
    \x1b[2J café
    """
    if text.isprintable():
        return text
    return re.sub(_CONTROLS, lambda found: ascii(found[0])[1:-1], text)


def excerpt(value: object) -> str:
    """Shorten a rejected input to enough of it to recognise."""
    text = str(value)
    return text if len(text) <= 40 else text[:37] + "..."


@cache
def messages(language: str, topic: str) -> dict[str, str]:
    """Return the messages of one locale file, by their dotted keys."""

    def flatten(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, str]]:
        for key, value in table.items():
            if isinstance(value, dict):
                yield from flatten(f"{prefix}.{key}", value)
            else:
                yield f"{prefix}.{key}", value

    text = (LOCALES / language / f"{topic}.toml").read_text("utf-8")
    return dict(flatten(topic, tomllib.loads(text)))


class Phrase:
    """A message's key and facts, not yet in any language."""

    __slots__ = ("facts", "key")

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key, self.facts = key, facts


class Translator:
    """Call it with a phrase, or with a message's key and facts, to get the text.

    A fact may itself be a phrase, a list, which is joined with "and", or `Translations`.
    A float is written to one decimal place.
    """

    def __init__(self, language: str = "en") -> None:
        self.language = language

    def __call__(self, key: str | Phrase, /, **facts: object) -> str:
        """Return a message's text. When the fact `n` is 1, any singular `key-1` is used."""
        if isinstance(key, Phrase):
            return self(key.key, **key.facts)
        known = messages(self.language, key.partition(".")[0])
        if facts.get("n") == 1 and f"{key}-1" in known:
            key += "-1"
        return known[key].format(**{slot: self._text(fact) for slot, fact in facts.items()})

    def _text(self, fact: object) -> str:
        match fact:
            case Phrase():
                return self(fact)
            case list():
                return self.listing(fact)
            case dict():
                return self.pick(fact)
            case float():
                return f"{fact:.1f}".replace(".", self("game.decimal-point"))
        return escape_controls(str(fact))

    def listing(self, things: Iterable[object]) -> str:
        """`1, 2 and 3`."""
        *rest, last = [*map(self._text, things)] or [""]
        return self("game.and", rest=", ".join(rest), last=last) if rest else last

    def pick(self, text: Translations) -> str:
        """Return a lesson's text in this language, else in English, else as it was written."""
        return text.get(self.language) or text.get("en") or next(iter(text.values()), "")
