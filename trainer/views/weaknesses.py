"""What a learner is weak at, in a few sentences."""

from trainer.game.rulesets import Ruleset
from trainer.game.skills import skill_name
from trainer.language.translator import Phrase
from trainer.learner import tally
from trainer.learner.mistakes import known_mistakes
from trainer.learner.path import Suggestion
from trainer.learner.skills import weak_skills
from trainer.learner.slips import Slips, latest_slips
from trainer.runs.app import App
from trainer.tutor.observations import weak_spot

_MOST_MISTAKES = 2  # So that what is next stays on the first screen.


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

    slips = latest_slips(app.log, app.rules)
    if slips.shaky_values:
        sentences.append(miscounts(slips.shaky_values))
    return sentences or _recent_misses(slips, app.rules)


def _mistakes_to_mend(app: App) -> list[Phrase]:
    """Name the first few of the open mistakes, and count the rest."""
    open_mistakes = [known for known in known_mistakes(app.log, app.rules) if known.finding.is_open]
    named = open_mistakes[:_MOST_MISTAKES]
    sentences = [known.to_mend for known in named]
    others = len(open_mistakes) - len(named)
    if others:
        sentences.append(Phrase("report.stats.more-mistakes", n=others))
    return sentences


def _recent_misses(slips: Slips, rules: Ruleset) -> list[Phrase]:
    """With nothing else to name, say where the latest misses fall, if there were several."""
    if not slips.are_several:
        return []
    if spot := weak_spot(slips.deals):
        return [spot.phrase(rules)]
    misses = [deal for deal in slips.deals if deal.fault]
    return [Phrase("report.stats.recent-misses", n=len(misses), of=len(slips.deals))]


def miscounts(values: tally.Tally) -> Phrase:
    return Phrase("report.stats.miscounts", n=values.missed, of=len(values))


def _names(app: App, skills: list[str]) -> str:
    return "; ".join(app.tr(skill_name(skill, app.rules)) for skill in skills)
