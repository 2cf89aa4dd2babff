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

_INDENT = 2


def rules_page(tr: Translator, rules: Ruleset, cells: int) -> list[Line]:
    """Set out how a hand is counted, the steps of a showdown, and our notes on them."""
    in_use = []
    if rules != STANDARD:
        in_use.append(prose(tr("game.page.in-use", name=rules.name), "strong"))
    counting = [prose(tr("game.page.deal")), prose(tr("game.value"))]
    page = spaced(in_use, counting, _step_lines(tr, rules, cells), _note_lines(tr, rules))
    return wrap(page, cells)


def _step_lines(tr: Translator, rules: Ruleset, cells: int) -> list[Line]:
    rows = []
    for number, step in enumerate(rules.steps, 1):
        label = [Span(f"{number}. {tr(step.name)}", "strong")]
        rows.append((label, prose(tr(step.phrase("rule")))))
    lines = [prose(tr("game.page.steps"))]
    lines += indent(hanging(rows, cells - _INDENT), _INDENT)
    if rules.can_draw:
        lines.append(prose(tr("game.page.draw")))
    return lines


def _note_lines(tr: Translator, rules: Ruleset) -> list[Line]:
    # Two steps may share a reading, which is said once.
    readings = {}
    for step in rules.steps:
        for fact in step.readings(HANDS):
            readings[fact.key] = fact
    notes = [Phrase("game.our-reading", fact=fact) for fact in readings.values()]
    if rules == STANDARD:
        notes.append(Phrase("game.page.house-rule"))
    return [prose(f"- {tr(note)}", "note") for note in notes]


def preset_list(tr: Translator, in_use: Ruleset) -> list[Line]:
    """Describe each preset on a line, and mark the one in use."""
    lines = []
    for name, rules in PRESETS.items():
        description = tr(f"menu.preset.{name}")
        mark = tr("menu.in-use") if rules == in_use else ""
        lines.append(prose(f"{name}: {description} {mark}"))
    return lines


def differing_table(rules: Ruleset) -> Table | None:
    """Return two hands, always the same two, that these rules and the standard ones disagree on."""
    duels = misjudged_duels(Dealer(Random(0)), STANDARD.ranks, rules.ranks)
    duel = next(duels, None)
    return None if duel is None else Table(duel)


def difference(tr: Translator, rules: Ruleset, table: Table | None) -> list[Line]:
    """Return the two verdicts on a table that `differing_table` gave."""
    if not table:
        return [prose(tr("menu.as-standard"))]
    under_these = Explanation(tr, table, rules).headline(with_reason=True)
    under_standard = Explanation(tr, table, STANDARD).headline(with_reason=True)
    return [
        prose(tr("menu.under-these", verdict=under_these), "strong"),
        prose(tr("menu.under-standard", verdict=under_standard)),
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
    tr = canvas.tr
    table = differing_table(rules)
    chosen = prose(tr("menu.rules-chosen", name=rules.name, steps=rules.summary))
    foot = canvas.block(difference(tr, rules, table))
    if not table:
        return spaced(canvas.block([chosen]), foot)
    head = canvas.block([chosen, prose(tr("menu.differs"))])
    seats = seats_of(tr, table, highlights_for(Explanation(tr, table, rules)))
    room = canvas.less(head, foot, gaps=2)
    return spaced(head, draw_seats(room, seats), foot)
