"""Whole frames, without a terminal."""

import re
from contextlib import chdir
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulation.learners import FakeClock, Simulated, flawless, new_app
from tests.simulation.rules_of_thumb import NAMED, SEVEN
from tests.simulation.screens import counted_back
from tests.simulation.timed import play
from tests.support import text_of
from tests.ui.frames import SIZES, everything_shown, shown
from trainer import PRESETS
from trainer.game.deal_spec import DealSpec
from trainer.game.questions import StepQuestion, ValueQuestion, WinnerQuestion
from trainer.language.translator import LANGUAGES, Translator
from trainer.learner.tally import totals
from trainer.runs.drill import Drill
from trainer.runs.exam import Exam
from trainer.runs.items import Deal
from trainer.runs.lessons import Lessons
from trainer.runs.practice import Practice
from trainer.runs.quiz import Phase, Quiz
from trainer.ui.fullscreen.navigator import Navigator
from trainer.ui.glyphs import encodable
from trainer.views import feedback, scenes
from trainer.views.canvas import Canvas
from trainer.views.pages import page_screen
from trainer.views.stats import stats_page
from trainer.views.text import length, shorten, width


def drill(app, *spec, kinds=(WinnerQuestion,), **more):
    return Navigator(app, Drill(app, DealSpec(*spec), kinds, **more))


def lesson(app, name):
    return Navigator(app, Lessons(app, [app.library.find(name)]))


def loser(quiz):
    return next(seat for seat in quiz.deal.table.hands if seat != quiz.question.answer)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_frame_of_the_course_fits_and_has_an_ascii_form(app, press, language, size):
    app.tr = Translator(language)
    navigator = Navigator(app, Lessons(app, app.library.listings))
    quiz = navigator.quiz
    learner = Simulated(Random(1), slips=0.4)
    while quiz.phase is not Phase.FINISHED:
        text = shown(navigator, size)
        assert encodable(text, "ascii").count("?") == text.count("?")
        assert size[0] < 80 or "↓" not in text, text
        if quiz.phase is Phase.ASKING:
            assert app.tr(quiz.question.prompt) in text
            press(navigator, learner.answer(quiz.question))
        else:
            press(navigator, "right")
    assert "Esc" in shown(navigator, size)


def test_a_small_window_keeps_the_pips_of_the_seven_doubles(app, press):
    navigator = lesson(app, "tiles")
    press(navigator, "right", "4", "right", "7", "right")
    assert shown(navigator, (60, 20)).count("●") == 2 * sum(range(7))


def test_seats_run_clockwise_and_sit_around_a_table_where_there_is_room(app):
    navigator = drill(app, 1, 8)

    def order(size):
        text = shown(navigator, size)
        return sorted(range(1, 9), key=lambda seat: text.index(f"Seat {seat}"))

    assert order((80, 24)) == [1, 2, 3, 4, 8, 7, 6, 5]
    assert order((120, 40)) == [8, 1, 2, 7, 3, 6, 5, 4]


def test_the_views_of_a_missed_deal_are_each_a_key_away(app, press):
    navigator = drill(app, 1, 3, ("double",))
    quiz = navigator.quiz
    hands = quiz.deal.table.hands
    pick = loser(quiz)
    press(navigator, pick)
    explained = shown(navigator)
    assert explained.count("wins, at step 2") == 1
    assert "╔" in explained
    press(navigator, "t")
    assert counted_back(shown(navigator)) == {seat: list(hand) for seat, hand in hands.items()}

    press(navigator, "w")
    assert f"seat {pick} would have won" in " ".join(shown(navigator).split())
    press(navigator, "e")
    assert shown(navigator) == explained


def test_a_right_answer_goes_straight_on_and_can_be_looked_at_again(app, press):
    navigator = drill(app, 2, 8, ("double",))
    quiz = navigator.quiz
    winner = navigator.quiz.question.answer
    press(navigator, winner, "enter", gap=0.3)
    text = shown(navigator)
    hand = quiz.mode.deals[0].table.hands[winner]
    assert text.split("\n")[1].startswith(f" ✓ Last deal: {hand} won a tie on value {hand.value}, ")
    assert "Deal 2 of 2" in text
    assert len(counted_back(text)) == 8
    press(navigator, "b")
    assert f"Seat {winner} wins, at step 2" in shown(navigator)
    press(navigator, "enter")
    press(navigator, quiz.question.answer, "enter", gap=0.3)
    text = shown(navigator)
    assert "Summary" in text
    assert "✓ Last deal" in text
    assert "Score: 2 of 2" in text


def test_an_enter_from_habit_skips_no_page(app, press):
    navigator = lesson(app, "value")
    press(navigator, "enter", "enter", 0, "enter")
    press(navigator, navigator.quiz.question.answer, "enter", gap=0.3)
    assert "Value of seat 1?" in shown(navigator)


def test_the_first_deal_of_a_new_step_stops_on_its_explanation(app, press):
    navigator = Navigator(app, Lessons(app, app.library.course))
    quiz = navigator.quiz
    explained = []
    met = set()
    while quiz.phase is not Phase.FINISHED:
        if quiz.phase is not Phase.ASKING:
            press(navigator, "enter")
            continue
        deal = quiz.deal
        press(navigator, quiz.question.answer)
        if deal.answered and deal.table.contested and deal.verdict.outcome not in met:
            met.add(deal.verdict.outcome)
            explained += re.findall(r"Correct\. Seat \d wins, at step (\d)", shown(navigator))
    assert explained == ["1", "2", "3", "4", "5"]


def test_the_full_screen_says_plainly_where_an_example_is_from(app, press):
    navigator = lesson(app, "tiles")
    press(navigator, "enter")
    assert "· Example from the written rules" in shown(navigator).split("\n")[0]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_labels_of_a_row_of_four_are_alike(app, press, language):
    app.tr = Translator(language)
    navigator = drill(app, 1, 8)
    press(navigator, loser(navigator.quiz), "t")
    assert "#" not in shown(navigator)


def test_a_value_that_is_recalled_is_on_the_cards(app):
    quiz = Quiz(Drill(app, DealSpec(1, 8), (ValueQuestion, WinnerQuestion)))
    hands = quiz.deal.table.hands
    worst = min(hands, key=lambda seat: hands[seat].value)
    while quiz.phase is Phase.ASKING:
        miscount = 1 if quiz.question.seat == worst else 0
        quiz.submit(quiz.question.answer + miscount)
    (recalled,) = feedback.look_back(app.tr, [quiz.deal])
    lines = scenes.explained(Canvas(app.tr, 78, 22), quiz.deal, recalled)
    assert worst in counted_back(text_of(lines))


@pytest.mark.parametrize("start", [[], ["l"]])
@pytest.mark.parametrize(("keys", "title"), [("10", "at a glance"), ("1", "Tiles and doubles")])
def test_a_tenth_lesson_is_opened_by_its_number(app, clock, press, start, keys, title):
    app.library.own_folder.mkdir(parents=True)
    (app.library.own_folder / "a.toml").write_text('format = 2\ntitle = "A"\n[[part]]\nsay = "B"')
    navigator = Navigator(app, None)
    press(navigator, *start, *keys, gap=0.3)
    clock.wait(1)
    assert title in shown(navigator).split("\n")[0]


@pytest.mark.parametrize("judge", [NAMED["blank-is-no-double"], SEVEN["[6|6] beats any value"]])
def test_the_tutors_pages_fit(app, judge):
    items = flawless(judge).play(Quiz(Practice(app, 22)))
    pages = [item for item in items if not isinstance(item, Deal)]
    assert len(pages) == 3
    for page in pages:
        for tr in map(Translator, LANGUAGES):
            assert max(map(length, page_screen(Canvas(tr, 38, 9), page, 0))) <= 38
            lines = page_screen(Canvas(tr, 78, 22), page, 0)
            assert len(lines) <= 22
            assert max(map(length, lines)) <= 78
            assert ("►" if page is pages[1] else "●") in text_of(lines)


def test_the_rules_open_over_a_question_and_close_back_to_it(app, press):
    navigator = drill(app)
    before = shown(navigator)
    press(navigator, "r", "1")
    assert "The rules of AduQ" in shown(navigator)
    press(navigator, "escape")
    assert shown(navigator) == before


def test_a_window_too_small_takes_no_answers(app, press):
    navigator = drill(app)
    assert "too small" in text_of(navigator.frame(39, 12))
    press(navigator, navigator.quiz.question.answer)
    assert not navigator.quiz.mode.attempts


def test_an_exam_shows_no_feedback_and_home_shows_the_pass(app, press):
    navigator = Navigator(app, Exam(app))
    assert "Deal 1 of at most 40" in shown(navigator)
    while navigator.quiz.phase is Phase.ASKING:
        text = shown(navigator)
        for sign in ("Correct", "streak", "hint  ", "rules", "↓"):
            assert sign not in text
        assert "·" not in text.split("\n", 1)[1]
        press(navigator, navigator.quiz.question.answer)
    assert "Passed." in shown(navigator)
    press(navigator, "h")
    text = shown(navigator)
    assert "Done for today." in text
    assert "Exam  passed" in text


def test_leaving_an_exam_that_has_answers_asks_first(app, press):
    navigator = Navigator(app, Exam(app))
    press(navigator, *(question.answer for question in navigator.quiz.deal.questions), "escape")
    answered = len(navigator.quiz.mode.attempts)
    assert "Leave the exam?" in shown(navigator)
    press(navigator, "enter", "escape", "escape", "escape", "3")
    assert navigator.quiz.phase is Phase.ASKING
    assert len(navigator.quiz.mode.attempts) == answered
    assert navigator.quiz.deal.draft == []
    press(navigator, "escape", "y")
    assert "left unfinished" in shown(navigator)


def test_a_sprint_waits_for_a_key_and_then_ends_by_itself(app, clock, press):
    navigator = Navigator(app, None)
    press(navigator, "s")
    clock.wait(500)
    assert "Name as many winners" in shown(navigator)
    press(navigator, "x")
    quiz = navigator.quiz
    press(navigator, quiz.question.answer)
    clock.wait(16.5)
    assert "1 point  42 s left" in shown(navigator)
    clock.wait(42)
    navigator.press_all(["1", "enter"])
    assert "a new best" in shown(navigator)
    assert navigator.quiz is quiz
    assert len(quiz.mode.attempts) == 1


def test_a_drill_is_set_up_from_home_and_its_misses_looked_through(app, press):
    navigator = Navigator(app, None)
    press(navigator, "d", "left", "down", "left", "up", "up", "left", "enter")
    quiz = navigator.quiz
    assert quiz.deal.of == 5
    assert quiz.deal.table.players == 8
    assert type(quiz.question) is StepQuestion
    press(navigator, quiz.question.answer % 5 + 1, "escape")
    assert "Try the missed deal again" in shown(navigator)
    press(navigator, "m")
    assert "Miss on deal 1" in shown(navigator)
    press(navigator, "escape", "x")
    assert set(navigator.quiz.deal.table.seats) == set(quiz.mode.deals[0].table.seats)


@pytest.mark.parametrize(("language", "keys"), [("en", "ynuy"), ("id", "ytuy")])
def test_a_flash_cards_keys_suit_its_labels_and_can_be_corrected(app, press, language, keys):
    app.tr = Translator(language)
    navigator = drill(app, 3, flash=True)
    yes, no, undo, yes_again = keys
    press(navigator, "enter", yes, "enter", no)
    assert totals(app.log).self_rated == (1, 2)
    press(navigator, undo, "enter", yes_again)
    assert totals(app.log).self_rated == (3, 3)


def test_house_rules_are_chosen_from_home_and_named_on_every_screen(app, press):
    navigator = Navigator(app, None)
    press(navigator, "h", "5")
    assert len(counted_back(shown(navigator))) == 2
    assert app.rules == PRESETS["no-doubles"]
    for key in "jrdfswtu":
        press(navigator, "escape", key)
        assert "Rules: no-doubles" in shown(navigator).split("\n")[0]
    press(navigator, "escape", "1")
    assert "Rules: standard" in shown(navigator).split("\n")[0]


def test_profiles_are_made_and_switched_at_home(app, press):
    navigator = Navigator(app, None)
    press(navigator, "u", "n", *"Ayu v", "enter", "b")
    assert app.profile.name == "Ayu v"
    assert app.tr.language == "id"
    assert "Ayu v" in shown(navigator).split("\n")[0]
    press(navigator, "u", "1")
    assert app.profile.is_default
    assert app.tr.language == "en"
    press(navigator, "u", "2")
    assert app.tr.language == "id"


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_list_of_lessons_clips_no_title(app, language, size):
    app.tr = Translator(language)
    navigator = Navigator(app, None)
    navigator.press("l")
    seen = everything_shown(navigator, size).replace("►", " ").split()
    for listing in app.library.listings:
        assert set(app.tr.pick(listing.title).split()) <= set(seen)


@pytest.mark.parametrize("size", SIZES)
def test_progress_charts_the_days_and_shows_thin_evidence_as_thin(app, clock, press, size):
    for slips in (1, 0):
        clock.wait(86_400)
        mode = Drill(app, DealSpec(2, 2, ("double",)), (WinnerQuestion,))
        Simulated(Random(0), slips=slips, miscounts=0).finish(mode)
    navigator = Navigator(app, None)
    press(navigator, "t")
    seen = everything_shown(navigator, size)
    assert "·" * 12 + "▁█" in seen
    assert "new, 2 of 4 right" in seen
    assert "not tried" in seen
    assert "2 days" in seen


def test_progress_names_the_slowest_step(app, clock, press):
    play(Drill(app, DealSpec(100), (WinnerQuestion,)), clock, Random(1), slow="double")
    navigator = Navigator(app, None)
    press(navigator, "t")
    seen = everything_shown(navigator, (80, 24))
    slowest_row = next(row for row in seen.split("\n") if "your slowest" in row)
    assert slowest_row.split()[1] == "2,"


def test_enter_does_what_home_shows_even_past_midnight(app, clock):
    flawless().finish(Exam(app))
    navigator = Navigator(app, None)
    assert "Done for today" in shown(navigator)
    clock.wait(9 * 86_400)
    navigator.press("enter")
    assert navigator.quiz.mode.name != "review"


def test_one_old_miss_stays_in_the_count_but_leaves_a_skill_mastered(app):
    quiz = Quiz(Drill(app, DealSpec(201, 2, ("value",)), (WinnerQuestion,)))
    quiz.submit(loser(quiz))
    list(flawless().play(quiz))
    seen = text_of(stats_page(app, 80))
    assert "200 of 201" in seen
    assert "100%" not in seen
    rows_with_a_bar = [" ".join(row.split()) for row in seen.split("\n") if "█" in row]
    assert rows_with_a_bar == ["Step 1, value █████████ mastered, 30 of 30 right"]


def test_home_shows_what_is_due(app, clock):
    flawless().finish(Exam(app))
    assert "due" not in shown(Navigator(app, None))
    clock.wait(9 * 86_400)
    assert "Review, as 9 skills are due" in shown(Navigator(app, None))


@pytest.mark.parametrize("size", SIZES)
def test_wide_and_hostile_text_keeps_the_layout(app, tmp_path, size):
    text = "漢字" * 40 + r" \u001b[31m <b>{x} \u202e"
    path = tmp_path / "a.toml"
    path.write_text(f'format = 1\ntitle = "{text}"\n[[part]]\nsay = "{text}"', "utf-8")
    seen = everything_shown(lesson(app, str(path)), size)
    assert r"\x1b[31m" in seen
    assert "<b>{x}" in seen
    assert r"\u202e" in seen


_NAMED_KEYS = ["enter", "enter", "escape", "backspace", "up", "left", "right", "pagedown"]
_KEYS = st.sampled_from([*"0123456789?rvbqynmhtdfgjusclox- ", *_NAMED_KEYS])
_SIZES = st.tuples(st.integers(1, 90), st.integers(1, 30))


@settings(max_examples=25)
@given(
    st.sampled_from("c47dfsjhlo"),
    st.sampled_from(list(LANGUAGES)),
    st.lists(_KEYS | _KEYS | _KEYS | st.characters() | _SIZES, min_size=25, max_size=60),
)
def test_any_keys_at_any_size_give_a_frame_that_fits(tmp_path_factory, start, language, events):
    clock = FakeClock()
    folder = tmp_path_factory.mktemp("keys")
    app = new_app(clock=clock, home=folder)
    size = (80, 24)
    app.tr = Translator(language)
    navigator = Navigator(app, None)
    with chdir(folder):  # Where a worksheet would be saved.
        for event in (start, *events):
            clock.wait(1)
            if isinstance(event, tuple):
                columns, rows = event
                assert len(navigator.frame(columns, rows)) <= rows or not navigator.fits
                size = (columns + 39, rows + 11)  # At least the smallest window that fits.
            else:
                navigator.press(event)
            if not navigator.screens:
                break
            shown(navigator, size)


@pytest.mark.parametrize(
    ("key", "title"),
    [
        ("4", "Doubles break ties"),
        ("m", "Missed deals"),
        ("f", "Flash cards"),
        ("w", "Worksheet"),
        ("h", "Choose rules"),
    ],
)
def test_a_key_that_home_no_longer_lists_still_opens_the_same(app, press, key, title):
    navigator = Navigator(app, None)
    assert title not in shown(navigator)
    press(navigator, key)
    assert title in shown(navigator).split("\n")[0]


@pytest.mark.parametrize(
    ("key", "status"), [("y", "confirmed"), ("n", "rejected"), ("enter", "open")]
)
def test_a_mistake_is_put_as_a_question(app, press, key, status):
    navigator = Navigator(app, Practice(app, 12))
    learner = flawless(NAMED["highest-total-wins"])
    next(item for item in learner.play(navigator.quiz) if item.asks)
    text = shown(navigator)
    assert "Is that how you were judging?" in text
    assert "n no" in text
    press(navigator, key)
    assert [each.finding.status for each in navigator.quiz.mode.coach.known] == [status]


def test_a_joined_emoji_is_measured_whole():
    family = "\U0001f468\u200d\U0001f469\u200d\U0001f467"
    assert width(family) == 2
    assert shorten(family * 9, 7) == f"{family * 2}..."


def test_the_sprints_clock_runs_in_sight_while_the_rules_are_open(app, clock, press):
    navigator = Navigator(app, None)
    press(navigator, "s", "x", "r")
    clock.wait(17)
    text = shown(navigator)
    assert "The rules" in text
    assert "42 s left" in text
    assert navigator.deadline == pytest.approx(clock.seconds + 0.5)


def test_numerals_are_remembered(app, press):
    press(Navigator(app, None), "v")
    assert "┌" not in shown(Navigator(app, Drill(app, DealSpec(players=2))))


def test_the_right_winner_is_credited_when_the_step_is_wrong(app, press):
    navigator = Navigator(app, None)
    press(navigator, "4", "enter", "enter")
    quiz = navigator.quiz
    while quiz.phase is not Phase.ASKING or not isinstance(quiz.question, StepQuestion):
        press(navigator, quiz.question.answer if quiz.phase is Phase.ASKING else "enter")
    press(navigator, 1)
    assert "Right winner, but not that step. Seat 1 wins, at step 2." in shown(navigator)
    assert "Wrong" not in shown(navigator)


def test_a_total_of_ten_is_told_to_be_the_total(app, press):
    navigator = Navigator(app, None)
    press(navigator, "2", "enter", "enter")
    press(navigator, "1", "0", gap=0.2)
    assert "10 is the total" in shown(navigator)


def test_a_wrong_value_is_set_beside_the_right_one_which_is_said_once(app, press):
    navigator = lesson(app, "tiles")
    press(navigator, "enter", 6)
    body = shown(navigator).partition("\n")[2]
    assert "Wrong. 0 + 4 = 4, not 6." in body
    assert "worth" not in body
