"""The rules on one page."""

from trainer.engine.showdown import STEPS
from trainer.views.text import Line, Span, indent, length, pad, prose, spaced, wrap
from trainer.words import Words


def rules_page(words: Words, cells: int) -> list[Line]:
    names = [[Span(f"{n}. {words(f'step.{step}')}", "strong")] for n, step in enumerate(STEPS, 1)]
    keeps = [prose(words(f"rules.step-{step}")) for step in STEPS]
    column = max(map(length, names)) + 2
    if column + max(map(length, keeps)) + 2 <= cells:
        steps = indent(pad(name, column) + keep for name, keep in zip(names, keeps, strict=True))
    else:
        steps = [[*name, Span(": "), *keep] for name, keep in zip(names, keeps, strict=True)]
    readings = ("rules.house-rule", "note.blank", "note.two-doubles", "note.equal-tiles")
    page = spaced(
        [prose(words("rules.deal")), prose(words("rules.value"))],
        [prose(words("rules.steps")), *steps],
        [prose(words("rules.silent")), *(prose(f"- {words(key)}", "note") for key in readings)],
    )
    return wrap(page, cells)
