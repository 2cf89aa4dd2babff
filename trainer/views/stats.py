"""Progress, as a page and as JSON."""

from collections.abc import Sequence
from datetime import timedelta

from trainer.engine.rulesets import STANDARD
from trainer.language.translator import Phrase
from trainer.questions.skills import skill_name, skills_of
from trainer.session.app import App
from trainer.session.corrections import weak_spot_phrase
from trainer.tutor.mistakes.named import NOT_MISCONCEPTIONS
from trainer.tutor.record import speed
from trainer.tutor.record.calendar import Day
from trainer.tutor.record.mastery import LEVEL_NAMES
from trainer.views.beliefs import side_by_side_rules
from trainer.views.text import Line, Span, bar, columns, length, prose, spaced, wrap

_DAYS = 14
_HEIGHTS = "▁▂▃▄▅▆▇█"
_ENOUGH_TO_DIAGNOSE = 20  # Picks.
_NOTICEABLE = 0.1  # The least change in a time, as a share of it, that is called a trend.


def stats_json(app: App) -> dict[str, object]:
    progress, learner, rules = app.progress, app.learner, app.rules
    edits, slips = learner.diagnosis(rules).belief.edits, learner.slips().held
    named = {edit.mistake for edit in edits if edit.mistake}
    pace = speed.pace(learner.timings(rules))
    masteries = {skill: learner.mastery(skill) for skill in skills_of(rules)}
    return {
        "answers": learner.answers,
        "correct": learner.correct,
        "misconceptions": sorted(named - NOT_MISCONCEPTIONS),
        "slips": sorted(named & NOT_MISCONCEPTIONS | {slip.id for slip in slips}),
        "beliefs": [app.tr("tutor.belief-sentence", belief=edit.belief) for edit in edits],
        "slowest": pace and pace.slowest,
        "hinted": learner.hinted,
        "self_rated": learner.self_rated,
        "missed_deals": learner.missed_count,
        "streak": learner.calendar.streak(app.clock.now()),
        "due": learner.due(app.today, rules),
        "skills": {
            skill: {
                "known": round(m.known, 3),
                "answers": m.answers,
                "mastered": m.mastered,
                "level": m.level,
            }
            for skill, m in masteries.items()
        },
        "lessons_done": sorted(progress.lessons_done),
        "exam_passed": progress.exam_passed(rules) is not None,
        "sprint_bests": {str(seconds): n for seconds, n in progress.sprint_bests(rules).items()},
    }


def stats_page(app: App, cells: int) -> list[Line]:
    tr, learner, course = app.tr, app.learner, len(app.library.course)
    who = [] if app.profile.is_default else [tr("menu.profile-badge", name=app.profile.name)]
    if app.rules != STANDARD:
        who.append(tr("menu.rules-badge", name=app.rules.name))
    whose = [prose(" · ".join(who), "note")] if who else []
    if not learner.calendar.days:
        return wrap([*whose, prose(tr("report.stats.empty"))], cells)
    headline = (
        tr("report.stats.answers", correct=learner.correct, n=learner.answers),
        tr("report.stats.streak", n=learner.calendar.streak(app.clock.now())),
        tr("report.stats.lessons", done=course - len(app.unfinished), of=course),
    )
    page = spaced(
        [*whose, [Span(" · ".join(headline), "strong")]],
        _mistakes(app, cells),
        _table(_skills(app), cells),
        _speed(app),
        _table(_charts(app), cells),
        [prose(tr(feat)) for feat in _feats(app)],
    )
    return wrap(page, cells)


def _table(rows: list[list[Line]], cells: int) -> list[Line]:
    """Label, chart and figure on one line or, in a narrow window, on two."""
    lines = columns(rows)
    if all(length(line) <= cells for line in lines):
        return lines
    return [line for label, chart, figure in rows for line in (label, [*chart, Span(" "), *figure])]


def _skills(app: App) -> list[list[Line]]:
    tr, due, rows = app.tr, app.learner.due(app.today, app.rules), []
    for skill in skills_of(app.rules):
        mastery = app.learner.mastery(skill)
        remarks = [tr(mastery.phrase)]
        if not mastery.height:
            key = "report.stats.thin" if mastery.answers else "report.stats.untried"
            remarks = [tr(key, n=mastery.answers)]
        if skill in due:
            remarks.append(tr("report.stats.due"))
        chart = bar(mastery.height / (len(LEVEL_NAMES) - 1), 12)
        rows.append([[Span(tr(skill_name(skill, app.rules)))], chart, [Span(", ".join(remarks))]])
    return rows


def _trend(earlier: float | None, later: float | None, scale: float) -> Phrase | None:
    if earlier is None or later is None:
        return None
    change = "slower" if later > earlier else "quicker"
    steady = abs(later - earlier) <= _NOTICEABLE * scale
    return Phrase(f"report.speed.{'steady' if steady else change}", earlier=earlier, later=later)


def _speed(app: App) -> list[Line]:
    """The learner's times, each with its trend from their earlier answers to their later ones."""
    tr, rules, timings = app.tr, app.rules, app.learner.timings(app.rules)
    if not (pace := speed.pace(timings)):
        return []
    earlier, later = speed.halves(timings)
    rows = [(Phrase("report.speed.per-seat"), "report.speed.seconds", pace.per_seat)]
    trends = [_trend(earlier and earlier.per_seat, later and later.per_seat, pace.per_seat)]
    for step in (outcome for outcome in rules.outcomes if outcome in pace.extras):
        rows.append((skill_name(step, rules), "report.speed.extra", pace.extras[step]))
        halves = (half and half.extras.get(step) for half in (earlier, later))
        trends.append(_trend(next(halves), next(halves), 4 * pace.per_seat + pace.extras[step]))
    times = app.learner.value_times
    early, late = (speed.band_extras(half) for half in speed.band_halves(times))
    for band, extra in speed.band_extras(times).items():
        rows.append((skill_name(band, rules), "report.speed.extra", extra))
        trends.append(_trend(early.get(band), late.get(band), 2 * pace.per_seat + extra))
    table = columns(
        [
            [
                [Span(tr(label))],
                [Span(tr(form, seconds=seconds))],
                prose(tr(trend) if trend else "", "faint"),
            ]
            for (label, form, seconds), trend in zip(rows, trends, strict=True)
        ]
    )
    slowest = pace.slowest and tr("report.speed.slowest", skill=skill_name(pace.slowest, rules))
    return [prose(slowest or tr("report.speed.even"), "strong"), *table]


def _charts(app: App) -> list[list[Line]]:
    dates = [app.today - timedelta(days=ago) for ago in reversed(range(_DAYS))]
    days = [app.learner.calendar.days.get(day.isoformat(), Day()) for day in dates]
    if not any(day.answers for day in days):
        return []
    shares = [day.correct / day.answers if day.answers else None for day in days]
    times = [day.milliseconds / day.answers / 1000 if day.answers else None for day in days]

    def row(label: str, series: Sequence[float | None], top: float, latest: object) -> list[Line]:
        chart = [
            Span("·", "faint") if y is None else Span(_HEIGHTS[round(7 * y / top)], "bar")
            for y in series
        ]
        figure = app.tr("report.stats.latest", figure=latest)
        return [[Span(app.tr(label, days=_DAYS))], chart, [Span(figure)]]

    share, time = ([y for y in series if y is not None][-1] for series in (shares, times))
    return [
        row("report.stats.accuracy", shares, 1, f"{share:.0%}"),
        row("report.stats.time", times, max(time or 0 for time in times) or 1, time),
    ]


def _mistakes(app: App, cells: int) -> list[Line]:
    tr, diagnosis, slips = app.tr, app.learner.diagnosis(app.rules), app.learner.slips()
    belief, blocks = diagnosis.belief, []
    for edit in belief.edits:
        sentence = prose(tr("tutor.to-mend", belief=edit.belief), "strong")
        blocks.append([sentence, *side_by_side_rules(tr, belief, edit, cells)])
    phrases = [Phrase("tutor.to-mend", belief=slip.belief) for slip in slips.held]
    if spot := diagnosis.weak_spot:
        phrases.append(weak_spot_phrase(spot))
    if not blocks and not phrases:
        enough = len(diagnosis.picks) >= _ENOUGH_TO_DIAGNOSE
        phrases.append(Phrase("report.stats.none-held" if enough else "report.stats.too-early"))
    mended = [edit.belief for edit in diagnosis.cleared] + [slip.belief for slip in slips.cleared]
    phrases += [Phrase("tutor.mended", belief=belief) for belief in mended]
    return spaced(*blocks, [prose(tr(phrase)) for phrase in phrases])


def _feats(app: App) -> list[Phrase]:
    learner, bests = app.learner, app.progress.sprint_bests(app.rules)
    feats = [Phrase("menu.best", seconds=seconds, n=best) for seconds, best in bests.items()]
    if passed := app.progress.exam_passed(app.rules):
        feats.append(Phrase("menu.exam-passed", day=passed.date()))
    if learner.self_rated:
        feats.append(
            Phrase("report.stats.self-rated", right=learner.self_rated_had, of=learner.self_rated)
        )
    return feats
