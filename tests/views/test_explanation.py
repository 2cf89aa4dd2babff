from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import STANDARD, referee, rulesets, text_of
from trainer import Dealer, parse_table
from trainer.game.questions import questions_about
from trainer.language.translator import Translator
from trainer.views import feedback
from trainer.views.explanation import Explanation
from trainer.views.text import length, plain, prose, wrap

EN = Translator("en")
ID = Translator("id")
CROWDED = parse_table("0|3 0|4; -; 1|2 1|3; 0|1 0|2; 2|6 4|5")


@st.composite
def dealt(draw):
    """Any rules, and a table that was dealt for one of their outcomes."""
    rules = draw(rulesets)
    outcome = draw(st.sampled_from(rules.outcomes))
    dealer = Dealer(Random(draw(st.integers(0, 999))), rules)
    return dealer.deal_at_most(draw(st.integers(2, 8)), outcome), rules, outcome


def test_a_crowded_tie_says_each_fact_once():
    assert text_of(Explanation(EN, CROWDED, STANDARD).answer_key()).splitlines() == [
        "Step 4, heaviest tile, decides: seat 5 wins.",
        "  Seat 1 counts 3 + 4 = 7.",
        "  Seat 3 counts 3 + 4 = 7.",
        "  Seat 4 counts 1 + 2 = 3.",
        "  Seat 5 counts 8 + 9 = 17, last digit 7.",
        "  1 value          seats 1, 3 and 5 tie on 7",
        "  2-3 double       none holds one",
        "  4 heaviest tile  [4|5] (9 pips) beats [0|4] (4 pips) and [1|3] (4 pips)",
    ]


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ("4|5 5|5; 1|4 2|6", "is worth only 3."),
        ("2|4 3|3; 1|5 0|6", "holds no double."),
        ("4|5 5|5; 0|3 3|3", "holds the lower double."),
        ("0|5 3|5; 2|4 3|4", "has only 7 pips on its heaviest tile."),
        ("0|3 0|4; 1|2 1|3", "has only a 3 at the top of its heaviest tile."),
        ("4|5 5|5; 1|4 2|6; 0|3 3|3", "went out at step 1: it is worth only 3."),
    ],
)
def test_what_a_pick_lacked(table, reason):
    assert (
        Explanation(EN, parse_table(table), STANDARD).why_pick_loses(2) == f"Your seat 2 {reason}"
    )


@settings(max_examples=60)
@given(dealt())
def test_under_any_rules_the_explanation_names_the_seats_and_the_step(deal):
    table, rules, outcome = deal
    winner, step = referee(table.hands, rules.ids)
    assert outcome == (rules.ids[step - 1] if step else "draw")
    english = Explanation(EN, table, rules)
    indonesian = Explanation(ID, table, rules)
    if winner:
        assert english.headline().startswith(f"Seat {winner} wins, at step {step}")
        assert indonesian.headline().startswith(f"Pemain {winner} menang di langkah {step}")
        step_name = ID(rules.steps[step - 1].name)
        assert f"{step}, {step_name}" in indonesian.conclusion.replace(" (", ", ")
    else:
        level = english.verdict.winners
        assert referee({seat: table.hands[seat] for seat in level}, rules.ids) == (0, 0)
        assert english.headline() == f"Seats {EN.listing(level)} draw."
        assert indonesian.headline() == f"Pemain {ID.listing(level)} seri."
    for each in (english, indonesian):
        losers = [seat for seat in table.hands if seat != winner]
        text = text_of(each.answer_key()) + each.why_pick_loses(losers[-1])
        assert "None" not in text


@settings(max_examples=30)
@given(dealt())
def test_hints_go_a_step_at_a_time_and_end_in_the_answer(deal):
    table, rules, _ = deal
    for question in questions_about(table, rules):
        hints = [plain(feedback.hint(EN, question, nth)) for nth in range(1, 12)]
        is_draw = not question.answer and not question.seat
        answer = "draw" if is_draw else str(question.answer)
        assert answer in hints[-1]
        assert len(set(hints)) >= 3


@given(st.text("ab 漢é\u0301[1|2]-.", max_size=200), st.integers(10, 40))
def test_wrapping_fits_and_loses_nothing(text, cells):
    lines = wrap([prose(text)], cells)
    assert all(length(line) <= cells for line in lines)
    assert "".join(text_of(lines).split()) == "".join(text.split())
