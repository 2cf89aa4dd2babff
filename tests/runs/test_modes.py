from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulation.learners import Simulated, flawless, new_app
from tests.support import rulesets, text_of
from trainer import PRESETS
from trainer.game.deal_spec import DealSpec
from trainer.game.questions import StepQuestion, ValueQuestion, WinnerQuestion
from trainer.learner import history
from trainer.learner.tally import Score, totals
from trainer.runs.drill import Drill
from trainer.runs.exam import Exam
from trainer.runs.items import Briefing
from trainer.runs.missed import MissedDeals
from trainer.runs.practice import Practice
from trainer.runs.quiz import Phase, Quiz
from trainer.runs.sprint import Sprint
from trainer.store.profiles import Profile
from trainer.tools.sheets.formats import sheet_text
from trainer.tools.sheets.worksheet import random_sheet
from trainer.ui.home import shortcuts
from trainer.views import feedback, summary
from trainer.views.rules import rules_page
from trainer.views.stats import stats_page
from trainer.views.stats_json import stats_json

WINNERS = (WinnerQuestion,)


def miss(quiz):
    question = quiz.question
    return quiz.submit(next(option for option in question.options if option != question.answer))


def said(quiz):
    return text_of(summary.outcome(quiz.app.tr, quiz))


@settings(max_examples=4)
@given(rulesets, st.integers(0, 99))
def test_every_mode_runs_under_any_rules(rules, seed):
    app = new_app(seed)
    app.rules = rules
    guesser = Simulated(Random(seed), guesses=True)
    for mode in (
        Drill(app),
        MissedDeals(app),
        Drill(app, flash=True),
        Practice(app, 3),
        Sprint(app, 9),
    ):
        quiz = Quiz(mode)
        while quiz.phase is not Phase.FINISHED:
            if quiz.phase is Phase.ASKING:
                assert quiz.deal.rules == rules
                if quiz.question.graded:
                    assert feedback.hint(app.tr, quiz.question, 2)
                quiz.submit(guesser.answer(quiz.question))
            else:
                quiz.advance()
        assert quiz.ending.complete
        assert said(quiz)
    quiz = Quiz(Exam(app))
    while quiz.phase is Phase.ASKING:
        quiz.submit(quiz.question.answer)
    assert quiz.mode.passed
    sheet = random_sheet("html", seed, "en", DealSpec(), rules)
    assert sheet_text(app.tr, sheet)
    assert rules_page(app.tr, rules, 80)
    assert stats_page(app, 80)


def test_an_answer_is_timed_from_its_question(app, clock):
    quiz = Quiz(Drill(app, DealSpec(2), WINNERS))
    for seconds in (1.5, 4):
        clock.wait(seconds)
        quiz.submit(quiz.question.answer)
        clock.wait(9)  # Reading the explanation.
        quiz.advance()
    assert [attempt.milliseconds for attempt in quiz.mode.attempts] == [1500, 4000]


def test_a_hinted_winner_makes_its_step_hinted_too(app):
    quiz = Quiz(Drill(app, DealSpec(2), (WinnerQuestion, StepQuestion)))
    quiz.hint()
    list(flawless().play(quiz))
    assert [attempt.hinted for attempt in quiz.mode.attempts] == [True, True, False, False]


@pytest.mark.parametrize("kinds", [(ValueQuestion,), WINNERS])
@pytest.mark.parametrize(("hours", "hinted"), [(1, True), (25, False)])
def test_a_hint_is_not_forgotten_by_quitting(app, clock, kinds, hours, hinted):
    def restart():
        app.open_profile(Profile("default", app.home))
        return Quiz(Drill(app, DealSpec(1), kinds, seed=1))

    def restart_and_answer():
        quiz = restart()
        return quiz.submit(quiz.question.answer)

    restart().hint()
    clock.wait(3600 * hours)
    first = restart_and_answer()
    second = restart_and_answer()
    assert first.hinted == hinted
    assert first.replay is False
    assert second.hinted is False
    assert second.replay is True


def test_a_table_met_in_one_mode_is_a_replay_in_another(app):
    flash = Quiz(Drill(app, DealSpec(1), seed=1, flash=True))
    flash.advance()  # Turned over, and never rated.
    assert flawless().finish(Drill(app, DealSpec(1), WINNERS, seed=1)).mode.attempts[0].hinted
    assert flawless().finish(Drill(app, DealSpec(1), WINNERS, seed=1)).mode.attempts[0].replay
    assert not any(skill["answers"] for skill in stats_json(app)["skills"].values())


def test_missed_deals_return_under_their_own_rules_until_they_are_right(app):
    app.rules = PRESETS["written"]
    first = Quiz(Drill(app, DealSpec(1, 2, ("draw",)), WINNERS))
    miss(first)
    app.rules = PRESETS["standard"]
    again = Quiz(MissedDeals(app))
    assert again.deal.rules == PRESETS["written"]
    assert again.question.answer == 0
    again.submit(0)
    assert Quiz(MissedDeals(app)).phase is Phase.FINISHED


@pytest.mark.parametrize(
    ("first", "corrected", "cards"), [(0, False, 7), (0, True, 6), (1, False, 6)]
)
def test_a_missed_flash_card_returns_later_and_a_rating_can_be_corrected(
    app, first, corrected, cards
):
    quiz = Quiz(Drill(app, DealSpec(6), flash=True))
    while quiz.phase is Phase.LOOKING:
        if corrected and quiz.deal.number == 2:
            quiz.reverse_rating()
        quiz.advance()
        quiz.submit(first if quiz.deal.number == 1 else 1)
    tables = [set(deal.table.hands.values()) for deal in quiz.mode.deals]
    assert len(tables) == cards
    assert (tables[4] == tables[0]) == (cards == 7)
    assert quiz.mode.deals[-1].of == cards
    counts = totals(app.log)
    assert counts.graded == Score(right=0, of=0)
    assert counts.hinted == 0
    assert counts.self_rated == Score(right=6, of=cards)


def test_practice_asks_what_is_due(app, clock):
    flawless().finish(Drill(app, DealSpec(2, 2, ("heaviest-tile",)), WINNERS))
    clock.wait(30 * 86_400)
    assert flawless().finish(Practice(app, 2)).mode.deals[1].verdict.decided_by == "heaviest-tile"


def test_home_goes_through_all_the_missed_deals(app):
    quiz = Quiz(Drill(app, DealSpec(25), WINNERS))
    while quiz.phase is not Phase.FINISHED:
        miss(quiz)
        quiz.advance()
    (entry,) = (entry for entry in shortcuts(app) if entry.key == "m")
    assert len(flawless().finish(entry.go()).mode.deals) == 25


def run_sprint(app, clock, player, pace):
    quiz = Quiz(Sprint(app))
    clock.wait(100)  # Reading the instructions.
    quiz.tick()
    assert isinstance(quiz.item, Briefing)
    quiz.advance()
    while quiz.phase is Phase.ASKING:
        clock.wait(pace)
        quiz.submit(player.answer(quiz.question))
    return quiz


def test_a_sprint_gets_harder_ends_on_time_and_keeps_the_best(app, clock):
    quiz = run_sprint(app, clock, flawless(), pace=2)
    assert len(quiz.mode.attempts) == 29  # The thirtieth comes too late.
    assert quiz.mode.points == 29
    assert [deal.table.players for deal in quiz.mode.deals[::9]] == [2, 5, 8, 8]
    assert "new best" in said(quiz)
    assert "new best" not in said(run_sprint(app, clock, flawless(), pace=7))
    assert history.sprint_bests(app.log, app.rules) == {"60": 29}


def test_a_miss_costs_time_and_leaving_sets_no_record(app):
    quiz = Quiz(Sprint(app))
    quiz.advance()
    miss(quiz)
    assert quiz.seconds_left == 57
    quiz.stop()
    assert not history.results(app.log, "sprint")


def test_mashing_keys_never_pays(app, clock):
    masher = Simulated(Random(1), guesses=True)
    points = [run_sprint(app, clock, masher, pace=0.05).mode.points for _ in range(20)]
    assert sum(points) / len(points) < 0.5
