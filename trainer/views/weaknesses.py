"""What a learner is weak at, in a few sentences."""

from trainer.game.skills import skill_name
from trainer.language.translator import Phrase
from trainer.learner import history, tally
from trainer.learner.mistakes import known_mistakes
from trainer.learner.path import Suggestion
from trainer.learner.skills import counting, weak_skills
from trainer.runs.app import App
from trainer.tutor.observations import weak_spot

_MOST_MISTAKES = 2  # So that what is next stays on the first screen.
_RECENT_DEALS = 20
_SEVERAL_MISSES = 3
_SHAKY_SHARE = 0.1  # Of the latest values, if they were wrong.


def in_sentences(app: App, next_step: Suggestion | None) -> list[Phrase]:
    """Name the mistakes to mend, the skills that practice will ask first, and shaky counting."""
    sentences = _mistakes_to_mend(app)
    weak = weak_skills(app.log, app.rules)
    missed = [skill for skill, latest_answers in weak.items() if latest_answers]
    if missed:
        sentences.append(Phrase("report.stats.missed-lately", skills=_names(app, missed)))

    # If practice is suggested, the page must give some reason for it.
    is_practice_next = next_step is not None and next_step.command == ("practice",)
    if is_practice_next and not sentences:
        if weak:
            sentences.append(Phrase("report.stats.not-tried", skills=_names(app, list(weak))))
        else:
            sentences.append(Phrase("report.stats.lesson-misses"))

    values = counting(app.log)
    if values and is_shaky(values):
        sentences.append(miscounts(values))
    return sentences or _recent_misses(app)


def _mistakes_to_mend(app: App) -> list[Phrase]:
    """Name the first few of the open mistakes, and count the rest."""
    open_mistakes = [known for known in known_mistakes(app.log, app.rules) if known.finding.is_open]
    named = open_mistakes[:_MOST_MISTAKES]
    sentences = [Phrase("tutor.to-mend", habit=known.habit) for known in named]
    others = len(open_mistakes) - len(named)
    if others:
        sentences.append(Phrase("report.stats.more-mistakes", n=others))
    return sentences


def _recent_misses(app: App) -> list[Phrase]:
    """With nothing else to name, say where the latest misses fall, or that there were several."""
    observations = history.observations(app.log, _RECENT_DEALS)
    recent = [observation for observation in observations if observation.rules == app.rules]
    if spot := weak_spot(recent):
        return [spot.phrase(app.rules)]
    misses = [observation for observation in recent if observation.fault]
    if len(misses) < _SEVERAL_MISSES:
        return []
    return [Phrase("report.stats.recent-misses", n=len(misses), of=len(recent))]


def is_shaky(values: tally.Tally) -> bool:
    """Whether enough of the latest values were wrong to call counting a weakness."""
    return values.missed >= _SHAKY_SHARE * len(values)


def miscounts(values: tally.Tally) -> Phrase:
    return Phrase("report.stats.miscounts", n=values.missed, of=len(values))


def _names(app: App, skills: list[str]) -> str:
    return "; ".join(app.tr(skill_name(skill, app.rules)) for skill in skills)
