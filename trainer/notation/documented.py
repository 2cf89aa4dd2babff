"""The nine examples of the written rules, in the order in which the course meets them.

Their second table deals [2|5] twice. It is the one impossible table that is let through, so that
the course can show it as printed.
"""

from functools import lru_cache

from trainer.game.tiles import HANDS, TILES, Hand, LoneTile, Table

EXAMPLES = {
    "hand-1": "[0|0] [0|4]",
    "hand-2": "[1|4] [0|2]",
    "hand-3": "[4|4] [0|2]",
    "hand-4": "[5|5] [5|6]",
    "table-2": "-; [4|4] [5|6]; -; [2|5] [3|6]; [1|5] [0|1]; -; [4|6] [6|6]; [2|5] [2|6]",
    "table-1": "[0|4] [4|5]; [3|6] [2|3]; [0|5] [3|3]; [1|5] [0|3]; "
    "[0|2] [5|6]; [1|6] [2|6]; [6|6] [1|3]; [0|0] [0|6]",
    "tie-1": "[2|4] [3|3]; [1|5] [0|6]",
    "tie-2": "[4|5] [5|5]; [0|3] [3|3]",
    "tie-3": "[2|4] [3|4]; [0|5] [3|5]",
}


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


def example_name(table: Table) -> str | None:
    """Return the name of the documented example that a table is, if it is written just so."""
    text = str(table)
    return next((name for name, example in EXAMPLES.items() if example == text), None)
