"""The API's values are immutable and checked."""

import copy
import pickle
from dataclasses import FrozenInstanceError
from random import Random

import pytest

from tests.support import DOUBLE, referee
from trainer import (
    PRESETS,
    AduqError,
    Cut,
    Dealer,
    Hand,
    Ruleset,
    Table,
    Tile,
    Verdict,
    judge,
    parse_hand,
    parse_table,
)
from trainer.game.tiles import HANDS
from trainer.game.what_if import strength


def test_changing_what_a_table_gives_out_changes_no_verdict():
    table = parse_table("4|5 5|5; 0|3 3|3; 0|1 0|2")
    table.hands.pop(1)
    table.values.clear()
    assert judge(table).winner == 1
    assert judge(parse_table(str(table))).winner == 1


@pytest.mark.parametrize(
    "make",
    [
        lambda: Tile(1.0, 2),
        lambda: Tile(True, 2),
        lambda: Tile("1", 2),
        lambda: Tile(1, 2)._replace(low=9),
        lambda: Hand((1, 2), (2, 1)),
        lambda: Hand("1|2", "3|4"),
        lambda: Hand((1, 2, 3), (2, 1)),
        lambda: Table([(Tile(1, 2), Tile(3, 4))]),
        lambda: Table(5),
        lambda: judge(DOUBLE),
        lambda: judge(parse_table(DOUBLE), "written"),
        lambda: Dealer(1),
        lambda: Dealer(Random(), "written"),
        lambda: Ruleset("value"),
        lambda: Ruleset([]),
        lambda: Ruleset([1]),
        lambda: Ruleset(["value", "value"]),
        lambda: Ruleset(["value"], 3),
    ],
)
def test_a_bad_value_is_refused_with_our_error(make):
    with pytest.raises(AduqError) as caught:
        make()
    assert str(caught.value).endswith(".")


def test_nothing_can_be_assigned_to():
    table = parse_table(DOUBLE)
    fields = [
        (table, "seats"),
        (table.hands[1], "first"),
        (judge(table), "steps"),
        (PRESETS["written"], "steps"),
    ]
    for value, field in fields:
        with pytest.raises(FrozenInstanceError):
            setattr(value, field, ())
    with pytest.raises(TypeError):
        PRESETS["ours"] = PRESETS["written"]


def test_values_survive_copying_and_pickling():
    table = parse_table(DOUBLE)
    rules = Ruleset(["value"], "Ours")
    for value in (table, rules, judge(table, rules), Tile(2, 1)):
        assert pickle.loads(pickle.dumps(value)) == value
        assert copy.deepcopy(value) == value


def test_the_released_shapes_still_hold():
    verdict = judge(parse_table(DOUBLE))
    step, left, out = verdict.steps[-1]
    assert step == "double"
    assert left == (1,)
    assert out == (2,)
    assert verdict == Verdict((Cut("value", (1, 2), ()), Cut("double", (1,), (2,))))
    assert Hand((2, 1), (3, 4)) == parse_hand("12 34")


def test_rules_that_differ_only_in_title_are_equal_but_keep_it():
    ours = Ruleset(PRESETS["written"].ids, "Ours")
    assert ours == PRESETS["written"]
    judge(parse_table(DOUBLE), PRESETS["written"])  # Its verdict is now in the cache.
    assert judge(parse_table(DOUBLE), ours).rules.title == "Ours"


@pytest.mark.parametrize("preset", PRESETS)
def test_a_hands_strength_is_counted_exactly(preset):
    rules = PRESETS[preset]
    for hand in HANDS[::13]:
        rivals = [rival for rival in HANDS if not rival.tiles & hand.tiles]
        results = [referee({1: hand, 2: rival}, rules.ids) for rival in rivals]
        found = strength(hand, rules)
        assert found.beats == sum(winner == 1 for winner, _ in results)
        assert found.draws == results.count((0, 0))
        assert found.of == 325
        for step, losses in found.beaten_at.items():
            assert losses == results.count((2, rules.number(step)))
