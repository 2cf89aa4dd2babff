from collections import Counter
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import support
from tests.support import referee, tables
from trainer import AduqError, Hand, Table, Tile, judge, parse_hand, parse_table
from trainer.engine.misprint import parse_table_or_misprint
from trainer.engine.tiles import HANDS


@pytest.mark.parametrize(("tiles", "total", "value"), support.HANDS)
def test_documented_hands(tiles, total, value):
    assert (parse_hand(tiles).total, parse_hand(tiles).value) == (total, value)


@pytest.mark.parametrize(("seats", "values", "winner", "step"), support.TABLES)
def test_documented_tables(seats, values, winner, step):
    table = parse_table_or_misprint(seats)
    assert (table.values, judge(table).winner, judge(table).decided_by) == (values, winner, step)


def test_how_often_each_value_occurs():
    counts = Counter(hand.value for hand in HANDS)
    assert [counts[value] for value in range(10)] == [37, 39, 38, 39, 37, 38, 37, 38, 37, 38]


def test_every_two_player_deal_has_one_winner():
    verdicts = [judge(Table((a, b))) for a, b in combinations(HANDS, 2) if not a.tiles & b.tiles]
    assert {len(verdict.steps[-1].left) for verdict in verdicts} == {1}
    assert Counter(verdict.decided_by for verdict in verdicts) == {
        "value": 55_169,
        "double": 3_298,
        "higher-double": 1_115,
        "heaviest-tile": 1_705,
        "higher-end": 138,
    }
    assert sum(verdict.house_rule for verdict in verdicts) == 138


@pytest.mark.parametrize(
    ("table", "winner", "step"),
    [
        ("0|0 1|6; 0|1 2|4", 1, "double"),
        ("0|0 1|1; 0|2 5|5", 2, "higher-double"),
        ("3|6 2|3; 5|6 1|2", 2, "heaviest-tile"),
        ("0|3 0|4; 1|2 1|3", 1, "higher-end"),
    ],
)
def test_our_readings(table, winner, step):
    verdict = judge(parse_table(table))
    assert (verdict.winner, verdict.decided_by) == (winner, step)


def test_of_two_equal_tiles_the_higher_end_counts():
    assert parse_hand("2|4 0|6").heaviest == parse_hand("0|6 2|4").heaviest == Tile(0, 6)


def test_a_lone_hand_has_no_verdict():
    with pytest.raises(AduqError, match="needs two players"):
        judge(parse_table("1|2 3|4; -"))


@given(tables())
def test_it_agrees_with_an_independent_referee(table):
    hands = {seat: [(t.low, t.high) for t in hand] for seat, hand in table.hands.items()}
    assert (judge(table).winner, len(judge(table).steps)) == referee(hands)


@given(tables(), st.randoms(use_true_random=False))
def test_seat_order_and_orientation_never_matter(table, rng):
    turned = [h and Hand(*(Tile(t.high, t.low) for t in (h.second, h.first))) for h in table.seats]
    other = Table(rng.sample(turned, len(turned)))
    assert other.hands[judge(other).winner] == table.hands[judge(table).winner]
    assert judge(other).decided_by == judge(table).decided_by


@given(tables())
def test_the_winner_beats_each_other_seat_at_the_step_where_it_fell(table):
    verdict = judge(table)
    for seat in table.hands.keys() - {verdict.winner}:
        duel = judge(Table((table.hands[verdict.winner], table.hands[seat])))
        assert (duel.winner, duel.decided_by) == (1, verdict.fell_at(seat))
