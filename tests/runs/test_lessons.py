import re
from random import Random

import pytest

from tests.simulation.learners import Simulated, flawless, new_app
from tests.support import text_of
from trainer import PRESETS
from trainer.course.library import Library
from trainer.learner import history
from trainer.runs import registry
from trainer.runs.items import Comparison, Deal, Page
from trainer.runs.lessons import Lessons
from trainer.runs.quiz import Phase, Quiz
from trainer.store.facts import Place
from trainer.ui.home import home, lesson_entries
from trainer.views import feedback
from trainer.views.pages import page_lines


def start(app, name):
    return Quiz(Lessons(app, [app.library.find(name)]))


def play(quiz, wrong=lambda deal: False, until=None):
    """Answer rightly but for the deals that `wrong` picks. Stop on reaching deal `until`."""
    while quiz.phase is not Phase.FINISHED:
        if quiz.phase is not Phase.ASKING:
            quiz.advance()
        elif quiz.deal.number == until:
            break
        else:
            question = quiz.question
            others = (option for option in question.options if option != question.answer)
            quiz.submit(next(others) if wrong(quiz.deal) else question.answer)
    return quiz


def state(app, number):
    return lesson_entries(app)[number - 1].state


def test_a_lesson_that_is_all_wrong_ends_and_is_marked_to_try_again(app):
    play(start(app, "tiles"))
    quiz = play(start(app, "value"), lambda _: True)
    assert len(quiz.mode.deals) == 3 * 3
    assert state(app, 2) == "try again"
    assert home(app).ways[0].label == "Next: The value of a hand, once more"
    assert quiz.ending.step.command == ("learn", "value")
    play(start(app, "value"))
    assert state(app, 2) == "done"
    assert home(app).ways[0].label == "Next: The table"
    play(start(app, "value"), lambda _: True)
    assert state(app, 2) == "try again"
    assert "value" in history.lessons_done(app.log)


@pytest.mark.parametrize("name", ["value", "table", "doubles", "heaviest-tile", "house-rule"])
def test_a_miss_brings_a_fresh_deal_of_its_kind_which_puts_it_right(app, name):
    first, again, *_ = play(start(app, name), lambda deal: deal.number == 1).mode.deals
    assert again.table != first.table
    assert again.questions[-1].skills[0] == first.questions[-1].skills[0]
    assert again.of == first.of + 1
    assert again.guided is False
    assert history.lessons_done(app.log) == {name}


def test_a_miss_on_a_total_of_10_brings_another_10(app):
    first, *retries = play(start(app, "value"), lambda deal: deal.number < 4).mode.deals[:3]
    assert [deal.table.hands[1].total for deal in retries] == [10] * 2
    assert len({deal.table for deal in (first, *retries)}) == 3


def test_three_miscounts_running_bring_help_with_counting_once(app):
    quiz = start(app, "value")
    pages = []
    for item in Simulated(Random(0), slips=1).play(quiz):
        if isinstance(item, Page):
            pages.append(item)
            assert item.example == quiz.mode.deals[2].table
    assert [app.tr(page.title) for page in pages] == ["Help with counting"]
    assert quiz.ending.extra.command == ("learn", "at-a-glance")


def test_miscounts_that_are_not_in_a_row_bring_no_help(app):
    quiz = play(start(app, "value"), lambda deal: deal.number % 3)
    assert len(quiz.mode.missed_deals) > 3
    assert quiz.ending.extra is None


def test_a_reworded_part_of_the_course_resumes_where_it_was_left(app):
    app.store.add(Place("heaviest-tile", part=3, checksum="of older words"))
    assert start(app, "heaviest-tile").deal.of == 2


def test_the_first_question_is_on_the_second_screen(app):
    quiz = start(app, "tiles")
    quiz.advance()
    assert quiz.phase is Phase.ASKING


def test_quitting_does_not_wipe_out_a_miss(app):
    quiz = play(start(app, "value"), lambda deal: deal.table.hands[1].total < 20, until=7)
    quiz.stop()
    assert state(app, 2) == "started"
    play(start(app, "value"))
    assert state(app, 2) == "try again"


@pytest.mark.parametrize("seed", range(4))
def test_the_course_asks_only_what_it_has_taught_and_starts_small(seed):
    app = new_app(seed)
    app.rules = PRESETS["no-doubles"]
    quiz = Quiz(Lessons(app, app.library.course))
    shares = []
    for item in Simulated(Random(seed), slips=0.3).play(quiz):
        assert item.rules == PRESETS["standard"]
        shares.append(quiz.progress)
        if isinstance(item, Deal) and item.table.contested:
            assert item.steps_offered == quiz.mode.lesson.steps
            assert len(item.verdict.steps) <= item.steps_offered
    sizes = [deal.table.players for deal in quiz.mode.deals if deal.table.contested]
    assert sizes[0] == 2
    assert shares == sorted(shares)


@pytest.mark.parametrize("name", ["doubles", "higher-double", "heaviest-tile"])
def test_a_tie_break_is_found_on_twins_and_then_the_help_fades(app, name):
    twins, _, guided, bare, *_ = flawless().play(start(app, name))
    assert type(twins) is Comparison
    assert twins.stages == 1
    one, other = (
        Deal(twins.rules, table=each.table, questions=()).verdict for each in twins.exhibits
    )
    assert one.winner != other.winner
    assert one.decided_by == guided.verdict.decided_by
    assert other.decided_by == guided.verdict.decided_by
    assert guided.guided is True
    assert guided.attempts[0].hinted is True
    assert bare.guided is False


def test_paging_back_asks_nothing_twice(app):
    quiz = play(start(app, "tiles"), until=2)
    while quiz.can_go_back:
        quiz.back()
    assert len(play(quiz).mode.attempts) == 2


def test_a_lesson_taken_again_has_fresh_answers_only_at_its_random_deals(app, clock):
    play(start(app, "value"))
    clock.wait(9 * 86_400)
    replays = [attempt.replay for attempt in play(start(app, "value")).mode.attempts]
    assert replays == [True, False, True]


def write_lesson(app, name, *hands):
    app.library.own_folder.mkdir(parents=True, exist_ok=True)
    for old in app.library.own_folder.iterdir():
        old.unlink()
    parts = "".join(f'[[part]]\nask = "{hand}"\n' for hand in hands)
    (app.library.own_folder / name).write_text(f'format = 1\ntitle = "Mine"\n{parts}')
    app.library = Library(app.library.own_folder)


def test_a_renumbered_lesson_keeps_its_mark(app):
    write_lesson(app, "01-mine.toml", "01 02")
    play(start(app, "mine"))
    write_lesson(app, "02-mine.toml", "01 02")
    assert state(app, 9) == "done"
    write_lesson(app, "02-other.toml", "01 02")
    assert state(app, 9) == ""


@pytest.mark.parametrize("is_by_an_earlier_release", [False, True])
def test_another_lesson_of_the_same_name_does_not_take_the_mark(app, is_by_an_earlier_release):
    write_lesson(app, "01-quiz.toml", "01 02", "03 04")
    play(start(app, "quiz"))
    if is_by_an_earlier_release:
        second_part = app.library.find("quiz").lesson.parts[1]
        app.store.add(Place("lessons/01-quiz.toml", 1, checksum=second_part.checksum))
        app.store.add(Place("lessons/01-quiz.toml", done=True))
    write_lesson(app, "02-quiz.toml", "01 02", "05 06")
    assert state(app, 9) == ""
    write_lesson(app, "03-quiz.toml", "01 02", "03 04")
    assert state(app, 9) == "done"


@pytest.fixture
def two_quizzes(app):
    """Write two lessons of one name, finish the first, and return their files."""
    folder = app.library.own_folder
    folder.mkdir(parents=True, exist_ok=True)
    files = folder / "01-quiz.toml", folder / "02-quiz.toml"
    for file, hand in zip(files, ("01 02", "03 04"), strict=True):
        file.write_text(f'format = 2\ntitle = "{hand}"\n[[part]]\nask = "{hand}"')
    app.library = Library(folder)
    play(start(app, "9"))
    return files


def states_after_renaming(app):
    app.library = Library(app.library.own_folder)
    return [state(app, number) for number in range(9, len(app.library.listings))]


def test_a_lesson_that_takes_a_deleted_ones_number_does_not_take_its_mark(app, two_quizzes):
    first, second = two_quizzes
    second.replace(first)
    assert states_after_renaming(app) == [""]


def test_marks_follow_lessons_that_swap_numbers(app, two_quizzes):
    first, second = two_quizzes
    finished = first.read_text()
    second.replace(first)
    second.write_text(finished)
    assert states_after_renaming(app) == ["", "done"]
    play(start(app, "9"))
    assert states_after_renaming(app) == ["done", "done"]


def test_an_edit_keeps_the_mark_and_a_copy_does_not_get_it(app, two_quizzes):
    first, second = two_quizzes
    second.write_text(first.read_text())
    assert states_after_renaming(app) == ["done", ""]
    second.unlink()
    first.write_text(first.read_text().replace('ask = "01 02"', 'ask = "05 06"'))
    assert states_after_renaming(app) == ["done"]


@pytest.mark.parametrize(
    ("edited", "resumes"),
    [("02 03 04", "03"), ("05 01 02 03 04", "03"), ("01 02 03 04", "03"), ("02 04", "02")],
)
def test_resuming_an_edited_lesson_skips_nothing(app, edited, resumes):
    def hands(text):
        return [f"{tile} 66" for tile in text.split()]

    write_lesson(app, "mine.toml", *hands("01 02 03 04"))
    play(start(app, "mine"), until=3).stop()
    write_lesson(app, "mine.toml", *hands(edited))
    assert str(start(app, "mine").deal.table) == f"[{resumes[0]}|{resumes[1]}] [6|6]"


def test_a_lesson_of_ones_own_gets_no_extra_deals_unless_it_asks(app):
    write_lesson(app, "mine.toml", "01 02", "01 03")
    assert len(play(start(app, "mine"), lambda deal: deal.number == 2).mode.deals) == 2
    assert state(app, 9) == "try again"


def test_each_documented_tie_asks_both_values_then_the_winner_and_the_step(app):
    course = flawless().finish(Lessons(app, app.library.course)).mode
    ties = [deal for deal in course.deals if (deal.documented or "").startswith("tie")]
    asked = [[(question.kind, question.seat) for question in deal.questions] for deal in ties]
    assert asked == [[("values", 1), ("values", 2), ("winner", 0), ("step", 0)]] * 3


def test_a_wrong_value_at_a_tie_is_corrected_before_the_winner_is_asked(app):
    quiz = play(start(app, "doubles"), until=2)
    quiz.submit(2)
    miss = quiz.submit(3)
    assert quiz.question.kind == "winner"
    said = text_of(feedback.at_once(app.tr, quiz, quiz.deal, miss))
    assert said == "Wrong. Seat 2 counts 6 + 6 = 12, last digit 2, not 3."


@pytest.mark.parametrize(
    ("name", "part", "checksum", "example"),
    [
        ("doubles", 2, "a833e22d", "tie-1"),
        ("higher-double", 2, "62aea925", "tie-2"),
        ("heaviest-tile", 2, "e6fb98cf", "tie-3"),
        ("tiles", 1, "2a673ba2", "hand-1"),
    ],
)
def test_a_place_that_release_3_1_stored_is_kept(app, name, part, checksum, example):
    app.store.add(Place(name, part=part, checksum=checksum))
    assert start(app, name).deal.documented == example


def test_a_reworded_part_of_the_counting_lesson_resumes_too(app):
    app.store.add(Place("at-a-glance", part=3, checksum="of older words"))
    assert start(app, "at-a-glance").deal.table.hands[1].total >= 16


def test_the_first_page_states_the_aim(app):
    (page,) = page_lines(app.tr, start(app, "tiles").item)
    assert "the highest value wins" in text_of(page)


def test_in_line_mode_twins_have_labels_and_values(app):
    looking, _ = page_lines(app.tr, start(app, "table").item)
    text = text_of(looking)
    assert "First table:\n  Seat 1: [2|3] [1|3], 9 pips, worth 9.\n" in text
    assert "Second table:\n  Seat 1: [2|3] [1|5], 11 pips, worth 1.\n" in text


@pytest.mark.parametrize(
    ("command", "rules", "step"),
    [
        (["learn", "at-a-glance"], "standard", 4),
        (["speed", "--level", "tiles"], "standard", 4),
        (["speed", "--level", "hands"], "no-doubles", 2),
        (["speed", "--level", "hands"], "doubles-only", None),
    ],
)
def test_whatever_teaches_dropping_a_ten_says_where_it_is_kept(app, command, rules, step):
    app.rules = PRESETS[rules]
    quiz = Quiz(registry.start(app, command))
    items = flawless().play(quiz) if command[0] == "learn" else [quiz.item]
    text = " ".join(text_of(feedback.note_lines(app.tr, item.notes)) for item in items)
    assert re.findall(r"step (\d),? a tile keeps its ten", text) == ([str(step)] if step else [])
