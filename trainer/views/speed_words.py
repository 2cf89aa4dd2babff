"""Speed in sentences: what its pictures show, and a tip for a round."""

from trainer.game.tiles import LoneTile
from trainer.language.translator import Translator
from trainer.learner import history, speed
from trainer.learner.speed import Level, Rounds
from trainer.runs.app import App
from trainer.runs.items import Deal
from trainer.runs.mode import Mode
from trainer.runs.speed_report import slow_deals
from trainer.views import quick_way
from trainer.views.path import seconds
from trainer.views.text import Line, prose

_LATEST_RUNS = 5
_MOST_PATTERNS = 6


def rounds_in_words(tr: Translator, rounds: Rounds) -> list[Line]:
    """Say what the chart of a level's rounds shows."""
    times = [rounds.level.rounded(time) for time in rounds.times.values()][-_LATEST_RUNS:]
    listed = "; ".join(tr("report.speed.figure", time=time) for time in times)
    return [prose(tr("report.speed.latest-rounds", n=len(times), times=listed))] if times else []


def level_in_words(app: App, level: Level) -> list[Line]:
    """Say what a level's pictures show: its latest times, and what is slow or missed."""
    tr = app.tr
    rounds = speed.ladder(app.log, app.rules)[level]
    records = speed.pattern_records(app.log, level)
    lines = rounds_in_words(tr, rounds)
    pace = seconds(tr, rounds.pace)
    if rounds.stars < speed.MOST_STARS:
        lines.append(prose(tr("report.speed.next-pace", pace=pace)))
    if slow := speed.slow_patterns(records, rounds.pace):
        lines.append(prose(tr("report.speed.slow-lately", pace=pace, items=_few(tr, level, slow))))
    if missed := [pattern for pattern, record in records.items() if record.was_missed]:
        lines.append(prose(tr("report.speed.missed-lately", items=_few(tr, level, missed))))
    return lines


def _few(tr: Translator, level: Level, patterns: list[str]) -> list[str]:
    """Name the first few patterns, and count the rest."""
    names = [pattern if level.players else f"[{pattern}]" for pattern in patterns]
    if len(names) <= _MOST_PATTERNS:
        return names
    return [*names[:_MOST_PATTERNS], tr("menu.more", n=len(names) - _MOST_PATTERNS)]


def sprints_in_words(app: App, sprint_seconds: int) -> list[Line]:
    """Say what the chart of sprints shows."""
    points = history.sprint_scores(app.log, app.rules, sprint_seconds)
    lines = []
    if any(points):
        lines.append(prose(app.tr("menu.best", seconds=sprint_seconds, n=max(points))))
    if any(points) and len(points) > 1:
        lines.append(prose(app.tr("report.sprint.latest", scores=points[-_LATEST_RUNS:])))
    return lines


def tip(mode: Mode, pace: float) -> list[Line]:
    """Give the quick way for the slowest of a round's deals that has one worth saying."""
    tips = (_quick_way(mode.app.tr, deal) for deal, _ in slow_deals(mode.deals, pace)[:2])
    text = next(filter(None, tips), None)
    return [prose(text)] if text else []


def _quick_way(tr: Translator, deal: Deal) -> str | None:
    """Return a tip on a deal, unless there is no more to it than to add two small numbers."""
    if isinstance(deal.table, LoneTile):
        tile = deal.table.tile
        has_ten = tile.pips != tile.value
        return tr("report.speed.by-heart", tip=quick_way.of_tile(tr, tile)) if has_ten else None
    if hand := deal.questions[0].hand:
        low, high = sorted(tile.value for tile in hand)
        if low + high <= 10:
            return None
        return tr("report.speed.make-ten", low=low, high=high, need=10 - high, value=hand.value)
    steps = len(deal.verdict.steps)
    if steps == 1:
        return None
    keeps = deal.rules.steps[steps - 1].phrase("keeps")
    return tr("report.speed.tie-tip", number=deal.number, keeps=keeps)
