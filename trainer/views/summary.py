"""How a quiz went."""

from trainer.language.translator import Translator
from trainer.runs.items import Deal
from trainer.runs.mode import Mode
from trainer.runs.quiz import Quiz
from trainer.runs.speed import Speed
from trainer.views import feedback, speed
from trainer.views.canvas import Canvas
from trainer.views.explanation import seat_lines
from trainer.views.text import Line, Span, indent, prose, spaced, wrap


def outcome(tr: Translator, quiz: Quiz) -> list[Line]:
    """Return the score, and what the mode makes of it."""
    assert quiz.ending
    score = quiz.mode.score()
    lines = [[Span(tr(score), "strong")]] if score else []
    lines += feedback.note_lines(tr, quiz.ending.notes)
    unguided = (deal for deal in quiz.mode.deals if not deal.guided)
    if hinted := sum(attempt.hinted for deal in unguided for attempt in deal.attempts):
        lines.append(prose(tr("report.hinted", n=hinted)))
    return lines


def picture(mode: Mode, canvas: Canvas) -> list[Line]:
    """Draw how runs of this kind have gone, if they are against the clock."""
    if isinstance(mode, Speed):
        tip = wrap(speed.slowest_table(canvas.tr, mode.level, mode), canvas.measure)
        return spaced(speed.level_picture(mode.app, mode.level, canvas), tip)
    return speed.sprint_picture(mode.app, mode.seconds, canvas) if mode.seconds else []


def held_back(tr: Translator, mode: Mode) -> list[Line]:
    """Explain the missed deals, unless each was explained as it came."""
    return [] if mode.explains else spaced(*(_miss(tr, deal) for deal in mode.missed_deals))


def _miss(tr: Translator, deal: Deal) -> list[Line]:
    explanation = feedback.explain(tr, deal)
    values = [attempt for attempt in deal.misses if attempt.question.seat]
    lines = [
        [Span(tr("report.miss", number=deal.number), "title")],
        *indent(seat_lines(tr, deal.table)),
        *feedback.what_was_said(tr, deal),
        *indent(explanation.sums(attempt.question.seat for attempt in values)),
        *feedback.remarks(tr, deal, values),
    ]
    if deal.misjudged:  # The grade itself is left out, as scripts count such lines.
        lines += [feedback.verdict_line(tr, deal), *feedback.working(tr, deal)]
    return lines


def seed_line(tr: Translator, mode: Mode) -> list[Line]:
    return [prose(tr("report.seed", seed=mode.seed), "faint")] if mode.shows_seed else []


def in_brief(tr: Translator, quiz: Quiz) -> list[Line]:
    """Return what stays on the terminal once the full screen has closed."""
    return [*outcome(tr, quiz), *seed_line(tr, quiz.mode)]
