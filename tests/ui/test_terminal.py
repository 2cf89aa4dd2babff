"""The real command, on a real pseudo-terminal."""

import json
import re
import signal
import sys

import pytest

from tests.simulation.screens import counted_back
from tests.support import COMMAND, aduq, deals_in, referee, seats_in, stats
from trainer import STEPS

ENTER = "\r"
ESC = "\x1b"
RIGHT = "\x1b[C"
EIGHT = ("--players", "8", "--seed", "5", "--count", "2")


def echoes(screen):
    import termios

    cooked = termios.ECHO | termios.ICANON
    _, _, _, local_flags, *_ = termios.tcgetattr(screen.child.child_fd)
    return local_flags & cooked == cooked


def cells_of(screen):
    return [cell for row in screen.screen.buffer.values() for cell in row.values()]


def place_of(label, text):
    """Return the column and the row at which a label first appears, counted from 0."""
    rows = text.split("\n")
    y = next(y for y, row in enumerate(rows) if label in row)
    return rows[y].index(label), y


def dealt(*flags):
    return deals_in(aduq("sheet", *flags).stdout)


def test_a_first_run_through_lesson_one(terminal):
    screen = terminal()
    screen.wait("Teach me")
    screen.press(ENTER, "In AduQ each")
    for _ in range(2):
        text = screen.press(RIGHT, "Value of seat 1?")
        screen.press(str(sum(map(sum, counted_back(text)[1])) % 10), "Correct.")
    screen.press(RIGHT, "is a double")
    screen.press(" ", "worth the same")
    assert "Score: 2 of 2" in screen.press(ESC, "Next: The value of a hand")
    screen.press(ESC, "Lessons")
    screen.child.send(ESC)
    assert screen.finish() == 0
    assert stats()["lessons_done"] == ["tiles"]


@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize("players", [2, 8])
def test_after_a_wrong_pick_the_hands_that_matter_count_back(terminal, language, players):
    flags = ("--players", players, "--seed", 1, "--count", len(STEPS))
    screen = terminal("drill", *flags, "--ask", "winner", "--lang", language)
    steps = []
    screen.wait("Esc")
    for hands in dealt(*flags):
        winner, step = referee(hands)
        pick = max(seat for seat in hands if seat != winner)
        text = screen.press(str(pick), "►")
        assert counted_back(text).items() >= {s: hands[s] for s in (winner, pick)}.items(), text
        assert "↓" not in text
        steps.append(step)
        screen.press(RIGHT, lambda text: "►" not in text)
    assert sorted(steps) == [1, 2, 3, 4, 5]


def test_eight_seats_show_the_deal_through_resizes(terminal):
    hands = dealt(*EIGHT)[0]
    screen = terminal("drill", *EIGHT)
    assert counted_back(screen.wait("Value of seat 1?")) == hands
    pip_colours = {(cell.fg, cell.bg) for cell in cells_of(screen) if cell.data == "●"}
    assert pip_colours == {("d70000", "ffffff")}
    screen.press("0", "Value of seat 2?")
    screen.press(RIGHT * 2, "1_")
    screen.resize(40, 12)
    small = screen.wait("Value of seat 2? 1_")
    for seat, hand in hands.items():
        tiles = " ".join(f"[{low}|{high}]" for low, high in hand)
        assert f"{seat} {tiles}" in small
    screen.resize(30, 8)
    screen.wait("too small")
    screen.resize(120, 40)
    large = screen.wait("Value of seat 2? 1_")
    assert counted_back(large) == hands
    assert "╭" in large
    assert "●" not in screen.press("v")


def test_seats_are_picked_by_mouse_and_by_arrows(terminal):
    screen = terminal("drill", *EIGHT, "--ask", "winner")
    x, y = place_of("Seat 6", screen.wait("Which seat wins?"))
    screen.click(79, y + 3, "Which seat wins?")  # Beside the last seat, not on it.
    assert re.search(r"Seat 6 .*← you", screen.click(x + 2, y + 3, "← you"))
    screen.press(RIGHT, "Deal 2")
    screen.press(RIGHT * 3, "► Seat 3")
    assert re.search(r"Seat 3 .*(← you|wins)", screen.press(ENTER, " wins, "))


def test_backspace_takes_answers_back_and_a_deal_that_is_left_stores_nothing(terminal):
    screen = terminal("drill", *EIGHT)
    screen.wait("Value of seat 1?")
    screen.press("345", "Value of seat 4?")
    text = screen.press("\x7f\x7f", "Value of seat 2?")
    assert re.findall(r"Seat \d = (.)", text) == ["3", "_"]
    screen.child.send(ESC)
    assert screen.finish() == 0
    assert stats()["answers"] == 0


def test_a_click_in_urxvt_answers(terminal):
    screen = terminal("drill", *EIGHT, "--ask", "winner")
    x, y = place_of("Seat 6", screen.wait("Which seat wins?"))
    place = f"{x + 3};{y + 4}M"
    assert re.search(r"Seat 6 .*← you", screen.press(f"\x1b[32;{place}\x1b[35;{place}", "← you"))


def test_a_key_struck_twice_and_a_key_before_the_first_frame_answer_nothing(terminal):
    screen = terminal("drill", "--ask", "winner", "--players", "2", "--seed", "5")
    screen.child.send("1")
    screen.wait("Which seat wins?")
    assert "✓ Last deal" in screen.press("22", "Deal 2")
    screen.press("?", "Hint: ")
    assert stats()["answers"] == 1


def test_in_speed_training_only_a_key_that_follows_the_paint_answers(terminal):
    screen = terminal("speed", "--count", "9")
    screen.child.send("00")  # Before there is anything to see.
    screen.wait("Enter start")
    right = screen.press(RIGHT, "Deal 1").count("●") % 10
    assert "Value of the tile?" in screen.press(f"{right}00", "Deal 2")


def test_only_a_plain_click_answers_and_hovering_draws_nothing(terminal):
    screen = terminal("drill", *EIGHT, "--ask", "winner")
    label_x, label_y = place_of("Seat 1", screen.wait("Which seat wins?"))
    x = label_x + 2
    y = label_y + 4
    drawn = len(screen.raw)
    hover = "".join(f"{ESC}[<35;{x + n};{y}M" for n in range(40))
    drag = f"{ESC}[<0;{x};{y}M{ESC}[<32;{x + 3};{y}M{ESC}[<0;{x + 3};{y}m"
    screen.child.send(f"{hover}{drag}{ESC}[<16;{x};{y}M{ESC}[<16;{x};{y}m{ESC}[M0!!")
    assert not screen.read(0.3)
    assert len(screen.raw) == drawn
    screen.press("?", "Hint: ")
    assert stats()["answers"] == 0


def test_the_mouse_can_be_turned_off(terminal):
    for screen in (terminal("--no-mouse"), terminal(ADUQ_NO_MOUSE="1")):
        screen.wait("Esc")
        assert b"\x1b[?1000h" not in screen.raw


def test_no_other_sequence_is_taken_for_esc(terminal):
    screen = terminal("drill", *EIGHT)
    screen.wait("Value of seat 1?")
    screen.press(f"{ESC}b{ESC}[1;3D{ESC}{ESC}[D{ESC}[27;5;13~{ESC}Os", "Value of seat 2?")
    assert "Seat 1 = 3" in screen.press(RIGHT, "0_")


def test_ctrl_z_suspends_and_ctrl_l_redraws(terminal):
    screen = terminal("--norc", "-i", command=["bash"], PS1="ready$ ")
    screen.wait("ready$")
    before = screen.press(f"{sys.executable} -m trainer drill{ENTER}", "Value of seat")
    screen.press("\x1a", "Stopped")
    assert screen.press(f"fg{ENTER}", "Value of seat") == screen.wait(before)
    screen.screen.reset()
    assert screen.press("\x0c", "Value of seat") == before


def test_ctrl_z_suspends_line_mode_too(terminal):
    screen = terminal("--norc", "-i", command=["bash"], PS1="ready$ ")
    screen.wait("ready$")
    screen.press(f"{sys.executable} -m trainer drill --plain{ENTER}", "Value of seat")
    screen.press("\x1a", "Stopped")
    screen.press(f"fg{ENTER}", lambda text: "Value of seat" in text.partition("$ fg")[2])
    screen.press(f"23{ENTER}", "Wrong.")


def test_both_interfaces_give_the_same_grades(terminal, home):
    flags = ("--players", "2", "--seed", "3", "--count", "3")
    answers = [
        [str(sum(map(sum, hands[min(hands)]))), "4", str(min(hands)), "3"]
        for hands in dealt(*flags)
    ]
    lines = "\n".join(answer for typed in answers for answer in typed)
    piped = aduq("drill", *flags, typed=lines, ADUQ_HOME=str(home / "piped"))
    screen = terminal("drill", *flags)
    for number, typed in enumerate(answers, 1):
        screen.wait(f"Deal {number}")
        for answer in typed:
            screen.press(answer)
        screen.wait(" wins, ")
        screen.send(RIGHT)
    assert re.search(r"Score: .*", piped.stdout)[0] in screen.wait("Summary")
    assert stats() == json.loads(aduq("stats", "--json", ADUQ_HOME=str(home / "piped")).stdout)
    assert stats()["answers"] == 12
    assert 0 < stats()["correct"] < 12


def assert_restored(screen):
    assert screen.raw.rfind(b"\x1b[?1049l") > screen.raw.rfind(b"\x1b[?1049h") >= 0
    assert screen.raw.rfind(b"\x1b[?1000l") > screen.raw.rfind(b"\x1b[?1000h") >= 0
    assert not screen.screen.cursor.hidden
    assert echoes(screen)


@pytest.mark.parametrize(
    ("ending", "status"),
    [
        (ESC, 0),
        ("\x03", 130),
        ("\x04", 0),
        ("SIGTERM", 143),
        ("SIGHUP", 129),
        ("SIGINT", 130),
    ],
)
def test_the_terminal_is_restored(terminal, ending, status):
    screen = terminal("drill", *EIGHT, "--ask", "winner")
    screen.wait("Which seat wins?")
    screen.press("5")
    if ending == ESC:
        screen.press(ESC, "Summary")
    if ending.startswith("SIG"):
        screen.child.kill(signal.Signals[ending])
    else:
        screen.child.send(ending)
    assert screen.finish() == status
    assert_restored(screen)
    assert b"Score: " in screen.raw.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.parametrize(
    "broken", ["runs.quiz.Quiz.add_to_draft", "ui.fullscreen.answered.AnsweredDeal.body"]
)
def test_the_terminal_is_restored_after_an_exception(terminal, broken):
    code = (
        "import trainer.ui.fullscreen.quiz_screen, trainer.__main__;"
        f"trainer.{broken} = lambda *_: 1 / 0; trainer.__main__.main()"
    )
    drill = "drill", "--ask", "step", "--seed", "1"
    screen = terminal(*drill, command=[sys.executable, "-c", code])
    screen.wait("Which step")
    screen.send("1")  # The first deal is a tie.
    assert screen.finish() == 1
    assert_restored(screen)
    assert b"ZeroDivisionError" in screen.raw.rpartition(b"\x1b[?1049l")[2]


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_it_ends_when_its_terminal_is_closed(terminal, flags):
    screen = terminal("drill", *EIGHT, "--ask", "winner", *flags)
    screen.wait("Which seat wins?")
    screen.press(f"5{ENTER}", lambda text: re.search("Wrong|Deal 2", text))
    screen.child.ptyproc.fileobj.close()
    screen.child.ptyproc.wait()
    assert stats()["answers"] == 1


@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGHUP", 129)])
def test_line_mode_ends_cleanly_on_a_signal(terminal, name, status):
    screen = terminal("drill", "--plain")
    screen.wait("Value of seat")
    screen.child.kill(signal.Signals[name])
    assert screen.finish() == status
    assert "Score: 0 of 0" in screen.text
    assert echoes(screen)


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_a_signal_that_was_ignored_at_the_start_stays_ignored(terminal, flags):
    ignoring = ["sh", "-c", 'trap "" HUP INT; exec "$@"', "sh", *COMMAND]
    screen = terminal("drill", *EIGHT, *flags, command=ignoring)
    screen.wait("Value of seat 1?")
    screen.child.kill(signal.SIGHUP)
    screen.child.kill(signal.SIGINT)
    screen.press(f"5{ENTER}", "Value of seat 2?")
    screen.child.kill(signal.SIGTERM)
    assert screen.finish() == 143


def test_no_color_and_ascii(terminal):
    screen = terminal("drill", *EIGHT, NO_COLOR="1", PYTHONIOENCODING="ascii")
    text = screen.wait("Value of seat 1?")
    assert screen.raw.isascii()
    cards = "".join(row for row in text.split("\n") if "|" in row)
    assert cards.count("o") == sum(sum(map(sum, hand)) for hand in dealt(*EIGHT)[0].values())
    assert {(cell.fg, cell.bg) for cell in cells_of(screen)} == {("default", "default")}


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_a_sprint_counts_down_with_no_key_pressed(terminal, flags):
    screen = terminal("sprint", "--seconds", "2", *flags)
    screen.wait("Name as many")
    screen.press(ENTER, " s left")
    assert "You made 0 points" in screen.wait("Time!")


def test_a_drill_in_line_mode_has_editing_completion_and_colour(terminal):
    screen = terminal(
        "drill", "--plain", "--players", "2", "--count", "1", "--decided-by", "heaviest-tile"
    )
    hands = seats_in(screen.wait("Value of seat"))
    for seat, hand in hands.items():
        screen.wait(f"Value of seat {seat}?")
        screen.press(f"x\x7f{sum(map(sum, hand)) % 10}{ENTER}")
    screen.wait("Which seat wins?")
    winner, _ = referee(hands)
    screen.press(f"seat {winner}{ENTER}", "Which step decides?")
    screen.press("hea\t", "decides? heaviest tile")
    screen.press(ENTER, "Score: 4 of 4")
    assert screen.finish() == 0
    assert b"\x1b[?1049h" not in screen.raw
    assert re.search(rb"\x1b\[[\d;]*38;5;[\d;]*mCorrect", screen.raw)


@pytest.mark.parametrize(("key", "status"), [("\x03", 130), ("\x04", 0)])
def test_line_mode_ends_with_the_score_so_far(terminal, key, status):
    screen = terminal("drill", "--plain")
    screen.wait("Value of seat")
    screen.press(f"23{ENTER}", "Wrong.")
    screen.press(key, "Score: 0 of 1")
    assert screen.finish() == status


def test_a_dumb_terminal_gets_no_escape_codes(terminal):
    screen = terminal("drill", TERM="dumb")
    screen.wait("Value of seat")
    screen.press(f"quit{ENTER}", "Score")
    assert screen.finish() == 0
    assert b"\x1b" not in screen.raw
