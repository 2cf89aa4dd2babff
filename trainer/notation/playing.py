"""Whether a seat that was written with a hand plays it. Every way of reading a table asks here."""

import re
from collections.abc import Sequence

from trainer.errors import AduqError
from trainer.language.spelling import means
from trainer.language.translator import excerpt
from trainer.notation import words
from trainer.notation.seats import Seat

_PLAINLY_OUT = ("sits-out", "folds")
_OUT = (*_PLAINLY_OUT, "out")  # The last can mean other things: `kosong` is also a value of 0.

_NAME_AND_ASIDE = re.compile(r"(.+?)(?: ?[(\[]| - )([^()\[\]]+)[)\]]?")


def as_played(seat: Seat, *, in_lesson: bool = False) -> Seat:
    """Return a seat as it takes part: without its hand, if its label or a remark says it is out.

    A seat with a word for sitting out beside its hand never plays. It sits out if the word can
    mean nothing else, and is refused if it can. In a lesson, a hand always plays.

    >>> from trainer import parse_hand
    >>> def show(label, *remarks):
    ...     try:
    ...         seat = as_played(Seat(parse_hand("4|5 0|0"), label, unused=remarks))
    ...     except AduqError:
    ...         return "refused"
    ...     return f"{seat.name} {'plays' if seat.hand else 'sits out'}"

    In a label, the word has to be set apart: in brackets, after a dash, or in small letters after
    a name that has capitals.

    >>> show("cici (out)"), show("Cici - Fold"), show("Cici Dewi folded"), show("Passmore")
    ('cici sits out', 'Cici sits out', 'Cici Dewi sits out', 'Passmore plays')

    Otherwise it may be a name, be denied, or speak of another seat's hand.

    >>> show("Joe Pass"), show("cici lewat"), show("Cici never folds"), show("Folded hand")
    ('refused', 'refused', 'refused', 'refused')

    In a remark, the word has to stand alone, and be one that has no other meaning.

    >>> show("Cici", "fold"), show("Cici", "wins")
    ('Cici sits out', 'Cici plays')
    >>> show("Cici", "did not fold"), show("Cici", "gak jadi ikut"), show("Cici", "is out")
    ('refused', 'refused', 'refused')

    A chat strikes a line out with tildes, which may or may not take its hand out of play.

    >>> show("~Cici", "~")
    'refused'
    """
    if in_lesson or not seat.hand:
        return seat
    name = _name_if_out(seat) if speaks_of_sitting_out(seat.name) else None
    remarks = tuple(remark for remark in seat.unused if not says_it_is_out(remark))
    if name is None and remarks == seat.unused:
        return seat
    return seat._replace(hand=None, name=seat.name if name is None else name, unused=remarks)


def speaks_of_sitting_out(text: str) -> bool:
    """Whether a text has any of our words for that, or denies that someone plays."""
    return _denies_playing(text) or words.mentions(_spaced(text), *_OUT)


def says_it_is_out(remark: str) -> bool:
    """Whether a remark on a seat says that it does not play. One that only may is refused."""
    text = _spaced(remark)
    if words.is_only(text, *_PLAINLY_OUT):
        return True
    signs = (
        words.mentions(text, *_PLAINLY_OUT),
        means(remark, "no-hand"),
        words.is_only(text.rpartition(" ")[2], "out"),
        _denies_playing(text),
        remark.endswith("~"),
    )
    if any(signs):
        raise AduqError("may-be-out", text=excerpt(remark))
    return False


def _denies_playing(text: str) -> bool:
    return words.mentions(text, "plays") and words.mentions(text, "no")


def _spaced(text: str) -> str:
    """Part the words of `sits-out` and `cici_folded`."""
    return re.sub(r"[-_]", " ", text)


def _name_if_out(seat: Seat) -> str:
    """Return what a label holds besides its word for sitting out, or refuse it."""
    if seat.number is not None and words.is_only(seat.name, *_OUT):  # Seat 2 (folded)
        return ""
    for name, aside in _ways_to_part(seat.name):
        if words.is_only(_spaced(aside), *_OUT) and not speaks_of_sitting_out(name):
            return name.rstrip(",")
    if word := words.first_mention(_spaced(seat.name), *_OUT):
        raise AduqError("name-or-out", text=excerpt(seat.name), word=word)
    raise AduqError("may-be-out", text=excerpt(seat.name))


def _ways_to_part(label: str) -> Sequence[tuple[str, str]]:
    """Cut a label where a bracket, a dash or small letters set its end apart from its name."""
    found = _NAME_AND_ASIDE.fullmatch(label)
    ways = [(found[1], found[2])] if found else []
    pieces = label.split()
    first_small = next((place for place, piece in enumerate(pieces) if piece.islower()), 0)
    if first_small and not any(words.is_only(piece, "no") for piece in pieces[:first_small]):
        ways.append((" ".join(pieces[:first_small]), " ".join(pieces[first_small:])))
    return ways
