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
from trainer.notation.pasted import is_one_table, read_one_table
from trainer.notation.seats import Seating
from trainer.tools.referee.verdicts import verdict_json, verdict_lines
from trainer.ui.line.tables import input_lines, judge_lines
from trainer.ui.streams import is_terminal
from trainer.views.text import prose
from trainer.views.wrong_rules import as_they_would

if TYPE_CHECKING:
    from trainer.tutor.mistakes.wrong_rules import WrongRule

_BULLET_OR_SEAT = re.compile(r"-+[\s;,]|---")
"""The start of an argument such as `- Ani 24 33` or `-;24 33`, which only looks like a flag."""


def _print_json(invocation: Invocation, **fields: object) -> None:
    invocation.console.write(json.dumps(fields) + "\n")


def _print_json_error(invocation: Invocation, message: str) -> None:
    _print_json(invocation, error=message)


def _show_json(
    invocation: Invocation, rules: Ruleset, wrong_rule: "WrongRule | None", seating: Seating
) -> None:
    """Print one table's verdict as JSON. A wrong rule, if there is one, picks the winner."""
    table = seating.table
    if not table.contested:
        verdict = None
    elif wrong_rule:
        verdict = wrong_rule.verdict(table)
    else:
        verdict = showdown.judge(table, rules)
    fields = verdict_json(table, rules, verdict)
    if seating.remarks:
        fields["unused"] = [remark.explain(invocation.tr) for remark in seating.remarks]
    _print_json(invocation, **fields)


def _show_text(
    invocation: Invocation, rules: Ruleset, wrong_rule: "WrongRule | None", seating: Seating
) -> None:
    """Print one table's verdict in words, and then what any wrong rule would make of it."""
    tr = invocation.tr
    table = seating.table
    lines = verdict_lines(tr, seating, rules)
    if rules != STANDARD:
        lines.append(prose(tr("menu.rules-badge", name=rules.name)))
    if wrong_rule and table.contested:
        lines += as_they_would(tr, wrong_rule, table)
    invocation.console.say(*lines)


def _learners_wrong_rule(invocation: Invocation) -> "WrongRule | None":
    """Return the wrong rule that the learner follows, if the tutor has found one."""
    # Only `--as-me` has to wait for the store to be imported and opened.
    from trainer.cli.running import open_app
    from trainer.learner.mistakes import learners_rule

    with open_app(invocation) as app:
        return learners_rule(app.log, app.rules)


def _read_table(invocation: Invocation, hands: tuple[str, ...], *, one_table: bool) -> Seating:
    """Read a single table from the arguments or, if there are none, from all of the input."""
    if not hands:
        return read_one_table(input_lines(invocation.console))
    lines = "\n".join(hands).splitlines()
    if one_table:
        return read_one_table(lines)
    try:
        return read_seating(hands)
    except AduqError as cause:
        if is_one_table(lines):
            raise AduqError("needs-one-table", cause=cause) from None
        raise


class _Judge(Command):
    """An argument that starts with a dash and a space is a bullet or a seat, and not a flag."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # With a space in front of its dash, click does not take an argument for a flag.
        escaped = [f" {word}" if _BULLET_OR_SEAT.match(word) else word for word in args]
        return super().parse_args(ctx, escaped)


@click.command(cls=_Judge)
@click.argument("hands", nargs=-1)
@options.as_json
@click.option("--as-me", is_flag=True)
@click.option("--one-table", is_flag=True)
@click.pass_obj
def judge(
    invocation: Invocation, hands: tuple[str, ...], as_json: bool, as_me: bool, one_table: bool
) -> None:
    tr = invocation.tr
    console = invocation.console
    wrong_rule = None
    if as_me:
        wrong_rule = _learners_wrong_rule(invocation)
    else:
        invocation.warn_of_new_profile()

    if as_json:
        show = partial(_show_json, invocation, invocation.rules, wrong_rule)
        show_error = partial(_print_json_error, invocation)
    else:
        show = partial(_show_text, invocation, invocation.rules, wrong_rule)
        show_error = None

    reads_input = not hands
    if reads_input and is_terminal(sys.stdin):
        console.warn(tr("quiz.referee.how-seats" if one_table else "quiz.referee.how-lines"))
    if reads_input and not one_table:
        one_table_command = invocation.command("judge", "--one-table")
        all_were_read = judge_lines(console, tr, one_table_command, show, show_error)
        sys.exit(0 if all_were_read else 1)
    try:
        seating = _read_table(invocation, hands, one_table=one_table)
        console.report(tr, list(seating.remarks))
        show(seating)
    except AduqError as error:
        # A fault in the arguments goes to standard error, as it does for any other command.
        if reads_input and show_error:
            show_error(error.explain(tr))
            sys.exit(1)
        raise
