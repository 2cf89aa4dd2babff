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
_LABEL_GAP = 2
_INDENT_UNDER_LABEL = 4
_ELLIPSIS = "..."

_TILE = r"(\[\d\|\d\])"
_INDENT_AND_LIST_MARKER = r" *(?:(?:[-*]|\d+\.) )?"  # A marker is `- `, `* ` or `12. `.

# A line may break only between these.
_SPACES = r" +"
_TWO_WORDS_IN_BRACKETS = r"\(\w+ \w+\)[^ ]*"  # Such as "(9 pips)".
_WORD_WITH_ANY_DIGIT_AFTER = r"[^ ]+(?: \d\b[^ ]*)?"  # Such as "seat 3".
_TOKEN = f"{_SPACES}|{_TWO_WORDS_IN_BRACKETS}|{_WORD_WITH_ANY_DIGIT_AFTER}"


def width(text: str) -> int:
    """Return how many cells a text takes. It is measured whole, as characters can join."""
    return len(text) if text.isascii() else _width_of_unicode(text)


@lru_cache(maxsize=4096)
def _width_of_unicode(text: str) -> int:
    from wcwidth import wcswidth  # `aduq judge` rarely needs it.

    return max(wcswidth(text), 0)


def is_uneven(text: str) -> bool:
    """Whether a text has characters that join, as in Devanagari or an emoji."""
    if text.isascii():
        return False
    # Unicode's categories of marks begin with M, and those of joiners and controls with C.
    return any(category(character).startswith(("M", "C")) for character in set(text))


def length(line: Line) -> int:
    """Return how many cells a line takes."""
    return sum([width(span.text) for span in line])


def plain(line: Line) -> str:
    """Return a line's text, without its styles."""
    return "".join([span.text for span in line])


def prose(text: str, style: str = "") -> Line:
    """Return a sentence as a line, with the tiles in it styled.

    >>> [(span.text, span.style) for span in prose("[3|3] wins", "note")]
    [('[3|3]', 'note tile'), (' wins', 'note')]
    """
    line = []
    for index, piece in enumerate(re.split(_TILE, text)):
        is_tile = index % 2 == 1  # Splitting gives text and tiles by turns.
        if is_tile:
            line.append(Span(piece, f"{style} tile"))
        elif piece:
            line.append(Span(piece, style))
    return line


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
    """Fill a line out to so many cells with spaces."""
    return [*line, Span(" " * (cells - length(line)))]


def at_right(line: Line, label: Span, cells: int) -> Line:
    """Put a label at the right edge of a line. Any words that it would cover are left out.

    >>> plain(at_right(prose("one two three"), Span("!!"), cells=12))
    'one two   !!'
    """
    room = cells - width(label.text)
    kept = line if length(line) < room else wrap([line], room - 1)[0]
    return [*pad(kept, room), label]


def centre(lines: Sequence[Line], cells: int) -> list[Line]:
    """Centre lines as one block."""
    longest = max(map(length, lines), default=0)
    return indent(lines, (cells - longest) // 2)


def spaced(*blocks: Sequence[Line]) -> list[Line]:
    """Join the blocks that have any lines, with an empty line between them.

    >>> [plain(line) for line in spaced([prose("one")], [], [prose("two")])]
    ['one', '', 'two']
    """
    lines: list[Line] = []
    for block in blocks:
        if lines and block:
            lines.append([])
        lines += block
    return lines


def columns(rows: Sequence[Sequence[Line]], gap: int = 2) -> list[Line]:
    """Align the entries of a table. A row's last entry may run on past its column.

    >>> rows = [[prose("value"), prose("7")], [prose("double"), prose("none")]]
    >>> [plain(line) for line in columns(rows)]
    ['value   7', 'double  none']
    """
    widths: dict[int, int] = {}
    for *entries, _ in rows:
        for index, entry in enumerate(entries):
            widths[index] = max(widths.get(index, 0), length(entry) + gap)
    lines = []
    for *entries, last in rows:
        line: Line = []
        for index, entry in enumerate(entries):
            line += pad(entry, widths[index])
        lines.append(line + last)
    return lines


def hanging(rows: Sequence[tuple[Line, Line]], cells: int) -> list[Line]:
    """Set labels in a column, each with a text that wraps beside it or, if cramped, under it.

    >>> rows = [(prose("value"), prose("the last digit of the pips"))]
    >>> [plain(line) for line in hanging(rows, 26)]
    ['value  the last digit of', '       the pips']
    >>> [plain(line) for line in hanging(rows, 22)]
    ['value', '    the last digit of', '    the pips']
    """
    label_cells = max((length(label) for label, _ in rows), default=0) + _LABEL_GAP
    text_cells = cells - label_cells
    lines = []
    for label, text in rows:
        if text_cells >= _NARROWEST_COLUMN:
            lines += side_by_side([[label], wrap([text], text_cells)], label_cells)
        else:
            lines.append(label)
            lines += indent(wrap([text], cells - _INDENT_UNDER_LABEL), _INDENT_UNDER_LABEL)
    return lines


def side_by_side(blocks: Sequence[list[Line]], cells: int) -> list[Line]:
    """Set blocks next to each other, each in a column so many cells wide.

    >>> [plain(line) for line in side_by_side([[prose("a")], [prose("b"), prose("c")]], 3)]
    ['a  b', '   c']
    """
    lines = []
    for *pieces, last in zip_longest(*blocks, fillvalue=Line()):
        line: Line = []
        for piece in pieces:
            line += pad(piece, cells)
        lines.append(line + last)
    return lines


def shorten(text: str, cells: int) -> str:
    """Cut a text that is wider than so many cells.

    >>> shorten("Bartholomew", 8)
    'Barth...'
    """
    if width(text) <= cells:
        return text
    kept_cells = max(cells - len(_ELLIPSIS), 1)
    beginning = next(_pieces(text, kept_cells))
    return beginning + _ELLIPSIS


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
    """Break lines at spaces. What runs on lines up under the indent and any list marker.

    >>> [plain(line) for line in wrap([prose("- the winner is seat 3")], 20)]
    ['- the winner is', '  seat 3']
    """
    wrapped = []
    for line in lines:
        if length(line) <= cells:
            wrapped.append(line)
        else:
            wrapped.extend(_wrap_line(line, cells))
    return wrapped


def _wrap_line(line: Line, cells: int) -> Iterator[Line]:
    opening = re.match(_INDENT_AND_LIST_MARKER, plain(line))
    opening_cells = opening.end() if opening else 0
    hanging_indent = min(opening_cells, cells // 2)
    row: Line = []
    used_cells = 0
    for gap, word in _words(line, cells - hanging_indent):
        word_cells = length(word)
        overflows = used_cells + len(gap.text) + word_cells > cells
        if row and overflows:
            yield row
            row = [Span(" " * hanging_indent)]
            used_cells = hanging_indent
        else:
            row.append(gap)
            used_cells += len(gap.text)
        row += word
        used_cells += word_cells
    yield row


def _words(line: Line, most_cells: int) -> Iterator[tuple[Span, Line]]:
    """Yield the spaces before each word, and the word, which may change style midway.

    A word that is wider than `most_cells` comes as several, with no spaces between them.
    """
    gap = Span("")
    word: Line = []
    for text, style, key in line:
        for piece in _tokens(text, most_cells):
            is_space = piece.isspace()
            ends_word = word and (is_space or length(word) + width(piece) > most_cells)
            if ends_word:
                yield gap, word
                gap = Span("")
                word = []
            if is_space:
                gap = Span(gap.text + piece, style, key)
            else:
                word.append(Span(piece, style, key))
    if word:
        yield gap, word


def _tokens(text: str, most_cells: int) -> Iterator[str]:
    """Split a text into runs of spaces, and words of at most so many cells.

    >>> list(_tokens("seat 3 has (9 pips)", 20))
    ['seat 3', ' ', 'has', ' ', '(9 pips)']
    """
    for token in re.findall(_TOKEN, text):
        if token.startswith(" "):
            yield token
        else:
            yield from _pieces(token, most_cells)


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
