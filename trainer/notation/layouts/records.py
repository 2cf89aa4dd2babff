"""A sheet's headings, and the records under them, of which each is one seat."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from trainer.errors import AduqError
from trainer.game.tiles import MAX_TOTAL
from trainer.language.spelling import means
from trainer.notation import words
from trainer.notation.headings import Role, roles_of, seat_number
from trainer.notation.playing import Meaning, meaning_of, speaks_of_sitting_out
from trainer.notation.rows import size_of
from trainer.notation.seats import Seat, check_sum, in_seat, read_seat, seat_name
from trainer.notation.tokens import Cell, Kind, Notation, as_holding, tiles_in, tokenize
from trainer.notation.unused import ASIDES, check_unused_cells

_POSSIBLE_TOTALS = {str(total) for total in range(MAX_TOTAL + 1)}

Record = Sequence[str]
"""The cells of one seat, in the order of the headings."""


class Sheet:
    """Reads each record as its headings say. Only a column that is headed so gives a tile."""

    def __init__(
        self, headings: Sequence[str], records: Sequence[Record], *, in_lesson: bool
    ) -> None:
        self._in_lesson = in_lesson
        width = max(map(len, [headings, *records]))
        self._headings = [*headings, *[""] * (width - len(headings))]
        self._roles = roles_of(self._headings)
        if not self._headings[0] and Role.WHO not in self._roles:
            self._roles[0] = Role.WHO  # The corner of a sheet is often left blank.
        headed_so = self._columns(Role.TILES)
        # `Hand` or `Left` may also head a number, beside the column that has the tiles.
        self._tile_columns = (
            _with_tiles(headed_so, records, Notation.MARKED)
            or _with_tiles(headed_so, records, Notation.ANY)
            or headed_so
        )
        self._filled: defaultdict[int, list[str]] = defaultdict(list)  # The texts of each column.
        self._used = {*self._tile_columns, *self._columns(Role.WHO), *self._columns(Role.PLAYS)}

    def _columns(self, role: Role) -> list[int]:
        return [column for column, each in enumerate(self._roles) if each is role]

    def _holding(self, record: Record) -> list[Cell]:
        return [tile_tokens(cell_at(record, column)) for column in self._tile_columns]

    def is_footer(self, record: Record) -> bool:
        """Whether a record is a note, such as `Total,,15000` or `Winner: Ani`, and not a seat."""
        texts = [text for text in record if text]
        names = [cell_at(record, column) for column in self._columns(Role.WHO)]
        tokens = list(chain.from_iterable(self._holding(record)))
        size = size_of(tokens)
        opening = next(filter(None, [*names, *texts] if size else texts), "")
        if words.is_only(opening, *ASIDES) and not any(map(str.isdecimal, opening)):
            return True
        numbers = {token.text for token in tokens if token.is_tile}
        if len(texts) == 1 and len(numbers) == 1 and tokens[-1].is_bare:
            return True  # A number on a line of its own only happens to stand under the tiles.
        if len(texts) == 1 and not size:  # A lone word may be the name of a seat with no hand.
            return len(opening.split()) > 1
        return words.opens_with(opening, *ASIDES) and size < 2

    def read(self, record: Record, place: int) -> Seat:
        """Read one seat, which is the sheet's so-manyth."""
        for column, text in enumerate(record):
            if text:
                self._filled[column].append(text)
        try:
            seat = Seat(None) if self._is_out(record) else self._read_holding(record)
            for column in self._columns(Role.WHO):
                seat = with_name_or_number(seat, self._headings[column], cell_at(record, column))
            self._check_totals(record, seat)
        except AduqError as cause:
            raise in_seat(place, cause) from None
        return seat

    @property
    def _unused_columns(self) -> list[int]:
        return sorted(self._filled.keys() - self._used)

    @property
    def unused(self) -> list[str]:
        """The heading, or else a text, of each column that held something which was not used."""
        columns = self._unused_columns
        return [self._headings[column] or self._filled[column][-1] for column in columns]

    def check_others(self, seats: Sequence[Seat]) -> None:
        """Refuse a hand in a column that is not used, unless its heading explains it."""
        for column in self._unused_columns:
            if self._roles[column] is Role.OTHER:
                check_unused_cells(self._filled[column], seats)

    def _read_holding(self, record: Record) -> Seat:
        cells = self._holding(record)
        tokens = tuple(chain.from_iterable(cells))
        has_dash_cell = any(len(cell) == 1 and cell[0].kind is Kind.DASH for cell in cells)
        if has_dash_cell and len(tiles_in(tokens)) == 2:
            raise AduqError("several-seats")
        return read_seat(tokens)._replace(bullet=None, digits="")

    def _is_out(self, record: Record) -> bool:
        """Whether another column says that a seat does not play. If it may, that is refused."""
        for column, text in enumerate(record):
            role = self._roles[column]
            if not text or column in self._tile_columns or role is Role.WHO:
                continue
            heading = self._headings[column]
            is_blank = means(text, "no-hand")  # Such as `N/A`.
            meaning = Meaning.NOTHING if is_blank else meaning_of(text)
            if meaning is Meaning.OUT:
                self._used.add(column)
                return True
            if role is Role.PLAYS:
                if _is_yes(heading, text) == speaks_of_sitting_out(heading):
                    return True
                continue
            may_be_yes = speaks_of_sitting_out(heading) and means(text, "yes")
            if (meaning is Meaning.MAY_BE_OUT or may_be_yes) and not self._in_lesson:
                raise AduqError("may-be-out", text=f"{heading}: {text}")
        return False

    def _check_totals(self, record: Record, seat: Seat) -> None:
        for column in self._columns(Role.TOTAL):
            text = cell_at(record, column)
            is_of_pips = words.is_only(self._headings[column], "pip-total", "tile", "hand")
            if seat.hand and is_of_pips and text in _POSSIBLE_TOTALS:
                check_sum(text, list(seat.hand))
                self._used.add(column)


def _with_tiles(columns: list[int], records: Sequence[Record], notation: Notation) -> list[int]:
    """Return those of some columns in which any record has a tile."""
    return [
        column
        for column in columns
        if any(tiles_in(tokenize(cell_at(record, column), notation)) for record in records)
    ]


def _is_yes(heading: str, text: str) -> bool:
    """Read a cell under `Folded` or `Plays`, and refuse one that is neither a yes nor a no."""
    if means(text, "yes") or means(text, "true"):
        return True
    if means(text, "no") or means(text, "false"):
        return False
    raise AduqError("may-be-out", text=f"{heading}: {text}")


def cell_at(record: Record, column: int) -> str:
    return record[column] if column < len(record) else ""


def tile_tokens(text: str) -> Cell:
    """Read a cell under a heading of tiles, which is evidence enough for any notation."""
    return as_holding(tokenize(text, Notation.ANY))


def with_name_or_number(seat: Seat, heading: str, text: str) -> Seat:
    """Take what a column that is headed `Seat` or `Name` says of a seat."""
    digits = text.rstrip(".")
    if digits.isdecimal():
        is_seat_number = words.mentions(heading, "seat") and len(digits) <= 2
        return seat._replace(number=int(digits)) if is_seat_number else seat
    if (number := seat_number(text)) is not None:
        return seat._replace(number=number, number_text=text)
    if seat.name and not words.mentions(heading, "name"):
        return seat  # In `Name,Seat`, the second may be only `North`.
    return seat._replace(name=seat_name(text), has_label=True)
