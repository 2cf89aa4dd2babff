"""Making one table of some tokens."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, dropwhile, pairwise, takewhile
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.tiles import MAX_SEATS, Hand, Table, Tile
from trainer.language.spelling import pattern, tidy
from trainer.language.translator import escape_controls, excerpt
from trainer.notation.tokens import SEPARATORS, Kind, Token, respell, tokenize

MAX_NAME = 40
MAX_LINES = 100  # Of one table, counting each item of a list as a line.

_ABSENT = (Kind.DASH, Kind.SITS_OUT)
_DECORATION = re.compile(r"^[ ]*[*>\u00b7\u2022\u2023\u25aa\u25cf\u25e6][ ]+|\*\*|`|\\(?=\|)")
_NUMBER_AND_NAME = re.compile(r"(?:- )?\s*(?:[#(]?(\d)(?![^\s.):,;]))?[\s.):,;\"-]*(.*)")
_TILE_LIKE = re.compile(r"\d\s*[-|/+:]\s*\d|(?<!\w)\d{2,}(?!\w)|[\[\]|]")


class Seating(NamedTuple):
    """A table as it was typed, before the check that one set could deal it."""

    seats: tuple[Hand | None, ...]
    names: dict[int, str]
    remarks: tuple[AduqError, ...] = ()  # What the user should be told about how it was read.

    def table(self) -> Table:
        return Table(self.seats)


def parse_tile(text: str) -> Tile:
    """Read `2|5`, `[2|5]`, `2-5`, `2/5`, `2:5`, `[2+5]`, `25`, `balak 3` or a Unicode domino."""
    tiles = _loose_tiles(text)
    if len(tiles) != 1:
        raise AduqError("tile", text=excerpt(text))
    return tiles[0]


def parse_hand(text: str) -> Hand:
    """Read two tiles, perhaps after a name.

    >>> print(parse_hand("52 dan [6+6]"))
    [2|5] [6|6]
    """
    tiles = _loose_tiles(text)
    if len(tiles) != 2:
        raise AduqError("hand", text=excerpt(text.strip()), n=len(tiles))
    return Hand(*tiles)


def parse_table(text: str | Iterable[str]) -> Table:
    """Read a list of hands, or one string of them. A lone `-` sits out."""
    return read_seating(text).table()


def read_seating(text: str | Iterable[str]) -> Seating:
    """Read a table with the names of its seats, from a string or from a list of them."""
    given = text if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    items = [respell(item).strip(" \n") for item in given]
    if len(items) + sum(item.count("\n") for item in items) > MAX_LINES:
        raise AduqError("many-lines", most=MAX_LINES)
    if len(items) > 1 and all(map(_is_word, items)):  # A shell has split one text at its spaces.
        items = [" ".join("sits out" if item == "-" else item for item in items)]
    items[:1] = map(without_deal_number, items[:1])
    seats, tokens = _Seats(), list[Token]()
    for item in items:
        tokens += [*_item(item, is_seat=len(items) > 1), Token(Kind.SEMICOLON)]
    for cell in _cells(tokens):
        seats.take(cell)
    dashed = [token.kind for token in tokens[:2]] == [Kind.DASH, Kind.TILE]
    return seats.finish((AduqError("dash-sits-out"),) if dashed else ())


def without_deal_number(text: str) -> str:
    """Remove a heading such as `Deal 3 of 10:` from the start of a text."""
    if not text[:1].isalpha():
        return text
    heading = rf"{pattern('deal')} \d+(?: {pattern('of')} \d+)?[ ]*(?:[:.]|\n|$)\s*"
    return re.sub(f"^{heading}", "", text, flags=re.IGNORECASE)


def seat_number(label: str) -> int | None:
    """Return the number in a label such as `Seat 3`."""
    found = label and re.fullmatch(rf"{pattern('seat')} ?(\d{{1,3}})", tidy(label))
    return int(found[1]) if found else None


def seat_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > MAX_NAME:
        raise AduqError("long-name", most=MAX_NAME)
    return escape_controls(name)


def _loose_tiles(text: str) -> list[Tile]:
    tiles = []
    for token in tokenize(respell(text)):
        if token.error:
            raise token.error
        if token.tile:
            tiles.append(token.tile)
        elif token.kind is Kind.STATEMENT:
            _check_statement(token.text, tiles)
    return tiles


def _count(tokens: Iterable[Token], *kinds: Kind) -> int:
    return sum(token.kind in kinds for token in tokens)


def _is_word(item: str) -> bool:
    """Whether an item is at most one tile, or a piece of text that cannot stand alone."""
    tokens = tokenize(item)
    if _count(tokens, Kind.UNREADABLE):
        return len(item.split()) == 1
    return bool(item) and _count(tokens, Kind.TILE, *_ABSENT) <= 1 and "\n" not in item


def _item(item: str, *, is_seat: bool) -> Iterator[Token]:
    """Yield the tokens of an item. Where every line has a label, blank lines mean nothing."""
    texts = item.split("\n")
    lines = [tokenize_line(text, is_seat=is_seat or len(texts) > 1) for text in texts]
    if all(line[0].kind is Kind.LABEL for line in lines if line):
        lines = list(filter(None, lines))
    for line in lines[:-1]:
        yield from line
        if not line or line[-1].kind is not Kind.SEMICOLON:
            yield Token(Kind.TAB)
    yield from chain(*lines[-1:])


def tokenize_line(text: str, *, is_seat: bool) -> list[Token]:
    """Return the tokens of a line, less its decoration.

    Where each line is a seat, it may also start with a number, or with a name that has no colon.
    """
    text = _DECORATION.sub("", text).strip(" ")
    if text.startswith("|"):  # A row of a Markdown table.
        text = re.sub(r"(?<!\d)\||\|(?!\d)", "\t", text[1:]).strip(" ")
    tokens = _without_bullet(tokenize(text))
    named_dan = re.match(rf'"?{pattern("and")}\b(?!:)', text, re.IGNORECASE)
    if is_seat and (named_dan or _count(tokens, Kind.UNREADABLE)):
        return _labelled_seat(text) or tokens
    return tokens


def _without_bullet(tokens: list[Token]) -> list[Token]:
    """Drop a leading dash if what follows it in its cell is a label, or no more than one seat."""
    if not tokens or tokens[0].kind is not Kind.DASH:
        return tokens
    cell = list(takewhile(lambda token: token.kind not in SEPARATORS, tokens[1:]))
    size = _count(cell, Kind.TILE) + 2 * _count(cell, *_ABSENT)
    return tokens[1:] if cell and (size <= 2 or cell[0].kind is Kind.LABEL) else tokens


def _labelled_seat(text: str) -> list[Token]:
    """Read a line as a number, a name or both, and then exactly one seat."""
    for gap in re.finditer(r"[\s,;:.)]+|(?=\[)", text[: 2 * MAX_NAME]):
        label = _NUMBER_AND_NAME.fullmatch(text[: gap.start()])
        if not label or _TILE_LIKE.search(label[2]):
            break
        rest = dropwhile(lambda token: token.kind in SEPARATORS, tokenize(text[gap.end() :]))
        seat = [token for token in _without_bullet(list(rest)) if token.kind not in SEPARATORS]
        size = _count(seat, Kind.TILE) + 2 * _count(seat, *_ABSENT)
        if size == 2 and not _count(seat, Kind.UNREADABLE, Kind.LABEL):
            labels = label[1] and f"seat {label[1]}", label[2].strip(' \t",;:->')
            return [*(Token(Kind.LABEL, each) for each in labels if each), *seat]
    return []


def _split(tokens: Iterable[Token], kind: Kind) -> list[list[Token]]:
    """Split tokens at a separator, and drop the empty pieces that spreadsheets leave last."""
    pieces: list[list[Token]] = [[]]
    for token in tokens:
        if token.kind is kind:
            pieces.append([])
        else:
            pieces[-1].append(token)
    while pieces and all(token.kind in SEPARATORS for token in pieces[-1]):
        pieces.pop()
    return pieces


def _part_at_labels(tokens: list[Token]) -> Iterator[Token]:
    """Yield the tokens, with a comma wherever a label comes straight after a tile."""
    for before, token in pairwise([Token(Kind.COMMA), *tokens]):
        if before.tile and token.kind is Kind.LABEL:
            yield Token(Kind.COMMA)
        yield token


def _cells(tokens: list[Token]) -> Iterator[list[Token]]:
    """Yield the cells of a table, joining those that hold one tile each of the same hand."""
    rows = []
    for group in _split(_part_at_labels(tokens), Kind.SEMICOLON):
        if _count(group, Kind.TILE) == 2 and not _count(group, *_ABSENT):
            group = [token for token in group if token.kind not in SEPARATORS]
        rows += [_split(row, Kind.COMMA) or [[]] for row in _split(group, Kind.TAB) or [[]]]
    cells = list(chain(*rows))
    if all(cell and _count(cell, Kind.TILE, *_ABSENT) <= 1 for cell in cells):
        rows = [cells]  # They are all loose tiles, whatever separates them.
    for row in rows:
        while row:
            cell = row.pop(0)
            if row and _count(cell, Kind.TILE) == _count(row[0], Kind.TILE) == 1:
                cell = cell + row.pop(0)
            yield cell


class _Seats:
    """The seats that have been read so far."""

    def __init__(self) -> None:
        self.hands: dict[int, Hand | None] = {}
        self.names: dict[int, str] = {}
        self.seat = 1  # The one that is filled next.
        self._labelled = False  # Whether that seat has had its label.

    def take(self, cell: Sequence[Token]) -> None:
        first = self.seat
        try:
            self._take(cell)
        except AduqError as error:
            blamed = {"hand": first, "unpaired": first, "wrong-sum": max(first, self.seat - 1)}
            seat = blamed.get(error.code, self.seat)
            raise AduqError("in-seat", seat=seat, cause=error) from None

    def _take(self, cell: Sequence[Token]) -> None:
        if not cell:
            raise AduqError("empty-seat")
        kinds = [token.kind for token in cell if token.kind not in (Kind.LABEL, Kind.STATEMENT)]
        each_has_a_label = cell[0].kind is Kind.LABEL and _count(cell[1:], Kind.LABEL)
        if kinds == [Kind.DASH, Kind.TILE, Kind.TILE] and not each_has_a_label:
            raise AduqError("dash-ambiguous")
        tiles: list[Tile] = []  # Of the latest hand.
        for token in cell:
            if token.error:
                raise token.error
            if token.kind is Kind.STATEMENT:
                _check_statement(token.text, tiles)
            elif token.tile:
                tiles = [*tiles, token.tile] if len(tiles) == 1 else [token.tile]
                if len(tiles) == 2:
                    self._fill(Hand(*tiles))
            elif len(tiles) == 1:
                raise AduqError("hand", text=tiles[0], n=1)
            elif token.kind is Kind.LABEL:
                self._label(token.text)
            else:
                self._fill(None)
        if len(tiles) == 1:
            shown = [str(token.tile) for token in cell if token.tile]
            code = "hand" if len(shown) <= 3 else "unpaired"
            raise AduqError(code, text=excerpt(" ".join(shown)), n=len(shown))

    def _label(self, text: str) -> None:
        number = seat_number(text)
        if self._labelled and (number is not None or self.seat in self.names):
            raise AduqError("empty-seat")
        self._labelled = True
        if number is None:
            self.names[self.seat] = seat_name(text)
        else:
            self.seat = number

    def _fill(self, hand: Hand | None) -> None:
        if self.seat in self.hands:
            raise AduqError("seat-twice", seat=self.seat)
        self.hands[self.seat] = hand
        self.seat, self._labelled = self.seat + 1, False

    def finish(self, remarks: tuple[AduqError, ...]) -> Seating:
        if self._labelled:
            self.take([])
        if 0 in self.hands:
            raise AduqError("no-seat", seat=0)
        last = max(self.hands, default=0)
        if last > MAX_SEATS:
            raise AduqError("seats", n=last, most=MAX_SEATS)
        return Seating(tuple(map(self.hands.get, range(1, last + 1))), self.names, remarks)


def _check_statement(text: str, tiles: Sequence[Tile]) -> None:
    """Refuse a sum, or a hand that is given again, if it does not fit the tiles before it."""
    total = sum(tile.pips for tile in tiles)
    if text.startswith(("[", "(")):
        fits = sorted(_loose_tiles(text)) == sorted(tiles)
    else:
        stated = sum(map(int, re.findall(r"-?\d+", text.replace(" ", ""))))
        fits = not text or stated in range(total % 10, total + 1, 10)
    if not tiles:
        raise AduqError("tile", text=excerpt(f"= {text}"))
    if not fits:
        shown = " ".join(map(str, tiles))
        raise AduqError("wrong-sum", stated=excerpt(text), tiles=shown, total=total)
