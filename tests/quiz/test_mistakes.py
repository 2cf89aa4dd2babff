from collections import Counter
from itertools import combinations
from random import Random

import pytest

from trainer import STEPS, Dealer, Table, judge, parse_table
from trainer.engine.tiles import HANDS
from trainer.quiz.mistakes import MISCONCEPTIONS, SLIPS, WRONG_RULES, exposed, fitting, predictions
from trainer.quiz.mix import Mix
from trainer.quiz.questions import Ask, Question
from trainer.quiz.traps import near_twin, three_way_house_rule, trap

DEALS_PER_MISTAKE = {
    "highest-total-wins": 3,
    "double-beats-value": 4,
    "zero-counts-as-ten": 6,
    "doubles-ignored": 36,
    "lower-double-wins": 55,
    "total-breaks-ties": 98,
    "heaviest-tile-among-doubles": 240,
    "blank-is-no-double": 246,
    "highest-end-before-weight": 310,
    "stops-at-heaviest-tile": 890,
    "two-doubles-beat-one": 960,
}


def test_each_wrong_rule_shows_as_rarely_as_documented():
    wrong = Counter()
    for a, b in combinations(HANDS, 2):
        if not a.tiles & b.tiles:
            question = Question(Table((a, b)), Ask.WINNER)
            winner = question.answer
            for name, picks in predictions(question).items():
                wrong[name] += 1 - (winner in picks) / len(picks)
    assert {name: round(61_425 / wrong[name]) for name in MISCONCEPTIONS} == DEALS_PER_MISTAKE


@pytest.mark.parametrize(
    ("hand", "answer", "slip"),
    [
        ("3|4 2|4", 13, "gives-the-total"),
        ("5|5 5|6", 11, "takes-ten-once"),
        ("5|5 3|4", 1, "gives-the-tens-digit"),
        ("5|6 6|6", 5, "adds-the-digits"),
        ("1|4 0|2", 5, "counts-one-tile"),
        ("1|4 0|2", 8, "miscounts-by-one"),
    ],
)
def test_value_slips(hand, answer, slip):
    assert fitting(Question(parse_table(hand), Ask.VALUE, 1), answer) == [slip]


@pytest.mark.parametrize("mistake", WRONG_RULES)
def test_traps_catch_their_rule_and_twins_flip_on_one_tile(mistake):
    dealer = Dealer(Random(1))
    for players in range(2, 9):
        assert mistake in exposed(Question(trap(dealer, mistake, players), Ask.WINNER))
        duel = trap(dealer, mistake, 2)
        twin, old, new = near_twin(duel)
        assert judge(twin).winner != judge(duel).winner
        assert str(twin) == str(duel).replace(str(old), str(new))


@pytest.mark.parametrize("slip", SLIPS)
def test_traps_catch_their_slip(slip):
    assert slip in exposed(Question(trap(Dealer(Random(1)), slip, 2), Ask.VALUE, 1))


def test_three_seats_can_reach_the_house_rule():
    last = judge(three_way_house_rule(Dealer(Random(1)), 5)).steps[-1]
    assert (last.step, len(last.out) >= 2) == ("higher-end", True)


@pytest.mark.parametrize("count", [1, 2, 3, 5, 10, 23])
def test_the_default_mix_has_every_step_and_is_at_least_half_ties(count):
    for seed in range(30):
        steps = [judge(table).decided_by for table in Mix(count).tables(Dealer(Random(seed)))]
        assert len(steps) == count
        assert len(set(steps)) == min(count, len(STEPS))
        assert steps.count("value") <= count / 2
