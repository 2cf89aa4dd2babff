"""Whatever a round's answers, its words, chart, map and JSON are true of them."""

import re
from collections import defaultdict
from statistics import median

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.simulation.learners import FakeClock, new_app
from tests.support import text_of
from trainer.learner.speed import LEVELS
from trainer.runs.quiz import Phase, Quiz
from trainer.runs.speed import Speed
from trainer.views import summary
from trainer.views.canvas import Canvas
from trainer.views.chart import ReferenceLine, chart
from trainer.views.speed_pictures import level_picture
from trainer.views.stats_json import stats_json

PACES = (3000, 1500, 1000)
MILLISECONDS = st.sampled_from([100, 999, 1000, 1005, 1500, 1505, 3000, 3040]) | st.integers(
    300, 20_000
)
ANSWERS = st.tuples(st.sampled_from([True] * 9 + [False]), MILLISECONDS)
STEADY_ROUNDS = ANSWERS.map(lambda answer: [answer] * 30)
ROUNDS = STEADY_ROUNDS | st.lists(ANSWERS, min_size=3, max_size=30)


def play(app, clock, answers):
    """Play a round of tiles, and return its quiz with each (tile, correct, milliseconds)."""
    quiz = Quiz(Speed(app, "tiles", count=len(answers)))
    given = []
    while quiz.phase is not Phase.FINISHED:
        if quiz.phase is not Phase.ASKING:
            quiz.advance()
            continue
        correct, milliseconds = answers[len(given)]
        question = quiz.question
        clock.wait(milliseconds / 1000)
        attempt = quiz.submit(question.answer if correct else (question.answer + 1) % 10)
        given.append((question.pattern, correct, attempt.milliseconds))
    return quiz, given


def timed(answers):
    return [milliseconds for _, correct, milliseconds in answers if correct and milliseconds >= 250]


def stars_of(answers):
    met = [sum(time <= pace for time in timed(answers)) >= 27 for pace in PACES]
    return sum(met) if len(answers) == 30 else 0


def assert_shows(text, milliseconds):
    """A shown time is within a tenth of the true one, and on the same side of every pace."""
    shown = round(float(text) * 1000)
    assert abs(shown - milliseconds) <= (100 if "." in text else 500)
    assert [shown <= pace for pace in PACES] == [milliseconds <= pace for pace in PACES]


def assert_words_are_true(words, answers):
    times = timed(answers)
    right = sum(correct for _, correct, _ in answers)
    assert re.search(rf"^{right} of {len(answers)} right", words, re.M)
    usual = re.search(r"right, usually in ([\d.]+) s", words)
    assert bool(usual) == (len(times) >= 0.8 * len(answers))
    if usual:
        assert_shows(usual[1], median(times))
    if count := re.search(r"(\d+) of (\d+) w\w+ right within ([\d.]+) s", words):
        within, of, pace = count.groups()
        assert int(within) == sum(time <= 1000 * float(pace) for time in times) > 0
        assert int(of) == len(answers)
    if aim := re.search(r"Next time, aim for ([\d.]+) s", words):
        assert 0.85 * median(times) <= 1000 * float(aim[1]) < median(times)
    missed = {tile for tile, correct, _ in answers if not correct}
    named = re.search(r"Missed: (.*)", words)
    if len(missed) <= 6:
        assert set(re.findall(r"\d\|\d", named[1]) if named else []) == missed
    if slowest := re.search(r"Slowest: \[(.\|.)\] at ([\d.]+) s", words):
        tile, seconds = slowest.groups()
        assert (tile, True, max(times)) in answers
        assert_shows(seconds, max(times))


def assert_map_is_true(picture, history, pace):
    by_tile = defaultdict(list)
    for answer in history:
        tile, _, _ = answer
        by_tile[tile].append(answer)
    latest_times = (timed(answers[-20:])[-5:] for answers in by_tile.values())
    usual_times = [median(times) for times in latest_times if times] or [0]
    limit = pace if median(usual_times) <= pace else 1.25 * median(usual_times)
    rows = picture.splitlines()[-7:]
    left = rows[0].rindex("0", 0, len(rows[0].rstrip()) - 3)
    for tile, answers in by_tile.items():
        low, high = map(int, tile.split("|"))
        cell = rows[high][left + 1 + 5 * low :][:5]
        figure = cell.strip(" x*-")
        times = timed(answers[-20:])[-5:]
        was_missed = not all(correct for _, correct, _ in answers[-5:])
        assert cell.startswith(" ")
        assert ("x" in cell) == was_missed
        assert bool(figure) == bool(times)
        if times:
            assert_shows(figure, median(times))
            assert ("*" in cell) == (median(times) > limit and not was_missed)


@given(st.lists(ROUNDS, min_size=1, max_size=3))
@example([[(True, 1505)] * 30])
@example([[(True, 900)] * 30, [(False, 900)] * 3])
@example([[(True, 16_000)] * 4])
@settings(max_examples=40)
def test_the_words_the_map_and_the_json_agree_with_the_answers(rounds):
    clock = FakeClock()
    app = new_app(0, clock)
    history = []
    stars = 0
    for planned in rounds:
        quiz, answers = play(app, clock, planned)
        history += answers
        words = text_of(summary.outcome(app.tr, quiz))
        assert_words_are_true(words, answers)
        tells_of_star = bool(re.search("earns the first star|That makes", words))
        assert tells_of_star == (stars_of(answers) > stars)
        stars = max(stars, stars_of(answers))
        level = stats_json(app)["speed"]["tiles"]
        assert level["stars"] == stars
        assert level["earned"] == (stars >= 2)
        if len(answers) == 30 and len(timed(answers)) >= 24:
            assert level["seconds"] == pytest.approx(median(timed(answers)) / 1000, abs=0.001)
        picture = level_picture(app, LEVELS["tiles"], Canvas(app.tr, 40, 9))
        assert_map_is_true(text_of(picture), history, PACES[min(stars, 2)])


def test_a_slow_round_that_is_all_right_is_told_so_and_given_a_near_aim(app, clock):
    play(app, clock, [(True, 5200)] * 30)
    quiz, answers = play(app, clock, [(True, 7900), *[(True, 4600)] * 29])
    assert text_of(summary.outcome(app.tr, quiz)).splitlines()[1:] == [
        "30 of 30 right, usually in 4.6 s, your best yet. The round before, it was 5.2 s.",
        "Next time, aim for 4.1 s. The first star is at 3.0 s.",
        f"Slowest: [{answers[0][0]}] at 7.9 s.",
    ]
    picture = text_of(level_picture(app, LEVELS["tiles"], Canvas(app.tr, 40, 9)))
    assert "* slow for you" in picture
    assert len(re.findall(r"\d\*", picture)) <= 1
    assert len(stats_json(app)["speed"]["tiles"]["slow"]) == 28
    assert "Aim for 4.1 s each" in app.tr(Quiz(Speed(app, "tiles")).item.notes[-1].text)


def test_a_slow_round_with_many_misses_is_not_told_to_hurry(app, clock):
    quiz, _ = play(app, clock, [(True, 4600)] * 25 + [(False, 4600)] * 5)
    assert "Next time, aim for 27 of 30 right" in text_of(summary.outcome(app.tr, quiz))


@given(st.lists(st.floats(0.3, 40), min_size=2, max_size=10), st.integers(4, 8))
@example([19, 15, 13, 11, 10.5, 9.6], 7)
def test_each_point_of_a_chart_is_on_its_own_side_of_the_goal(times, rows):
    goal = ReferenceLine(10, "goal")
    drawn = chart(dict(enumerate(times, 1)), goal, "round", "{:.1f}".format, (60, rows))
    lines = text_of(drawn).splitlines()
    goal_row = next(row for row, line in enumerate(lines) if "goal" in line)
    points = []
    for row, line in enumerate(lines):
        points += [(dot.start(), row) for dot in re.finditer("●", line)]
    rows_from_left = [row for _, row in sorted(points)]
    assert [row < goal_row for row in rows_from_left] == [time > 10 for time in times]
    assert [row > goal_row for row in rows_from_left] == [time < 10 for time in times]
