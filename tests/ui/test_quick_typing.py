"""Several answers on one table, typed at any speed."""

import asyncio
import time
from threading import Semaphore

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from prompt_toolkit.input import create_pipe_input

from tests.simulation.learners import FakeClock, new_app
from tests.support import answer
from tests.ui.frames import SIZES, look, shown
from trainer.game.deal_spec import DealSpec
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.language.translator import Translator
from trainer.runs import registry
from trainer.runs.drill import Drill
from trainer.runs.quiz import Phase
from trainer.store.facts import Place
from trainer.ui.fullscreen.navigator import Navigator
from trainer.ui.fullscreen.timed_input import TimedInput

SIGN = "Too quick"
MODES = st.sampled_from(["drill", "missed", "lesson", "practice", "review", "exam"])
SEEDS = st.integers(0, 999)
GAPS = st.sampled_from([0, 0.03, 0.07, 0.09, 0.15, 0.3, 0.4, 0.6, 1.5]) | st.floats(0, 1.5)


def start(app, name, seed):
    if name == "drill":
        return Drill(app, DealSpec(2, 2 + seed % 7, ("ties",)), seed=seed)
    if name == "lesson":
        app.store.add(Place(("doubles", "higher-double", "heaviest-tile")[seed % 3], part=2))
        return registry.start(app, ["learn", str(4 + seed % 3)])
    for seat in (1, 2):
        app.store.add(answer("0|5 0|6; 0|0 0|1", ValueQuestion, 7, seat=seat))
    app.store.add(answer("0|5 0|6; 0|0 0|1", WinnerQuestion, 1))
    return registry.start(app, ["drill", "--missed"] if name == "missed" else [name], seed=seed)


class Typist:
    """Someone at a mode's first table that has several questions."""

    def __init__(self, name, seed, mode=None):
        self.clock = FakeClock()
        app = new_app(seed, self.clock)
        self.navigator = Navigator(app, mode(app) if mode else start(app, name, seed))
        quiz = self.navigator.quiz
        while quiz.phase is not Phase.ASKING or len(quiz.deal.questions) < 2 or quiz.deal.attempts:
            if quiz.phase is Phase.ASKING:
                quiz.submit(quiz.question.answer)
            else:
                quiz.advance()
        self.deal = quiz.deal
        self.right = [question.answer for question in self.deal.questions]

    def type(self, keys, gaps):
        """Press each key after its gap, and then let every key that is waiting settle."""
        for key, gap in zip(keys, gaps, strict=False):
            look(self.navigator, self.clock, gap)
            self.navigator.press(str(key))
        look(self.navigator, self.clock, 0.6)

    @property
    def answers(self):
        return [attempt.answer for attempt in self.deal.attempts]

    @property
    def sees_sign(self):
        return SIGN in shown(self.navigator)


@given(MODES, SEEDS, st.lists(GAPS, min_size=10, max_size=10))
@example("drill", 9, [1, 0.03, 0.6, 0.07, *[0.6] * 6])
@settings(max_examples=40)
def test_the_right_keys_never_store_a_miss(name, seed, gaps):
    typist = Typist(name, seed)
    typist.type(typist.right, gaps)
    assert typist.answers == typist.right[: len(typist.answers)]


@given(MODES, SEEDS, st.lists(GAPS, min_size=1, max_size=6))
@settings(max_examples=20)
def test_the_last_key_either_counts_or_shows_the_sign(name, seed, gaps):
    """Two typists press the same keys, but for the last, which only one of them presses."""
    with_last, without = Typist(name, seed), Typist(name, seed)
    keys = with_last.right[:-1][: len(gaps)]
    with_last.type(keys, gaps)
    without.type(keys[:-1], gaps)
    has_counted = len(with_last.answers) > len(without.answers)
    assert with_last.sees_sign != has_counted


@given(MODES, SEEDS, st.sampled_from([0.08, 0.1, 0.25]) | st.floats(0.08, 1.5))
@settings(max_examples=20)
def test_at_even_gaps_they_all_count(name, seed, gap):
    typist = Typist(name, seed)
    typist.type(typist.right, [1, *[gap] * 9])
    assert typist.answers == typist.right
    assert not typist.sees_sign


BOUNCES = st.floats(0.001, 0.055).map(lambda gap: [gap])
HOLDS = st.builds(
    lambda delay, gap, count: [delay, *[gap] * count],
    st.floats(0.25, 1),
    st.floats(0.02, 0.095),
    st.integers(1, 20),
)


@given(MODES, SEEDS, BOUNCES | HOLDS)
@settings(max_examples=20)
def test_a_bounce_or_a_held_key_answers_once_and_shows_until_a_key_counts(name, seed, gaps):
    typist = Typist(name, seed)
    typist.type([typist.right[0]] * 22, [1, *gaps])
    assert typist.answers == typist.right[:1]
    assert typist.sees_sign
    typist.type(typist.right[1:2], [1])
    assert typist.answers == typist.right[:2]
    assert not typist.sees_sign


def eights(app):
    """Deal the values 8, 8, 8 and 4."""
    return Drill(app, DealSpec(1, 4, ("ties",)), (ValueQuestion, WinnerQuestion), seed=26)


@pytest.mark.parametrize(
    ("keys", "gaps", "given"),
    [
        ("8884", [1, 0.08, 0.08, 0.08], [8, 8, 8, 4]),
        ("8884", [1, 0.4, 0.09, 0.09], [8]),  # It looks like a held key.
        ("8884", [1, 0.03, 0.1, 0.1], [8]),
        ("8884", [1, 0.03, 1, 1], [8, 8]),  # The 4 is for the last seat, and not for the third.
        ("88844", [1, 0.03, 1, 1, 1], [8, 8, 4]),  # Typed again, it is meant.
        ("887", [1, 0.03, 0.2], [8]),
        ("887", [1, 0.03, 0.3], [8, 7]),
        ("8884", [1, 0.03, 1, 4.5], [8, 8]),
        ("8884", [1, 0.03, 1, 5.5], [8, 8, 4]),  # By then, they have looked up.
    ],
    ids=str,
)
def test_equal_values_in_a_row(keys, gaps, given):
    typist = Typist("drill", 0, eights)
    typist.type(keys, gaps)
    assert typist.answers == given


def test_keys_are_timed_as_they_come_although_the_program_is_busy():
    read_times = iter([1.0, 2.0])
    has_read = Semaphore(0)

    def ticks():
        has_read.release()
        return next(read_times)

    async def type_while_busy(pipe):
        timed = TimedInput(pipe, ticks)
        keys = []
        with timed.attach(lambda: None):
            for key in "88":
                pipe.send_text(key)
                assert has_read.acquire(timeout=60)  # This thread's loop does not run meanwhile.
                while not (arrived := timed.read_keys()):
                    time.sleep(0.01)
                keys += arrived
        return keys

    with create_pipe_input() as pipe:
        keys = asyncio.run(type_while_busy(pipe))
    assert [(key.key, key.at) for key in keys] == [("8", 1.0), ("8", 2.0)]


def test_a_key_that_comes_too_soon_on_a_new_table_shows_but_an_enter_from_habit_does_not():
    typist = Typist("drill", 0, eights)
    typist.type("8", [0.1])
    typist.type(["enter", "x"], [1, 1])
    assert typist.sees_sign
    typist.type([8, "enter"], [1, 0.1])
    assert typist.answers == [8]
    assert not typist.sees_sign


@pytest.mark.parametrize("size", SIZES)
def test_the_sign_has_its_place_and_moves_nothing(size):
    typist = Typist("drill", 0, eights)
    before = shown(typist.navigator, size).split("\n")
    typist.type("8", [0.1])
    after = shown(typist.navigator, size).split("\n")
    assert [line.removesuffix(SIGN).rstrip() for line in after] == before
    (row,) = (row for row, line in enumerate(after) if SIGN in line)
    assert "answer" in after[row + 1]


def test_in_a_small_window_the_sign_does_not_hide_the_question():
    typist = Typist("drill", 0, lambda app: Drill(app, DealSpec(1, 8), seed=3))
    typist.navigator.app.tr = Translator("id")
    typist.type("5", [0.1])
    screen = shown(typist.navigator, (40, 12))
    assert "Terlalu cepat" in screen
    assert "Nilai kartu pemain 1? _" in screen
