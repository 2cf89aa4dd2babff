"""The pictures of speed: times by round, the map of tiles or of sums, and the sprint's scores."""

from trainer.language.translator import Translator
from trainer.learner import history, speed
from trainer.learner.speed import Level, PatternRecord, Rounds
from trainer.runs.app import App
from trainer.views.canvas import Canvas
from trainer.views.chart import Mark, chart
from trainer.views.path import seconds
from trainer.views.text import Line, Span, length, side_by_side, spaced, wrap

PICTURE_ROWS = 9  # The height of a picture on a page, where no window sets it.
_CHART_CELLS = range(24, 61)
_CHART_ROWS = range(4, 9)
_TIME_CELLS = 5  # A time such as `2.9`, its mark, and a space.
_MARK_CELLS = 3
_GUTTER = 2


def level_picture(app: App, level: Level, canvas: Canvas) -> list[Line]:
    """Draw a level's times by round, beside its map if there is room, or else above it."""
    rounds = speed.ladder(app.log, app.rules)[level]
    records = speed.pattern_records(app.log, level)
    grid = _map(app.tr, rounds, records, canvas.measure) if records else []
    room = canvas.measure - max(map(length, grid), default=0) - _GUTTER
    is_beside = bool(grid) and room >= _CHART_CELLS.start
    cells = min(room if is_beside else canvas.measure, _CHART_CELLS[-1])
    times = _times_by_round(rounds, canvas._replace(cells=cells))
    if is_beside and times:
        return side_by_side([times, grid], cells + _GUTTER)
    return spaced(times, grid)


def _times_by_round(rounds: Rounds, canvas: Canvas) -> list[Line]:
    if len(rounds.times) < 2:
        return []
    tr = canvas.tr
    title = wrap([[Span(tr("report.speed.by-round"), "strong")]], canvas.cells)
    return title + chart(
        rounds.times,
        Mark(rounds.pace, "★" * (rounds.level.paces.index(rounds.pace) + 1)),
        tr("report.speed.round"),
        lambda time: seconds(tr, rounds.level.rounded(time)),
        _size(canvas.less(title)),
    )


def _size(canvas: Canvas) -> tuple[int, int]:
    rows = max(min(canvas.rows - 2, _CHART_ROWS[-1]), _CHART_ROWS[0])
    return min(canvas.cells, _CHART_CELLS[-1]), rows


def _map(
    tr: Translator, rounds: Rounds, records: dict[str, PatternRecord], cells: int
) -> list[Line]:
    """Set out each pattern's usual time or, where those do not fit, only its mark."""
    level = rounds.level
    has_times = _TIME_CELLS * len(level.sides) < cells
    pitch = _TIME_CELLS if has_times else _MARK_CELLS

    def cell(pattern: str) -> Span:
        time, was_missed = records.get(pattern, (None, False))
        is_slow = bool(time and time > rounds.pace)
        mark = "x" if was_missed else "*" if is_slow else " "
        if not time:
            text = "" if was_missed else "-"
        elif has_times:
            text = _figure(tr, level, time)
        else:
            text = "" if was_missed or is_slow else "✓"
        style = "wrong" if was_missed or is_slow else "" if time else "faint"
        return Span((text + mark).rjust(pitch), style)

    heads = "".join(f"{side} ".rjust(pitch) for side in level.sides)
    rows = [
        [Span(str(high), "faint"), *(cell(f"{low}{level.sign}{high}") for low in range(high + 1))]
        for high in level.sides
    ]
    title = Span(tr(f"report.speed.map.{level.name}"), "strong")
    legend = Span(tr("report.speed.map.legend", pace=seconds(tr, rounds.pace)), "faint")
    return [
        *wrap([[title], [legend]], len(heads) + 1),
        [Span(f" {heads}", "faint")],
        *rows,
    ]


def _figure(tr: Translator, level: Level, time: float) -> str:
    """Write a time in three characters at most. From ten seconds, it has no decimal."""
    rounded = level.rounded(time)
    return tr("report.speed.figure", time=rounded if rounded < 10 else round(time))


def sprint_picture(app: App, sprint_seconds: int, canvas: Canvas) -> list[Line]:
    """Give the best sprint of one length, and chart the scores once there are two."""
    tr = app.tr
    points = history.sprint_scores(app.log, app.rules, sprint_seconds)
    if not any(points):
        return []
    best = tr("menu.best", seconds=sprint_seconds, n=max(points))
    head = wrap([[Span(best, "strong")]], canvas.measure)
    if len(points) < 2:
        return head
    return head + chart(
        dict(enumerate(points, 1)),
        Mark(max(points), tr("report.speed.best")),
        tr("report.speed.sprint"),
        lambda n: tr("quiz.points", n=int(n)),
        _size(canvas.less(head)),
    )
