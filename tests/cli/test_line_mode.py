"""The real command in line mode, mostly through pipes."""

import re
import signal

import pytest

from tests.support import (
    HANDS,
    TABLES,
    Player,
    aduq,
    deals_in,
    grades_in,
    posix_only,
    referee,
    seats_in,
    stats,
)

pytestmark = pytest.mark.usefixtures("home")


def hands_of(table):
    lines = []
    for seat, hand in enumerate(table.split(";"), 1):
        in_brackets = re.sub(r"(\d\|\d)", r"[\1]", hand)
        lines.append(f"Seat {seat}: {in_brackets}")
    return seats_in("\n".join(lines))


@pytest.mark.parametrize(
    ("language", "right", "score", "phrases"),
    [
        ("en", "Correct.", "Score: {0} of {0}", ["[2|5] twice", "House rule"]),
        ("id", "Benar.", "Skor: {0} dari {0}", ["[2|5] dua kali", "Aturan meja"]),
    ],
)
def test_the_whole_course(language, right, score, phrases):
    text = Player("learn", "--all", "--lang", language).play()
    assert score.format(text.count(f"\n{right}")) in text
    assert all(phrase in text for phrase in phrases)
    assert not re.search("Our reading|Tafsiran kami", text)
    assert all(hands_of(table) in deals_in(text) for table, *_ in TABLES)
    assert all("[{}] [{}]".format(*hand.split()) in text for hand, *_ in HANDS)
    assert "\x1b" not in text
    assert len(stats()["lessons_done"]) == 8


def test_each_of_the_nine_examples_is_marked_before_its_deal():
    text = Player("learn", "--all").play()
    marked = re.findall(
        r"^Documented example (\d) of 9: .*\n(Deal \d.*\n(?:Seat .*\n)+)", text, re.M
    )
    documented = [table for table, *_ in (*HANDS, TABLES[1], TABLES[0], *TABLES[2:])]
    assert {int(n): seats_in(deal) for n, deal in marked} == dict(
        enumerate(map(hands_of, documented), 1)
    )
    assert [int(number) for number, _ in marked] == list(range(1, 10))
    assert text.endswith("\nNext: aduq exam\n")
    assert "[5+5] + [5+6] = 10+11 = 21 = 1, or 21-20 = 1" in text
    assert text.count("] + [") == 1
    assert text.count("Score: ") == 1


@pytest.mark.parametrize(("value", "is_full_screen"), [("1", False), ("0", True)])
def test_aduq_plain_chooses_line_mode_on_a_terminal(terminal, value, is_full_screen):
    screen = terminal("drill", ADUQ_PLAIN=value)
    text = screen.wait("Value of seat")
    enter_alternate_screen = b"\x1b[?1049h"
    assert (enter_alternate_screen in screen.raw) == is_full_screen
    assert ("== Drill ==" in text) != is_full_screen


def test_the_course_goes_on_from_where_it_was_left():
    Player("learn", "tiles").play()
    assert deals_in(aduq("learn", typed="0\nquit\n").stdout)[0] == hands_of("4|4 0|2")
    resumed = aduq("learn").stdout
    assert "Going on from where you left" in resumed
    assert "[4|4] [0|2]" not in resumed
    assert re.search(r"tiles .* done\n.*value .* started\n", aduq("learn", "--list").stdout)


def test_a_drill_grades_each_answer_and_lists_the_misses():
    player = Player("drill", "--count", 5)
    text = player.play(lambda kind, right: player.other_seat(right) if kind == "winner" else right)
    grades = grades_in(text)
    assert grades.count("Wrong") == 5
    assert text.count("Your seat ") == 5
    assert text.count("would have won") + text.count("No change of one tile") == 5
    assert f"Score: {len(grades) - 5} of {len(grades)}" in text
    assert sorted(referee(deal)[1] for deal in deals_in(text)) == [1, 2, 3, 4, 5]
    assert not re.search(r"Which seat wins\? \d\n(?!Steps: .*\nWhich step decides)", text)

    def hands(transcript):
        return sorted(sorted(map(sorted, deal.values())) for deal in deals_in(transcript))

    assert hands(Player("drill", "--missed").play()) == hands(text)
    assert "no missed deals" in aduq("drill", "--missed").stdout


def test_a_run_prints_the_seed_that_replays_it():
    first, second = (Player("drill", "--count", 3, "--ask", "step").play() for _ in range(2))
    assert deals_in(first) != deals_in(second)
    seed = re.search(r"Seed: (\d+)", first)[1]
    assert Player("drill", "--count", 3, "--ask", "step", "--seed", seed).play() == first


def test_what_is_not_an_answer_is_asked_again_ungraded():
    typed = ["", "what", "\x1b[2J", "9" * 20_000, "?", "rules", "4\r", "399", "24", "23", "quit"]
    text = aduq("learn", "tiles", typed="\n".join(typed)).stdout
    assert grades_in(text) == ["Correct", "Wrong"]
    assert "Hint: " in text
    assert "The rules of AduQ" in text
    assert "longer than" in text
    assert re.findall(r"No hand has (\d+) pips", text) == ["399", "24"]
    assert r"\x1b[2J" in text
    assert "\x1b" not in text
    assert stats().items() >= {"answers": 2, "correct": 1, "hinted": 1}.items()


def test_a_wrong_value_is_met_with_the_slip_that_it_fits():
    assert (
        "10 is the total; the value is its last digit"
        in aduq("learn", "value", typed="10\n").stdout
    )


@pytest.mark.parametrize(
    ("interrupt", "status"), [(False, 0), pytest.param(True, 130, marks=posix_only)]
)
def test_leaving_before_the_step_still_grades_the_winner(interrupt, status):
    player = Player("drill", "--ask", "winner,step")
    prompts = player.prompts()
    player.say(next(prompts)[1])
    next(prompts)
    if interrupt:
        player.process.send_signal(signal.SIGINT)
        player.process.wait()
    assert player.finish() == status
    assert grades_in(player.text) == ["Correct"]
    assert "Score: 1 of 1" in player.text


def test_practice_finds_a_wrong_rule_and_later_clears_it():
    player = Player("practice", "--seed", 1, "--count", 10)

    def by_total(kind, right):
        totals = {seat: sum(map(sum, hand)) for seat, hand in player.hands.items()}
        highest = max(totals.values())
        leaders = {seat: player.hands[seat] for seat in totals if totals[seat] == highest}
        if kind != "winner":
            return right
        if len(leaders) == 1:
            return min(leaders)
        winner, _ = referee(leaders)
        return winner

    text = player.play(by_total)
    assert "of your picks fit this" in text
    assert "Your rules" in text
    assert "Change one tile" in text
    assert "Is that how" not in text
    assert len(grades_in(text)) == stats()["answers"]
    assert stats()["misconceptions"] == ["highest-total-wins"]
    assert "compare totals instead of values" in aduq("stats").stdout
    assert stats()["beliefs"] == ["You compare totals instead of values."]
    table = ("4|5 0|0", "6|6 5|6")
    assert '"winner": 2' in aduq("judge", "--as-me", "--json", *table).stdout
    assert "You would pick seat 2" in aduq("judge", "--as-me", *table).stdout
    text = Player("practice", "--seed", 2, "--count", 10).play()
    assert "Fixed" in text
    assert "Next: " in text
    assert stats()["misconceptions"] == []
    assert stats()["beliefs"] == []
    assert '"winner": 1' in aduq("judge", "--as-me", "--json", *table).stdout


def test_flash_cards_show_nothing_before_the_reveal():
    ratings = iter("nyy")
    player = Player("drill", "--flash", "--count", 2)
    text = player.play(lambda kind, right: next(ratings) if kind == "rating" else right)
    assert not any("decides" in card.split("to see.")[0] for card in text.split("\nDeal ")[1:])
    assert "you had 2 of 3" in text
    assert stats().items() >= {"answers": 0, "self_rated": 3}.items()


def test_an_exam_is_silent_until_it_is_passed():
    text = Player("exam").play()
    assert "\nPassed.\n" in text
    assert not grades_in(text)
    assert " wins, " not in text
    assert text.index("no hints or feedback") < text.index("\nDeal 1 of at most 40\n")
    assert text.endswith("\nDone for today.\n")
    assert stats().items() >= {"exam_passed": True, "last_exam": "passed", "next": None}.items()


def test_a_failed_exam_explains_each_miss_and_offers_the_preset():
    player = Player("exam", "--seed", 1, "--profile", "Ani")
    no_doubles = ["value", "heaviest-tile", "higher-end"]
    text = player.play(
        lambda kind, right: referee(player.hands, no_doubles)[0] if kind == "winner" else right
    )
    before, report = text.split("\nNot passed yet.\n")
    tables = [deal for deal in deals_in(before) if len(deal) > 1]
    assert report.count("You picked") == sum(
        referee(d)[0] != referee(d, no_doubles)[0] for d in tables
    )
    assert "\naduq rules --use no-doubles --profile Ani\n" in report
    assert "picks fit this: you skip the doubles" in before
    assert report.endswith("\nNext: aduq practice --profile Ani\n")
    assert stats("--profile", "Ani")["next"] == ["practice", "--profile", "Ani"]


def test_an_exam_refuses_help_and_cannot_be_passed_by_leaving():
    text = aduq("exam", typed="?\nrules\n").stdout
    assert "no hints here" in text
    assert "stay closed" in text
    assert "\nThe exam was left unfinished.\n" in text
    assert "passed" not in text.lower()


def test_a_sprint_explains_its_misses_at_the_end():
    player = Player("sprint", "--seconds", 30)
    answers = iter(range(1000))
    text = player.play(lambda _, right: right if next(answers) < 15 else player.other_seat(right))
    before, report = text.split("Time! ")
    misses = grades_in(before).count("Wrong")
    assert " wins, " not in before

    assert report.count("Your seat ") == misses
    assert stats()["sprint_bests"] == {"30": 15 - misses}


def test_home_reaches_the_modes_and_saves_the_language(tmp_path):
    typed = ["x", "Drills", "5", "3", "", "e", "quit", "w", "Anki cards", "", "", "", "t", "b", "r"]
    text = aduq(typed="\n".join(typed)).stdout
    assert "Deal 1 of 5" in text
    assert "Which seat wins?" in text
    assert "Saved as" in text
    assert "Aturan AduQ" in text
    assert len(deals_in(text)[0]) == 3
    assert len(list(tmp_path.glob("aduq-sheet-*.anki.txt"))) == 1
    assert "Aturan" in aduq("rules", LANG="en_US.UTF-8").stdout
    assert "The rules" in aduq("rules", "--lang", "en").stdout


def test_home_reaches_the_referee_the_house_rules_and_the_profiles():
    typed = ["u", "n", "Sari", "h", "written", "j", "0304 1213", "quit", "u", "1", "j", "0304 1213"]
    saris, _, defaults = aduq(typed="\n".join(typed)).stdout.partition("Your choice? 1")
    assert "Profile: Sari" in saris
    assert "Rules: written" in saris
    assert "seats 1 and 2 draw" in saris
    assert "Step 5, higher end, decides: seat 1 wins." in defaults


def test_an_indonesian_rating_is_what_its_label_says():
    typed = "\ntepat\n\nmeleset\nundo\nkeluar"
    assert "2 dari 2" in aduq("drill", "--flash", "--lang", "id", typed=typed).stdout


def test_a_lesson_of_ones_own_in_one_language(tmp_path):
    lesson = (
        'format = 1\ntitle.id = "Halo \\u001b[2J"\n[[part]]\nsay = "<b>{x}\\u202e"\nask = "1|2 3|4"'
    )
    (tmp_path / "my.toml").write_text(lesson)
    text = Player("learn", "my.toml").play()
    assert r"Halo \x1b[2J" in text
    assert r"<b>{x}\u202e" in text
    assert "Score: 1 of 1" in text
