"""Learners who never improve get a lesson, then a break, and never the same advice for long."""

import re
from itertools import groupby
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.simulation.journey import follow_the_path
from tests.simulation.learners import Simulated, flawless, hands_of, new_app
from tests.simulation.rules_of_thumb import (
    NAMED,
    RIGHT,
    UNLISTED,
    by,
    end,
    least,
    total,
    value,
    weight,
)
from tests.support import text_of
from trainer import PRESETS
from trainer.runs import registry
from trainer.runs.items import CorrectionPage
from trainer.runs.quiz import Quiz
from trainer.views import summary
from trainer.views.stats import stats_in_words
from trainer.views.stats_json import stats_json

STUCK = NAMED["total-breaks-ties"]
HABITS = {
    **{name: {"judge": judge} for name, judge in NAMED.items()},
    "has a rule with no name": {"judge": UNLISTED["even values beat odd ones"]},
    "miscounts": {"miscounts": 0.4},
    "gives totals": {"values": total},
    "guesses": {"guesses": True},
}


def said(quiz):
    return text_of(summary.outcome(quiz.app.tr, quiz))


def run(app, learner, *command, **flags):
    return learner.finish(registry.start(app, command, **flags))


def assert_progress_agrees(app, quiz):
    words = said(quiz)
    page = text_of(stats_in_words(app))
    weak = page.partition("What is weak")[2].partition("What is next")[0]
    step = quiz.ending.step
    assert stats_json(app)["next"] == (list(step.command) if step else None)
    for habit in re.findall(r"Still to fix: you (.*)", words):
        assert f"You {habit}" in page
    for habit in re.findall(r"Fixed: you no longer (.*)", words):
        assert habit not in weak
    if "counting is good" in words or "did not miscount" in words:
        assert "Nothing looks weak." in weak
        wrong_values = re.search(r"values that you gave, (\d+) w", page)
        assert not wrong_values or int(wrong_values[1]) < 3
    if "may need work" in words:
        assert "Nothing looks weak." not in weak
    if quiz.mode.name == "exam":
        assert ("Passed." in words) == ("Exam passed" in page)


@given(st.sampled_from(list(HABITS)), st.sampled_from(["learn", "exam"]), st.integers(0, 999))
@example("miscounts", "exam", 0)
@example("guesses", "learn", 0)
@example("has a rule with no name", "exam", 0)
@settings(max_examples=2)
def test_the_advice_changes_and_progress_agrees(habit, start, seed):
    app = new_app(seed)
    learner = Simulated(Random(seed), **HABITS[habit])
    quizzes = [run(app, learner, start)]
    assert_progress_agrees(app, quizzes[0])
    for quiz in follow_the_path(app, learner, most_runs=16):
        quizzes.append(quiz)
        assert_progress_agrees(app, quiz)
        has_had_break = any("Take a break" in said(each) for each in quizzes)
        if has_had_break and quiz.mode.name == "lesson":
            break
    advice = [quiz.ending.step.command for quiz in quizzes if quiz.ending.step]
    assert max((len(list(same)) for _, same in groupby(advice)), default=0) <= 2
    if app.next_step:
        break_at = next(n for n, quiz in enumerate(quizzes) if "Take a break" in said(quiz))
        assert any(command[0] == "learn" for command in advice[:break_at])


def test_the_rungs_are_practice_its_lesson_a_break_and_round_again(app):
    learner = flawless(STUCK)
    run(app, learner, "exam")
    first = run(app, learner, "practice")
    second = run(app, learner, "practice")
    assert first.ending.step.command == ("practice",)
    assert second.ending.step.command == ("learn", "doubles")
    assert "Take a break" not in said(first) + said(second)

    pages = list(learner.play(Quiz(registry.start(app, second.ending.step.command))))
    assert [bool(exhibit.pick) for exhibit in pages[0].exhibits] == [True, True]
    assert isinstance(pages[1], CorrectionPage)

    third = run(app, learner, "practice")
    assert "You got 0 of the last 10 such deals right.\nTake a break" in said(third)
    assert third.ending.step.command == ("practice",)
    assert run(app, learner, "practice").ending.step.command == ("learn", "doubles")


def test_advice_that_is_passed_over_changes_too_and_its_figure_is_true(app):
    learner = Simulated(Random(1), STUCK, steadiness=0.8)
    run(app, flawless(STUCK), "exam")
    quizzes = [run(app, learner, "practice", count=12) for _ in range(3)]
    assert [quiz.ending.step.command[0] for quiz in quizzes] == ["practice", "learn", "practice"]
    deals = [deal for quiz in quizzes for deal in quiz.mode.deals if deal.table.contested]
    traps = [deal for deal in deals if STUCK(hands_of(deal.table)) != RIGHT(hands_of(deal.table))]
    right = sum(not deal.misjudged for deal in traps[-10:])
    assert 0 < right < 10
    assert f"You got {right} of the last 10 such deals right." in said(quizzes[-1])


def test_an_advised_lesson_does_not_put_someone_on_the_course(app):
    learner = flawless(NAMED["highest-total-wins"])
    quizzes = [run(app, learner, "practice") for _ in range(2)]
    lesson = run(app, learner, *quizzes[-1].ending.step.command)
    assert lesson.mode.lesson.name == "table"
    assert lesson.ending.step.command == ("practice",)


def test_a_practice_that_is_hardly_begun_is_no_setback(app):
    run(app, flawless(STUCK), "exam")
    for _ in range(2):
        assert run(app, flawless(STUCK), "practice", count=2).ending.step.command == ("practice",)


def test_a_good_practice_starts_the_rungs_again(app):
    run(app, flawless(STUCK), "exam")
    run(app, flawless(STUCK), "practice", count=3)
    assert "Fixed" in said(run(app, flawless(), "practice"))
    relapse = run(app, flawless(NAMED["highest-total-wins"]), "practice")
    assert "Still to fix" in said(relapse)
    assert relapse.ending.step.command == ("practice",)


def test_where_no_lesson_is_true_the_change_is_a_review_and_practice_corrects_afresh(app):
    app.set_rules(PRESETS["no-doubles"])
    run(app, flawless(), "learn")
    learner = flawless(by(value, least(weight), end))
    run(app, learner, "exam")
    quizzes = [run(app, learner, "practice", count=3) for _ in range(2)]
    assert quizzes[-1].ending.step.command == ("review",)
    assert run(app, learner, "review").ending.step.command == ("practice",)
    pages = learner.play(Quiz(registry.start(app, ["practice"], count=3)))
    assert sum(isinstance(page, CorrectionPage) for page in pages) == 1


@pytest.mark.parametrize("habit", ["total-breaks-ties", "guesses"])
def test_exams_that_are_failed_again_and_again_climb_the_rungs(app, habit):
    learner = Simulated(Random(0), **HABITS[habit])
    first, second, third = (run(app, learner, "exam") for _ in range(3))
    assert second.ending.step.command[0] == "learn"
    assert "Take a break" not in said(first) + said(second)
    right = sum(not deal.misses for deal in third.mode.deals)
    figure = f"3 exams in a row with no pass. This time you got {right} of {len(third.mode.deals)}"
    assert figure in said(third)
    assert "Take a break" in said(third)
    assert third.ending.step.command == ("practice",)


@pytest.mark.parametrize("seed", range(3))
def test_a_pass_and_progress_agree_about_counting_whatever_came_before(seed):
    app = new_app(seed)
    run(app, Simulated(Random(seed), miscounts=1 / 2), "drill")
    quiz = run(app, Simulated(Random(seed), miscounts=1 / 15), "exam")
    assert quiz.mode.passed
    assert_progress_agrees(app, quiz)
