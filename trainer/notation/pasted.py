"""One table from a pasted text, which is accepted only if exactly one table results."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice

from trainer.errors import AduqError
from trainer.notation.cells import InputLine, LineReader, check_table_size
from trainer.notation.layouts.misfit import DirectionError, MisfitError
from trainer.notation.layouts.seat_a_line import name_above_hand, seat_a_line
from trainer.notation.layouts.sheets import seat_a_column, seat_a_row
from trainer.notation.layouts.table_a_line import table_a_line
from trainer.notation.seats import Seating
from trainer.notation.tokens import Notation, notations_of, tiles_in, tokenize

MAX_LINES = 100  # Of one table, not counting blank ones.
MOST_LINES_READ = 10 * MAX_LINES

Input = str | AduqError
"""A line of input, or the reason why it could not be read."""

Layout = Callable[[Sequence[InputLine], Notation], Seating | None]

LAYOUTS: tuple[Layout, ...] = (
    seat_a_row,
    seat_a_column,
    table_a_line,
    seat_a_line,
    name_above_hand,
)
"""Every layout. If several give the same table, or fail at the same line, the first one speaks."""


def read_one_table(inputs: Iterable[Input], *, in_lesson: bool = False) -> Seating:
    """Read all the lines as one table, or refuse them with the line that is at fault."""
    lines = read_lines(inputs, in_lesson=in_lesson)
    notations = notations_of(cell for line in lines for cell in line.cells)
    try:
        return only_table(lines, notations)
    except MisfitError as misfit:
        raise misfit.refusal(one_table=True) from None


def is_one_table(inputs: Iterable[Input]) -> bool:
    """Whether some lines can be read as one table of two hands or more."""
    try:
        return read_one_table(inputs).table.contested
    except AduqError:
        return False


def read_lines(inputs: Iterable[Input], *, in_lesson: bool = False) -> list[InputLine]:
    """Cut a text's lines into cells. A text that is too long is refused before it has all come."""
    reader = LineReader()
    lines = []
    characters = 0
    for number, text in enumerate(islice(inputs, MOST_LINES_READ + 1), 1):
        try:
            if isinstance(text, AduqError):
                raise text
            line = reader.read(number, text)
        except AduqError as cause:
            raise AduqError("in-line", line=number, cause=cause) from None
        lines.append(line._replace(in_lesson=in_lesson))
        characters += len(line.text)
        check_table_size(characters)
    if len(lines) > MOST_LINES_READ or sum(bool(line.cells) for line in lines) > MAX_LINES:
        raise AduqError("many-lines", most=MAX_LINES)
    return lines


def only_table(lines: Sequence[InputLine], notations: Iterable[Notation]) -> Seating:
    """Ask every layout whether it fits, and return the one table that they give.

    With two tables, the text is refused. With none, the layout that got furthest says why.
    """
    fits: list[Seating] = []
    misfits: list[MisfitError] = []
    for notation in notations:
        for layout in LAYOUTS:
            try:
                if seating := layout(lines, notation):
                    fits.append(seating)
            except DirectionError:
                raise
            except MisfitError as misfit:
                misfits.append(misfit)
    if len({seating.seats for seating in fits}) > 1:
        first_with_tiles = next(line for line in lines if _has_tiles(line))
        raise DirectionError(first_with_tiles)
    if fits:
        return fits[0]
    if misfits:
        raise max(misfits, key=lambda misfit: misfit.line.number)
    for line in lines:
        if line.cells:
            raise MisfitError(line, AduqError("no-layout"))
    raise AduqError("nobody")


def _has_tiles(line: InputLine) -> bool:
    return any(tiles_in(tokenize(cell, Notation.ANY)) for cell in line.cells)
