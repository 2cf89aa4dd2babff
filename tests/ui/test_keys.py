"""No answer is lost, and none is taken that was not meant."""

import pytest

from tests.ui.frames import shown
from trainer.game.deal_spec import DealSpec
from trainer.game.questions import StepQuestion, WinnerQuestion
from trainer.runs.drill import Drill
from trainer.runs.lessons import Lessons
from trainer.runs.quiz import Phase
from trainer.ui.fullscreen.keys import KeyReader
from trainer.ui.fullscreen.navigator import Navigator


def read(*events):
    """Keys and, between them, seconds of silence."""
    reader, now, keys = KeyReader(), 0, []
    for event in (*events, 5):
        if isinstance(event, str):
            keys += reader.feed(event, now)
        else:
            now += event
            keys += reader.expire(now)
    return keys


@pytest.mark.parametrize(
    ("events", "keys"),
    [
        (["escape"], ["escape"]),
        (["escape", 0.2, "3"], ["escape", "3"]),
        (["escape", 0.2, "escape"], ["escape", "escape"]),
        (["escape", "b"], []),
        (["escape", "left"], []),
        (["escape", *"Os", "escape", *"OM"], ["3", "enter"]),
        (["escape", 0.3, *"[C"], ["right"]),
        (["escape", "[", 1, "D", "4"], ["left", "4"]),
        (["escape", *"[27;5;13~", "4"], ["4"]),
        (["escape", *"[M0!1", "4"], ["4"]),
        (["escape", *"]11;rgb:1234", "c-g", "4"], ["4"]),
        (["escape", "[", 2, "4"], ["4"]),
    ],
    ids=str,
)
def test_only_esc_is_esc(events, keys):
    assert read(*events) == keys


def answers(navigator):
    return [attempt.answer for attempt in navigator.quiz.mode.attempts]


@pytest.fixture
def values(app, tmp_path):
    """Asks for the values 3 (from 13), 1 (from 11), 2 and 4, and then the winner."""
    path = tmp_path / "a.toml"
    table = '["3|4 2|4", "0|5 0|6", "0|0 0|2", "0|1 1|2"]'
    path.write_text(f'format = 1\ntitle = "A"\n[[part]]\nask = {table}')
    return Navigator(app, Lessons(app, [app.library.find(str(path))]))


@pytest.mark.parametrize(
    ("keys", "given"),
    [
        (["1", "3"], [13]),
        (["1", "3", "enter"], [13]),
        (["7", "enter"], [7]),
        (["2"], [2]),
        (["2", "enter"], [2]),
        (["1", "backspace", "q"], [9]),
        (["2", "5"], [2, 5]),
        (["3", "1", "2", "4", "4"], [3, 1, 2, 4, 4]),
        (["3", "1", "1"], [3, 11]),
        (["\uff17"], [7]),
        (["left", "left", "enter"], [8]),
        (["enter", "x", " "], []),
    ],
    ids=str,
)
def test_digits_need_no_enter(values, press, keys, given):
    press(values, *keys, gap=0.15)
    press(values, "x")
    assert answers(values) == given


@pytest.mark.parametrize("digit", range(10))
def test_any_one_digit_answers_by_itself(values, press, digit):
    press(values, digit)
    assert answers(values) == [digit]


@pytest.mark.parametrize("digit", "127")
def test_an_answer_is_timed_from_the_paint_to_the_key(values, clock, press, digit):
    clock.wait(3)
    shown(values)
    clock.wait(2)
    shown(values)
    press(values, digit)
    assert values.quiz.mode.attempts[0].milliseconds == 2000


@pytest.mark.parametrize("digit", "13")
def test_a_held_key_gives_at_most_two_answers(app, press, digit):
    navigator = Navigator(app, Drill(app, DealSpec(10, 8)))
    press(navigator, digit, gap=0.5)
    press(navigator, *digit * 30, gap=1 / 30)
    press(navigator, "x")
    assert 1 <= len(answers(navigator)) <= 2


def test_an_enter_straight_after_an_answer_goes_on(app, press):
    navigator = Navigator(app, Drill(app, DealSpec(3, 2), (StepQuestion,)))
    press(navigator, *["3", "enter"] * 3, gap=0.05)
    assert (answers(navigator), navigator.quiz.phase) == ([3, 3, 3], Phase.FINISHED)


def test_a_double_click_answers_once(app, clock, press):
    navigator = Navigator(app, None)
    press(navigator, "s", "enter")
    for pause in (0.2, 1, 0):
        rows = shown(navigator).split("\n")
        y = next(y for y, row in enumerate(rows) if "Seat 1" in row)
        navigator.click(rows[y].index("Seat 1"), y + 2)
        clock.wait(pause)
    assert answers(navigator) == [1, 1]


def test_a_paste_is_no_run_of_answers(app):
    navigator = Navigator(app, Drill(app, DealSpec(3, 2), (WinnerQuestion,)))
    navigator.paste("1\n2\n1\n")
    assert answers(navigator) == []
