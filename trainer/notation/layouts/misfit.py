"""Why a layout does not fit."""

from collections.abc import Iterator
from contextlib import contextmanager

from trainer.errors import AduqError
from trainer.notation.cells import InputLine


class MisfitError(Exception):
    """A line does not fit a layout."""

    def __init__(self, line: InputLine, cause: AduqError) -> None:
        self.line = line
        self.cause = cause

    def refusal(self, *, one_table: bool) -> AduqError:
        """Quote the line, give the cause, and show a form that works."""
        code = "in-pasted-line" if one_table else "in-table-line"
        return AduqError(code, line=self.line.number, text=self.line.quoted, cause=self.cause)


class DirectionError(MisfitError):
    """The tiles make seats by columns, but nothing says that they do not by rows.

    This refuses the text, even if another layout fits it.
    """

    def __init__(self, line: InputLine) -> None:
        super().__init__(line, AduqError("rows-or-columns"))


@contextmanager
def at_line(line: InputLine) -> Iterator[None]:
    """Blame a line for any error within the block."""
    try:
        yield
    except AduqError as cause:
        raise MisfitError(line, cause) from None
