"""What a lesson says of a wrong pick, and what a list of misses says only once."""

import pytest

from tests.simulation.learners import flawless, hands_of
from tests.simulation.rules_of_thumb import NAMED
from tests.support import STANDARD, text_of
from trainer.course.library import Library
from trainer.language.translator import Translator, messages
from trainer.runs.exam import Exam
from trainer.runs.lessons import Lessons
from trainer.runs.quiz import Phase, Quiz
from trainer.store.facts import Finding
from trainer.tutor.mistakes.wrong_rules import named_rules
from trainer.ui.fullscreen.summary_screen import DealsScreen
from trainer.views import feedback, scenes, summary
from trainer.views.canvas import Canvas

MISTAKES = list(named_rules(STANDARD))


def own_lesson(app, part, steps_taught=5):
    app.library.own_folder.mkdir(parents=True, exist_ok=True)
    top = f'format = 2\ntitle = "Mine"\nsteps_taught = {steps_taught}\n'
    (app.library.own_folder / "mine.toml").write_text(f"{top}[[part]]\n{part}\n")
    app.library = Library(app.library.own_folder)
    return Quiz(Lessons(app, [app.library.find("mine")]))


def tips_shown(tr, deal):
    """The mistakes that an answered deal asks about, which are the same in both interfaces."""
    in_lines = text_of(feedback.review(tr, deal))
    on_screen = " ".join(text_of(scenes.explained(Canvas(tr, 78, 22), deal)).split())
    catalogue = messages(tr.language, "tutor")
    questions = {name: catalogue[f"tutor.fits.{name}"].split("?")[0] + "?" for name in MISTAKES}
    shown = [name for name, question in questions.items() if question in in_lines]
    assert shown == [name for name, question in questions.items() if question in on_screen]
    return shown


def winner_only(table):
    return f'ask = {table.split("; ")}\nquestions = ["winner"]'


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize("mistake", MISTAKES)
def test_each_common_mistake_gets_its_tip_and_nothing_is_stored(app, mistake, language):
    quiz = own_lesson(app, f'deal = {{ trap = "{mistake}" }}\nquestions = ["winner"]')
    picks = named_rules(STANDARD)[mistake].picks(quiz.deal.table)
    quiz.submit(next(seat for seat in picks if seat != quiz.question.answer))
    assert tips_shown(Translator(language), quiz.deal) == [mistake]
    assert list(app.log.select(Finding)) == []


@pytest.mark.parametrize(
    ("table", "pick", "steps_taught", "tips"),
    [
        ("0|4 4|5; 4|6 6|6; 0|1 0|6", 2, 1, ["highest-total-wins"]),
        ("0|4 4|5; 4|6 6|6; 0|1 0|6", 1, 5, []),  # No mistake picks it.
        ("0|4 2|3; 1|1 0|1", 2, 1, []),  # Doubles are still to come.
        ("0|4 2|3; 1|1 0|1", 2, 2, ["double-beats-value"]),
        ("2|4 3|3; 0|1 5|6", 2, 3, []),  # So is the heaviest tile.
        ("2|4 3|3; 0|1 5|6", 2, 4, ["doubles-ignored"]),
        ("0|4 2|3; 1|1 0|1", 1, 5, []),  # It is right.
    ],
)
def test_a_tip_needs_that_very_pick_and_its_steps(app, table, pick, steps_taught, tips):
    quiz = own_lesson(app, winner_only(table), steps_taught)
    quiz.submit(pick)
    assert tips_shown(app.tr, quiz.deal) == tips


def test_a_trap_gets_no_tip_on_its_mistake_for_some_other_pick(app):
    part = 'deal = { trap = "zero-counts-as-ten", players = 8 }\nquestions = ["winner"]'
    quiz = own_lesson(app, part, steps_taught=1)
    hands = quiz.deal.table.hands
    lightest = min((seat for seat in hands if hands[seat].value), key=lambda s: hands[s].total)
    assert lightest != quiz.question.answer
    quiz.submit(lightest)
    assert tips_shown(app.tr, quiz.deal) == []


@pytest.mark.parametrize(("values", "tips"), [((8, 9), []), ((9, 8), ["lower-double-wins"])])
def test_a_wrong_value_hides_the_tip_only_if_it_explains_the_pick(app, values, tips):
    quiz = own_lesson(app, 'ask = ["4|5 5|5", "0|3 3|3"]')
    for answer in (*values, 2, 3):
        quiz.submit(answer)
    assert tips_shown(app.tr, quiz.deal) == tips


@pytest.mark.parametrize("mistake", NAMED)
def test_in_the_course_every_tip_is_of_a_mistake_that_gives_the_pick(app, mistake):
    course = flawless(NAMED[mistake]).finish(Lessons(app, app.library.course)).mode
    for deal in course.missed_deals:
        (tip,) = tips_shown(app.tr, deal) or [None]
        if tip in NAMED:
            assert deal.pick in NAMED[tip](hands_of(deal.table))


def test_the_table_lesson_asks_about_the_total_on_each_retry_too(app):
    quiz = Quiz(Lessons(app, [app.library.find("table")]))
    while quiz.phase is not Phase.ASKING or quiz.deal.documented != "table-2":
        if quiz.phase is Phase.ASKING:
            quiz.submit(quiz.question.answer)
        quiz.advance()
    for _ in range(3):
        (pick,) = NAMED["highest-total-wins"](hands_of(quiz.deal.table))
        quiz.submit(pick)
        assert tips_shown(app.tr, quiz.deal) != []
        quiz.advance()
    assert tips_shown(app.tr, quiz.mode.missed_deals[0]) == ["highest-total-wins"]


def test_a_list_of_misses_gives_each_tip_once(app):
    exam = flawless(NAMED["blank-is-no-double"]).finish(Exam(app)).mode
    assert len(exam.missed_deals) > 3
    tip = "[0|0] is a double too"
    assert text_of(summary.explained_misses(app.tr, exam)).count(tip) == 1
    pages = DealsScreen(app, exam.missed_deals).deals
    assert sum(tip in text_of(page.body(Canvas(app.tr, 78, 22))) for page in pages) == 1
