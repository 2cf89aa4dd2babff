"""Speed in sentences: what its pictures show, and a tip for a round."""

from trainer.game.questions import TileQuestion, ValueQuestion
from trainer.game.rulesets import Ruleset
from trainer.game.tiles import Hand, Tile
from trainer.language.translator import Phrase, Translator
from trainer.learner import history, speed
from trainer.learner.speed import Level, Rounds
from trainer.runs.app import App
from trainer.runs.items import Deal
from trainer.runs.mode import Mode
from trainer.runs.speed_report import slow_deals, warnings_on_tens
from trainer.views import quick_way
from trainer.views.path import seconds
from trainer.views.text import Line, prose

_LATEST_RUNS = 5
_MOST_PATTERNS = 6
_DEALS_TRIED_FOR_A_TIP = 2


def rounds_in_words(tr: Translator, rounds: Rounds) -> list[Line]:
    """Say what the chart of a level's rounds shows."""
    latest = list(rounds.times.values())[-_LATEST_RUNS:]
    if not latest:
        return []
    figures = [tr("report.speed.figure", time=rounds.level.rounded(time)) for time in latest]
    return [prose(tr("report.speed.latest-rounds", n=len(figures), times="; ".join(figures)))]


def level_in_words(app: App, rounds: Rounds) -> list[Line]:
    """Say what a level's pictures show: its latest times, and what is slow or missed."""
    tr = app.tr
    level = rounds.level
    records = speed.pattern_records(app.log, level)
    limit = speed.pattern_limit(records, rounds.pace)
    slow = speed.slow_patterns(records, limit)
    missed = [pattern for pattern, record in records.items() if record.was_missed]
    pace = seconds(tr, rounds.pace)

    lines = rounds_in_words(tr, rounds)
    if rounds.stars < speed.MOST_STARS:
        lines.append(prose(tr("report.speed.next-pace", pace=pace)))
    if slow:
        names = _first_few(tr, level, slow)
        key = "report.speed.slow-lately" if limit == rounds.pace else "report.speed.slow-for-you"
        lines.append(prose(tr(key, pace=pace, items=names)))
    if missed:
        names = _first_few(tr, level, missed)
        lines.append(prose(tr("report.speed.missed-lately", items=names)))
    return lines


def _first_few(tr: Translator, level: Level, patterns: list[str]) -> list[str]:
    """Name the first few patterns, and count the rest."""
    are_tiles = level.players == 0
    names = [f"[{pattern}]" for pattern in patterns] if are_tiles else patterns
    if len(names) <= _MOST_PATTERNS:
        return names
    return [*names[:_MOST_PATTERNS], tr("menu.more", n=len(names) - _MOST_PATTERNS)]


def sprints_in_words(app: App, sprint_seconds: int) -> list[Line]:
    """Say what the chart of sprints shows."""
    scores = history.sprint_scores(app.log, app.rules, sprint_seconds)
    if not any(scores):
        return []
    lines = [prose(app.tr("menu.best", seconds=sprint_seconds, n=max(scores)))]
    if len(scores) > 1:
        lines.append(prose(app.tr("report.sprint.latest", scores=scores[-_LATEST_RUNS:])))
    return lines


def tip(mode: Mode, pace: float) -> list[Line]:
    """Give the quick way for the slowest of a round's deals that has one worth saying."""
    slowest = slow_deals(mode.deals, pace)[:_DEALS_TRIED_FOR_A_TIP]
    for deal, _ in slowest:
        if text := _tip_on_deal(mode.app.tr, deal):
            return [prose(text)]
    return []


def _tip_on_deal(tr: Translator, deal: Deal) -> str | None:
    """Return a tip on a deal, unless there is no more to it than to add two small numbers."""
    question = deal.questions[0]
    if isinstance(question, TileQuestion):
        return _tip_on_tile(tr, question.table.tile, deal.rules)
    if isinstance(question, ValueQuestion):
        return _tip_on_hand(tr, question.hand)
    return _tip_on_tie(tr, deal)


def _tip_on_tile(tr: Translator, tile: Tile, rules: Ruleset) -> str | None:
    has_ten_to_drop = tile.pips != tile.value
    if not has_ten_to_drop:
        return None
    by_heart = Phrase("report.speed.by-heart", tip=quick_way.of_tile(tr, tile))
    return " ".join(map(tr, [by_heart, *warnings_on_tens(rules)]))


def _tip_on_hand(tr: Translator, hand: Hand) -> str | None:
    low, high = sorted(tile.value for tile in hand)
    if low + high <= 10:
        return None
    return tr("report.speed.make-ten", low=low, high=high, need=10 - high, value=hand.value)


def _tip_on_tie(tr: Translator, deal: Deal) -> str | None:
    steps_played = len(deal.verdict.steps)
    if steps_played == 1:
        return None
    deciding_step = deal.rules.steps[steps_played - 1]
    return tr("report.speed.tie-tip", number=deal.number, keeps=deciding_step.phrase("keeps"))
