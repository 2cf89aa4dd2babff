"""The seats in one row of cells."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, cycle, pairwise, takewhile
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.tiles import Hand, Tile
from trainer.language.translator import escape_controls, excerpt
from trainer.notation.cells import Cell, Kind, Token, tiles_in, tokenize

MAX_NAME = 40
_FIGURES, _WORDS = (Kind.SUM, Kind.NUMBER), (Kind.WORD, Kind.LABEL)


class Seat(NamedTuple):
    """One seat as it was written."""

    hand: Hand | None
    name: str = ""
    number: int | None = None


def seat_name(typed: str) -> str:
    if len(name := " ".join(typed.split())) > MAX_NAME:
        raise AduqError("long-name", most=MAX_NAME)
    return escape_controls(name)


def size_of(tokens: Sequence[Token]) -> int:
    """Return how many tiles some tokens stand for. A seat that sits out counts as two."""
    return sum([1 if t.tile else 2 * (t.kind in (Kind.DASH, Kind.SITS_OUT)) for t in tokens])


def with_numbers(cells: Sequence[Cell]) -> list[Cell]:
    """Take digits for a number, and not for a tile, unless all the tiles are written alike."""
    if not any(token.may_be_number for cell in cells for token in cell):
        return list(cells)
    tiles = [[token for token in cell if token.tile] for cell in cells]
    forms = {(len(each) > 1, t.text.isdecimal() and len(t.text)) for each in tiles for t in each}
    return [
        tuple(Token(Kind.NUMBER, t.text) if t.may_be_number else t for t in cell)
        if len(forms) > 1 and len({token.text for token in own}) != 2
        else cell
        for cell, own in zip(cells, tiles, strict=True)
    ]


def part(cells: Sequence[Cell]) -> list[list[Token]]:
    """Part a row into the tokens of each seat. A remark on a seat runs to the end of its cell."""
    seats, size = [list[Token]()], 0
    for cell in cells:
        in_remark = False
        for n, token in enumerate(cell):
            in_remark |= size == 2 and n > 0 and token.kind is Kind.WORD
            if size == 2 and not in_remark and token.kind not in _FIGURES:
                seats.append([])
                size = 0
            seats[-1].append(token)
            size = min(2, size + (1 if token.tile else size_of([token])))
    return seats


def read_row(cells: Sequence[Cell]) -> list[Seat]:
    """Read a row that holds a whole table. Its seats must be written alike."""
    cells = with_numbers(cells)
    written, counts = part(cells), [len(tiles_in(cell)) for cell in cells]
    # A hand lies in one cell, unless the seats have labels or every tile has a cell to itself.
    is_loose = max(counts, default=0) == 1
    for n, (before, cell) in enumerate(pairwise([(), *cells])):
        if not cell or (cell[0].kind is Kind.DASH and (cell[1:] or (is_loose and cell == before))):
            error = AduqError("dash-ambiguous" if cell else "empty-seat")
        elif counts[n] % 2 and not is_loose and any(tokens[0].tile for tokens in written):
            error = _not_a_hand(tiles_in(cell))
        else:
            continue
        raise AduqError("in-seat", seat=size_of([*chain(*cells[:n])]) // 2 + 1, cause=error)
    # Numbers after the last of several hands are one for each hand.
    playing = [tokens for tokens in written if tiles_in(tokens)] or [[]]
    figures = [*takewhile(lambda token: token.kind is Kind.NUMBER, reversed(written[-1]))]
    if playing[1:] and figures and len(figures) % len(playing) == 0:
        del written[-1][-len(figures) :]
        for tokens, figure in zip(cycle(playing), reversed(figures)):
            tokens.append(figure)
    # A number in front may be a tile that has lost its 0, and a word may mean sitting out.
    named = all(tokens[:1] and tokens[0].kind is Kind.WORD for tokens in written) and written[1:]
    for number, tokens in enumerate(written, 1):
        if tokens and tokens[0].kind in (Kind.NUMBER, Kind.NUMBER if named else Kind.WORD):
            raise AduqError("in-seat", seat=number, cause=unreadable(tokens[0]))
    return [read_seat(tokens, number) for number, tokens in enumerate(written, 1)]


def read_seat(tokens: Sequence[Token], place: int | None = None) -> Seat:
    try:
        return _seat(tuple(tokens))
    except AduqError as error:
        raise AduqError("in-seat", seat=place, cause=error) if place else error from None


@lru_cache(maxsize=1024)  # There are few hands, and a long input has each many times.
def _seat(tokens: Cell) -> Seat:
    """Read a number, a name or both, then a hand or its absence, then any sums and any remark."""
    start = next((n for n, token in enumerate(tokens) if size_of([token])), len(tokens))
    head = [token for token in tokens[:start] if token.kind is not Kind.DEAL and token.text != "("]
    if not tokens[start:] or sum(token.kind is Kind.LABEL for token in head) > 1:
        unread = [token for token in head if token.kind in (Kind.WORD, *_FIGURES)]
        raise unreadable(unread[-1]) if unread else AduqError("empty-seat")
    hand, number = _hand(tokens[start:]), None
    for token in [t for t in head if t.kind is Kind.SEAT][:1] or head[:1]:
        if token.kind is Kind.SEAT or (token.kind is Kind.NUMBER and len(token.text) == 1):
            number = int(re.sub(r"\D", "", token.text))
            head.remove(token)
    # Beside a label, words can only be a remark on sitting out.
    names = [token for token in head if token.kind is Kind.LABEL] or head
    for token in head:
        if (hand and token not in names) or (token is names[0] and token.kind not in _WORDS):
            raise unreadable(token)
    return Seat(hand, seat_name(" ".join(token.text for token in names)), number)


def _hand(tokens: Sequence[Token]) -> Hand | None:
    stated = list(takewhile(lambda token: token.kind not in _WORDS, tokens))
    tiles = tiles_in(stated)
    if len(tiles) != (2 if tokens[0].tile else 0):
        odd = [token for token in tokens if token.kind in (Kind.WORD, Kind.NUMBER)]
        raise unreadable(odd[0]) if odd and len(tiles) == 1 else _not_a_hand(tiles)
    for n, token in enumerate(stated):
        if tiles and token.kind in _FIGURES:
            _check_sum(token.text, tiles_in(stated[: min(n, 9)]))
        elif token.kind in _FIGURES and token.text != "0":  # A seat that sits out has no pips.
            raise unreadable(token)
    for before, token in pairwise(tokens):
        named = tiles_in(tokenize(token.text) if token.kind is Kind.CITED else [token])
        is_figure = token.may_be_number and before.kind is Kind.WORD
        another = token.kind in (Kind.SEAT, Kind.DEAL) or (tiles and token.kind is Kind.SITS_OUT)
        if another or not (is_figure or set(named) <= set(tiles)):
            raise AduqError("remark", text=excerpt(token.text))
    return Hand(*tiles) if tiles else None


def _check_sum(text: str, tiles: Sequence[Tile]) -> None:
    """Refuse a sum, or a hand that is given again, if it does not fit the tiles before it."""
    total = sum(tile.pips for tile in tiles)
    if text.startswith(("[", "(")):
        fits = sorted(tiles_in(tokenize(text))) == sorted(tiles)
    else:
        stated = sum(map(int, re.findall(r"-?\d{1,9}", text.replace(" ", ""))))
        fits = stated in range(total % 10, total + 1, 10)
    if not fits and text.isdecimal() and int(text[:9]) > 99:
        raise unreadable(Token(Kind.NUMBER, text))
    if not fits:
        shown = " ".join(map(str, tiles))
        raise AduqError("wrong-sum", stated=excerpt(text), tiles=shown, total=total)


def _not_a_hand(tiles: Sequence[Tile]) -> AduqError:
    return AduqError("hand", text=excerpt(" ".join(map(str, tiles))), n=len(tiles))


def unreadable(token: Token) -> AduqError:
    """Say why something that stands where a hand should is none."""
    text = token.text
    if text.isdecimal() and len(text) == 2:
        return _not_a_hand([Tile(*map(int, text))])  # `Tile` names an end that is too large.
    is_odd = text.isdecimal() and len(text) % 2 and len(text) > 1
    return AduqError("odd-digits" if is_odd else "tile", text=excerpt(text))
