"""How a quiz went."""

from trainer.game.attempts import of_kind
from trainer.game.questions import ValueQuestion
from trainer.language.translator import Translator
from trainer.learner.speed import ladder
from trainer.runs.mode import Mode
from trainer.runs.quiz import Quiz
from trainer.views import feedback, speed_words
from trainer.views.causes import cause_lines
from trainer.views.explanation import seat_lines, tip_lines
from trainer.views.path import stars_in_words
from trainer.views.text import Line, Span, indent, prose, spaced


def outcome(tr: Translator, quiz: Quiz) -> list[Line]:
    """Return the score, and what the mode makes of it."""
    assert quiz.ending
    score = quiz.mode.score()
    lines = [[Span(tr(score), "strong")]] if score else []
    lines += feedback.note_lines(tr, quiz.ending.notes)
    unguided = [deal for deal in quiz.mode.deals if not deal.guided]
    hinted = sum(attempt.hinted for deal in unguided for attempt in deal.attempts)
    if hinted:
        lines.append(prose(tr("report.hinted", n=hinted)))
    return lines


def against_the_clock(mode: Mode) -> list[Line]:
    """Say in words what the full screen draws after a round or a sprint."""
    app = mode.app
    if mode.level:
        rounds = ladder(app.log, app.rules)[mode.level]
        lines = speed_words.tip(mode, rounds.pace)
        lines.append(prose(stars_in_words(app.tr, mode.level, rounds.stars)))
        if len(rounds.times) > 1:
            lines += speed_words.rounds_in_words(app.tr, rounds)
        return lines
    if mode.seconds:
        return speed_words.sprints_in_words(app, mode.seconds)
    return []


def explained_misses(tr: Translator, mode: Mode) -> list[Line]:
    """Explain the missed deals, unless each was explained as it came."""
    if mode.explains:
        return []
    blocks = [_explained_miss(tr, miss) for miss in feedback.look_back(tr, mode.missed_deals)]
    return spaced(*blocks)


def _explained_miss(tr: Translator, miss: feedback.LookBack) -> list[Line]:
    deal = miss.deal
    explanation = feedback.explain(tr, deal)
    miscounts = of_kind(deal.misses, ValueQuestion)
    lines = [
        [Span(tr("report.miss", number=deal.number), "title")],
        *indent(seat_lines(tr, deal.table)),
        *cause_lines(tr, deal),
        *miss.said,
        *indent(explanation.sums(attempt.question.seat for attempt in miscounts)),
    ]
    if deal.misjudged:  # The grade itself is left out, as scripts count such lines.
        lines += [feedback.verdict_line(tr, deal), *feedback.working(tr, deal)]
    return lines + tip_lines(tr, miss.tips)


def seed_line(tr: Translator, mode: Mode) -> list[Line]:
    return [prose(tr("report.seed", seed=mode.seed), "faint")] if mode.shows_seed else []


def in_brief(tr: Translator, quiz: Quiz) -> list[Line]:
    """Return what stays on the terminal once the full screen has closed."""
    return [*outcome(tr, quiz), *seed_line(tr, quiz.mode)]
