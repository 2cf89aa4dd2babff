"""What a learner is weak at, in a few sentences."""

from trainer.game.skills import skill_name
from trainer.language.translator import Phrase
from trainer.learner import history, tally
from trainer.learner.mistakes import known_mistakes
from trainer.learner.skills import counting, weak_skills
from trainer.runs.app import App
from trainer.tutor.observations import weak_spot

_MOST_MISTAKES = 2  # So that what is next stays on the first screen.
_RECENT_DEALS = 20
_SEVERAL_MISSES = 3
_SHAKY_SHARE = 0.1  # Of the latest values, if they were wrong.


def in_sentences(app: App) -> list[Phrase]:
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
    return said or _recent_misses(app)


def _recent_misses(app: App) -> list[Phrase]:
    """With nothing else to name, say where the latest misses fall, or that there were several."""
    recent = [
        each for each in history.observations(app.log, _RECENT_DEALS) if each.rules == app.rules
    ]
    if spot := weak_spot(recent):
        return [spot.phrase(app.rules)]
    missed = sum(bool(each.fault) for each in recent)
    if missed < _SEVERAL_MISSES:
        return []
    return [Phrase("report.stats.recent-misses", n=missed, of=len(recent))]


def is_shaky(values: tally.Tally) -> bool:
    return values.missed >= _SHAKY_SHARE * len(values)


def miscounts(values: tally.Tally) -> Phrase:
    return Phrase("report.stats.miscounts", n=values.missed, of=len(values))


def _names(app: App, skills: list[str]) -> str:
    return "; ".join(app.tr(skill_name(skill, app.rules)) for skill in skills)
