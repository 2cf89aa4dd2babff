"""The real command, on a real pseudo-terminal."""

import json
import re
import signal
import sys
import termios

import pytest

from benchmarks.terminal import ENTER, ESC, RIGHT
from tests.support import aduq, deals_in, referee, seats_in, stats

EIGHT = ("--players", "8", "--seed", "5", "--count", "2")


def counted_back(text):
    """The hands on a screen, from their pips alone."""
    rows, hands = text.split("\n"), {}
    for y, row in enumerate(rows):
        for label in re.finditer(r"(?:► )?Seat (\d)", row):
            halves = [
                sum(line[x : x + 7].count("●") for line in rows[top : top + 3])
                for x in (label.start(), label.start() + 8)
                for top in (y + 2, y + 6)
            ]
            if any(halves):
                hands[int(label[1])] = [tuple(sorted(halves[:2])), tuple(sorted(halves[2:]))]
    return hands


def dealt(*flags):
    return deals_in(aduq("sheet", *flags).stdout)


def test_a_first_run_through_lesson_one(terminal):
    screen = terminal()
    screen.wait("Start the course")
    text = screen.press(ENTER, "played with dominoes")
    while "Summary" not in text:
        if "Value of seat 1?" in text:
            value = sum(map(sum, counted_back(text)[1])) % 10
            screen.press(str(value), "Correct.")
        text = screen.press(" ")
    assert "Score: 3 of 3" in text
    screen.press(ENTER, "A value is a single digit")
    screen.press(ESC, "Continue: The value of a hand")
    screen.child.send(ESC)
    assert screen.finish() == 0
    assert stats()["lessons_done"] == ["tiles"]


def test_eight_seats_show_the_deal_through_resizes(terminal):
    hands = dealt(*EIGHT)[0]
    screen = terminal("drill", *EIGHT)
    assert counted_back(screen.wait("Value of seat 1?")) == hands
    pips = {
        (c.fg, c.bg) for row in screen.screen.buffer.values() for c in row.values() if c.data == "●"
    }
    assert pips == {("d70000", "ffffff")}
    screen.press("0", "Value of seat 2?")
    screen.press("1", "1_")
    screen.resize(40, 12)
    small = screen.wait("Value of seat 2? 1_")
    assert all(f"{n} [{a}|{b}] [{c}|{d}]" in small for n, ((a, b), (c, d)) in hands.items())
    screen.resize(30, 8)
    screen.wait("too small")
    screen.resize(120, 40)
    large = screen.wait("Value of seat 2? 1_")
    assert counted_back(large) == hands
    assert large.index("Drill") > 15
    assert "●" not in screen.press("v")


def test_seats_are_picked_by_mouse_and_by_arrows(terminal):
    screen = terminal("drill", *EIGHT, "--ask", "winner")
    rows = screen.wait("Which seat wins?").split("\n")
    y = next(y for y, row in enumerate(rows) if "Seat 6" in row)
    screen.click(79, y + 3, "Which seat wins?")  # Beside the last seat, not on it.
    assert re.search(r"Seat 6 .*← you", screen.click(rows[y].index("Seat 6") + 2, y + 3, "← you"))
    screen.press(RIGHT, "Deal 2")
    screen.press(RIGHT * 3, "► Seat 3")
    assert re.search(r"Seat 3 .*← you", screen.press(ENTER, "← you"))


def test_both_interfaces_give_the_same_grades(terminal, home):
    flags = ("--players", "2", "--seed", "3", "--count", "3")
    answers = [["13", "4", str(min(hands)), "2"] for hands in dealt(*flags)]
    piped = aduq("drill", *flags, typed="\n".join(sum(answers, [])), ADUQ_HOME=str(home / "piped"))  # noqa: RUF017
    screen = terminal("drill", *flags)
    for number, typed in enumerate(answers, 1):
        screen.wait(f"Deal {number}")
        screen.press(ENTER.join(typed), "decides:")
        screen.press(RIGHT)
    assert re.search(r"Score: .*", piped.stdout)[0] in screen.wait("Summary")
    assert stats() == json.loads(aduq("stats", "--json", ADUQ_HOME=str(home / "piped")).stdout)
    assert 0 < stats()["correct"] < stats()["answers"] == 12


def assert_restored(screen):
    assert screen.raw.rfind(b"\x1b[?1049l") > screen.raw.rfind(b"\x1b[?1049h") >= 0
    assert screen.raw.rfind(b"\x1b[?1000l") > screen.raw.rfind(b"\x1b[?1000h") >= 0
    assert not screen.screen.cursor.hidden
    cooked = termios.ECHO | termios.ICANON
    assert termios.tcgetattr(screen.child.child_fd)[3] & cooked == cooked


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        (ESC, 0),
        ("\x03", 130),
        ("\x04", 0),
        (signal.SIGTERM, 143),
        (signal.SIGHUP, 129),
        (signal.SIGINT, 130),
    ],
)
def test_the_terminal_is_restored(terminal, ending, status):
    screen = terminal("drill")
    screen.wait("Value of seat")
    screen.press("5")
    if ending == ESC:
        screen.press(ESC, "Summary")
    screen.child.send(ending) if isinstance(ending, str) else screen.child.kill(ending)
    assert screen.finish() == status
    assert_restored(screen)
    assert b"Score: " in screen.raw.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.parametrize("broken", ["session.quiz.Quiz.submit", "views.scenes.review"])
def test_the_terminal_is_restored_after_an_exception(terminal, broken):
    code = (
        "import trainer.ui.navigator, trainer.__main__;"
        f"trainer.{broken} = lambda *_: 1 / 0; trainer.__main__.main()"
    )
    screen = terminal("drill", "--ask", "step", command=[sys.executable, "-c", code])
    screen.wait("Which step")
    screen.child.send("1")
    assert screen.finish() == 1
    assert_restored(screen)
    assert b"ZeroDivisionError" in screen.raw.rpartition(b"\x1b[?1049l")[2]


def test_it_ends_when_its_terminal_is_closed(terminal):
    screen = terminal("drill")
    screen.wait("Value of seat")
    screen.press("5")
    screen.child.ptyproc.fileobj.close()
    screen.child.ptyproc.wait()
    assert stats()["answers"] == 1


def test_line_mode_restores_the_terminal_after_sigterm(terminal):
    screen = terminal("drill", "--plain")
    screen.wait("Value of seat")
    screen.child.kill(signal.SIGTERM)
    assert screen.finish() == 143
    assert "Score: 0 of 0" in screen.text
    assert termios.tcgetattr(screen.child.child_fd)[3] & termios.ECHO


def test_no_color_and_ascii(terminal):
    screen = terminal("drill", *EIGHT, NO_COLOR="1", PYTHONIOENCODING="ascii")
    text = screen.wait("Value of seat 1?")
    assert screen.raw.isascii()
    assert counted_back(text.replace("o", "●").replace(">", "►")) == dealt(*EIGHT)[0]
    cells = [cell for row in screen.screen.buffer.values() for cell in row.values()]
    assert {(cell.fg, cell.bg) for cell in cells} == {("default", "default")}


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_a_sprint_counts_down_with_no_key_pressed(terminal, flags):
    screen = terminal("sprint", "--seconds", "2", *flags)
    screen.wait("1 s left")
    assert "Score: 0 of 0" in screen.wait("Time!")


def test_a_drill_in_line_mode_has_editing_completion_and_colour(terminal):
    screen = terminal(
        "drill", "--plain", "--players", "2", "--count", "1", "--decided-by", "heaviest-tile"
    )
    hands = seats_in(screen.wait("Value of seat"))
    for seat, hand in hands.items():
        screen.wait(f"Value of seat {seat}?")
        screen.press(f"x\x7f{sum(map(sum, hand)) % 10}{ENTER}")
    screen.wait("Which seat wins?")
    screen.press(f"seat {referee(hands)[0]}{ENTER}", "Which step decides?")
    screen.press("hea\t", "decides? heaviest tile")
    screen.press(ENTER, "Score: 4 of 4")
    assert screen.finish() == 0
    assert b"\x1b[?1049h" not in screen.raw
    assert re.search(rb"\x1b\[[\d;]*38;5;[\d;]*mCorrect", screen.raw)


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)])
def test_line_mode_ends_with_the_score_so_far(terminal, key, status):
    screen = terminal("drill", "--plain")
    screen.wait("Value of seat")
    screen.press(f"33{ENTER}", "Wrong.")
    screen.press(key, "Score: 0 of 1")
    assert screen.finish() == status


def test_a_dumb_terminal_gets_no_escape_codes(terminal):
    screen = terminal("drill", TERM="dumb")
    screen.wait("Value of seat")
    screen.press(f"quit{ENTER}", "Score")
    assert screen.finish() == 0
    assert b"\x1b" not in screen.raw
