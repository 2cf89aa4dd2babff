"""One seat from its tokens: `[label] (tile tile {sum} | sits-out) [remark]`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile
from typing import NamedTuple

from trainer.errors import AduqError
from trainer.game.tiles import ENDS, MAX_SEATS, MAX_TOTAL, Hand, Table, Tile
from trainer.language.translator import escape_controls, excerpt
from trainer.notation import words
from trainer.notation.plain import is_reserved
from trainer.notation.tokens import Cell, Kind, Notation, Token, tiles_in, tokenize

MAX_NAME = 40

FIGURES = (Kind.SUM, Kind.NUMBER)
"""The kinds of token that can state a hand's total or its value."""

_SEAT_NUMBERS = range(1, MAX_SEATS + 1)
_TEXT = (Kind.WORD, Kind.LABEL)
_TOTALS_AND_YEARS = {str(number) for number in (*range(10, MAX_TOTAL + 1), *range(2020, 2070))}


class Seat(NamedTuple):
    """One seat as it was written."""

    hand: Hand | None
    name: str = ""
    number: int | None = None  # From `Seat 3`, or from a column that is headed so.
    bullet: int | None = None  # From a bare number in front, which may be a rank or a score.
    unused: tuple[str, ...] = ()  # Its remarks.
    has_label: bool = False  # Whether its name ends in a colon or an arrow.
    number_text: str = ""  # Such as `Player 3`, which is a name if it cannot be a number.
    digits: str = ""  # Its tiles, if they were run together as in `2433` and no sum bears them out.


@dataclass(frozen=True)
class Seating:
    """A table as it was typed, before the check that one set could deal it."""

    seats: tuple[Hand | None, ...]
    names: dict[int, str]
    remarks: tuple[AduqError, ...] = ()  # What the user should be told about how it was read.

    @cached_property
    def table(self) -> Table:
        return Table(self.seats)


def with_labels_settled(seats: Sequence[Seat]) -> list[Seat]:
    """Take labels such as `Player 1` for names, if they differ and cannot be the seats' numbers.

    `Player 456` is too high, and `Pemain 1` under a first line `Bandar` is out of place.
    """
    given = [seat.number for seat in seats if seat.number_text]
    if not given:
        return list(seats)
    numbers = list(_numbers(seats))
    are_possible = len(set(numbers)) == len(numbers) and set(numbers) <= set(_SEAT_NUMBERS)
    if are_possible or len(seats) == 1 or len(set(given)) < len(given):
        return list(seats)
    return [
        seat._replace(number=None, name=seat.name or seat.number_text) if seat.number_text else seat
        for seat in seats
    ]


def _numbers(seats: Iterable[Seat]) -> Iterator[int]:
    """Yield each seat's own number, or else the one after that of the seat before."""
    number = 0
    for seat in seats:
        given = seat.bullet if seat.number is None else seat.number
        number = number + 1 if given is None else given
        yield number


def check_name(seat: Seat) -> None:
    """Refuse a pasted seat whose name is our word for something else."""
    if is_reserved(seat.name):
        raise AduqError("reserved", name=seat.name)


def seated(seats: Sequence[Seat], remarks: Iterable[AduqError] = ()) -> Seating:
    """Put each seat at its number, or else after the one before."""
    placed: dict[int, Seat] = {}
    seats = with_labels_settled(seats)
    for number, seat in zip(_numbers(seats), seats, strict=True):
        if number == 0:
            raise AduqError("no-seat", seat=number)
        if number in placed:
            raise AduqError("seat-twice", seat=number)
        placed[number] = seat
    last = max(placed, default=0)
    if last > MAX_SEATS:
        raise AduqError("seats", n=last, most=MAX_SEATS)
    hands = tuple(placed[n].hand if n in placed else None for n in range(1, last + 1))
    names = {number: seat.name for number, seat in placed.items() if seat.name}
    remarks = list(remarks)
    if unused := [text for seat in seats for text in seat.unused]:
        remarks.append(AduqError("unused-remarks", n=len(unused), texts=quoted(unused)))
    return Seating(hands, names, tuple(remarks))


def quoted(texts: Iterable[str]) -> list[str]:
    return [f'"{excerpt(text)}"' for text in dict.fromkeys(texts)]


def seat_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > MAX_NAME:
        raise AduqError("long-name", most=MAX_NAME)
    return escape_controls(name)


def may_be_figure(token: Token) -> bool:
    """Whether a tile is written in digits that could as well be a total or a year."""
    return token.text in _TOTALS_AND_YEARS


def in_seat(place: int, cause: AduqError) -> AduqError:
    """Say which seat a fault is in. While it is unclear who sits out, the seats have no numbers."""
    return cause if cause.code == "may-be-out" else AduqError("in-seat", seat=place, cause=cause)


@lru_cache(maxsize=1024)  # There are few hands, and a long input has each many times.
def read_seat(tokens: Cell) -> Seat:
    """Read a number, a name or both, then a hand or its absence, then any sums and any remark.

    It refuses half a hand, a sum that does not fit, and a remark that names another seat's tile.
    Whether the hand is then played is left to `playing`.

    >>> seat = read_seat(tokenize("Seat 2 (Ani): 2-4 3-3 = 12 (wins)", Notation.MARKED))
    >>> print(seat.number, seat.name, seat.hand, seat.unused)
    2 Ani [2|4] [3|3] ('wins',)
    """
    _refuse_garbled(tokens)
    start = _start_of_holding(tokens)
    head = [token for token in tokens[:start] if token.kind not in (Kind.DEAL, Kind.STAMP)]
    if start == len(tokens):
        raise why_no_hand(tokens)
    if tokens[start].is_tile:
        hand, remark = _read_hand(tokens[start:], head)
    else:
        hand, remark = None, _read_absence(tokens[start:])
    seat = _read_head(head)
    unused = (*seat.unused, text_of(remark))
    has_sum = any(token.kind is Kind.SUM for token in tokens)
    digits = tokens[start].text if tokens[start].is_bare and not has_sum else ""
    return seat._replace(hand=hand, unused=tuple(filter(None, unused)), digits=digits)


def text_of(tokens: Iterable[Token]) -> str:
    """Put some tokens back into words, without the brackets and arrows around them."""
    texts = (token.text for token in tokens if token.text != "(")
    return " ".join(texts).replace(")", "").strip(" :=->")


def name_of(tokens: Sequence[Token]) -> str:
    """Put the words of a name together, and keep any brackets that follow it.

    >>> name_of(tokenize("budi (fold)", Notation.MARKED))
    'budi (fold)'
    """
    name = list(takewhile(lambda token: token.text != "(", tokens))
    aside = text_of(tokens[len(name) :])
    return f"{text_of(name)} ({aside})" if name and aside else text_of(tokens)


def _refuse_garbled(tokens: Sequence[Token]) -> None:
    for token in tokens:
        if token.kind is Kind.GARBLED:
            raise unreadable(token)
        if token.kind is Kind.BREAK:
            raise AduqError("dash-ambiguous" if "-" in token.text else "empty-seat")


def _start_of_holding(tokens: Sequence[Token]) -> int:
    """Return the place of the first tile or, with none, of the first sign of sitting out."""
    tiles = (place for place, token in enumerate(tokens) if token.is_tile)
    absences = (place for place, token in enumerate(tokens) if token.is_absence)
    return next(tiles, next(absences, len(tokens)))


def why_no_hand(tokens: Sequence[Token]) -> AduqError:
    """Say what a seat has in place of a hand."""
    spoilt = [token for token in tokens if token.may_be_spoilt_tile]
    unread = [token for token in tokens if token.kind in (Kind.WORD, *FIGURES)]
    if spoilt:
        return unreadable(spoilt[0])
    return unreadable(unread[-1], is_whole_hand=True) if unread else AduqError("empty-seat")


def _read_head(head: Sequence[Token]) -> Seat:
    """Read what stands before a hand. Beside a label, other words are only a remark."""
    head = [token for token in head if token.kind is not Kind.DASH]
    number = bullet = None
    number_text = ""
    if numbered := [token for token in head if token.kind is Kind.SEAT]:
        number_text = numbered[0].text
        number = int(re.sub(r"\D", "", number_text))
        head.remove(numbered[0])
    elif head and head[0].kind is Kind.NUMBER and len(head[0].text) == 1:
        bullet = int(head.pop(0).text)
    labels = [token for token in head if token.kind is Kind.LABEL]
    name = labels[:1] or head
    if name and name[0].kind not in _TEXT:  # A number in front may be a tile that has lost its 0.
        raise unreadable(name[0])
    if len(labels) > 1 and not words.is_only(labels[1].text, "tile", "hand"):
        raise AduqError("two-labels", first=excerpt(labels[0].text), second=excerpt(labels[1].text))
    rest = [token for token in head if labels and token.kind is not Kind.LABEL]
    name_text = re.sub(r"^\((.*)\)$", r"\1", labels[0].text) if labels else name_of(name)
    seat = Seat(None, seat_name(name_text), number, bullet, (text_of(rest),))
    return seat._replace(has_label=bool(labels), number_text=number_text)


def _read_hand(tokens: Sequence[Token], head: Sequence[Token]) -> tuple[Hand, list[Token]]:
    """Read two tiles and any sums, and return the hand with the remark that follows them."""
    stated = list(takewhile(lambda token: token.kind not in _TEXT, tokens))
    tiles = tiles_in(stated)
    if len(tiles) != 2:
        raise why_not_two([*head, *tokens], tiles)
    check_figures(stated)
    remark = [token for token in stated if token.kind not in (Kind.TILE, Kind.STAMP, *FIGURES)]
    for place, token in enumerate(stated):
        is_amount = token.kind is Kind.NUMBER and len(token.text) > 2 and place > 1
        if is_amount:
            remark.append(token)
        elif token.kind in FIGURES:
            check_sum(token.text, tiles if place > 1 else tiles[:1])
    remark += tokens[len(stated) :]
    _check_remark(remark, tiles)
    return Hand(*tiles), remark


def check_figures(tokens: Iterable[Token]) -> None:
    """Refuse two numbers in a row, such as `14 04`, that could be a hand as well as figures."""

    def could_be_tile(token: Token) -> bool:
        return token.kind is Kind.NUMBER and Notation.PAIRS.takes(token.text)

    for one, other in pairwise(tokens):
        if could_be_tile(one) and could_be_tile(other) and set(one.text) != set(other.text):
            raise AduqError("mixed-notation", text=f"{one.text} {other.text}")


def why_not_two(tokens: Sequence[Token], tiles: Sequence[Tile]) -> AduqError:
    """Say why some tiles are no hand. If one lacks its fellow, name what was meant as that.

    It is a number or a word after the first tile, or else one that stands between a label and it.
    """
    start = _start_of_holding(tokens)
    after = takewhile(lambda token: token.text not in ("(", "->"), tokens[start:])
    has_label = any(token.kind in (Kind.LABEL, Kind.SEAT) for token in tokens[:start])
    before = [token for token in tokens[:start] if has_label or re.search(r"\d", token.text)]
    for token in (*after, *reversed(before)):
        is_unread = token.kind in (Kind.NUMBER, Kind.WORD) or token.may_be_spoilt_tile
        if is_unread and len(tiles) % 2:
            return unreadable(token)
    return not_a_hand(tiles)


def _read_absence(tokens: Sequence[Token]) -> list[Token]:
    """Read a seat that sits out, and return the remark that follows."""
    stated = list(takewhile(lambda token: token.kind not in _TEXT, tokens))
    for token in stated:
        if token.kind in FIGURES and token.text != "0":  # A seat that sits out has no pips.
            raise unreadable(token)
    _check_remark(tokens, [])
    return list(tokens[len(stated) :])


def _check_remark(remark: Sequence[Token], tiles: Sequence[Tile]) -> None:
    """Refuse a remark that may be another seat: one with a seat's number, or with other tiles."""
    for place, token in enumerate(remark):
        follows_word = place > 0 and remark[place - 1].kind is Kind.WORD
        is_figure = follows_word and may_be_figure(token)
        is_other_tile = token.tile is not None and token.tile not in tiles and not is_figure
        if is_other_tile or token.kind in (Kind.SEAT, Kind.DEAL):
            raise AduqError("remark", text=token.quoted)


def check_sum(text: str, tiles: Sequence[Tile]) -> None:
    """Refuse a sum, or a hand that is given again, if it does not fit the tiles before it."""
    total = sum(tile.pips for tile in tiles)
    if text.startswith(("[", "(")):
        fits = sorted(tiles_in(tokenize(text, Notation.MARKED))) == sorted(tiles)
    else:
        stated = sum(map(int, re.findall(r"-?\d{1,9}", text.replace(" ", ""))))
        fits = stated in range(total % 10, total + 1, 10)  # 21 may be given as 21, 11 or 1.
    if not fits:
        shown = " ".join(map(str, tiles))
        raise AduqError("wrong-sum", stated=excerpt(text), tiles=shown, total=total)


def not_a_hand(tiles: Sequence[Tile]) -> AduqError:
    return AduqError("hand", text=excerpt(" ".join(map(str, tiles))), n=len(tiles))


def unreadable(token: Token, *, is_whole_hand: bool = False) -> AduqError:
    """Say why something that stands where a tile should, or a whole hand, is none."""
    text = excerpt(token.text)
    if token.may_be_spoilt_tile:
        return AduqError("date", text=text)
    if token.tile:  # It was taken for a total, which leaves its seat a tile short.
        return not_a_hand([token.tile])
    if token.is_bare and Notation.ANY.takes(token.text):
        return AduqError("mixed-notation", text=text)
    ends = [int(digit) for digit in re.findall(r"\d", text)]
    if len(ends) == 2 and max(ends) not in ENDS and not any(map(str.isalpha, text)):
        return AduqError("end", tile="{}|{}".format(*ends))
    if token.is_bare and len(token.text) % 2 and len(token.text) > 1:
        return AduqError("odd-digits", text=text)
    return AduqError("no-hand" if is_whole_hand and not ends else "tile", text=token.quoted)
