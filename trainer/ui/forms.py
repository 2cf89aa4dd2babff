"""Setting up a drill, flash cards or a worksheet without knowing any flag."""

from pathlib import Path
from typing import Any

from trainer.engine.showdown import STEPS
from trainer.quiz.mix import KINDS, PLAYERS, Mix
from trainer.quiz.questions import GRADED, Ask
from trainer.session.desk import Desk, new_seed
from trainer.session.drill import Drill
from trainer.session.quiz import Quiz
from trainer.ui.destinations import Document, Field, Form
from trainer.views.text import prose, wrap


def _mix_fields(desk: Desk) -> list[Field]:
    words = desk.words
    mixed = words("setup.mixed")
    kinds = {words(f"{'step' if k in STEPS else 'setup'}.{k}"): steps for k, steps in KINDS.items()}
    return [
        Field(words("setup.count"), {str(count): count for count in (5, 10, 20, 50)}, at=1),
        Field(words("setup.players"), {mixed: None} | {str(n): n for n in PLAYERS}),
        Field(words("setup.decided-by"), {mixed: STEPS} | kinds),
    ]


def drill_form(desk: Desk) -> Form:
    words = desk.words
    subsets = (GRADED, GRADED[1:], GRADED[:2], *((ask,) for ask in GRADED))
    asks = {", ".join(words(f"setup.{ask}") for ask in subset): subset for subset in subsets}

    def start(count: int, players: int, steps: tuple[str, ...], asks: tuple[Ask, ...]) -> Quiz:
        return desk.drill(Drill(Mix(count, players, steps), asks))

    fields = [*_mix_fields(desk), Field(words("setup.ask"), asks)]
    return Form(words("mode.drill"), fields, words("setup.start"), start)


def flash_form(desk: Desk) -> Form:
    return Form(
        desk.words("mode.flash"),
        _mix_fields(desk),
        desk.words("setup.start"),
        lambda *mix: desk.drill(Drill(Mix(*mix), flash=True)),
    )


def sheet_form(desk: Desk) -> Form:
    from trainer.views.sheets import SUFFIXES, sheet

    words = desk.words

    def save(form: str, *mix: Any) -> Document:
        seed = new_seed(desk.rng)
        path = Path(f"aduq-sheet-{seed}{SUFFIXES[form]}")
        try:
            with path.open("x", encoding="utf-8") as file:
                file.write(sheet(words, form, Mix(*mix), seed))
            message = words("setup.saved", file=path.absolute())
        except OSError as error:
            message = words("error.unwritable", file=path, reason=error.strerror)
        return Document(words("mode.sheet"), lambda cells: wrap([prose(message)], cells))

    formats = Field(
        words("setup.format"), {words(f"setup.{form}"): form for form in SUFFIXES}, at=1
    )
    return Form(words("mode.sheet"), [formats, *_mix_fields(desk)], words("setup.save"), save)
