"""Finding the tables in a run of lines, such as a file, a paste or what a user types."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from trainer.errors import AduqError
from trainer.notation.cells import Kind, respell, split_cells
from trainer.notation.rows import Row, cells_of, is_divider, is_numbered, is_title, skipped
from trainer.notation.tables import MAX_LINES, Seating, is_crowded, read_lines, read_table_row

Line = str | AduqError
"""A line of input, or the reason why it could not be read."""


def read_one_table(lines: Iterable[Line]) -> Seating:
    """Read all the lines as one table."""
    texts = []
    for number, line in enumerate(islice(lines, 10 * MAX_LINES + 1), 1):
        if isinstance(line, AduqError):
            raise AduqError("in-line", line=number, cause=line)
        if number > 10 * MAX_LINES:
            raise AduqError("many-lines", most=MAX_LINES)
        texts.append(respell(line))
    if not texts:
        raise AduqError("nobody")
    return read_lines([*texts, ""])  # Even one line is then a seat, whose name needs no colon.


def read_tables(
    lines: Iterable[Line], tell: Callable[[AduqError], None]
) -> Iterator[Seating | AduqError]:
    """Yield a table, or what is wrong with it, for each line or each run of `Seat N:` lines."""
    heading: Row = ()
    run: list[tuple[int, str]] = []  # Each line with its seat.
    started, named_hands = False, 0  # The latter counts lines in a row that are one named hand.
    for number, line in enumerate(chain(lines, [""]), 1):
        row = split_cells(line := respell(line)) if isinstance(line, str) else []
        seat, seats = _lone_seat(row), [each for each, _ in run]
        # A seat that comes again starts a table, unless the order leaves it unclear where.
        if run and (not seat or seat == seats[0] or (seat in seats and seats == sorted(seats))):
            yield _checked(number - len(run), read_lines, [*(text for _, text in run), ""])
            run = []
        if isinstance(line, AduqError):
            yield AduqError("in-line", line=number, cause=line)
        elif seat:
            run = [*run[:MAX_LINES], (seat, line)]
        elif not row or is_divider(line) or (is_title(row) and is_numbered(row)):
            continue
        elif not started and is_title(row) and re.search(r"[;,\t]", line):
            heading = row
            tell(skipped(number, line))
        else:
            found, started = _checked(number, read_table_row, row, heading), True
            yield found
            is_named_hand = isinstance(found, Seating) and len(found.seats) == len(found.names) == 1
            if (named_hands := named_hands + 1 if is_named_hand else 0) == 2:
                tell(AduqError("try-one-table"))


def _checked(number: int, read: Callable[..., Seating], *what: object) -> Seating | AduqError:
    try:
        seating = read(*what)
        _ = seating.table  # Making it checks that one set could deal it.
    except AduqError as cause:
        return AduqError("in-line", line=number, cause=cause)
    return seating


def _lone_seat(row: Row) -> int | None:
    """Return the seat's number if a row is one `Seat N:` and no other seat."""
    with suppress(AduqError):
        if row and ":" in row[0] and not is_crowded(cells := cells_of(row)):
            for token in cells[0][:1] if cells else ():
                return int(re.sub(r"\D", "", token.text)) if token.kind is Kind.SEAT else None
    return None
