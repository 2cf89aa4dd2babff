"""The learner's path and the ladder of speed, drawn as rows of stages or said in words."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from trainer.language.translator import Phrase, Translator
from trainer.learner import history, speed
from trainer.learner.path import Standing, Suggestion
from trainer.learner.speed import MOST_STARS, Level, Rounds
from trainer.runs.app import App
from trainer.views.text import Line, Span, length, prose, width

_MARKS = {
    Standing.DONE: Span("●", "correct"),
    Standing.HERE: Span("◐", "key"),
    Standing.AHEAD: Span("○", "faint"),
}
_MESSAGE_KEYS = {
    Standing.DONE: "menu.stages.done",
    Standing.HERE: "menu.stages.here",
    Standing.AHEAD: "menu.stages.ahead",
}


class _Stage(NamedTuple):
    """One stop on a row."""

    name: str
    mark: Line
    is_here: bool
    is_ahead: bool


def where(app: App) -> Phrase:
    """Say how far the learner has come: the exam's result, or else how many lessons are done."""
    exams = history.finished_exams(app.log, app.rules)
    if passed := history.standing_pass(app.log, app.rules):
        return Phrase("menu.exam-passed", day=passed.at.date())
    if exams:
        return Phrase("menu.exam-not-passed", day=exams[-1].at.date())
    lesson_count = len(app.library.course)
    return Phrase("menu.lessons-done", done=lesson_count - len(app.unfinished), of=lesson_count)


def path_lines(tr: Translator, stages: Mapping[str, Standing], cells: int) -> list[Line]:
    """Draw the stages of the path, each marked as done, in hand or ahead."""
    row = [
        _Stage(
            tr(f"menu.stage.{stage}"),
            [_MARKS[standing]],
            is_here=standing is Standing.HERE,
            is_ahead=standing is Standing.AHEAD,
        )
        for stage, standing in stages.items()
    ]
    return _row(row, cells)


def path_in_words(tr: Translator, stages: Mapping[str, Standing]) -> list[Line]:
    """List the stages that are done, the one in hand, and those ahead, on a line each."""
    lines = []
    for standing, key in _MESSAGE_KEYS.items():
        names = [tr(f"menu.stage.{stage}") for stage in stages if stages[stage] is standing]
        if names:
            lines.append(prose(tr(key, stages=names)))
    return lines


def ladder_lines(app: App, cells: int, at: Level | None = None) -> list[Line]:
    """Draw the levels over their stars, and point to one, which by default is the next to play."""
    ladder = speed.ladder(app.log, app.rules)
    at = at or speed.next_level(ladder)
    row = [
        _Stage(
            level_name(app.tr, level),
            star_row(rounds.stars),
            is_here=level == at,
            is_ahead=rounds.stars == 0,
        )
        for level, rounds in ladder.items()
    ]
    return _row(row, cells)


def ladder_in_words(app: App) -> list[Line]:
    stars = sum(rounds.stars for rounds in speed.ladder(app.log, app.rules).values())
    return [prose(app.tr("menu.speed-stars", n=stars, of=MOST_STARS * len(speed.LEVELS)))]


def _row(stages: Sequence[_Stage], cells: int) -> list[Line]:
    """Draw each stage's name over its mark or, in a narrow window, name only the one in hand.

    >>> from trainer.views.text import plain
    >>> learn = _Stage("Learn", [Span("●")], is_here=False, is_ahead=False)
    >>> exam = _Stage("Exam", [Span("◐")], is_here=True, is_ahead=False)
    >>> for line in _row([learn, exam], cells=20):
    ...     print(plain(line))
    Learn ── Exam
      ●       ◐
    >>> [plain(line) for line in _row([learn, exam], cells=10)]
    ['● ◐ Exam ']
    """
    names: Line = []
    marks: Line = []
    for stage in stages:
        if names:
            names.append(Span(" ── ", "faint"))
        mark_start = length(names) + (width(stage.name) - length(stage.mark)) // 2
        marks += [Span(" " * (mark_start - length(marks))), *stage.mark]
        names.append(Span(stage.name, _name_style(stage)))
    if length(names) <= cells:
        return [names, marks]

    brief: Line = []
    for stage in stages:
        after_mark = f" {stage.name} " if stage.is_here else " "
        brief += [*stage.mark, Span(after_mark, "strong")]
    return [brief]


def _name_style(stage: _Stage) -> str:
    if stage.is_here:
        return "strong"
    return "faint" if stage.is_ahead else ""


def level_name(tr: Translator, level: Level) -> str:
    return tr(f"menu.level.{level.name}")


def star_row(stars: int) -> Line:
    return [Span("★" * stars, "correct"), Span("☆" * (MOST_STARS - stars), "faint")]


def stars_in_words(tr: Translator, level: Level, stars: int) -> str:
    return tr("report.speed.stars", level=level_name(tr, level), n=stars, of=MOST_STARS)


def level_standing(tr: Translator, rounds: Rounds) -> str:
    """Say in a few words how a level stands."""
    parts = []
    if rounds.usual:
        usual = rounds.level.rounded(rounds.usual)
        parts.append(tr("report.speed.usual", time=seconds(tr, usual)))
    if rounds.stars < speed.MOST_STARS:
        parts.append(tr("report.speed.next-star", pace=seconds(tr, rounds.pace)))
    return "; ".join(parts)


def duration(tr: Translator, suggestion: Suggestion) -> str:
    return tr("menu.minutes", n=suggestion.minutes) if suggestion.minutes else ""


def seconds(tr: Translator, time: float) -> str:
    return tr("report.speed.seconds", time=float(time))
