"""Help for a learner whom practice is not helping: a lesson, and after that a break."""

from collections.abc import Sequence
from typing import NamedTuple

from trainer.course.bundled import AT_A_GLANCE, lesson_for
from trainer.game.skills import BANDS, skill_name, subject_of
from trainer.language.translator import Phrase
from trainer.learner.mistakes import KnownMistake
from trainer.learner.setbacks import Rung, rung_after
from trainer.learner.skills import weak_skills
from trainer.learner.tally import tally
from trainer.runs.coach import Coach
from trainer.tutor.mistakes.edits import Edit
from trainer.tutor.mistakes.wrong_rules import WrongRule
from trainer.tutor.observations import Observation, weak_spot

_LATEST = 10  # So many answers make the figure that goes with a break.


class Trouble(NamedTuple):
    """Something that is still wrong at the end of a practice."""

    heading: Phrase
    figure: Phrase  # How the latest answers on it went.
    lesson: str | None


def find_troubles(coach: Coach, observations: Sequence[Observation]) -> list[Trouble]:
    """Return the named mistakes that are still open or, with none, the weakest skill, if any.

    If most of this run's misses were miscounts, the trouble is counting.
    """
    if coach.open_findings:
        return [_of_mistake(coach, known) for known in coach.open_findings]
    rules = coach.rules
    missed = [skill for skill, latest in weak_skills(coach.app.log, rules).items() if latest.missed]
    if not missed:
        return []
    skill = missed[0]
    spot = weak_spot(observations)
    miscounts = skill in BANDS or (spot is not None and spot.are_miscounts)
    if miscounts and not coach.seems_to_guess:
        return [_of_skills(coach, BANDS, Phrase("tutor.stuck.counting"), AT_A_GLANCE)]
    return [_of_skills(coach, [skill], skill_name(skill, rules), lesson_for(skill, rules))]


def help_if_stuck(coach: Coach, troubles: Sequence[Trouble], setback_count: int) -> list[Phrase]:
    """Advise what a rung calls for, and return the words for it. The first rung has none."""
    rung = rung_after(setback_count)
    if rung is Rung.GO_ON:
        return []
    # Each trouble in turn gets its lesson and then its break.
    turn = setback_count // 2 - 1
    trouble = troubles[turn % len(troubles)]
    # The one whose turn it is comes last, next to the words about it.
    headings = [other.heading for other in troubles if other is not trouble] + [trouble.heading]
    coach.withdraw_advice()
    if rung is Rung.BREAK:
        return [*headings, trouble.figure, Phrase("tutor.stuck.break")]
    coach.advise_lessons([trouble.lesson])
    advice = "tutor.stuck.lesson" if trouble.lesson else "tutor.stuck.no-lesson"
    return [*headings, Phrase(advice)]


def _of_skills(coach: Coach, skills: Sequence[str], name: Phrase, lesson: str | None) -> Trouble:
    subjects = [subject_of(skill, coach.rules) for skill in skills]
    latest = tally(coach.app.log, *subjects, last=_LATEST, replays=True)
    figure = Phrase("tutor.stuck.answers", right=latest.right, of=len(latest))
    return Trouble(Phrase("tutor.stuck.skill", skill=name), figure, lesson)


def _of_mistake(coach: Coach, known: KnownMistake) -> Trouble:
    latest = _results_on_traps(coach, known)[-_LATEST:]
    figure = Phrase("tutor.stuck.deals", right=sum(latest), of=len(latest))
    return Trouble(known.to_mend, figure, known.lesson(coach.rules))


def _results_on_traps(coach: Coach, known: KnownMistake) -> list[bool]:
    """Return whether each answer was right where a mistake would have shown, the oldest first."""
    observations = coach.tutor.observations
    if not isinstance(known.mistake, Edit):
        traps = set(known.mistake.traps)
        answers = [answer for each in observations for answer in each.hand_values]
        return [value == hand.value for hand, value in answers if hand in traps]
    wrong_rule = WrongRule(coach.rules, (known.mistake,))
    picks = [each for each in observations if each.rules == coach.rules and each.pick is not None]
    return [not each.missed for each in picks if wrong_rule.picks(each.table) != (each.winner,)]
