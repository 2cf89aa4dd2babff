"""The one path: what comes next, and that it ends."""

from random import Random
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulation.journey import follow_the_path, hands_in
from tests.simulation.learners import FakeClock, Simulated, flawless, new_app
from tests.simulation.rules_of_thumb import NAMED
from tests.support import answer, rulesets, text_of
from trainer import PRESETS, AduqError
from trainer.game.questions import ValueQuestion
from trainer.game.skills import skills_of
from trainer.learner import history
from trainer.learner.path import Standing
from trainer.learner.skills import weak_skills
from trainer.runs import registry
from trainer.runs.quiz import Phase, Quiz
from trainer.runs.sprint import Sprint
from trainer.store.facts import Status, Topic
from trainer.ui.home import home
from trainer.views import summary
from trainer.views.stats_json import stats_json

DAY = 86_400


def run(app, learner, *command):
    return learner.finish(registry.start(app, command))


def answer_rightly(quiz):
    while quiz.phase is not Phase.FINISHED:
        if quiz.phase is Phase.ASKING:
            quiz.submit(quiz.question.answer)
        else:
            quiz.advance()
    return quiz


@pytest.fixture
def graduate(app):
    """Someone who has taken the course, and no more."""
    run(app, flawless(), "learn")
    return app


def test_a_clean_course_leads_straight_to_the_exam_and_that_is_the_end(app):
    quizzes = list(follow_the_path(app, flawless()))
    assert [quiz.mode.name for quiz in quizzes] == ["lesson", "exam"]
    assert hands_in(quizzes[0]) == 46
    assert hands_in(quizzes[1]) <= 100
    assert stats_json(app)["next"] is None
    assert home(app).headline == f"Done for today. Next review: {stats_json(app)['next_review']}."
    assert quizzes[-1].ending.extra.command == ("speed", "--level", "tiles")


@pytest.mark.parametrize(("count", "needs_course"), [(9, True), (10, False)])
def test_ten_right_answers_spare_the_course_even_if_they_are_replays(app, count, needs_course):
    for _ in range(count):
        app.store.add(answer(replay=True))
    assert (app.next_step.command == ("learn",)) == needs_course


def test_a_failed_exam_does_not_end_the_course_for_someone_who_began_it(app):
    run(app, flawless(), "learn", "tiles")
    run(app, flawless(NAMED["highest-total-wins"]), "exam")
    assert app.next_step.command == ("learn",)


def test_what_is_named_as_weak_is_asked_even_if_every_such_hand_was_met(graduate):
    for hand in ("56 66", "55 66", "46 66", "55 56", "46 56", "45 66", "36 66", "44 66", "35 66"):
        graduate.store.add(answer(hand, ValueQuestion, seat=1))
    graduate.store.add(answer("46 55", ValueQuestion, 1, seat=1))
    assert graduate.tr(graduate.next_step.label) == "Practice, starting with Totals from 20"
    practice = run(graduate, flawless(), "practice").mode
    assert practice.deals[0].skills == {"totals-from-20"}
    assert practice.hands_dealt <= 45
    assert graduate.next_step.command == ("exam",)


@pytest.mark.parametrize(("count", "usual_deals"), [(None, 3), (12, 12)])
def test_guessers_are_sent_to_the_course_after_any_count_that_they_set(count, usual_deals):
    """By luck, a few guessers pick as someone would who only miscounts."""
    deals = []
    sent_to_the_course = 0
    for seed in range(20):
        app = new_app(seed)
        practice = registry.start(app, ["practice"], count=count)
        quiz = Simulated(Random(seed), guesses=True).finish(practice)
        deals.append(len(practice.deals))
        if "look like guesses" in text_of(summary.outcome(app.tr, quiz)):
            assert quiz.ending.step.lessons[0] == "tiles"
            sent_to_the_course += 1
    assert min(deals) == median(deals) == usual_deals
    assert max(deals) <= 12
    assert sent_to_the_course >= 18


def test_someone_who_has_played_only_mends_what_they_have_wrong(app):
    assert [entry.label for entry in home(app).ways] == ["Teach me", "I know the game: test me"]
    run(app, flawless(NAMED["lower-double-wins"]), "exam")
    quizzes = list(follow_the_path(app, flawless()))
    assert quizzes[0].mode.name == "practice"
    assert app.next_step is None
    assert not history.lessons_done(app.log)


def test_a_belief_that_outlives_the_course_goes_to_the_tutor_and_not_round_again(app):
    learner = flawless(NAMED["blank-is-no-double"])
    learner.learns = True
    path = follow_the_path(app, learner)
    course = next(path).mode
    assert home(app).stages["doubles"] is not Standing.DONE
    blanks = [deal.table for deal in course.missed_deals]
    assert len({hand for table in blanks for hand in table.hands.values()}) >= 2 * len(blanks) - 2
    first, *_ = path
    assert first.mode.name == "practice"
    assert app.next_step is None


@pytest.mark.parametrize("advised", [False, True])
def test_a_lesson_that_keeps_going_wrong_is_not_set_for_ever(app, advised):
    learner = flawless(NAMED["highest-end-before-weight"])
    for lesson in ("tiles", "value", "table", "doubles", "higher-double"):
        run(app, flawless(), "learn", lesson)
    if advised:
        run(app, learner, "learn")
        app.conclude(Topic.LESSON, "heaviest-tile", Status.OPEN)
    else:
        run(app, learner, "learn", "heaviest-tile")
    assert app.next_step.command == ("learn", "heaviest-tile")
    run(app, learner, "learn", "heaviest-tile")
    assert app.next_step.command == (("practice",) if advised else ("learn",))
    assert home(app).stages["heaviest"] is not Standing.DONE


def test_a_pass_has_a_tomorrow(app, clock):
    run(app, flawless(), "exam")
    clock.wait(30 * DAY)
    assert stats_json(app)["next"] == ["review"]
    review = answer_rightly(Quiz(home(app).ways[0].go())).mode
    assert 5 <= len(review.deals) <= 7
    assert {skill for deal in review.deals for skill in deal.skills} == set(skills_of(app.rules))
    assert app.next_step is None


def test_a_failed_exam_after_a_pass_shows_and_one_slip_does_not(app):
    run(app, flawless(), "exam")
    app.store.add(answer(answer=2, at=app.clock.now().replace(hour=13)))
    assert stats_json(app)["last_exam"] == "passed"
    assert app.next_step is None
    run(app, flawless(NAMED["doubles-ignored"]), "exam")
    found = stats_json(app)
    assert found["last_exam"] == "not-passed"
    assert found["exam_passed"] is True
    assert found["next"][0] == "practice"
    assert "not passed" in [entry.state for entry in home(app).others]


def test_other_rules_start_with_no_mastery_of_the_steps_that_differ(graduate):
    flawless().finish(registry.start(graduate, ["drill"]))
    graduate.set_rules(PRESETS["no-doubles"])
    skills = stats_json(graduate)["skills"]
    assert [bool(skills[step]["answers"]) for step in graduate.rules.ids] == [True, False, False]
    assert graduate.next_step.command == ("practice",)


def test_home_lists_at_most_ten_entries(app):
    assert len(home(app).entries) == 10
    run(app, flawless(), "learn", "tiles")
    assert len(home(app).entries) == 10


def test_only_a_finished_exam_changes_the_standing(app):
    run(app, flawless(), "exam")
    before = home(app).stages
    again = Quiz(registry.start(app, ["exam"]))
    again.submit(again.question.answer)
    again.stop()
    assert home(app).stages == before
    assert stats_json(app)["last_exam"] == "passed"
    assert app.next_step is None
    said = text_of(summary.outcome(app.tr, again))
    assert "your earlier pass still counts" in said
    assert "Not passed" not in said


def test_a_sprint_moves_nothing_but_the_counts(app):
    run(app, flawless(), "exam")
    before = stats_json(app)
    Simulated(Random(1), guesses=True).finish(Sprint(app))
    changed = {key for key, value in stats_json(app).items() if value != before[key]}
    assert changed == {"answers", "correct", "sprint_bests"}


def test_a_day_with_nothing_due_breaks_no_streak_but_a_missed_review_does(app, clock):
    run(app, flawless(), "exam")
    studied = 1
    for _ in range(20):
        clock.wait(DAY)
        quizzes = list(follow_the_path(app, flawless()))
        if quizzes:
            studied += 1
        assert stats_json(app)["streak"] == studied
    assert 3 <= studied < 10
    while not app.next_step:
        clock.wait(DAY)
    assert stats_json(app)["streak"] == studied
    assert stats_json(app)["next_review"] == str(app.today)
    clock.wait(DAY)
    assert stats_json(app)["streak"] == 0


def test_an_unknown_command_starts_nothing(app):
    with pytest.raises(AduqError, match="no command"):
        registry.start(app, ["practise"])


_LEARNERS = st.sampled_from(
    [{"guesses": True}, {"miscounts": 0.3}, *({"judge": judge} for judge in NAMED.values())]
)
_COMMANDS = st.sampled_from([["practice"], ["exam"], ["drill"], ["learn", "doubles"], ["review"]])
_EPISODES = st.tuples(_COMMANDS, _LEARNERS, st.integers(1, 25), st.sampled_from([0, 0, 40, -400]))


@settings(max_examples=12)
@given(st.sampled_from(list(PRESETS.values())) | rulesets, st.lists(_EPISODES, max_size=3))
def test_right_answers_always_reach_the_end(rules, history):
    clock = FakeClock()
    app = new_app(len(history), clock)
    app.set_rules(rules)
    for command, traits, items, days in history:
        quiz = Quiz(registry.start(app, command))
        learner = Simulated(Random(items), **traits)
        list(zip(range(items), learner.play(quiz), strict=False))
        quiz.stop()
        clock.wait(days * DAY)
    for _ in range(25):
        step = app.next_step
        if not step:
            return
        assert stats_json(app)["next"] == [*step.command]
        assert app.tr(step.label) == _label_at_home(app)
        named = [*weak_skills(app.log, rules)][:1] if step.label.key == "menu.practise" else []
        quiz = answer_rightly(Quiz(registry.start(app, step.command)))
        if quiz.ending.step:
            assert quiz.ending.step.command == app.next_step.command
        else:
            assert not app.next_step
        assert set(named) <= {skill for deal in quiz.mode.deals for skill in deal.skills}
    pytest.fail(f"still at {step.command}")


def _label_at_home(app):
    label = home(app).ways[0].label
    return app.tr(app.next_step.label) if label == "Teach me" else label.removeprefix("Next: ")
