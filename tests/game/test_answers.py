from contextlib import suppress
from random import Random

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from trainer import PRESETS, STEPS, AduqError, Dealer, judge, parse_table
from trainer.game.answers import read_answer
from trainer.game.ask import read_kinds
from trainer.game.deal_spec import DealSpec, read_decider
from trainer.game.questions import (
    KINDS,
    RatingQuestion,
    StepQuestion,
    TileQuestion,
    ValueQuestion,
    WinnerQuestion,
    questions_about,
)
from trainer.game.tiles import LoneTile, Tile

TABLE = parse_table("4|5 5|5; -; 0|3 3|3; 0|1 0|2")
VALUE = ValueQuestion(TABLE, seat=1)
WINNER = WinnerQuestion(TABLE)
STEP = StepQuestion(TABLE)
RATING = RatingQuestion(TABLE)


@pytest.mark.parametrize(
    ("question", "meant", "forms"),
    [
        (
            VALUE,
            7,
            ["7", " 7 ", "\uff17", "07", "7.", "\ufeff7", "5+2=7", "8 + 9 = 17 → 7", "Tujuh"],
        ),
        (VALUE, 13, ["13", "tiga belas", "thirteen", "4+9=13"]),
        (
            VALUE,
            9,
            ["qiu", "KIU", "q", "sembilan", "nine", "9 (Qiu)", "9 qiu", "nilainya 9", "9: Qiu"],
        ),
        (WINNER, 3, ["3", "Seat 3", "kursi 3", "seat3", "SEAT  #3", "#3", "Seat 3 wins", "three"]),
        (WINNER, 4, ["nomor 4", "no. 4", "pemain nomor empat", "yang ke-4", "Pemain 4 menang."]),
        (WinnerQuestion(TABLE, PRESETS["written"]), 0, ["0", "draw", "Seri"]),
        (STEP, 3, ["3", "higher-double", "Higher double", "balak tertinggi", "step 3", "tiga"]),
        (
            STEP,
            2,
            ["double", "balak", "2 double", "Langkah 2, balak", "langkah 2 (balak)", "kedua"],
        ),
        (
            StepQuestion(TABLE, PRESETS["no-doubles"]),
            2,
            ["2", "heaviest tile", "2. kartu tertinggi"],
        ),
        (RATING, 1, ["y", "ya", "iya", "Had it", "tepat", "benar", "ya, benar"]),
        (RATING, 0, ["n", "t", "missed it", "meleset", "salah", "tidak"]),
    ],
)
def test_answers_as_people_type_them(question, meant, forms):
    assert {form: read_answer(question, form) for form in forms} == dict.fromkeys(forms, meant)


@pytest.mark.parametrize(
    ("question", "typed", "reason"),
    [
        (VALUE, "", "^Type a number"),
        (VALUE, "1.5", "is not an answer"),
        (VALUE, "5+2", "is not an answer"),
        (VALUE, "8 (Qiu)", "two different answers"),
        (VALUE, "9" * 201, "longer than 200"),
        (WINNER, "2", "sits out"),
        (WinnerQuestion(parse_table("12 34; 56 00; -")), "3", "sits out"),
        (WINNER, "5", "no seat 5"),
        (WinnerQuestion(TABLE, PRESETS["written"]), "me", "or 0 for a draw"),
        (WINNER, "1, 3", "two different answers"),
        (WINNER, "draw", "never end in a draw"),
        (STEP, "6", "1 to 5"),
        (STEP, "higher", "1 to 5"),
        (STEP, "1 double", "two different answers"),
        (StepQuestion(TABLE, PRESETS["no-doubles"]), "double", "1 to 3"),
    ],
)
def test_what_is_not_an_answer_gets_a_reason(question, typed, reason):
    with pytest.raises(AduqError, match=reason):
        read_answer(question, typed)


_WORDS = st.sampled_from([*"0139(),.:=#-² ", "seat", "ke", "nomor", "balak", "qiu", "dua", "step"])


@pytest.mark.parametrize("kind", KINDS.values())
@given(st.text() | st.lists(_WORDS).map("".join))
@example("0")
def test_any_text_gives_an_answer_that_can_be_stored_or_our_error(kind, typed):
    table = LoneTile(Tile(5, 6)) if kind is TileQuestion else TABLE
    seat = 1 if kind is ValueQuestion else 0
    question = kind(table, seat=seat)
    with suppress(AduqError):
        assert question.admits(read_answer(question, typed))


@pytest.mark.parametrize(
    ("players", "skills"), [(4, ("double",)), (5, ("double", "crowded-tables"))]
)
def test_a_table_is_crowded_from_five_players(players, skills):
    table = Dealer(Random(1)).deal(players, "double", sitting_out=3)
    assert WinnerQuestion(table).skills == skills
    assert StepQuestion(table).skills == ("double",)


@pytest.mark.parametrize(
    ("hand", "band"),
    [("0|4 0|5", "small-totals"), ("0|4 0|6", "totals-from-10"), ("4|6 5|5", "totals-from-20")],
)
def test_a_value_tests_its_band_of_totals(hand, band):
    assert ValueQuestion(parse_table(hand), seat=1).skills == (band,)


def test_a_draw_has_no_step_to_name():
    table = parse_table("0|3 0|4; 1|2 1|3")
    written = PRESETS["written"]
    for kinds in ([StepQuestion], [WinnerQuestion, StepQuestion]):
        assert questions_about(table, written, kinds) == (WinnerQuestion(table, written),)


def test_an_item_is_the_same_wherever_the_hands_sit():
    moved = parse_table("0|2 0|1; 3|3 0|3; 5|5 4|5")
    assert WINNER.item == "0102 0333 4555"
    assert WinnerQuestion(moved).item == WINNER.item
    assert VALUE.item == "4555"
    assert ValueQuestion(moved, seat=3).item == VALUE.item


@pytest.mark.parametrize("count", [1, 2, 3, 5, 10, 23])
def test_the_default_mix_has_every_step_and_is_at_least_half_ties(count):
    for seed in range(12):
        tables = DealSpec(count).tables(Dealer(Random(seed)))
        steps = [judge(table).decided_by for table in tables]
        assert len(steps) == count
        assert len(set(steps)) == min(count, len(STEPS))
        assert steps.count("value") <= count / 2


@pytest.mark.parametrize(
    ("typed", "decider", "admitted"),
    [
        ("balak tertinggi", "higher-double", True),
        ("Higher_End", "higher-end", False),
        ("nilai sama", "ties", True),
        ("acak", "chance", True),
        ("seri", "draw", False),
    ],
)
def test_deciders_by_name(typed, decider, admitted):
    assert read_decider("key", typed) == decider
    assert DealSpec(1, 3, (decider,)).admits(TABLE, PRESETS["standard"]) == admitted
    assert not DealSpec(1, 2, (decider,)).admits(TABLE, PRESETS["standard"])


def test_ties_leave_out_the_first_step():
    spec = DealSpec(decided_by=("ties",))
    rules = PRESETS["doubles-only"]
    assert spec.outcomes(rules) == ["double", "higher-double", "draw"]
    assert not spec.admits(parse_table("0|1 0|2; 0|3 0|4"), rules)
    assert not spec.admits(parse_table("0|1 0|2"), rules)


def test_an_unknown_decider_or_kind_is_refused_with_the_choices():
    with pytest.raises(AduqError, match=r"^by takes one or more of: value, double, .*, chance"):
        read_decider("by", "luck")
    with pytest.raises(AduqError, match=r"^ask takes one or more of: values, winner, step"):
        read_kinds("ask", ["winner", "luck"])


def test_kinds_by_id_or_by_name():
    assert read_kinds("ask", ["values", "Pemenang"]) == (ValueQuestion, WinnerQuestion)


def test_a_rating_is_one_of_two_and_has_no_seat():
    assert RATING.admits(1)
    assert not RATING.admits(2)
    assert not RatingQuestion(TABLE, seat=1).admits(1)
