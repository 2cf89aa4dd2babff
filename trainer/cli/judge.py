"""`aduq judge`: verdicts on tables that are typed or piped in."""

import json
import re
import sys
from functools import partial
from typing import TYPE_CHECKING

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.parser import Command
from trainer.errors import AduqError
from trainer.game import showdown
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.notation.parse import read_seating
from trainer.notation.pasted import read_one_table
from trainer.notation.seats import Seating
from trainer.tools.referee.verdicts import verdict_json, verdict_lines
from trainer.ui.line.tables import input_lines, judge_lines
from trainer.ui.streams import is_terminal
from trainer.views.text import prose
from trainer.views.wrong_rules import as_they_would

if TYPE_CHECKING:
    from trainer.tutor.mistakes.wrong_rules import WrongRule


def _print_json(invocation: Invocation, **fields: object) -> None:
    invocation.console.write(json.dumps(fields) + "\n")


def _show_json(
    invocation: Invocation, rules: Ruleset, theirs: "WrongRule | None", seating: Seating
) -> None:
    table, verdict = seating.table, None
    if table.contested:
        verdict = theirs.verdict(table) if theirs else showdown.judge(table, rules)
    _print_json(invocation, **verdict_json(table, rules, verdict))


def _show_text(
    invocation: Invocation, rules: Ruleset, theirs: "WrongRule | None", seating: Seating
) -> None:
    tr, table = invocation.tr, seating.table
    lines = verdict_lines(tr, seating, rules)
    if rules != STANDARD:
        lines.append(prose(tr("menu.rules-badge", name=rules.name)))
    if theirs and table.contested:
        lines += as_they_would(tr, theirs, table)
    invocation.console.say(*lines)


class _Judge(Command):
    """An argument that starts with a dash and a space is a bullet or a seat, and not a flag."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(
            ctx, [f" {a}" if re.match(r"-+[\s;,]|---", a) else a for a in args]
        )


@click.command(cls=_Judge)
@click.argument("hands", nargs=-1)
@options.as_json
@click.option("--as-me", is_flag=True)
@click.option("--one-table", is_flag=True)
@click.pass_obj
def judge(
    invocation: Invocation, hands: tuple[str, ...], as_json: bool, as_me: bool, one_table: bool
) -> None:
    tr, console, theirs = invocation.tr, invocation.console, None
    if as_me:  # Only then is the store imported and opened.
        from trainer.cli.running import open_app
        from trainer.learner.mistakes import learners_rule

        with open_app(invocation) as app:
            theirs = learners_rule(app.log, app.rules)
    else:
        invocation.warn_of_new_profile()
    show = partial(_show_json if as_json else _show_text, invocation, invocation.rules, theirs)
    fail = (lambda text: _print_json(invocation, error=text)) if as_json else None
    if not hands and is_terminal(sys.stdin):
        console.warn(tr("quiz.referee.how-seats" if one_table else "quiz.referee.how-lines"))
    if not hands and not one_table:
        one_table_command = invocation.command("judge", "--one-table")
        sys.exit(0 if judge_lines(console, tr, one_table_command, show, fail) else 1)
    try:
        lines = "\n".join(hands).splitlines() if hands else input_lines(console)
        seating = read_one_table(lines) if one_table else read_seating(hands)
        console.report(tr, [*seating.remarks])
        show(seating)
    except AduqError as error:
        if hands or not fail:
            raise
        fail(error.explain(tr))
        sys.exit(1)
