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
    return " ".join(re.sub(r"(?<=[a-z])[-_](?=[a-z])", " ", text).split()).rstrip(".!")


@cache
def spellings(word: str) -> frozenset[str]:
    """Return every way to type a word of `typed.toml`, in every language."""
    return frozenset(
        spelling
        for language in LANGUAGES
        for spelling in Translator(language)(f"typed.{word}").split("|")
    )


def means(typed: str, word: str) -> bool:
    return tidy(typed) in spellings(word)


def pattern(word: str) -> str:
    """Return a regular expression for any spelling of a word."""
    longest_first = sorted(spellings(word), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, longest_first))})"


def names_of(key: str) -> set[str]:
    """Return a message as it would be typed, in every language."""
    return {tidy(Translator(language)(key)) for language in LANGUAGES}
