"""The rules on one page, and how some rules differ from the standard ones."""

from random import Random

from trainer.game.dealing import Dealer
from trainer.game.rulesets import PRESETS, STANDARD, Ruleset
from trainer.game.tiles import HANDS, Table
from trainer.language.translator import Phrase, Translator
from trainer.tutor.mistakes.traps import misjudged_duels
from trainer.views.canvas import Canvas
from trainer.views.explanation import Explanation, seat_lines
from trainer.views.seats import draw_seats, seats_of
from trainer.views.showdown import highlights_for
from trainer.views.text import Line, Span, hanging, indent, prose, spaced, wrap


def rules_page(tr: Translator, rules: Ruleset, cells: int) -> list[Line]:
    steps = [
        ([Span(f"{number}. {tr(step.name)}", "strong")], prose(tr(step.phrase("rule"))))
        for number, step in enumerate(rules.steps, 1)
    ]
    ending = [prose(tr("game.page.draw"))] if rules.can_draw else []
    # Two steps may share a reading, which is said once.
    readings = {fact.key: fact for step in rules.steps for fact in step.readings(HANDS)}
    notes = [Phrase("game.our-reading", fact=fact) for fact in readings.values()]
    if rules == STANDARD:
        notes.append(Phrase("game.page.house-rule"))
    page = spaced(
        [] if rules == STANDARD else [prose(tr("game.page.in-use", name=rules.name), "strong")],
        [prose(tr("game.page.deal")), prose(tr("game.value"))],
        [prose(tr("game.page.steps")), *indent(hanging(steps, cells - 2)), *ending],
        [prose(f"- {tr(key)}", "note") for key in notes],
    )
    return wrap(page, cells)


def preset_list(tr: Translator, in_use: Ruleset) -> list[Line]:
    return [
        prose(f"{name}: {tr(f'menu.preset.{name}')} {tr('menu.in-use') if rules == in_use else ''}")
        for name, rules in PRESETS.items()
    ]


def differing_table(rules: Ruleset) -> Table | None:
    """Return two hands, always the same two, that these rules and the standard ones disagree on."""
    duel = next(misjudged_duels(Dealer(Random(0)), STANDARD.ranks, rules.ranks), None)
    return duel and Table(duel)


def difference(tr: Translator, rules: Ruleset, table: Table | None) -> list[Line]:
    """Return the two verdicts on a table that `differing_table` gave."""
    if not table:
        return [prose(tr("menu.as-standard"))]
    ours, standard = (
        Explanation(tr, table, each).headline(with_reason=True) for each in (rules, STANDARD)
    )
    return [
        prose(tr("menu.under-these", verdict=ours), "strong"),
        prose(tr("menu.under-standard", verdict=standard)),
    ]


def chosen_lines(tr: Translator, rules: Ruleset) -> list[Line]:
    """Return what to say once some rules have been chosen."""
    lines = [prose(tr("menu.rules-chosen", name=rules.name, steps=rules.summary))]
    if rules == STANDARD:
        return lines
    table = differing_table(rules)
    seats = [prose(tr("menu.differs")), *seat_lines(tr, table)] if table else []
    return spaced(lines, seats + difference(tr, rules, table))


def chosen_screen(canvas: Canvas, rules: Ruleset) -> list[Line]:
    """Draw what `chosen_lines` says, with its deal as cards."""
    tr, table = canvas.tr, differing_table(rules)
    chosen = prose(tr("menu.rules-chosen", name=rules.name, steps=rules.summary))
    head = canvas.block([chosen, prose(tr("menu.differs"))] if table else [chosen])
    foot = canvas.block(difference(tr, rules, table))
    if not table:
        return spaced(head, foot)
    seats = seats_of(tr, table, highlights_for(Explanation(tr, table, rules)))
    return spaced(head, draw_seats(canvas.less(head, foot, gaps=2), seats), foot)
