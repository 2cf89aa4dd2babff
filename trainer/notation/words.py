"""Finding the words of `typed.toml` in a text, in any language and any case."""

import re
from functools import cache

from trainer.language.spelling import pattern


@cache
def _whole_word(*names: str) -> re.Pattern[str]:
    any_of_them = "|".join(map(pattern, names))
    return re.compile(rf"(?<![^\W\d])(?:{any_of_them})(?![^\W\d])", re.IGNORECASE)


def mentions(text: str, *names: str) -> bool:
    """Whether a text has one of some words in it. A digit may touch the word, as in `Seat3`."""
    return bool(_whole_word(*names).search(text))


def first_mention(text: str, *names: str) -> str:
    """Return the first of some words that a text has, as it is written there, or else nothing."""
    found = _whole_word(*names).search(text)
    return found[0] if found else ""


def opens_with(text: str, *names: str) -> bool:
    """Whether a text starts with one of some words, after any punctuation."""
    return bool(_whole_word(*names).match(re.sub(r"^\W+", "", text)))


def other_words(text: str, *names: str) -> list[str]:
    """Return a text's words, in lower case, but for some of ours. Numbers are not words.

    >>> other_words("Kartu 1 (Ani)", "tile")
    ['ani']
    """
    return re.findall(r"[^\W\d_]+", _whole_word(*names).sub(" ", text).casefold())


def is_only(text: str, *names: str) -> bool:
    """Whether a text is made of some of our words and no others, with any numbers."""
    return mentions(text, *names) and not other_words(text, *names)
