"""Progress, as a page and as JSON."""

from datetime import timedelta

from trainer.game.skills import skill_name, skills_of, subject_of
from trainer.language.translator import Phrase
from trainer.learner import history, reviews, speed, tally
from trainer.learner.mistakes import KnownMistake, known_mistakes, learners_rule
from trainer.learner.path import stages, suggest_level
from trainer.learner.skills import counting, mastery, slowest_step
from trainer.runs.app import App
from trainer.store.facts import Outcome, Status
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.named import NOT_MISCONCEPTIONS
from trainer.tutor.observations import weak_spot
from trainer.views.badges import badges
from trainer.views.canvas import Canvas
from trainer.views.path import ladder_lines, path_lines
from trainer.views.speed import PICTURE_ROWS, level_picture, sprint_picture
from trainer.views.text import Line, Span, bar, columns, length, prose, spaced, wrap
from trainer.views.wrong_rules import side_by_side_rules

_DAYS = 14
_HEIGHTS = "▁▂▃▄▅▆▇█"
_RECENT_DEALS = 20


def stats_json(app: App) -> dict[str, object]:
    log, rules, today = app.log, app.rules, app.today
    held = [known for known in known_mistakes(log, rules) if known.finding.is_open]
    edits = [(known, known.mistake) for known in held if isinstance(known.mistake, Edit)]
    named = {edit.id for _, edit in edits if edit.is_named}
    about_values = {mistake.id for _, mistake in held if not isinstance(mistake, Edit)}
    step, totals, values = app.next_step, tally.totals(log), counting(log)
    passes = [exam.outcome is Outcome.PASSED for exam in history.finished_exams(log, rules)]
    review = reviews.next_review(log, rules, today)

    def standing(skill: str) -> dict[str, object]:
        known, level = mastery(log, skill, rules)
        return {
            "known": round(known, 3),
            "answers": tally.count(log, subject_of(skill, rules)),
            "mastered": level == "mastered",
            "level": level,
        }

    return {
        "answers": totals.graded.of,
        "correct": totals.graded.right,
        "misconceptions": sorted(named - NOT_MISCONCEPTIONS),
        "slips": sorted(named & NOT_MISCONCEPTIONS | about_values),
        "beliefs": [app.tr("tutor.sentence", habit=known.habit) for known, _ in edits],
        "slowest": slowest_step(log, rules),
        "hinted": totals.hinted,
        "self_rated": totals.self_rated.of,
        "missed_deals": len(history.missed_deals(log)),
        "streak": reviews.streak(log, rules, app.clock.now()),
        "due": reviews.due(log, rules, today),
        "next_review": review and review.isoformat(),
        "skills": {skill: standing(skill) for skill in skills_of(rules)},
        "lessons_done": sorted(history.lessons_done(log)),
        "exam_passed": any(passes),
        "last_exam": ("passed" if passes[-1] else "not-passed") if passes else None,
        "next": step and app.arguments(step),
        "miscounts": round(values.missed / len(values), 3) if values else None,
        "sprint_bests": history.sprint_bests(log, rules),
        "speed": {
            level.name: {
                "goal": level.goal,
                "seconds": rounds.usual,
                "earned": rounds.earned,
                "rounds": len(rounds),
                "slow": speed.slow_patterns(level, speed.usual_times(log, level)),
            }
            for level, rounds in speed.ladder(log, rules).items()
        },
    }


def stats_page(app: App, cells: int) -> list[Line]:
    tr, totals, course = app.tr, tally.totals(app.log), len(app.library.course)
    whose = [prose(" · ".join(who), "note")] if (who := badges(app)) else []
    if not (totals.graded.of or totals.self_rated.of):
        return wrap(spaced([*whose, prose(tr("report.stats.empty"))], _path(app, cells)), cells)
    headline = (
        tr("report.stats.answers", correct=totals.graded.right, n=totals.graded.of),
        tr("report.stats.streak", n=reviews.streak(app.log, app.rules, app.clock.now())),
        tr("report.stats.lessons", done=course - len(app.unfinished), of=course),
    )
    page = spaced(
        [*whose, [Span(" · ".join(headline), "strong")]],
        _path(app, cells),
        _mistakes(app, cells),
        _table(_skills(app), cells),
        _table(_days(app), cells),
        [prose(tr(feat)) for feat in _feats(app, totals)],
        *_speed(app, cells),
    )
    return wrap(page, cells)


def _table(rows: list[list[Line]], cells: int) -> list[Line]:
    """Set out a label, a chart and a figure on each line or, in a narrow window, on two."""
    lines = columns(rows)
    if all(length(line) <= cells for line in lines):
        return lines
    return [line for label, chart, figure in rows for line in (label, [*chart, Span(" "), *figure])]


def _skills(app: App) -> list[list[Line]]:
    tr, log, rules, rows = app.tr, app.log, app.rules, []
    due, slowest = reviews.due(log, rules, app.today), slowest_step(log, rules)
    for skill in skills_of(rules):
        standing = mastery(log, skill, rules)
        remarks = [tr(standing.phrase)]
        if not standing.height:
            answers = tally.count(log, subject_of(skill, rules))
            remarks = [tr("report.stats.thin" if answers else "report.stats.untried", n=answers)]
        if skill in due:
            remarks.append(tr("report.stats.due"))
        if skill == slowest:
            remarks.append(tr("report.stats.slowest"))
        chart = bar(standing.known, 12)
        rows.append([[Span(tr(skill_name(skill, rules)))], chart, [Span(", ".join(remarks))]])
    return rows


def _days(app: App) -> list[list[Line]]:
    """Chart the share of right answers on each of the latest days."""
    days = tally.by_day(app.log, (app.today - timedelta(days=n) for n in reversed(range(_DAYS))))
    if not (studied := [day for day in days if day.of]):
        return []
    top = len(_HEIGHTS) - 1
    chart = [
        Span(_HEIGHTS[top * right // of], "bar") if of else Span("·", "faint") for right, of in days
    ]
    latest = app.tr("report.stats.latest", right=studied[-1].right, of=studied[-1].of)
    return [[[Span(app.tr("report.stats.accuracy", days=_DAYS))], chart, [Span(latest)]]]


def _mistakes(app: App, cells: int) -> list[Line]:
    """Say what the tutor has found and what is mended, or else where the latest misses fall."""
    tr, log, rules = app.tr, app.log, app.rules
    known = known_mistakes(log, rules)
    held = [each for each in known if each.finding.is_open]

    def block(each: KnownMistake) -> list[Line]:
        lines = [prose(tr("tutor.to-mend", habit=each.habit), "strong")]
        if isinstance(edit := each.mistake, Edit):
            lines += side_by_side_rules(tr, learners_rule(log, rules, edit), edit, cells)
        return lines

    phrases = [each.mended for each in known if each.finding.status is Status.MENDED]
    if not known:
        phrases.append(Phrase("report.stats.none-named"))
        recent = history.observations(log, _RECENT_DEALS)
        if spot := weak_spot(each for each in recent if each.rules == rules):
            phrases = [spot.phrase(rules)]
    if values := counting(log):
        phrases.append(Phrase("report.stats.miscounts", n=values.missed, of=len(values)))
    return spaced(*map(block, held), [prose(tr(phrase)) for phrase in phrases])


def _speed(app: App, cells: int) -> list[list[Line]]:
    """Return the ladder, and the picture of each level and each sprint that has been played."""
    canvas, ladder = Canvas(app.tr, cells, PICTURE_ROWS), speed.ladder(app.log, app.rules)
    blocks = [
        [[Span(app.tr(suggest_level(level).label), "title")], *level_picture(app, level, canvas)]
        for level, rounds in ladder.items()
        if rounds
    ]
    lengths = filter(str.isdecimal, history.sprint_bests(app.log, app.rules))
    sprints = [sprint_picture(app, int(length), canvas) for length in lengths]
    return [ladder_lines(app, cells), *blocks, *sprints] if blocks else sprints


def _path(app: App, cells: int) -> list[Line]:
    tr, step = app.tr, app.next_step
    lines = path_lines(tr, stages(app.log, step, app.rules), cells)
    if not step:
        return [*lines, prose(tr(app.done_for_today), "strong")]
    command = app.command(step)
    return [*lines, prose(tr("menu.next", what=command), "strong"), prose(tr(step.label), "faint")]


def _feats(app: App, totals: tally.Totals) -> list[Phrase]:
    feats, exams = [], history.finished_exams(app.log, app.rules)
    if passes := [exam for exam in exams if exam.outcome is Outcome.PASSED]:
        feats.append(Phrase("menu.exam-passed", day=passes[-1].at.date()))
    if exams and exams[-1] not in passes:
        feats.append(Phrase("menu.exam-not-passed", day=exams[-1].at.date()))
    if totals.self_rated.of:
        feats.append(Phrase("report.stats.self-rated", **totals.self_rated._asdict()))
    return feats
