"""Why an exam was failed, and which lessons would help."""

from collections.abc import Sequence
from typing import NamedTuple

from trainer.course.bundled import AT_A_GLANCE, VALUE_LESSON, lesson_for
from trainer.game.causes import is_miscount
from trainer.game.rulesets import Ruleset
from trainer.game.skills import skills_of
from trainer.language.translator import Phrase
from trainer.learner.mistakes import KnownMistake
from trainer.learner.setbacks import Rung
from trainer.runs.coach import Coach
from trainer.runs.exam_report import ExamReport
from trainer.tutor.mistakes.edits import Edit


class Diagnosis(NamedTuple):
    """What to say of a fail, and the lessons to advise."""

    causes: list[Phrase]
    lessons: Sequence[str | None] = ()


def diagnose(coach: Coach, report: ExamReport, rung: Rung) -> Diagnosis:
    """Return the first cause that applies: a named mistake, guessing, counting, or some steps."""
    mistakes = [known for known in coach.open_findings if _can_fail_exam(known, coach.rules)]
    if mistakes:
        return _of_mistakes(mistakes, coach.rules, report, rung)
    if coach.seems_to_guess:
        return _of_guessing(coach, report, rung)
    missed_steps = [skill for skill in report.most_missed if not is_miscount(skill)]
    if report.has_wrong_values and (coach.tutor.knows_rules > 1 / 2 or not missed_steps):
        return _of_counting(coach, report)
    # By the rung of a break, these lessons have been advised twice already.
    lessons = [] if rung is Rung.BREAK else [lesson_for(step, coach.rules) for step in missed_steps]
    return Diagnosis([report.where_missed(coach.app.tr)], lessons)


def _can_fail_exam(known: KnownMistake, rules: Ruleset) -> bool:
    """Whether a named mistake is more than plain miscounting, and is not about our own step."""
    if isinstance(known.mistake, Edit):
        return not known.mistake.is_of_house_rule(rules)
    return not known.is_miscounting


def _of_mistakes(
    mistakes: Sequence[KnownMistake], rules: Ruleset, report: ExamReport, rung: Rung
) -> Diagnosis:
    """Leave named mistakes to practice, until the rung of a lesson.

    Someone who gives totals has not met the last digit, and so gets that lesson at once.
    """
    causes = [known.to_mend for known in mistakes]
    if rung is Rung.LESSON:
        return Diagnosis(causes, [known.lesson(rules) for known in mistakes])
    gets_value_lesson = report.gives_totals and rung is Rung.GO_ON
    return Diagnosis(causes, [VALUE_LESSON] if gets_value_lesson else [])


def _of_guessing(coach: Coach, report: ExamReport, rung: Rung) -> Diagnosis:
    """Advise the whole course, unless it is time for a break."""
    if rung is Rung.BREAK:
        return Diagnosis([report.where_missed(coach.app.tr)])
    first_lesson = coach.app.library.course[0].key
    lessons = [lesson_for(skill, coach.rules) for skill in skills_of(coach.rules)]
    return Diagnosis([Phrase("tutor.lost")], [first_lesson, *lessons])


def _of_counting(coach: Coach, report: ExamReport) -> Diagnosis:
    causes = [report.on_wrong_values(), *report.on_other_picks(coach.app.tr)]
    if report.gives_totals:
        return Diagnosis(causes, [VALUE_LESSON])
    return Diagnosis([*causes, Phrase("report.exam.counting-lesson")], [AT_A_GLANCE])
