"""The pictures of speed: times by round, and the map of tiles or of sums."""

from functools import partial

from trainer.game.tiles import Tile
from trainer.language.translator import Translator
from trainer.learner import history, speed
from trainer.learner.speed import Level, Rounds
from trainer.runs.app import App
from trainer.runs.mode import Mode
from trainer.views import quick_way
from trainer.views.canvas import Canvas
from trainer.views.chart import chart
from trainer.views.explanation import addition
from trainer.views.path import seconds
from trainer.views.text import Line, Span, length, prose, side_by_side, spaced, wrap

PICTURE_ROWS = 9  # The height of a picture on a page, where no window sets it.
_CHART_CELLS, _CHART_ROWS = range(30, 61), range(4, 9)
_NAMED = 3  # Of the slowest patterns.


def level_picture(app: App, level: Level, canvas: Canvas) -> list[Line]:
    """Draw a level's times by round beside its map, over a tip for its slowest pattern."""
    tr, rounds = app.tr, speed.ladder(app.log, app.rules)[level]
    times = speed.usual_times(app.log, level)
    slow = speed.slow_patterns(level, times)
    grid = _map(tr, level, times, slow, canvas.measure) if any(times.values()) else []
    pitch = canvas.measure - max(map(length, grid), default=0)
    beside = pitch - 2 >= _CHART_CELLS.start
    cells = min(pitch - 2 if beside else canvas.measure, _CHART_CELLS[-1])
    left = wrap([[Span(_headline(tr, level, rounds), "strong")]], cells)
    if rounds.times:
        goal = level.goal, tr("report.speed.goal")
        size = _size(canvas.less(left)._replace(cells=cells))
        left += chart(rounds.times, goal, tr("report.speed.round"), partial(seconds, tr), size)
    tip = wrap(_tip(tr, level, times, slow), canvas.measure)
    if beside and grid:
        return spaced(side_by_side([left, grid], cells + 2), tip)
    return spaced(left, tip, grid)


def _size(canvas: Canvas) -> tuple[int, int]:
    rows = max(min(canvas.rows - 2, _CHART_ROWS[-1]), _CHART_ROWS[0])
    return min(canvas.cells, _CHART_CELLS[-1]), rows


def _headline(tr: Translator, level: Level, rounds: Rounds) -> str:
    if not rounds.usual:
        return tr("report.speed.untimed", goal=seconds(tr, level.goal))
    form = "plain" if not rounds.best else "at-best" if rounds.usual == rounds.best else "with-best"
    usual, best = seconds(tr, rounds.usual), seconds(tr, rounds.best or 0)
    return tr(f"report.speed.{form}", time=usual, best=best)


def _map(
    tr: Translator, level: Level, times: dict[str, float | None], slow: list[str], cells: int
) -> list[Line]:
    """Set out each pattern's usual time or, where those do not fit, only whether it is slow."""
    pitch = min(5 if len(level.sides) < 8 else 4, (cells - 1) // len(level.sides))

    def cell(pattern: str) -> Span:
        time, is_slow = times.get(pattern), pattern in slow
        if not time:
            return Span("-".rjust(pitch), "faint")
        text = tr("report.speed.figure", time=time) if pitch > 3 else "" if is_slow else "✓"
        return Span(("*" * is_slow + text).rjust(pitch), "wrong" if is_slow else "")

    heads = "".join(str(side).rjust(pitch) for side in level.sides)
    rows = [
        [Span(str(high), "faint"), *(cell(f"{low}{level.sign}{high}") for low in range(high + 1))]
        for high in level.sides
    ]
    title = wrap([[Span(tr(f"report.speed.map.{level.name}"), "strong")]], len(heads) + 1)
    return [*title, [Span(f" {heads}", "faint")], *rows]


def _tip(
    tr: Translator, level: Level, times: dict[str, float | None], slow: list[str]
) -> list[Line]:
    """Name the slowest patterns, and give the quick way for the first."""
    timed = {pattern: time for pattern, time in times.items() if time}
    slowest = slow[:_NAMED] or sorted(timed, key=lambda pattern: -timed[pattern])[:1]
    if not slowest:
        return []
    one, other = map(int, slowest[0].split(level.sign))
    if not level.players:
        slowest = [f"[{each}]" for each in slowest]
        tip = tr("report.speed.by-heart", tip=quick_way.of_tile(tr, Tile(one, other)) + ".")
    elif one + other > 10:
        tip = tr("report.speed.make-ten", high=other, need=10 - other, value=one + other - 10)
    else:
        tip = tr("report.speed.by-heart", tip=f"{addition(one, other)}.")
    return [prose(tr("report.speed.slowest", items=slowest, tip=tip))]


def slowest_table(tr: Translator, level: Level, mode: Mode) -> list[Line]:
    """Give the quick way for the table of a round that took longest, or that was missed."""
    timed = [(level.sample(deal.attempts[0]), deal) for deal in mode.deals if deal.attempts]
    time, deal = max(timed, key=lambda each: each[0] or 0, default=(None, None))
    if not (time and deal and deal.table.contested):
        return []
    hand, steps = deal.table.hands[deal.verdict.winners[0]], len(deal.verdict.steps)
    tip = quick_way.tile_by_tile(tr, hand) + "."
    if steps > 1:
        tip = tr("report.speed.tie-tip", keeps=deal.rules.steps[steps - 1].phrase("keeps"))
    return [prose(tr("report.speed.slowest", items=tr("report.speed.won-by", hand=hand), tip=tip))]


def sprint_picture(app: App, length: int, canvas: Canvas) -> list[Line]:
    """Draw the scores of past sprints of one length. There is none before the first point."""
    tr, results = app.tr, history.results(app.log, "sprint", app.rules)
    points = [each.points for each in results if each.level == str(length)]
    if not any(points):
        return []
    head = wrap([[Span(tr("menu.best", seconds=length, n=max(points)), "strong")]], canvas.measure)
    return head + chart(
        dict(enumerate(points, 1)),
        (max(points), tr("report.speed.best")),
        tr("report.speed.sprint"),
        lambda n: tr("quiz.points", n=int(n)),
        _size(canvas.less(head)),
    )
