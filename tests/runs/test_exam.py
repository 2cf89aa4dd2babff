from itertools import groupby
from random import Random

import pytest

from tests.simulation.learners import Simulated, flawless, new_app
from tests.simulation.rules_of_thumb import NAMED, SEVEN, UNLISTED, total
from tests.support import attempt, referee, text_of
from trainer import PRESETS, STEPS, AduqError, Ruleset
from trainer.game.questions import ValueQuestion, WinnerQuestion
from trainer.game.skills import BANDS
from trainer.learner import history
from trainer.runs import registry
from trainer.runs.exam import Exam
from trainer.runs.exam_report import ExamReport
from trainer.runs.items import Deal
from trainer.runs.quiz import Phase, Quiz
from trainer.store.facts import Status, Topic
from trainer.views import summary
from trainer.views.feedback import note_lines
from trainer.views.pages import page_lines
from trainer.views.stats import stats_in_words


def said(quiz):
    return text_of(summary.outcome(quiz.app.tr, quiz))


def assert_covers_everything(exam):
    assert {skill for deal in exam.deals for skill in deal.skills} >= {*STEPS, *BANDS}
    assert sum(deal.table.players == 8 for deal in exam.deals) >= 2


def test_a_flawless_exam_covers_everything(app):
    quiz = flawless().finish(Exam(app))
    assert_covers_everything(quiz.mode)
    assert quiz.mode.hands_dealt <= 80
    assert "Passed.\nYou know the rules.\nYou did not miscount in this exam." in said(quiz)
    assert history.standing_pass(app.log, app.rules)
    assert not history.standing_pass(app.log, PRESETS["written"])


def test_no_value_is_asked_before_a_pick_once_the_counting_is_beyond_doubt(app):
    exam = flawless().finish(Exam(app)).mode
    tables = [deal for deal in exam.deals if deal.table.contested]
    assert isinstance(tables[0].questions[0], ValueQuestion)
    assert all(isinstance(deal.questions[0], WinnerQuestion) for deal in tables[-8:])


@pytest.mark.parametrize("seed", range(3))
def test_an_exam_ends_by_the_deal_that_it_says_and_varies_its_steps(seed):
    exam = Simulated(Random(seed), slips=0.1).finish(Exam(new_app(seed))).mode
    outcomes = (deal.verdict.outcome for deal in exam.deals if deal.table.contested)
    assert exam.deals[0].of == 40
    assert len(exam.deals) <= 40
    assert max(len(list(run)) for _, run in groupby(outcomes)) <= 3
    assert_covers_everything(exam)


@pytest.mark.parametrize(
    "judge",
    [
        NAMED["blank-is-no-double"],
        SEVEN["[6|6] beats any value"],
        NAMED["total-breaks-ties"],
    ],
)
def test_a_failed_exam_shows_the_wrong_rule_at_once(app, judge):
    quiz = Quiz(Exam(app))
    pages = [item for item in flawless(judge).play(quiz) if not isinstance(item, Deal)]
    assert "Not passed yet." in said(quiz)
    assert "Still to fix" in said(quiz)
    assert [bool(exhibit.pick) for exhibit in pages[0].exhibits] == [True, True]
    assert quiz.mode.hands_dealt < 100
    assert quiz.ending.step.command == ("practice",)


def test_with_no_rule_to_name_a_failed_exam_leads_to_the_lesson(app):
    quiz = flawless(UNLISTED["even values beat odd ones"]).finish(Exam(app))
    assert quiz.mode.coach.open_findings == []
    assert quiz.ending.step.command == ("learn", "table")


@pytest.mark.parametrize("preset", ["ends-first", "no-doubles"])
def test_answers_that_fit_a_preset_can_take_it_up_and_sit_again(app, preset):
    learner = flawless(lambda hands: [referee(hands, PRESETS[preset].ids)[0]])
    quiz = Quiz(Exam(app))
    for item in learner.play(quiz):
        item.agreed = True
    assert app.rules == PRESETS[preset]
    assert quiz.ending.step.command == ("exam",)
    assert learner.finish(Exam(app)).mode.passed


def test_someone_who_learned_the_rules_here_is_corrected_and_not_offered_a_preset(app):
    flawless().finish(registry.start(app, ["learn"]))
    quiz = flawless(NAMED["doubles-ignored"]).finish(Exam(app))
    assert "Still to fix" in said(quiz)
    assert "no-doubles" not in said(quiz)


def test_a_pass_with_many_slips_says_so_and_offers_help_with_counting():
    quizzes = (Simulated(Random(n), miscounts=1 / 8).finish(Exam(new_app(n))) for n in range(20))
    quiz = next(each for each in quizzes if each.mode.passed and len(each.mode.missed_deals) > 4)
    assert "You know the" in said(quiz)
    assert "your counting may need work" in said(quiz)
    assert quiz.ending.extra.command == ("learn", "at-a-glance")


def sit_missing(app, outcome, seed=None):
    """Sit an exam rightly, but for picking the runner-up wherever one step decides."""
    quiz = Quiz(Exam(app, seed))
    while quiz.phase is not Phase.FINISHED:
        if quiz.phase is not Phase.ASKING:
            quiz.advance()
        elif quiz.question.kind == "winner" and quiz.deal.verdict.outcome == outcome:
            quiz.submit(quiz.deal.verdict.steps[-1].out[0])
        else:
            quiz.submit(quiz.question.answer)
    return quiz


def test_our_own_step_is_dealt_once_and_a_miss_there_changes_only_the_words():
    knower = flawless().finish(Exam(new_app(), 5))
    guesser = sit_missing(new_app(), "higher-end", 5)
    assert [deal.questions for deal in guesser.mode.deals] == [
        deal.questions for deal in knower.mode.deals
    ]
    assert "Passed.\nYou know the written rules.\nYou missed 1 deal at step 5" in said(guesser)
    assert "You did not miscount in this exam." in said(guesser)
    assert "step 5" not in said(knower)
    page = text_of(stats_in_words(guesser.app))
    assert "Step 5, higher end: not needed to pass, 0 of 1 right." in page


def test_a_named_mistake_at_our_own_step_does_not_fail_the_exam(app):
    app.conclude(Topic.RULE, "stops-at-heaviest-tile", Status.CONFIRMED)
    assert sit_missing(app, "higher-end").mode.passed


def test_under_other_rules_the_last_step_counts(app):
    app.rules = PRESETS["no-doubles"]
    quiz = sit_missing(app, "higher-end")
    assert "Not passed yet." in said(quiz)
    assert "our own" not in said(quiz)


@pytest.mark.parametrize("seed", [0, 3])
def test_bad_counting_alone_fails_the_exam(seed):
    exam = Simulated(Random(seed), miscounts=1 / 3, slips=0).finish(Exam(new_app(seed))).mode
    assert not exam.passed
    assert min(exam.tutor.knows_rules, exam.tutor.knows_values) > 1 / 2


def test_a_fail_on_counting_says_so_and_leads_to_the_lesson_on_it(app):
    quiz = Simulated(Random(0), miscounts=1 / 3).finish(Exam(app))
    values = [attempt for attempt in quiz.mode.attempts if attempt.question.kind == "values"]
    wrong = sum(not attempt.correct for attempt in values)
    count = f"{wrong} of your {len(values)} values were wrong, mostly by a pip or two."
    assert f"our picks fit the rules, but {count}" in said(quiz)
    assert quiz.ending.step.command == ("learn", "at-a-glance")
    assert app.next_step == quiz.ending.step
    lesson = flawless().finish(registry.start(app, quiz.ending.step.command))
    assert lesson.ending.step.command[0] != "learn"


@pytest.mark.parametrize(
    ("given", "is_near"), [(0, True), (1, True), (7, True), (2, False), (6, False), (19, False)]
)
def test_values_are_said_to_be_near_only_if_they_are(app, given, is_near):
    miss = attempt("4|5 5|5", ValueQuestion, given, seat=1)
    deal = Deal(app.rules, table=miss.question.table, questions=(miss.question,), attempts=[miss])
    assert ("a pip or two" in app.tr(ExamReport([deal], app.rules).on_wrong_values())) == is_near


def test_someone_who_gives_totals_is_sent_to_the_lesson_on_values(app):
    learner = flawless()
    learner.values = total
    assert learner.finish(Exam(app)).ending.step.command == ("learn", "value")


def test_a_preset_is_asked_about_once_after_the_rule_and_the_picks(app):
    learner = flawless(NAMED["doubles-ignored"])
    quiz = Quiz(Exam(app))
    pages = []
    for item in learner.play(quiz):
        if not isinstance(item, Deal):
            pages.append(item)
            item.agreed = False if item.asks else None
    texts = [text_of(page_lines(app.tr, page)[0]) for page in pages]
    assert [bool(page.asks) for page in pages] == [False] * (len(pages) - 1) + [True]
    assert "You picked seat" in texts[0]
    assert "no-doubles" not in "".join(texts[:-1]) + said(quiz)
    assert texts[-1].index("a double (equal ends") < texts[-1].index("no-doubles")
    assert app.rules == PRESETS["standard"]

    again = Quiz(Exam(app))
    questions = [item.asks.key for item in learner.play(again) if item.asks]
    assert "quiz.ask.preset" not in questions
    assert "aduq rules --use no-doubles" in text_of(note_lines(app.tr, again.mode.line_mode_notes))


def test_a_pass_under_a_rules_file_names_its_title(app):
    app.rules = Ruleset(["value", "double"], "Our table")
    assert 'Passed.\nYou know the rules "Our table"' in said(sit_missing(app, "nothing"))


def test_under_other_rules_a_pass_does_not_call_a_missed_step_our_own(app):
    app.rules = PRESETS["no-doubles"]
    quiz = Quiz(Exam(app))
    while quiz.phase is Phase.ASKING:
        answer = quiz.question.answer
        is_first_miss = isinstance(quiz.question, WinnerQuestion) and not quiz.mode.missed_deals
        if is_first_miss and quiz.deal.verdict.outcome == "heaviest-tile":
            answer = quiz.deal.verdict.steps[-1].out[0]
        quiz.submit(answer)
    assert len(quiz.mode.missed_deals) == 1
    assert 'Passed.\nYou know the rules "no-doubles", which are not the standard' in said(quiz)


def test_leaving_at_the_cause_keeps_the_verdict(app):
    quiz = Quiz(Exam(app))
    next(item for item in flawless(NAMED["total-breaks-ties"]).play(quiz) if item.asks)
    quiz.stop()
    assert len(history.finished_exams(app.log)) == 1
    assert "unfinished" not in said(quiz)


def test_a_wrong_way_to_find_a_value_fails(app):
    learner = flawless()
    learner.values = lambda hand: total(hand) - 10 if total(hand) >= 10 else total(hand)
    quiz = learner.finish(Exam(app))
    assert "take away only 10" in said(quiz)
    assert quiz.ending.step.command == ("practice",)


@pytest.mark.parametrize(("miscounts", "passes"), [(1 / 30, True), (1 / 2, False)])
def test_some_miscounting_is_allowed(app, miscounts, passes):
    quiz = Simulated(Random(3), miscounts=miscounts).finish(Exam(app))
    assert quiz.mode.passed == passes
    assert quiz.mode.missed_deals


def test_a_seed_that_was_sat_before_gives_a_verdict_and_no_pass(app):
    first = Quiz(Exam(app, 7))
    first.submit(first.question.answer)
    first.stop()
    again = flawless().finish(Exam(app, 7))
    assert "left unfinished" in said(first)
    assert "passed" not in said(first).lower()
    assert "Passed." in said(again)
    assert "cannot count as a pass" in said(again)
    assert not history.standing_pass(app.log, app.rules)
    assert all(attempt.replay for attempt in again.mode.attempts)


def test_an_exam_gives_no_help_and_its_values_give_nothing_away(app):
    quiz = Quiz(Exam(app))
    for aid in (quiz.hint, quiz.consult_rules):
        with pytest.raises(AduqError):
            aid()
    next(flawless().play(quiz))
    assert quiz.can_go_back is False
    assert quiz.phase == Phase.ASKING
    assert quiz.said == []
    list(flawless().play(quiz))
    assert any(deal.has_values_after_pick for deal in quiz.mode.deals)
