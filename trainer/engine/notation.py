"""Tiles, hands and tables as people type them, and as spreadsheets save them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from trainer.engine.tiles import MAX_SEATS, TILES, Hand, Table, Tile
from trainer.errors import AduqError
from trainer.language.spelling import pattern, tidy
from trainer.language.translator import escape_controls, excerpt

MAX_TEXT = 10_000
MAX_NAME = 40

_SITS_OUT = None
_Piece = list[Tile | None]  # What stands between two commas.

_TOKEN = re.compile(
    r"""
      [\[(] \s* (?P<bracketed> \d{1,9} (?: \s*[-|/:+,]\s* | \s+ ) \d{1,9} | \d\d ) \s* [\])]
    | (?P<parted> \d \s*[-|/:+]\s* \d | \d{1,9} [-|/:] \d{1,9} ) (?![-|/:\d])
    | (?P<digits> \d+ ) (?![-|/:\d])
    | (?P<comma> , )
    | (?P<absent> - ) (?!\d)
    | [\s+&"']+
    """,
    re.VERBOSE,
)
_LABEL = re.compile(r"(?:^|(?<=[\s,\"]))([^\W\d_][^:,|\[\]\"]{0,79}):")
_PRINTED_TILES = {str(tile): tile for tile in TILES}

# Unicode has each domino both ways round, lying and standing. Editors curl quotes and dashes.
_SPELLINGS = {
    **{
        first + 7 * left + right: f"[{left}|{right}]"
        for first in (0x1F031, 0x1F063)
        for left in range(7)
        for right in range(7)
    },
    **dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-"),
    **dict.fromkeys([0x201C, 0x201D], '"'),
    **dict.fromkeys([0x200B, 0xFEFF], ""),
}


class Seating(NamedTuple):
    """A table as it was typed, before the check that one set could deal it."""

    seats: tuple[Hand | None, ...]
    names: dict[int, str]


def parse_tile(text: str) -> Tile:
    """Read `2|5`, `[2|5]`, `2-5`, `2/5`, `2:5`, `[2+5]`, `25` or a Unicode domino."""
    found = [tile for piece in _pieces(_respell(text)) for tile in piece]
    if len(found) != 1 or not found[0]:
        raise AduqError("tile", text=excerpt(text))
    return found[0]


def parse_hand(text: str) -> Hand:
    """Read two tiles, perhaps after a name.

    >>> print(parse_hand("52 dan [6+6]"))
    [2|5] [6|6]
    """
    cell = _LABEL.sub("", _respell(text), count=1)
    tiles = [tile for piece in _pieces(cell) for tile in piece if tile]
    if len(tiles) != 2:
        raise AduqError("hand", text=excerpt(text.strip()), n=len(tiles))
    return Hand(*tiles)


def parse_table(text: str | Iterable[str]) -> Table:
    """Read a list of hands, or one string of them. A lone `-` sits out."""
    return Table(read_seating(text).seats)


def read_seating(text: str | Iterable[str]) -> Seating:
    seats: dict[int, Hand | None] = {}
    names: dict[int, str] = {}
    seat = 0
    for label, cell in _labelled(_cells(text)):
        number = seat_number(label)
        seat = seat + 1 if number is None else number
        if label and number is None:
            names[seat] = seat_name(label)
        try:
            hands = _hands(cell)
        except AduqError as error:
            raise AduqError("in-seat", seat=seat, cause=error) from None
        for seat, hand in enumerate(hands, seat):  # noqa: B020 (the count goes on from here)
            if seat in seats:
                raise AduqError("seat-twice", seat=seat)
            seats[seat] = hand
    if 0 in seats:
        raise AduqError("no-seat", seat=0)
    last = max(seats, default=0)
    if last > MAX_SEATS:
        raise AduqError("seats", n=last, most=MAX_SEATS)
    return Seating(tuple(seats.get(seat) for seat in range(1, last + 1)), names)


def seat_number(label: str) -> int | None:
    """The number in a label such as `Seat 3`."""
    found = label and re.fullmatch(rf"{pattern('seat')} ?(\d{{1,3}})", tidy(label))
    return int(found[1]) if found else None


def seat_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > MAX_NAME:
        raise AduqError("long-name", most=MAX_NAME)
    return escape_controls(name)


def _respell(text: object) -> str:
    if not isinstance(text, str):
        raise AduqError("type", given=excerpt(repr(text)), wanted="str")
    if len(text) > MAX_TEXT:
        raise AduqError("long-line", most=MAX_TEXT)
    if text.isascii():
        return text
    return unicodedata.normalize("NFKC", text).translate(_SPELLINGS)


def _cells(text: str | Iterable[str]) -> list[str]:
    """The text of each seat. Empty cells at the end, which spreadsheets leave, are dropped."""
    texts = text if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    cells = [
        cell.strip(" \"'")
        for each in texts
        for cell in re.split(r";\s*\n|\r\n|[;\t\n\r]", _respell(each).strip(" \r\n"))
    ]
    while cells and not cells[-1].strip(" ,"):
        cells.pop()
    if len(cells) > 4 * MAX_SEATS:
        raise AduqError("seats", n=len(cells), most=MAX_SEATS)
    return cells


def _labelled(cells: list[str]) -> Iterator[tuple[str, str]]:
    """Each cell with its label. Where no cell holds a whole hand, they are loose tiles."""
    if len(cells) > 1 and all(map(_is_loose, cells)):
        cells = [" ".join(cells)]
    waiting = ""  # A label that had a cell to itself.
    for cell in cells:
        before, *rest = _LABEL.split(cell) if ":" in cell else [cell]
        if before.strip(' ,"') or not rest:
            yield waiting, before
            waiting = ""
        for label, after in zip(rest[::2], rest[1::2], strict=True):
            if waiting:
                yield waiting, ""
            waiting = label
            if after.strip(' ,"'):
                yield label, after
                waiting = ""
    if waiting:
        yield waiting, ""


def _is_loose(cell: str) -> bool:
    """Whether a cell is at most one tile after any label, or a word such as a shell splits off."""
    try:
        return bool(cell) and sum(map(len, _pieces(_LABEL.sub("", cell)))) <= 1
    except AduqError:
        return " " not in cell and (cell.isalpha() or cell.endswith(":"))


@lru_cache(maxsize=1024)
def _hands(cell: str) -> tuple[Hand | None, ...]:
    """The seats in one cell. Tiles pair up in order, but not out of step with the commas."""
    pieces = _pieces(cell)
    if not pieces or not all(pieces):
        raise AduqError("empty-seat")
    hands: list[Hand | None] = []
    odd: Tile | None = None
    for piece in pieces:
        if odd and len(piece) > 1:
            break
        for tile in piece:
            if odd and tile:
                hands.append(Hand(odd, tile))
                odd = None
            elif odd:
                raise AduqError("hand", text=odd, n=1)
            elif tile:
                odd = tile
            else:
                hands.append(_SITS_OUT)
        if odd and len(piece) > 1:
            break
    if odd:
        tiles = sum(tile is not None for piece in pieces for tile in piece)
        code = "hand" if tiles <= 3 else "unpaired"
        raise AduqError(code, text=excerpt(cell.strip()), n=tiles)
    return tuple(hands)


@cache
def _words() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """What may join two tiles, and what stands for a seat that sits out."""
    joining, absent = (rf"(?<![^\W\d]){pattern(word)}(?![^\W\d])" for word in ("and", "sits-out"))
    return re.compile(joining, re.IGNORECASE), re.compile(absent, re.IGNORECASE)


def _pieces(cell: str) -> list[_Piece]:
    words = cell.split()
    if words and all(word in _PRINTED_TILES for word in words):
        return [[_PRINTED_TILES[word] for word in words]]
    tiles, _, arithmetic = cell.partition("=")
    if re.fullmatch(r"[\d\s=+-]*", arithmetic):  # As in `[5+5] + [5+6] = 10+11 = 21 = 1`.
        cell = tiles
    if re.search(r"[^\W\d]", cell):
        joining, absent = _words()
        cell = absent.sub(" - ", re.sub(r",\s*&", ",", joining.sub("&", cell)))
    cell = cell.strip().strip(', "')
    pieces: list[_Piece] = [[]] if cell else []
    at = 0
    while at < len(cell):
        token = _TOKEN.match(cell, at)
        if not token:
            raise AduqError("tile", text=excerpt(cell[at:].split()[0]))
        at = token.end()
        if token["comma"]:
            pieces.append([])
        elif token["absent"]:
            pieces[-1].append(_SITS_OUT)
        elif token.lastgroup:
            pieces[-1] += _tiles(token[token.lastgroup])
    return pieces


def _tiles(text: str) -> list[Tile]:
    """One tile with something between its ends, or a run of digits that are an end each."""
    numbers = re.findall(r"\d+", text)
    ends = numbers if len(numbers) == 2 else list(text)
    if len(ends) % 2:
        raise AduqError("odd-digits" if len(ends) > 1 else "tile", text=excerpt(text))
    return [Tile(int(one), int(other)) for one, other in zip(ends[::2], ends[1::2], strict=True)]
