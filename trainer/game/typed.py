"""Numbers as people type them: in digits or in words, with a label or a remark."""

import re

from trainer.game.tiles import MAX_TOTAL
from trainer.language.spelling import pattern, spellings

MAX_ANSWER = 200


def read_number(text: str) -> int | None:
    """Return the number that a tidied text is, if it is one number and nothing else.

    >>> read_number("07"), read_number("sembilan"), read_number("7 8")
    (7, 9, None)
    """
    if text.isdecimal():
        return int(text)
    return next((n for n in range(MAX_TOTAL + 1) if text in spellings(f"number.{n}")), None)


def without(text: str, *labels: str) -> str:
    """Remove these words of `typed.toml` from the front of a tidied text."""
    label = "|".join(map(pattern, labels))
    return re.sub(rf"^(?:(?:{label})(?![a-z])[ .:#-]*)+", "", text)


def remarks_apart(text: str) -> list[str]:
    """`9 (qiu)` and `2, balak` are two ways each of giving one answer."""
    return [part.strip() for part in re.split(r"[(),:]|\. | - ", text) if part.strip()]
