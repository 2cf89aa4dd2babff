"""Home, a summary, the progress page and the JSON tell one story, whatever the history."""

import re
from random import Random

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from tests.simulation.learners import FakeClock, Simulated, flawless, new_app
from tests.simulation.readers import Reader
from tests.simulation.rules_of_thumb import NAMED, RIGHT
from tests.support import text_of
from trainer.game.skills import skill_name
from trainer.language.translator import Translator
from trainer.runs import registry
from trainer.ui.home import home, lesson_entries, progress_in_words, progress_rows
from trainer.views import summary
from trainer.views.stats import stats_in_words, stats_page
from trainer.views.stats_json import stats_json

DAY = 86_400
DRAWING = re.compile("[\u2500-\u27bf]")
BARS = {"learning": "███░░░░░░", "steady": "██████░░░", "mastered": "█████████"}

COMMANDS = [
    ("learn",),
    ("learn", "doubles"),
    ("practice",),
    ("exam",),
    ("drill",),
    ("speed", "--level", "tiles"),
]
LEARNERS = [(RIGHT, 0), (RIGHT, 1 / 8), (RIGHT, 1 / 2), (NAMED["doubles-ignored"], 0)]
RUNS = st.tuples(st.sampled_from(COMMANDS), st.sampled_from(LEARNERS), st.integers(0, 3))


def assert_skills_agree(app, page, stats):
    for skill, standing in stats["skills"].items():
        name = app.tr(skill_name(skill, app.rules))
        (row,) = (line for line in page.splitlines() if line.startswith(f"{name}  "))
        word = next((level for level in BARS if level in row), None)
        assert word in (standing["level"], None)
        bar = BARS["steady"] if "passed" in row else BARS.get(word, "")
        assert "".join(re.findall("[█░]", row)) == bar
        assert ("due" in row) == (skill in stats["due"])


@given(st.lists(RUNS, min_size=1, max_size=4), st.integers(0, 99))
@example([(("learn",), LEARNERS[2], 0), (("exam",), LEARNERS[0], 0)], 0)
@example([(("exam",), LEARNERS[0], 2), (("exam",), LEARNERS[3], 1)], 0)
@settings(max_examples=15)
def test_home_the_summary_the_page_and_the_json_agree(runs, seed):
    clock = FakeClock()
    app = new_app(seed, clock)
    for command, (rule, miscounts), days in runs:
        clock.wait(days * DAY)
        learner = Simulated(Random(seed), rule, miscounts=miscounts)
        mode = registry.start(app, command)
        quiz = Reader(Random(seed)).finish(mode, clock) if mode.timed else learner.finish(mode)
        stats = stats_json(app)
        offered = home(app)
        page = text_of(stats_page(app, 78))
        first_screen = " ".join(page.splitlines()[:21])
        step = quiz.ending.step
        assert stats["next"] == (list(step.command) if step else None)
        following = app.tr(step.label if step else app.done_for_today)
        assert following in first_screen
        first_offer = offered.ways[0].label
        if first_offer != "Teach me":
            assert following in (first_offer if step else offered.headline)
        assert offered.headline in first_screen
        assert f"{stats['correct']} of {stats['answers']} answers" in first_screen
        has_passed = stats["last_exam"] == "passed"
        assert offered.has_passed == has_passed
        assert ("Exam passed" in first_screen) == has_passed
        if stats["beliefs"]:
            assert "Still to fix" in first_screen
        assert_skills_agree(app, page, stats)
        if command == ("exam",):
            assert has_passed == ("Passed." in text_of(summary.outcome(app.tr, quiz)))
        if command == ("exam",) and has_passed:
            assert not re.search("lessons|learning|Missed lately|Still to fix", page)
            assert {entry.state for entry in lesson_entries(app)[:8]} <= {"done", "not needed"}


@pytest.fixture
def veteran(app, clock):
    """Someone who has passed, played every level twice, and then picked up a mistake."""
    flawless().finish(registry.start(app, ["exam"]))
    for level in ["tiles", "hands", "2", "4", "8"] * 2:
        clock.wait(DAY)
        Reader(Random(0)).finish(registry.start(app, ["speed", "--level", level]), clock)
    Simulated(Random(0), NAMED["doubles-ignored"]).finish(registry.start(app, ["practice"]))
    return app


@pytest.mark.parametrize("language", ["en", "id"])
def test_line_mode_draws_nothing(veteran, language):
    veteran.tr = Translator(language)
    lines = stats_in_words(veteran) + progress_in_words(veteran, home(veteran))
    assert DRAWING.search(text_of(stats_page(veteran, 78)))
    assert not DRAWING.search(text_of(lines))


def test_the_page_is_short_in_a_small_window_and_wide_in_a_large_one(veteran):
    assert len(stats_page(veteran, 38)) < 70
    assert max(map(len, text_of(stats_page(veteran, 150)).splitlines())) > 120


def test_home_labels_its_two_ladders(veteran):
    path, ladder = progress_rows(veteran, home(veteran), 75)
    assert text_of(path[:1]) == "Your path"
    assert text_of(ladder[:1]) == "Speed"


def test_one_day_makes_no_chart(app, clock):
    flawless().finish(registry.start(app, ["drill"]))
    assert "last 14 days" not in text_of(stats_page(app, 78))
    clock.wait(DAY)
    flawless().finish(registry.start(app, ["drill"]))
    assert "last 14 days" in text_of(stats_page(app, 78))


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize("cells", [78, 118])
def test_long_remarks_do_not_cost_the_page_its_bars(language, cells):
    clock = FakeClock()
    app = new_app(0, clock)
    flawless().finish(registry.start(app, ("exam",)))
    Simulated(Random(0), RIGHT, miscounts=1 / 8).finish(registry.start(app, ("drill",)))
    clock.wait(60 * DAY)
    app.tr = Translator(language)
    lines = text_of(stats_page(app, cells)).splitlines()
    assert sum("█" in line for line in lines) >= 8
    assert max(map(len, lines)) <= cells
