"""Where the learner is and what is weak, in sentences. Home and the progress page share them."""

from trainer.game.skills import skill_name
from trainer.language.translator import Phrase
from trainer.learner import history, tally
from trainer.learner.mistakes import known_mistakes
from trainer.learner.skills import counting, weak_skills
from trainer.runs.app import App

_MOST_MISTAKES = 2  # So that what is next stays on the first screen.
_SHAKY_SHARE = 0.1  # Of the latest values, if they were wrong.


def where(app: App) -> Phrase:
    """Say how far the learner has come. A pass settles the lessons, so they are not counted."""
    exams = history.finished_exams(app.log, app.rules)
    if passed := history.standing_pass(app.log, app.rules):
        return Phrase("menu.exam-passed", day=passed.at.date())
    if exams:
        return Phrase("menu.exam-not-passed", day=exams[-1].at.date())
    lessons = len(app.library.course)
    return Phrase("menu.lessons-done", done=lessons - len(app.unfinished), of=lessons)


def weaknesses(app: App) -> list[Phrase]:
    """Name the mistakes to mend, the skills that practice will ask first, and shaky counting."""
    held = [known for known in known_mistakes(app.log, app.rules) if known.finding.is_open]
    said = [Phrase("tutor.to-mend", habit=known.habit) for known in held[:_MOST_MISTAKES]]
    if len(held) > _MOST_MISTAKES:
        said.append(Phrase("report.stats.more-mistakes", n=len(held) - _MOST_MISTAKES))
    weak = weak_skills(app.log, app.rules)
    if missed := [skill for skill, latest in weak.items() if latest]:
        said.append(Phrase("report.stats.missed-lately", skills=_names(app, missed)))
    step = app.next_step
    is_practice_next = bool(step and step.command == ("practice",))
    if is_practice_next and not said and weak:
        said.append(Phrase("report.stats.not-tried", skills=_names(app, list(weak))))
    if is_practice_next and not said:
        said.append(Phrase("report.stats.lesson-misses"))
    values = counting(app.log)
    if values and is_shaky(values):
        said.append(miscounts(values))
    return said


def is_shaky(values: tally.Tally) -> bool:
    return values.missed >= _SHAKY_SHARE * len(values)


def miscounts(values: tally.Tally) -> Phrase:
    return Phrase("report.stats.miscounts", n=values.missed, of=len(values))


def _names(app: App, skills: list[str]) -> str:
    return "; ".join(app.tr(skill_name(skill, app.rules)) for skill in skills)
