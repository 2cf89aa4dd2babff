from random import Random

import pytest

from benchmarks import exam, tutor
from benchmarks.learners import Simulated, new_desk
from trainer import STEPS, AduqError, judge
from trainer.quiz.mistakes import MISTAKES, WRONG_RULES, exposed
from trainer.quiz.mix import Mix
from trainer.quiz.questions import Ask
from trainer.session.drill import Drill
from trainer.session.plan import Deal, Mend
from trainer.session.quiz import Phase


def perfect():
    return Simulated(Random(0), slips=0)


def miss(quiz):
    question = quiz.question
    return quiz.submit(next(option for option in question.options if option != question.answer))


def test_a_hinted_winner_makes_its_step_hinted_too(desk):
    quiz = desk.drill(Drill(Mix(2), (Ask.WINNER, Ask.STEP)))
    quiz.hint()
    perfect().finish(quiz)
    assert [a["hinted"] for a in desk.store.everything()["attempts"]] == [True, True, False, False]


def test_paging_back_asks_nothing_twice(desk):
    quiz = desk.learn([desk.library.find("tiles")])
    while quiz.phase is not Phase.ASKING:
        quiz.advance()
    miss(quiz)
    while quiz.can_go_back:
        quiz.back()
    assert quiz.progress == 0
    assert [attempt.correct for attempt in perfect().finish(quiz).attempts] == [False, True, True]


def test_a_lesson_resumes_where_it_was_left(desk):
    lesson = desk.library.find("doubles")
    quiz = desk.learn([lesson])
    while quiz.phase is not Phase.ASKING:
        quiz.advance()
    quiz.stop()
    again = desk.learn([lesson])
    assert again.deal.table == quiz.deal.table
    assert lesson in desk.unfinished
    perfect().finish(again)
    assert lesson not in desk.unfinished
    assert desk.learn([lesson]).phase is Phase.READING


def test_a_lesson_taken_again_has_first_tries_only_at_its_random_deals(desk):
    first, second = (perfect().finish(desk.learn([desk.library.find("tiles")])) for _ in range(2))
    assert [attempt.retry for attempt in first.attempts] == [False, False, False]
    assert [attempt.retry for attempt in second.attempts] == [True, False, False]


def test_missed_deals_return_until_they_are_right(desk):
    first = desk.drill(Drill(Mix(1), (Ask.WINNER,)))
    miss(first)
    replay = desk.drill(Drill(missed=True))
    miss(replay)
    assert [deal.table for deal in perfect().finish(replay).deals] == [first.deal.table] * 2
    assert desk.drill(Drill(missed=True)).phase is Phase.FINISHED


def test_a_missed_flash_card_returns_later_and_is_stored_apart(desk):
    quiz = desk.drill(Drill(Mix(6), flash=True))
    while quiz.phase is Phase.LOOKING:
        quiz.advance()
        quiz.submit(int(quiz.deal.number != 1))
    tables = [deal.table for deal in quiz.deals]
    assert (len(tables), tables.index(tables[0], 1)) == (7, 4)
    assert (desk.store.learner.self_rated, desk.store.learner.answers) == (7, 0)


def test_practice_grows_the_table_mixes_skills_and_drops_known_values(desk):
    deals = perfect().finish(desk.practice(40)).deals
    sizes = [len(deal.table.hands) for deal in deals]
    assert (sizes[0], max(sizes[:15])) == (2, 8)
    assert {judge(deal.table).decided_by for deal in deals[:15] if deal.table.contested} == set(
        STEPS
    )
    values = [sum(q.ask is Ask.VALUE for q in deal.questions) for deal in deals]
    assert values[:2] == [2, 2]
    assert sum(values[-10:]) <= 2
    assert len({deal.table for deal in deals}) == 40


def test_practice_starts_with_what_is_due(desk, clock):
    perfect().finish(desk.drill(Drill(Mix(2, 2, ("heaviest-tile",)), (Ask.WINNER,))))
    clock.wait(30 * 86_400)
    assert judge(desk.practice().deal.table).decided_by == "heaviest-tile"


@pytest.mark.parametrize("mistake", WRONG_RULES)
def test_the_tutor_names_a_wrong_rule_and_clears_it(mistake):
    assert tutor.within([tutor.deals_to_name(mistake, seed) for seed in range(8)], 12) >= 7 / 8
    assert tutor.deals_to_clear(mistake, seed=0) <= 15


def test_the_tutor_leaves_a_sound_learner_alone():
    assert not any(tutor.accused(seed)[0] for seed in range(15))


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_held_mistake_gets_its_page_and_fresh_traps(desk, mistake):
    items = list(Simulated(Random(1), mistake, slips=0).play(desk.practice(40)))
    at = next(n for n, item in enumerate(items) if getattr(item, "mistake", None) == mistake)
    assert sum(isinstance(item, Mend) and item.mistake == mistake for item in items) == 1
    later = [item for item in items[at:] if isinstance(item, Deal)][:6]
    assert sum(any(mistake in exposed(q) for q in deal.questions) for deal in later) >= 2
    assert mistake in desk.store.learner.diagnosis.held


def test_two_wrong_rules_are_both_found(desk):
    holders = [
        Simulated(Random(1), m, slips=0) for m in ("blank-is-no-double", "zero-counts-as-ten")
    ]
    both = perfect()
    both.answer = lambda q: max((h.answer(q) for h in holders), key=lambda a: a != q.answer)
    both.finish(desk.practice(40))
    assert desk.store.learner.diagnosis.held.keys() == {"blank-is-no-double", "zero-counts-as-ten"}


@pytest.mark.parametrize("seed", range(5))
def test_a_flawless_exam_covers_everything_in_about_twenty_deals(seed):
    quiz = perfect().finish(new_desk(seed).exam())
    assert quiz.points
    assert 20 <= len(quiz.deals) <= 23
    questions = [attempt.question for attempt in quiz.attempts]
    assert {name for question in questions for name in exposed(question)} == MISTAKES.keys()
    assert any(len(deal.table.hands) == 8 for deal in quiz.deals)
    assert any(None in deal.table.seats for deal in quiz.deals)


@pytest.mark.parametrize("mistake", MISTAKES)
def test_the_exam_fails_a_wrong_rule(mistake):
    for quiz in (exam.sit(seed, mistake) for seed in range(3)):
        assert not quiz.points
        assert len(quiz.deals) <= 35


def test_the_exam_forgives_slips_but_not_guessing():
    assert sum(exam.sit(seed).points for seed in range(20)) >= 18
    assert not any(exam.sit(seed, guesses=True).points for seed in range(10))


def test_an_exam_gives_no_help_and_an_abandoned_one_is_no_pass(desk):
    quiz = desk.exam()
    for aid in (quiz.hint, quiz.check_rules_allowed):
        with pytest.raises(AduqError):
            aid()
    for _ in zip(range(19), perfect().play(quiz), strict=False):
        assert not quiz.can_go_back
    quiz.stop()
    assert (quiz.complete, quiz.points, desk.store.results) == (False, None, [])


def run_sprint(desk, clock, player, pace):
    quiz = desk.sprint()
    while quiz.phase is Phase.ASKING:
        clock.wait(pace)
        quiz.submit(player.answer(quiz.question))
    return quiz


def test_a_sprint_gets_harder_ends_on_time_and_keeps_the_best(desk, clock):
    quiz = run_sprint(desk, clock, perfect(), pace=2)
    assert quiz.points == len(quiz.attempts) == 29  # The thirtieth comes as time runs out.
    assert [len(deal.table.hands) for deal in quiz.deals[::9]] == [2, 5, 8, 8]
    assert run_sprint(desk, clock, perfect(), pace=7).points == 8
    assert (desk.store.best_sprint(60), desk.store.best_sprint(30)) == (29, None)


def test_a_miss_costs_time(desk):
    quiz = desk.sprint()
    miss(quiz)
    assert quiz.seconds_left == 57


def test_mashing_keys_never_pays(desk, clock):
    masher = Simulated(Random(1), guesses=True)
    points = [run_sprint(desk, clock, masher, pace=0.05).points for _ in range(30)]
    assert sum(points) / len(points) < 0.5
    assert max(points) < run_sprint(desk, clock, perfect(), pace=10).points


def test_a_sprint_left_early_sets_no_record(desk):
    quiz = desk.sprint()
    quiz.submit(quiz.question.answer)
    quiz.stop()
    assert desk.store.best_sprint(60) is None
