"""Several answers on one table, typed at any speed, rightly or wrongly."""

import asyncio
import re
import time
from threading import Semaphore

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st
from prompt_toolkit.input import create_pipe_input

from tests.simulation.learners import FakeClock, new_app
from tests.support import OneDeal, answer
from tests.ui.frames import SIZES, everything_shown, look, shown
from trainer.game.deal_spec import DealSpec
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.language.translator import Translator
from trainer.runs import registry
from trainer.runs.drill import Drill
from trainer.runs.quiz import Phase
from trainer.store.facts import Answer, Place, Setting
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
        self.log_ended_at = app.store.add(Setting("mark", "here")).sequence
        self.right = [question.answer for question in self.deal.questions]

    def type(self, keys, gaps):
        """Press each key after its gap, and then let every key that is waiting settle."""
        for key, gap in zip(keys, gaps, strict=False):
            look(self.navigator, self.clock, gap)
            self.navigator.press(str(key))
        look(self.navigator, self.clock, 0.6)

    @property
    def typed(self):
        return [attempt.answer for attempt in self.deal.given]

    @property
    def stored(self):
        """The deal's answers that are in the log."""
        rows = self.navigator.app.log.select(Answer, "sequence > ?", self.log_ended_at)
        return list(rows)

    @property
    def sees_sign(self):
        return SIGN in shown(self.navigator)

    def other_key(self, place, nth=0):
        """A key that is a wrong answer to one of the questions."""
        options = [each for each in self.deal.questions[place].options if each != self.right[place]]
        return options[nth % len(options)]

    def has_total_in(self, keys):
        """Whether two keys in a row spell the total of the first one's hand."""
        questions = self.deal.questions
        return any(
            isinstance(question, ValueQuestion) and f"{key}{following}" == str(question.hand.total)
            for question, key, following in zip(questions, keys, keys[1:], strict=False)
        )


CALM = [1, *[0.6] * 40]
STEADY = st.sampled_from([0.08, 0.1, 0.25, 0.3]) | st.floats(0.08, 1.5)
PLACES = st.integers(0, 9)


@given(MODES, SEEDS, STEADY)
@settings(max_examples=25)
def test_at_even_gaps_the_right_keys_all_count(name, seed, gap):
    typist = Typist(name, seed)
    assume(not typist.has_total_in(typist.right))
    typist.type(typist.right, [1, *[gap] * 9])
    assert [answer.answer for answer in typist.stored] == typist.right
    assert not typist.sees_sign


@given(MODES, SEEDS, st.lists(GAPS, min_size=10, max_size=10), PLACES, st.integers(0, 8))
@example("drill", 9, [1, *[0.3] * 9], 0, 0)
@settings(max_examples=60)
def test_one_wrong_key_stores_at_most_one_miss(name, seed, gaps, place, nth):
    typist = Typist(name, seed)
    keys = list(typist.right)
    place %= len(keys)
    keys[place] = typist.other_key(place, nth)
    typist.type(keys, gaps)
    assert [answer.answer for answer in typist.stored] in ([], keys)


@given(MODES, SEEDS, STEADY, PLACES, st.booleans())
@settings(max_examples=40)
def test_a_lost_key_stores_nothing(name, seed, gap, place, leaves):
    typist = Typist(name, seed)
    keys = list(typist.right)
    del keys[place % len(keys)]
    typist.type(keys, [1, *[gap] * 9])
    if leaves:
        typist.navigator.quiz.stop()
    assert typist.stored == []
    assert typist.deal.attempts == []


@given(MODES, SEEDS, PLACES, PLACES, st.integers(0, 8))
@settings(max_examples=40)
def test_taking_back_and_retyping_stores_only_what_was_retyped(name, seed, typed, kept, nth):
    typist = Typist(name, seed)
    typed = 1 + typed % (len(typist.right) - 1)
    kept %= typed
    wrong = [typist.other_key(place, nth) for place in range(kept, typed)]
    typist.type([*typist.right[:kept], *wrong, *["backspace"] * len(wrong)], CALM)
    assert typist.typed == typist.right[:kept]
    typist.type(typist.right[kept:], CALM)
    assert [answer.answer for answer in typist.stored] == typist.right


@given(
    SEEDS, st.lists(st.tuples(GAPS, st.integers(0, 7)), min_size=1, max_size=8), st.integers(1, 7)
)
@settings(max_examples=40)
def test_the_same_keys_are_dropped_whether_they_are_right_or_wrong(seed, presses, shift):
    """Two typists keep the same time. One aims at the values, and the other's keys all differ."""
    digits = [0, *range(3, 10)]  # None of these can begin a total.
    aiming, other = (Typist("drill", 0, lambda app: full_table(app, seed)) for _ in range(2))
    gaps = [gap for gap, _ in presses]
    keys = [
        aiming.right[seat] if aiming.right[seat] in digits else 0 for _, seat in sorted(presses)
    ]
    shifted = dict(zip(digits, digits[shift:] + digits[:shift], strict=True))
    aiming.type(keys, gaps)
    other.type([shifted[key] for key in keys], gaps)
    assert other.typed == [shifted[key] for key in aiming.typed]
    assert other.sees_sign == aiming.sees_sign


def full_table(app, seed):
    return Drill(app, DealSpec(1, 8), seed=seed)


BOUNCES = st.floats(0.001, 0.055).map(lambda gap: [gap])


@st.composite
def holds(draw):
    """The gaps of a held key, of which one is late."""
    gaps = [draw(st.floats(0.02, 0.095))] * draw(st.integers(3, 20))
    late = draw(st.integers(0, len(gaps) - 1))
    gaps[late] += draw(st.floats(0, 0.03 if late < 2 else 0.15))
    return [draw(st.floats(0.25, 1)), *gaps]


@given(MODES, SEEDS, BOUNCES | holds())
@settings(max_examples=40)
def test_a_bounce_or_a_held_key_answers_once_and_shows_until_the_deal_is_graded(name, seed, gaps):
    typist = Typist(name, seed)
    typist.type([typist.right[0]] * 22, [1, *gaps])
    for place, key in enumerate(typist.right[1:], 1):
        assert typist.typed == typist.right[:place]
        assert typist.sees_sign
        typist.type([key], [1])
    assert [answer.answer for answer in typist.stored] == typist.right
    assert not typist.sees_sign


def eights(app):
    """Deal the values 8, 8, 8 and 4."""
    return Drill(app, DealSpec(1, 4, ("ties",)), (ValueQuestion, WinnerQuestion), seed=26)


@pytest.mark.parametrize(
    ("keys", "gaps", "typed"),
    [
        ("8884", [1, 0.08, 0.08, 0.08], [8, 8, 8, 4]),
        ("8884", [1, 0.4, 0.09, 0.09], [8, 4]),  # It looks like a held key.
        ("8884", [1, 0.03, 0.1, 0.1], [8, 8, 4]),
        ("88884", [1, 0.3, 0.03, 0.27, 0.3], [8, 8, 8, 4]),  # The second 8 bounces.
        ("8884", [0.1, 0.2, 0.2, 0.3], [4]),  # Nothing was read before the pause.
    ],
    ids=str,
)
def test_equal_values_in_a_row(keys, gaps, typed):
    typist = Typist("drill", 0, eights)
    typist.type(keys, gaps)
    assert typist.typed == typed


def test_a_draft_shows_as_it_was_typed_with_no_word_on_it():
    right, wrong = Typist("drill", 0, eights), Typist("drill", 0, eights)
    right.type("88", CALM)
    wrong.type("57", CALM)
    screen = shown(wrong.navigator)
    assert re.search(r"Seat 1 = 5 +Seat 2 = 7 +► Seat 3 = _ +Seat 4\n", screen)
    assert screen.replace("= 5", "= 8").replace("= 7", "= 8") == shown(right.navigator)


def test_backspace_stops_at_a_hint_which_marks_only_what_follows_it():
    typist = Typist("drill", 0, lambda app: Drill(app, DealSpec(1, 2), seed=4))
    typist.type([0, 0, 1, "?", "backspace"], CALM)
    assert typist.typed == [0, 0, 1]
    assert "before a hint" in shown(typist.navigator)
    typist.type([5], CALM)
    assert [answer.hinted for answer in typist.stored] == [False, False, False, True]


def test_each_answer_keeps_its_own_time():
    typist = Typist("drill", 0, eights)
    typist.type([8, 5, "backspace", 8, 8, 4, typist.right[-1]], [1, 2, 3, 4, 5, 6, 7])
    assert [answer.milliseconds for answer in typist.stored] == [
        1000,
        2000 + 4000,
        5000,
        6000,
        7000,
    ]


def test_values_that_follow_a_pick_are_a_draft_of_their_own():
    typist = Typist("drill", 0, lambda app: OneDeal(app, "2|4 3|3; 1|5 0|6", asked_first=[1]))
    typist.type([2, 2], CALM)
    assert len(typist.stored) == 2
    assert "Wrong." in shown(typist.navigator)
    typist.type(["backspace"], CALM)
    assert "Wrong." in shown(typist.navigator)
    typist.type([2], CALM)
    assert [answer.answer for answer in typist.stored] == [2, 2, 2]


@pytest.mark.parametrize("size", SIZES)
def test_a_label_has_a_value_or_a_result_and_the_wrong_value_is_put_right(size):
    typist = Typist("drill", 0, lambda app: Drill(app, DealSpec(1), seed=4))
    typist.type([typist.other_key(0), *typist.right[1:]], CALM)
    for _ in range(2):
        screen = everything_shown(typist.navigator, size)
        assert not re.search(r"(=|worth|not) ?\d+ (wins|←)", screen)
        assert re.search(rf"not\s+{typist.other_key(0)}\.", screen)
        typist.type("e", CALM)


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
    assert typist.sees_sign
    typist = Typist("drill", 0, eights)
    typist.type([8, "enter"], [1, 0.1])
    assert typist.typed == [8]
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
