"""The layouts that go down the page: a seat a line, and a name above each hand."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, zip_longest

from trainer.errors import AduqError
from trainer.notation import words
from trainer.notation.cells import UNCUT, InputLine, is_time
from trainer.notation.headings import as_heading, names_columns
from trainer.notation.layouts.finish import Found, finish
from trainer.notation.layouts.margins import is_about_the_deal, may_be_left, misfit_of
from trainer.notation.layouts.misfit import DirectionError, MisfitError, at_line
from trainer.notation.plain import names_one_tile
from trainer.notation.rows import has_several_seats, size_of, tokenize_row
from trainer.notation.seats import (
    Seat,
    Seating,
    check_name,
    in_seat,
    may_be_figure,
    name_of,
    read_seat,
    text_of,
)
from trainer.notation.tokens import Cell, Kind, Notation, Token, tiles_in, tokenize
from trainer.notation.unused import ASIDES

_MOST_LINES_OF_A_SEAT = 3  # A name, and a tile on each of two lines.


def seat_a_line(lines: Sequence[InputLine], notation: Notation) -> Seating | None:
    """Each line is one seat, with or without a name. Titles may come first, and notes last.

    >>> from trainer.notation.pasted import read_one_table
    >>> text = ["Arisan 2026", "1. Ani 2-4 3-3", "2. Budi fold", "3. Cici: 1-5 0-6", "Pot: 5000"]
    >>> print(read_one_table(text).table)
    [2|4] [3|3]; -; [1|5] [0|6]
    """
    lines = [line for line in lines if not line.is_divider]
    if _has_heading(lines):
        return None
    places = [place for place, line in enumerate(lines) if _is_seat(line, notation)]
    if not places:
        for line in lines:
            if line.cells and not may_be_left(line, (), notation):
                raise misfit_of(line, notation, place=1)  # It says what the line lacks.
        return None
    above = lines[: places[0]]
    body = lines[places[0] : places[-1] + 1]
    below = lines[places[-1] + 1 :]
    found: list[Found] = []
    for line in body:
        if not line.is_blank:
            found.append(Found(_read_among_seats(line, notation, place=len(found) + 1), line))
    _check_unlabelled_seats(found, body)
    if not _has_hand(found):
        return None
    seating = finish(found, above, below, notation)
    _check_direction(found, above)
    return seating


def name_above_hand(lines: Sequence[InputLine], notation: Notation) -> Seating | None:
    """Each seat takes a few lines: its name, as a chat gives it, and then its hand or its tiles.

    With a tile on every line, the seats need no names.

    >>> from trainer.notation.pasted import read_one_table
    >>> text = ["Ani, [23/04/2025 21:35]", "2-4 3-3", "", "Budi - Today at 21:36", "1-5", "0-6"]
    >>> seating = read_one_table(text)
    >>> print(seating.table, seating.names)
    [2|4] [3|3]; [1|5] [0|6] {1: 'Ani', 2: 'Budi'}
    """
    lines = _without_times([line for line in lines if line.cells], notation)
    if _has_heading(lines):
        return None
    blocks = list(_blocks(lines, notation))
    if all(len(block) == 1 for seat, block in blocks if seat.hand):
        return None  # A line over a dash may be only a title.
    first = lines.index(blocks[0][1][0])
    _check_dashes(lines[first : lines.index(blocks[-1][1][-1]) + 1])
    end = first
    for place, (_, block) in enumerate(blocks, 1):
        if block[0] != lines[end]:
            _read_among_seats(lines[end], notation, place)
            raise MisfitError(lines[end], AduqError("not-a-seat"))
        end += len(block)
    found = [Found(seat, block[-1]) for seat, block in blocks]
    are_lone_tiles = all(
        len(line.cells) == 1 and _is_unnamed(seat) for seat, block in blocks for line in block
    )
    for seat, block in blocks:
        # With a name missing, the names may stand under their hands, and not above them.
        if _is_unnamed(seat) and (not are_lone_tiles or (seat.hand and len(block) == 1)):
            raise MisfitError(block[0], AduqError("no-name"))
    return finish(found, lines[:first], lines[end:], notation) if _has_hand(found) else None


def _without_times(lines: Sequence[InputLine], notation: Notation) -> list[InputLine]:
    """Drop a chat's time that stands between a name and its hand, and the dash that leads to it.

    >>> from trainer.notation.pasted import read_lines
    >>> lines = read_lines(["Ani", " - ", "8:28 PM", "2-4 3-3", "Budi -", "8:29 PM", "-"])
    >>> [line.cells for line in _without_times(lines, Notation.MARKED)]
    [('Ani',), ('2-4 3-3',), ('Budi',), ('-',)]
    """
    kept: list[InputLine] = []
    for line, below in zip_longest(lines, lines[1:]):
        if not (kept and below and is_time(line.text) and _opens_with_hand(below, notation)):
            kept.append(line)
            continue
        above = kept.pop()
        if name := above.cells[-1].rstrip(" -\u00b7"):
            kept.append(above._replace(cells=(*above.cells[:-1], name)))
    return kept


def _opens_with_hand(line: InputLine, notation: Notation) -> bool:
    """Whether a line has a tile, or a sign of sitting out, before any name."""
    tokens = [token for token in tokenize(line.cells[0], notation) if not _labels_tiles(token)]
    return size_of(tokens[:1]) > 0


def _check_dashes(lines: Sequence[InputLine]) -> None:
    """In a chat, refuse a dash under a name that has no time. The next line may be its time."""
    if not any(map(_speaks_of_time, lines[1:])):
        return
    for name, dash, below in zip(lines, lines[1:], lines[2:], strict=False):
        if dash.cells == ("-",) and not _speaks_of_time(name):
            raise MisfitError(below, AduqError("not-a-seat"))


def _speaks_of_time(line: InputLine) -> bool:
    """Whether a line has a date, a time, a word such as `Yesterday`, or an age such as `5m`."""
    has_stamp = any(token.kind is Kind.STAMP for token in tokenize(line.text, Notation.MARKED))
    is_age = bool(re.fullmatch(r"\d\d? ?[^\W\d]+", line.text.strip()))
    return has_stamp or is_age or words.mentions(line.text, "day")


def _blocks(
    lines: Sequence[InputLine], notation: Notation
) -> Iterator[tuple[Seat, Sequence[InputLine]]]:
    """Yield each seat with its lines, and pass over any line that begins none."""
    start = 0
    while start < len(lines):
        length = 1
        for count in range(1, _MOST_LINES_OF_A_SEAT + 1):
            block = lines[start : start + count]
            if seat := _read_block(block, notation):
                yield seat, block
                length = len(block)
                break
        start += length


def _read_block(block: Sequence[InputLine], notation: Notation) -> Seat | None:
    """Read some lines as one seat, if only the first of them has a name."""
    first, *others = (tokenize_row(line.cells, notation) for line in block)
    if others and not size_of(chain.from_iterable(first)):
        if _has_several_names(block[0]) or _is_seat(block[0], Notation.ANY):
            return None
        first = [_as_label(block[0], tuple(chain.from_iterable(first)))]
    cells = list(first)
    for later in others:
        tokens = tuple(token for cell in later for token in cell if not _labels_tiles(token))
        if not tokens or not size_of(tokens[:1]):
            return None
        if size_of(tokens) > 1 and _is_place_of_tile(text_of(later[0][:1])):
            return None
        cells.append(tokens)
    with suppress(AduqError):
        return _read_cells(cells)
    return None


def _has_several_names(line: InputLine) -> bool:
    """Whether a line has several cells besides a time stamp, as the heading of columns would."""
    cells = (tokenize(text, Notation.MARKED) for text in line.by_gaps().cells)
    return sum(all(token.kind is not Kind.STAMP for token in cell) for cell in cells) > 1


def _as_label(line: InputLine, tokens: Cell) -> Cell:
    """Make a label of a line that is only a name. `Name: Ani` is Ani, and `Seat 2` stays so."""
    numbers = tuple(token for token in tokens if token.kind is Kind.SEAT)
    if tokens and tokens[0].kind is Kind.NUMBER and len(tokens[0].text) == 1:
        numbers = tokens[:1]
    name = name_of(
        [
            token
            for token in tokens
            if token not in numbers
            and token.kind is not Kind.STAMP
            and not (token.kind is Kind.LABEL and words.is_only(token.text, "name", "seat"))
        ]
    )
    if not name and not numbers:  # It was only a title such as `Round 2`, which names nobody.
        name = line.text
    return (*numbers, Token(Kind.LABEL, name))


def _labels_tiles(token: Token) -> bool:
    return token.kind is Kind.LABEL and words.is_only(token.text, "tile", "hand", "tile-place")


def _is_seat(line: InputLine, notation: Notation) -> bool:
    with suppress(AduqError):
        return bool(line.cells) and bool(_read_cells(tokenize_row(line.cells, notation)))
    return False


def _read_among_seats(line: InputLine, notation: Notation, place: int) -> Seat:
    """Read a line that stands between the first seat and the last, and so must be a seat."""
    cells = tokenize_row(line.cells, notation)
    tokens = list(chain.from_iterable(cells))
    is_mere_text = all(token.kind in (Kind.WORD, Kind.LABEL) for token in tokens)
    with at_line(line):
        if is_mere_text:
            raise AduqError("not-a-seat")
        try:
            return _read_cells(cells)
        except AduqError as cause:
            if cause.code in ("not-a-seat", "several-seats", "reserved"):
                raise
            raise in_seat(place, cause) from None


def _read_cells(cells: Sequence[Cell]) -> Seat:
    """Read cells as one seat, but not a row of several, nor a note that only looks like a seat."""
    tokens = _with_figures_as_numbers(list(chain.from_iterable(cells)))
    has_tiles = bool(tiles_in(tokens))
    has_dash_cell = any(len(cell) == 1 and cell[0].kind is Kind.DASH for cell in cells)
    ends_in_dash = bool(tokens) and tokens[-1].kind is Kind.DASH
    opens_with_absence = bool(tokens) and tokens[0].is_absence
    if has_tiles and (has_dash_cell or ends_in_dash or opens_with_absence):
        raise AduqError("several-seats")
    try:
        seat = read_seat(tuple(tokens))
    except AduqError:
        if len(tiles_in(tokens)) > 3 and has_several_seats(cells):
            raise AduqError("several-seats") from None
        raise
    # In `Game night - Friday`, the dash is only a dash.
    has_only_a_dash = all(token.kind is Kind.DASH for token in tokens if token.is_absence)
    is_dashed_title = not has_tiles and has_only_a_dash and bool(seat.unused)
    check_name(seat)
    if is_dashed_title or _is_aside(seat, tokens):
        raise AduqError("not-a-seat")
    return seat


def _with_figures_as_numbers(tokens: list[Token]) -> list[Token]:
    """Take bare digits after a whole hand for its total, which must then fit."""
    tiles_seen = 0
    result = []
    for token in tokens:
        tiles_seen += token.is_tile
        is_figure = token.is_tile and tiles_seen > 2 and may_be_figure(token)
        result.append(token._replace(kind=Kind.NUMBER) if is_figure else token)
    return result


def _is_aside(seat: Seat, tokens: Sequence[Token]) -> bool:
    """Whether a name shows a line to be a note, as in `Pot 5000`. In the plain form none does."""
    has_marked_tile = any(token.is_tile and not token.is_bare for token in tokens)
    if has_marked_tile:
        return not seat.has_label and words.opens_with(seat.name, *ASIDES)
    return words.mentions(seat.name, *ASIDES) or _is_place_of_tile(seat.name)


def _is_place_of_tile(label: str) -> bool:
    """Whether a label says which tile of a hand it is, as `Tile 1` and `Left` do."""
    return names_one_tile(label) or words.is_only(label, "tile-place")


def _has_heading(lines: Sequence[InputLine]) -> bool:
    """Whether a line names the columns of tiles, so that the text must be read by those."""
    headings = (as_heading(line) for line in lines)
    return any(heading and names_columns(heading) for heading in headings)


def _check_unlabelled_seats(found: Sequence[Found], body: Sequence[InputLine]) -> None:
    """Refuse a blank line that may be a seat, and a line that may belong to the name above it."""
    unlabelled = [each for each in found if _is_unnamed(each.seat)]
    blanks = [line for line in body if line.is_blank]
    if unlabelled and blanks:
        place = sum(each.line.number < blanks[0].number for each in found) + 1
        raise MisfitError(blanks[0], in_seat(place, AduqError("empty-seat")))
    if unlabelled and len(unlabelled) < len(found):
        raise MisfitError(unlabelled[0].line, AduqError("no-name"))


def _check_direction(found: Sequence[Found], above: Sequence[InputLine]) -> None:
    """Refuse two hands with no names of their own, if they may be the rows of two columns.

    They may if a title may name the columns, or if they are such as `Left` and `Right` and are not
    in the plain form.
    """
    rows = [each for each in found if each.seat.hand]
    if len(rows) != 2 or not all(_names_nobody(seat) for seat, _ in rows):
        return
    if all(_is_place_of_tile(seat.name) and line.separator != UNCUT for seat, line in rows):
        raise MisfitError(rows[0].line, AduqError("rows-or-columns"))
    for title in above:
        lines = [title, *(each.line for each in rows)]
        is_over_columns = any(len(line.by_gaps().cells) > 1 for line in lines)
        if _may_be_names(title, is_over_columns=is_over_columns):
            raise DirectionError(rows[0].line)


def _may_be_names(line: InputLine, *, is_over_columns: bool) -> bool:
    """Whether a line could be several names.

    Over columns, any two words could. Otherwise `Ani Budi` could, but `Friday night` is a title.
    """
    text = " ".join(line.cells)
    tokens = tokenize(text, Notation.MARKED)
    if sum(token.kind is Kind.SEAT for token in tokens) > 1:
        return True
    if is_about_the_deal(line) or words.is_only(text, "tile", "hand", "held", "tile-place"):
        return False
    names = [token.text for token in tokens if token.kind is Kind.WORD]
    are_in_one_case = not any(map(str.islower, names)) or all(map(str.islower, names))
    return len(names) > 1 and (is_over_columns or are_in_one_case)


def _is_unnamed(seat: Seat) -> bool:
    return not seat.name and seat.number is None and seat.bullet is None


def _names_nobody(seat: Seat) -> bool:
    return _is_unnamed(seat) or _is_place_of_tile(seat.name) or words.is_only(seat.name, "tile")


def _has_hand(found: Sequence[Found]) -> bool:
    return any(each.seat.hand for each in found)
