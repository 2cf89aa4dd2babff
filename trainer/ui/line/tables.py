"""Tables on standard input, typed a line each or as a spreadsheet saved them."""

import re
import sys
from collections.abc import Callable, Iterator
from itertools import count

from trainer.engine.notation import Seating, read_seating, seat_number
from trainer.engine.rulesets import Ruleset
from trainer.engine.tiles import Table
from trainer.errors import AduqError
from trainer.language.spelling import means, pattern, tidy
from trainer.language.translator import Translator
from trainer.ui.line.console import Console
from trainer.ui.streams import is_terminal, read_line, write
from trainer.views.explanation import Explanation, seat_lines


def show_verdict(console: Console, tr: Translator, seating: Seating, rules: Ruleset) -> None:
    table = Table(seating.seats)
    explanation = Explanation(tr, table, rules, seating.names)
    strength = [] if table.contested else explanation.hand_strength()
    console.say(*seat_lines(tr, table), *explanation.answer_key(), *strength)


def judge_lines(
    tr: Translator, show: Callable[[Seating], None], fail: Callable[[str], None] | None = None
) -> bool:
    """Show each table, go on after a bad one, and say whether all were sound."""
    sound = True
    for number, text in _tables():
        try:
            if isinstance(text, AduqError):
                raise text
            show(read_seating(text))
            if not fail:
                write(sys.stdout, "\n")
        except AduqError as cause:
            sound = False
            message = AduqError("in-line", line=number, cause=cause).explain(tr)
            (fail or _complain)(message)
    return sound


def _complain(message: str) -> None:
    write(sys.stderr, message + "\n")


def _lines() -> Iterator[tuple[int, str | AduqError]]:
    for number in count(1):
        try:
            line = read_line()
        except EOFError:
            return
        except AduqError as error:
            yield number, error
            continue
        if len(line) < 20 and line[:1].isalpha() and means(line, "quit"):
            return
        yield number, line


def _tables() -> Iterator[tuple[int, str | AduqError]]:
    """Each table's text, with the line that it starts on. A run of `Seat N:` lines is one table."""
    run: list[str] = []
    first = last_seat = 0
    may_be_header = not is_terminal(sys.stdin)
    for number, line in _lines():
        seat = _lone_seat(line) if isinstance(line, str) else None
        if run and (seat or 0) <= last_seat:
            yield first, "\n".join(run)
            run = []
        if isinstance(line, AduqError):
            yield number, line
        elif seat:
            first, last_seat, may_be_header = first if run else number, seat, False
            run.append(line)
        elif line.strip(' \t;,"') and not _is_furniture(line, may_be_header):
            may_be_header = False
            yield number, line
    if run:
        yield first, "\n".join(run)


def _lone_seat(line: str) -> int | None:
    label, colon, rest = line.partition(":")
    return (
        seat_number(label)
        if colon and not re.search(r"[;\t]|[^\W\d]\s*\d*:", rest.strip())
        else None
    )


def _is_furniture(line: str, may_be_header: bool) -> bool:
    """A line that is no table and no mistake: our own `Deal N`, or a spreadsheet's heading."""
    if not re.match(r'[\s"]*[^\W\d]', line):
        return False
    if re.match(rf"{pattern('deal')} \d+\b[^|]*$", tidy(line)):
        return True
    cells = [cell for cell in re.split(r"[;\t,]", line) if cell.strip(' "')]
    wordy = all(re.search(r"[^\W\d]", cell) and not re.search(r"\d\W?\d", cell) for cell in cells)
    return may_be_header and wordy and (len(cells) > 1 or line.startswith("sep="))
