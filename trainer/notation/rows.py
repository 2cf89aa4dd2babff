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
    why_no_hand,
    why_not_two,
)
from trainer.notation.tokens import (
    WORDS_FOR_OUT,
    Cell,
    Kind,
    Notation,
    Token,
    as_holding,
    as_mere_words,
    tiles_in,
    tokenize,
)

_TILES_IN_A_HAND = 2
_NAMING = (Kind.WORD, Kind.SEAT)  # What a name with no colon is made of.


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
    cells = _with_totals_as_numbers(cells)
    return _with_empty_seats(_with_names_as_words(cells))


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


def _with_empty_seats(cells: list[Cell]) -> list[Cell]:
    """Take the `empty` of `24 33; empty; 15 06` for a seat, if every other cell is one."""
    seats = [as_holding(cell) for cell in cells]
    hand_count = sum(bool(tiles_in(cell)) for cell in cells)
    are_all_seats = all(size_of(cell) == _TILES_IN_A_HAND for cell in seats)
    return seats if are_all_seats and hand_count > 1 else cells


def _with_names_as_words(cells: list[Cell]) -> list[Cell]:
    """Take a cell such as `Budi folded` for the name of the hand in the next, and not for a seat.

    It is so if the row has only that hand, or if other names have cells of their own.
    """
    if not any(token.kind in WORDS_FOR_OUT for cell in cells for token in cell):
        return cells
    has_one_hand = len(tiles_in(chain.from_iterable(cells))) == _TILES_IN_A_HAND
    has_lone_name = any(cell and cell[0].kind in _NAMING and not size_of(cell) for cell in cells)
    if not has_one_hand and not has_lone_name:
        return cells
    return [
        as_mere_words(cell) if _may_name(cell, following) else cell
        for cell, following in zip(cells, [*cells[1:], ()], strict=True)
    ]


def _may_name(cell: Cell, following: Cell) -> bool:
    """Whether a cell is several words with no colon and no tile, and the next opens with a tile."""
    is_words = len(cell) > 1 and all(token.kind in _NAMING or token.is_absence for token in cell)
    return is_words and bool(following) and following[0].is_tile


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
            size += size_of([token])
    return seats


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
    """Refuse the first cell that leaves it in doubt where one seat ends and the next begins.

    | row                 | doubt                                                   |
    | `,24 33,15 06`      | an empty cell may be a seat, or a stray separator       |
    | `24 33; - 15 06`    | the dash may be a seat, or a bullet                     |
    | `24,33,-,-,15,06`   | the dashes may be one seat or two                       |
    | `24 33 15 06 fold`  | the word may be a seat, or be said of the hand before it |
    | `24 33,15,06`       | one hand has a cell, and the other has two              |
    """
    is_a_tile_a_cell = max((len(tiles_in(cell)) for cell in cells), default=0) == 1
    previous: Cell = ()
    size = 0
    for cell in cells:
        check_figures(cell)
        error = None
        opens_with_dash = bool(cell) and cell[0].kind is Kind.DASH
        if not cell:
            error = AduqError("empty-seat")
        elif _lacks_its_hand(previous, cell):
            error = why_no_hand(previous)
        elif faulty := [token for token in cell if token.kind in (Kind.GARBLED, Kind.STAMP)]:
            error = unreadable(faulty[0])
        elif opens_with_dash and (len(cell) > 1 or (is_a_tile_a_cell and cell == previous)):
            error = AduqError("dash-ambiguous")
        elif has_unlabelled_seat and _folds_among_seats(cell):
            fold = next(token for token in cell if token.kind is Kind.FOLDS)
            error = AduqError("may-be-out", text=fold.quoted)
        elif len(tiles_in(cell)) % 2 and not is_a_tile_a_cell and has_unlabelled_seat:
            error = why_not_two(cell, tiles_in(cell))
        if error:
            raise in_seat(size // _TILES_IN_A_HAND + 1, error)
        previous = cell
        size += size_of(cell)


def _lacks_its_hand(cell: Cell, following: Cell) -> bool:
    """Whether a label, as in `Cici: asleep`, has no hand before the next label."""
    opens_with_label = bool(cell) and cell[0].kind in (Kind.LABEL, Kind.SEAT)
    is_next_seat = opens_with_label and following[0].kind is cell[0].kind
    return is_next_seat and not size_of(cell)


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
    if group[-1].kind in WORDS_FOR_OUT and len(group) > 2 and group[-2].kind is Kind.DASH:
        may_be_named = True  # In `Spike - out`, the dash shows where the name ends.
    if first.kind is Kind.WORD and not may_be_named and group[-1].kind in WORDS_FOR_OUT:
        raise AduqError("may-be-out", text=excerpt(text_of(group)))
    if first.kind is Kind.NUMBER or (first.kind is Kind.WORD and not may_be_named):
        raise unreadable(first, is_whole_hand=True)
    for token in group:
        if token.kind is Kind.NUMBER and len(token.text) > 2:
            raise unreadable(token)


def as_one_seat(cells: Sequence[Cell]) -> Seat:
    """Read a row that holds one seat, however many cells that takes."""
    return read_seat(tuple(chain.from_iterable(cells)))
