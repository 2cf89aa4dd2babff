"""The progress page. It opens with where the learner is, what is weak and what is next."""

from datetime import timedelta
from typing import NamedTuple

from trainer.game.rulesets import STANDARD
from trainer.game.skills import skill_name, skills_of
from trainer.game.steps import HIGHER_END
from trainer.language.translator import Phrase
from trainer.learner import history, reviews, speed, tally
from trainer.learner.mistakes import KnownMistake, known_mistakes, learners_rule
from trainer.learner.path import Suggestion, stages
from trainer.learner.skills import (
    level_share,
    mastery,
    slowest_step,
    weak_skills,
)
from trainer.learner.slips import latest_slips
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
from trainer.views.text import (
    Line,
    Span,
    bar,
    columns,
    hanging,
    length,
    prose,
    side_by_side,
    spaced,
    wrap,
)
from trainer.views.wrong_rules import rules_in_words, side_by_side_rules

_DAYS = 14
_HEIGHTS = "▁▂▃▄▅▆▇█"
_BAR_CELLS = 9
_GUTTER = 4
_TWO_COLUMNS = 116  # From so many cells, the details stand beside the overview.
_DETAIL_CELLS = 66  # What the table of skills usually needs.
WIDEST_PAGE = 2 * MEASURE + _GUTTER


class _SkillRow(NamedTuple):
    """One row of the table of skills."""

    name: str
    share: float | None  # How much of its bar is filled, if it has a level to draw.
    remarks: str


def stats_page(app: App, cells: int, *, with_command: bool = False) -> list[Line]:
    """Draw the page in one column or, in a wide window, in two.

    `with_command` adds the command for what is next, which is left unwrapped, to be pasted.
    """
    overview_cells, detail_cells = _column_widths(cells)
    step = app.next_step
    path = path_lines(app.tr, stages(app.log, step, app.rules), overview_cells)
    overview = wrap(_overview(app, path, step), overview_cells)
    if with_command:
        overview += _next_command(app, step)
    if not history.has_answers(app.log):
        return overview

    mistakes = wrap(_section(app, "mistakes", _mistakes(app, overview_cells)), overview_cells)
    skills = _section(app, "skills", spaced(_skill_table(app, detail_cells), _day_chart(app)))
    speed_section = _section(app, "speed", _speed(app, detail_cells))
    details = wrap(spaced(skills, speed_section), detail_cells)
    if cells >= _TWO_COLUMNS:
        return side_by_side([spaced(overview, mistakes), details], overview_cells + _GUTTER)
    return spaced(overview, details, mistakes)


def _column_widths(cells: int) -> tuple[int, int]:
    """Return the widths of the overview and of the details, in a window of so many cells.

    >>> _column_widths(80), _column_widths(120)
    ((78, 78), (50, 66))
    """
    if cells < _TWO_COLUMNS:
        one_column = min(cells, MEASURE)
        return one_column, one_column
    shared = min(cells, WIDEST_PAGE) - _GUTTER
    detail_cells = max(shared // 2, _DETAIL_CELLS)
    return shared - detail_cells, detail_cells


def stats_in_words(app: App) -> list[Line]:
    """Say the same with nothing drawn, one fact a line."""
    step = app.next_step
    path = path_in_words(app.tr, stages(app.log, step, app.rules))
    overview = _overview(app, path, step) + _next_command(app, step)
    if not history.has_answers(app.log):
        return overview
    skills = [prose(f"{skill.name}: {skill.remarks}.") for skill in _skill_rows(app)]
    return spaced(
        overview,
        _section(app, "skills", skills + _days_in_words(app)),
        _section(app, "speed", _speed_in_words(app)),
        _section(app, "mistakes", _mistakes(app, cells=None)),
    )


def _section(app: App, name: str, lines: list[Line]) -> list[Line]:
    """Put a heading over some lines. With no lines, there is no heading either."""
    if not lines:
        return []
    heading = [Span(app.tr(f"report.stats.heading.{name}"), "title")]
    return [heading, *lines]


def _overview(app: App, path: list[Line], step: Suggestion | None) -> list[Line]:
    """Return the three opening sections: where the learner is, what is weak and what is next."""
    tr = app.tr
    names = badges(app)
    whose = [prose(", ".join(names), "note")] if names else []
    if history.has_answers(app.log):
        position = [prose(tr(phrase)) for phrase in (where(app), *_counts(app))]
        weak = weaknesses.in_sentences(app, step) or [Phrase("report.stats.nothing-weak")]
    else:
        position = [prose(tr("report.stats.empty"))]
        weak = []
    return spaced(
        whose + _section(app, "where", path + position),
        _section(app, "weak", [prose(tr(phrase)) for phrase in weak]),
        _section(app, "next", [_next_step_line(app, step)]),
    )


def _next_step_line(app: App, step: Suggestion | None) -> Line:
    if not step:
        return prose(app.tr(app.done_for_today), "strong")
    line = prose(app.tr(step.label), "strong")
    if step.minutes:
        line.append(Span(f", {duration(app.tr, step)}", "faint"))
    return line


def _next_command(app: App, step: Suggestion | None) -> list[Line]:
    return [[Span(app.tr("menu.next", what=app.command(step)), "command")]] if step else []


def _counts(app: App) -> list[Phrase]:
    """Count the graded answers, the self-rated ones, and the days of a streak."""
    totals = tally.totals(app.log)
    graded = totals.graded
    self_rated = totals.self_rated
    counts = []
    if graded.of:
        counts.append(Phrase("report.stats.answers", correct=graded.right, n=graded.of))
    if self_rated.of:
        counts.append(Phrase("report.stats.self-rated", right=self_rated.right, of=self_rated.of))
    streak = reviews.streak(app.log, app.rules, app.clock.now())
    if streak > 1:
        counts.append(Phrase("report.stats.streak-of", n=streak))
    return counts


def _skill_rows(app: App) -> list[_SkillRow]:
    """Give each skill its level and remarks."""
    tr = app.tr
    due = reviews.due(app.log, app.rules, app.today)
    slowest = slowest_step(app.log, app.rules)
    weak = weak_skills(app.log, app.rules)
    has_passed = bool(history.standing_pass(app.log, app.rules))
    rows = []
    for skill in skills_of(app.rules):
        standing = mastery(app.log, skill, app.rules)
        lately = standing.lately
        word: Phrase | None
        if has_passed and skill not in weak and not standing.is_steady:
            word, share = _after_a_pass(app, skill, lately)
        else:
            word = standing.phrase if lately else None
            share = None if standing.level == "new" else level_share(standing.level)

        remarks = [word] if word else []
        if lately:
            remarks.append(Phrase("report.stats.right", right=lately.right, of=len(lately)))
        # The count leaves out replays, so it may look better than the latest answers were.
        looks_good = standing.is_steady or (lately and not lately.missed)
        if looks_good and skill in weak:
            remarks.append(Phrase("report.stats.slipping"))
        if skill in due:
            remarks.append(Phrase("report.stats.due"))
        if skill == slowest:
            remarks.append(Phrase("report.stats.slowest"))
        text = ", ".join(map(tr, remarks)) or tr("report.stats.untried")
        rows.append(_SkillRow(tr(skill_name(skill, app.rules)), share, text))
    return rows


def _after_a_pass(app: App, skill: str, lately: tally.Tally) -> tuple[Phrase, float | None]:
    """Return the word and the bar for a skill that has only a pass to show for it.

    It gets the bar of a steady skill. But a pass says nothing of our own step, if that was missed.
    """
    is_our_step = app.rules == STANDARD and skill == HIGHER_END.id
    was_last_right = bool(lately) and lately[0].correct
    if is_our_step and not was_last_right:
        return Phrase("report.stats.not-needed"), None
    return Phrase("menu.passed"), level_share("steady")


def _skill_table(app: App, cells: int) -> list[Line]:
    """Set out each skill with its bar or, in a narrow window, in words alone.

    Only the names decide whether the bars fit. Long remarks wrap beside them.
    """
    skills = _skill_rows(app)
    rows = []
    for skill in skills:
        level_bar = [] if skill.share is None else bar(skill.share, _BAR_CELLS)
        rows.append([[Span(skill.name)], level_bar])
    labels = columns(rows)
    if any(length(label) > cells for label in labels):
        return [[Span(f"{skill.name}: ", "strong"), Span(skill.remarks)] for skill in skills]
    remarks = [prose(skill.remarks) for skill in skills]
    return hanging(list(zip(labels, remarks, strict=True)), cells)


def _latest_days(app: App) -> list[tally.Score]:
    """Return the scores of the latest days, the oldest first, if more than one has any."""
    dates = [app.today - timedelta(days=days_ago) for days_ago in reversed(range(_DAYS))]
    scores = tally.by_day(app.log, dates)
    days_played = sum(score.of > 0 for score in scores)
    return scores if days_played > 1 else []


def _day_chart(app: App) -> list[Line]:
    """Chart the share of right answers on each of the latest days."""
    scores = _latest_days(app)
    if not scores:
        return []
    tallest = len(_HEIGHTS) - 1
    line = [Span(app.tr("report.stats.accuracy", days=_DAYS) + "  ")]
    for score in scores:
        if score.of:
            line.append(Span(_HEIGHTS[tallest * score.right // score.of], "bar"))
        else:
            line.append(Span("·", "faint"))
    return [line]


def _days_in_words(app: App) -> list[Line]:
    played = [score for score in _latest_days(app) if score.of]
    if not played:
        return []
    scores = [Phrase("report.tally", right=score.right, of=score.of) for score in played]
    return [prose(app.tr("report.stats.by-day", scores=scores))]


def _mistakes(app: App, cells: int | None) -> list[Line]:
    """Say what the tutor has found and what is mended."""
    mistakes = known_mistakes(app.log, app.rules)
    blocks = [_open_mistake(app, known, cells) for known in mistakes if known.finding.is_open]
    phrases = [known.mended for known in mistakes if known.finding.status is Status.MENDED]
    if not mistakes:
        phrases.append(Phrase("report.stats.none-named"))
    slips = latest_slips(app.log, app.rules)
    if slips.values and not slips.shaky_values:  # Otherwise, it is among what is weak.
        phrases.append(weaknesses.miscounts(slips.values))
    return spaced(*blocks, [prose(app.tr(phrase)) for phrase in phrases])


def _open_mistake(app: App, known: KnownMistake, cells: int | None) -> list[Line]:
    """Name a mistake. With some cells to draw in, a wrong rule stands beside the true one."""
    tr = app.tr
    lines = [prose(tr("tutor.sentence", habit=known.habit), "strong")]
    if not isinstance(known.mistake, Edit):
        return lines
    rule = learners_rule(app.log, app.rules, known.mistake)
    if cells:
        return lines + side_by_side_rules(tr, rule, known.mistake, cells)
    return lines + rules_in_words(tr, rule)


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
    last_played = {level: rounds.results[-1].sequence for level, rounds in played.items()}
    for level in sorted(played, key=lambda level: last_played[level], reverse=True):
        if picture := level_picture(app, level, canvas):
            return spaced(listed, [[Span(level_name(tr, level), "strong")], *picture])
    return listed


def _speed_in_words(app: App) -> list[Line]:
    tr = app.tr
    lines = []
    for level, rounds in _played_levels(app).items():
        stars = stars_in_words(tr, level, rounds.stars)
        lines.append(prose(stars))
        lines += speed_words.level_in_words(app, rounds)
    return lines + _sprint_bests(app)


def _sprint_bests(app: App) -> list[Line]:
    bests = history.sprint_bests(app.log, app.rules)
    return [
        prose(app.tr("menu.best", seconds=seconds, n=points))
        for seconds, points in bests.items()
        if points
    ]
