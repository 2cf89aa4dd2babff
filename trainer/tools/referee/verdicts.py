"""The verdict on a table that was typed, as lines of text and as JSON."""

from trainer.game.rulesets import Ruleset
from trainer.game.showdown import Verdict
from trainer.game.tiles import Table
from trainer.game.what_if import strength
from trainer.language.translator import Translator
from trainer.notation.seats import Seating
from trainer.views.explanation import Explanation, seat_lines
from trainer.views.text import Line


def verdict_lines(tr: Translator, seating: Seating, rules: Ruleset) -> list[Line]:
    table = seating.table
    explanation = Explanation(tr, table, rules, seating.names)
    alone = [] if table.contested else explanation.hand_strength()
    return [*seat_lines(tr, table), *explanation.answer_key(), *alone]


def verdict_json(table: Table, rules: Ruleset, verdict: Verdict | None) -> dict[str, object]:
    """Return the fields of `aduq judge --json`. A lone hand has no verdict."""
    fields: dict[str, object] = {
        "values": table.values,
        "winner": verdict.winner if verdict else None,
        "decided_by": verdict.decided_by if verdict else None,
        "house_rule": verdict.house_rule if verdict else False,
        "steps": [cut._asdict() for cut in verdict.steps] if verdict else [],
        "winners": verdict.winners if verdict else [],
    }
    if not verdict:
        (hand,) = table.hands.values()
        found = strength(hand, rules)
        fields |= {"beats": found.beats, "of": found.of}
    return fields
