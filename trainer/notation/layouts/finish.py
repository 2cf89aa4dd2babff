"""What every layout ends with: the checks on its seats together, and on all that it left unused."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.tiles import MAX_SEATS
from trainer.notation import words
from trainer.notation.cells import InputLine
from trainer.notation.layouts import margins
from trainer.notation.layouts.misfit import MisfitError, at_line
from trainer.notation.playing import as_played, speaks_of_sitting_out
from trainer.notation.seats import Seat, Seating, check_name, seated, with_labels_settled
from trainer.notation.tokens import Notation
from trainer.notation.unused import check_beside_seats, tiles_of


class Found(NamedTuple):
    """A seat, and the line that it was found on."""

    seat: Seat
    line: InputLine


def finish(
    found: Sequence[Found],
    above: Sequence[InputLine],
    below: Sequence[InputLine],
    notation: Notation,
    notices: Iterable[AduqError] = (),
) -> Seating:
    """Make a table of some seats, if nothing beside, above or below them may be another.

    The lines of those margins are named to the user as not used, beside any other `notices`.
    """
    if len(found) > MAX_SEATS:  # This comes first, as the checks below compare seats in pairs.
        raise MisfitError(found[MAX_SEATS].line, AduqError("seats", n=len(found), most=MAX_SEATS))
    above = [line for line in above if line.cells]
    below = [line for line in below if line.cells]
    seats = with_labels_settled([_as_played(*each) for each in found])
    for line in above:
        _check_margin(line, seats, notation, found[0].line, place=1)
    # Taking one more seat at a time raises at the first line that cannot be right.
    for count, (_, line) in enumerate(found, 1):
        with at_line(line):
            _check_seat(seats[:count], line, seats)
            check_beside_seats(seats[count - 1 : count], seats, notation)
            seated(seats[:count])
    for line in below:
        _check_margin(line, seats, notation, found[-1].line, place=len(seats) + 1)
        _check_note(line, seats)
    notices = [*map(margins.skipped_heading, above), *notices, *map(margins.unused_line, below)]
    return seated(seats, notices)


def _as_played(seat: Seat, line: InputLine) -> Seat:
    with at_line(line):
        return as_played(seat, in_lesson=line.in_lesson)


def _check_margin(
    line: InputLine, seats: Sequence[Seat], notation: Notation, seat_line: InputLine, place: int
) -> None:
    """Refuse a line that is to be left unused, if it may be a seat or may be about one."""
    if len(seats) > 1 and margins.is_row_of_figures(line, seats):
        return
    if not margins.may_be_left(line, tiles_of(seats), notation, seat_line):
        raise margins.misfit_of(line, notation, place)
    if margins.is_about_the_deal(line):
        return
    if len(seats) == 1:  # A lone hand is seldom pasted, so a seat was more likely missed.
        raise MisfitError(line, AduqError("not-a-seat"))
    if " - " in line.text and any(seat.unused for seat in seats):
        # Beside `Budi 1-5 0-6 Solo`, the line `Ani - Solo` may be a seat with no hand.
        raise MisfitError(line, AduqError("may-be-a-seat"))


def _check_note(line: InputLine, seats: Sequence[Seat]) -> None:
    """Refuse a note under the seats, such as `Out: Budi`, that may take a hand out of play."""
    names_a_player = any(_is_named_in(line, seat) for seat in seats)
    if names_a_player and speaks_of_sitting_out(line.text) and not line.in_lesson:
        raise MisfitError(line, AduqError("may-be-out", text=line.quoted))


def _check_seat(so_far: Sequence[Seat], line: InputLine, seats: Sequence[Seat]) -> None:
    """Refuse the latest seat if its number in front skips, or its name may be another seat's.

    The 5 of a first line `5,Ani,2-4 3-3` may be a rank or a score. A name that comes twice may
    belong to a second table, or take back the hand that it gave.
    """
    *earlier, seat = so_far
    check_name(seat)
    if seat.bullet not in (None, len(so_far)):
        raise AduqError("bullet", number=seat.bullet)
    is_a_name = bool(seat.name) and not words.is_only(seat.name, "tile", "hand", "seat")
    if is_a_name and any(seat.name.casefold() == other.name.casefold() for other in earlier):
        raise AduqError("name-twice", name=seat.name)
    if not seat.hand and any(_is_part_of(seat.name, each) for each in seats):
        raise AduqError("may-be-out", text=line.quoted)


def _is_part_of(name: str, seat: Seat) -> bool:
    """Whether a name, such as `@Budi`, may stand for a seat that has a hand, as `Budi Santoso`."""
    given = _words_of(name)
    return bool(given and seat.hand) and given <= _words_of(seat.name)


def _is_named_in(line: InputLine, seat: Seat) -> bool:
    """Whether a line has a word of the name of a seat that has a hand."""
    return bool(seat.hand and _words_of(seat.name) & _words_of(line.text))


def _words_of(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
