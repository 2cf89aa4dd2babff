"""Every figure about skill, time and missed deals, from answers that are put in a log."""

from datetime import UTC, datetime, timedelta, timezone
from random import Random

import pytest

from tests.simulation.learners import NOON
from tests.support import DOUBLE, STANDARD, answer
from trainer import PRESETS, Dealer, judge
from trainer.game.questions import RatingQuestion, StepQuestion, ValueQuestion
from trainer.learner import history, reviews
from trainer.learner.missed import missed_deals
from trainer.learner.skills import counting, mastery, slowest_step, weak_skills
from trainer.learner.tally import Score, by_day, tally, totals
from trainer.store.facts import Result, RunOutcome
from trainer.store.store import MemoryStore

SUBJECT = "double after value"
TODAY = NOON.date()


def after(*answers):
    store = MemoryStore()
    for each in answers:
        store.add(each)
    return store.log


def picks(*results, outcome="double", seed=1, **fields):
    """A fresh table with one outcome for each result, which is whether its winner is named."""
    dealer = Dealer(Random(seed))
    tables = [dealer.deal(2, outcome) for _ in results]
    return [
        answer(table, answer=judge(table).winner if right else 3 - judge(table).winner, **fields)
        for table, right in zip(tables, results, strict=True)
    ]


def study(store, day, *results):
    """Answer on a day, end the run, and return the days until the skill is due."""
    at = NOON + timedelta(days=day)
    for each in picks(*results, seed=day, at=at):
        store.add(each)
    store.add(reviews.rate(store.log, SUBJECT, at.date()))
    return (reviews.due_dates(store.log, STANDARD, at.date())["double"] - at.date()).days


@pytest.mark.parametrize(
    ("results", "level"),
    [
        ([1] * 4, "new"),
        ([1, 0, 1, 0, 1], "learning"),
        ([1] * 5, "steady"),
        ([1] * 7, "mastered"),
        ([1] * 100 + [0] * 3, "mastered"),
        ([1] * 100 + [0] * 12, "learning"),
        ([0] * 14 + [1] * 20, "learning"),
    ],
)
def test_a_level_follows_the_latest_answers(results, level):
    assert mastery(after(*picks(*results)), "double", STANDARD).level == level


def test_only_fresh_unaided_untimed_answers_move_a_skill():
    aided = [answer(answer=2, **{flag: True}) for flag in ("hinted", "replay", "timed")]
    log = after(*aided, answer(DOUBLE, RatingQuestion))
    assert not tally(log, SUBJECT, last=9)
    counts = totals(log)
    assert counts.graded == Score(right=0, of=3)
    assert counts.hinted == 1
    assert counts.self_rated == Score(right=1, of=1)


def test_a_timed_answer_leaves_no_trace_but_its_count():
    log = after(answer(answer=2, timed=True), answer(answer=2, timed=True))
    assert not any(missed_deals(log))
    assert history.observations(log, 9) == []
    assert not history.has_met(log, answer().attempt.question, NOON)
    assert any(missed_deals(after(answer(answer=2), answer(timed=True))))


def test_a_missed_deal_stays_until_that_question_is_right_unaided():
    answers = [answer(answer=2), answer(DOUBLE, StepQuestion), answer(hinted=True)]
    answers.append(answer(rules=PRESETS["written"]))
    log = after(*answers)
    assert list(missed_deals(log)) == [(answer().attempt.question,)]
    assert not any(missed_deals(after(*answers, answer(replay=True))))


def test_the_latest_deals_are_put_together_from_their_answers():
    values = [answer(DOUBLE, ValueQuestion, 7, seat=seat) for seat in (1, 2)]
    log = after(answer(), *picks(1), answer(answer=2, replay=True), *values)
    earlier, latest = history.observations(log, 2)
    assert earlier.missed is False
    assert earlier.fresh is True
    assert latest.values == {1: 7, 2: 7}
    assert latest.pick == 2
    assert latest.fresh is False


@pytest.mark.parametrize(("preset", "answers"), [("written", 1), ("no-doubles", 0)])
def test_a_step_is_the_same_skill_only_after_the_same_steps(preset, answers):
    log = after(answer("2|4 3|4; 0|5 3|5"))
    assert mastery(log, "heaviest-tile", PRESETS[preset]).known == answers / 2


def test_a_corrected_rating_counts_once():
    first = answer(DOUBLE, RatingQuestion, 0)
    correction = answer(DOUBLE, RatingQuestion, 1, corrects=first.id)
    assert totals(after(first, correction)).self_rated == Score(right=1, of=1)


def test_the_miscount_rate_is_the_share_of_wrong_values():
    wrong = [answer("0|1 0|2", ValueQuestion, 4, seat=1) for _ in range(5)]
    right = [answer("0|1 0|2", ValueQuestion, 3, seat=1) for _ in range(56)]
    values = wrong + right
    assert counting(after(*values[:9])) is None
    found = counting(after(*values, *picks(*[1] * 50)))
    assert found.missed == 5
    assert len(found) == 61


@pytest.mark.parametrize(
    ("results", "before_a_pass", "after_it"),
    [([], True, False), ([0], True, False), ([0, 1], False, False), ([0, 0, 1], True, True)],
)
def test_what_makes_a_skill_weak(results, before_a_pass, after_it):
    passed = Result(NOON, "exam", STANDARD.code, RunOutcome.PASSED)
    assert ("double" in weak_skills(after(*picks(*results)), STANDARD)) == before_a_pass
    log = after(*picks(0, 0), passed, *picks(*results))
    assert ("double" in weak_skills(log, STANDARD)) == after_it


@pytest.mark.parametrize(
    ("count", "took", "slowest"),
    [(8, 4000, "double"), (7, 4000, None), (8, 2500, None), (8, 65_000, None)],
)
def test_the_slowest_step_is_named_only_on_enough_evidence(count, took, slowest):
    log = after(*picks(*[1] * 8, outcome="value"), *picks(*[1] * count, milliseconds=took))
    assert slowest_step(log, STANDARD) == slowest


def test_good_days_lengthen_the_interval_and_a_bad_one_shortens_it():
    store = MemoryStore()
    intervals = [study(store, day, 1) for day in (0, 2, 12)]
    assert 1 <= intervals[0] < intervals[1] < intervals[2]
    assert study(store, 60, 0) < intervals[1]


@pytest.mark.parametrize("answers_a_day", [1, 5, 10])
def test_a_skill_that_is_right_three_times_in_five_comes_back_within_days(answers_a_day):
    store = MemoryStore()
    day = 0
    results = [1, 0, 1, 0, 1] * 60
    for n in range(0, 30 * answers_a_day, answers_a_day):
        interval = study(store, day, *results[n : n + answers_a_day])
        assert interval <= 3
        day += interval


def test_cramming_is_one_review():
    store = MemoryStore()
    assert len({study(store, 0, 1) for _ in range(5)}) == 1


def test_a_skill_falls_due_under_rules_that_have_it():
    store = MemoryStore()
    day = TODAY + timedelta(days=study(store, 0, 1))
    assert reviews.due(store.log, STANDARD, day - timedelta(days=1)) == []
    assert reviews.due(store.log, STANDARD, day) == ["double"]
    assert reviews.due(store.log, PRESETS["no-doubles"], day) == []


@pytest.mark.parametrize("wrong_day", [-1, -400, 3000])
def test_a_wrong_clock_that_is_put_right_changes_no_schedule(wrong_day):
    steady = MemoryStore()
    upset = MemoryStore()
    intervals = [study(upset, day, 1) for day in (0, 2, wrong_day, 12)]
    assert [study(steady, day, 1) for day in (0, 2, 12)][-1] == intervals[-1]


def test_a_clock_once_far_ahead_does_not_hide_reviews():
    store = MemoryStore()
    study(store, 3000, 1)
    assert reviews.due(store.log, STANDARD, TODAY) == ["double"]


def test_days_are_local():
    early = NOON.replace(hour=2)
    assert early.astimezone(UTC).day == 1
    assert by_day(after(answer(at=early), answer(at=early, answer=2)), [TODAY]) == [(1, 2)]


@pytest.mark.parametrize(
    ("days", "streak"),
    [((), 0), ((-2, -1, 0), 3), ((-2, -1), 2), ((-3, -2), 0), ((-2, 0), 1), ((0, 1), 2)],
)
def test_streak(days, streak):
    store = after(*(answer(at=NOON + timedelta(days=day)) for day in days))
    assert reviews.streak(store, STANDARD, NOON) == streak


def test_a_flight_east_does_not_break_a_streak():
    night = datetime(2026, 3, 2, 22, tzinfo=timezone(timedelta(hours=-8)))
    landed = (night + timedelta(hours=22)).astimezone(NOON.tzinfo)
    assert (landed.date() - night.date()).days == 2
    before = [night - timedelta(days=1), night]
    late = landed + timedelta(days=1)
    for times, now, streak in (([], landed, 2), ([landed], landed, 3), ([late], late, 1)):
        store = after(*(answer(at=at) for at in before + times))
        assert reviews.streak(store, STANDARD, now) == streak
