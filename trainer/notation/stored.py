"""Tables as the log keeps them, which is as `str` writes them.

The written rules' second table deals [2|5] twice. It is the one impossible table that is let
through, so that the course can show it as printed.
"""

from functools import lru_cache

from trainer.game.examples import EXAMPLES
from trainer.game.tiles import HANDS, TILES, Hand, LoneTile, Table


class _Unchecked(Table):
    """A table that may hold a tile twice."""

    def __post_init__(self) -> None:
        pass


_LONE_TILES = {str(tile): LoneTile(tile) for tile in TILES}
_TILES = {str(tile): tile for tile in TILES}


def _seats(text: str) -> tuple[Hand | None, ...]:
    return tuple(_seat(seat.strip()) for seat in text.split(";"))


@lru_cache(maxsize=2 * len(HANDS))
def _seat(text: str) -> Hand | None:
    """Read one seat. Only one that `str` did not write needs the table reader to be loaded."""
    if text == "-":
        return None
    first, _, second = text.partition(" ")
    if first in _TILES and second in _TILES:
        return Hand(_TILES[first], _TILES[second])
    from trainer.notation.parse import parse_hand

    return parse_hand(text)


MISPRINT: Table = _Unchecked(_seats(EXAMPLES["table-2"]))


def table_or_misprint(seats: tuple[Hand | None, ...]) -> Table:
    return MISPRINT if seats == MISPRINT.seats else Table(seats)


@lru_cache(maxsize=8)  # A deal's answers come in a row.
def stored_table(text: str) -> Table:
    """Read what `str` made of a table. That takes a fraction of the time of `parse_table`."""
    return _LONE_TILES.get(text) or table_or_misprint(_seats(text))
