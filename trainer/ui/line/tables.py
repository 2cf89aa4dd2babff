"""Judging the tables that arrive on standard input."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace

from trainer.errors import AduqError
from trainer.language.spelling import means
from trainer.language.translator import Translator
from trainer.notation.pasted import MOST_LINES_READ, Input, is_one_table
from trainer.notation.seats import Seating
from trainer.notation.stream import read_tables
from trainer.ui.line.console import Console
from trainer.ui.streams import is_terminal

_COMMAND_LENGTH_LIMIT = 20


def input_lines(console: Console) -> Iterator[Input]:
    """Yield each line until the input ends, or `quit` is typed."""
    while True:
        try:
            line = console.read_line()
        except EOFError:
            return
        except AduqError as error:
            yield error
            continue
        # Most lines are tables, which this spares the slower look at their spelling.
        may_be_command = len(line) < _COMMAND_LENGTH_LIMIT and line[:1].isalpha()
        if may_be_command and means(line, "quit"):
            return
        yield line


def judge_lines(
    console: Console,
    tr: Translator,
    one_table_command: str,
    show: Callable[[Seating], None],
    fail: Callable[[str], None] | None = None,
) -> bool:
    """Show each table, go on after a bad one, and return whether all could be read.

    A table's remarks are the notices that were given since the one before. `fail` takes each error,
    in place of standard error. If the lines can be read as one table, and that seems to be what was
    meant, the user is pointed to `one_table_command`.
    """
    notices: list[AduqError] = []
    hint = _OneTableHint(one_table_command)

    def warn(*remarks: AduqError) -> None:
        for remark in remarks:
            console.release()  # So that a remark comes after the verdicts before it.
            console.report(tr, [remark])

    def tell(notice: AduqError) -> None:
        warn(notice)
        notices.append(notice)

    all_read = True
    is_typed = is_terminal(sys.stdin)
    with console.holding():
        for result in read_tables(map(hint.note_line, input_lines(console)), tell):
            if isinstance(result, Seating):
                show(replace(result, remarks=tuple(notices)))
                notices.clear()
                console.write("" if fail else "\n")
            elif fail:
                fail(result.explain(tr))
            else:
                warn(result)
            all_read = all_read and isinstance(result, Seating)
            hint.note_result(result)
            if is_typed:  # Someone who is typing is told as soon as it is so.
                warn(*hint.take())
        warn(*hint.take())
    return all_read


class _OneTableHint:
    """Watches for input that `--one-table` would read, and that a line at a time did not suit."""

    def __init__(self, command: str) -> None:
        self._command = command
        self._lines: list[Input] = []
        self._is_wanted = False
        self._is_over = False  # The hint was given, or the lines are too many for one table.

    def note_line(self, line: Input) -> Input:
        self._is_over = self._is_over or len(self._lines) == MOST_LINES_READ
        if not self._is_over:
            self._lines.append(line)
        return line

    def note_result(self, result: Seating | AduqError) -> None:
        """Note a line that was refused, or that was one hand with a name."""
        if isinstance(result, AduqError) or len(result.seats) == len(result.names) == 1:
            self._is_wanted = True

    def take(self) -> list[AduqError]:
        """Return the hint, the first time that it is due."""
        if self._is_over or not self._is_wanted or not is_one_table(self._lines):
            return []
        self._is_over = True
        return [AduqError("try-one-table", command=self._command)]
