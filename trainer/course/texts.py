"""Text in a lesson or a rules file: one string, or one for each language."""

import re
import unicodedata
from typing import Any

from trainer.errors import AduqError
from trainer.files.fields import check_not_empty, unknown_keys
from trainer.language.translator import LANGUAGES, Translations, escape_controls

MAX_TITLE = 200  # Characters.

_BLANK_LINE = r"\n\s*\n"
_BREAK_BEFORE_AN_ITEM = r"\n(?=[ \t]*(?:[-*]|\d+\.) )"  # An item starts with `- `, `* ` or `1. `.


def read_text_field(key: str, value: object) -> Translations:
    """Return a text by language. A single string counts as English.

    >>> read_text_field("say", "Hello")
    {'en': 'Hello'}
    """
    texts: dict[str, Any] = value if isinstance(value, dict) else {"en": value}
    unknown_languages = unknown_keys(texts, LANGUAGES)
    if unknown_languages:
        raise unknown_languages[0]
    check_not_empty(key, value)
    for language, text in texts.items():
        check_not_empty(f"{key}.{language}", text)
        if not isinstance(text, str):
            raise AduqError("want-text", key=key)
    return {language: _reflow(text) for language, text in texts.items()}


def read_title(key: str, value: object) -> Translations:
    """Return a title by language, each on one line."""
    texts = read_text_field(key, value)
    title = {language: " ".join(text.split()) for language, text in texts.items()}
    if max(map(len, title.values())) > MAX_TITLE:
        raise AduqError("long-title", most=MAX_TITLE)
    return title


def _reflow(text: str) -> str:
    r"""Join the lines of each paragraph, but keep each item of a list on its own.

    >>> _reflow("Two\nlines.\n\n- and\n- a\n  list")
    'Two lines.\n\n- and\n- a list'
    """
    text = unicodedata.normalize("NFC", text).strip()
    paragraphs = []
    for paragraph in re.split(_BLANK_LINE, text):
        items = re.split(_BREAK_BEFORE_AN_ITEM, paragraph)
        lines = [" ".join(item.split()) for item in items]
        paragraphs.append("\n".join(map(escape_controls, lines)))
    return "\n\n".join(paragraphs)
