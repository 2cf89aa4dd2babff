"""Stage 2: a cell becomes tiles, a seat that sits out, labels, numbers and words.

Nothing is refused here. What is almost a tile becomes a token that says so, as it may yet turn out
to stand in a title, or in a column that is not used.
"""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from functools import cache, lru_cache
from itertools import chain, takewhile
from typing import NamedTuple

from trainer.game.tiles import ENDS, Tile
from trainer.language.spelling import means, pattern, spellings
from trainer.language.translator import excerpt
from trainer.notation import words
from trainer.notation.cells import DATE, TIME
from trainer.notation.plain import plain_seat

_SHORT_CELL = 200  # Characters.
_LONGEST_RUN = 40  # Digits. A full table has 32.
_LONGEST_PIECE = 40  # Characters, on each side of a token. A refusal quotes no more.

YEAR = re.compile(r"(?<!\d)20[0-3]\d(?!\d)")
ROUND_SUM = re.compile(r"[1-9]\d+00")


def is_year_or_round_sum(digits: str) -> bool:
    return bool(YEAR.fullmatch(digits) or ROUND_SUM.fullmatch(digits))


class Notation(StrEnum):
    """Which bare digits are tiles. A tile with a mark, as in `2-4`, and `balak 3` always are.

    Bare digits are tiles only on evidence: that all the text's tiles are written so, that they
    stand under a heading such as `Hand` or after `Seat 2:`, or that they are an argument or an
    item of a list.
    """

    MARKED = auto()  # None of them: beside `2-4`, `5000` is a number.
    PAIRS = auto()  # Those like `24 33`.
    RUNS = auto()  # Those like `2433`.
    ANY = auto()  # All that can be, as the text is known to be hands.

    def takes(self, digits: str) -> bool:
        """Whether some bare digits are tiles."""
        could_be_tiles = len(digits) % 2 == 0 and all(int(digit) in ENDS for digit in digits)
        if not could_be_tiles or len(digits) > _LONGEST_RUN or self is Notation.MARKED:
            return False
        return self is Notation.ANY or (len(digits) == 2) == (self is Notation.PAIRS)


class Kind(StrEnum):
    """The kinds of token."""

    TILE = auto()
    CITED = auto()  # A tile that a remark names.
    GARBLED = auto()  # Almost a tile, such as `7|1` or `[1|2`.
    NUMBER = auto()
    SUM = auto()  # What follows `=`: some arithmetic, or the hand again.
    STAMP = auto()  # A date or a time.
    DASH = auto()  # A seat that sits out, a bullet, or just a dash.
    SITS_OUT = auto()
    FOLDS = auto()  # Like sitting out, but among hands it may be said of the one before.
    SEAT = auto()  # As in `Seat 3`.
    DEAL = auto()  # As in `Round 12`.
    LABEL = auto()  # Words that end in a colon or an arrow.
    WORD = auto()
    BREAK = auto()  # A second separator in a row, or one with a dash after it.


WORDS_FOR_OUT = (Kind.SITS_OUT, Kind.FOLDS)


class Token(NamedTuple):
    """One piece of a cell. A tile remembers how it was written."""

    kind: Kind
    text: str
    tile: Tile | None = None
    piece: str = ""  # All that was typed between two separators, if that is not its text.

    @property
    def quoted(self) -> str:
        """What a refusal shows of it: `dan-2`, and not just `-2`."""
        return excerpt(self.piece or self.text)

    @property
    def is_tile(self) -> bool:
        return self.kind is Kind.TILE

    @property
    def is_bare(self) -> bool:
        """Whether it is written in digits alone."""
        return self.text.isdecimal()

    @property
    def is_absence(self) -> bool:
        """Whether it can stand for a seat that sits out."""
        return self.kind in (Kind.DASH, *WORDS_FOR_OUT)

    @property
    def may_be_spoilt_tile(self) -> bool:
        """Whether it is a date or a time that a spreadsheet may have made of `2-5` or `2:5`."""
        if self.kind is not Kind.STAMP:
            return False
        return all(int(number) in ENDS for number in re.findall(r"\b\d\d?\b", self.text)[:2])


Cell = tuple[Token, ...]

_FLAGS = re.VERBOSE | re.IGNORECASE
_ARROW = r"(?:-{1,3}|=)>"
_BRACKETED_TILE = r"(?:[\[(][ ]?\d[ ]?[-|/:+ ][ ]?\d[ ]?[\])]|\[\d\d\])"
_CURRENCY = "[$\u00a3\u00a5\u20ac]"
# What follows is not more of the same.
_ENDS_THERE = rf"(?![-|/:]?\d|[-|/]?[^\W\d]|[|/]|\.\d|{_CURRENCY})"
_WORDLESS = re.compile(
    rf"""(?P<BREAK> [,;][ ]?[,;] | [,;][ ]?-[ ](?![,;]) )
    | (?P<LABEL> \+\d\d?[ ][\d -]{{8,18}} ):  # A chat gives a stranger's phone number.
    | (?P<nothing> [ ,;+&"'#)] | [.!](?!\d) | -{{3,}}+(?!>) )
    | (?P<tile> {_BRACKETED_TILE} | \d (?:[ ]?[-|/+][ ]?|:) \d {_ENDS_THERE} )
    | (?P<digits> \d++ {_ENDS_THERE} )
    | \( (?P<NUMBER> \d\d? ) \)
    | (?P<DASH> --?(?![->\d]) )""",
    re.VERBOSE,
)
_TWO_PAIRS = re.compile(r"\b(\d\d) (\d\d)\b")
_AMOUNT = re.compile(
    rf"""[^\d\[|]* (?: \d{{1,3}}(?:\.\d{{3}})+        # Rp5.000
                 | \d+(?:k|rb|jt|%)               # 20k
                 | {_CURRENCY}\d+(?:\.\d\d?)?     # $20
                 | \d+(?:\.\d\d?)?{_CURRENCY} ) \W*""",
    _FLAGS,
)
_ALMOST_A_TILE = re.compile(
    r"\d\W\d|[\[|].*\d|\d.*[\]|]|\||[\U0001f030-\U0001f093]|^\W*\d+\D?\d*\W*$"
)


def _word(name: str) -> str:
    """Return the pattern of one of our words, unless a colon shows it to be someone's name."""
    return rf"(?:{pattern(name)}(?!-?[^\W\d]|[ ]?:))"


@cache
def _sum_pattern() -> re.Pattern[str]:
    """Return the pattern of a sum after a hand: `= 4+9`, `(13)` or `-> Nilainya [0+4] + [4+5]`."""
    is_worth = rf"(?:(?:{pattern('is-worth')}|{pattern('total')}):?[ ]?)"
    opening = rf"(?: {_ARROW} | = | {_word('or')} | \((?!\d.?\d?\)) )"
    hand = rf"{_BRACKETED_TILE} [ ]? (?:\+|{_word('and')})? [ ]? {_BRACKETED_TILE}"
    second_term = r"[ ]?[-+][ ]?\d{1,3} (?=[ ]?(?:[=,;().]|-{1,3}>|$))"
    arithmetic = rf"\d{{1,3}} (?:{second_term})? (?![|/:\d]|[-+.]\d)"
    qiu = rf"[ :]{{0,2}}\(?{_word('qiu')}"
    return re.compile(
        rf"(?: {opening}[ ]?{is_worth}? | {is_worth} ) (?P<SUM> {hand} | {arithmetic} ) (?:{qiu})?",
        _FLAGS,
    )


@cache
def _worded_pattern() -> re.Pattern[str]:
    """Return the pattern of any other token. It is built late, as it needs every language."""
    end_in_words = "|".join(_word(f"number.{end}") for end in ENDS)
    month = pattern("month")
    number = r"[ ]?\#?\d{1,3} (?!\d|[-|/]\d)"
    ends_a_word = rf"""{_ARROW} | :(?!\d\b[^|/-]) | [ ,;=()\["]"""
    return re.compile(
        rf"""(?P<STAMP> {DATE} | {TIME} | \d\d?[-/]{month} | {month}[-/]\d\d? ) (?!\w)
        | (?P<SEAT> {pattern("seat")}{number} )
        | (?P<DEAL> {pattern("deal")}{number} (?:[ ]{pattern("of")}[ ]\d+)? )
        | {_word("double")}[ ]? (?P<double> \d{_ENDS_THERE} | {end_in_words} )
        | (?P<SITS_OUT> {_word("sits-out")} )
        | (?P<FOLDS> {_word("folds")} )
        | (?P<joint> {_word("and")} )
        | (?P<nothing> {_word("is-worth")}(?=[ ]?[\[(\d]) )
        | (?P<pointer> : | = | {_ARROW} )
        | (?P<word> \( | .(?:(?!{ends_a_word}).)*+ )""",
        _FLAGS,
    )


def tokenize(cell: str, notation: Notation) -> Cell:
    """Return the tokens of a cell.

    >>> [token.kind.name for token in tokenize("Budi 21: 2-4 3-3 = 12", Notation.MARKED)]
    ['LABEL', 'TILE', 'TILE', 'SUM']
    >>> [token.kind.name for token in tokenize("2433 5000", Notation.RUNS)]
    ['TILE', 'TILE', 'TILE', 'TILE']
    """
    if len(cell) <= _SHORT_CELL:
        return _tokenize_short(cell, notation)
    return _tokenize_long(cell, notation)


@lru_cache(maxsize=4096)  # There are few hands, and a long input has each many times.
def _tokenize_short(cell: str, notation: Notation) -> Cell:
    return _tokens_of(cell, notation)


@lru_cache(maxsize=16)  # Each layout asks again, but thousands of these would fill the memory.
def _tokenize_long(cell: str, notation: Notation) -> Cell:
    return _tokens_of(cell, notation)


def _tokens_of(cell: str, notation: Notation) -> Cell:
    """Take a seat in the plain form as it stands, and scan any other cell."""
    plain = plain_seat(cell)
    if not plain:
        return _with_words_beside_hands(_Scanner(cell, notation).scan())
    is_seat_number = len(plain.label) == 1 and plain.label.isdecimal()
    label = Token(Kind.SEAT if is_seat_number else Kind.LABEL, plain.label)
    bullet = _Scanner(plain.bullet, notation).scan()
    return (*bullet, label, _marked_tile(plain.first), _marked_tile(plain.second))


def _with_words_beside_hands(cell: Cell) -> Cell:
    """Make a mere word of `pass` or `fold` if it stands with just one hand, and so is no seat.

    >>> def kinds(text):
    ...     return [token.kind.name for token in tokenize(text, Notation.PAIRS)]
    >>> kinds("Joe Pass 24 33"), kinds("24 33 - fold")
    (['WORD', 'WORD', 'TILE', 'TILE'], ['TILE', 'TILE', 'WORD', 'WORD'])
    >>> kinds("Ani: pass Budi: 24 33")
    ['LABEL', 'SITS_OUT', 'LABEL', 'TILE', 'TILE']
    """
    if not any(token.kind in WORDS_FOR_OUT for token in cell):
        return cell
    tokens: list[Token] = []
    for run in _from_label_to_label(cell):
        tokens += as_mere_words(run) if len(tiles_in(run)) == 2 else run
    return tuple(tokens)


def as_holding(cell: Cell) -> Cell:
    """Read a cell that is known to be a seat's, where a lone word such as `empty` sits it out."""
    is_out = len(cell) == 1 and means(cell[0].text, "out")
    return (cell[0]._replace(kind=Kind.SITS_OUT),) if is_out else cell


def as_mere_words(tokens: Cell) -> Cell:
    """Make an ordinary word of each word for sitting out, and then of any dash but a bullet."""
    if not any(token.kind in WORDS_FOR_OUT for token in tokens):
        return tokens
    is_bullet = tokens[0].kind is Kind.DASH
    return tuple(
        token._replace(kind=Kind.WORD) if token.is_absence and (place or not is_bullet) else token
        for place, token in enumerate(tokens)
    )


def _from_label_to_label(cell: Cell) -> Iterator[Cell]:
    """Cut a cell before each label that follows a tile, or a labelled seat that sits out."""
    start = 0
    has_label = has_holding = False
    for place, token in enumerate(cell):
        is_label = token.kind in (Kind.LABEL, Kind.SEAT)
        if is_label and has_holding:
            yield cell[start:place]
            start = place
            has_holding = False
        has_holding = has_holding or token.is_tile or (has_label and token.is_absence)
        has_label = has_label or is_label
    yield cell[start:]


def tiles_in(tokens: Iterable[Token]) -> list[Tile]:
    """Return the tiles that are dealt, and not just cited."""
    return [token.tile for token in tokens if token.tile and token.is_tile]


class _Words(NamedTuple):
    """Where some words began that a colon may yet make a label of."""

    character: int
    token: int


class _Scanner:
    """Goes once through a cell, from left to right."""

    def __init__(self, cell: str, notation: Notation) -> None:
        self._cell = cell
        self._notation = notation
        self._tokens: list[Token] = []
        self._words: _Words | None = None
        self._tiles_due = 0  # After `Seat 2:`, two tiles follow in any notation.
        self._is_in_remark = False  # Once it is, it stays so to the end of the cell.

    def scan(self) -> Cell:
        at = 0
        while at < len(self._cell):
            found = self._match(at)
            count = len(self._tokens)
            self._take(found)
            if len(self._tokens) == count + 1:
                self._note_piece(found)
            at = found.end()
        return tuple(self._tokens)

    @property
    def _follows_tile(self) -> bool:
        """Whether a tile or a sum has just been read. A cell that starts with `=` follows one."""
        if not self._tokens:
            return self._cell.startswith("=")
        return self._tokens[-1].kind in (Kind.TILE, Kind.SUM)

    def _match(self, at: int) -> re.Match[str]:
        found = _WORDLESS.match(self._cell, at)
        if not found and (self._follows_tile or self._opens_with_or):
            found = _sum_pattern().match(self._cell, at)
        found = found or _worded_pattern().match(self._cell, at)
        assert found  # Any character can begin a word.
        return found

    @property
    def _opens_with_or(self) -> bool:
        """Whether this is the start of a cell such as `or 21-20 = 1`, which goes on with a sum."""
        return not self._tokens and self._cell.partition(" ")[0] in spellings("or")

    def _take(self, found: re.Match[str]) -> None:
        group = found.lastgroup
        assert group
        text = found[group]
        if group == "pointer" or (group == "DASH" and self._dash_ends_label(found)):
            self._take_pointer(found)
        elif group == "word" or (group == "joint" and self._joint_is_name(found)):
            self._take_word(found)
        elif group in ("tile", "double"):
            self._add(_marked_tile(text) if group == "tile" else _double(text))
        elif group == "digits":
            self._take_digits(text, found.start())
        elif group not in ("nothing", "joint"):
            self._add(Token(Kind[group], text))

    def _note_piece(self, found: re.Match[str]) -> None:
        """Give the latest token the whole piece that it was cut from."""
        backwards = self._cell[max(found.start() - _LONGEST_PIECE, 0) : found.start()][::-1]
        before = "".join(takewhile(_is_within_piece, backwards))[::-1]
        after = "".join(takewhile(_is_within_piece, self._rest(found, _LONGEST_PIECE)))
        token = self._tokens[-1]
        if (piece := before + found[0] + after.rstrip(".!")) != token.text:
            self._tokens[-1] = token._replace(piece=piece)

    def _dash_ends_label(self, dash: re.Match[str]) -> bool:
        """Whether a dash stands between a label and a hand, as in `Ani - 24 33`."""
        follows_seat = any(token.kind is Kind.SEAT for token in self._tokens[-2:])
        follows_label = self._words is not None or (follows_seat and not self._tiles_due)
        return follows_label and bool(re.match(r" [\[(\d]", self._rest(dash, 2)))

    def _joint_is_name(self, joint: re.Match[str]) -> bool:
        """Whether `Dan` opens a cell as a name. In `04, dan 45`, only one tile follows it."""
        is_first = all(token.kind in (Kind.DASH, Kind.NUMBER) for token in self._tokens)
        return is_first and not re.fullmatch(r" ?(?!\d{4})[\[(\d]\S{1,8}", self._rest(joint, 11))

    def _rest(self, found: re.Match[str], characters: int) -> str:
        return self._cell[found.end() : found.end() + characters]

    def _take_pointer(self, found: re.Match[str]) -> None:
        """Take a colon or an arrow. After words it ends a label. After a hand it opens a remark."""
        start = self._words
        self._words = None
        if self._tokens and self._tokens[start.token - 1 if start else -1].kind is Kind.SEAT:
            self._tiles_due = 2
        if start and not self._is_in_remark and _may_be_name(self._tokens[start.token :]):
            label = self._cell[start.character : found.start()].strip()
            self._tokens[start.token :] = [Token(Kind.LABEL, label)]
        elif self._is_in_remark or self._follows_tile:
            self._is_in_remark = True
            self._tokens.append(Token(Kind.WORD, found[0]))

    def _take_word(self, found: re.Match[str]) -> None:
        text = found[0]
        if text == "/" and self._follows_tile:  # It only parts two tiles, or two seats.
            return
        if self._stands_for_hand(found):
            self._add(Token(Kind.FOLDS, text))
            return
        if text == "(" and self._follows_tile:
            self._is_in_remark = True
        if self._follows_tile or not self._words:
            self._words = _Words(found.start(), len(self._tokens))
        is_garbled = _ALMOST_A_TILE.search(text[:80]) and not _AMOUNT.fullmatch(text[:80])
        self._add(Token(Kind.GARBLED if is_garbled else Kind.WORD, text))

    def _stands_for_hand(self, word: re.Match[str]) -> bool:
        """Whether a word such as `empty` is all that follows a label, a dash or a bracket.

        Elsewhere it is only a word, as in `Night out`, `kosong empat` or `nilai: kosong`.
        """
        if not self._tokens or self._rest(word, 2) not in ("", ")") or not means(word[0], "out"):
            return False
        before = self._tokens[-1]
        if before.kind is Kind.LABEL:
            return not words.mentions(before.text, "total")
        is_in_brackets = before.text == "(" and not self._is_in_remark
        return is_in_brackets or before.kind in (Kind.SEAT, Kind.DASH)

    def _take_digits(self, digits: str, at: int) -> None:
        is_evidence = self._tiles_due > 0 or self._is_in_spaced_hand(at)
        if not (Notation.ANY if is_evidence else self._notation).takes(digits):
            self._add(Token(Kind.NUMBER, digits))
            return
        for start in range(0, len(digits), 2):
            self._add(Token(Kind.TILE, digits, Tile(*map(int, digits[start : start + 2]))))

    def _is_in_spaced_hand(self, at: int) -> bool:
        """Whether some digits are half of `45 00`, the way to write 4500 among hands like 2433."""
        if self._notation is not Notation.RUNS:
            return False
        pairs = (_TWO_PAIRS.match(self._cell, max(start, 0)) for start in (at, at - len("45 ")))
        return any(pair and is_year_or_round_sum(pair[1] + pair[2]) for pair in pairs)

    def _add(self, token: Token) -> None:
        self._tiles_due -= token.is_tile
        if token.is_tile and self._is_in_remark:
            token = token._replace(kind=Kind.CITED)
        if token.kind in (*WORDS_FOR_OUT, Kind.SUM, Kind.SEAT, Kind.DEAL):
            self._words = None
        self._tokens.append(token)


def _is_within_piece(character: str) -> bool:
    return character not in ' ,;:=>()"'


def _may_be_name(tokens: Iterable[Token]) -> bool:
    """Whether some tokens hold no tile, but for one number, as `Budi 21` does."""
    tiles = [token for token in tokens if token.is_tile]
    return not tiles or (len(tiles) == 1 and tiles[0].is_bare)


def _marked_tile(text: str) -> Token:
    one, other = map(int, re.findall(r"\d", text))
    if one in ENDS and other in ENDS:
        return Token(Kind.TILE, text, Tile(one, other))
    return Token(Kind.GARBLED, text)


def _double(end: str) -> Token:
    """Read the end that follows `balak`, in a digit or in a word."""
    in_words = (pips for pips in ENDS if end.casefold() in spellings(f"number.{pips}"))
    pips = int(end) if end.isdecimal() else next(in_words, len(ENDS))
    if pips not in ENDS:
        return Token(Kind.GARBLED, f"{end}|{end}")
    return Token(Kind.TILE, f"double {pips}", Tile(pips, pips))


def notations_of(cells: Iterable[str]) -> list[Notation]:
    """Return the notations that a pasted text may be in. With one marked tile, all must be so."""
    lengths = set()
    for token in chain.from_iterable(tokenize(cell, Notation.ANY) for cell in cells):
        if token.is_tile and token.is_bare:
            lengths.add(len(token.text))
        elif token.is_tile and not token.text.startswith("double"):
            return [Notation.MARKED]
    notations = []
    if 2 in lengths:
        notations.append(Notation.PAIRS)
    if lengths - {2}:
        notations.append(Notation.RUNS)
    return notations or [Notation.MARKED]
