"""The learner's path and the ladder of speed, as rows of stages and in a few words."""

from collections.abc import Mapping

from trainer.language.translator import Translator
from trainer.learner import speed
from trainer.learner.path import Standing, Suggestion
from trainer.learner.speed import Level, Rounds
from trainer.runs.app import App
from trainer.views.text import Line, Span, length, width

_MARKS = {
    Standing.DONE: Span("●", "correct"),
    Standing.HERE: Span("◐", "key"),
    Standing.AHEAD: Span("○", "faint"),
}


def path_lines(tr: Translator, stages: Mapping[str, Standing], cells: int) -> list[Line]:
    named = {tr(f"menu.stage.{stage}"): standing for stage, standing in stages.items()}
    here = next((name for name, standing in named.items() if standing is Standing.HERE), None)
    return _row(named, cells, here)


def _row(stages: Mapping[str, Standing], cells: int, here: str | None) -> list[Line]:
    """Draw each stage's name over its mark or, in a narrow window, name only the one in hand."""
    names, marks, brief = Line(), Line(), Line()
    for name, standing in stages.items():
        if names:
            names.append(Span(" ── ", "faint"))
        gap = length(names) + (width(name) - 1) // 2 - length(marks)
        marks += [Span(" " * gap), _MARKS[standing]]
        ahead = standing is Standing.AHEAD
        names.append(Span(name, "strong" if name == here else "faint" if ahead else ""))
        brief += [_MARKS[standing], Span(f" {name} " if name == here else " ", "strong")]
    return [names, marks] if length(names) <= cells else [brief]


def duration(tr: Translator, suggestion: Suggestion) -> str:
    return tr("menu.minutes", n=suggestion.minutes) if suggestion.minutes else ""


def seconds(tr: Translator, time: float) -> str:
    return tr("report.speed.seconds", time=float(time))


def ladder_lines(app: App, cells: int, at: Level | None = None) -> list[Line]:
    """Draw the levels, pointing to one, which by default is the next to earn."""
    names, standings = {}, speed.ladder(app.log, app.rules)
    at = at or speed.next_level(standings)
    for level, rounds in standings.items():
        standing = Standing.HERE if level == at else Standing.AHEAD
        names[app.tr(f"menu.level.{level.name}")] = Standing.DONE if rounds.earned else standing
    return _row(names, cells, at and app.tr(f"menu.level.{at.name}"))


def standing(tr: Translator, level: Level, rounds: Rounds) -> str:
    """Say in a few words how a level stands."""
    goal = tr("report.speed.goal-of", goal=seconds(tr, level.goal))
    if not rounds.usual:
        return goal
    return tr("report.speed.usual", time=seconds(tr, rounds.usual), goal=goal)
