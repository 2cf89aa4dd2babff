"""Finding the tables in a run of lines, such as a file, a paste or what a user types."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from trainer.errors import AduqError
from trainer.language.spelling import pattern
from trainer.language.translator import excerpt
from trainer.notation.seating import (
    MAX_LINES,
    Seating,
    read_seating,
    seat_number,
    tokenize_line,
    without_deal_number,
)
from trainer.notation.tokens import Kind, find_date, respell

Line = str | AduqError
"""A line of input, or the reason why it could not be read."""

_RULE = re.compile(r"\s*(?:```\w*|\|?(?:\s*:?-{3,}:?\s*\|?)+)\s*")  # Markdown's lines.


def read_tables(
    lines: Iterable[Line], tell: Callable[[AduqError], None]
) -> Iterator[Seating | AduqError]:
    """Yield a table, or what is wrong with it, for each line or each run of `Seat N:` lines."""
    named_hands = 0  # How many lines in a row have been one hand with a name.
    for number, text in _passages(lines, tell):
        try:
            if isinstance(text, AduqError):
                raise text
            seating = read_seating(text)
            seating.table()
        except AduqError as cause:
            yield AduqError("in-line", line=number, cause=cause)
            continue
        yield seating
        named_hands = named_hands + 1 if len(seating.seats) == len(seating.names) == 1 else 0
        if named_hands == 2:
            tell(AduqError("try-one-table"))


def read_one_table(lines: Iterable[Line]) -> Seating:
    """Read all the lines as one table. Its remarks name any headings that were skipped."""
    kept: list[str] = []
    remarks = []
    for number, line in enumerate(islice(lines, 10 * MAX_LINES + 1), 1):
        if isinstance(line, AduqError):
            raise AduqError("in-line", line=number, cause=line)
        if number > 10 * MAX_LINES:
            raise AduqError("many-lines", most=MAX_LINES)
        text = respell(line) if any(kept) else without_deal_number(respell(line))
        is_title = not re.search(r":\s*\S", text)
        if not any(kept) and is_title and _is_heading(text):
            remarks.append(_skipped(number, line))
        elif not _RULE.fullmatch(text):
            kept.append(text if text.strip() else "")
    seating = read_seating("\n".join(kept))
    return seating._replace(remarks=(*remarks, *seating.remarks))


def _passages(
    lines: Iterable[Line], tell: Callable[[AduqError], None]
) -> Iterator[tuple[int, Line]]:
    """Yield the text of each table, with the number of the line on which it starts."""
    run: list[str] = []
    first = last_seat = 0
    for number, line in enumerate(lines, 1):
        seat = _lone_seat(line) if isinstance(line, str) else None
        if run and (seat or 0) <= last_seat:
            yield first, "\n".join(run)
            run = []
        if isinstance(line, AduqError):
            yield number, line
        elif seat:
            first, last_seat = first if run else number, seat
            run.append(line)
        elif not without_deal_number(line.strip(' \t;,"')):
            continue
        elif _has_columns(line, is_first=not first) and _is_heading(respell(line)):
            tell(_skipped(number, line))
        else:
            first = number
            yield number, line
    if run:
        yield first, "\n".join(run)


def _lone_seat(line: str) -> int | None:
    """Return the seat's number if a line is one `Seat N:` and no other seat."""
    label, colon, rest = line.partition(":")
    holds_more = re.search(r"[;\t]|[^\W\d]\s*\d*:", rest.strip())
    return seat_number(label.lstrip("-*\u2022 ")) if colon and not holds_more else None


def _has_columns(line: str, *, is_first: bool) -> bool:
    """Whether a line is where a heading may be: a spreadsheet's first row, or after `Deal N`."""
    is_row = re.search(r"\S\s*[;\t,]\s*\S", line) or line.startswith("sep=")
    return bool(is_first and is_row) or bool(re.match(rf"(?i){pattern('deal')} \d+\b(?!:)", line))


def _is_heading(text: str) -> bool:
    """Whether a line is words that are no seat, with nothing in them that could be a tile."""
    bare = re.sub(rf"(?i)^{pattern('deal')} \d+(?: {pattern('of')} \d+)?", "deal", text)
    if not re.search(r"[^\W\d]", bare) or re.search(r"\d\W?\d|\d\]", bare) or find_date(bare):
        return False
    tokens = tokenize_line(text, is_seat=True)
    return all(token.kind not in (Kind.TILE, Kind.DASH, Kind.SITS_OUT) for token in tokens)


def _skipped(number: int, line: str) -> AduqError:
    return AduqError("skipped-heading", line=number, text=excerpt(line.strip()))
