"""Progress, as a page and as JSON."""

from collections.abc import Sequence
from datetime import date, timedelta

from trainer.progress.learner import Day, Learner
from trainer.quiz.mistakes import MISCONCEPTIONS
from trainer.session.desk import Desk
from trainer.views.feedback import about
from trainer.views.text import Line, Span, bar, columns, length, prose, spaced, wrap
from trainer.words import Words

_DAYS = 14
_LEVELS = "▁▂▃▄▅▆▇█"
_ENOUGH_TO_DIAGNOSE = 30


def stats_json(desk: Desk) -> dict[str, object]:
    store, learner = desk.store, desk.store.learner
    held = sorted(learner.diagnosis.held)
    return {
        "answers": learner.answers,
        "correct": learner.correct,
        "misconceptions": [name for name in held if name in MISCONCEPTIONS],
        "slips": [name for name in held if name not in MISCONCEPTIONS],
        "hinted": learner.hinted,
        "self_rated": learner.self_rated,
        "missed_deals": len(learner.missed),
        "streak": learner.streak(desk.today),
        "due": learner.due(desk.today),
        "skills": {
            skill: {"known": round(m.known, 3), "answers": m.answers, "mastered": m.mastered}
            for skill, m in learner.mastery.items()
        },
        "lessons_done": sorted(store.lessons_done),
        "exam_passed": _exam_passed(desk) is not None,
        "sprint_bests": {str(seconds): best for seconds, best in _bests(desk).items()},
    }


def _exam_passed(desk: Desk) -> date | None:
    return max(
        (r.at.date() for r in desk.store.results if r.mode == "exam" and r.points), default=None
    )


def _bests(desk: Desk) -> dict[int, int | None]:
    lengths = sorted({result.seconds for result in desk.store.results if result.mode == "sprint"})
    return {seconds: desk.store.best_sprint(seconds) for seconds in lengths}


def stats_page(desk: Desk, cells: int) -> list[Line]:
    words, learner, today = desk.words, desk.store.learner, desk.today
    if not learner.days:
        return wrap([prose(words("stats.empty"))], cells)
    course = len(desk.library.course)
    headline = (
        words("stats.answers", correct=learner.correct, n=learner.answers),
        words("stats.streak", n=learner.streak(today)),
        words("stats.lessons", done=course - len(desk.unfinished), of=course),
    )
    feats = [words("summary.best", seconds=s, n=best) for s, best in _bests(desk).items()]
    if day := _exam_passed(desk):
        feats.append(words("stats.exam-passed", day=day))
    if learner.self_rated:
        feats.append(words("stats.self-rated", right=learner.self_rated_had, of=learner.self_rated))
    page = spaced(
        [[Span(" · ".join(headline), "strong")]],
        _table(_skills(words, learner, today), cells),
        _table(_charts(words, learner, today), cells),
        [*_mistakes(words, learner), *map(prose, feats)],
    )
    return wrap(page, cells)


def _table(rows: list[list[Line]], cells: int) -> list[Line]:
    """Label, chart and figure on one line or, in a narrow window, on two."""
    lines = columns(rows)
    if all(length(line) <= cells for line in lines):
        return lines
    return [line for label, chart, figure in rows for line in (label, [*chart, Span(" "), *figure])]


def _skills(words: Words, learner: Learner, today: date) -> list[list[Line]]:
    due = learner.due(today)
    rows = []
    for skill, mastery in learner.mastery.items():
        share, fill, remarks = mastery.known, "█", [f"{mastery.known:.0%}"]
        if not mastery.answers:
            share, remarks = 0, [words("stats.untried")]
        elif mastery.thin:
            fill, remarks = "▒", [words("stats.thin", n=mastery.answers)]
        if mastery.mastered:
            remarks.append(words("stats.mastered"))
        if skill in due:
            remarks.append(words("stats.due"))
        chart = bar(share, _DAYS, fill)
        rows.append([[Span(words(f"skill.{skill}"))], chart, [Span(", ".join(remarks))]])
    return rows


def _charts(words: Words, learner: Learner, today: date) -> list[list[Line]]:
    dates = [today - timedelta(days=ago) for ago in reversed(range(_DAYS))]
    days = [learner.days.get(day.isoformat(), Day()) for day in dates]
    shares = [day.correct / day.answers if day.answers else None for day in days]
    times = [day.milliseconds / day.answers / 1000 if day.answers else None for day in days]

    def row(label: str, series: Sequence[float | None], top: float, form: str) -> list[Line]:
        chart = [
            Span("·", "faint") if y is None else Span(_LEVELS[round(7 * y / top)], "bar")
            for y in series
        ]
        latest = format([y for y in series if y is not None][-1], form)
        return [
            [Span(words(label, days=_DAYS))],
            chart,
            [Span(words("stats.latest", figure=latest))],
        ]

    if not any(day.answers for day in days):
        return []
    slowest = max(time or 0 for time in times) or 1
    return [row("stats.accuracy", shares, 1, ".0%"), row("stats.time", times, slowest, ".1f")]


def _mistakes(words: Words, learner: Learner) -> list[Line]:
    diagnosis = learner.diagnosis
    lines = [about(words, "summary.to-mend", name, "note") for name in diagnosis.held]
    if not lines:
        enough = learner.answers >= _ENOUGH_TO_DIAGNOSE
        lines = [prose(words("stats.none-held" if enough else "stats.too-early"))]
    if diagnosis.cleared:
        lines.append(prose(words("stats.cleared", n=len(diagnosis.cleared))))
    return lines
