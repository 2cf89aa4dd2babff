from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import text_of
from trainer import STEPS, Dealer, judge, parse_table
from trainer.quiz.questions import questions_about
from trainer.views import explain
from trainer.views.text import length, plain, prose, wrap
from trainer.words import Words

EN = Words("en")
built_tables = st.builds(
    lambda seed, players, step: Dealer(Random(seed)).deal(players, step),
    st.integers(),
    st.integers(2, 8),
    st.sampled_from(STEPS),
)


def test_a_crowded_tie_reads_well():
    table = parse_table("0|3 0|4; -; 1|2 1|3; 0|1 0|2; 2|6 4|5")
    assert text_of(explain.explanation(EN, table, counted=[1, 3, 4])).splitlines() == [
        "  Seat 5 counts 8 + 9 = 17, last digit 7.",
        "  Step 1, value: seats 1, 3 and 5 tie on 7. That puts out seat 4.",
        "  Step 2, double: none of them holds one.",
        "  Step 3, higher double: no doubles to compare.",
        "  Step 4, heaviest tile: [4|5] (seat 5, 9 pips) beats [0|4] (seat 1, 4 pips)"
        " and [1|3] (seat 3, 4 pips).",
        "Step 4, heaviest tile, decides: seat 5 wins.",
    ]


@pytest.mark.parametrize(
    ("table", "reason"),
    [
        ("4|5 5|5; 1|4 2|6", "step 1: its value, 3, is below 9."),
        ("2|4 3|3; 1|5 0|6", "step 2: it holds no double."),
        ("4|5 5|5; 0|3 3|3", "step 3: [3|3] is lower than [5|5]."),
        ("0|5 3|5; 2|4 3|4", "step 4: its heaviest tile, [3|4], is lighter than [3|5]."),
        ("0|3 0|4; 1|2 1|3", "step 5: the higher end of [1|3] is below that of [0|4]."),
    ],
)
def test_why_a_pick_fell(table, reason):
    assert explain.why_it_fell(EN, parse_table(table), 2) == f"Your pick, seat 2, fell at {reason}"


@given(built_tables)
def test_explanations_name_the_verdicts_seat_and_step(table):
    verdict = judge(table)
    english, indonesian = (
        text_of(explain.explanation(Words(code), table)) for code in ("en", "id")
    )
    name = verdict.decided_by.replace("-", " ")
    assert f"Step {len(verdict.steps)}, {name}, decides: seat {verdict.winner} wins." in english
    assert f"menentukan: kursi {verdict.winner} menang." in indonesian
    assert ("House rule" in english) == ("Aturan rumah" in indonesian) == verdict.house_rule
    assert "None" not in english + indonesian


@given(built_tables)
def test_hints_go_a_step_at_a_time_and_end_in_the_answer(table):
    for question in questions_about(table):
        hints = [plain(explain.hint(EN, question, nth)) for nth in range(1, 10)]
        assert hints[-1] == f"Hint: {explain.answer_sentence(EN, question)}"
        assert str(question.answer) in hints[-1]
        assert len(set(hints)) >= 3


@given(st.text("ab 漢é\u0301[1|2]-.", max_size=200), st.integers(10, 40))
def test_wrapping_fits_and_loses_nothing(text, cells):
    lines = wrap([prose(text)], cells)
    assert all(length(line) <= cells for line in lines)
    assert "".join(text_of(lines).split()) == "".join(text.split())
