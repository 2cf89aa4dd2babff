"""Many tables from a run of lines, such as a file or what a user types: a table a line."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain

from trainer.errors import AduqError
from trainer.notation import words
from trainer.notation.cells import InputLine, LineReader, check_table_size
from trainer.notation.headings import Role, as_heading, names_columns, role_of
from trainer.notation.layouts.margins import (
    is_about_the_deal,
    may_be_left,
    skipped_heading,
    unused_line,
)
from trainer.notation.layouts.misfit import MisfitError, at_line
from trainer.notation.layouts.seat_a_line import seat_a_line
from trainer.notation.layouts.table_a_line import TableRow, read_table_row, unused_columns
from trainer.notation.pasted import MAX_LINES, Input
from trainer.notation.playing import as_played
from trainer.notation.rows import has_several_seats, size_of, tokenize_row
from trainer.notation.seats import Seating, seated
from trainer.notation.tokens import Kind, Notation, Token, notations_of, tokenize
from trainer.notation.unused import check_beside_seats

Result = Seating | AduqError


def read_tables(inputs: Iterable[Input], tell: Callable[[AduqError], None]) -> Iterator[Result]:
    """Yield a table, or what is wrong with it, for each line or each run of `Seat N:` lines.

    `tell` is given a remark on each line and each column that is not used.

    >>> text = ["24 33; 15 06", "Seat 1: 0-4 4-5", "Seat 3: 3-6 2-3"]
    >>> [str(seating.table) for seating in read_tables(text, print)]
    ['[2|4] [3|3]; [1|5] [0|6]', '[0|4] [4|5]; -; [3|6] [2|3]']
    """
    stream = _Stream(tell)
    for number, text in enumerate(inputs, 1):
        yield from stream.read(number, text)
    yield from stream.end_run()


class _Stream:
    """What has to be remembered from one line to the next."""

    def __init__(self, tell: Callable[[AduqError], None]) -> None:
        self._tell = tell
        self._reader = LineReader()
        self._heading: InputLine | None = None
        self._sure_heading: InputLine | None = None  # The last to name columns, or to be used.
        self._has_started = False  # Whether a table has been read.
        self._named_columns: set[str] = set()  # The unused ones that the user has been told of.
        self._run: list[InputLine] = []  # The `Seat N:` lines of a table that is not yet whole,
        self._run_seats: list[int] = []  # and their numbers.

    def read(self, number: int, text: Input) -> Iterator[Result]:
        try:
            if isinstance(text, AduqError):
                raise text
            line = self._reader.read(number, text)
        except AduqError as cause:
            yield from self.end_run()
            yield AduqError("in-line", line=number, cause=cause)
            return
        seat = _lone_seat(line)
        if seat is None or self._starts_another_table(seat):
            yield from self.end_run()
        if seat is None:
            if self._holds_a_table(line):
                yield self._checked(lambda: self._read_line(line))
        elif len(self._run) < MAX_LINES:
            self._run.append(line)
            self._run_seats.append(seat)

    def end_run(self) -> Iterator[Result]:
        """Yield the table of any `Seat N:` lines that have been read."""
        if self._run:
            run = self._run
            self._run = []
            self._run_seats = []
            yield self._checked(lambda: _read_run(run))

    def _starts_another_table(self, seat: int) -> bool:
        """Whether a seat comes again, in an order that leaves no doubt where its table begins."""
        seats = self._run_seats
        return seat in seats[:1] or (seat in seats and seats == sorted(seats))

    def _holds_a_table(self, line: InputLine) -> bool:
        """Whether a line is to be judged. If it is a heading or a note, the user is told."""
        tokens = list(_tokens(line))
        if not tokens:
            return len(line.cells) > 1
        heading = as_heading(line) if any(map(str.isalpha, line.text)) else None
        if heading and names_columns(heading):
            self._sure_heading = heading
            self._start_under(heading, line)
            return False
        if not _is_like_seats(line):
            if tokens[0].kind is Kind.DEAL or tokens[-1].kind is Kind.DEAL:
                return False  # A title such as `Deal 3 of 10` only parts two tables.
            if line.text.startswith("sep=") or (heading and self._is_heading(heading)):
                self._start_under(heading, line)
                return False
        if self._is_note(line):
            self._tell(unused_line(line))
            return False
        return True

    def _start_under(self, heading: InputLine | None, line: InputLine) -> None:
        self._heading = heading
        self._tell(skipped_heading(line))

    def _is_heading(self, line: InputLine) -> bool:
        """Whether a line of words is a heading. Among tables, it may be a note or a spoilt row.

        There `Ani,Budi,Bet` is a heading, but not `Winner,Ani` or `N/A,N/A`. Mere names are one
        only if they would replace none, as `Cancelled,Redeal` looks just like them.
        """
        if not self._has_started:
            return True
        cells = [cell for cell in line.cells if cell]
        is_note = len(cells) == 2 and self._is_note(line)
        if is_note or len(set(cells)) < len(cells):
            return False
        has_known_column = any(role_of(cell) is not Role.OTHER for cell in cells)
        are_names = all(cell[0].isupper() for cell in cells)
        return has_known_column or (are_names and not self._heading)

    def _heading_over(self, line: InputLine) -> InputLine | None:
        """Return the latest heading, unless a row has more cells than that has columns."""
        latest = self._heading
        is_too_narrow = latest is not None and len(line.under(latest)) > len(latest.cells)
        return self._sure_heading if is_too_narrow and self._sure_heading else latest

    def _is_note(self, line: InputLine) -> bool:
        """Whether a line is such as `Pot: 5000` or, before the first table, a title with a date."""
        is_title = not self._has_started and is_about_the_deal(line)
        if not is_title and not words.opens_with(line.text, "aside"):
            return False
        return may_be_left(line, (), Notation.ANY)

    def _read_line(self, line: InputLine) -> Seating:
        with at_line(line):
            heading = self._heading_over(line)
            row = _only_reading(line, heading)
            if new := [name for name in row.unused_columns if name not in self._named_columns]:
                self._named_columns.update(new)
                self._tell(*unused_columns(new))
            seating = seated([as_played(seat) for seat in row.seats])
            seating.table  # noqa: B018 (making it checks that one set could deal it)
        self._sure_heading = heading
        return seating

    def _checked(self, read: Callable[[], Seating]) -> Result:
        try:
            seating = read()
        except MisfitError as misfit:
            return misfit.refusal(one_table=False)
        self._has_started = True
        for remark in seating.remarks:
            self._tell(remark)
        return seating


def _tokens(line: InputLine) -> Iterator[Token]:
    return chain.from_iterable(tokenize(cell, Notation.ANY) for cell in line.cells)


def _is_like_seats(line: InputLine) -> bool:
    """Whether a line has something of a hand, or says in every cell that a seat sits out."""
    cells = [tokenize(cell, Notation.ANY) for cell in line.cells if cell]
    return all(map(size_of, cells)) or any(map(_is_like_a_tile, _tokens(line)))


def _is_like_a_tile(token: Token) -> bool:
    """Whether a token is a tile, or may be what is left of one."""
    is_long_number = token.kind is Kind.NUMBER and len(token.text) > 1
    is_spoilt = token.kind is Kind.GARBLED or token.may_be_spoilt_tile
    return token.is_tile or is_long_number or is_spoilt


def _lone_seat(line: InputLine) -> int | None:
    """Return the seat's number if a line is one `Seat N:` and no other seat."""
    if not line.cells or ":" not in line.cells[0]:
        return None
    cells = tokenize_row(line.cells, Notation.ANY)
    if not cells or not cells[0] or cells[0][0].kind is not Kind.SEAT or has_several_seats(cells):
        return None
    return int("".join(filter(str.isdecimal, cells[0][0].text)))


def _read_run(run: list[InputLine]) -> Seating:
    """Read some `Seat N:` lines. Each says that it is a seat, so their notations may differ."""
    with at_line(run[0]):
        check_table_size(sum(len(line.text) for line in run))
    seating = seat_a_line(run, Notation.ANY)
    with at_line(run[0]):
        if not seating:
            raise AduqError("nobody")
        seating.table  # noqa: B018 (making it checks that one set could deal it)
    return seating


def _only_reading(line: InputLine, heading: InputLine | None) -> TableRow:
    """Read a line in each notation that it may be in, and return the one table that results."""
    *others, last = notations_of(line.cells)
    rows = []
    for notation in others:
        with suppress(AduqError):
            rows.append(_checked_row(line, heading, notation))
    try:
        row = _checked_row(line, heading, last)
    except AduqError:
        if not rows:
            raise
        return rows[0]
    if rows and rows[0].seats != row.seats:
        raise AduqError("mixed-notation", text=line.quoted)
    return row


def _checked_row(line: InputLine, heading: InputLine | None, notation: Notation) -> TableRow:
    row = read_table_row(line, heading, notation)
    check_beside_seats(row.seats, row.seats, notation)
    return row
