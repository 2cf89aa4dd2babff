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
def _carried(character: str, encoding: str) -> str:
    try:
        character.encode(encoding)
    except UnicodeEncodeError:
        bare = unicodedata.normalize("NFD", character)[0]
        return _STAND_INS.get(character) or (bare if bare.isascii() else "?" * width(character))
    return character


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
    return "".join(_carried(character, encoding) for character in text)
