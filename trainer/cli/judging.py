"""`aduq judge`: verdicts for typed tables."""

import gc
import json
import sys
from collections.abc import Sequence
from itertools import count

from trainer.engine.notation import parse_table
from trainer.engine.showdown import judge
from trainer.engine.tiles import Table
from trainer.errors import AduqError
from trainer.quiz.answers import spellings, tidy
from trainer.ui.console import Console, read_line, write
from trainer.views import explain
from trainer.words import Words


def verdict_json(table: Table) -> dict[str, object]:
    verdict = judge(table) if table.contested else None
    return {
        "values": table.values,
        "winner": verdict.winner if verdict else None,
        "decided_by": verdict.decided_by if verdict else None,
        "house_rule": verdict.house_rule if verdict else False,
        "steps": [cut._asdict() for cut in verdict.steps] if verdict else [],
    }


def _show(words: Words, table: Table, *, as_json: bool) -> None:
    if as_json:
        write(sys.stdout, json.dumps(verdict_json(table)) + "\n")
    else:
        Console().say(*explain.seat_lines(words, table), *explain.explanation(words, table))


def judge_arguments(words: Words, hands: Sequence[str], *, as_json: bool) -> None:
    _show(words, parse_table(hands[0] if len(hands) == 1 else hands), as_json=as_json)


def judge_input(words: Words, *, as_json: bool) -> bool:
    """Judge each line of standard input, and say whether all were sound."""
    gc.enable()
    typing = sys.stdin.isatty()
    if typing:
        write(sys.stderr, words("done.type-tables") + "\n")
    sound = True
    for number in count(1):
        try:
            line = read_line()
            if typing and tidy(line) in spellings("quit"):
                break
            if line.strip():
                _show(words, parse_table(line), as_json=as_json)
                if not as_json:
                    write(sys.stdout, "\n")
        except EOFError:
            break
        except AduqError as cause:
            sound = False
            message = AduqError("in-line", line=number, cause=cause).explain(words)
            if as_json:
                write(sys.stdout, json.dumps({"error": message}) + "\n")
            else:
                write(sys.stderr, message + "\n")
    return sound
