"""The screens of speed training and of a sprint, without a terminal."""

import pytest

from tests.ui.frames import SIZES, everything_shown, look, shown
from trainer.language.translator import Translator
from trainer.learner.speed import LEVELS
from trainer.runs import registry
from trainer.runs.quiz import Phase
from trainer.runs.speed import Speed
from trainer.ui.fullscreen.navigator import Navigator


def begun(app, clock, level, size=(80, 24), **flags):
    navigator = Navigator(app, Speed(app, level, **flags))
    shown(navigator, size)
    clock.wait(1)
    navigator.press("right")
    return navigator


def answer(navigator, clock, size=(80, 24), *, right=True, seconds=1):
    shown(navigator, size)
    question = navigator.quiz.question
    wrong = next(each for each in question.options if each != question.answer)
    clock.wait(seconds)
    navigator.press(str(question.answer if right else wrong))
    look(navigator, clock, 0.15)  # In case it was the same key as the last.


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("language", ["en", "id"])
def test_a_round_with_a_miss_fits_and_ends_in_a_picture(app, clock, level, size, language):
    app.tr = Translator(language)
    navigator = begun(app, clock, level, size, count=6)
    answer(navigator, clock, size, right=False)
    assert app.tr("quiz.wrong") in everything_shown(navigator, size)
    clock.wait(1)
    navigator.press("right")
    for _ in range(5):
        answer(navigator, clock, size)
    end = everything_shown(navigator, size)
    assert app.tr("report.tally", right=5, of=6) in end
    clock.wait(1)
    navigator.press("m")
    assert app.tr("report.miss", number=1) in shown(navigator, size)
    navigator.press("escape")
    shown(navigator, size)
    clock.wait(1)
    navigator.press("enter")
    assert navigator.quiz.phase is Phase.READING
    assert navigator.quiz.mode.level.name == level


def test_after_a_new_star_enter_goes_on_to_the_next_level(app, clock, press):
    navigator = begun(app, clock, "tiles")
    for _ in range(30):
        answer(navigator, clock, seconds=2)
    assert "Speed · Tiles  ★☆☆" in shown(navigator)
    press(navigator, "enter")
    assert navigator.quiz.phase is Phase.READING
    assert navigator.quiz.mode.level.name == "hands"


def test_one_key_answers_and_only_once_it_has_been_painted(app, clock):
    navigator = begun(app, clock, "hands")
    for answered in range(1, 20):  # Some of these are a 1 or a 2, which could begin a total.
        answer(navigator, clock, seconds=0.3)
        navigator.press("0")
        assert len(navigator.quiz.mode.attempts) == answered
    assert max(attempt.milliseconds for attempt in navigator.quiz.mode.attempts) == 450


@pytest.mark.parametrize("away", ["rules", "small window"])
def test_time_out_of_sight_is_not_timed(app, clock, away):
    navigator = begun(app, clock, "tiles")
    shown(navigator)
    if away == "rules":
        navigator.press_all(["r", "escape"])
    else:
        navigator.frame(20, 5)
    answer(navigator, clock)
    answer(navigator, clock)
    assert [attempt.milliseconds for attempt in navigator.quiz.mode.attempts] == [0, 1150]


def test_tiles_are_in_pips_whatever_the_setting(app, clock):
    app.toggle_numerals()
    screen = shown(begun(app, clock, "4", (40, 12)), (40, 12))
    assert "●" in screen
    assert "[" not in screen


def test_the_arrows_choose_another_level_after_a_sprint_too(app, clock, press):
    navigator = Navigator(app, registry.start(app, ["sprint"], seconds=5))
    press(navigator, "enter")
    answer(navigator, clock)
    clock.wait(5)
    assert "Your best sprint of 5 seconds scored 1." in shown(navigator)
    press(navigator, "right", "right", "enter")
    assert navigator.quiz.mode.level.name == "hands"
