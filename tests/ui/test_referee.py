"""The referee, on a real pseudo-terminal."""

from tests.simulation.screens import counted_back
from tests.ui.frames import shown
from trainer.tools.referee.live_table import LiveTable
from trainer.ui.fullscreen.navigator import Navigator

BACKSPACE = "\x7f"
ENTER = "\r"
LEFT = "\x1b[D"


def test_tiles_appear_as_they_are_typed_and_can_be_corrected(terminal, home):
    screen = terminal("referee")
    screen.wait("four digits a seat")
    assert counted_back(screen.press("45"))[1][0] == (4, 5)
    assert " of the 325" in screen.press("55", "rival hands")
    text = screen.press("0333", "Seat 1 wins, at step 3")
    assert counted_back(text).items() >= {1: [(4, 5), (5, 5)], 2: [(0, 3), (3, 3)]}.items()
    screen.press(f"{BACKSPACE * 2}34", "Seat 1 wins, at step 1")
    screen.press(f"{LEFT * 4}46", "Seat 1 wins, at step 2")
    assert counted_back(screen.text)[1] == [(4, 6), (5, 5)]
    assert "not 7" in screen.press("7")
    assert "●" not in screen.press(ENTER, "four digits a seat")
    assert not home.exists()


def test_a_repeated_tile_is_pointed_out_where_it_lies(terminal):
    screen = terminal("referee")
    screen.wait("Esc")
    text = screen.press("4555-5412", "[4|5] is dealt twice, to seats 1 and 3")
    assert "wins" not in text
    marked = [cell for row in screen.screen.buffer.values() for cell in row.values()]
    assert sum(cell.data == "●" and cell.bg == "ffafaf" for cell in marked) == 2 * 9
    screen.press(f"{LEFT * 2}00", "Seat 1 wins")


def test_eight_seats_with_names_that_stay_text(terminal):
    screen = terminal("referee")
    screen.wait("Esc")
    screen.press("n", "Name for seat 1?")
    screen.press(f"Ayu,,,<b>{{x}}{ENTER}", "1 Ayu")
    text = screen.press("04453623053315030256162666130006", "Seat 4 (<b>{x}) wins, at step 1")
    values = [sum(map(sum, hand)) % 10 for _, hand in sorted(counted_back(text).items())]
    assert values == [3, 4, 1, 9, 3, 5, 6, 6]
    assert "↓" not in text
    assert "seats are filled" in screen.press("1")
    assert "6 + 3 = 9" in screen.press("e")
    assert "1 Ayu" in screen.press(ENTER)


def test_a_draw_in_indonesian_from_home(terminal):
    screen = terminal("--rules", "written", "--lang", "id")
    screen.wait("Esc")
    screen.press("j", "empat angka")
    assert "written" in screen.press("03041213", "Pemain 1 dan 2 seri.").split("\n")[0]


def test_a_pasted_table_is_judged(terminal):
    screen = terminal("referee")
    screen.wait("Esc")
    screen.press("\x1b[200~North: 2-4 3-3; South: 1-5 0-6\x1b[201~", "Seat 1 (North) wins")


def test_a_refused_paste_takes_the_last_verdict_away_and_u_brings_it_back(app):
    navigator = Navigator(app, LiveTable())
    navigator.paste("Ani: 2-4 3-3\nBudi: 1-5 0-6")
    assert "wins" in shown(navigator)
    navigator.paste("Ani: 2-4 3-3\nBudi: 7-5 0-6")
    assert "7|5 is not a tile" in shown(navigator)
    assert "wins" not in shown(navigator)
    navigator.press("u")
    assert "wins" in shown(navigator)


def test_a_table_is_typed_with_hyphens_and_brought_back_after_enter(terminal):
    screen = terminal("referee")
    screen.wait("Esc")
    for key in "2-4 3-3; 1-5 0-6":
        screen.child.send(key)
        screen.draw(screen.read(0.02))
    assert "sits out" not in screen.wait("Seat 1 wins, at step 2").split("Enter")[0]
    screen.press(ENTER, "bring the table back")
    screen.press("u", "Seat 1 wins, at step 2")


def test_several_lines_that_the_terminal_does_not_mark_as_a_paste(terminal):
    screen = terminal("referee")
    screen.wait("Esc")
    screen.press(f"- Erni 1-5 0-6{ENTER}- Rina 2-4 3-3{ENTER}", "Seat 2 (Rina) wins")


def test_names_typed_after_the_hands_are_theirs(terminal):
    screen = terminal("referee")
    screen.wait("Esc")
    screen.press("24331506n", "Name for seat 1?")
    screen.press(f"Ani, Budi{ENTER}", "Seat 1 (Ani) wins")
