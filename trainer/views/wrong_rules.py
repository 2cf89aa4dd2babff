"""A learner's rules beside the true ones."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from trainer.game.tiles import Table
from trainer.language.translator import Translator
from trainer.views.text import Line, Span, prose, side_by_side, wrap

if TYPE_CHECKING:  # `aduq judge` need not wait for the wrong rules.
    from trainer.tutor.mistakes.edits import Edit
    from trainer.tutor.mistakes.wrong_rules import WrongRule


_POINTER_CELLS = 2


class _StepPair(NamedTuple):
    """A true step and what the learner does there, in words."""

    true_step: str  # It is empty beside a step that the learner has added.
    learners_step: str
    is_changed: bool


def side_by_side_rules(tr: Translator, rule: "WrongRule", edit: "Edit", cells: int) -> list[Line]:
    """Draw a row for each step, and point to those that an edit changes."""
    left_cells = cells // 2
    right_cells = cells - left_cells - _POINTER_CELLS
    true_heading = [Span(tr("tutor.true-rules"), "title")]
    learners_heading = [Span(" " * _POINTER_CELLS + tr("tutor.your-rules"), "title")]
    lines = side_by_side([[true_heading], [learners_heading]], left_cells)
    for pair in _step_pairs(tr, rule, edit):
        true_step = prose(pair.true_step, "strong" if pair.is_changed else "")
        learners_step = prose(pair.learners_step, "wrong" if pair.is_changed else "faint")
        pointer = [[Span("►", "wrong")]] if pair.is_changed else []
        left = wrap([true_step], left_cells - 1)
        right = side_by_side([pointer, wrap([learners_step], right_cells)], _POINTER_CELLS)
        lines += side_by_side([left, right], left_cells)
    return lines


def _step_pairs(tr: Translator, rule: "WrongRule", edit: "Edit") -> Iterator[_StepPair]:
    for number, step in enumerate(rule.truth.steps, 1):
        for added in rule.before(step):
            yield _StepPair("", tr(added.keeps), is_changed=added in edit.before.get(step, ()))

        in_its_place = [tr(learners_step.keeps) for learners_step in rule.instead(step)]
        if not in_its_place:
            in_its_place = [tr("tutor.skipped")]
        first, *others = in_its_place
        is_changed = step in edit.instead
        yield _StepPair(f"{number}. {tr(step.keeps)}", first, is_changed)
        for other in others:
            yield _StepPair("", other, is_changed)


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
    if len(winners) == 1:
        way = "picks"
    elif rule.truth.can_draw:
        way = "draws"
    else:
        way = "guesses"
    habits = [edit.description for edit in rule.edits]
    return [prose(tr(f"tutor.as-me.{way}", who=who, habit=habits), "strong")]
