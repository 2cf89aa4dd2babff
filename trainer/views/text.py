"""Styled lines, measured and wrapped in terminal cells."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from typing import NamedTuple
from unicodedata import category


class Span(NamedTuple):
    """A piece of a line that has one style."""

    text: str
    style: str = ""  # Names of meanings, which `ui.styles` gives colours.
    key: str = ""  # The key that a click on it stands for.


Line = list[Span]

_NARROWEST_COLUMN = 18
_TOKEN = r" +|\(\w+ \w+\)[^ ]*|[^ ]+(?: \d\b[^ ]*)?"  # "seat 3" and "(9 pips)" stay whole.


def width(text: str) -> int:
    """Return how many cells a text takes. It is measured whole, as characters can join."""
    return len(text) if text.isascii() else _width_of_unicode(text)


@lru_cache(maxsize=4096)
def _width_of_unicode(text: str) -> int:
    from wcwidth import wcswidth  # `aduq judge` rarely needs it.

    return max(wcswidth(text), 0)


def is_uneven(text: str) -> bool:
    """Whether a text has characters that join, as in Devanagari or an emoji."""
    return not text.isascii() and any(category(each)[0] in "MC" for each in set(text))


def length(line: Line) -> int:
    return sum([width(span.text) for span in line])


def plain(line: Line) -> str:
    return "".join([span.text for span in line])


def prose(text: str, style: str = "") -> Line:
    """Return a sentence as a line, with the tiles in it styled."""
    pieces = re.split(r"(\[\d\|\d\])", text)
    return [Span(p, f"{style} tile" if i % 2 else style) for i, p in enumerate(pieces) if p]


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def choice(text: str, key: str, *, chosen: bool) -> Span:
    """Draw one of several options. The chosen one has a pointer as well as a colour."""
    return Span(f"►{text} ", "active", key) if chosen else Span(f" {text} ", "", key)


def paragraphs(text: str, style: str = "") -> list[Line]:
    return [prose(line, style) for line in text.split("\n")] if text else []


def indent(lines: Iterable[Line], cells: int = 2) -> list[Line]:
    return [[Span(" " * cells), *line] if line else [] for line in lines]


def pad(line: Line, cells: int) -> Line:
    return [*line, Span(" " * (cells - length(line)))]


def centre(lines: Sequence[Line], cells: int) -> list[Line]:
    """Centre lines as one block."""
    return indent(lines, (cells - max(map(length, lines), default=0)) // 2)


def spaced(*blocks: Sequence[Line]) -> list[Line]:
    """Join the blocks that have any lines, with an empty line between them."""
    return [line for block in blocks if block for line in ([], *block)][1:]


def columns(rows: Sequence[Sequence[Line]], gap: int = 2) -> list[Line]:
    """Align cells. A row's last cell may run on past its column."""
    widths: dict[int, int] = {}
    for row in rows:
        for index, cell in enumerate(row[:-1]):
            widths[index] = max(widths.get(index, 0), length(cell) + gap)
    return [
        [span for index, cell in enumerate(row[:-1]) for span in pad(cell, widths[index])] + row[-1]
        for row in rows
    ]


def hanging(rows: Sequence[tuple[Line, Line]], cells: int) -> list[Line]:
    """Labels in a column, each with a text that wraps beside it or, if cramped, under it."""
    column = max((length(label) for label, _ in rows), default=0) + 2
    if cells - column < _NARROWEST_COLUMN:
        return [
            line for label, text in rows for line in (label, *indent(wrap([text], cells - 4), 4))
        ]
    blocks = (side_by_side([[label], wrap([text], cells - column)], column) for label, text in rows)
    return [line for block in blocks for line in block]


def side_by_side(blocks: Sequence[list[Line]], cells: int) -> list[Line]:
    """Set blocks next to each other, each in a column so many cells wide."""
    return [
        [span for line in row[:-1] for span in pad(line, cells)] + row[-1]
        for row in zip_longest(*blocks, fillvalue=Line())
    ]


def shorten(text: str, cells: int) -> str:
    return text if width(text) <= cells else next(_pieces(text, max(cells - 3, 1))) + "..."


def _pieces(word: str, cells: int) -> Iterator[str]:
    """Cut up a word that no line can hold, as in a script without spaces."""
    if width(word) <= cells:
        yield word
        return
    from wcwidth import iter_graphemes

    piece = ""
    for grapheme in iter_graphemes(word):
        if piece and width(piece + grapheme) > cells:
            yield piece
            piece = ""
        piece += grapheme
    yield piece


def wrap(lines: Iterable[Line], cells: int) -> list[Line]:
    """Break lines at spaces. What runs on lines up under the indent and any list marker."""
    return [
        row for line in lines for row in ([line] if length(line) <= cells else _wrap(line, cells))
    ]


def _wrap(line: Line, cells: int) -> Iterator[Line]:
    lead = re.match(r" *(?:(?:[-*]|\d+\.) )?", plain(line))
    hang = min(lead.end() if lead else 0, cells // 2)
    row: Line = []
    used = 0
    for gap, word in _words(line, cells - hang):
        size = length(word)
        if used + len(gap.text) + size > cells and row:
            yield row
            row, used = [Span(" " * hang)], hang
        else:
            row.append(gap)
            used += len(gap.text)
        row += word
        used += size
    yield row


def _words(line: Line, most: int) -> Iterator[tuple[Span, Line]]:
    """Yield each word, which may change style midway, with the spaces before it."""
    gap, word = Span(""), Line()
    for text, style, key in line:
        for token in re.findall(_TOKEN, text):
            for piece in [token] if token[0] == " " else _pieces(token, most):
                if word and (piece.isspace() or length(word) + width(piece) > most):
                    yield gap, word
                    gap, word = Span(""), []
                if piece.isspace():
                    gap = Span(gap.text + piece, style, key)
                else:
                    word.append(Span(piece, style, key))
    if word:
        yield gap, word


def flow(items: Iterable[Line], cells: int, gap: int = 2) -> list[Line]:
    """Set items side by side, on as few lines as will hold them whole."""
    rows: list[Line] = []
    for item in items:
        if rows and length(rows[-1]) + gap + length(item) <= cells:
            rows[-1] += [Span(" " * gap), *item]
        else:
            rows.append([*item])
    return rows


def bar(share: float, cells: int) -> Line:
    """Draw a share from 0 to 1. The bar is full only if the share is."""
    full = int(share * cells)
    return [Span("█" * full, "bar"), Span("░" * (cells - full), "faint")]
