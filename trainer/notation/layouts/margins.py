"""The lines above and below a table's seats, which may be left unused only if none is a seat."""

import re
from collections.abc import Collection, Sequence
from itertools import chain, pairwise

from trainer.errors import AduqError
from trainer.game.tiles import Tile
from trainer.language.spelling import means
from trainer.notation import words
from trainer.notation.cells import InputLine
from trainer.notation.headings import heads_tiles
from trainer.notation.layouts.misfit import MisfitError
from trainer.notation.rows import as_one_seat, has_several_seats, tokenize_row
from trainer.notation.seats import Seat, check_name, in_seat
from trainer.notation.tokens import YEAR, Kind, Notation, Token, tokenize
from trainer.notation.unused import ASIDES, loose_tiles

_DAY_AND_YEAR = re.compile(rf"(?:\b\d\d?[,;]? (?:[^\W\d]+[,;]? )?)?{YEAR.pattern}")  # 23 April 2025


def skipped_heading(line: InputLine) -> AduqError:
    return AduqError("skipped-heading", line=line.number, text=line.quoted)


def unused_line(line: InputLine) -> AduqError:
    return AduqError("unused-line", line=line.number, text=line.quoted)


def may_be_left(
    line: InputLine, dealt: Collection[Tile], notation: Notation, seat_line: InputLine | None = None
) -> bool:
    """Whether a line is plainly a title or a note. `seat_line` shows how the seats are set out.

    It may not be a seat that lacks a hand, and it may hold no more than this:

    | the line                           | tiles that were not dealt | what is almost a tile |
    | opens with a word about the deal   | one                       | any                   |
    | has such a word, a date or a year  | none                      | any                   |
    | has none of those                  | none                      | none                  |

    >>> from trainer.notation.cells import read_line
    >>> def leaves(*texts):
    ...     return [may_be_left(read_line(1, t), [Tile(2, 4)], Notation.MARKED) for t in texts]
    >>> leaves("Friday night", "Pot: 5000", "Date: 5/6", "Ani wins 7-1 with 2-4")
    [True, True, True, True]
    >>> leaves("Dewi 0 4 2 3", "Dewi: 0423", "Dewi 5/6", "Dewi 7-1", "Dewi: N/A", "Folded: Budi")
    [False, False, False, False, False, False]
    """
    if _lacks_a_hand(line) or heads_tiles(line):
        return False
    after_name = line.text.strip().partition(" ")[2]
    if seat_line and means(after_name, "out") and _is_name_and_hand(seat_line, like=line):
        return False  # Above `Ani 2-4 3-3`, the line `Budi out` is no title.
    text = _without_date(line, seat_line)
    loose = loose_tiles(text, dealt, notation)
    if words.opens_with(text, *ASIDES):
        return len(loose) <= 1
    if is_about_the_deal(line):
        return not loose
    return not loose and not any(token.kind is Kind.GARBLED for token in _tokens(line))


def is_about_the_deal(line: InputLine) -> bool:
    """Whether a line has a date, a year or a word such as `Winner`, as titles and notes do."""
    has_date = any(token.kind is Kind.STAMP for token in _tokens(line))
    return has_date or bool(YEAR.search(line.text)) or words.mentions(line.text, *ASIDES, "wins")


def _without_date(line: InputLine, seat_line: InputLine | None) -> str:
    """Return a line's text less any date with a year, unless the line could be a seat with it.

    It could if it is short, and is not set out otherwise than the seats' lines. So `Reuni 2026` is
    a title above `Ani: 2-4 3-3`, but may be a seat above `Ani 2-4 3-3`.
    """
    text = "; ".join(filter(None, line.cells))
    if re.search(rf":[\s;]*{YEAR.pattern}", text):
        return text
    # The line of a seat would have only a name, of one word or two, before its hand.
    is_short = len(re.findall(r"\w+", text)) <= 3 and not text[0].isdecimal()
    is_like_the_seats = seat_line is None or _is_name_and_hand(seat_line, like=line)
    return text if is_short and is_like_the_seats else _DAY_AND_YEAR.sub("", text)


def _is_name_and_hand(seat_line: InputLine, like: InputLine) -> bool:
    """Whether a seat's line has a name with no colon, and is in cells only if another line is."""
    has_name = bool(re.match(r"\W*(?:\d\W+)?[^\W\d]", seat_line.text))  # After any bullet.
    is_cut_alike = (len(like.cells) > 1) == (len(seat_line.by_gaps().cells) > 1)
    return has_name and ":" not in seat_line.text and is_cut_alike


def is_row_of_figures(line: InputLine, seats: Sequence[Seat]) -> bool:
    """Whether a line's cells are just the seats' numbers, or their totals, or their values."""
    hands = [seat.hand for seat in seats if seat.hand]
    rows = (
        range(1, len(seats) + 1),
        [hand.total for hand in hands],
        [hand.value for hand in hands],
    )
    cells = [cell for cell in line.by_gaps().cells if cell]
    return any(cells == list(map(str, row)) for row in rows)


def _tokens(line: InputLine) -> list[Token]:
    return list(chain.from_iterable(tokenize(cell, Notation.MARKED) for cell in line.cells))


def _lacks_a_hand(line: InputLine) -> bool:
    """Whether a line is a seat that sits out, or has something else in place of a hand.

    That may be a dash, `N/A`, nothing after its number, or two dates that a spreadsheet has made
    of its tiles. The dash of `Game night - Friday` is only a dash.
    """
    tokens = _tokens(line)
    pieces = line.text.split()
    last = line.cells[-1].rpartition(":")[2].strip()
    signs = (
        words.mentions(line.text, "folds", "sits-out"),  # Folded: Budi
        any(cell in ("-", "--") for cell in line.by_gaps().cells),  # Ani,-,20
        ("-", "-") in pairwise(pieces),  # Ani - - 20
        pieces[0] == "-" and len(pieces) <= 3 and ":" not in line.text,  # - 20
        last in ("?", "??", "???") or words.is_only(last, "no-hand", "out"),  # Ani: N/A
        len(line.cells) == 1 and any(token.kind is Kind.SEAT for token in tokens),  # Seat 3
        sum(token.may_be_spoilt_tile for token in tokens) > 1,  # Ani,4-Feb,3-Mar
    )
    return any(signs)


def misfit_of(line: InputLine, notation: Notation, place: int) -> MisfitError:
    """Give the truest cause for refusing a line that may not be left, as the so-manyth seat."""
    cells = tokenize_row(line.cells, notation)
    if has_several_seats(cells):
        return MisfitError(line, AduqError("several-seats"))
    try:
        seat = as_one_seat(cells)
    except AduqError as cause:
        if words.mentions(line.text, "folds", "sits-out"):
            return MisfitError(line, AduqError("may-be-out", text=line.quoted))
        blames_a_digit = cause.code == "tile" and str(cause.facts["text"]).isdecimal()
        if blames_a_digit and len(loose_tiles(line.text, (), notation)) > 1:
            return MisfitError(line, AduqError("may-be-a-hand", text=line.quoted))
        return MisfitError(line, in_seat(place, cause))
    try:
        check_name(seat)
    except AduqError as cause:
        return MisfitError(line, cause)
    return MisfitError(line, AduqError("may-be-a-seat"))
