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
    """List the seats and explain the verdict. For a lone hand, say how strong it is."""
    table = seating.table
    explanation = Explanation(tr, table, rules, seating.names)
    lines = seat_lines(tr, table, names=seating.names) + explanation.answer_key()
    if not table.contested:
        lines += explanation.hand_strength()
    return lines


def verdict_json(table: Table, rules: Ruleset, verdict: Verdict | None) -> dict[str, object]:
    """Return the fields of `aduq judge --json`. A lone hand has no verdict."""
    if verdict:
        return {
            "values": table.values,
            "winner": verdict.winner,
            "decided_by": verdict.decided_by,
            "house_rule": verdict.house_rule,
            "steps": [cut._asdict() for cut in verdict.steps],
            "winners": verdict.winners,
        }
    (hand,) = table.hands.values()
    found = strength(hand, rules)
    return {
        "values": table.values,
        "winner": None,
        "decided_by": None,
        "house_rule": False,
        "steps": [],
        "winners": [],
        "beats": found.beats,
        "of": found.of,
    }
