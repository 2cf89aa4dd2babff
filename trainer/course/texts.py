"""Text in a lesson or a rules file: one string, or one for each language."""

import re
import unicodedata
from typing import Any

from trainer.errors import AduqError
from trainer.files.fields import unknown_keys
from trainer.language.translator import LANGUAGES, Translations, escape_controls

MAX_TITLE = 200


def read_text_field(key: str, value: object) -> Translations:
    texts: dict[str, Any] = value if isinstance(value, dict) else {"en": value}
    for problem in unknown_keys(texts, LANGUAGES):
        raise problem
    if not texts or not all(isinstance(text, str) and text.strip() for text in texts.values()):
        raise AduqError("want-text", key=key)
    return {language: _reflow(text) for language, text in texts.items()}


def read_title(key: str, value: object) -> Translations:
    texts = read_text_field(key, value)
    title = {language: " ".join(text.split()) for language, text in texts.items()}
    if max(map(len, title.values())) > MAX_TITLE:
        raise AduqError("long-title", most=MAX_TITLE)
    return title


def _reflow(text: str) -> str:
    """Join the lines of each paragraph, but keep each item of a list on its own."""
    paragraphs = []
    for paragraph in re.split(r"\n\s*\n", unicodedata.normalize("NFC", text).strip()):
        items = re.split(r"\n(?=[ \t]*(?:[-*]|\d+\.) )", paragraph)
        paragraphs.append("\n".join(escape_controls(" ".join(item.split())) for item in items))
    return "\n\n".join(paragraphs)
