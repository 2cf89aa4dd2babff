import json
from datetime import UTC, datetime, timedelta, timezone
from random import Random

import pytest

from tests.simulation.learners import NOON
from tests.support import DOUBLE, STANDARD, attempt
from trainer import PRESETS, Dealer, Table
from trainer.game.questions import RatingQuestion, StepQuestion, ValueQuestion
from trainer.game.tiles import HANDS
from trainer.tutor.observations import Timing
from trainer.tutor.record.learner import Learner
from trainer.tutor.record.mastery import Mastery
from trainer.tutor.record.speed import band_extras, pace

KEY = "double after value"


def after(*attempts):
    learner = Learner()
    for each in attempts:
        learner.observe(each)
    return learner


def on_days(*days, wrong=()):
    """A fresh table that a double decides, for each day given. `wrong` are places in that list."""
    dealer, made = Dealer(Random(1)), []
    for place, day in enumerate(days):
        each = attempt(dealer.deal(2, "double"), at=NOON + timedelta(days=day))
        made.append(each._replace(answer=3 - each.answer) if place in wrong else each)
    return made


def levels(*results, options=4):
    mastery, seen = Mastery(), []
    for correct in results:
        mastery.observe(bool(correct), options)
        seen.append(mastery.level)
    return seen


def test_a_guessable_answer_proves_less():
    two, eight = Mastery(), Mastery()
    two.observe(True, options=2)
    eight.observe(True, options=8)
    assert Mastery().known < two.known < eight.known


def test_levels_rise_in_order():
    assert levels(*[1] * 9) == ["new"] * 4 + ["steady"] * 3 + ["mastered"] * 2
    assert levels(1, 0, 1, 0, 1)[-1] == "learning"


def test_a_few_misses_do_not_unmaster_but_many_do():
    seen = levels(*[1] * 100, *[0] * 20)
    assert set(seen[100:108]) == {"mastered"}
    assert list(dict.fromkeys(seen[100:])) == ["mastered", "steady", "learning"]


def test_one_good_round_does_not_undo_a_bad_one():
    assert "mastered" not in levels(*[0] * 14, *[1] * 20)


def test_a_learner_who_is_usually_right_keeps_a_level():
    rng, lost = Random(1), 0
    for _ in range(100):
        seen = levels(*(rng.random() < 0.85 for _ in range(100)))
        lost += "mastered" in seen and set(seen[seen.index("mastered") :]) != {"mastered"}
    assert lost <= 3


def test_only_fresh_unaided_answers_count():
    hinted, replayed, rated = on_days(0, 0, 0)
    rating = attempt(rated.question.table, RatingQuestion)
    learner = after(hinted._replace(hinted=True), replayed._replace(replay=True), rating, rated)
    assert (learner.mastery("double", STANDARD).answers, learner.timed) == (0, {})
    assert [each.fresh for each in learner.observations()] == [False, False]
    assert (learner.answers, learner.correct, learner.hinted, learner.self_rated) == (3, 3, 1, 1)


def test_one_hand_answered_six_times_counts_once_a_day():
    def value(hours):
        return attempt("0|1 0|2", ValueQuestion, seat=1, at=NOON + timedelta(hours=hours))

    assert after(*map(value, range(6))).mastery("small-totals", STANDARD).answers == 1
    assert after(value(0), value(25), value(26)).mastery("small-totals", STANDARD).answers == 2


def test_what_is_kept_at_hand_is_bounded():
    dealer = Dealer(Random(1))
    picks = [attempt(dealer.deal(2)) for _ in range(1101)]
    values = [attempt(Table((hand,)), ValueQuestion, seat=1) for hand in HANDS[:70]]
    learner = after(*picks, *values)
    assert (len(learner.met), len(learner.timings(STANDARD))) == (1000, 240)
    assert [o.table for o in learner.observations()] == [
        a.question.table for a in (picks + values)[-80:]
    ]


def test_a_missed_deal_stays_until_that_question_is_right_unaided():
    history = [attempt(answer=2), attempt(DOUBLE, StepQuestion), attempt(hinted=True)]
    assert [marks for _, _, marks in after(*history).missed_deals()] == [["winner"]]
    assert not after(*history, attempt(replay=True)).missed_count


def test_evidence_is_kept_apart_for_each_ruleset():
    learner = after(attempt(answer=2, rules=PRESETS["written"]), attempt(DOUBLE, StepQuestion, 1))
    assert [rules for _, rules, _ in learner.missed_deals()] == [PRESETS["written"], STANDARD]
    assert [each.rules for each in learner.observations()] == [PRESETS["written"]]
    assert learner.mastery("double", PRESETS["no-doubles"]).answers == 0


def test_a_corrected_rating_counts_once():
    first = attempt(DOUBLE, RatingQuestion, 0)
    fixed = attempt(DOUBLE, RatingQuestion, 1, corrects=first.id)
    assert (after(first, fixed).self_rated, after(first, fixed).self_rated_had) == (1, 1)
    assert (
        after(first, fixed, attempt(DOUBLE, RatingQuestion, 0, corrects=fixed.id)).self_rated_had
        == 0
    )


def interval(*attempts):
    return after(*attempts).memories[KEY].interval


def test_good_days_lengthen_the_interval_and_a_bad_one_shortens_it():
    intervals = [interval(*on_days(*[0, 2, 12][:n])) for n in (1, 2, 3)]
    assert 1 <= intervals[0] < intervals[1] < intervals[2]
    assert interval(*on_days(0, 2, 12, wrong=[2])) < intervals[1]


@pytest.mark.parametrize(
    ("misses", "rating"), [(3, "Good"), (4, "Hard"), (8, "Hard"), (9, "Again")]
)
def test_a_days_share_of_right_answers_is_its_rating(misses, rating):
    assert after(*on_days(*[0] * 20, wrong=range(misses))).memories[KEY].rating == rating


def test_a_hard_day_earns_less_than_a_good_one():
    good, hard, again = (interval(*on_days(0, *[2] * 10, wrong=range(1, n))) for n in (1, 4, 9))
    assert good > hard > again


def test_cramming_is_one_review():
    assert interval(*on_days(*[0] * 50)) == interval(*on_days(0))


def test_a_skill_falls_due_under_rules_that_have_it():
    learner = after(*on_days(0))
    due = NOON.date() + timedelta(days=learner.memories[KEY].interval)
    assert learner.due(due - timedelta(days=1), STANDARD) == []
    assert (learner.due(due, STANDARD), learner.due(due, PRESETS["no-doubles"])) == (["double"], [])


@pytest.mark.parametrize("wrong_day", [-1, -400])
def test_a_clock_set_back_and_put_right_changes_no_schedule(wrong_day):
    assert after(*on_days(0, 2, wrong_day, 12)).memories == after(*on_days(0, 2, 12)).memories


def test_a_clock_once_far_ahead_does_not_hide_reviews():
    assert after(*on_days(0, 3000)).due(NOON.date() + timedelta(days=5), STANDARD) == ["double"]
    assert after(*on_days(0, 3000, 1)).memories[KEY].due <= NOON.toordinal() + 181


def test_days_are_local():
    early = NOON.replace(hour=2)
    assert early.astimezone(UTC).day == 1
    days = after(attempt(at=early), attempt(at=early, answer=2, milliseconds=10**7)).calendar.days
    assert {day: vars(tally) for day, tally in days.items()} == {
        "2026-03-02": {"answers": 2, "correct": 1, "timed": 1, "milliseconds": 2000}
    }


@pytest.mark.parametrize(
    ("days", "streak"),
    [((), 0), ((-2, -1, 0), 3), ((-2, -1), 2), ((-3, -2), 0), ((-2, 0), 1), ((0, 1), 2)],
)
def test_streak(days, streak):
    assert after(*on_days(*days)).calendar.streak(NOON) == streak


def test_a_flight_east_does_not_break_a_streak():
    night = datetime(2026, 3, 2, 22, tzinfo=timezone(timedelta(hours=-8)))
    landed = (night + timedelta(hours=22)).astimezone(NOON.tzinfo)
    assert (landed.date() - night.date()).days == 2
    before = [attempt(at=night - timedelta(days=1)), attempt(at=night)]
    assert after(*before).calendar.streak(landed) == 2
    assert after(*before, attempt(at=landed)).calendar.streak(landed) == 3
    late = landed + timedelta(days=1)
    assert after(*before, attempt(at=late)).calendar.streak(late) == 1


def test_a_snapshot_holds_everything():
    learner = after(*on_days(0, 1, 3, wrong=[1]), attempt(DOUBLE, ValueQuestion, seat=1))
    assert Learner.from_json(json.loads(json.dumps(learner, default=vars))) == learner


def test_only_right_answers_of_a_likely_length_are_timed():
    times = zip(on_days(*[0] * 4, wrong=[0]), (3000, 100, 3000, 90_000), strict=True)
    made = [each._replace(milliseconds=took) for each, took in times]
    counted = attempt(
        made[2].question.table, ValueQuestion, seat=next(iter(made[2].question.table.hands))
    )
    learner = after(*made[:2], counted, *made[2:])
    assert learner.timings(STANDARD) == [Timing(3000, 2, 1, "double")]
    assert list(learner.value_times.values()) == [[2000]]


def timings(slow=None, by=2.0, count=60):
    rng, steps = Random(1), STANDARD.ids
    tables = ((steps[n % 5], rng.randint(2, 8)) for n in range(count))
    return [
        Timing(
            round(1000 * n * (by if step == slow else 1) * rng.lognormvariate(0, 0.1)), n, 0, step
        )
        for step, n in tables
    ]


def test_pace_finds_the_time_per_seat_and_what_a_step_adds():
    found = pace([*timings("double"), Timing(59_000, 2, 0, "value")])
    assert (found.slowest, round(found.per_seat, 1)) == ("double", 1.0)
    assert 4 < found.extras.pop("double") < 6.5
    assert max(found.extras.values()) < 0.6


def test_no_step_is_named_on_thin_evidence_or_for_a_small_difference():
    assert pace(timings("double", count=19)) is None
    assert pace(timings("double", count=20)).slowest == "double"
    assert pace(timings()).slowest is pace(timings("double", by=1.25)).slowest is None


def test_values_counted_beforehand_do_not_make_the_other_steps_look_slow():
    made = [
        t._replace(milliseconds=t.milliseconds // 3, counted=t.players)
        if t.outcome != "double" and n % 4
        else t
        for n, t in enumerate(timings())
    ]
    assert pace(made).slowest is None


def test_bands_are_compared_with_the_quickest():
    times = {"small-totals": [1000] * 4, "totals-from-10": [2500] * 5, "totals-from-20": [9000]}
    assert band_extras(times) == {"small-totals": 0, "totals-from-10": 1.5}
    assert band_extras({"small-totals": [1000] * 4}) == {}


def test_a_step_is_not_named_slowest_with_too_few_others_to_compare():
    timings = [Timing(9000 + 50 * n, 4, 0, "double") for n in range(30)]
    assert pace([*timings, Timing(3000, 4, 0, "value")]).slowest is None


def test_a_step_that_takes_six_times_as_long_is_no_break():
    assert pace(timings("double", by=6)).slowest == "double"


def test_a_break_does_not_count_in_a_days_time():
    times = zip(on_days(0, 0, 0), (3000, 65_000, 3000), strict=True)
    (day,) = after(*(each._replace(milliseconds=n) for each, n in times)).calendar.days.values()
    assert (day.answers, day.milliseconds / day.timed) == (3, 3000)


@pytest.mark.parametrize(("preset", "answers"), [("written", 1), ("no-doubles", 0)])
def test_a_step_is_the_same_skill_only_after_the_same_steps(preset, answers):
    learner = after(attempt("2|4 3|4; 0|5 3|5"))
    assert learner.mastery("heaviest-tile", PRESETS[preset]).answers == answers
