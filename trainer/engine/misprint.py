"""The one impossible table that is let through.

The written rules deal [2|5] twice in their second example, and the course shows it as printed.
"""

from collections.abc import Iterable

from trainer.engine.notation import parse_seats
from trainer.engine.tiles import Table


class _Unchecked(Table):
    def __post_init__(self) -> None:
        pass


MISPRINT: Table = _Unchecked(parse_seats("-; 4|4 5|6; -; 2|5 3|6; 1|5 0|1; -; 4|6 6|6; 2|5 2|6"))


def parse_table_or_misprint(text: str | Iterable[str]) -> Table:
    seats = parse_seats(text)
    return MISPRINT if seats == MISPRINT.seats else Table(seats)
