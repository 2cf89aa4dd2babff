"""Messages in the learner's language, and the guard that keeps other people's text inert."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

LANGUAGES = {"en": "English", "id": "Bahasa Indonesia"}

Translations = Mapping[str, str]
"""One text, by language code."""

# Controls, direction overrides, line separators and the surrogates of undecodable file names.
_ACTIVE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)


def harmless(text: str) -> str:
    r"""Spell out every character that a terminal would obey instead of show.

    >>> print(harmless("\x1b[2J café"))
    \x1b[2J café
    """
    return _ACTIVE.sub(lambda found: ascii(found[0])[1:-1], text)


def excerpt(value: object) -> str:
    """Enough of a rejected input to recognise it by."""
    text = str(value)
    return text if len(text) <= 40 else text[:37] + "..."


@cache
def _sections(language: str) -> dict[str, str]:
    source = (Path(__file__).parent / "locales" / f"{language}.toml").read_text("utf-8")
    return dict(chunk.split("]", 1) for chunk in source.split("\n[")[1:])


@cache
def section(language: str, name: str) -> dict[str, str]:
    """One `[section]` of a locale file. Parsing only those in use shortens start-up."""
    return tomllib.loads(_sections(language)[name])


class Words:
    """Call it with a message's key and facts to get the sentence."""

    def __init__(self, language: str = "en") -> None:
        self.language = language

    def __call__(self, key: str, /, **facts: object) -> str:
        """Fill in `section.name`, or its singular form `name-1` when the fact `n` is 1."""
        name, _, key = key.partition(".")
        messages = section(self.language, name)
        if facts.get("n") == 1 and f"{key}-1" in messages:
            key += "-1"
        return messages[key].format(**{slot: harmless(str(fact)) for slot, fact in facts.items()})

    def listing(self, things: Iterable[object]) -> str:
        """`1, 2 and 3`."""
        *rest, last = map(str, things)
        return self("word.and", rest=", ".join(rest), last=last) if rest else last

    def pick(self, text: Translations) -> str:
        """A lesson's text in this language, else in English, else as it was written."""
        return text.get(self.language) or text.get("en") or next(iter(text.values()), "")
