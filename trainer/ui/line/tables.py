"""Judging the tables that arrive on standard input."""

from collections.abc import Callable, Iterator

from trainer.errors import AduqError
from trainer.language.spelling import means
from trainer.language.translator import Translator
from trainer.notation.pasted import Input
from trainer.notation.seats import Seating
from trainer.notation.stream import read_tables
from trainer.ui.line.console import Console

_COMMAND_LENGTH_LIMIT = 20
_NAMED_HANDS_LIKE_A_TABLE = 2  # So many in a row look like the seats of one table.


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

    `fail` takes each error, in place of standard error. If the lines look like the seats of one
    table, the user is pointed to `one_table_command`.
    """

    def warn(remark: AduqError) -> None:
        console.release()  # So that a remark comes after the verdicts before it.
        console.report(tr, [remark])

    all_read = True
    named_hands_in_a_row = 0
    with console.holding():
        for result in read_tables(input_lines(console), warn):
            if isinstance(result, Seating):
                show(result)
                console.write("" if fail else "\n")
            elif fail:
                fail(result.explain(tr))
            else:
                warn(result)
            if not isinstance(result, Seating):
                all_read = False
            named_hands_in_a_row = named_hands_in_a_row + 1 if _is_named_hand(result) else 0
            if named_hands_in_a_row == _NAMED_HANDS_LIKE_A_TABLE:
                warn(AduqError("try-one-table", command=one_table_command))
    return all_read


def _is_named_hand(result: Seating | AduqError) -> bool:
    return isinstance(result, Seating) and len(result.seats) == 1 and len(result.names) == 1
