"""Other rules than the standard ones, from the command line."""

import json

import pytest

from tests.support import Player, aduq, deals_in, grades_in, referee, seats_in, stats
from trainer import PRESETS

pytestmark = pytest.mark.usefixtures("home")

OURS = ["value", "heaviest-tile", "double", "higher-double", "higher-end"]


def winner(*flags):
    return json.loads(aduq("judge", "--json", "33 02", "35 00", *flags).stdout)["winner"]


def test_the_presets_are_listed():
    lines = aduq("rules", "--list").stdout.splitlines()
    names = [line.split(":")[0] for line in lines]
    assert names == list(PRESETS)


@pytest.mark.parametrize("preset", list(PRESETS)[1:])
def test_choosing_shows_a_deal_that_differs(preset):
    hands = seats_in(aduq("rules", "--use", preset).stdout)
    assert referee(hands)[0] != referee(hands, PRESETS[preset].ids)[0]
    for command in ("rules", "stats", "drill", "exam", "sprint", "referee", "sheet", "practice"):
        assert f": {preset}" in aduq(command).stdout


def test_a_choice_survives_its_file_and_a_flag_comes_before_it(tmp_path):
    path = tmp_path / "ours.toml"
    path.write_text(f'format = 1\ntitle = "Our table"\nsteps = {OURS}')
    assert winner() == 1
    assert winner("--rules", path) == 2
    aduq("rules", "--use", path)
    path.unlink()
    assert winner() == 2
    assert winner("--rules", "standard") == 1
    assert "Rules in use: Our table." in aduq("rules").stdout


@pytest.mark.parametrize("word", ["0", "draw", "seri"])
def test_a_draw_is_an_answer(word):
    flags = ("--rules", "written", "--decided-by", "draw", "--ask", "winner,step", "--count", 1)
    assert grades_in(aduq("drill", *flags, typed=word).stdout) == ["Correct"]


def test_a_steps_number_is_its_place_in_the_rules():
    steps = PRESETS["no-doubles"].ids
    text = Player("drill", "--rules", "no-doubles", "--count", 3, steps=steps).play()
    assert "Wrong" not in grades_in(text)
    assert sorted(referee(deal, steps)[1] for deal in deals_in(text)) == [1, 2, 3]


def test_the_course_keeps_the_standard_rules_and_history_keeps_its_grades():
    aduq("rules", "--use", "no-doubles")
    text = Player("learn", "doubles").play()
    assert "Wrong" not in grades_in(text)
    assert "teaches its own rules" in text
    aduq("rules", "--use", "written")
    assert stats()["answers"] == len(grades_in(text))
    assert stats()["correct"] == len(grades_in(text))


def test_finding_ends_with_an_offer_that_can_be_taken(home):
    text = Player("rules", "--find", "--seed", 1, steps=OURS).play()
    assert "fit no preset, but they fit these rules" in text
    assert "no problems" in aduq("check", home / "our-table-1.toml").stdout
    assert winner() == 2
    assert stats()["answers"] == 0
