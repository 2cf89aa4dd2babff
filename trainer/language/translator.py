"""Messages in the learner's language, and the escaping that makes any text safe to print."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import tomli

LANGUAGES = {"en": "English", "id": "Bahasa Indonesia"}
LOCALES = Path(__file__).with_name("locales")

Translations = Mapping[str, str]
"""One text, by language code."""

_LONGEST_EXCERPT = 40  # Characters.
_ELLIPSIS = "..."

# Controls, direction overrides, line separators and the surrogates of undecodable file names.
_CONTROLS = r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def escape_controls(text: str) -> str:
    r"""Spell out every character that a terminal would obey instead of show.

    >>> print(escape_controls("\x1b[2J café"))
    \x1b[2J café
    """
    if text.isprintable():
        return text
    # `ascii` gives the escape between quotes, which are not wanted.
    return re.sub(_CONTROLS, lambda found: ascii(found.group()).strip("'"), text)


def excerpt(value: object, longest: int = _LONGEST_EXCERPT) -> str:
    """Shorten a rejected input to enough of it to recognise."""
    text = str(value)
    if len(text) <= longest:
        return text
    return text[: longest - len(_ELLIPSIS)] + _ELLIPSIS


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
    return dict(flatten(topic, tomli.loads(text)))


class Phrase:
    """A message that is not yet in any language: its key, and the facts that fill its gaps."""

    __slots__ = ("facts", "key")

    def __init__(self, key: str, /, **facts: object) -> None:
        self.key = key
        self.facts = facts


class Translator:
    """Call it with a phrase, or with a message's key and facts, to get the text.

    A fact may itself be a phrase, a list, which is joined with "and", or `Translations`.
    A float is written to one decimal place.

    >>> Translator("en")("error.no-seat", seat=5)
    'There is no seat 5 at this table.'
    """

    def __init__(self, language: str = "en") -> None:
        self.language = language

    def __call__(self, key: str | Phrase, /, **facts: object) -> str:
        """Return a message's text. When the fact `n` is 1, any singular `key-1` is used."""
        if isinstance(key, Phrase):
            return self(key.key, **key.facts)
        topic, _, _ = key.partition(".")
        known = messages(self.language, topic)
        if facts.get("n") == 1 and f"{key}-1" in known:
            key += "-1"
        message = known[key]
        texts = {name: self._text(fact) for name, fact in facts.items()}
        return message.format(**texts)

    def _text(self, fact: object) -> str:
        """Return one fact as it is written in a message."""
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
        """Join some things as a sentence would.

        >>> Translator("en").listing([1, 2, 3])
        '1, 2 and 3'
        """
        texts = [self._text(thing) for thing in things]
        if not texts:
            return ""
        *rest, last = texts
        if not rest:
            return last
        return self("game.and", rest=", ".join(rest), last=last)

    def pick(self, text: Translations) -> str:
        """Return a lesson's text in this language, else in English, else as it was written."""
        for language in (self.language, "en"):
            if text.get(language):
                return text[language]
        return next(iter(text.values()), "")
