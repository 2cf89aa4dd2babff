"""Whole frames, without a terminal."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.learners import Simulated, new_desk
from tests.support import FakeClock, text_of
from trainer.course.loader import load_lesson
from trainer.quiz.mistakes import MISTAKES
from trainer.quiz.mix import Mix
from trainer.quiz.questions import Ask
from trainer.session.drill import Drill
from trainer.session.plan import Mend
from trainer.session.quiz import Phase
from trainer.ui.glyphs import encodable
from trainer.ui.navigator import Navigator
from trainer.views import feedback, scenes
from trainer.views.room import Room
from trainer.views.text import length
from trainer.words import LANGUAGES, Words

SIZES = [(40, 12), (60, 18), (80, 24), (200, 60)]


def shown(navigator, size=(80, 24)):
    lines = navigator.frame(*size)
    assert len(lines) == size[1], text_of(lines)
    assert max(map(length, lines)) <= size[0], text_of(lines)
    return text_of(lines)


def everything_shown(navigator, size):
    """Every line that scrolling brings into sight."""
    frames = [shown(navigator, size)]
    for key in ("pageup", "pagedown"):
        while navigator.press(key) or shown(navigator, size) != frames[-1]:
            frames.append(shown(navigator, size))
    return "\n".join(frames)


def press(navigator, *keys):
    for key in keys:
        navigator.press(key)


def answer(navigator, number):
    press(navigator, *str(number))
    if navigator.screens[-1].__dict__.get("entry"):
        navigator.press("enter")


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_frame_of_the_course_fits_and_has_an_ascii_form(desk, language, size):
    desk.words = Words(language)
    quiz = desk.learn(desk.library.course)
    navigator, guesser = Navigator(desk, quiz), Simulated(Random(1), guesses=True)
    while quiz.phase is not Phase.FINISHED:
        text = shown(navigator, size)
        assert encodable(text, "ascii").count("?") == text.count("?")
        if quiz.phase is Phase.ASKING:
            assert feedback.prompt(desk.words, quiz.question) in text
            answer(navigator, guesser.answer(quiz.question))
        else:
            navigator.press("right")
    assert "Esc" in shown(navigator, size)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_word_of_the_longest_explanation_is_lost(desk, language, size):
    desk.words = Words(language)
    quiz = desk.drill(Drill(Mix(1, 8, ("higher-end",)), (Ask.WINNER, Ask.STEP)))
    navigator = Navigator(desk, quiz)
    press(navigator, str(quiz.question.answer % 8 + 1), "1")
    seen = everything_shown(navigator, size)
    told = text_of(feedback.review(desk.words, quiz.deal)[10:])  # After the grades and the sums.
    assert set(told.split()) <= set(seen.split())
    assert desk.words("ladder.pick") in seen
    assert all(str(hand) in seen for hand in quiz.deal.table.hands.values())
    assert ("→" in seen.partition(desk.words("key.next"))[0]) == (size[0] >= 80)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_tutors_page_fits(desk, mistake):
    items = Simulated(Random(1), mistake, slips=0).play(desk.practice(40))
    mend = next(item for item in items if isinstance(item, Mend))
    for language in LANGUAGES:
        assert max(map(length, scenes.mend(Room(Words(language), 38, 9), mend))) <= 38
        lines = scenes.mend(Room(Words(language), 78, 22), mend)
        assert len(lines) <= 22
        assert max(map(length, lines)) <= 78
        assert "┌" in text_of(lines)


@pytest.mark.parametrize(
    ("keys", "given"),
    [
        (["1", "3", "enter"], [13]),
        (["7", "enter"], [7]),
        (["2", "enter"], [2]),
        (["1", "3", "backspace", "backspace", "q"], [9]),
        (["2", "5", "3", "enter"], [23]),
        (["\uff17"], [7]),
        (["left", "left", "enter"], [8]),
        (["enter", "x", " "], []),
    ],
)
def test_typing_a_value_answers_one_question(desk, keys, given):
    quiz = desk.drill(Drill(Mix(2, 4)))
    press(Navigator(desk, quiz), *keys)
    assert [attempt.answer for attempt in quiz.attempts] == given


def test_the_enter_that_ends_an_answer_does_not_skip_its_explanation(desk, clock):
    quiz = desk.drill(Drill(Mix(3, 2), (Ask.STEP,)))
    navigator = Navigator(desk, quiz)
    press(navigator, "3", "enter")
    assert (quiz.deal.number, quiz.phase) == (1, Phase.REVIEWING)
    press(navigator, "enter", "3")
    clock.wait(2)
    navigator.press("enter")
    assert quiz.deal.number == 3


def test_an_example_is_revealed_a_step_at_a_time(desk):
    navigator = Navigator(desk, desk.learn([desk.library.find("higher-double")]))
    frames = [shown(navigator)]
    for key in ("enter", "enter", "enter", "b"):
        navigator.press(key)
        frames.append(shown(navigator))
    assert [frame.count("Step 2, ") for frame in frames] == [0, 0, 1, 1, 1]
    assert ["wins" in frame.split("Seat 1")[1] for frame in frames] == [
        False,
        False,
        False,
        True,
        False,
    ]


def test_the_rules_open_over_a_question_and_close_back_to_it(desk):
    navigator = Navigator(desk, desk.drill(Drill()))
    navigator.press("1")
    before = shown(navigator)
    press(navigator, "r", "5")
    assert "The rules of AduQ" in shown(navigator)
    navigator.press("escape")
    assert shown(navigator) == before


def test_a_window_too_small_takes_no_answers(desk):
    quiz = desk.drill(Drill())
    navigator = Navigator(desk, quiz)
    assert "too small" in text_of(navigator.frame(39, 12))
    navigator.press("5")
    assert not quiz.attempts


def test_an_exam_shows_no_feedback(desk):
    quiz = desk.exam()
    navigator = Navigator(desk, quiz)
    while quiz.phase is Phase.ASKING:
        text = shown(navigator)
        assert not any(sign in text for sign in ("Correct", "streak", "hint  ", "rules"))
        assert "·" not in text.split("\n", 1)[1]
        answer(navigator, quiz.question.answer)
    assert "Passed." in shown(navigator)


def test_a_sprint_counts_down_and_ends_by_itself(desk, clock):
    navigator = Navigator(desk, None)
    navigator.press("s")
    answer(navigator, navigator.quiz.question.answer)
    clock.wait(18.5)
    assert "1 point  42 s left" in shown(navigator)
    clock.wait(42)
    press(navigator, "1", "enter")
    assert "your new best" in shown(navigator)
    assert len(navigator.quiz.attempts) == 1


def test_a_drill_is_set_up_from_home_and_its_misses_looked_through(desk):
    navigator = Navigator(desk, None)
    press(navigator, "d", "left", "down", "left", "up", "up", "left", "enter")
    quiz = navigator.quiz
    assert (quiz.deal.of, len(quiz.deal.table.hands), quiz.question.ask) == (5, 8, Ask.STEP)
    press(navigator, str(quiz.question.answer % 5 + 1), "escape", "m")
    assert "You named step" in shown(navigator)
    press(navigator, "escape", "enter")
    assert navigator.quiz.deal.table == quiz.deals[0].table


@pytest.mark.parametrize("size", SIZES)
def test_the_progress_screen_charts_the_days_and_shows_thin_evidence_as_thin(desk, clock, size):
    for slips in (1, 0):
        clock.wait(86_400)
        Simulated(Random(0), slips=slips).finish(
            desk.drill(Drill(Mix(2, 2, ("double",)), (Ask.WINNER,)))
        )
    navigator = Navigator(desk, None)
    navigator.press("t")
    seen = everything_shown(navigator, size)
    assert all(part in seen for part in ("·" * 12 + "▁█", "only 4 answers", "not tried", "2 days"))


def test_home_shows_what_is_due(desk, clock):
    Simulated(Random(0)).finish(desk.drill(Drill(Mix(1, 2), (Ask.WINNER,))))
    assert "due" not in shown(Navigator(desk, None))
    clock.wait(9 * 86_400)
    assert "1 skill is due" in shown(Navigator(desk, None))


@pytest.mark.parametrize("size", SIZES)
def test_wide_and_hostile_text_keeps_the_layout(desk, tmp_path, size):
    text = "漢字" * 40 + r" \u001b[31m <b>{x} \u202e"
    (tmp_path / "a.toml").write_text(
        f'format = 1\ntitle = "{text}"\n[[part]]\nsay = "{text}"', "utf-8"
    )
    seen = everything_shown(
        Navigator(desk, desk.learn([load_lesson(tmp_path / "a.toml", "a")])), size
    )
    assert all(part in seen for part in (r"\x1b[31m", "<b>{x}", r"\u202e"))


_KEYS = st.sampled_from(
    [
        *"0123456789?rvbqynmhtdfepsc ",
        "enter",
        "enter",
        "escape",
        "backspace",
        "up",
        "left",
        "pagedown",
    ]
)
_EVENTS = (
    _KEYS
    | _KEYS
    | _KEYS
    | st.characters(exclude_characters="wW")
    | st.tuples(st.integers(1, 90), st.integers(1, 30))
)


@settings(max_examples=60)
@given(st.sampled_from("c47pdfes"), st.lists(_EVENTS, min_size=25, max_size=60))
def test_any_keys_at_any_size_give_a_frame_that_fits(start, events):
    clock = FakeClock()
    navigator, size = Navigator(new_desk(clock=clock), None), (80, 24)
    for event in (start, *events):
        clock.wait(1)
        if isinstance(event, tuple):
            size = (event[0] + 39, event[1] + 11)
            assert len(navigator.frame(*event)) <= event[1] or not navigator.fits
        else:
            navigator.press(event)
        if not navigator.screens:
            break
        shown(navigator, size)
