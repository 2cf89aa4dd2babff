"""The plain form of a seat: a label, a colon, and two tiles with a mark between their ends.

It comes before every other rule of the reader, so its label's words do not make it a title or a
note. The few labels that are not names are all here. Whether the seat plays is left to `playing`.
"""

import re
from functools import cache
from typing import NamedTuple

from trainer.language.spelling import pattern, spellings
from trainer.notation import words


class PlainSeat(NamedTuple):
    """The parts of a seat in the plain form, as they were written."""

    bullet: str
    label: str
    first: str
    second: str


_TILE = r"[\[(]?[ ]?[0-6](?:[ ]?[-|/+][ ]?|:)[0-6][ ]?[\])]?"
_PLAIN = re.compile(
    rf"""(?P<bullet> (?:-[ ]|\d[.)][ ])? )
    (?P<label> [^\s:;][^:;\t]{{0,80}}? ) [ ]? : \s*
    (?P<first> {_TILE} ) (?:[\s,+&/]++|(?=[\[(])) (?:(?P<joint>[^\W\d]++)[ ])? (?P<second> {_TILE} )
    """,
    re.VERBOSE,
)


@cache
def _more_than_a_name() -> re.Pattern[str]:
    """Return the pattern of what a label may hold that the other rules have to read."""
    loose_tile = r"[0-6][-|/+ .x]?[0-6]"
    return re.compile(
        rf"""\b{pattern("seat")}[ ]?\#?\d{{1,3}}\b  # Seat 2
        | \b{pattern("deal")}[ ]\#?\d{{1,3}}\b      # Round 2
        | (?<!\d){loose_tile}\W+(?:{pattern("and")}[ ])?{loose_tile}(?!\d)  # 24 33 Budi
        | (?:^-|\b\d{{4}})[ ]?(?:[,|]|{pattern("versus")}\b)  # 2433, Budi
        """,
        re.VERBOSE | re.IGNORECASE,
    )


def plain_seat(text: str) -> PlainSeat | None:
    """Split a text that is one seat in the plain form. Return None for any other.

    >>> plain_seat("2. Joe King, Jr.: 6-3 / 2-4")
    PlainSeat(bullet='2. ', label='Joe King, Jr.', first='6-3', second='2-4')
    >>> plain_seat("Ani: 63 24"), plain_seat("Seat 2: 6-3 2-4")
    (None, None)
    """
    found = _PLAIN.fullmatch(text) if ":" in text else None
    if not found or not is_plain_label(found["label"]):
        return None
    if found["joint"] and not words.is_only(found["joint"], "and"):
        return None
    first, second = found["first"].strip(), found["second"].strip()
    return PlainSeat(found["bullet"], found["label"], first, second)


def is_plain_label(label: str) -> bool:
    """Whether a label is only a name, with no number of a seat or a deal, and no other seat.

    >>> [is_plain_label(label) for label in ("Budi 2216", "Pemain 3", "Round 2", "24 33 Budi")]
    [True, False, False, False]
    """
    is_phone_number = bool(re.fullmatch(r"\+[\d -]+", label))
    return is_phone_number or not _more_than_a_name().search(label)


def is_reserved(label: str) -> bool:
    """Whether a label is, as a whole, our word for something that is not a player.

    That is the winner, a score, the tiles that nobody holds, or one tile of a hand. Such a line is
    a note if it only repeats tiles of the table, and is otherwise refused.

    >>> [is_reserved(label) for label in ("Score", "Pemenang", "Sisa kartu", "Kartu ke-1")]
    [True, True, True, True]
    >>> [is_reserved(label) for label in ("Joe Stock", "Winner88", "Pot", "Left", "K1")]
    [False, False, False, False, False]
    """
    has_digit_or_initial = bool(re.search(r"\d|\b\w\b", label))
    if words.mentions(label, "reserved"):
        return not has_digit_or_initial and words.is_only(label, "reserved", "tile")
    return names_one_tile(label)


def names_one_tile(label: str) -> bool:
    """Whether a label says which of a hand's two tiles it is. `K1` is short enough to be a name.

    >>> [names_one_tile(label) for label in ("Tile 1", "The first card", "Kartu II", "Domino99")]
    [True, True, True, False]
    """
    return bool(_one_tile().fullmatch(label))


@cache
def _one_tile() -> re.Pattern[str]:
    """Return the pattern of a word for a tile, with its place before it or after it."""
    tile = "|".join(f"{word}(?![a-z])" for word in sorted(spellings("tile")) if len(word) > 1)
    places = [*map(pattern, ("tile-place", "number.1", "number.2")), "0?[12]", r"\b(?:[ab]|ii?)"]
    which = "|".join(places)
    filler = rf"(?:(?:{pattern('held')}|{pattern('number-sign')})\W*)?"
    before_or_after = rf"{filler}(?:{which})\W*(?:{tile})|(?:{tile})\W*{filler}(?:{which})"
    return re.compile(rf"\W*(?:{before_or_after})\W*", re.IGNORECASE)
