"""Plain ASCII for whatever an output's encoding cannot carry, or a terminal draws too wide."""

import unicodedata
from functools import cache

from trainer.views.text import width

_GLYPHS = {
    "o": "●",
    "*": "◐★",
    "x": "✗",
    "-": "─▃▄",
    "|": "│",
    "+": "✓┌┐└┘├┤┬┴╭╮╰╯",
    "=": "═▅▆",
    "#": "║╔╗╚╝╟╢╤╧█▇",
    ">": "►→",
    "<": "←",
    "^": "↑",
    "v": "↓",
    ":": "·",
    ".": "░○☆",
    "_": "▁▂",
}
_STAND_INS = {glyph: plain for plain, glyphs in _GLYPHS.items() for glyph in glyphs}
_TO_ASCII = str.maketrans(_STAND_INS)


@cache
def _encodable_character(character: str, encoding: str) -> str:
    """Return a character if the encoding has it, or else the nearest thing in ASCII."""
    try:
        character.encode(encoding)
    except UnicodeEncodeError:
        return _nearest_ascii(character)
    return character


def _nearest_ascii(character: str) -> str:
    """Return a character's stand-in, or its letter without accents, or a `?` for each cell.

    >>> [_nearest_ascii(character) for character in "●é漢"]
    ['o', 'e', '??']
    """
    if character in _STAND_INS:
        return _STAND_INS[character]
    without_accents = unicodedata.normalize("NFD", character)[0]
    if without_accents.isascii():
        return without_accents
    return "?" * width(character)


def encodable(text: str, encoding: str, *, ascii_only: bool = False) -> str:
    """Return a text, at the same width, in characters that an output can show.

    >>> encodable("│● é│", "ascii")
    '|o e|'
    """
    if text.isascii():
        return text
    if ascii_only:
        text = text.translate(_TO_ASCII)
    if encoding.lower().startswith("utf"):
        return text
    return "".join(_encodable_character(character, encoding) for character in text)
