"""A learner's rules beside the true ones."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from trainer.game.tiles import Table
from trainer.language.translator import Translator
from trainer.views.text import Line, Span, prose, side_by_side, wrap

if TYPE_CHECKING:  # `aduq judge` need not wait for the wrong rules.
    from trainer.tutor.mistakes.edits import Edit
    from trainer.tutor.mistakes.wrong_rules import WrongRule


def side_by_side_rules(tr: Translator, rule: "WrongRule", edit: "Edit", cells: int) -> list[Line]:
    """Draw a row for each step, and point to those that an edit changes."""

    def rows() -> Iterator[tuple[str, str, bool]]:
        for number, step in enumerate(rule.truth.steps, 1):
            for extra in rule.before(step):
                yield "", tr(extra.keeps), extra in edit.before.get(step, ())
            theirs = [tr(each.keeps) for each in rule.instead(step)] or [tr("tutor.skipped")]
            for place, text in enumerate(theirs):
                yield "" if place else f"{number}. {tr(step.keeps)}", text, step in edit.instead

    column = cells // 2
    headings = [
        [[Span(tr("tutor.true-rules"), "title")]],
        [[Span(f"  {tr('tutor.your-rules')}", "title")]],
    ]
    lines = side_by_side(headings, column)
    for true, theirs, marked in rows():
        text = wrap([prose(theirs, "wrong" if marked else "faint")], cells - column - 2)
        pointer = [[Span("►", "wrong")]] if marked else []
        left = wrap([prose(true, "strong" if marked else "")], column - 1)
        lines += side_by_side([left, side_by_side([pointer, text], 2)], column)
    return lines


def rules_in_words(tr: Translator, rule: "WrongRule") -> list[Line]:
    """List the true steps on one line, and the learner's on the next."""
    lines = []
    for heading, steps in (
        ("tutor.true-rules", rule.truth.steps),
        ("tutor.your-rules", rule.steps),
    ):
        listed = "; ".join(tr(step.keeps) for step in steps)
        lines.append(prose(f"{tr(heading)}: {listed}."))
    return lines


def as_they_would(tr: Translator, rule: "WrongRule", table: Table) -> list[Line]:
    """Say what the learner would make of a table. It follows the true verdict."""
    if not rule.edits:
        return [prose(tr("tutor.as-me.none-known"))]
    winners = rule.verdict(table).winners
    who = tr("game.seats", n=len(winners), seats=list(winners))
    way = "picks" if len(winners) == 1 else "draws" if rule.truth.can_draw else "guesses"
    habits = [edit.description for edit in rule.edits]
    return [prose(tr(f"tutor.as-me.{way}", who=who, habit=habits), "strong")]
