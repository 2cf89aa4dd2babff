from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer import AduqError, parse_table
from trainer.quiz.answers import read_answer
from trainer.quiz.questions import Ask, Question

TABLE = parse_table("4|5 5|5; -; 0|3 3|3")


@pytest.mark.parametrize(
    ("ask", "meant", "forms"),
    [
        (Ask.VALUE, 7, ["7", " 7 ", "\uff17", "07", "7.", "\ufeff7"]),
        (Ask.VALUE, 13, ["13"]),
        (Ask.VALUE, 9, ["qiu", "KIU", "q"]),
        (Ask.WINNER, 3, ["3", "Seat 3", "kursi 3", "seat3", "SEAT  #3"]),
        (Ask.STEP, 3, ["3", "higher-double", "Higher double", "balak tertinggi", "step 3"]),
        (Ask.STEP, 2, ["double", "balak", "2 double"]),
        (Ask.RATING, 1, ["y", "ya", "Had it"]),
        (Ask.RATING, 0, ["n", "t", "missed it"]),
    ],
)
def test_answers_as_people_type_them(ask, meant, forms):
    assert {read_answer(Question(TABLE, ask, 1), form) for form in forms} == {meant}


@pytest.mark.parametrize(
    ("ask", "typed", "reason"),
    [
        (Ask.VALUE, "", "Type a number"),
        (Ask.VALUE, "1.5", "is not an answer"),
        (Ask.VALUE, "9" * 201, "longer than 200"),
        (Ask.WINNER, "2", "sits out"),
        (Ask.WINNER, "4", "no seat 4"),
        (Ask.STEP, "6", "1 to 5"),
        (Ask.STEP, "higher", "1 to 5"),
        (Ask.STEP, "1 double", "1 to 5"),
    ],
)
def test_what_is_not_an_answer_gets_a_reason(ask, typed, reason):
    with pytest.raises(AduqError, match=reason):
        read_answer(Question(TABLE, ask, 1), typed)


@given(st.sampled_from(Ask), st.text() | st.text(st.characters(categories=["Nd", "No", "Zs"])))
def test_any_text_gives_a_possible_answer_or_our_error(ask, typed):
    question = Question(TABLE, ask, 1)
    with suppress(AduqError):
        answer = read_answer(question, typed)
        assert answer >= 0 if ask is Ask.VALUE else answer in question.options
