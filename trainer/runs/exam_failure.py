"""Why an exam was failed, and which lessons would help."""

from collections.abc import Sequence
from typing import NamedTuple

from trainer.course.bundled import AT_A_GLANCE, VALUE_LESSON, lesson_for
from trainer.game.skills import BANDS, skill_name, skills_of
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
    """Return the first of these causes that applies.

    1. A named mistake. Practice mends it, so its lesson is advised only on that rung.
    2. Counting alone, which always leads to a lesson.
    3. Guessing, for which the whole course is advised.
    4. The skills that were missed most, with the lessons of their steps, or else that on counting.

    On the rung of a break, the last two get no lessons, as those have been advised twice already.
    """
    rules = coach.rules
    tutor = coach.tutor
    mistakes = [known for known in coach.open_findings if _is_a_cause(known, coach)]
    if mistakes:
        causes = [known.to_mend for known in mistakes]
        if rung is Rung.LESSON:
            return Diagnosis(causes, [known.lesson(rules) for known in mistakes])
        return Diagnosis(causes, [VALUE_LESSON] if report.gives_totals else [])

    if tutor.knows_rules > 1 / 2 and report.has_wrong_values and not tutor.is_lost:
        if report.gives_totals:
            return Diagnosis([report.on_wrong_values()], [VALUE_LESSON])
        causes = [report.on_wrong_values(), Phrase("report.exam.counting-lesson")]
        return Diagnosis(causes, [AT_A_GLANCE])

    if tutor.is_lost and rung is not Rung.BREAK:
        first_lesson = coach.app.library.course[0].key
        lessons = [lesson_for(skill, rules) for skill in skills_of(rules)]
        return Diagnosis([Phrase("tutor.lost")], [first_lesson, *lessons])

    skills = report.most_missed
    names = "; ".join(coach.app.tr(skill_name(skill, rules)) for skill in skills)
    causes = [Phrase("report.exam.misses-at", skills=names)]
    if rung is Rung.BREAK:
        return Diagnosis(causes)
    step_lessons = [lesson_for(skill, rules) for skill in skills if skill not in BANDS]
    return Diagnosis(causes, step_lessons or [AT_A_GLANCE])


def _is_a_cause(known: KnownMistake, coach: Coach) -> bool:
    """Whether a named mistake can fail an exam, and is more than plain miscounting."""
    if isinstance(known.mistake, Edit):
        return not known.mistake.is_of_house_rule(coach.rules)
    return known.lesson(coach.rules) != AT_A_GLANCE
