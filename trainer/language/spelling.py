"""Words as people type them, in any of our languages."""

import re
import unicodedata
from functools import cache

from trainer.language.translator import LANGUAGES, Translator


def tidy(text: str) -> str:
    """Drop what does not matter: case, width, spacing, hyphens in words and a closing stop.

    >>> tidy("  Higher-Double. ")
    'higher double'
    """
    text = unicodedata.normalize("NFKC", text).casefold().replace("\ufeff", "")
    # An id such as `higher-double` must match the name "Higher double".
    text = re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", text)
    text = " ".join(text.split())
    return text.rstrip(".!")


@cache
def spellings(word: str) -> frozenset[str]:
    """Return every way to type a word of `typed.toml`, in every language."""
    found: list[str] = []
    for language in LANGUAGES:
        tr = Translator(language)
        found += tr(f"typed.{word}").split("|")
    return frozenset(found)


def means(typed: str, word: str) -> bool:
    """Whether a text is a way to type a word of `typed.toml`.

    >>> means("Seri!", "draw")
    True
    """
    return tidy(typed) in spellings(word)


def pattern(word: str) -> str:
    """Return a regular expression for any spelling of a word."""
    # The first alternative that fits is taken, so a short one must not hide a longer one.
    longest_first = sorted(spellings(word), key=len, reverse=True)
    alternatives = "|".join(map(re.escape, longest_first))
    return f"(?:{alternatives})"


def names_of(key: str) -> set[str]:
    """Return a message as it would be typed, in every language."""
    return {tidy(Translator(language)(key)) for language in LANGUAGES}
