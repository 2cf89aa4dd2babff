"""Missed deals: when they come back, in which seats, and what puts them right."""

from itertools import cycle, pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulation.learners import Simulated, flawless, new_app
from tests.simulation.rules_of_thumb import NAMED
from tests.support import DOUBLE, answer, text_of
from tests.ui.frames import shown
from trainer import PRESETS
from trainer.game.deal_spec import DealSpec
from trainer.game.questions import GRADED, RatingQuestion, ValueQuestion, WinnerQuestion
from trainer.learner.missed import missed_deals
from trainer.runs.drill import Drill
from trainer.runs.missed import MissedDeals
from trainer.runs.practice import Practice
from trainer.runs.quiz import Phase, Quiz
from trainer.runs.review import Review
from trainer.runs.speed import Speed
from trainer.ui.fullscreen.navigator import Navigator
from trainer.views import summary

WINNERS = (WinnerQuestion,)
RIGHT, WRONG, HINTED = "right", "wrong", "hinted"


def wrong_answer(question):
    return next(option for option in question.options if option != question.answer)


def play(mode, pattern):
    """Answer each question as the next item of a pattern says, going round it for ever."""
    quiz, ways = Quiz(mode), cycle(pattern)
    for _ in range(1000):
        if quiz.phase is Phase.FINISHED:
            return quiz
        if quiz.phase is not Phase.ASKING:
            quiz.advance()
            continue
        way = next(ways)
        if way == HINTED and mode.gives_hints:
            quiz.hint()
        quiz.submit(wrong_answer(quiz.question) if way == WRONG else quiz.question.answer)
    raise AssertionError("The run does not end.")


def hands(table):
    return frozenset(table.hands.values())


def waiting(app, kinds=GRADED):
    return [hands(questions[0].table) for questions in missed_deals(app.log, kinds)]


def said(quiz):
    return text_of(summary.outcome(quiz.app.tr, quiz))


@pytest.fixture
def five_missed(app):
    return play(Drill(app, DealSpec(5, 3), WINNERS, seed=9), [WRONG]).mode.deals


patterns = st.lists(st.sampled_from([RIGHT, WRONG, HINTED]), min_size=1, max_size=12)


@settings(max_examples=60)
@given(patterns, patterns, st.integers(1, 6), st.booleans(), st.integers(0, 99))
def test_whatever_the_answers_missed_deals_keep_their_promises(first, then, count, flash, seed):
    app = new_app(seed)
    kinds = (RatingQuestion,) if flash else GRADED
    runs = [play(Drill(app, DealSpec(count, 2), flash=flash), first)]
    runs += [play(MissedDeals(app, flash=flash), then) for _ in range(2)]

    still_wrong = set()
    for run in runs:
        dealt = [hands(deal.table) for deal in run.mode.deals]
        assert all(one != other for one, other in pairwise(dealt))
        for attempt in run.mode.attempts:
            question = attempt.question
            asked = hands(question.table), question.kind, question.table.hands.get(question.seat)
            if not attempt.correct:
                still_wrong.add(asked)
            elif not attempt.hinted:
                still_wrong.discard(asked)
    assert set(waiting(app, kinds)) == {deal for deal, _, _ in still_wrong}


def test_a_last_miss_waits_and_the_summary_says_so(app, five_missed):
    quiz = play(MissedDeals(app, kinds=WINNERS), [RIGHT] * 4 + [WRONG])
    assert len(quiz.mode.deals) == 5
    assert waiting(app) == [hands(quiz.mode.deals[-1].table)]
    assert "1 of these deals is not fixed yet. It waits" in said(quiz)


def test_a_last_missed_card_waits_and_comes_back_as_a_card(app):
    quiz = play(Drill(app, DealSpec(3), flash=True), [RIGHT, RIGHT, WRONG])
    assert len(quiz.mode.deals) == 3
    assert "It waits" in said(quiz)
    questions = play(MissedDeals(app), [RIGHT])
    assert "only as flash cards" in said(questions)
    assert questions.ending.extra.command == ("drill", "--missed", "--flash")
    (card,) = play(MissedDeals(app, flash=True), [RIGHT]).mode.deals
    assert hands(card.table) == hands(quiz.mode.deals[-1].table)
    assert "no missed deals" in said(play(MissedDeals(app, flash=True), [RIGHT]))


def test_a_rating_that_is_changed_at_the_summary_changes_what_waits(app):
    quiz = play(Drill(app, DealSpec(2), flash=True), [RIGHT, WRONG])
    quiz.reverse_rating()
    assert "waits" not in said(quiz)
    assert quiz.ending.extra is None


def test_a_rating_does_not_put_a_graded_miss_right(app, five_missed):
    quiz = play(MissedDeals(app, flash=True), [RIGHT])
    assert len(waiting(app)) == 5
    assert "not only your own rating" in said(quiz)


def test_the_order_and_the_seats_go_by_the_seed(app, five_missed):
    def dealt(seed):
        return [deal.table for deal in MissedDeals(app, seed=seed).first_deals()]

    assert dealt(1) == dealt(1)
    runs = [dealt(seed) for seed in range(20)]
    assert len({tuple(map(hands, tables)) for tables in runs}) > 10
    one_deal = hands(five_missed[0].table)
    seated = [table for tables in runs for table in tables if hands(table) == one_deal]
    assert len(seated) == 20
    assert len({WinnerQuestion(table).answer for table in seated}) >= 3


def test_a_missed_value_follows_its_hand_to_another_seat(app):
    app.store.add(answer(DOUBLE, ValueQuestion, 7, seat=1))
    asked = [next(MissedDeals(app, seed=seed).first_deals()).questions[0] for seed in range(12)]
    assert {question.seat for question in asked} == {1, 2}
    assert {question.hand for question in asked} == {answer().attempt.question.table.hands[1]}


@pytest.mark.parametrize(
    ("table", "seat", "is_put_right"),
    [
        ("0|6 1|5; -; 3|3 2|4", 3, True),
        ("1|5 0|6; 2|4 3|3", 1, False),
        ("2|4 3|3; 0|0 0|1", 1, False),
    ],
)
def test_only_the_same_question_about_the_same_hands_puts_a_miss_right(
    app, table, seat, is_put_right
):
    app.store.add(answer(DOUBLE, ValueQuestion, 7, seat=1))
    app.store.add(answer(table, ValueQuestion, seat=seat))
    assert (not waiting(app)) == is_put_right


def test_returning_cards_leave_a_seeds_deals_as_they_are(app):
    def fresh(pattern):
        deals = play(Drill(new_app(), DealSpec(9), seed=3, flash=True), pattern).mode.deals
        return [deal.table for deal in deals if not deal.replay]

    assert fresh([WRONG]) == fresh([RIGHT])


def test_a_table_that_returns_in_speed_training_has_other_seats(app):
    deals = play(Speed(app, "8", count=5, seed=1), [WRONG]).mode.deals
    assert hands(deals[4].table) == hands(deals[0].table)
    assert deals[4].table != deals[0].table


@pytest.mark.parametrize("mode", [lambda app: Practice(app, 12), Review])
def test_missed_deals_take_turns_in_practice_and_reviews(app, mode):
    learner = Simulated(Random(0), NAMED["lower-double-wins"], slips=0, miscounts=0)
    learner.finish(Drill(app, DealSpec(8, 2, ("higher-double",)), WINNERS))
    longest_waiting = waiting(app)
    returned = []
    for _ in range(3):
        deals = learner.finish(mode(app)).mode.deals
        returned += [hands(deal.table) for deal in deals if "missed-before" in keys_of(deal.notes)]
    assert len(returned) >= 3
    assert returned == longest_waiting[: len(returned)]


def keys_of(notes):
    return " ".join(note.text.key for note in notes)


def test_flags_that_no_missed_deal_fits_are_told_apart_from_having_none(app):
    assert "There are no missed deals" in said(Quiz(MissedDeals(app, DealSpec(players=8))))
    app.store.add(answer(answer=2))
    text = said(Quiz(MissedDeals(app, DealSpec(players=8))))
    assert text == "You have 1 missed deal, but it does not fit these flags."


def test_the_score_is_split_only_if_more_than_one_kind_was_asked(app):
    quiz = play(
        Drill(app, DealSpec(2, 2)), [RIGHT, WRONG, RIGHT, RIGHT, RIGHT, RIGHT, RIGHT, WRONG]
    )
    assert said(quiz) == "Score: 6 of 8\nValues 3 of 4, winners 2 of 2, steps 1 of 2."
    assert said(flawless().finish(Drill(app, DealSpec(2), WINNERS))) == "Score: 2 of 2"


def to_summary(navigator, press, way):
    quiz = navigator.quiz
    while not quiz.ending:
        if quiz.phase is not Phase.ASKING:
            press(navigator, "enter")
        elif isinstance(quiz.question, RatingQuestion):
            press(navigator, "n" if way == WRONG else "y")
        else:
            press(navigator, wrong_answer(quiz.question) if way == WRONG else quiz.question.answer)
    return quiz.mode


@pytest.mark.parametrize("flash", [False, True])
def test_a_drill_goes_to_its_misses_and_then_again_with_its_settings(app, press, flash):
    spec = DealSpec(2, 3, ("double",))
    navigator = Navigator(app, Drill(app, spec, WINNERS, seed=1, flash=flash))
    first = to_summary(navigator, press, WRONG)
    assert "x     Go through the 2 missed deals" in shown(navigator)
    press(navigator, "x")
    assert to_summary(navigator, press, RIGHT).name == "missed"
    for _ in range(2):
        press(navigator, "enter")
        again = to_summary(navigator, press, RIGHT)
        assert (again.name, again.spec, again.kinds) == (first.name, spec, WINNERS)
        assert again.deals[0].table != first.deals[0].table
    assert "c     Next on your path: " in shown(navigator)
    press(navigator, "c")
    assert navigator.quiz.mode.name == "lesson"


def test_new_deals_after_missed_ones_are_of_a_kind_that_the_rules_allow(app, press):
    app.store.add(answer("0|3 0|4; 1|2 1|3", answer=1, rules=PRESETS["written"]))
    navigator = Navigator(app, MissedDeals(app, DealSpec(decided_by=("draw",))))
    to_summary(navigator, press, RIGHT)
    press(navigator, "enter")
    assert navigator.quiz.mode.name == "drill"


def test_a_wrong_answer_that_cards_cannot_put_right_is_offered_as_a_question(app):
    play(Drill(app, DealSpec(1, 2), WINNERS), [WRONG])
    for mode in (MissedDeals(app, flash=True), MissedDeals(app, kinds=GRADED[:1])):
        assert play(mode, [RIGHT]).ending.extra.command == ("drill", "--missed")
