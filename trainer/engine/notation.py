"""Tiles, hands and tables as people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from trainer.engine.tiles import MAX_SEATS, Hand, Table, Tile
from trainer.errors import AduqError
from trainer.words import excerpt

_ENDS = r"(?:\d{1,9}\s*[-|/:]\s*\d{1,9}|\d\d)(?![-|/:\d])"
_TILE = re.compile(rf"\[\s*{_ENDS}\s*\]|{_ENDS}")
_GAP = re.compile(r"[\s,+]*")

# Unicode has each domino both ways round, lying and standing. Editors turn "-" into dashes.
_SPELLINGS = {
    first + 7 * left + right: f"[{left}|{right}]"
    for first in (0x1F031, 0x1F063)
    for left in range(7)
    for right in range(7)
} | dict.fromkeys([*range(0x2010, 0x2016), 0x2212], "-")


def _respell(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_SPELLINGS).strip()


def _tiles(text: str) -> list[Tile]:
    text = _respell(text)
    tiles = []
    at = 0
    while (gap := _GAP.match(text, at)) and gap.end() < len(text):
        found = _TILE.match(text, gap.end())
        if not found:
            raise AduqError("tile", text=excerpt(text[gap.end() :].split()[0]))
        ends = re.findall(r"\d+", found[0])
        tiles.append(Tile(*map(int, ends if len(ends) == 2 else ends[0])))
        at = found.end()
    return tiles


def parse_tile(text: str) -> Tile:
    """Read `2|5`, `[2|5]`, `2-5`, `2/5`, `2:5`, `25` or a Unicode domino."""
    tiles = _tiles(text)
    if len(tiles) != 1:
        raise AduqError("tile", text=excerpt(text))
    return tiles[0]


@lru_cache(maxsize=2048)
def parse_hand(text: str) -> Hand:
    """Read two tiles, parted by spaces, a comma, `+` or just their brackets.

    >>> print(parse_hand("52+[6|6]"))
    [2|5] [6|6]
    """
    tiles = _tiles(text)
    if len(tiles) != 2:
        raise AduqError("hand", text=excerpt(text.strip()), n=len(tiles))
    return Hand(*tiles)


def parse_table(text: str | Iterable[str]) -> Table:
    """Read a list of hands, or one string of them parted by `;`. A lone `-` sits out."""
    return Table(parse_seats(text))


def parse_seats(text: str | Iterable[str]) -> tuple[Hand | None, ...]:
    """Read a table's hands without checking that one set could deal them."""
    if isinstance(text, str):
        text = _respell(text).removesuffix(";").split(";")
    texts = list(text)
    if len(texts) > MAX_SEATS:
        raise AduqError("seats", n=len(texts), most=MAX_SEATS)
    seats: list[Hand | None] = []
    for seat, hand in enumerate(texts, 1):
        try:
            seats.append(None if _respell(hand) == "-" else parse_hand(hand))
        except AduqError as error:
            raise AduqError("in-seat", seat=seat, cause=error) from None
    return tuple(seats)
