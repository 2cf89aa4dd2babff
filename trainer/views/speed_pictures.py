"""The pictures of speed: times by round, the map of tiles or of sums, and the sprint's scores."""

from trainer.language.translator import Translator
from trainer.learner import history, speed
from trainer.learner.speed import Level, PatternRecord, Rounds
from trainer.runs.app import App
from trainer.views.canvas import Canvas
from trainer.views.chart import ReferenceLine, chart
from trainer.views.path import seconds
from trainer.views.text import Line, Span, length, side_by_side, spaced, wrap

PICTURE_ROWS = 9  # The height of a picture on a page, where no window sets it.
_NARROWEST_CHART = 24
_WIDEST_CHART = 60
_FEWEST_CHART_ROWS = 4
_MOST_CHART_ROWS = 8
_AXIS_ROWS = 2  # The bottom axis and its numbers.
_TIME_CELLS = 5  # A time such as `2.9`, its mark, and a space.
_MARK_CELLS = 3
_GUTTER = 2
_NEVER_MET = PatternRecord(seconds=None, was_missed=False)


def level_picture(app: App, level: Level, canvas: Canvas) -> list[Line]:
    """Draw a level's times by round, beside its map if there is room, or else above it."""
    rounds = speed.ladder(app.log, app.rules)[level]
    records = speed.pattern_records(app.log, level)
    pattern_map = _pattern_map(app.tr, rounds, records, canvas.measure) if records else []
    map_cells = max(map(length, pattern_map), default=0)
    cells_beside = canvas.measure - map_cells - _GUTTER
    fits_beside = bool(pattern_map) and cells_beside >= _NARROWEST_CHART
    free_cells = cells_beside if fits_beside else canvas.measure
    chart_cells = min(free_cells, _WIDEST_CHART)
    times = _times_by_round(rounds, canvas._replace(cells=chart_cells))
    if fits_beside and times:
        return side_by_side([times, pattern_map], chart_cells + _GUTTER)
    return spaced(times, pattern_map)


def _times_by_round(rounds: Rounds, canvas: Canvas) -> list[Line]:
    """Chart a level's times against the pace of its next star, once there are two."""
    if len(rounds.times) < 2:
        return []
    tr = canvas.tr
    title = wrap([[Span(tr("report.speed.by-round"), "strong")]], canvas.cells)
    stars_at_pace = rounds.level.paces.index(rounds.pace) + 1
    return title + chart(
        rounds.times,
        ReferenceLine(rounds.pace, "★" * stars_at_pace),
        axis=tr("report.speed.round"),
        label=lambda time: seconds(tr, rounds.level.rounded(time)),
        size=_chart_size(canvas.less(title)),
    )


def _chart_size(canvas: Canvas) -> tuple[int, int]:
    """Return the cells and the rows that a chart gets."""
    cells = min(canvas.cells, _WIDEST_CHART)
    rows = min(canvas.rows - _AXIS_ROWS, _MOST_CHART_ROWS)
    return cells, max(rows, _FEWEST_CHART_ROWS)


def _pattern_map(
    tr: Translator, rounds: Rounds, records: dict[str, PatternRecord], cells: int
) -> list[Line]:
    """Set out each pattern's usual time or, where those do not fit, only its mark.

    The map is a triangle. The tile [2|5], or the sum 2+5, is in row 5 and column 2.
    """
    level = rounds.level
    times_fit = _TIME_CELLS * len(level.sides) < cells
    pitch = _TIME_CELLS if times_fit else _MARK_CELLS
    limit = speed.pattern_limit(records, rounds.pace)
    rows = []
    for high in level.sides:
        row = [Span(str(high), "faint")]
        for low in range(high + 1):
            record = records.get(f"{low}{level.sign}{high}", _NEVER_MET)
            entry = _map_entry(tr, level, record, limit, with_time=times_fit)
            row.append(Span(entry.text.rjust(pitch), entry.style))
        rows.append(row)

    column_heads = "".join(f"{side} ".rjust(pitch) for side in level.sides)
    header = Span(f" {column_heads}", "faint")
    title = Span(tr(f"report.speed.map.{level.name}"), "strong")
    legend_key = "legend" if limit == rounds.pace else "own-legend"
    legend = Span(tr(f"report.speed.map.{legend_key}", pace=seconds(tr, rounds.pace)), "faint")
    return [*wrap([[title], [legend]], len(header.text)), [header], *rows]


def _map_entry(
    tr: Translator, level: Level, record: PatternRecord, limit: float, *, with_time: bool
) -> Span:
    """Write one pattern's time, followed by `x` if it was missed or `*` if it is over a limit."""
    time = record.seconds
    figure = _figure(tr, level, time) if time and with_time else ""
    if record.was_missed:
        return Span(f"{figure}x", "wrong")
    if not time:
        return Span("- ", "faint")
    if time > limit:
        return Span(f"{figure}*", "wrong")
    return Span(f"{figure} " if with_time else "✓ ")


def _figure(tr: Translator, level: Level, time: float) -> str:
    """Write a time in three characters at most. From ten seconds, it has no decimal."""
    rounded = level.rounded(time)
    return tr("report.speed.figure", time=rounded if rounded < 10 else round(time))


def sprint_picture(app: App, sprint_seconds: int, canvas: Canvas) -> list[Line]:
    """Give the best sprint of one length, and chart the scores once there are two."""
    tr = app.tr
    scores = history.sprint_scores(app.log, app.rules, sprint_seconds)
    if not any(scores):
        return []
    best = tr("menu.best", seconds=sprint_seconds, n=max(scores))
    head = wrap([[Span(best, "strong")]], canvas.measure)
    if len(scores) < 2:
        return head
    return head + chart(
        dict(enumerate(scores, 1)),
        ReferenceLine(max(scores), tr("report.speed.best")),
        axis=tr("report.speed.sprint"),
        label=lambda points: tr("quiz.points", n=int(points)),
        size=_chart_size(canvas.less(head)),
    )
