"""What the headings of a sheet's columns say."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache

from trainer.notation import words
from trainer.notation.cells import InputLine
from trainer.notation.tokens import YEAR, Notation, tokenize
from trainer.notation.unused import loose_tiles


class Role(Enum):
    """What a column holds, going by its heading alone."""

    TILES = auto()  # `Hand`, `Tile 1`, `Kartu kiri`: a seat a row.
    SEAT = auto()  # `Seat 2`, `Hand 2`, `Player 1 tile 2`: a seat a column.
    WHO = auto()  # `Name`, `Seat`, `Pemain`: a seat's name or its number.
    TOTAL = auto()  # `Total`, `Nilai kartu`, `Total Ani`.
    PLAYS = auto()  # `Folded`, `Ikut`: a yes or a no, which we cannot tell the sense of.
    ASIDE = auto()  # `Bet`, `Date`, `Pemenang`.
    OTHER = auto()  # Perhaps somebody's name.


@lru_cache(maxsize=256)
def role_of(heading: str) -> Role:
    """Tell what a heading says of its column.

    >>> [role_of(heading).name for heading in ("Kartu 1", "Seat 1", "Seat", "Bet", "Kartu Ani")]
    ['TILES', 'SEAT', 'WHO', 'ASIDE', 'OTHER']
    """
    has_seat = words.mentions(heading, "seat")
    has_tile = words.mentions(heading, "tile", "hand")
    has_place = words.mentions(heading, "tile-place")
    has_number = any(map(str.isdecimal, heading))
    if words.is_only(heading, "tile", "hand", "tile-place", "seat", "held"):
        is_numbered_hand = has_number and words.mentions(heading, "hand")
        if is_numbered_hand or (has_seat and (has_number or has_place)):
            return Role.SEAT
        if (has_tile or has_place) and len(heading) > 1:  # `K1` is a tile, but `K` may be anyone.
            return Role.TILES
    is_about_who = has_seat or words.mentions(heading, "name")
    if is_about_who and words.is_only(heading, "seat", "name", "number-sign", "tile-place"):
        return Role.WHO
    if words.is_only(heading, "plays", "folds", "sits-out"):
        return Role.PLAYS
    if words.mentions(heading, "aside", "deal"):
        return Role.ASIDE
    return Role.TOTAL if words.mentions(heading, "pip-total") else Role.OTHER


def roles_of(headings: Sequence[str]) -> list[Role]:
    """Tell what each of a sheet's headings says.

    Beside a column of names, `High card` and `Low card` are tiles. Alone, they could be two seats,
    as `Kartu Ani` and `Kartu Budi` are.
    """
    roles = [role_of(heading) for heading in headings]
    if Role.WHO not in roles or Role.TILES in roles:
        return roles
    return [
        Role.TILES if role is Role.OTHER and words.mentions(heading, "tile", "hand") else role
        for heading, role in zip(headings, roles, strict=True)
    ]


def seat_number(heading: str) -> int | None:
    """Return N if a heading is just `Seat N`."""
    numbers = re.findall(r"\d{1,3}", heading)
    is_seat = len(numbers) == 1 and words.is_only(heading, "seat")
    return int(numbers[0]) if is_seat else None


def as_heading(line: InputLine) -> InputLine | None:
    """Return a line cut into the headings of two columns or more, if it can be that."""
    heading = line.by_gaps()
    cells = list(heading.cells)
    if list(map(role_of, cells)).count(Role.SEAT) > 1:  # Beside seats, `Bet 10` holds no tile.
        cells = [cell for cell in cells if role_of(cell) is not Role.ASIDE]
    tokens = [token for cell in cells for token in tokenize(cell, Notation.PAIRS)]
    has_tile = any(token.is_tile for token in tokens)
    if len(heading.cells) < 2 or has_tile:
        return None
    text = YEAR.sub("", " & ".join(cells))
    may_hold_hand = len(loose_tiles(text, (), Notation.MARKED)) > 1
    return None if may_hold_hand else heading


def heads_tiles(line: InputLine) -> bool:
    """Whether a line is a heading with a column of tiles, such as `Name,Hand`."""
    heading = as_heading(line)
    return heading is not None and Role.TILES in roles_of(heading.cells)


def names_columns(heading: InputLine) -> bool:
    """Whether a heading says which columns hold tiles, so that it cannot be taken for a title."""
    roles = roles_of(heading.cells)
    return Role.TILES in roles or roles.count(Role.SEAT) > 1


def are_one_hands_tiles(headings: Sequence[str]) -> bool:
    """Whether some columns, of one tile each, are headed as the two tiles of each hand in turn.

    Two headings of one hand differ only by a number or a place, or the second is blank.

    >>> are_one_hands_tiles(["Ani 1", "Ani 2", "Budi", ""])
    True
    >>> are_one_hands_tiles(["Kartu Ani", "Kartu Budi"]), are_one_hands_tiles(["P1", "P2"])
    (False, False)
    """
    stems = [words.other_words(heading, "tile", "tile-place") for heading in headings]
    are_numbered_seats = len(set(map(tuple, stems))) == 1 and not all(
        words.mentions(heading, "tile", "tile-place") or not heading for heading in headings
    )
    pairs = zip(stems[::2], stems[1::2], headings[1::2], strict=False)
    are_paired = all(one == other or not second for one, other, second in pairs)
    return are_paired and not are_numbered_seats
