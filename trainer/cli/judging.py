"""`aduq judge` and `aduq referee`: verdicts for tables that are typed."""

import json
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from trainer.cli import options
from trainer.cli.invocation import Invocation
from trainer.cli.parser import Command
from trainer.engine import showdown
from trainer.engine.notation import Seating, read_seating
from trainer.engine.rulesets import STANDARD, Ruleset
from trainer.engine.showdown import Verdict
from trainer.engine.tiles import Table
from trainer.engine.what_if import strength
from trainer.language.translator import Translator
from trainer.ui.line.console import Console
from trainer.ui.line.tables import judge_lines, show_verdict
from trainer.ui.streams import is_terminal, write
from trainer.views.text import prose

if TYPE_CHECKING:
    from trainer.tutor.mistakes.wrong_rules import WrongRule


def verdict_json(table: Table, rules: Ruleset, verdict: Verdict | None) -> dict[str, object]:
    fields: dict[str, object] = {
        "values": table.values,
        "winner": verdict.winner if verdict else None,
        "decided_by": verdict.decided_by if verdict else None,
        "house_rule": verdict.house_rule if verdict else False,
        "steps": [cut._asdict() for cut in verdict.steps] if verdict else [],
        "winners": verdict.winners if verdict else [],
    }
    if not verdict:
        (hand,) = table.hands.values()
        found = strength(hand, rules)
        fields |= {"beats": found.beats, "of": found.of}
    return fields


def _print_json(fields: dict[str, object]) -> None:
    write(sys.stdout, json.dumps(fields) + "\n")


def _as_json(rules: Ruleset, belief: "WrongRule | None") -> Callable[[Seating], None]:
    def show(seating: Seating) -> None:
        table, verdict = Table(seating.seats), None
        if table.contested:
            verdict = belief.verdict(table) if belief else showdown.judge(table, rules)
        _print_json(verdict_json(table, rules, verdict))

    return show


def _as_text(
    tr: Translator, rules: Ruleset, belief: "WrongRule | None"
) -> Callable[[Seating], None]:
    def show(seating: Seating) -> None:
        table, console = Table(seating.seats), Console()
        show_verdict(console, tr, seating, rules)
        if rules != STANDARD:
            console.say(prose(tr("menu.rules-badge", name=rules.name)))
        if belief and table.contested:
            from trainer.views.beliefs import as_they_would

            console.say(*as_they_would(tr, belief, table))

    return show


@click.command(cls=Command)
@click.argument("hands", nargs=-1)
@options.as_json
@click.option("--as-me", is_flag=True)
@click.pass_obj
def judge(invocation: Invocation, hands: tuple[str, ...], as_json: bool, as_me: bool) -> None:
    tr, rules, belief = invocation.tr, invocation.rules, None
    if as_me:
        from trainer.cli.running import open_app

        with open_app(invocation) as app:
            belief = app.learner.diagnosis(rules).belief
    else:
        invocation.warn_of_new_profile()
    show = _as_json(rules, belief) if as_json else _as_text(tr, rules, belief)
    if hands:
        show(read_seating(hands))
        return
    if is_terminal(sys.stdin):
        write(sys.stderr, tr("quiz.referee.how-lines") + "\n")
    if not judge_lines(tr, show, (lambda text: _print_json({"error": text})) if as_json else None):
        sys.exit(1)


@click.command(cls=Command)
@click.pass_obj
def referee(invocation: Invocation) -> None:
    from trainer.cli.running import run_interactive
    from trainer.referee.round import Round

    run_interactive(invocation, lambda _: Round())
