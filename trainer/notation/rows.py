"""The seats of one row of cells, which holds a whole table."""

from collections.abc import Iterable, Sequence
from itertools import chain, cycle, takewhile

from trainer.errors import AduqError
from trainer.language.translator import excerpt
from trainer.notation.seats import (
    FIGURES,
    Seat,
    check_figures,
    in_seat,
    may_be_figure,
    read_seat,
    text_of,
    unreadable,
    why_not_two,
)
from trainer.notation.tokens import Cell, Kind, Notation, Token, tiles_in, tokenize

_TILES_IN_A_HAND = 2
_WORDS_FOR_OUT = (Kind.SITS_OUT, Kind.FOLDS)


def size_of(tokens: Iterable[Token]) -> int:
    """Return how many tiles some tokens stand for. A seat that sits out stands for two."""
    size = 0
    for token in tokens:
        if token.is_tile:
            size += 1
        elif token.is_absence:
            size += _TILES_IN_A_HAND
    return size


def tokenize_row(texts: Iterable[str], notation: Notation) -> list[Cell]:
    """Return the tokens of a row's cells, less a bullet, a deal's number and a time stamp."""
    cells: list[Cell] = []
    for text in texts:
        cell = tokenize(text, notation)
        kept = tuple(token for token in cell if not _is_about_the_deal(token, is_first=not cells))
        if not cells:
            kept = _without_bullet(kept)
        if kept or not cell:  # An empty cell may be a missing seat, so it stays to be refused.
            cells.append(kept)
    return _with_totals_as_numbers(cells)


def _is_about_the_deal(token: Token, *, is_first: bool) -> bool:
    if token.kind is Kind.STAMP:
        return not token.may_be_spoilt_tile
    return token.kind is Kind.DEAL and is_first


def _without_bullet(cell: Cell) -> Cell:
    """Remove a dash before one seat. Before more, it could as well be a seat itself."""
    if len(cell) < 2 or cell[0].kind is not Kind.DASH:
        return cell
    size = size_of(token for token in cell[1:] if token.kind is not Kind.FOLDS)
    return cell[1:] if size <= _TILES_IN_A_HAND else cell


def _with_totals_as_numbers(cells: list[Cell]) -> list[Cell]:
    """Take `12` for a total and not for a tile, if the row's other tiles are written otherwise.

    So it is a total in `24 33,12` and in `2|4 3|3 12`, but a tile in `24,12` and in `2|4 12`.
    """
    if not any(token.is_tile and may_be_figure(token) for cell in cells for token in cell):
        return cells
    tiles_by_cell = [[token for token in cell if token.is_tile] for cell in cells]
    ways_of_writing = {
        (len(tiles) > 1, len(tile.text) if tile.is_bare else 0)
        for tiles in tiles_by_cell
        for tile in tiles
    }
    if len(ways_of_writing) == 1:
        return cells
    return [
        cell if len({tile.text for tile in tiles}) == _TILES_IN_A_HAND else _as_numbers(cell)
        for cell, tiles in zip(cells, tiles_by_cell, strict=True)
    ]


def _as_numbers(cell: Cell) -> Cell:
    return tuple(
        token._replace(kind=Kind.NUMBER) if token.is_tile and may_be_figure(token) else token
        for token in cell
    )


def split_into_seats(cells: Sequence[Cell]) -> list[list[Token]]:
    """Group a row's tokens by seat: `24 33 15 06` gives two groups.

    A seat ends with its hand and any sums. A remark after them runs to the end of its cell.
    """
    seats: list[list[Token]] = [[]]
    size = 0
    for cell in cells:
        is_in_remark = False
        for place, token in enumerate(cell):
            is_full = size >= _TILES_IN_A_HAND
            if is_full and place > 0 and token.kind in (Kind.WORD, Kind.FOLDS):
                is_in_remark = True
            if is_full and not is_in_remark and token.kind not in FIGURES:
                seats.append([])
                size = 0
            seats[-1].append(token)
            if not _is_said_of_next_hand(cell, place):
                size += size_of([token])
    return seats


def _is_said_of_next_hand(cell: Cell, place: int) -> bool:
    """Whether a token is the `fold` of `Budi (fold): 4-5 0-0`, which is no seat of its own."""
    if cell[place].kind is not Kind.FOLDS or place < 2:
        return False
    label, bracket = cell[place - 2 : place]
    is_before_tile = any(token.is_tile for token in cell[place + 1 : place + 2])
    return label.kind is Kind.LABEL and bracket.text == "(" and is_before_tile


def has_several_seats(cells: Sequence[Cell]) -> bool:
    """Whether a row holds a hand and something of another seat."""
    seats = [tokens for tokens in split_into_seats(cells) if size_of(tokens)]
    return len(seats) > 1 and any(map(tiles_in, seats))


def read_row(cells: Sequence[Cell]) -> list[Seat]:
    """Read a row that holds a whole table.

    It refuses an empty cell, a dash that may be a bullet, and a hand that is split between two
    cells while others are not.

    >>> cells = tokenize_row(["Ani: 24 33", "-", "15 06"], Notation.PAIRS)
    >>> [str(seat.hand) for seat in read_row(cells)]
    ['[2|4] [3|3]', 'None', '[1|5] [0|6]']
    """
    groups = split_into_seats(cells)
    _check_cells(cells, has_unlabelled_seat=any(group and group[0].is_tile for group in groups))
    _share_out_figures(groups)
    # A word in front of a seat is its name only if every seat has one. It may mean sitting out.
    are_all_named = len(groups) > 1 and all(group[0].kind is Kind.WORD for group in groups)
    seats = []
    for place, group in enumerate(groups, 1):
        try:
            _check_opening(group, may_be_named=are_all_named)
            seats.append(read_seat(tuple(group)))
        except AduqError as error:
            raise in_seat(place, error) from None
    return seats


def _check_cells(cells: Sequence[Cell], *, has_unlabelled_seat: bool) -> None:
    """Refuse the first cell that leaves it in doubt where one seat ends and the next begins."""
    is_a_tile_a_cell = max((len(tiles_in(cell)) for cell in cells), default=0) == 1
    previous: Cell = ()
    size = 0
    for cell in cells:
        check_figures(cell)
        error = None
        opens_with_dash = bool(cell) and cell[0].kind is Kind.DASH
        follows_label_alone = len(previous) == 1 and previous[0].kind is Kind.LABEL
        if not cell or (follows_label_alone and cell[0].kind is Kind.LABEL):
            error = AduqError("empty-seat")
        elif faulty := [token for token in cell if token.kind in (Kind.GARBLED, Kind.STAMP)]:
            error = unreadable(faulty[0])
        elif opens_with_dash and (len(cell) > 1 or (is_a_tile_a_cell and cell == previous)):
            error = AduqError("dash-ambiguous")
        elif has_unlabelled_seat and _folds_among_seats(cell):
            error = AduqError("may-be-out", text=excerpt(text_of(cell)))
        elif len(tiles_in(cell)) % 2 and not is_a_tile_a_cell and has_unlabelled_seat:
            error = why_not_two(cell, tiles_in(cell))
        if error:
            raise in_seat(size // _TILES_IN_A_HAND + 1, error)
        previous = cell
        size += size_of(cell)


def _folds_among_seats(cell: Cell) -> bool:
    """Whether `fold` may be said of the hand before it, or be a seat, as in `24 33 15 06 fold`."""
    has_several_hands = len(tiles_in(cell)) > _TILES_IN_A_HAND
    return has_several_hands and any(token.kind is Kind.FOLDS for token in cell)


def _share_out_figures(groups: list[list[Token]]) -> None:
    """Give the numbers after the last of several hands to the hands, one each in turn."""
    playing = [group for group in groups if tiles_in(group)]
    last = groups[-1]
    figures = list(takewhile(lambda token: token.kind is Kind.NUMBER, reversed(last)))
    if len(playing) > 1 and figures and len(figures) % len(playing) == 0:
        del last[-len(figures) :]
        for group, figure in zip(cycle(playing), reversed(figures)):
            group.append(figure)


def _check_opening(group: Sequence[Token], *, may_be_named: bool) -> None:
    """Refuse a number that may be a hand which has lost a digit, and a word that may be a seat."""
    if not group:
        raise AduqError("empty-seat")
    first = group[0]
    if first.kind is Kind.WORD and not may_be_named and group[-1].kind in _WORDS_FOR_OUT:
        raise AduqError("may-be-out", text=excerpt(text_of(group)))
    if first.kind is Kind.NUMBER or (first.kind is Kind.WORD and not may_be_named):
        raise unreadable(first)
    for token in group:
        if token.kind is Kind.NUMBER and len(token.text) > 2:
            raise unreadable(token)


def as_one_seat(cells: Sequence[Cell]) -> Seat:
    """Read a row that holds one seat, however many cells that takes."""
    return read_seat(tuple(chain.from_iterable(cells)))
