"""Asking a newcomer whose picks fit a preset whether their own table plays so."""

from collections.abc import Sequence

from trainer.command_line import command_line
from trainer.game.rulesets import PRESETS, STANDARD, WRITTEN, Ruleset
from trainer.language.translator import Phrase
from trainer.learner.findings import findings
from trainer.learner.mistakes import learners_rule
from trainer.runs.app import App
from trainer.runs.items import Note, Page
from trainer.store.facts import Status, Topic
from trainer.tutor.observations import Observation
from trainer.tutor.presets import fitting_preset


def preset_played(app: App, observations: Sequence[Observation]) -> str | None:
    """Return the preset that some picks fit, unless the learner has their rules from our course."""
    has_played_a_lesson = len(app.unplayed) < len(app.library.course)
    if has_played_a_lesson:
        return None
    return fitting_preset(observations, learners_rule(app.log, app.rules))


def was_asked(app: App, preset: str) -> bool:
    return any(finding.subject == preset for finding in findings(app.log, app.rules, Topic.RULE))


def decline(app: App, preset: str) -> None:
    """Store that a preset was asked about and not taken up, so that it is not asked again."""
    app.conclude(Topic.RULE, preset, Status.REJECTED)


def question(rules: Ruleset, preset: str) -> Page:
    """Make the page that sets out the rules in use, and only then asks about the preset."""
    if rules == STANDARD:
        notes = [Note(Phrase("report.exam.written-rules"), "strong")]
        steps = WRITTEN.steps
    else:
        notes = [Note(Phrase("game.page.in-use", name=rules.name), "strong")]
        steps = rules.steps
    for number, step in enumerate(steps, 1):
        notes.append(Note(Phrase("report.exam.step", number=number, rule=step.phrase("rule"))))
    notes.append(Note(Phrase("report.exam.preset", name=preset, steps=PRESETS[preset].summary)))
    return Page(rules, notes=notes, asks=Phrase("quiz.ask.preset", name=preset))


def how_to_use(app: App, preset: str) -> list[Note]:
    command = command_line("rules", "--use", preset, *app.profile.flags)
    return [
        Note(Phrase("report.exam.if-so", name=preset)),
        Note(Phrase("report.exam.use", command=command), "command"),
    ]
