"""The learner's path as a row of stages, and its next step in words."""

from collections.abc import Mapping

from trainer.language.translator import Translator
from trainer.learner.path import Standing, Suggestion
from trainer.views.text import Line, Span, length, width

_MARKS = {
    Standing.DONE: Span("●", "correct"),
    Standing.HERE: Span("◐", "key"),
    Standing.AHEAD: Span("○", "faint"),
}


def path_lines(tr: Translator, stages: Mapping[str, Standing], cells: int) -> list[Line]:
    """Draw each stage's name over its mark or, in a narrow window, name only the current one."""
    names, marks, brief = Line(), Line(), Line()
    for stage, standing in stages.items():
        name, mark = tr(f"menu.stage.{stage}"), _MARKS[standing]
        if names:
            names.append(Span(" ── ", "faint"))
        marks += [Span(" " * (length(names) + (width(name) - 1) // 2 - length(marks))), mark]
        names.append(
            Span(name, {Standing.HERE: "strong", Standing.AHEAD: "faint"}.get(standing, ""))
        )
        brief += [mark, Span(f" {name} " if standing is Standing.HERE else " ", "strong")]
    return [names, marks] if length(names) <= cells else [brief]


def duration(tr: Translator, suggestion: Suggestion) -> str:
    return tr("menu.minutes", n=suggestion.minutes) if suggestion.minutes else ""
