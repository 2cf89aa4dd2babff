"""Judging the tables that arrive on standard input."""

from collections.abc import Callable, Iterator

from trainer.errors import AduqError
from trainer.language.spelling import means
from trainer.language.translator import Translator
from trainer.notation.lines import Line, read_tables
from trainer.notation.tables import Seating
from trainer.ui.line.console import Console


def input_lines(console: Console) -> Iterator[Line]:
    """Yield each line until the input ends, or `quit` is typed."""
    while True:
        try:
            line = console.read_line()
        except EOFError:
            return
        except AduqError as error:
            yield error
            continue
        if len(line) < 20 and line[:1].isalpha() and means(line, "quit"):
            return
        yield line


def judge_lines(
    console: Console,
    tr: Translator,
    show: Callable[[Seating], None],
    fail: Callable[[str], None] | None = None,
) -> bool:
    """Show each table, go on after a bad one, and return whether all could be read."""

    def tell(remark: AduqError) -> None:
        console.release()  # So that a remark comes after the verdicts before it.
        console.report(tr, [remark])

    all_read = True
    with console.holding():
        for table in read_tables(input_lines(console), tell):
            if isinstance(table, AduqError):
                all_read = False
                fail(table.explain(tr)) if fail else tell(table)
            else:
                show(table)
                console.write("" if fail else "\n")
    return all_read
