"""Colours for the meanings that views name.

Text keeps the terminal's own colours or a mid tone, so it reads on dark and light alike. Only the
cards and highlights set a background, and they set their foreground with it.
"""

import sys

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from trainer.ui.glyphs import encodable
from trainer.views.text import Line

STYLE = Style.from_dict(
    {
        "title": "bold",
        "strong": "bold",
        "faint": "#808080",
        "note": "italic",
        "tile": "bold",
        "value": "bold",
        "entry": "bold",
        "key": "bold #0087af",
        "command": "bold #0087af",
        "bar": "#0087af",
        "correct": "bold #00875f",
        "wrong": "bold #d75f5f",
        "active": "bold reverse",
        "lit": "bold underline bg:#ffff87 #000000",
        "card": "bg:#ffffff #585858",
        "card asked": "#005faf",
        "card lit": "nobold nounderline bg:#ffff87 #585858",
        "twice": "bold underline bg:#ffafaf #000000",
        "card twice": "nobold nounderline bg:#ffafaf #870000",
        "pip": "#d70000",
    }
)


def fragments(line: Line, *, ascii_only: bool) -> StyleAndTextTuples:
    """Return a line as prompt_toolkit takes it. Text cannot break tuples, as it could markup."""
    encoding = sys.stdout.encoding
    return [
        (_style_classes(span.style), encodable(span.text, encoding, ascii_only=ascii_only))
        for span in line
    ]


def _style_classes(style: str) -> str:
    """Write a span's style in prompt_toolkit's notation.

    >>> _style_classes("card lit")
    'class:card,lit'
    """
    if not style:
        return ""
    return "class:" + ",".join(style.split())
