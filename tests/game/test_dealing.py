from collections import Counter
from random import Random
from statistics import fmean, pstdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import rulesets
from trainer import PRESETS, STEPS, AduqError, Dealer, Ruleset, judge
from trainer.game.showdown import play


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("players", range(2, 9))
def test_any_step_for_any_number_of_players(step, players):
    dealer = Dealer(Random(1))
    dealt = [dealer.deal(players, step, sitting_out=8 - players) for _ in range(60)]
    for table in dealt:
        assert judge(table).decided_by == step
        assert len(table.hands) == players
        assert len(table.seats) == 8
    different_deals = {frozenset(table.hands.values()) for table in dealt}
    assert len(different_deals) == 60
    winning_values = {table.hands[judge(table).winner].value for table in dealt}
    assert len(winning_values) >= 3


@pytest.mark.parametrize("step", STEPS)
def test_position_gives_no_clue(step):
    dealer = Dealer(Random(2))
    dealt = [dealer.deal(4, step) for _ in range(800)]
    winners = Counter(judge(table).winner for table in dealt)
    for seat in range(1, 5):
        assert 160 <= winners[seat] <= 240
    hands = [table.hands[judge(table).winner] for table in dealt]
    assert 340 <= sum(hand.first == hand.heaviest for hand in hands) <= 460


def test_deals_repeat_only_once_their_kind_is_used_up():
    dealer = Dealer(Random(3))
    possible = 138  # So many two-player tables are decided by the higher end.
    dealt = [frozenset(dealer.deal(2, "higher-end").hands.values()) for _ in range(2 * possible)]
    assert len(set(dealt[:possible])) == possible
    assert len(set(dealt[possible:])) == possible


def test_a_plain_shuffle_ties_about_once_in_ten():
    dealer = Dealer(Random(4))
    ties = sum(judge(dealer.deal(2)).decided_by != "value" for _ in range(2000))
    assert 160 <= ties <= 250


def features(verdict, hands):
    """Return what a learner could notice about a table, and so come to rely on."""
    return {
        "winning value": hands[verdict.winner].value,
        "seats with that value": len(verdict.steps[0].left),
        "doubles": sum(len(hand.doubles) for hand in hands.values()),
    }


@pytest.mark.parametrize("players", [3, 8])
def test_a_table_dealt_for_a_step_looks_like_a_shuffled_one_that_it_decides(players):
    dealer = Dealer(Random(5))
    shuffled = {step: [] for step in STEPS}
    for _ in range(9000):
        hands = dealer.deal(players).hands
        verdict = play(hands, PRESETS["standard"])
        shuffled[verdict.decided_by].append(features(verdict, hands))
    for step in STEPS[:4]:
        tables = [dealer.deal(players, step) for _ in range(600)]
        dealt = [features(judge(table), table.hands) for table in tables]
        for feature in dealt[0]:
            ours = [each[feature] for each in dealt]
            real = [each[feature] for each in shuffled[step]]
            standard_error = pstdev(real) * (1 / len(ours) + 1 / len(real)) ** 0.5
            assert abs(fmean(ours) - fmean(real)) <= 4 * standard_error, (step, feature)


@settings(max_examples=40)
@given(rulesets, st.integers(2, 8))
def test_under_any_rules_a_table_dealt_for_an_outcome_has_it(rules, players):
    dealer = Dealer(Random(players), rules)
    for outcome in rules.outcomes:
        assert judge(dealer.deal_at_most(players, outcome), rules).outcome == outcome


ODD = Ruleset(["higher-double", "double", "other-end", "heaviest-tile", "higher-end"])


@pytest.mark.parametrize(
    ("rules", "order", "cause"),
    [
        ("standard", (1, None, 0), "at least 2"),
        ("standard", (9, None, 0), "at most 8"),
        ("standard", (7, None, 2), "at most 8"),
        ("standard", (3, None, -1), "at least 2"),
        ("standard", (2.5, "double", 0), "at least 2"),
        ("standard", (2, "double", 0.5), "at least 2"),
        ("standard", ("2", None, 0), "at least 2"),
        ("standard", (2, "luck", 0), "must be one of"),
        ("standard", (2, ["value"], 0), "must be one of"),
        ("standard", (2, "draw", 0), "never end in a draw"),
        ("written", (2, "higher-end", 0), "not in the rules in use"),
        (ODD, (2, "double", 0), "can never decide"),
        (ODD, (8, "higher-end", 0), "no table of 8 players"),
    ],
)
def test_impossible_orders_are_refused(rules, order, cause):
    players, step, sitting_out = order
    with pytest.raises(AduqError, match=cause):
        Dealer(Random(0), PRESETS.get(rules, rules)).deal(players, step, sitting_out=sitting_out)
