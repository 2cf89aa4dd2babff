from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import TABLES, tables
from trainer import AduqError, Hand, Tile, parse_hand, parse_table, parse_tile
from trainer.words import harmless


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
        ("1|2 3|4;;5|6 0|0", "Seat 2: A hand is two tiles"),
        ("1|2 3|4" + ";-" * 8, "at most 8 seats, but this one has 9"),
        ("-; -", "Nobody is playing"),
        ("2534", 'Cannot read "2534"'),
        ("2|53|4", 'Cannot read "2|53|4"'),
        ("[1|2 3|4", 'Cannot read "[1|2"'),
        ("\N{DOMINO TILE HORIZONTAL BACK} 1|2", "Cannot read"),
    ],
)
def test_errors_name_the_cause(text, cause):
    with pytest.raises(AduqError) as caught:
        parse_table(text)
    assert cause in str(caught.value)


@given(tables(min_players=1))
def test_a_table_survives_printing(table):
    assert parse_table(str(table)) == table
    assert str(parse_table(str(table))) == str(table)


@given(st.text() | st.text("0123456789|-/:[]+,; \u00b2\u0663\x1b"))
def test_any_text_gives_a_result_or_a_harmless_error(text):
    with suppress(AduqError):
        assert parse_tile(text).high <= 6
    try:
        outcome = str(parse_table(text))
    except AduqError as error:
        outcome = str(error)
    assert outcome == harmless(outcome)
