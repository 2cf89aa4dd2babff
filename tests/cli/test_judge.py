"""`aduq judge`, and `aduq referee` in line mode."""

import json
from itertools import combinations

import pytest

from tests.support import aduq, deals_in, referee
from trainer import PRESETS, parse_hand
from trainer.game.tiles import HANDS

pytestmark = pytest.mark.usefixtures("home")


def judged(*arguments, **more):
    return list(map(json.loads, aduq("judge", "--json", *arguments, **more).stdout.splitlines()))


def test_json(home):
    assert judged("4|5 5|5", "-", "0|3 3|3") == [
        {
            "values": [9, None, 9],
            "winner": 1,
            "winners": [1],
            "decided_by": "higher-double",
            "house_rule": False,
            "steps": [
                {"step": "value", "left": [1, 3], "out": []},
                {"step": "double", "left": [1, 3], "out": []},
                {"step": "higher-double", "left": [1], "out": [3]},
            ],
        }
    ]
    assert not home.exists()


def test_a_draw_has_several_winners_and_no_step():
    (verdict,) = judged("03 04", "12 13", "--rules", "written")
    assert verdict["winners"] == [1, 2]
    assert verdict["winner"] is None
    assert verdict["decided_by"] is None


@pytest.mark.parametrize("preset", ["standard", "doubles-only"])
@pytest.mark.parametrize("typed", ["5|5 5|6", "4|5 5|5", "0|3 0|4", "0|4 0|6"])
def test_a_lone_hand_is_counted_against_every_rival(typed, preset):
    hand = parse_hand(typed)
    steps = PRESETS[preset].ids
    rivals = [rival for rival in HANDS if not rival.tiles & hand.tiles]
    beats = sum(referee({1: hand, 2: rival}, steps)[0] == 1 for rival in rivals)
    (found,) = judged(typed, "--rules", preset)
    assert found["beats"] == beats
    assert found["of"] == 325
    assert found["winner"] is None
    assert f"beats {beats} of the 325" in aduq("judge", typed, "--rules", preset).stdout


def test_many_tables_in_one_run():
    deals = [(a, b) for a, b in combinations(HANDS[::5], 2) if not a.tiles & b.tiles]
    verdicts = judged(typed="".join(f"{a};{b}\n" for a, b in deals))
    assert [(v["winner"], len(v["steps"])) for v in verdicts] == [
        referee({1: a, 2: b}) for a, b in deals
    ]


def test_it_goes_on_after_a_bad_line():
    typed = f"\ufeff12 34;56 00\r\n\n71 23\n{'1' * 99_999}\n12 34"
    table, bad_tile, too_long, lone_hand = judged(typed=typed, status=1)
    assert table["winner"] == 2
    assert bad_tile["error"].startswith("Line 3")
    assert too_long["error"].startswith("Line 4")
    assert lone_hand["winner"] is None
    assert "Line 3" in aduq("judge", typed=typed, status=1).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(
    "typed",
    [
        "4|5 5|5\t-\t0|3 3|3\r\n",
        '"4|5 5|5","-","0|3 3|3",,\n,,,,\n',
        "4|5 5|5;-;0|3 3|3;;\n",
        "Seat 1\tSeat 2\tSeat 3\t\n4|5 5|5\t-\t0|3 3|3\t\n",
        "sep=;\nUtara;Timur;Selatan\n4-5 5-5;-;0-3 3-3\n",
        "Deal 3 of 10\nSeat 1: [4|5] [5|5]\nSeat 2: sits out\nSeat 3: [0|3] [3|3]\n",
        "Zoë: [4|5] dan [5|5]; -; Wayan: [0+3] + [3+3]",
    ],
)
def test_tables_as_spreadsheets_and_people_save_them(typed, encoding):
    (verdict,) = judged(typed=typed.encode(encoding))
    verdict.pop("unused", None)
    assert [verdict] == judged("45 55", "-", "03 33")


def test_loose_tiles_as_arguments():
    as_hands = judged("66 12", "34 54")
    assert judged("66", "12", "34", "54") == as_hands
    assert judged("66 12 34 54") == as_hands


def test_our_own_seat_lines_can_be_judged_again():
    sheet = aduq("sheet", "--count", 4).stdout.partition("\f")[0]
    seats = [line for line in sheet.splitlines() if line.startswith("Seat ")]
    winners = [verdict["winner"] for verdict in judged(typed="\n".join(seats))]
    assert winners == [referee(deal)[0] for deal in deals_in(sheet)]


def test_the_referee_takes_a_table_a_line_and_stores_nothing(home):
    typed = "45550333\nZoë\x1b[2J: 12 34; 56 00\n12 12\n"
    done = aduq("referee", typed=typed, status=1)
    assert "Step 3, higher double, decides: seat 1 wins." in done.stdout
    assert "Line 3" in done.stderr
    assert "\x1b" not in done.stdout + done.stderr
    assert not home.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_name_is_not_spoilt_by_its_encoding(encoding):
    typed = "José;2|4;3|3\r\nZoë;1|5;0|6\r\n".encode(encoding)
    assert "seat 1 (José) wins" in aduq("judge", "--one-table", typed=typed).stdout


def test_a_later_line_in_another_encoding_is_refused():
    typed = (b"24 33" + b" " * 994 + b"\n") * 120 + "José: 24 33".encode("cp1252")
    assert "Line 121" in judged(typed=typed, status=1)[-1]["error"]


@pytest.mark.parametrize("flags", [(), ("--one-table",)])
def test_a_bullet_is_no_flag(flags):
    assert "seat 1 (Ani) wins" in aduq("judge", "- Ani 2-4 3-3", "- Cici 1-5 0-6", *flags).stdout


def test_one_table_from_lines_or_arguments():
    typed = "Nama,Kartu\nAni,24 33\nBudi,15 06\n"
    done = aduq("judge", "--one-table", typed=typed)
    assert "seat 1 (Ani) wins" in done.stdout
    assert "Seat 2 (Budi) counts" in done.stdout
    assert "Line 1 was read as a heading" in done.stderr
    assert judged("--one-table", "1. 24 33", "2. 15 06") == judged("24 33", "15 06")
    assert "Seat 2" in judged("--one-table", typed="24 33\n15\n", status=1)[0]["error"]
    assert "Nobody is playing" in judged("--one-table", typed="", status=1)[0]["error"]


def test_a_lower_total_is_shown_as_the_total():
    text = aduq("judge", "16 00", "56 24", "--rules", "value,lower-total").stdout
    assert "a total of 7 beats a total of 17" in text


def test_the_seats_are_echoed_with_their_names():
    lines = aduq("judge", "Ani: 24 33", "Budi: -", "15 06").stdout.splitlines()
    assert lines[:3] == [
        "Seat 1: [2|4] [3|3] (Ani)",
        "Seat 2: sits out (Budi)",
        "Seat 3: [1|5] [0|6]",
    ]


@pytest.mark.parametrize("flags", [(), ("--one-table",)])
def test_json_has_the_notices_that_standard_error_gives(flags):
    done = aduq("judge", "--json", *flags, typed="Seat 1,Seat 2,Bet\n24 33,15 06,5000\n")
    assert json.loads(done.stdout)["unused"] == done.stderr.splitlines()
    assert len(done.stderr.splitlines()) == 2


def test_a_notice_is_in_the_json_of_one_table_only():
    first, second = judged(typed="Seat 1,Seat 2\n24 33,15 06\n00 01,11 12\n")
    assert "unused" in first
    assert "unused" not in second


@pytest.mark.parametrize(
    ("typed", "is_one_table"),
    [
        ("1. Ani 2-4 3-3\n2. Budi 1-5 0-4\n", True),
        ("Name,Hand\nAni,24 33\nBudi,15 06\nthanks\n", False),
        ("1. Ani 2-4 3-3\n2. Budi 1-5 0-4\n3. Cici 7-7 0-0\n", False),
    ],
)
def test_one_table_is_advised_only_if_it_would_read_the_input(typed, is_one_table):
    assert ("judge --one-table" in aduq("judge", typed=typed, status=1).stderr) == is_one_table
    aduq("judge", "--one-table", typed=typed, status=0 if is_one_table else 1)


def test_one_table_is_advised_for_arguments_too():
    assert "--one-table" in aduq("judge", "Name,Hand", "Ani,24 33", "Budi,15 06", status=1).stderr
