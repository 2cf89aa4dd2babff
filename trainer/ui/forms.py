"""Setting up a drill, flash cards or a worksheet without knowing any flag."""

from pathlib import Path

from trainer.files.text import write_text
from trainer.game.deal_spec import CHANCE, PLAYERS, TIES, DealSpec
from trainer.game.questions import GRADED, QuestionKind
from trainer.game.rulesets import DRAW
from trainer.runs.app import App, new_seed
from trainer.runs.drill import Drill
from trainer.tools.sheets.formats import sheet_text
from trainer.tools.sheets.worksheet import SUFFIXES, random_sheet
from trainer.ui.destinations import Document, Field, Form
from trainer.ui.documents import message_document

Deciders = tuple[str, ...]


def _spec_fields(app: App) -> list[Field]:
    tr, rules = app.tr, app.rules
    mixed = tr("menu.setup.mixed")
    deciders = {tr(step.name): (step.id,) for step in rules.steps if step.id in rules.outcomes}
    for other in (DRAW, TIES, CHANCE) if rules.can_draw else (TIES, CHANCE):
        deciders[tr(f"menu.setup.{other}")] = (other,)
    return [
        Field(tr("menu.setup.count"), {str(count): count for count in (5, 10, 20, 50)}, at=1),
        Field(tr("menu.setup.players"), {mixed: None} | {str(n): n for n in PLAYERS}),
        Field(tr("menu.setup.decided-by"), {mixed: (), **deciders}),
    ]


def drill_form(app: App) -> Form:
    tr = app.tr
    subsets = (GRADED, GRADED[1:], GRADED[:2], *((kind,) for kind in GRADED))
    asks = {", ".join(tr(f"menu.setup.{kind.kind}") for kind in each): each for each in subsets}

    def start(
        count: int, players: int, deciders: Deciders, kinds: tuple[QuestionKind, ...]
    ) -> Drill:
        return Drill(app, DealSpec(count, players, deciders), kinds)

    fields = [*_spec_fields(app), Field(tr("menu.setup.ask"), asks)]
    return Form(tr("menu.mode.drill"), fields, tr("menu.setup.start"), start)


def flash_form(app: App) -> Form:
    def start(count: int, players: int, deciders: Deciders) -> Drill:
        return Drill(app, DealSpec(count, players, deciders), flash=True)

    return Form(app.tr("menu.mode.flash"), _spec_fields(app), app.tr("menu.setup.start"), start)


def sheet_form(app: App) -> Form:
    tr = app.tr

    def save(form: str, count: int, players: int, deciders: Deciders) -> Document:
        seed = new_seed(app.rng)
        while (path := Path(f"aduq-sheet-{seed}{SUFFIXES[form]}")).exists():
            seed += 1
        sheet = random_sheet(form, seed, tr.language, DealSpec(count, players, deciders), app.rules)
        write_text(path, sheet_text(tr, sheet))
        return message_document(tr("menu.mode.sheet"), tr("menu.saved", file=path.absolute()))

    formats = Field(tr("menu.setup.format"), {tr(f"menu.setup.{f}"): f for f in SUFFIXES}, at=1)
    return Form(tr("menu.mode.sheet"), [formats, *_spec_fields(app)], tr("menu.setup.save"), save)
