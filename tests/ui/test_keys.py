"""No answer is lost, and none is taken that was not meant."""

import pytest

from tests.ui.frames import look, shown
from trainer.game.deal_spec import DealSpec
from trainer.game.questions import WinnerQuestion
from trainer.runs import registry
from trainer.runs.drill import Drill
from trainer.runs.lessons import Lessons
from trainer.runs.quiz import Phase
from trainer.ui.fullscreen.keys import KeyReader
from trainer.ui.fullscreen.navigator import Navigator


def read(*events):
    """Return the keys that are read from events. A number stands for seconds of silence."""
    reader = KeyReader()
    now = 0
    keys = []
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
    return [attempt.answer for deal in navigator.quiz.mode.deals for attempt in deal.given]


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
        (["1", "5"], [1, 5]),
        (["2", "1"], [2, 1]),
        (["7", "5", "backspace", "backspace", "backspace", "3"], [3]),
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
    assert answers(values) == given


@pytest.mark.parametrize("digit", range(10))
def test_any_one_digit_answers_by_itself(values, press, digit):
    press(values, digit)
    assert answers(values) == [digit]


@pytest.mark.parametrize("digit", "127")
def test_an_answer_is_timed_from_the_paint_to_the_key(values, clock, press, digit):
    clock.wait(3)
    shown(values)
    clock.wait(1)
    press(values, digit)
    assert values.quiz.deal.draft[0].milliseconds == 2000


def test_different_keys_for_one_table_may_all_come_at_once(values, clock):
    look(values, clock, 1)
    values.press_all([*"3564"])
    assert answers(values) == [3, 5, 6, 4]


@pytest.mark.parametrize("gap", [0.08, 0.15, 0.3, None])
def test_a_total_of_eleven_is_one_answer(values, clock, press, gap):
    press(values, 3)
    look(values, clock, 1)
    if gap:
        press(values, 1, 1, gap=gap)
    else:
        values.press_all([*"11"])
    assert answers(values) == [3, 11]


def test_the_wait_after_an_answer_runs_from_its_key(app, clock):
    navigator = Navigator(app, Lessons(app, [app.library.find("tiles")]))
    for wait, key in ((1, "enter"), (1, "1"), (1, "enter")):
        look(navigator, clock, wait)
        navigator.press(key)
    assert answers(navigator) == [1]
    assert navigator.quiz.deal.number == 2


def test_a_flash_card_turns_soon_after_the_last_was_rated(app, press):
    navigator = Navigator(app, Drill(app, flash=True))
    press(navigator, " ", "y", " ", gap=0.6)
    assert navigator.quiz.deal.number == 2
    assert navigator.quiz.phase is Phase.ASKING


def test_an_enter_from_habit_does_not_turn_the_next_flash_card(app, press):
    navigator = Navigator(app, Drill(app, flash=True))
    press(navigator, " ", "y", "enter", gap=0.4)
    assert navigator.quiz.phase is Phase.LOOKING


def test_an_enter_is_meant_if_another_key_came_after_the_answer(values, press):
    press(values, 3, "right", "enter", gap=0.2)
    assert answers(values) == [3, 0]


_COMMANDS = [["drill"], ["practice"], ["exam"], ["review"], ["sprint"], ["speed", "--level", "2"]]


@pytest.fixture(params=_COMMANDS, ids=" ".join)
def at_a_pick(request, app, press):
    """Any mode, with a table up whose winner is asked."""
    flags = {"kinds": (WinnerQuestion,)} if request.param == ["drill"] else {}
    navigator = Navigator(app, registry.start(app, request.param, **flags))
    quiz = navigator.quiz
    while quiz.phase is not Phase.ASKING or not isinstance(quiz.question, WinnerQuestion):
        press(navigator, quiz.question.answer if quiz.phase is Phase.ASKING else "enter")
    return navigator


@pytest.mark.parametrize("gap", [0, 0.03, 0.15, 0.24])
@pytest.mark.parametrize("is_right", [True, False])
def test_a_second_key_is_no_answer_to_what_the_first_brought_up(at_a_pick, press, gap, is_right):
    question = at_a_pick.quiz.question
    before = answers(at_a_pick)
    pick = next(seat for seat in question.options if question.accepts(seat) == is_right)
    press(at_a_pick, pick, pick, gap=gap)
    assert answers(at_a_pick) == [*before, pick]


def test_a_burst_gives_one_answer(at_a_pick, clock):
    before = len(answers(at_a_pick))
    look(at_a_pick, clock, 1)
    at_a_pick.press_all([str(at_a_pick.quiz.question.answer), *"1212", "enter", *"2121"])
    look(at_a_pick, clock, 1)
    assert len(answers(at_a_pick)) == before + 1


@pytest.mark.parametrize("delay", [0.25, 0.5, 0.66, 1])
@pytest.mark.parametrize("interval", [0.03, 0.11])
def test_a_held_key_gives_one_answer(at_a_pick, clock, delay, interval):
    key = str(at_a_pick.quiz.question.answer)
    before = len(answers(at_a_pick))
    for wait in (1, delay, *[interval] * 15):
        look(at_a_pick, clock, wait)
        at_a_pick.press(key)
    look(at_a_pick, clock, 1)
    assert len(answers(at_a_pick)) == before + 1


@pytest.mark.parametrize("digit", "13")
def test_a_held_key_gives_one_value(values, clock, digit):
    for wait in (1, 0.4, *[0.03] * 30):
        look(values, clock, wait)
        values.press(digit)
    look(values, clock, 1)
    assert answers(values) == [int(digit)]


@pytest.mark.parametrize("late", [0, 1, 5])
def test_a_held_enter_turns_one_page_although_a_repeat_is_late(app, clock, late):
    navigator = Navigator(app, None)
    for wait in (1, 0.5, *[0.083] * late, 0.108, *[0.083] * 20):
        look(navigator, clock, wait)
        navigator.press("enter")
    assert "the highest value" in shown(navigator)


def winners(app, seed=5):
    return Navigator(app, Drill(app, DealSpec(9, 2), (WinnerQuestion,), seed))


def test_a_key_before_the_first_frame_is_dropped(app, clock):
    navigator = winners(app)
    clock.wait(1)
    navigator.press("1")
    look(navigator, clock, 1)
    assert answers(navigator) == []


def test_real_answers_half_a_second_apart_all_count_and_are_timed_from_the_press(app, clock):
    navigator = winners(app)
    shown(navigator)
    for _ in range(9):
        look(navigator, clock, 0.35)
        navigator.press(str(navigator.quiz.question.answer))
        look(navigator, clock, 0.15)
    attempts = navigator.quiz.mode.attempts
    assert [attempt.correct for attempt in attempts] == [True] * 9
    assert {attempt.milliseconds for attempt in attempts} == {350, 370, 500}


@pytest.mark.parametrize("gap", [0, 0.15, 0.7])
@pytest.mark.parametrize("key", ["enter", " "])
def test_an_enter_that_ends_a_wrong_answer_leaves_its_explanation_up(app, press, gap, key):
    navigator = winners(app)
    question = navigator.quiz.question
    loser = next(seat for seat in question.options if seat != question.answer)
    keys = [loser]
    if gap < 0.2:  # So soon, the same key again is no answer either.
        keys.append(loser)
    press(navigator, *keys, key, gap=gap)
    assert "Wrong." in shown(navigator)
    press(navigator, key)
    assert "Deal 2" in shown(navigator)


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
