"""The checks that every layout ends with: on its seats together, and on the lines around them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import chain, pairwise
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.tiles import MAX_SEATS, Tile
from trainer.language.translator import excerpt
from trainer.notation import words
from trainer.notation.cells import InputLine
from trainer.notation.headings import Role, as_heading, roles_of
from trainer.notation.layouts.misfit import MisfitError, at_line
from trainer.notation.rows import as_one_seat, has_several_seats, tokenize_row
from trainer.notation.seats import Seat, Seating, in_seat, seated
from trainer.notation.tokens import Kind, Notation, Token, tokenize

ASIDES = ("aside", "deal", "total")
"""The lists in `typed.toml` whose words show a text to be about the deal, and not to be a seat."""

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")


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
    """Make a table of some seats, if nothing above or below them may be another.

    The lines of those margins are named to the user as not used, beside any other `notices`.
    """
    if len(found) > MAX_SEATS:  # This comes first, as the checks below compare seats in pairs.
        raise MisfitError(found[MAX_SEATS].line, AduqError("seats", n=len(found), most=MAX_SEATS))
    above = [line for line in above if line.cells]
    below = [line for line in below if line.cells]
    dealt = {tile for each in found for tile in each.seat.hand or ()}
    for line in above:
        check_margin(line, dealt, notation, place=1)
    _check_seats(found)
    for line in below:
        check_margin(line, dealt, notation, place=len(found) + 1)
    have_remarks = any(each.seat.unused for each in found)
    for line in (*above, *below):
        if _is_about_the_deal(line):
            continue
        if len(found) == 1:  # A lone hand is seldom pasted, so a seat was more likely missed.
            raise MisfitError(line, AduqError("not-a-seat"))
        if have_remarks and " - " in line.text:
            # Beside `Budi 1-5 0-6 Solo`, the line `Ani - Solo` may be a seat with no hand.
            raise MisfitError(line, AduqError("may-be-a-seat"))
    notices = [*map(skipped_heading, above), *notices, *map(unused_line, below)]
    seats = [each.seat for each in found]
    # Seating them one more at a time raises at the first line whose number cannot be right.
    for count, (_, line) in enumerate(found, 1):
        with at_line(line):
            seated(seats[:count])
    return seated(seats, notices)


def skipped_heading(line: InputLine) -> AduqError:
    return AduqError("skipped-heading", line=line.number, text=line.quoted)


def unused_line(line: InputLine) -> AduqError:
    return AduqError("unused-line", line=line.number, text=line.quoted)


def _check_seats(found: Sequence[Found]) -> None:
    """Refuse a name that comes twice, numbers in front that skip, and a seat that may be out."""
    names: set[str] = set()
    for place, (seat, line) in enumerate(found, 1):
        if seat.bullet not in (None, place):
            raise MisfitError(line, AduqError("bullet", number=seat.bullet))
        name = seat.name.casefold()
        if name in names:
            raise MisfitError(line, AduqError("name-twice", name=seat.name))
        if name and not words.is_only(name, "tile", "hand", "seat"):
            names.add(name)
        doubts = _signs_of_being_out(seat, line, found)
        if doubts:
            raise MisfitError(line, AduqError("may-be-out", text=excerpt(doubts[0])))


def _signs_of_being_out(seat: Seat, line: InputLine, found: Sequence[Found]) -> list[str]:
    """Return each text that may, but does not plainly, take a hand out of play."""
    signs = [remark for remark in seat.unused if _may_mean_out(remark)]
    is_struck_out = bool(re.fullmatch(r"\s*~.+~\s*", line.text))  # As a chat writes that.
    may_speak_of_another = not seat.hand and any(
        _is_part_of(seat.name, each.seat) for each in found
    )
    if is_struck_out or may_speak_of_another:
        signs.append(line.text)
    if words.mentions(seat.name, "folds", "sits-out"):
        signs.append(seat.name)
    return signs


def _may_mean_out(remark: str) -> bool:
    denies_playing = words.mentions(remark, "plays") and words.mentions(remark, "no")
    return denies_playing or words.is_only(remark, "no-hand", "out")


def _is_part_of(name: str, seat: Seat) -> bool:
    """Whether a name, such as `@Budi`, may stand for a seat that has a hand, as `Budi Santoso`."""
    given = set(re.findall(r"\w+", name.casefold()))
    return bool(given and seat.hand) and given <= set(re.findall(r"\w+", seat.name.casefold()))


def check_margin(line: InputLine, dealt: set[Tile], notation: Notation, place: int) -> None:
    """Refuse a line that is to be left unused, if it may be a seat or may be about one."""
    if _may_be_left(line, dealt, notation):
        return
    # The line is refused. The rest only finds the truest cause to give.
    if words.mentions(line.text, "folds", "sits-out"):
        raise MisfitError(line, AduqError("may-be-out", text=line.quoted))
    cells = tokenize_row(line.cells, notation)
    if has_several_seats(cells):
        raise MisfitError(line, AduqError("several-seats"))
    try:
        as_one_seat(cells)
    except AduqError as cause:
        raise MisfitError(line, in_seat(place, cause)) from None
    raise MisfitError(line, AduqError("may-be-a-seat"))


def _may_be_left(line: InputLine, dealt: set[Tile], notation: Notation) -> bool:
    """Whether a line is plainly a title or a note.

    - None may speak of sitting out, have a dash where a hand would be, or have two dates such as
      `5-Feb`, which a spreadsheet makes of tiles. Nor may it be the heading of a column of tiles.
    - One that opens with a word such as `Pot` or `Date` may have a number that looks like a tile,
      as in `Pot 5000`, but not two, which could be a hand.
    - One that is about the deal in another way, as by a year, may name tiles that were dealt.
    - Any other may have nothing that is like a tile, or like a seat with no hand.
    """
    tokens = _tokens(line, notation)
    speaks_of_sitting_out = words.mentions(line.text, "folds", "sits-out")
    has_spoilt_hand = sum(token.may_be_spoilt_tile for token in tokens) > 1
    if speaks_of_sitting_out or has_spoilt_hand or _has_dash_for_a_hand(line):
        return False
    heading = as_heading(line)
    if heading and Role.TILES in roles_of(heading.cells):
        return False
    tiles = [token for token in tokens if token.tile]
    new_tiles = [token for token in tiles if token.tile not in dealt]
    if words.opens_with(line.cells[0] or line.text, *ASIDES):
        return len({tile.text for tile in new_tiles}) < 2 and not _has_named_hand(line)
    if _is_about_the_deal(line):
        return not new_tiles
    is_garbled = any(token.kind is Kind.GARBLED for token in tokens)
    return not (tiles or is_garbled or _lacks_a_hand(line) or _has_seat_in_any_notation(line))


def _is_about_the_deal(line: InputLine) -> bool:
    """Whether a line has a date, a year or a word such as `Winner`, as titles and notes do."""
    text = " ".join(line.cells)
    has_date = any(token.kind is Kind.STAMP for token in _tokens(line, Notation.MARKED))
    is_seat_with_year = ":" in text and _has_seat_in_any_notation(line)
    has_year = bool(YEAR.search(text)) and not is_seat_with_year
    return words.mentions(text, *ASIDES, "wins") or has_date or has_year


def _tokens(line: InputLine, notation: Notation) -> list[Token]:
    return list(chain.from_iterable(tokenize(cell, notation) for cell in line.cells))


def _has_named_hand(line: InputLine) -> bool:
    """Whether a line such as `Round 2: Ani 24 33` holds a seat or a table after its opening.

    `Round 2: 24 33 15 06` does too, but `Pot: 50 20` does not. Bare pairs of digits are taken for
    tiles here, so that a doubt leads to a refusal.
    """
    cells = tokenize_row(line.cells, Notation.PAIRS)
    with suppress(AduqError):
        seat = as_one_seat(cells)
        return bool(seat.hand) and not words.mentions(seat.name, *ASIDES)
    return has_several_seats(cells) and words.opens_with(line.text, "deal")


def _has_dash_for_a_hand(line: InputLine) -> bool:
    """Whether a line has a dash in a cell of its own, two in a row, or one and then a word or two.

    So `Ani,-,20`, `Ani - - 20` and `- 20` have, but `Game night - Friday` has not.
    """
    pieces = line.text.split()
    has_dash_cell = any(cell in ("-", "--") for cell in line.by_gaps().cells)
    has_two_in_a_row = ("-", "-") in pairwise(pieces)
    opens_with_dash = pieces[0] == "-" and len(pieces) <= 3 and ":" not in line.text
    return has_dash_cell or has_two_in_a_row or opens_with_dash


def _lacks_a_hand(line: InputLine) -> bool:
    """Whether a line is a seat with nothing, or with `N/A` or the like, in place of a hand."""
    last = line.cells[-1].rpartition(":")[2].strip()
    has_seat_number = any(token.kind is Kind.SEAT for token in _tokens(line, Notation.MARKED))
    is_placeholder = last in ("?", "??", "???") or words.is_only(last, "no-hand")
    is_seat_number_alone = has_seat_number and len(line.cells) == 1  # Not `Seat 1,Seat 2`.
    return is_placeholder or is_seat_number_alone


def _has_seat_in_any_notation(line: InputLine) -> bool:
    """Whether a line would hold a hand if bare digits were tiles, as `Budi: 1506` would."""
    cells = tokenize_row(line.cells, Notation.ANY)
    with suppress(AduqError):
        return bool(as_one_seat(cells).hand)
    return has_several_seats(cells)
