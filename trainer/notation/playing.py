"""Whether a seat that was written with a hand plays it. Every way of reading a table asks here.

`typed.toml` has three lists of words for sitting out. `sits-out` and `folds` mean nothing else. The
words of `out` do: `kosong` is also a value of 0, and `keluar` is said of tiles that came out.
"""

import re
from enum import Enum, auto
from functools import cache

from trainer.errors import AduqError
from trainer.language.spelling import means, pattern
from trainer.language.translator import excerpt
from trainer.notation import words
from trainer.notation.seats import Seat

_SURE_WORDS = ("sits-out", "folds")
_ALL_WORDS = (*_SURE_WORDS, "out")

_NAME_AND_ASIDE = re.compile(r"(.+?)(?: ?[(\[]| - )([^()\[\]]+)[)\]]?")


def as_played(seat: Seat, *, in_lesson: bool = False) -> Seat:
    """Return a seat as it takes part: without its hand, if its label or a remark says it is out.

    A seat with a word for sitting out beside its hand never plays. It sits out if the word can
    mean nothing else there, and is refused if it can. In a lesson, a hand always plays.

    >>> from trainer import parse_hand
    >>> def show(label, *remarks):
    ...     try:
    ...         seat = as_played(Seat(parse_hand("4|5 0|0"), label, unused=remarks))
    ...     except AduqError:
    ...         return "refused"
    ...     return f"{seat.name} {'plays' if seat.hand else 'sits out'}"

    In a label, the word has to be set apart, in brackets or after a dash. A word with no other
    meaning may also be in small letters, after a name that has capitals.

    >>> show("cici (out)"), show("Cici - Fold"), show("Cici Dewi folded"), show("Passmore")
    ('cici sits out', 'Cici sits out', 'Cici Dewi sits out', 'Passmore plays')

    Otherwise it may be a name, mean something else, be denied, or speak of another seat's hand.

    >>> show("Joe Pass"), show("Ani keluar"), show("Not folded"), show("Folded hand")
    ('refused', 'refused', 'refused', 'refused')

    In a remark, the word has to stand alone, and have no other meaning.

    >>> show("Cici", "fold"), show("Cici", "wins"), show("Cici", "balak kosong")
    ('Cici sits out', 'Cici plays', 'Cici plays')
    >>> show("Cici", "did not fold"), show("Cici", "gak jadi ikut"), show("Cici", "out")
    ('refused', 'refused', 'refused')
    """
    if in_lesson or not seat.hand:
        return seat
    if speaks_of_sitting_out(seat.name):
        seat = seat._replace(hand=None, name=_name_of_seat_that_is_out(seat))
    for remark in seat.unused:
        meaning = meaning_of(remark)
        if meaning is Meaning.MAY_BE_OUT:
            raise AduqError("may-be-out", text=excerpt(remark))
        if meaning is Meaning.OUT:
            others = tuple(each for each in seat.unused if each != remark)
            seat = seat._replace(hand=None, unused=others)
    return seat


class Meaning(Enum):
    """What a remark says about whether its seat plays."""

    NOTHING = auto()
    OUT = auto()
    MAY_BE_OUT = auto()


def meaning_of(remark: str) -> Meaning:
    if _is_just(remark, *_SURE_WORDS):
        return Meaning.OUT
    is_struck_out = remark.endswith("~")  # A chat draws a line through a text between tildes.
    if speaks_of_sitting_out(remark) or means(remark, "no-hand") or is_struck_out:
        return Meaning.MAY_BE_OUT
    return Meaning.NOTHING


def speaks_of_sitting_out(text: str) -> bool:
    """Whether a text has any of our words for that, or denies that someone plays."""
    return bool(_word_in(text) or _denial_of_playing().search(text))


def _word_in(text: str) -> str:
    """Return a text's first word for sitting out. In `balak kosong`, the word is a tile's."""
    without_tile = re.sub(rf"(?i){pattern('double')} {pattern('number.0')}", "", text)
    return words.first_mention(_spaced(without_tile), *_ALL_WORDS)


@cache
def _denial_of_playing() -> re.Pattern[str]:
    """Return the pattern of `not in`, `didn't play` or `gak jadi ikut`."""
    denial = f"(?:{pattern('no')}|{pattern('not')})"
    return re.compile(rf"\b{denial} (?:\w+ )?{pattern('plays')}\b", re.IGNORECASE)


def _is_just(text: str, *names: str) -> bool:
    """Whether a text is some of our words and nothing else. `0 folds` is a count."""
    return words.is_only(_spaced(text), *names) and not any(map(str.isdecimal, text))


def _spaced(text: str) -> str:
    """Separate the words of `sits-out` and `cici_folded`."""
    return re.sub(r"[-_]", " ", text)


def _name_of_seat_that_is_out(seat: Seat) -> str:
    """Return what a label holds besides its word for sitting out. Refuse one that leaves doubt."""
    label = seat.name
    if seat.number is not None and _is_just(label, *_ALL_WORDS):  # Seat 2 (folded)
        return ""
    name = _before_aside(label) or _before_small_letters(label)
    if name and not speaks_of_sitting_out(name) and not words.mentions(name, "not"):
        return name.rstrip(",")
    if word := _word_in(label):
        raise AduqError("name-or-out", text=excerpt(label), word=word)
    raise AduqError("may-be-out", text=excerpt(label))


def _before_aside(label: str) -> str:
    """Return the `Cici` of `Cici (out)` or `Cici - out`, or nothing for any other form."""
    found = _NAME_AND_ASIDE.fullmatch(label)
    return found[1] if found and _is_just(found[2], *_ALL_WORDS) else ""


def _before_small_letters(label: str) -> str:
    """Return the `Cici` of `Cici folded`, or nothing for any other form."""
    pieces = label.split()
    first_small = next((place for place, piece in enumerate(pieces) if piece.islower()), 0)
    is_sure = _is_just(" ".join(pieces[first_small:]), *_SURE_WORDS)
    return " ".join(pieces[:first_small]) if is_sure else ""
