"""Tables as guides, chats and spreadsheets write them give the same table, or an error."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import tables
from trainer import AduqError, parse_table
from trainer.notation.lines import read_one_table, read_tables

TWO = "[2|4] [3|3]; [1|5] [0|6]"
GUIDE = "88RAJA88 —> Nilai kartu [0|4] dan [4|5] —> Nilainya adalah [0+4] + [4+5] = 4+9 = 13 = 3"


def read(text):
    remarks = []
    found = [
        str(e) if isinstance(e, AduqError) else str(e.table())
        for e in read_tables(text.split("\n"), remarks.append)
    ]
    return found, [str(remark) for remark in remarks]


@pytest.mark.parametrize(
    "text",
    [
        *("Deal 1: 2-4 3-3; 1-5 0-6", "24 33 = 2  15 06 = 2", "24 33 = 12 = 2, 15 06 = 6+6 = 2"),
        *("24 33 vs 15 06.", "24 dan balak 3 lawan 15 dan 06", "24 balak tiga vs. 15 06!"),
        *("- [2|4] [3|3]; [1|5] [0|6]", "• 24 33; 15 06", "| 2-4 3-3 | 1-5 0-6 |"),
        *("24\t33; 15\n06", "24 33;\t15 06", "\U0001f043\ufe0f 33 vs 15 06"),
        ["24\t33", "15\n06"],
        ["- 24 33", "- 15 06"],
    ],
    ids=ascii,
)
def test_it_is_read_as_it_is_meant(text):
    assert str(parse_table(text)) == TWO


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",2|4 3|3,1|5 0|6", "Seat 1: It is empty"),
        ("2|4 3|3,1|5 0|6,,0|0 0|1", "Seat 3: It is empty"),
        ("| | 24 33 | 15 06 |", "Seat 1: It is empty"),
        ("10 + 11 = 21", "Seat 1: The stated 21 does not fit [0|1] [1|1]"),
        ("[0|4] [4|5] -> [0+4] + [4+6]", "does not fit"),
        ("24 33; - 15 06", "could be a bullet"),
        ("North 24 33 South: 15 06", 'Cannot read "North"'),
        ("3. 24 33; 15 06", 'Cannot read "3"'),
    ],
)
def test_what_is_ambiguous_or_does_not_fit_is_refused(text, cause):
    (error,), _ = read(text)
    assert cause in error


@pytest.mark.parametrize(
    "dates", ["4-Feb;3-Mar", "Feb-04,Mar-03", "2026-02-04\t2026-03-03", "2/4/2026;3/3/2026"]
)
def test_dates_are_named_and_a_hyphen_is_not_advised(dates):
    (error, table), remarks = read(f"{dates}\n24 33;15 06")
    assert ("looks like a date" in error, "2-5" in error, table, remarks) == (True, False, TWO, [])


def test_whatever_is_skipped_or_assumed_is_told():
    assert read("N/A; N/A\n24 33; 15 06") == (
        [TWO],
        ['Line 1 was taken for a heading, and skipped: "N/A; N/A"'],
    )
    assert "sitting out" in str(read_one_table(["- 24 33 15 06"]).remarks[0])
    assert read("lewat; balak 1 balak 2") == (["-; [1|1] [2|2]"], [])


def test_named_hands_on_successive_lines_are_judged_alone_with_a_hint():
    found, (hint,) = read("Ani: 24 33\nBudi: 15 06\nCici: 00 01")
    assert (len(found), "--one-table" in hint) == (3, True)


def test_a_seat_on_each_line():
    lines = [
        "| Nama | Kartu |",
        "|---|:---:|",
        "| Ani | 2\\|4 3\\|3 |",
        "2) Budi 15 06",
        "- Cici: lewat",
        GUIDE,
    ]
    seating = read_one_table(lines)
    assert str(seating.table()) == f"{TWO}; -; [0|4] [4|5]"
    assert seating.names == {1: "Ani", 2: "Budi", 3: "Cici", 4: "88RAJA88"}
    assert "Line 1 was taken for a heading" in str(*seating.remarks)


@pytest.mark.parametrize(
    "lines", [["24 33", "", "15 06"], ["Ani: N/A", "Budi: 15 06"], ["Ani 24 33", "Budi"]]
)
def test_a_line_with_no_hand_shifts_no_seat(lines):
    with pytest.raises(AduqError):
        read_one_table(lines)


NAMES = ["Ani", "Dan", "Ibu Sri", "88RAJA88", "東", "Player X", "R2D2", "Qiu", "Budi 7"]
TILE_FORMS = [
    "{}|{}",
    "[{}|{}]",
    "[{}+{}]",
    "{}-{}",
    "{}/{}",
    "{}:{}",
    "{}{}",
    "({},{})",
    "[{} {}]",
]


def written_tile(rng, tile):
    ends = rng.sample(tile, 2)
    forms = [rng.choice(TILE_FORMS).format(*ends)] * 4
    forms.append(chr(0x1F031 + 7 * ends[0] + ends[1]) + rng.choice(["", "\ufe0f"]))
    return rng.choice(forms + [f"balak {tile.low}"] * tile.is_double)


def written_seat(rng, hand, joints):
    if not hand:
        return rng.choice(["-", "sits out", "lewat"])
    text = rng.choice(joints).join(written_tile(rng, tile) for tile in hand)
    sums = [
        f" = {hand.value}",
        f" = {hand.first.pips}+{hand.second.pips} = {hand.total} = {hand.value}",
    ]
    return text + rng.choice(["", "", "", *sums])


def on_one_line(rng, table, decorated):
    seats = [written_seat(rng, hand, [" ", " dan ", " and ", " + "]) for hand in table.seats]
    if rng.random() < 0.3:
        seats = [f"{name}: {seat}" for name, seat in zip(rng.sample(NAMES, 8), seats, strict=False)]
    separators = ["; ", ";", "\t", ", ", " vs "] + ([" ", " | ", ",,", " - "] if decorated else [])
    starts = ["", "", "Deal 4: "] + (["- ", "* ", "1. ", ",", "\t", '"'] if decorated else [])
    separator = rng.choice(separators)
    if separator == " - ":  # It would be a seat that sits out.
        separator = "; - "
    return rng.choice(starts) + separator.join(seats) + rng.choice(["", ".", ";", " "])


def a_seat_a_line(rng, table):
    forms = ["{seat}", "{name}: {seat}", "{name} {seat}", "{n}. {seat}", "{n}) {name}: {seat}"]
    forms += ["- {name}: {seat}", "• {seat}", "- {seat}", "{name}\t{seat}", "Seat {n}: {seat}"]
    forms += [
        "| {n} | {name} | {seat} |",
        '"{name}","{seat}"',
        "{name} —> {seat}",
        "**{name}**: {seat}",
    ]
    form, names = rng.choice(forms), rng.sample(NAMES, 8)
    seats = (written_seat(rng, hand, [" ", " dan ", " + "]) for hand in table.seats)
    return [form.format(n=n, name=names[n - 1], seat=seat) for n, seat in enumerate(seats, 1)]


@settings(max_examples=300)
@given(tables(), st.integers())
def test_every_documented_form_gives_the_same_table(table, seed):
    rng = Random(seed)
    assert parse_table(on_one_line(rng, table, decorated=False)) == table
    assert read_one_table(a_seat_a_line(rng, table)).table() == table


@settings(max_examples=300)
@given(tables(), st.integers())
def test_random_decoration_gives_the_same_table_or_a_word_to_the_user(table, seed):
    (found,) = read_tables([on_one_line(Random(seed), table, decorated=True)], pytest.fail)
    assert isinstance(found, AduqError) or found.remarks or found.table() == table


def test_a_label_parts_seats_whose_tiles_have_commas():
    assert str(parse_table("Seat 1: 24, 33 Seat 2: 15, 06")) == TWO
