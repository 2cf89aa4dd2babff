import csv
import re
import shlex
from html import unescape
from itertools import zip_longest

import pytest

from tests.support import FIXTURES, Player, aduq, deals_in, referee
from trainer import PRESETS, STEPS

FLAGS = ("--seed", 7, "--count", 12)


def verdicts(key):
    found = re.findall(r"Step (\d), [a-z ]+, decides: seat (\d) wins", key)
    return [(int(seat), int(step)) for step, seat in found]


def drawn(html):
    """The hands in some HTML, counted from the dots."""
    hands = {}
    for seat, cards in re.findall(r"Seat (\d)<br>(<svg.*?)</div>", html):
        first, second, *_ = cards.split("</svg>")
        hands[int(seat)] = [drawn_tile(first), drawn_tile(second)]
    return hands


def drawn_tile(svg):
    """How many dots are above a tile's middle, and how many below."""
    middle = 34
    heights = [int(height) for height in re.findall(r"M\d+ (\d+)h0", svg)]
    above = sum(height < middle for height in heights)
    below = sum(height > middle for height in heights)
    return above, below


@pytest.fixture
def drilled(home):
    return deals_in(Player("drill", *FLAGS, "--ask", "winner").play())


def test_text_has_the_drills_deals_and_a_key_apart(drilled):
    questions, key = aduq("sheet", *FLAGS).stdout.split("\f")
    assert deals_in(questions) == drilled
    assert not verdicts(questions)
    assert verdicts(key) == list(map(referee, drilled))
    totals = [sum(map(sum, hand)) for deal in drilled for hand in deal.values()]
    assert list(map(int, re.findall(r"counts \d+ \+ \d+ = (\d+)", key))) == totals


def test_html_draws_the_drills_deals_and_needs_no_other_file(drilled):
    page = aduq("sheet", *FLAGS, "--format", "html").stdout
    questions, key = page.split('<div id="key">')
    assert [drawn(section) for section in questions.split("<section>")[1:]] == drilled
    assert verdicts(unescape(key)) == list(map(referee, drilled))
    assert not re.search(r"src=|href=|url\(|<script", page)


def test_anki_ids_are_as_released_in_english_and_apart_in_indonesian(tmp_path):
    lesson = tmp_path / "one.toml"
    lesson.write_text('format = 2\ntitle = "One"\n[[part]]\nask = ["3|3 2|4", "1|5 0|6"]')
    sheets = (aduq("sheet", lesson, "--format=anki", "--lang", each) for each in ("en", "id"))
    ids = [sheet.stdout.splitlines()[-1].split("\t")[0] for sheet in sheets]
    assert ids == ["aduq-0615-2433", "aduq-0615-2433-id"]


@pytest.mark.parametrize(("name", "warns"), [("a.TXT", False), ("a.tsv", False), ("a.apkg", True)])
def test_a_name_that_anki_will_not_import_gets_a_warning(tmp_path, name, warns):
    said = aduq("sheet", "--format", "anki", "-o", tmp_path / name).stderr
    assert (".txt, .csv, .tsv" in said) == warns
    assert (tmp_path / name).exists()


def test_anki_notes_have_the_same_id_whenever_a_deal_comes_up(drilled):
    def notes(*flags):
        lines = aduq("sheet", *flags, "--format", "anki").stdout.splitlines()
        assert "#guid column:1" in lines
        assert "#tags column:4" in lines
        return list(csv.reader((line for line in lines if line[0] != "#"), delimiter="\t"))

    ids, fronts, backs, tags = zip(*notes(*FLAGS), strict=True)
    assert list(map(drawn, fronts)) == drilled
    assert verdicts("".join(backs)) == list(map(referee, drilled))
    assert len(set(ids)) == 12
    assert list(tags) == [STEPS[referee(deal)[1] - 1] for deal in drilled]
    every = ("--players", 2, "--decided-by", "higher-end", "--count", 138)
    one = {guid for guid, *_ in notes(*every, "--seed", 1)}
    other = {guid for guid, *_ in notes(*every, "--seed", 2)}
    assert one == other


@pytest.mark.parametrize("form", ["text", "html", "anki"])
@pytest.mark.parametrize(
    "flags",
    ["--players 3 --decided-by seri --rules written --lang id", "doubles", "--count 2 --ask step"],
)
def test_the_key_gives_the_command_that_makes_the_same_file(home, tmp_path, form, flags):
    aduq("sheet", *flags.split(), "--format", form, "--output", "first")
    first = (tmp_path / "first").read_text("utf-8")
    command = re.search(r"aduq (sheet .* --lang \w+)", first)[1]
    aduq("rules", "--use", "no-doubles")
    assert aduq(*shlex.split(command)).stdout == first


def test_a_sheet_from_a_lesson_has_its_tables(home):
    questions, key = aduq("sheet", "higher-double").stdout.split("\f")
    assert {1: [(4, 5), (5, 5)], 2: [(0, 3), (3, 3)]} in deals_in(questions)
    assert verdicts(key) == list(map(referee, deals_in(questions)))
    assert len(deals_in(questions)) == len(deals_in(Player("learn", "higher-double").play()))


def test_a_title_stays_text_on_a_page(home, tmp_path):
    lesson = 'format = 1\ntitle = "<script>$x"\n[[part]]\nask = "1|2 3|4"'
    (tmp_path / "my.toml").write_text(lesson)
    assert "&lt;script&gt;$x" in aduq("sheet", "my.toml", "--format", "html").stdout


def released_deals():
    """Each command in the fixture, with its tables. The file's opening comment gives its format."""
    _comment, *blocks = (FIXTURES / "deals-2.0.0.txt").read_text("utf-8").split("\n\n")
    deals = {}
    for block in blocks:
        command, *tables = block.splitlines()
        deals[command] = tables
    return deals


def tables_on(sheet):
    """A sheet's tables as the fixture writes them, with seats and tiles in their printed order."""
    tables = []
    for seat, hand in re.findall(r"^Seat (\d): (.*)", sheet, re.M):
        if seat == "1":
            tables.append([])
        assert int(seat) == len(tables[-1]) + 1
        if hand == "sits out":
            tables[-1].append("-")
        else:
            tables[-1].append(re.sub(r"\[(\d)\|(\d)\] \[(\d)\|(\d)\]", r"\1\2\3\4", hand))
    return [" ".join(seats) for seats in tables]


RELEASED_DEALS = released_deals()


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize("command", RELEASED_DEALS)
def test_a_seed_gives_the_deals_that_it_gave_in_2_0_0(command):
    tables = tables_on(aduq(*command.split()).stdout)
    pairs = zip_longest(tables, RELEASED_DEALS[command], fillvalue="no deal")
    for number, (table, released) in enumerate(pairs, 1):
        assert table == released, f"Deal {number} of `aduq {command}` has changed."


@pytest.mark.usefixtures("home")
@pytest.mark.parametrize("form", ["text", "html", "anki"])
def test_names_show_on_a_lessons_sheet_as_text(tmp_path, form):
    (tmp_path / "a.toml").write_text(
        'format = 1\ntitle = "A"\n[[part]]\nask = ["A<b: 24 33", "15 06"]'
    )
    name = "(A<b)" if form == "text" else "(A&lt;b)"
    assert aduq("sheet", "a.toml", "--format", form).stdout.count(name) == 4


@pytest.mark.usefixtures("home")
def test_a_lessons_sheet_has_the_limit_of_count(tmp_path):
    parts = "[[part]]\ndeal = { count = 100 }\n" * 101
    (tmp_path / "a.toml").write_text(f'format = 1\ntitle = "A"\n{parts}')
    refusal = aduq("sheet", "a.toml", status=1).stderr
    assert "10100 deals, and a sheet holds at most 10000" in refusal


def halves(*arguments):
    """A sheet's questions and its answers, as plain text."""
    sheet = aduq("sheet", *arguments).stdout
    if sheet.startswith("#separator"):
        notes = [line.split("\t") for line in sheet.splitlines() if line[0] != "#"]
        parts = ["\n".join(note[column] for note in notes) for column in (1, 2)]
    else:
        parts = re.split('\f|<div id="key">', sheet)
    return [" ".join(unescape(re.sub(r"<[^>]*>", " ", part)).split()) for part in parts]


FORMS = pytest.mark.parametrize("form", ["--format=text", "--format=html", "--format=anki"])


@FORMS
@pytest.mark.parametrize("language", ["en", "id"])
def test_nothing_before_the_key_tells_one_outcome_from_another(home, form, language):
    def without_tiles(outcome):
        flags = ("--rules=written", "--players=2", "--count=1", "--seed=1", "--lang", language)
        questions, _ = halves(form, "--decided-by", outcome, *flags)
        return re.sub(
            r"\[.\|.\]|(Seat|Pemain) \d:?|sits out|melewatkan putaran|[-; ]", "", questions
        )

    assert len({without_tiles(outcome) for outcome in PRESETS["written"].outcomes}) == 1


@FORMS
@pytest.mark.parametrize("ask", ["values", "winner", "step", "values,step", "values,winner,step"])
def test_an_answer_opens_with_just_what_was_asked(drilled, form, ask):
    questions, key = halves(form, *FLAGS, "--ask", ask)
    for number, deal in enumerate(drilled, 1):
        winner, step = referee(deal)
        values = ", ".join(str(sum(map(sum, hand)) % 10) for hand in deal.values())
        blanks = {"values": f"values {values}", "winner": f"winner seat {winner}"}
        blanks["step"] = f"step {step}"
        expected = "; ".join(blanks[kind] for kind in ask.split(","))
        opening = expected.capitalize() if "anki" in form else f"Answer {number}: {expected}"
        assert f"{opening} " in key
    assert ("winning seat" in questions) == ("winner" in ask)
    assert ("step that decides" in questions) == ("step" in ask)
    assert ("hand's value" in questions) == ("values" in ask)


@FORMS
def test_a_lessons_sheet_asks_and_says_what_the_lesson_does(home, tmp_path, form):
    (tmp_path / "my.toml").write_text("""
        format = 2
        title = "Mine"
        steps_taught = 2
        [[part]]
        ask = ["2|4 3|3", "1|5 0|6"]
        questions = ["step"]
        say = "Look  <i>hard</i>."
        note = "Told you & so."
    """)
    questions, key = halves("my.toml", form)
    assert "Look" in questions
    assert "Look:" not in questions
    assert "Told you & so." in key
    assert "Told" not in questions
    assert not re.search("winn|Value|higher double", questions, re.I if "anki" in form else 0)
    assert "<i>hard" not in aduq("sheet", "my.toml", form).stdout or "text" in form


@FORMS
def test_lone_hands_are_asked_only_for_their_value(home, form):
    questions, _ = halves("1", form)
    assert "hand's value" in questions
    assert not re.search("winn|step", questions, re.I)


@pytest.fixture
def missed(home):
    """Miss two winners under the written rules, and the second value of three other deals."""
    player = Player("drill", "--seed=1", "--count=2", "--ask=winner", "--rules=written")
    player.play(lambda _, right: player.other_seat(right))
    values = iter([0, 1, 0] * 3)
    player = Player("drill", "--seed=2", "--count=3", "--ask=values", "--players=3")
    player.play(lambda _, right: (right + next(values)) % 10)


@pytest.mark.parametrize("flags", ["", "--ask values", "--players 3 --count 2"])
def test_a_sheet_of_missed_deals_has_what_the_drill_would_ask(missed, flags):
    flags = ["--missed", "--seed=4", *flags.split()]
    questions, _ = aduq("sheet", *flags).stdout.split("\f")
    on_page = aduq("sheet", *flags, "--format=html").stdout.split('<div id="key">')[0]
    cards = aduq("sheet", *flags, "--format=anki").stdout
    player = Player("drill", *flags)
    drilled = player.play()
    deals = deals_in(questions)
    assert deals == deals_in(drilled)[: len(deals)]
    assert len(deals) == {2: 5, 4: 3, 6: 2}[len(flags)]
    assert [drawn(section) for section in on_page.split("<section>")[1:]] == deals
    assert [drawn(line) for line in cards.splitlines() if line[0] != "#"] == deals
    asked = r"Value of seat (\d)"
    assert re.findall(asked, questions) == re.findall(asked, drilled)
    assert questions.count("other rules: written") == (2 if len(flags) == 2 else 0)


def test_a_sheet_with_no_missed_deal_to_hold_is_refused_with_the_reason(missed):
    refusal = aduq("sheet", "--missed", "--players=3", "--ask=step", status=1).stderr
    assert "5 missed deals, but none fits these flags" in refusal


@pytest.mark.parametrize("flag", ["--missed", "--ask=winner"])
def test_a_lesson_brings_its_own_questions(home, flag):
    assert "leave out" in aduq("sheet", "doubles", flag, status=2).stderr
