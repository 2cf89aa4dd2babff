from datetime import UTC, timedelta
from random import Random

import pytest

from benchmarks.learners import Simulated
from tests.support import NOON, attempt
from trainer import Dealer
from trainer.progress.learner import Learner
from trainer.progress.mastery import Mastery
from trainer.quiz.questions import Ask
from trainer.quiz.traps import trap

DOUBLE = "2|4 3|3; 1|5 0|6"


def after(*attempts):
    learner = Learner()
    for each in attempts:
        learner.observe(each)
    return learner


def on_days(*days, answer=None):
    return [attempt(DOUBLE, answer=answer, at=NOON + timedelta(days=day)) for day in days]


def test_a_guessable_answer_proves_less():
    two, eight = Mastery(), Mastery()
    two.observe(True, options=2)
    eight.observe(True, options=8)
    assert Mastery().known < two.known < eight.known


def test_mastery_needs_enough_answers_and_can_be_lost():
    assert not after(*on_days(0) * 4).mastery["double"].mastered
    assert after(*on_days(0) * 8).mastery["double"].mastered
    assert not after(*on_days(0) * 200, *on_days(0, answer=2) * 2).mastery["double"].mastered


def test_only_unaided_first_tries_count_towards_mastery():
    learner = after(
        attempt(DOUBLE, hinted=True), attempt(DOUBLE, retry=True), attempt(DOUBLE, Ask.RATING)
    )
    assert learner.mastery == Learner().mastery
    assert (learner.answers, learner.hinted, learner.self_rated) == (2, 1, 1)


def test_a_missed_deal_stays_until_that_question_is_right_unaided():
    history = [attempt(DOUBLE, answer=2), attempt(DOUBLE, Ask.STEP), attempt(DOUBLE, hinted=True)]
    assert len(after(*history).missed) == 1
    assert not after(*history, attempt(DOUBLE, retry=True)).missed


def test_good_days_lengthen_the_interval_and_a_bad_one_shortens_it():
    intervals = [after(*on_days(*[0, 2, 12][:n])).memory["double"].interval for n in (1, 2, 3)]
    assert 1 <= intervals[0] < intervals[1] < intervals[2]
    assert after(*on_days(0, 2), *on_days(12, answer=2)).memory["double"].interval < intervals[1]


def test_cramming_is_one_review():
    assert after(*on_days(0) * 50).memory["double"].due == after(*on_days(0)).memory["double"].due


def test_a_skill_falls_due():
    learner = after(*on_days(0))
    assert learner.due(NOON.date()) == []
    assert learner.due(NOON.date() + timedelta(days=10)) == ["double"]


@pytest.mark.parametrize("wrong_day", [-1, -400])
def test_a_clock_set_back_and_put_right_changes_no_schedule(wrong_day):
    steady, upset = after(*on_days(0, 2, 12)), after(*on_days(0, 2, wrong_day, 12))
    assert upset.memory["double"] == steady.memory["double"]


def test_a_clock_once_far_ahead_does_not_hide_reviews():
    assert after(*on_days(0, 3000)).due(NOON.date() + timedelta(days=5)) == ["double"]
    assert after(*on_days(0, 3000, 1)).memory["double"].due <= NOON.toordinal() + 181


def test_days_are_local():
    early = NOON.replace(hour=2)
    assert early.astimezone(UTC).day == 1
    assert list(after(attempt(DOUBLE, at=early)).days) == ["2026-03-02"]


@pytest.mark.parametrize(
    ("days", "streak"),
    [((), 0), ((-2, -1, 0), 3), ((-2, -1), 2), ((-3, -2), 0), ((-2, 0), 1), ((0, 1), 2)],
)
def test_streak(days, streak):
    assert after(*on_days(*days)).streak(NOON.date()) == streak


def test_one_bad_deal_accuses_nobody():
    dealer = Dealer(Random(1))
    for mistake in ("blank-is-no-double", "stops-at-heaviest-tile", "highest-total-wins"):
        holder = Simulated(Random(1), mistake, slips=0)
        for _ in range(20):
            table = trap(dealer, mistake, 4)
            answers = [attempt(table, ask) for ask in (Ask.WINNER, Ask.STEP)]
            wrong = [each._replace(answer=holder.answer(each.question)) for each in answers]
            assert not after(*wrong).diagnosis.held


def test_a_snapshot_holds_everything(desk):
    Simulated(Random(1), "doubles-ignored").finish(desk.practice())
    assert desk.store.learner.diagnosis.held
    assert Learner.load(desk.store.learner.dump()) == desk.store.learner
