"""A miss has one cause, and every screen gives that one.

The cause that is expected comes from the tests' own referee.
"""

import re
from collections import Counter
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.simulation.learners import Simulated, flawless, hands_of, new_app
from tests.simulation.rules_of_thumb import NAMED, RIGHT, total, value
from tests.support import DOUBLE, STANDARD, OneDeal, answer, referee, text_of
from tests.ui.frames import everything_shown, shown
from trainer import STEPS
from trainer.game.deal_spec import DealSpec
from trainer.game.questions import StepQuestion, ValueQuestion
from trainer.game.skills import BANDS
from trainer.learner import reviews
from trainer.learner.findings import advised_lessons
from trainer.learner.missed import missed_deals
from trainer.learner.skills import mastery, weak_skills
from trainer.runs import registry
from trainer.runs.drill import Drill
from trainer.runs.items import Comparison, Deal
from trainer.runs.quiz import Phase, Quiz
from trainer.tutor.mistakes.wrong_rules import named_rules
from trainer.ui.fullscreen.navigator import Navigator
from trainer.ui.fullscreen.summary_screen import DealsScreen
from trainer.views import feedback, summary
from trainer.views.canvas import Canvas
from trainer.views.pages import page_lines, page_screen
from trainer.views.stats import stats_in_words
from trainer.views.stats_json import stats_json

AT_A_VALUE = "It went wrong at a value"
MISCOUNT = "miscount"


def said(quiz):
    return text_of(summary.outcome(quiz.app.tr, quiz))


def run(app, learner, *command, **flags):
    return learner.finish(registry.start(app, command, **flags))


def expected_cause(deal):
    """A wrong pick's cause: a miscount, or the number of the step that put the pick out."""
    hands = hands_of(deal.table)
    winner, _ = referee(hands)
    if deal.pick == referee(hands, values=deal.counted)[0]:
        return MISCOUNT
    return referee({seat: hands[seat] for seat in (winner, deal.pick)})[1]


def steps_in(text):
    return {int(number) for number in re.findall(r"[Ss]tep (\d)", text)}


LEARNERS = st.tuples(st.sampled_from([RIGHT, *NAMED.values()]), st.sampled_from([0, 1 / 3]))


@given(LEARNERS, st.sampled_from(["exam", "practice"]), st.integers(0, 999))
@example((RIGHT, 1 / 3), "exam", 0)
@example((RIGHT, 1 / 3), "exam", 1)
@example((NAMED["total-breaks-ties"], 1 / 3), "practice", 0)
@settings(max_examples=12)
def test_the_summary_the_review_progress_and_the_next_step_give_one_cause(habits, command, seed):
    judge, miscounts = habits
    app = new_app(seed)
    quiz = run(app, Simulated(Random(seed), judge, slips=0, miscounts=miscounts), command)
    wrong_picks = [deal for deal in quiz.mode.deals if deal.misjudged]
    causes = Counter(map(expected_cause, wrong_picks))
    steps_missed = causes.keys() - {MISCOUNT}

    for page in DealsScreen(app, wrong_picks).deals:
        on_screen = " ".join(text_of(page.body(Canvas(app.tr, 110, 40))).split())
        in_lines = text_of(feedback.review(app.tr, page.deal))
        is_miscount = expected_cause(page.deal) == MISCOUNT
        for text in (on_screen, in_lines):
            assert text.removeprefix("Wrong. ").startswith(AT_A_VALUE) == is_miscount
            assert ("Your seat" in text) != is_miscount

    assert steps_in(said(quiz)) <= steps_missed
    if "Your picks fit the rules" in said(quiz):
        assert steps_missed <= {5}
    page = text_of(stats_in_words(app))
    assert steps_in("".join(re.findall("Missed lately: .*", page))) <= steps_missed
    for number, step in enumerate(STEPS, 1):
        fresh = [deal for deal in wrong_picks if not deal.verdict_attempts[0].replay]
        count = sum(expected_cause(deal) == number for deal in fresh)
        assert mastery(app.log, step, STANDARD).lately.missed == count

    if causes and not steps_missed:
        assert advised_lessons(app.log, STANDARD) <= {"tiles", "value", "at-a-glance"}
        assert all(
            skill in BANDS for skill, last in weak_skills(app.log, STANDARD).items() if last.missed
        )


def answer_deal(app, mode, answers):
    quiz = Quiz(mode)
    for each in answers:
        quiz.submit(each)
    quiz.stop()
    return quiz


@pytest.mark.parametrize(("values", "is_blamed"), [((2, 3), False), ((3, 2), True), ((2, 2), True)])
@pytest.mark.parametrize("values_first", [True, False])
def test_only_a_pick_that_no_miscount_explains_touches_its_step(
    app, clock, values, is_blamed, values_first
):
    for _ in range(2):
        flawless().finish(Drill(app, DealSpec(8, 2, ("double",))))
        clock.wait(5 * 86_400)
    level = stats_json(app)["skills"]["double"]
    due = reviews.due_dates(app.log, STANDARD, app.today)["double"]

    mode = OneDeal(app, DOUBLE, asked_first=[1, 2] if values_first else [])
    quiz = answer_deal(app, mode, (*values, 2) if values_first else (2, *values))
    assert (stats_json(app)["skills"]["double"] != level) == is_blamed
    assert (reviews.due_dates(app.log, STANDARD, app.today)["double"] != due) == is_blamed
    assert ("double" in weak_skills(app.log, STANDARD)) == is_blamed
    assert not quiz.mode.attempts[-1 if values_first else 0].correct
    assert any(missed_deals(app.log))


def test_a_wrong_step_that_follows_from_the_values_is_a_miscount_too(app):
    for each in (
        answer(DOUBLE, ValueQuestion, 3, seat=1),
        answer(),
        answer(DOUBLE, StepQuestion, 1),
    ):
        app.store.add(each)
    assert mastery(app.log, "double", STANDARD).lately.results == [True]


def test_the_values_of_another_deal_at_the_same_table_excuse_nothing(app):
    for values in ((2, 3), (2, 2), (2, 3)):
        answer_deal(app, OneDeal(app, DOUBLE, asked_first=[1, 2]), (*values, 2))
    assert weak_skills(app.log, STANDARD)["double"].results == [False]


def test_a_pick_counts_against_the_step_that_put_it_out(app):
    app.store.add(answer("2|4 3|3; 1|5 0|6; 0|0 0|1", answer=3))
    assert mastery(app.log, "value", STANDARD).lately.missed == 1
    assert not mastery(app.log, "double", STANDARD).lately


@pytest.mark.parametrize("command", [("drill",), ("learn", "doubles")])
def test_drills_and_lessons_open_with_the_miscount_on_the_full_screen(app, press, command):
    flags = {"spec": DealSpec(1, 2, ("double",))} if command == ("drill",) else {}
    navigator = Navigator(app, registry.start(app, command, **flags))
    quiz = navigator.quiz
    while quiz.phase is not Phase.ASKING or len(quiz.deal.questions) < 4:
        press(navigator, quiz.question.answer if quiz.phase is Phase.ASKING else "enter")
    deal = quiz.deal
    loser = next(seat for seat in deal.table.hands if seat != deal.verdict.winner)
    values = [9 if seat == loser else 0 for seat in deal.table.hands]
    press(navigator, *values, loser, 1)
    body = " ".join(shown(navigator).partition("\n")[2].split())
    assert body.startswith(f"Wrong. {AT_A_VALUE}: seat ")
    assert not re.search("Your seat|your step|\\?", body)


def half_wrong(seed):
    """Someone who picks every winner rightly, and gives half the values at random."""
    learner, rng = flawless(), Random(seed)
    learner.values = lambda hand: (value(hand) + rng.choice([0, rng.randrange(1, 10)])) % 10
    return learner


def test_wild_values_with_right_winners_are_a_matter_of_counting():
    exams = [run(new_app(seed), half_wrong(seed), "exam") for seed in range(6)]
    fails = [quiz for quiz in exams if not quiz.mode.passed]
    assert len(fails) >= 4
    for quiz in fails:
        assert "All your winners were right, but " in said(quiz)
        assert quiz.ending.step.command == ("learn", "at-a-glance")
    for seed in range(6):
        assert "guesses" not in said(run(new_app(seed), half_wrong(seed), "practice"))


def test_a_guesser_is_still_told_so():
    exams = [run(new_app(n), Simulated(Random(n), guesses=True), "exam") for n in range(6)]
    assert sum("look like guesses" in said(quiz) for quiz in exams) >= 5


def test_a_run_with_no_miss_is_no_setback(app):
    run(app, flawless(NAMED["total-breaks-ties"]), "exam")
    for _ in range(2):
        words = said(run(app, flawless(), "practice", count=3))
        assert not re.search("not been enough|break,", words)


def test_someone_who_always_gives_totals_is_shown_an_answer_of_their_own(app, press):
    navigator = Navigator(app, registry.start(app, ["exam"], seed=11))
    quiz = navigator.quiz
    while quiz.phase is Phase.ASKING:
        question = quiz.question
        is_value = isinstance(question, ValueQuestion)
        press(navigator, *str(question.hand.total if is_value else question.answer), gap=0.15)
    screen = shown(navigator)
    assert "you give the total as the value" in screen
    (hand,) = quiz.item.example.hands.values()
    assert f"You gave {hand.total} for this hand." in screen
    assert hand in [each.question.hand for each in quiz.mode.attempts if each.question.seat]


def comparisons(app, name):
    items = flawless(NAMED[name]).play(Quiz(registry.start(app, ["practice"], count=36, seed=1)))
    return [item for item in items if isinstance(item, Comparison)]


@pytest.mark.parametrize("size", [(38, 9), (78, 22)])
def test_the_larger_total_is_shown_beside_what_decides(app, size):
    pages = comparisons(app, "total-breaks-ties")
    assert len(pages) == 2
    for page in pages:
        in_lines = text_of(page_lines(app.tr, page)[0])
        on_screen = text_of(page_screen(Canvas(app.tr, *size), page, 0))
        for exhibit in page.exhibits:
            low, high = sorted(map(total, hands_of(exhibit.table).values()))
            assert f"{high} against {low}" in in_lines
            assert re.search(rf"\b{high}\b.*against.*\b{low}\b", on_screen, re.S)


@pytest.mark.parametrize("name", sorted(NAMED.keys() & named_rules(STANDARD).keys()))
def test_every_correction_shows_what_was_gone_by_and_no_twin_proves_it_right(app, name):
    picks, twins = comparisons(app, name)[:2]
    assert all(re.search(r"against", app.tr(each.remark)) for each in picks.exhibits)
    heading = app.tr(twins.notes[0].text)
    changed = hands_of(twins.exhibits[1].table)
    if "gets both wrong" in heading:
        assert NAMED[name](changed) != RIGHT(changed)
    elif name != "zero-counts-as-ten":  # No one tile can make its point.
        assert "is the same at both tables" in heading


def test_after_advice_to_take_a_break_enter_goes_home_and_c_goes_on(app, press):
    learner = flawless(NAMED["total-breaks-ties"])
    run(app, learner, "exam")
    for _ in range(2):
        run(app, learner, "practice", count=3)
    navigator = Navigator(app, registry.start(app, ["practice"], count=3))
    assert any(isinstance(item, Deal) for item in list(learner.play(navigator.quiz)))
    screen = everything_shown(navigator, (80, 24))
    assert "Take a break" in screen
    assert "c     Next on your path: Practice" in screen
    summary_screen = navigator.screens[-1]
    press(navigator, "enter")
    assert shown(navigator).startswith(" AduQ Trainer")
    navigator.screens.append(summary_screen)
    press(navigator, "c")
    assert "Practice · Deal 1" in shown(navigator)


def test_a_third_seat_is_asked_if_the_wrong_values_leave_it_ahead(app):
    mode = OneDeal(app, "0|5 0|4; 3|3 1|2; 2|6 0|1")  # All are worth 9, and seat 2 wins.
    quiz = Quiz(mode)
    for each in (1, 8, 9):
        quiz.submit(each)
    assert quiz.question.seat == 3
    quiz.submit(8)
    assert quiz.deal.cause in BANDS


def test_the_page_before_a_preset_counts_no_miscount_against_the_rules():
    app = new_app(1)
    learner = Simulated(Random(1), NAMED["total-breaks-ties"], slips=0, miscounts=0.3)
    quiz = Quiz(registry.start(app, ["exam"]))
    pages = [item for item in learner.play(quiz) if isinstance(item, Comparison)]
    wrong_picks = [deal for deal in quiz.mode.deals if deal.misjudged]
    at_steps = sum(expected_cause(deal) != MISCOUNT for deal in wrong_picks)
    assert pages[0].notes[0].text.facts["n"] <= at_steps < len(wrong_picks)
