from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import TABLES, tables
from trainer import AduqError, Hand, Tile, parse_hand, parse_table, parse_tile
from trainer.language.translator import escape_controls
from trainer.notation.parse import read_seating


@pytest.mark.parametrize(
    "text",
    [
        *("2|5", "5|2", "[2|5]", "[ 2 | 5 ]", "2-5", "2/5", "2:5", "25", "[52]", " 2\u20135 "),
        *(
            "\uff12\uff5c\uff15",
            "\N{DOMINO TILE HORIZONTAL-02-05}",
            "\N{DOMINO TILE VERTICAL-05-02}",
        ),
    ],
)
def test_tile_spellings(text):
    assert parse_tile(text) == Tile(2, 5)


@pytest.mark.parametrize(
    "text",
    ["2|5 3|4", "25,34", "2-5, 4-3", "2|5+3|4", "[2|5][3|4]", "34\t25", "\U0001f044\U0001f04a"],
)
def test_hand_spellings(text):
    assert parse_hand(text) == Hand(Tile(2, 5), Tile(3, 4))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("7|1 2|3", "7|1 is not a tile: each end has 0 to 6 pips"),
        ("1|2 2|1", "[1|2] is in the hand twice"),
        ("1|2 3|4; 5|6 2|1", "[1|2] is dealt twice, to seats 1 and 2"),
        (TABLES[1][0], "[2|5] is dealt twice, to seats 4 and 8"),
        ("1|2 3|4 5|6", "A hand is two tiles"),
        ("1|2 3|4; 56", "Seat 2: A hand is two tiles"),
        ("1|2 3|4;;5|6 0|0", "Seat 2: It is empty"),
        ("1|2 3|4,,5|6 0|0", "It is empty"),
        ("12; 34 56", "Seat 1: A hand is two tiles"),
        ("12 34 56 00 11", "has 5"),
        ("04 45 36 23 11", "has 5"),
        ("04 - 45", "A hand is two tiles"),
        ("445\t3623", "may have dropped a 0"),
        ("Seat 1: 04 45; Seat 1: 36 23", "Seat 1 is given twice"),
        ("Seat 9: 04 45", "at most 8 seats"),
        ("Seat 0: 04 45", "no seat 0"),
        ("North:; South: 04 45", "Seat 1: It is empty"),
        ("N" * 41 + ": 04 45", "at most 40 characters"),
        ("04 " * 4000, "longer than 10000"),
        (5, "is not a str"),
        ([None], "is not a str"),
        ("1|2 3|4" + ";-" * 8, "at most 8 seats, but this one has 9"),
        ("-; -", "Nobody is playing"),
        ("445", '"445" has an odd number of digits'),
        ("4 1|2", 'Cannot read "4" as a tile'),
        ("2|53|4", 'Cannot read "2|53|4"'),
        ("[1|2 3|4", 'Cannot read "[1|2"'),
        ("\N{DOMINO TILE HORIZONTAL BACK} 1|2", "Cannot read"),
    ],
)
def test_errors_name_the_cause(text, cause):
    with pytest.raises(AduqError) as caught:
        parse_table(text)
    assert cause in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        *("[0|4] dan [4|5]", "[0|4] and [4|5]", "[0+4] + [4+5]", "0+4 4+5", "0445", "04 & 45"),
        *("[0+4] + [4+5] = 4+9 = 13 = 3", "(0,4) (4,5)", "[0 4][4 5]", '"0|4 4|5"', "04, dan 45"),
        *("North: 0-4 4-5", "Seat 1: [0|4] [4|5]", "Ibu Sri: 0:4 4:5", "東: 04 45"),
    ],
)
def test_a_hand_as_people_write_it(text):
    assert parse_hand(text) == Hand(Tile(0, 4), Tile(4, 5))
    assert parse_table(text).seats == (parse_hand(text),)


@pytest.mark.parametrize(
    "text",
    [
        *("04 45 - 36 23", "0445 - 3623", "04,45,-,36,23", "04\t45\t-\t36\t23\t\t"),
        *('"0|4 4|5","-","3|6 2|3",,', '"0|4 4|5";"-";"3|6 2|3";;', "0|4 4|5\t-\t3|6 2|3\t"),
        *(
            "Seat 1: [0|4] [4|5]\nSeat 2: sits out\nSeat 3: [3|6] [2|3]\n",
            "04 45, tidak ikut, 36 23",
        ),
        *("Kursi 3: 36 23; Kursi 1: 04 45", "North: 0-4 4-5, East: -, South: 3-6 2-3"),
        ["04", "45", "-", "36", "23"],
        ["North:", "0-4", "4-5", "East:", "-", "South:", "3-6", "2-3"],
        ["Seat", "1:", "[0|4]", "[4|5]", "Seat", "3:", "[3|6]", "[2|3]"],
        ["[0|4]", "dan", "[4|5]", "-", "[3|6]", "dan", "[2|3]"],
        ["North: 0445", "Kursi 2: melewatkan putaran", "3623"],
    ],
    ids=ascii,
)
def test_a_table_as_people_write_it(text):
    assert str(parse_table(text)) == "[0|4] [4|5]; -; [3|6] [2|3]"


def test_names_are_kept_as_text():
    assert read_seating("A\x1bb: 04 45; Seat 2: 11 22; 東: 36 23").names == {1: r"A\x1bb", 3: "東"}


_WORDS = [*'0123456789|-/:[]()+,;= \t"&', "04", "5|6", " dan ", "Seat 2:", "Ani:", "sits out"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(_WORDS), max_size=20).map("".join))
def test_near_misses_give_a_result_or_our_own_error(text):
    for parse in (parse_tile, parse_hand, parse_table, lambda text: parse_table(text.split())):
        with suppress(AduqError):
            found = parse(text)
            assert parse(str(found).replace(" [", "[")) == found


@given(tables(min_players=1))
def test_a_table_survives_printing(table):
    assert parse_table(str(table)) == table
    assert str(parse_table(str(table))) == str(table)


@given(st.text() | st.text("0123456789|-/:[]+,; \u00b2\u0663\x1b"))
def test_any_text_gives_a_result_or_our_own_error(text):
    with suppress(AduqError):
        assert parse_tile(text).high <= 6
    try:
        outcome = str(parse_table(text))
    except AduqError as error:
        outcome = str(error)
    assert outcome == escape_controls(outcome)
