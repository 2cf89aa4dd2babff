"""The progress page. It opens with where the learner is, what is weak and what is next."""

from datetime import timedelta
from typing import NamedTuple

from trainer.game.skills import skill_name, skills_of
from trainer.language.translator import Phrase
from trainer.learner import history, reviews, speed, tally
from trainer.learner.mistakes import known_mistakes, learners_rule
from trainer.learner.path import Suggestion, stages
from trainer.learner.skills import MASTERY_LEVELS, counting, mastery, slowest_step, weak_skills
from trainer.runs.app import App
from trainer.store.facts import Status
from trainer.tutor.mistakes.edits import Edit
from trainer.views import speed_words, weaknesses
from trainer.views.badges import badges
from trainer.views.canvas import MEASURE, Canvas
from trainer.views.path import (
    duration,
    level_name,
    level_standing,
    path_in_words,
    path_lines,
    star_row,
    stars_in_words,
    where,
)
from trainer.views.speed_pictures import PICTURE_ROWS, level_picture
from trainer.views.text import Line, Span, bar, columns, length, prose, side_by_side, spaced, wrap
from trainer.views.wrong_rules import rules_in_words, side_by_side_rules

_DAYS = 14
_HEIGHTS = "▁▂▃▄▅▆▇█"
_BAR_CELLS = 9
_GUTTER = 4
_TWO_COLUMNS = 116  # From so many cells, the details stand beside the overview.
_DETAIL_CELLS = 66  # What the table of skills usually needs.
WIDEST_PAGE = 2 * MEASURE + _GUTTER


class _Skill(NamedTuple):
    """One row of the table of skills."""

    name: str
    share: float | None  # How much of its bar is filled, if it has a level to draw.
    remarks: str


def stats_page(app: App, cells: int, *, with_command: bool = False) -> list[Line]:
    """Draw the page in one column or, in a wide window, in two.

    `with_command` adds the command for what is next, which is left unwrapped, to be pasted.
    """
    is_wide = cells >= _TWO_COLUMNS
    left = right = min(cells, MEASURE)
    if is_wide:
        shared = min(cells, WIDEST_PAGE) - _GUTTER
        right = max(shared // 2, _DETAIL_CELLS)
        left = shared - right
    path = path_lines(app.tr, stages(app.log, app.next_step, app.rules), left)
    overview = wrap(_overview(app, path), left)
    if with_command:
        overview += _next_command(app)
    if not history.has_answers(app.log):
        return overview
    mistakes = wrap(_section(app, "mistakes", _mistakes(app, left)), left)
    skills = _section(app, "skills", spaced(_skill_table(app, right), _day_chart(app)))
    details = wrap(spaced(skills, _section(app, "speed", _speed(app, right))), right)
    if is_wide:
        return side_by_side([spaced(overview, mistakes), details], left + _GUTTER)
    return spaced(overview, details, mistakes)


def stats_in_words(app: App) -> list[Line]:
    """Say the same with nothing drawn, one fact a line."""
    path = path_in_words(app.tr, stages(app.log, app.next_step, app.rules))
    overview = _overview(app, path) + _next_command(app)
    if not history.has_answers(app.log):
        return overview
    skills = [prose(f"{skill.name}: {skill.remarks}.") for skill in _skills(app)]
    return spaced(
        overview,
        _section(app, "skills", skills + _days_in_words(app)),
        _section(app, "speed", _speed_in_words(app)),
        _section(app, "mistakes", _mistakes(app, cells=None)),
    )


def _section(app: App, name: str, lines: list[Line]) -> list[Line]:
    return [[Span(app.tr(f"report.stats.heading.{name}"), "title")], *lines] if lines else []


def _overview(app: App, path: list[Line]) -> list[Line]:
    tr = app.tr
    whose = [prose(", ".join(who), "note")] if (who := badges(app)) else []
    if history.has_answers(app.log):
        position = [prose(tr(phrase)) for phrase in (where(app), *_counts(app))]
        weak = weaknesses.in_sentences(app) or [Phrase("report.stats.nothing-weak")]
    else:
        position = [prose(tr("report.stats.empty"))]
        weak = []
    if step := app.next_step:
        following = [[*prose(tr(step.label), "strong"), *_minutes(app, step)]]
    else:
        following = [prose(tr(app.done_for_today), "strong")]
    return spaced(
        [*whose, *_section(app, "where", [*path, *position])],
        _section(app, "weak", [prose(tr(phrase)) for phrase in weak]),
        _section(app, "next", following),
    )


def _minutes(app: App, step: Suggestion) -> Line:
    return [Span(f", {duration(app.tr, step)}", "faint")] if step.minutes else []


def _next_command(app: App) -> list[Line]:
    step = app.next_step
    return [[Span(app.tr("menu.next", what=app.command(step)), "command")]] if step else []


def _counts(app: App) -> list[Phrase]:
    totals = tally.totals(app.log)
    counts = []
    if totals.graded.of:
        counts.append(
            Phrase("report.stats.answers", correct=totals.graded.right, n=totals.graded.of)
        )
    if totals.self_rated.of:
        counts.append(Phrase("report.stats.self-rated", **totals.self_rated._asdict()))
    streak = reviews.streak(app.log, app.rules, app.clock.now())
    if streak > 1:
        counts.append(Phrase("report.stats.streak-of", n=streak))
    return counts


def _skills(app: App) -> list[_Skill]:
    """Give each skill its level. A pass speaks for one that is neither steady nor weak."""
    tr = app.tr
    due = reviews.due(app.log, app.rules, app.today)
    slowest = slowest_step(app.log, app.rules)
    weak = weak_skills(app.log, app.rules)
    has_passed = bool(history.standing_pass(app.log, app.rules))
    rows = []
    for skill in skills_of(app.rules):
        known = mastery(app.log, skill, app.rules)
        is_steady = known.level != "new" and known.known >= MASTERY_LEVELS["steady"]
        is_settled = has_passed and skill not in weak and not is_steady
        has_level = known.level != "new" and not is_settled
        remarks = []
        if is_settled:
            remarks.append(tr("menu.passed"))
        elif known.lately:
            remarks.append(tr(known.phrase))
        if known.lately:
            remarks.append(tr("report.stats.right", right=known.lately.right, of=len(known.lately)))
        if has_level and is_steady and skill in weak:
            remarks.append(tr("report.stats.slipping"))
        if skill in due:
            remarks.append(tr("report.stats.due"))
        if skill == slowest:
            remarks.append(tr("report.stats.slowest"))
        said = ", ".join(remarks) or tr("report.stats.untried")
        rows.append(
            _Skill(tr(skill_name(skill, app.rules)), known.share if has_level else None, said)
        )
    return rows


def _skill_table(app: App, cells: int) -> list[Line]:
    """Set out each skill with its bar or, in a narrow window, in words alone."""
    skills = _skills(app)
    rows = [
        [[Span(name)], [] if share is None else bar(share, _BAR_CELLS), [Span(remarks)]]
        for name, share, remarks in skills
    ]
    lines = columns(rows)
    if all(length(line) <= cells for line in lines):
        return lines
    return [[Span(f"{skill.name}: ", "strong"), Span(skill.remarks)] for skill in skills]


def _latest_days(app: App) -> list[tally.Score]:
    """Return the scores of the latest days, the oldest first, if more than one has any."""
    days = tally.by_day(app.log, (app.today - timedelta(days=n) for n in reversed(range(_DAYS))))
    return days if sum(bool(day.of) for day in days) > 1 else []


def _day_chart(app: App) -> list[Line]:
    """Chart the share of right answers on each of the latest days."""
    days = _latest_days(app)
    if not days:
        return []
    top = len(_HEIGHTS) - 1
    chart = [
        Span(_HEIGHTS[top * right // of], "bar") if of else Span("·", "faint") for right, of in days
    ]
    return [[Span(app.tr("report.stats.accuracy", days=_DAYS) + "  "), *chart]]


def _days_in_words(app: App) -> list[Line]:
    scores = [Phrase("report.tally", **day._asdict()) for day in _latest_days(app) if day.of]
    return [prose(app.tr("report.stats.by-day", scores=scores))] if scores else []


def _mistakes(app: App, cells: int | None) -> list[Line]:
    """Say what the tutor has found and what is mended.

    With some cells to draw in, a wrong rule stands beside the true one.
    """
    tr = app.tr
    known = known_mistakes(app.log, app.rules)
    blocks = []
    for each in known:
        if not each.finding.is_open:
            continue
        lines = [prose(tr("tutor.sentence", habit=each.habit), "strong")]
        if isinstance(edit := each.mistake, Edit):
            rule = learners_rule(app.log, app.rules, edit)
            lines += (
                side_by_side_rules(tr, rule, edit, cells) if cells else rules_in_words(tr, rule)
            )
        blocks.append(lines)
    phrases = [each.mended for each in known if each.finding.status is Status.MENDED]
    if not known:
        phrases.append(Phrase("report.stats.none-named"))
    values = counting(app.log)
    if values and not weaknesses.is_shaky(values):  # Otherwise, it is among what is weak.
        phrases.append(weaknesses.miscounts(values))
    return spaced(*blocks, [prose(tr(phrase)) for phrase in phrases])


def _played_levels(app: App) -> dict[speed.Level, speed.Rounds]:
    ladder = speed.ladder(app.log, app.rules)
    return {level: rounds for level, rounds in ladder.items() if rounds.count}


def _speed(app: App, cells: int) -> list[Line]:
    """List the levels that have been played and, if there is room, draw the latest of them."""
    tr = app.tr
    played = _played_levels(app)
    rows = [
        [[Span(level_name(tr, level))], star_row(rounds.stars), [Span(level_standing(tr, rounds))]]
        for level, rounds in played.items()
    ]
    listed = columns(rows) + _sprint_bests(app)
    canvas = Canvas(tr, cells, PICTURE_ROWS)
    if not canvas.wide:
        return listed
    for level in sorted(played, key=lambda each: -played[each].results[-1].sequence):
        if picture := level_picture(app, level, canvas):
            return spaced(listed, [[Span(level_name(tr, level), "strong")], *picture])
    return listed


def _speed_in_words(app: App) -> list[Line]:
    tr = app.tr
    lines = []
    for level, rounds in _played_levels(app).items():
        stars = stars_in_words(tr, level, rounds.stars)
        lines.append(prose(stars))
        lines += speed_words.level_in_words(app, level)
    return lines + _sprint_bests(app)


def _sprint_bests(app: App) -> list[Line]:
    bests = history.sprint_bests(app.log, app.rules)
    return [prose(app.tr("menu.best", seconds=s, n=n)) for s, n in bests.items() if n]
