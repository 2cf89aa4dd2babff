import re
from random import Random

import pytest

from tests.simulation.learners import Simulated, flawless
from tests.simulation.rules_of_thumb import NAMED, SEVEN, UNLISTED, total
from tests.support import text_of
from trainer import PRESETS, STEPS, AduqError
from trainer.game.skills import BANDS
from trainer.learner import history
from trainer.runs.exam import Exam
from trainer.runs.quiz import Phase, Quiz
from trainer.views import summary


def said(quiz):
    return text_of(summary.outcome(quiz.app.tr, quiz))


def assert_covers_everything(exam):
    assert {skill for deal in exam.deals for skill in deal.skills} >= {*STEPS, *BANDS}
    assert sum(deal.table.players == 8 for deal in exam.deals) >= 2


def test_a_flawless_exam_covers_everything_and_shows_how_far_along_it_is(app):
    quiz, shares = Quiz(Exam(app)), []
    for _ in flawless().play(quiz):
        shares.append(quiz.progress)
    assert_covers_everything(quiz.mode)
    assert quiz.mode.hands <= 110
    assert shares == sorted(shares)
    assert (shares[0] < 0.2, shares[-2] > 0.8, shares[-1]) == (True, True, 1)
    assert "Passed.\nYou can now referee" in said(quiz)
    assert history.standing_pass(app.log, app.rules)
    assert not history.standing_pass(app.log, PRESETS["written"])


@pytest.mark.parametrize(
    ("judge", "lesson"),
    [
        (NAMED["blank-is-no-double"], "doubles"),
        (SEVEN["of two doubles, the lower counts"], "higher-double"),
        (UNLISTED["even values beat odd ones"], "table"),
        (UNLISTED["the last seat is overlooked at a full table"], None),
        (NAMED["total-breaks-ties"], None),
    ],
)
def test_a_wrong_rule_fails_early_and_leads_only_to_its_lesson(app, judge, lesson):
    quiz = flawless(judge).finish(Exam(app))
    assert "Not passed yet." in said(quiz)
    assert_covers_everything(quiz.mode)
    assert quiz.mode.hands < 100
    assert not lesson or quiz.ending.step.command == ("learn", lesson)


def test_a_wrong_way_to_find_a_value_fails(app):
    learner = flawless()
    learner.values = lambda hand: total(hand) - 10 * (total(hand) >= 10)
    quiz = learner.finish(Exam(app))
    assert "take away only 10" in said(quiz)
    assert quiz.ending.step.command == ("learn", "value")


@pytest.mark.parametrize(("miscounts", "passes"), [(1 / 30, True), (1 / 2, False)])
def test_some_miscounting_is_allowed_and_the_figures_agree(app, miscounts, passes):
    quiz = Simulated(Random(3), miscounts=miscounts).finish(Exam(app))
    score, rules, counting = (
        tuple(map(int, re.search(rf"{name}: (\d+) of (\d+)", said(quiz)).groups()))
        for name in ("Score", "Rules", "Counting")
    )
    assert (quiz.mode.passed, score[0] < score[1]) == (passes, True)
    assert score == (rules[0] + counting[0], rules[1] + counting[1])


def test_a_seed_that_was_sat_before_gives_a_verdict_and_no_pass(app):
    first = Quiz(Exam(app, 7))
    first.submit(first.question.answer)
    first.stop()
    again = flawless().finish(Exam(app, 7))
    assert "left unfinished" in said(first)
    assert all(part in said(again) for part in ("Passed.", "cannot be kept as a pass"))
    assert not history.standing_pass(app.log, app.rules)
    assert all(attempt.replay for attempt in again.mode.attempts)


def test_an_exam_gives_no_help_and_its_values_give_nothing_away(app):
    quiz = Quiz(Exam(app))
    for aid in (quiz.hint, quiz.check_rules_allowed):
        with pytest.raises(AduqError):
            aid()
    next(flawless().play(quiz))
    assert (quiz.can_go_back, quiz.phase, quiz.said) == (False, Phase.ASKING, [])
    list(flawless().play(quiz))
    assert any(deal.retraced for deal in quiz.mode.deals)
