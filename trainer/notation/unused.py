"""What a layout leaves unused may not be a hand, in any notation. Every layout asks here."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from trainer.errors import AduqError
from trainer.game.tiles import Tile
from trainer.language.translator import excerpt
from trainer.notation import words
from trainer.notation.plain import is_plain_label
from trainer.notation.seats import Seat
from trainer.notation.tokens import ROUND_SUM, Kind, Notation, Token, is_year_or_round_sum, tokenize

ASIDES = ("aside", "deal", "total")
"""The lists in `typed.toml` whose words show a text to be about the deal, and not to be a seat."""

_SPACED_ENDS = re.compile(r"(?<![^\s,;:(])([0-6])(?:[ ,;]+|[.x&])([0-6])(?=[.!]?(?:[\s,;)]|$))")


def loose_tiles(text: str, dealt: Collection[Tile], notation: Notation) -> set[Tile]:
    """Return the tiles that a text could be giving in any notation, other than those dealt.

    Bare digits are only a number if they follow one of our words about the deal, or are too few or
    too many for a hand. In a text whose tiles are pairs of digits, any such pair may be a tile.

    >>> def count(text, notation=Notation.MARKED):
    ...     return len(loose_tiles(text, [Tile(2, 4)], notation))
    >>> count("Dewi 0 4 2 3"), count("Dewi: 0423"), count("Pot: 0-4 2-3"), count("Won by 2-4")
    (2, 2, 2, 0)
    >>> count("Pot: 4500"), count("Dewi 45"), count("Dewi 45", Notation.PAIRS)
    (0, 0, 1)
    """
    tokens = tokenize(_SPACED_ENDS.sub(r"\1\2", text), Notation.ANY)
    undashed = [token for token in tokens if token.kind is not Kind.DASH]
    loose: list[Token] = []
    is_explained = False
    for are_tiles, group in groupby(undashed, lambda token: token.tile is not None):
        neighbours = list(group)
        if not are_tiles:
            is_explained = is_explained or any(map(_is_about_the_deal, neighbours))
            continue
        could_be_hand = len({token.tile for token in neighbours}) > 1
        for token in neighbours:
            is_as_the_others = not token.is_bare or (len(token.text) == 2 and notation.takes("24"))
            fits_a_hand = could_be_hand and len(token.text) in (2, 4, 8)
            if is_as_the_others or (fits_a_hand and not is_explained):
                loose.append(token)
        is_explained = False
    return {token.tile for token in loose if token.tile and token.tile not in dealt}


def _is_about_the_deal(token: Token) -> bool:
    """Whether a token has a word such as `Pot`, other than in a name such as `Jackpot88`."""
    is_text = token.kind in (Kind.WORD, Kind.LABEL)
    unnumbered = re.sub(r"\b[^\W\d]++\d\w*", "", token.text)
    return is_text and words.mentions(unnumbered, *ASIDES, "wins")


def tiles_of(seats: Iterable[Seat]) -> set[Tile]:
    return {tile for seat in seats for tile in seat.hand or ()}


def check_beside_seats(some: Iterable[Seat], seats: Sequence[Seat], notation: Notation) -> None:
    """Refuse some of a table's seats if a name or a remark may be another hand.

    Also refuse a seat that may itself be a title or a bet: the first or the last of several, with
    a name and no number, whose tiles are run together into a year or a round sum. Written as
    `20 26` or `45 00`, it is a hand.
    """
    playing = [seat for seat in seats if seat.hand]
    for seat in some:
        for remark in seat.unused:
            check_unused(remark, seats, notation)
        if seat.name and not (seat.has_label and is_plain_label(seat.name)):
            check_unused(seat.name, seats, notation)
        is_only_named = bool(seat.name) and seat.number is None and seat.bullet is None
        is_weak = is_only_named and notation is Notation.RUNS and is_year_or_round_sum(seat.digits)
        if is_weak and len(seats) > 1 and seat in (playing[0], playing[-1]):
            spaced = f"{seat.digits[:2]} {seat.digits[2:]}"
            raise AduqError("year-or-sum", text=seat.digits, spaced=spaced)


def check_unused_cells(texts: Iterable[str], seats: Sequence[Seat]) -> None:
    """Refuse some cells of a sheet if they make a hand together. Mere numbers do not count."""
    check_unused("; ".join(text for text in texts if not text.isdecimal()), seats, Notation.MARKED)


def check_unused(text: str, seats: Sequence[Seat], notation: Notation) -> None:
    """Refuse a piece of a seat's line if it may be a hand. Beside several, a round sum is a bet."""
    is_bet = len(seats) > 1 and ROUND_SUM.fullmatch(text)
    if not is_bet and len(loose_tiles(text, tiles_of(seats), notation)) > 1:
        raise AduqError("may-be-a-hand", text=excerpt(text))
