from random import Random

import pytest

from tests.simulation.readers import Reader
from tests.simulation.rules_of_thumb import TILES
from tests.support import text_of
from trainer import Dealer, parse_table
from trainer.game.rulesets import PRESETS
from trainer.language.translator import Translator
from trainer.learner import history, path
from trainer.learner.speed import LEVELS
from trainer.runs import registry
from trainer.runs.quiz import Phase, Quiz
from trainer.runs.speed import Speed
from trainer.store.facts import Answer, Result, RunOutcome
from trainer.views import feedback, quick_way
from trainer.views.chart import ReferenceLine, chart
from trainer.views.explanation import Explanation
from trainer.views.stats import stats_page
from trainer.views.stats_json import stats_json


def play(app, clock, level="tiles", seconds=lambda deal: 1, misses=(), **flags):
    """Answer each deal after some seconds, and rightly unless its number is among the misses."""
    quiz = Quiz(Speed(app, level, **flags))
    while quiz.phase is not Phase.FINISHED:
        if quiz.phase is Phase.ASKING:
            question = quiz.question
            wrong = next(each for each in question.options if each != question.answer)
            clock.wait(seconds(quiz.deal))
            quiz.submit(wrong if quiz.deal.number in misses else question.answer)
        else:
            quiz.advance()
    return [attempt.question for attempt in quiz.mode.attempts]


def standing(app, level="tiles"):
    return stats_json(app)["speed"][level]


@pytest.mark.parametrize(("level", "patterns"), [("tiles", 28), ("hands", 55)])
def test_unseen_patterns_come_first_even_across_rounds(app, clock, level, patterns):
    dealt = [question.pattern for _ in range(3) for question in play(app, clock, level)]
    assert len(LEVELS[level].patterns) == patterns
    assert len(set(dealt[:patterns])) == patterns


def test_slow_tiles_are_named_and_dealt_most_but_never_twice_running(app, clock):
    slow = {"5|6": 4, "3|6": 3, "4|5": 2.5}
    rounds = []
    for _ in range(4):
        asked = play(app, clock, seconds=lambda deal: slow.get(deal.question.pattern, 0.8))
        rounds.append([question.pattern for question in asked])
    assert standing(app)["slow"] == list(slow)
    assert sum(each in slow for dealt in rounds[1:] for each in dealt) >= 36
    assert all(dealt[n] not in dealt[:n][-3:] for dealt in rounds for n in range(30))


def test_a_bad_start_is_soon_forgotten(app, clock):
    play(app, clock, seconds=lambda _: 9)
    assert len(standing(app)["slow"]) == 28
    for _ in range(3):
        play(app, clock)
    assert standing(app)["slow"] == []


@pytest.mark.parametrize("level", LEVELS)
def test_a_miss_returns_soon_but_not_at_once(app, clock, level):
    asked = play(app, clock, level, misses=[2])
    dealt = [(question.item, question.pattern) for question in asked[:6]]
    assert [n for n, each in enumerate(dealt, 1) if each == dealt[1]] == [2, 6]


@pytest.mark.parametrize(
    ("flags", "earned"),
    [
        ({"misses": [1, 2, 3]}, True),
        ({"misses": [1, 2, 3, 4]}, False),
        ({"seconds": lambda deal: 1.5}, True),
        ({"seconds": lambda deal: 1.6 if deal.number < 5 else 1}, False),
        ({"seconds": lambda deal: 0.01}, False),
        ({"count": 29}, False),
        ({"count": 40, "misses": range(1, 6)}, False),
    ],
)
def test_a_level_takes_nine_in_ten_right_and_in_time(app, clock, flags, earned):
    play(app, clock, **flags)
    assert standing(app)["earned"] == earned
    assert standing(app)["rounds"] == 1


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("traits", [{"guesses": True}, {"counted": TILES}], ids=["guess", "count"])
def test_guessing_and_counting_earn_nothing(app, clock, level, traits):
    reader = Reader(Random(0), **traits)
    for _ in range(3):
        reader.finish(Speed(app, level), clock)
    assert not standing(app, level)["earned"]


def test_a_level_is_never_taken_back_and_the_next_is_offered(app, clock):
    app.store.add(Result(clock.time, "exam", app.rules.code, RunOutcome.PASSED))
    play(app, clock)
    play(app, clock, misses=range(31))
    assert standing(app) | {"missed": []} == {
        "goal": 1.5, "seconds": 1, "earned": True, "stars": 3, "rounds": 2, "slow": [], "missed": []
    }  # fmt: skip
    assert Speed(app).level.name == "hands"
    assert path.speed_work(app.log, app.rules).command == ("speed", "--level", "hands")
    assert path.stages(app.log, None, app.rules)["glance"] is path.Standing.HERE
    play(app, clock, "8")
    assert path.stages(app.log, None, app.rules)["glance"] is path.Standing.DONE


def test_only_tables_depend_on_the_rules(app, clock):
    for level in ("tiles", "2"):
        play(app, clock, level)
    app.rules = PRESETS["doubles-only"]
    assert [standing(app, level)["earned"] for level in ("tiles", "2")] == [True, False]
    assert {question.rules for question in play(app, clock, "2")} == {app.rules}


def test_speed_costs_no_skill_review_or_missed_deal(app, clock):
    before = stats_json(app)
    for level in LEVELS:
        play(app, clock, level, misses=range(31))
    changed = {key for key, value in stats_json(app).items() if value != before[key]}
    assert changed <= {"answers", "speed", "streak"}
    assert not history.observations(app.log, 10)


@pytest.mark.parametrize("pause", ["noted", "long"])
def test_a_break_is_no_sample_and_earns_nothing(app, clock, pause):
    def seconds(deal):
        if deal.number > 4:
            return 1
        if pause == "noted":
            app.note_break()
            return 1
        return 200

    play(app, clock, seconds=seconds)
    assert standing(app)["earned"] is False
    assert standing(app)["slow"] == []


def test_a_stored_tile_is_read_back_as_it_was_asked(app, clock):
    asked = play(app, clock, count=3)
    rows = [answer.row for answer in app.log.select(Answer)]
    assert [Answer.read(row).attempt.question for row in rows] == asked


def test_a_short_round_does_not_replace_a_full_rounds_time(app, clock):
    play(app, clock)
    play(app, clock, count=1, seconds=lambda _: 0.3)
    assert standing(app)["seconds"] == 1
    assert standing(app)["rounds"] == 2


@pytest.mark.parametrize(
    ("level", "seconds", "stars"),
    [
        ("tiles", 3.001, 0),
        ("tiles", 3, 1),
        ("tiles", 1.505, 1),
        ("tiles", 1.5, 2),
        ("tiles", 1, 3),
        ("hands", 5, 1),
        ("2", 2.5, 3),
        ("4", 6, 2),
        ("8", 19, 1),
    ],
)
def test_a_round_earns_every_pace_that_it_meets(app, clock, level, seconds, stars):
    play(app, clock, level, seconds=lambda _: seconds)
    assert standing(app, level)["stars"] == stars
    assert standing(app, level)["earned"] == (stars >= 2)


def test_a_level_that_an_earlier_release_stored_as_earned_has_two_stars(app, clock):
    app.store.add(
        Result(clock.time, "speed", app.rules.code, RunOutcome.PASSED, "7", "8", 10, 9000)
    )
    assert standing(app, "8")["stars"] == 2


def test_the_default_level_is_the_first_with_the_fewest_stars(app, clock):
    for level in LEVELS:
        assert Speed(app).level.name == level
        play(app, clock, level, seconds=lambda _: 3)
    assert [standing(app, level)["stars"] for level in LEVELS] == [1, 1, 2, 3, 3]
    assert Speed(app).level.name == "tiles"


@pytest.mark.parametrize("first_count", [1, 10])
def test_a_repeated_seed_earns_no_star_and_no_best(app, clock, first_count):
    play(app, clock, "8", seconds=lambda _: 30, seed=7, count=first_count)
    play(app, clock, "8", seconds=lambda _: 0.4, seed=7)
    assert standing(app, "8")["stars"] == 0
    assert standing(app, "8")["seconds"] == 30


def test_a_seed_counts_as_played_even_if_its_round_was_left(app, clock):
    quiz = Quiz(Speed(app, "8", seed=7))
    quiz.advance()
    quiz.submit(1)
    quiz.stop()
    play(app, clock, "8", seed=7)
    assert standing(app, "8")["stars"] == 0
    assert standing(app, "8")["rounds"] == 1


def test_a_full_table_is_nearly_always_won_by_seven_or_more_as_its_tip_says():
    dealer = Dealer(Random(0))
    best = [max(hand.value for hand in dealer.deal(8).hands.values()) for _ in range(500)]
    assert sum(value >= 7 for value in best) >= 450


@pytest.mark.parametrize(
    ("level", "tip"),
    [
        ("tiles", "Know a tile"),
        ("hands", "Drop tens"),
        ("2", "Work out one value"),
        ("4", "Keep only the best"),
        ("8", "At a full table"),
    ],
)
def test_every_round_waits_to_start_and_has_its_tip_until_it_is_earned(app, clock, level, tip):
    def opening():
        quiz = Quiz(Speed(app, level))
        assert quiz.phase is Phase.READING
        return text_of(feedback.note_lines(app.tr, quiz.item.notes))

    assert opening().startswith(tip)
    play(app, clock, level)
    assert tip not in opening()


def test_the_progress_bar_counts_deals_and_not_the_opening_page(app):
    quiz = Quiz(Speed(app, "tiles", count=4))
    quiz.advance()
    quiz.submit(quiz.question.answer)
    assert quiz.progress == 1 / 4


def test_another_sprint_is_as_long_as_the_last(app):
    again = registry.start(app, ["sprint"], seconds=20).offered
    assert registry.start(app, again.command).seconds == 20


def test_progress_draws_each_level_and_no_best_of_nothing(app, clock):
    play(app, clock, seconds=lambda deal: 3 if deal.question.pattern == "5|6" else 1)
    app.store.add(Result(clock.time, "sprint", app.rules.code, RunOutcome.FINISHED, level="60"))
    page = text_of(stats_page(app, 78))
    assert "3.0*" in page
    assert "60 seconds" not in page


def test_the_quick_way_drops_tens_early_and_keeps_the_best_so_far(app):
    tr = Translator()
    table = parse_table("0|1 0|3; 0|0 0|2; 5|6 2|4; 3|4 5|5; 1|2 1|3")
    assert quick_way.tile_by_tile(tr, parse_table("5|6 1|4").hands[1]) == (
        "[5|6] counts 1 and [1|4] counts 5: 1 + 5 = 6"
    )
    assert quick_way.best_so_far(Explanation(tr, table, app.rules)) == (
        "Best so far: seat 1 (4), then seat 3 (7), then seat 4 (on a tie)."
    )


def test_a_chart_has_labelled_axes_and_its_goal():
    drawn = chart({1: 3, 2: 2, 4: 1}, ReferenceLine(2, "goal"), "round", "{:g} s".format, (21, 4))
    assert [line.rstrip() for line in text_of(drawn).splitlines()] == [
        "3 s ┤●",
        "2 s ┤───●────── goal",
        "    │      ●",
        "0 s ┤",
        "    └┬─────┬─── round",
        "     1     4",
    ]
