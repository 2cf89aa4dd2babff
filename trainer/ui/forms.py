"""Setting up a drill, flash cards or a worksheet without knowing any flag."""

from pathlib import Path

from trainer.files.text import write_text
from trainer.game.deal_spec import CHANCE, PLAYERS, TIES, DealSpec
from trainer.game.questions import GRADED, QuestionKind, StepQuestion, ValueQuestion, WinnerQuestion
from trainer.game.rulesets import DRAW
from trainer.runs.app import App, new_seed
from trainer.runs.drill import Drill
from trainer.tools.sheets.formats import sheet_text
from trainer.tools.sheets.worksheet import SUFFIXES, random_sheet
from trainer.ui.destinations import Document, Field, Form
from trainer.ui.documents import message_document

Deciders = tuple[str, ...]

_DEAL_COUNTS = (5, 10, 20, 50)
_USUAL_DEAL_COUNT = 10


def _spec_fields(app: App) -> list[Field]:
    """Return the fields that every form has: how many deals, of how many players, decided how."""
    tr = app.tr
    counts = {str(count): count for count in _DEAL_COUNTS}
    players = {tr("menu.setup.mixed"): None} | {str(count): count for count in PLAYERS}
    return [
        Field(tr("menu.setup.count"), counts, at=_DEAL_COUNTS.index(_USUAL_DEAL_COUNT)),
        Field(tr("menu.setup.players"), players),
        Field(tr("menu.setup.decided-by"), _decider_options(app)),
    ]


def _decider_options(app: App) -> dict[str, Deciders]:
    """Return what can decide a deal under the rules in use, by label."""
    tr = app.tr
    rules = app.rules
    options: dict[str, Deciders] = {tr("menu.setup.mixed"): ()}
    for step in rules.steps:
        if step.id in rules.outcomes:
            options[tr(step.name)] = (step.id,)
    others = (DRAW, TIES, CHANCE) if rules.can_draw else (TIES, CHANCE)
    for other in others:
        options[tr(f"menu.setup.{other}")] = (other,)
    return options


def _question_options(app: App) -> dict[str, tuple[QuestionKind, ...]]:
    """Return the sets of questions that a drill can ask about each deal, by label."""
    pairs: list[tuple[QuestionKind, ...]] = [
        (WinnerQuestion, StepQuestion),
        (ValueQuestion, WinnerQuestion),
    ]
    singles = [(kind,) for kind in GRADED]
    options: dict[str, tuple[QuestionKind, ...]] = {}
    for kinds in (GRADED, *pairs, *singles):
        label = ", ".join(app.tr(f"menu.setup.{kind.kind}") for kind in kinds)
        options[label] = kinds
    return options


def drill_form(app: App) -> Form:
    tr = app.tr

    def start(
        count: int, players: int, deciders: Deciders, kinds: tuple[QuestionKind, ...]
    ) -> Drill:
        return Drill(app, DealSpec(count, players, deciders), kinds)

    fields = [*_spec_fields(app), Field(tr("menu.setup.ask"), _question_options(app))]
    return Form(tr("menu.mode.drill"), fields, tr("menu.setup.start"), start)


def flash_form(app: App) -> Form:
    def start(count: int, players: int, deciders: Deciders) -> Drill:
        return Drill(app, DealSpec(count, players, deciders), flash=True)

    return Form(app.tr("menu.mode.flash"), _spec_fields(app), app.tr("menu.setup.start"), start)


def sheet_form(app: App) -> Form:
    tr = app.tr

    def save(file_format: str, count: int, players: int, deciders: Deciders) -> Document:
        seed = new_seed(app.rng)
        while _sheet_path(seed, file_format).exists():
            seed += 1
        path = _sheet_path(seed, file_format)
        spec = DealSpec(count, players, deciders)
        sheet = random_sheet(file_format, seed, tr.language, spec, app.rules)
        write_text(path, sheet_text(tr, sheet))
        return message_document(tr("menu.mode.sheet"), tr("menu.saved", file=path.absolute()))

    formats = {tr(f"menu.setup.{name}"): name for name in SUFFIXES}
    fields = [Field(tr("menu.setup.format"), formats, at=1), *_spec_fields(app)]
    return Form(tr("menu.mode.sheet"), fields, tr("menu.setup.save"), save)


def _sheet_path(seed: int, file_format: str) -> Path:
    return Path(f"aduq-sheet-{seed}{SUFFIXES[file_format]}")
