from collections import Counter
from functools import cache
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests import support
from tests.support import referee, rulesets, tables
from trainer import PRESETS, AduqError, Hand, Table, Tile, judge, parse_hand, parse_table
from trainer.game.tiles import HANDS
from trainer.notation.stored import stored_table


@pytest.mark.parametrize(("tiles", "total", "value"), support.HANDS)
def test_documented_hands(tiles, total, value):
    hand = parse_hand(tiles)
    assert hand.total == total
    assert hand.value == value


@pytest.mark.parametrize(("seats", "values", "winner", "step"), support.TABLES)
def test_documented_tables(seats, values, winner, step):
    table = stored_table(seats)
    assert table.values == values
    assert judge(table).winner == winner
    assert judge(table).decided_by == step


def test_how_often_each_value_occurs():
    counts = Counter(hand.value for hand in HANDS)
    assert [counts[value] for value in range(10)] == [37, 39, 38, 39, 37, 38, 37, 38, 37, 38]


DUELS = [
    Table((one, other))
    for one, other in combinations(HANDS, 2)
    if one.tiles.isdisjoint(other.tiles)
]
WRITTEN_STEPS = {"value": 55_169, "double": 3_298, "higher-double": 1_115, "heaviest-tile": 1_705}


@cache
def standard_winners():
    return [judge(table).winner for table in DUELS]


def as_the_referee_says_it(verdict):
    """Return the winning seat and the number of the deciding step, which are both 0 in a draw."""
    if verdict.is_draw:
        return 0, 0
    return verdict.winner, len(verdict.steps)


@pytest.mark.parametrize(
    ("preset", "steps", "draws", "reversals"),
    [
        ("standard", "value double higher-double heaviest-tile higher-end", 0, 0),
        ("written", "value double higher-double heaviest-tile", 138, 0),
        ("doubles-only", "value double higher-double", 1_843, 0),
        ("ends-first", "value double higher-double highest-end other-end", 0, 206),
        ("no-doubles", "value heaviest-tile higher-end", 0, 1_686),
    ],
)
def test_every_two_player_deal_under_each_preset(preset, steps, draws, reversals):
    verdicts = [judge(table, PRESETS[preset]) for table in DUELS]
    ours = [as_the_referee_says_it(verdict) for verdict in verdicts]
    assert ours == [referee(table.hands, steps.split()) for table in DUELS]
    assert len(verdicts) == 61_425
    assert sum(verdict.winners == (1, 2) for verdict in verdicts) == draws
    pairs = zip(verdicts, standard_winners(), strict=True)
    assert sum(verdict.winner not in (None, winner) for verdict, winner in pairs) == reversals
    if preset == "standard":
        deciders = Counter(verdict.decided_by for verdict in verdicts)
        assert deciders == WRITTEN_STEPS | {"higher-end": 138}
        assert sum(verdict.house_rule for verdict in verdicts) == 138


@pytest.mark.parametrize(
    ("preset", "table", "house_rule"),
    [
        ("written", "0|3 0|4; 1|2 1|3", False),
        ("doubles-only", "0|3 0|4; 1|2 1|3", True),
        ("no-doubles", support.DOUBLE, True),
        ("no-doubles", "0|3 0|4; 1|2 1|4", False),
    ],
)
def test_a_verdict_is_marked_where_it_leaves_the_written_rules(preset, table, house_rule):
    assert judge(parse_table(table), PRESETS[preset]).house_rule == house_rule


def test_a_draw_has_winners_and_no_winner():
    verdict = judge(parse_table("0|3 0|4; 0|1 0|2; 1|2 1|3"), PRESETS["written"])
    assert verdict.winners == (1, 3)
    assert verdict.winner is None
    assert verdict.decided_by is None
    assert verdict.fell_at(1) is None
    assert verdict.fell_at(2) == "value"
    assert verdict.finalists == (1, 3)
    assert verdict.scores[0] == ((1, 7), (2, 3), (3, 7))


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
    assert verdict.winner == winner
    assert verdict.decided_by == step


def test_of_two_equal_tiles_the_higher_end_counts():
    assert parse_hand("2|4 0|6").heaviest == Tile(0, 6)
    assert parse_hand("0|6 2|4").heaviest == Tile(0, 6)


def test_a_lone_hand_has_no_verdict():
    with pytest.raises(AduqError, match="needs two players"):
        judge(parse_table("1|2 3|4; -"))


@given(tables(), rulesets)
def test_it_agrees_with_an_independent_referee_under_any_rules(table, rules):
    verdict = judge(table, rules)
    assert as_the_referee_says_it(verdict) == referee(table.hands, rules.ids)


def turned_round(hand):
    """Return a hand with its tiles swapped, and each of them given from its other end."""
    if hand is None:
        return None
    first, second = hand
    return Hand(Tile(second.high, second.low), Tile(first.high, first.low))


@given(tables(), st.randoms(use_true_random=False))
def test_seat_order_and_orientation_never_matter(table, rng):
    turned = [turned_round(hand) for hand in table.seats]
    other = Table(rng.sample(turned, len(turned)))
    assert other.hands[judge(other).winner] == table.hands[judge(table).winner]
    assert judge(other).decided_by == judge(table).decided_by


@given(tables())
def test_the_winner_beats_each_other_seat_at_the_step_where_it_fell(table):
    verdict = judge(table)
    for seat in table.hands.keys() - {verdict.winner}:
        duel = judge(Table((table.hands[verdict.winner], table.hands[seat])))
        assert duel.winner == 1
        assert duel.decided_by == verdict.fell_at(seat)
