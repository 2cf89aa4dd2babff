"""How a quiz went."""

from collections import Counter

from trainer.game.skills import skill_name, skills_of
from trainer.language.translator import Translator
from trainer.runs.items import Deal
from trainer.runs.mode import Mode
from trainer.runs.quiz import Quiz
from trainer.views import feedback
from trainer.views.explanation import seat_lines
from trainer.views.text import Line, Span, bar, columns, indent, prose, spaced


def outcome(tr: Translator, quiz: Quiz) -> list[Line]:
    """Return the score, and what the mode makes of it."""
    assert quiz.ending
    score = quiz.mode.score()
    lines = [[Span(tr(score), "strong")]] if score else []
    lines += feedback.note_lines(tr, quiz.ending.notes)
    if hinted := sum(
        a.hinted for deal in quiz.mode.deals if not deal.guided for a in deal.attempts
    ):
        lines.append(prose(tr("report.hinted", n=hinted)))
    return lines


def by_skill(tr: Translator, mode: Mode, cells: int) -> list[Line]:
    """Tally each answer under its main skill, so that the rows add up to the score."""
    asked = Counter(skill for attempt in mode.attempts for skill in attempt.question.skills[:1])
    right = Counter(skill for a in mode.attempts if a.correct for skill in a.question.skills[:1])
    rows = []
    for skill in filter(asked.get, dict.fromkeys([*skills_of(mode.rules), *asked])):
        row = [[Span(tr(skill_name(skill, mode.rules)))]]
        if cells >= 56:
            row.append(bar(right[skill] / asked[skill], 10))
        rows.append([*row, [Span(tr("report.tally", right=right[skill], of=asked[skill]))]])
    return indent(columns(rows))


def misses(tr: Translator, mode: Mode) -> list[Line]:
    """List the missed deals or, if their explanations were held back, give those."""
    if not mode.explains:
        return spaced(*(_miss(tr, deal) for deal in mode.missed_deals))
    listed = [tr("report.missed-deal", number=d.number, table=d.table) for d in mode.missed_deals]
    return [prose(tr("report.missed")), *indent(map(prose, listed))] if listed else []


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
        lines += [feedback.lead(tr, deal)[1:], *feedback.working(tr, deal)]
    return lines


def seed_line(tr: Translator, mode: Mode) -> list[Line]:
    return [prose(tr("report.seed", seed=mode.seed), "faint")] if mode.shows_seed else []


def in_brief(tr: Translator, quiz: Quiz, cells: int) -> list[Line]:
    """Return what stays on the terminal once the full screen has closed."""
    return [*outcome(tr, quiz), *by_skill(tr, quiz.mode, cells), *seed_line(tr, quiz.mode)]
