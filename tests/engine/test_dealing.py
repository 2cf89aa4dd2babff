from collections import Counter
from random import Random

import pytest

from trainer import STEPS, AduqError, Dealer, judge


@pytest.mark.parametrize("step", STEPS)
@pytest.mark.parametrize("players", range(2, 9))
def test_any_step_for_any_number_of_players(step, players):
    dealer = Dealer(Random(1))
    dealt = [dealer.deal(players, step, sitting_out=8 - players) for _ in range(60)]
    assert {(judge(t).decided_by, len(t.hands), len(t.seats)) for t in dealt} == {
        (step, players, 8)
    }
    assert len({frozenset(table.hands.values()) for table in dealt}) == 60
    assert len({table.hands[judge(table).winner].value for table in dealt}) >= 5


@pytest.mark.parametrize("step", STEPS)
def test_position_gives_no_clue(step):
    dealer = Dealer(Random(2))
    dealt = [dealer.deal(4, step) for _ in range(800)]
    winners = Counter(judge(table).winner for table in dealt)
    assert all(160 <= winners[seat] <= 240 for seat in range(1, 5))
    hands = [table.hands[judge(table).winner] for table in dealt]
    assert 340 <= sum(hand.first == hand.heaviest for hand in hands) <= 460


def test_deals_repeat_only_once_their_kind_is_used_up():
    dealer = Dealer(Random(3))
    dealt = [frozenset(dealer.deal(2, "higher-end").hands.values()) for _ in range(276)]
    assert len(set(dealt[:138])) == len(set(dealt[138:])) == 138


def test_a_plain_shuffle_ties_about_once_in_ten():
    dealer = Dealer(Random(4))
    assert 160 <= sum(judge(dealer.deal(2)).decided_by != "value" for _ in range(2000)) <= 250


@pytest.mark.parametrize(
    ("players", "step", "sitting_out"), [(1, None, 0), (9, None, 0), (7, None, 2), (2, "luck", 0)]
)
def test_impossible_orders_are_refused(players, step, sitting_out):
    with pytest.raises(AduqError):
        Dealer(Random(0)).deal(players, step, sitting_out=sitting_out)
