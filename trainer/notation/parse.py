"""Tiles, hands and tables that were written on purpose: arguments, a lesson's seats, and the API.

Each is known to be a hand, so bare digits are tiles wherever they can be, and notations may differ.
"""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, groupby

from trainer.errors import AduqError
from trainer.game.tiles import Hand, Table, Tile
from trainer.language.translator import excerpt
from trainer.notation.cells import check_table_size, read_line, respell
from trainer.notation.layouts.misfit import MisfitError
from trainer.notation.playing import as_played
from trainer.notation.rows import as_one_seat, has_several_seats, read_row, tokenize_row
from trainer.notation.seats import Seat, Seating, in_seat, read_seat, seated, unreadable
from trainer.notation.tokens import Cell, Kind, Notation, Token, as_holding, tiles_in

MAX_ITEMS = 100

_SHELL_WORD = re.compile(r"[^\s\d]*(?:\d[^\s\d]*){0,2}")  # At most one tile, and no space.


def parse_tile(text: str) -> Tile:
    """Read `2|5`, `[2|5]`, `2-5`, `2/5`, `2:5`, `[2+5]`, `25`, `balak 3` or a Unicode domino."""
    match _tokens(text):
        case [Token(tile=Tile() as tile)]:
            return tile
        case [Token(Kind.NUMBER | Kind.GARBLED | Kind.STAMP) as token]:
            raise unreadable(token)
    raise AduqError("tile", text=excerpt(text))


def parse_hand(text: str) -> Hand:
    """Read two tiles, perhaps after a name.

    >>> print(parse_hand("52 dan [6+6]"))
    [2|5] [6|6]
    """
    tokens = _tokens(text)
    hand = as_played(read_seat(tokens)).hand if tokens else None
    if not hand:
        raise AduqError("hand", text=excerpt(text.strip()), n=0)
    return hand


def parse_table(text: str | Iterable[str]) -> Table:
    """Read a list of hands, or one string of them. A lone `-` sits out."""
    return read_seating(text).table


def read_seating(text: str | Iterable[str], *, in_lesson: bool = False) -> Seating:
    """Read a table with the names of its seats, from a string or from a list of them.

    In a lesson, a hand that is written out always plays, whatever its label or remark says.
    """
    items = _items_of(text)
    if len(items) == 1 and "\n" in items[0]:
        hands = items[0].split(";")
        if not _are_whole_hands(hands):
            return _read_lines(items[0].split("\n"), in_lesson=in_lesson)
        items = hands  # Between semicolons that each end a hand, a line break only parts two tiles.
    is_one_line = len(items) == 1 or all(map(_SHELL_WORD.fullmatch, items))
    seats = read_row(_cells(_rejoined(items))) if items and is_one_line else _read_items(items)
    return seated([as_played(seat, in_lesson=in_lesson) for seat in seats])


def _items_of(text: str | Iterable[str]) -> list[str]:
    """Return a string, or the items of a list, as a list of texts. Too much is refused."""
    given = text if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    items = [respell(item).strip(" \n") for item in given]
    line_count = len(items) + sum(item.count("\n") for item in items)
    if line_count > MAX_ITEMS:
        raise AduqError("many-lines", most=MAX_ITEMS)
    check_table_size(sum(map(len, items)))
    return items


def _are_whole_hands(texts: Sequence[str]) -> bool:
    """Whether there are several texts, and each holds two tiles."""
    return len(texts) > 1 and all(len(tiles_in(_tokens(text))) == 2 for text in texts)


def _read_items(items: Iterable[str]) -> list[Seat]:
    seats: list[Seat] = []
    for item in items:
        seats += _read_item(_cells([item]), place=len(seats) + 1)
    return seats


def _read_lines(texts: Sequence[str], *, in_lesson: bool) -> Seating:
    """Read a string of several lines as a paste, but let it mix notations if it has to.

    A lesson holds no notes, so if each of its lines can be a seat, it is one.
    """
    from trainer.notation import pasted  # Most tables need no layout.

    if in_lesson:
        with suppress(AduqError):
            return seated(_read_items(texts))
    try:
        return pasted.read_one_table(texts, in_lesson=in_lesson)
    except AduqError as refusal:
        try:
            return pasted.only_table(pasted.read_lines(texts, in_lesson=in_lesson), [Notation.ANY])
        except MisfitError:
            raise refusal from None


def _rejoined(words: Sequence[str]) -> list[str]:
    """Join the words that a shell has cut one line into. A lone dash stays a piece of its own."""
    pieces = []
    for is_dash, group in groupby(words, lambda word: word == "-"):
        run = list(group)
        pieces += run if is_dash else [" ".join(run)]
    return pieces


def _read_item(cells: Sequence[Cell], place: int) -> list[Seat]:
    if has_several_seats(cells):
        return read_row(cells)
    try:
        return [as_one_seat([as_holding(cells[0])] if len(cells) == 1 else cells)]
    except AduqError as cause:
        raise in_seat(place, cause) from None


def _cells(pieces: Iterable[str]) -> list[Cell]:
    """Cut some texts into cells of tokens."""
    texts = chain.from_iterable(read_line(1, piece).cells for piece in pieces)
    return tokenize_row(texts, Notation.ANY)


def _tokens(text: str) -> Cell:
    return tuple(chain.from_iterable(_cells([respell(text)])))
