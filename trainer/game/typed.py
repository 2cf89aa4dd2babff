"""Numbers as people type them: in digits or in words, with a label or a remark."""

import re

from trainer.game.tiles import MAX_TOTAL
from trainer.language.spelling import pattern, spellings

MAX_ANSWER = 200  # Characters.


def read_number(text: str) -> int | None:
    """Return the number that a tidied text is, if it is one number and nothing else.

    >>> read_number("07"), read_number("sembilan"), read_number("7 8")
    (7, 9, None)
    """
    if text.isdecimal():
        return int(text)
    for number in range(MAX_TOTAL + 1):
        if text in spellings(f"number.{number}"):
            return number
    return None


def strip_labels(text: str, *labels: str) -> str:
    """Remove these words of `typed.toml` from the front of a tidied text.

    >>> strip_labels("pemain nomor 4", "seat", "number-sign")
    '4'
    """
    any_label = "|".join(map(pattern, labels))
    # A label may run into a digit, as in `seat3`, but is never the start of a longer word.
    whole_label = rf"(?:{any_label})(?![a-z])"
    punctuation = r"[ .:#-]*"
    return re.sub(rf"^(?:{whole_label}{punctuation})+", "", text)


def split_answer(text: str) -> list[str]:
    """Split a text at its punctuation, as people often give one answer in two ways.

    >>> split_answer("9 (qiu)"), split_answer("2, balak")
    (['9', 'qiu'], ['2', 'balak'])
    """
    parts = re.split(r"[(),:]|\. | - ", text)
    return [part.strip() for part in parts if part.strip()]
