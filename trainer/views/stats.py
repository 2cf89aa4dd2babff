"""Progress, as a page and as JSON."""

from collections.abc import Sequence
from datetime import timedelta

from trainer.game.rulesets import STANDARD
from trainer.game.skills import skill_name, skills_of
from trainer.language.translator import Phrase
from trainer.learner.findings import Status, Topic
from trainer.learner.path import stages
from trainer.runs.app import App
from trainer.runs.command_line import command_line
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.known import KnownMistake, as_wrong_rule, look_up
from trainer.tutor.mistakes.named import NOT_MISCONCEPTIONS
from trainer.tutor.observations import miscount_rate, weak_spot
from trainer.tutor.record import speed
from trainer.tutor.record.calendar import Day
from trainer.tutor.record.mastery import LEVEL_NAMES
from trainer.views.path import path_lines
from trainer.views.text import Line, Span, bar, columns, length, prose, spaced, wrap
from trainer.views.wrong_rules import side_by_side_rules

_DAYS = 14
_HEIGHTS = "▁▂▃▄▅▆▇█"
_RECENT_DEALS = 20
_NOTICEABLE = 0.1  # The least change in a time, as a share of it, that is called a trend.


def stats_json(app: App) -> dict[str, object]:
    progress, learner, rules = app.progress, app.learner, app.rules
    held = look_up(progress.findings.mistakes(rules), rules)
    edits = [(known, known.mistake) for known in held if isinstance(known.mistake, Edit)]
    named = {edit.name for _, edit in edits if edit.name}
    about_values = {mistake.id for _, mistake in held if not isinstance(mistake, Edit)}
    step, exam = app.next_step, progress.last_exam(rules)
    miscounts = miscount_rate(learner.observations())
    pace = speed.pace(learner.timings(rules))
    masteries = {skill: learner.mastery(skill, rules) for skill in skills_of(rules)}
    return {
        "answers": learner.answers,
        "correct": learner.correct,
        "misconceptions": sorted(named - NOT_MISCONCEPTIONS),
        "slips": sorted(named & NOT_MISCONCEPTIONS | about_values),
        "beliefs": [app.tr("tutor.sentence", habit=known.habit) for known, _ in edits],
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
        "last_exam": exam and ("passed" if exam.points else "not-passed"),
        "next": step and app.arguments(step),
        "miscounts": miscounts and round(miscounts, 3),
        "sprint_bests": {str(seconds): n for seconds, n in progress.sprint_bests(rules).items()},
    }


def stats_page(app: App, cells: int) -> list[Line]:
    tr, learner, course = app.tr, app.learner, len(app.library.course)
    who = [] if app.profile.is_default else [tr("menu.profile-badge", name=app.profile.name)]
    if app.rules != STANDARD:
        who.append(tr("menu.rules-badge", name=app.rules.name))
    whose = [prose(" · ".join(who), "note")] if who else []
    if not learner.calendar.days:
        return wrap(spaced([*whose, prose(tr("report.stats.empty"))], _path(app, cells)), cells)
    headline = (
        tr("report.stats.answers", correct=learner.correct, n=learner.answers),
        tr("report.stats.streak", n=learner.calendar.streak(app.clock.now())),
        tr("report.stats.lessons", done=course - len(app.unfinished), of=course),
    )
    page = spaced(
        [*whose, [Span(" · ".join(headline), "strong")]],
        _path(app, cells),
        _mistakes(app, cells),
        _table(_skills(app), cells),
        _speed(app),
        _table(_charts(app), cells),
        [prose(tr(feat)) for feat in _feats(app)],
    )
    return wrap(page, cells)


def _table(rows: list[list[Line]], cells: int) -> list[Line]:
    """Set out a label, a chart and a figure on each line or, in a narrow window, on two."""
    lines = columns(rows)
    if all(length(line) <= cells for line in lines):
        return lines
    return [line for label, chart, figure in rows for line in (label, [*chart, Span(" "), *figure])]


def _skills(app: App) -> list[list[Line]]:
    tr, due, rows = app.tr, app.learner.due(app.today, app.rules), []
    for skill in skills_of(app.rules):
        mastery = app.learner.mastery(skill, app.rules)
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
    """Return the learner's times, each with its trend from earlier answers to later ones."""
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
    times = [day.milliseconds / day.timed / 1000 if day.timed else None for day in days]

    def row(label: str, series: Sequence[float | None], top: float, latest: object) -> list[Line]:
        chart = [
            Span("·", "faint") if y is None else Span(_HEIGHTS[round(7 * y / top)], "bar")
            for y in series
        ]
        figure = app.tr("report.stats.latest", figure=latest)
        return [[Span(app.tr(label, days=_DAYS))], chart, [Span(figure)]]

    known_shares, known_times = ([y for y in each if y is not None] for each in (shares, times))
    rows = [row("report.stats.accuracy", shares, 1, f"{known_shares[-1]:.0%}")]
    if known_times:
        rows.append(row("report.stats.time", times, max(known_times) or 1, known_times[-1]))
    return rows


def _mistakes(app: App, cells: int) -> list[Line]:
    """Say what the tutor has found and what is mended, or else where the latest misses fall."""
    tr, rules = app.tr, app.rules
    known = look_up(app.progress.findings.under(rules, Topic.RULE, Topic.VALUE), rules)
    held = [each for each in known if each.finding.is_open]

    def block(each: KnownMistake) -> list[Line]:
        lines = [prose(tr("tutor.to-mend", habit=each.habit), "strong")]
        if isinstance(each.mistake, Edit):
            rule = as_wrong_rule([*(k for k in held if k is not each), each], rules)
            lines += side_by_side_rules(tr, rule, each.mistake, cells)
        return lines

    observations, phrases = app.learner.observations(), []
    if not held:
        spot = weak_spot(each for each in observations[-_RECENT_DEALS:] if each.rules == rules)
        phrases.append(spot.phrase(rules) if spot else Phrase("report.stats.none-named"))
    if (rate := miscount_rate(observations)) is not None:
        phrases.append(Phrase("report.stats.miscounts", percent=round(100 * rate)))
    mended = (each.mistake for each in known if each.finding.status is Status.MENDED)
    phrases += [Phrase("tutor.mended", habit=mistake.description) for mistake in mended]
    return spaced(*map(block, held), [prose(tr(phrase)) for phrase in phrases])


def _path(app: App, cells: int) -> list[Line]:
    tr, step = app.tr, app.next_step
    lines = path_lines(tr, stages(app.progress, step, app.rules), cells)
    if not step:
        return [*lines, prose(tr("menu.done"), "strong")]
    command = command_line(*app.arguments(step))
    return [*lines, prose(tr("menu.next", what=command), "strong"), prose(tr(step.label), "faint")]


def _feats(app: App) -> list[Phrase]:
    learner, bests = app.learner, app.progress.sprint_bests(app.rules)
    feats = [Phrase("menu.best", seconds=seconds, n=best) for seconds, best in bests.items()]
    if passed := app.progress.exam_passed(app.rules):
        feats.append(Phrase("menu.exam-passed", day=passed.date()))
    if (exam := app.progress.last_exam(app.rules)) and not exam.points:
        feats.append(Phrase("menu.exam-not-passed", day=exam.at.date()))
    if learner.self_rated:
        feats.append(
            Phrase("report.stats.self-rated", right=learner.self_rated_had, of=learner.self_rated)
        )
    return feats
