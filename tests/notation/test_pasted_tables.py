"""Tables as guides, chats and spreadsheets write them give the same table, or an error."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulation.tables import faults
from tests.support import tables
from trainer import AduqError, parse_table
from trainer.notation.lines import read_one_table, read_tables

TWO = "[2|4] [3|3]; [1|5] [0|6]"
GUIDE = "88RAJA88 —> Nilai kartu [0|4] dan [4|5] —> Nilainya adalah [0+4] + [4+5] = 4+9 = 13 = 3"


def read(text):
    remarks = []
    found = [
        str(e) if isinstance(e, AduqError) else str(e.table)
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
        ("24 33; - 15 06", "or a bullet"),
        ("5342\t-\t2041\t14\t7", "Cannot read"),
        ("North 24 33 South: 15 06", 'Cannot read "North"'),
        ("3. 24 33; 15 06", 'Cannot read "3"'),
        ("- pass 02 03 00 01", "or a bullet"),
        ("24,33,-,-,15,06", "half of a seat"),
        ("A1,A2,B1,B2,A,B\n24,33,15,44,12,14", "a row or a column"),
        ("24 33,N/A,15 06", 'Cannot read "N/A"'),
        ("24 33,15 44,12,13", "Seat 2: The stated 13"),
        ("2|4,3|3,1|5,4|4,11,10", "Seat 1: The stated 11"),
        ("24 33 -> wins over [1|5]", "own tiles"),
        ("Ani,Budi,Cici,Dodi\n2|4,1|5,0|0,1|1", "a row or a column"),
        ("Seat 2: 24 33\nSeat 3: 15 06\nSeat 1: 00 01\nSeat 3: 11 12", "given twice"),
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
    assert str(seating.table) == f"{TWO}; -; [0|4] [4|5]"
    assert seating.names == {1: "Ani", 2: "Budi", 3: "Cici", 4: "88RAJA88"}
    assert "Line 1 was taken for a heading" in str(*seating.remarks)


@pytest.mark.parametrize(
    "lines", [["24 33", "", "15 06"], ["Ani: N/A", "Budi: 15 06"], ["Ani 24 33", "Budi"]]
)
def test_a_line_with_no_hand_shifts_no_seat(lines):
    with pytest.raises(AduqError):
        read_one_table(lines)


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("-" * 60 + " Ronde 2\n24 33", "24 33"),
        ("1|5,0|6\n-,-\n2|4,3|3", "15 06; -; 24 33"),
        ("Friday game,,\n,,\nName,Tile 1,Tile 2\nAni,2|4,3|3\nBudi,1|5,0|6", TWO),
        ("1,Ani,2|4,3|3,2\n2,Budi,1|5,0|6,2", TWO),
        ("[10:32, 29/12/2026] Ani: 2-4 3-3\n[10:33, 29/12/2026] +62 812-3456: 1-5 0-6", TWO),
        ("Hand,Total\n24 33,12\n15 06,12", TWO),
        ("Ronde 12\nAni - 24 33\nBudi - 15 06", TWO),
        ("24\n33\n15\n06", TWO),
        ("Ani: 2-4\n3-3\nBudi: 1-5\n0-6", TWO),
        ("Ani:\n24 33\nBudi:\n15 06", TWO),
        ("Tanggal: 03/01/2027\n24 33\nvs\n15 06", TWO),
        ("Seat 1,Seat 2\n2|4,1|5\n3|3,0|6", TWO),
        (",Ani,Budi\nKartu 1,24,15\nKartu 2,33,06\nTotal,12,12", TWO),
        ("Ani,Budi,Cici\n2|4,-,1|5\n3|3,-,0|6", "24 33; -; 15 06"),
        (
            f"{GUIDE}\nBudi —> ia melewatkan putaran ini.\nCici —> Nilai kartu [1|5] dan [0|3] —> "
            "Nilainya adalah [1+5] + [0+3] = 6+3 = 9 —> Menang (kartu tertinggi [1|5] = 6)",
            "04 45; -; 15 03",
        ),
    ],
    ids=ascii,
)
def test_one_table_is_read_by_its_shape(text, table):
    assert read_one_table(text.split("\n")).table == parse_table(table)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Ani,Budi\n2|4,1|5\n3|3,0|6", "a row or a column"),
        ("Ani Budi\n2|4 1|5\n3|3 0|6", "a row or a column"),
        ("2|4,1|5\n3|3,0|6", "a row or a column"),
        ("24 33,15 06\n00 01,11 12", "a row or a column"),
        ("1,Ani,2|4,3|3,2\n2,Budi,1|5,0|6,3", "Seat 2: The stated 3"),
        ("Turnamen 2026\nAni 14 33\nBudi 15 06", 'Cannot read "2026"'),
        ("Ani 24\nBudi 33", "Seat 1"),
        ("Ronde 1\nAni 24 33\nBudi 15 06\nRonde 2\nAni 66 12", '"Ronde 2" stands among'),
        ("Ani: 24 33\nBudi: 15 44\nTotal: 12 14", '"Total" stands among'),
        ("Kartu pertama: 2-4 1-5\nKartu kedua: 3-3 0-6", "stands among"),
        ("Ani vs Budi\n2|4 1|5\n3|3 0|6", "a row or a column"),
        ("Name,Tile 1,Tile 2\nAni,,\nBudi,2|4,3|3\nCici,1|5,0|6", "Seat 1"),
    ],
    ids=ascii,
)
def test_one_table_that_could_mean_two_is_refused(text, cause):
    with pytest.raises(AduqError, match=cause):
        read_one_table(text.split("\n"))


@pytest.mark.parametrize(
    ("text", "table"),
    [
        ("Ani,Budi,Total A,Total B\n24 33,15 44,12,14", "24 33; 15 44"),
        ("Seat 1: 24 33\nSeat 3: 15 06\nSeat 2: 66 16", "24 33; 66 16; 15 06"),
        ("Deal 7\t2433\t1506", TWO),
        ("\u202a24 33\u202c; \u202a15 06\u202c", TWO),
        ("2-4 4-4 = 4 (14 - 10)", "24 44"),
        ("Ani,24 33,Budi,15 06", TWO),
        ("Seat 2,Seat 1\n15 06,24 33", TWO),
        ("Seat 1 (Ani): 2|4, 3|3, 12\nSeat 2 (Budi): 1|5, 0|6, 12", TWO),
    ],
    ids=ascii,
)
def test_a_table_a_line(text, table):
    assert read(text)[0] == [str(parse_table(table))]


@given(tables(), st.integers())
@settings(max_examples=600)
def test_what_people_write_gives_the_same_table_or_a_refusal(table, seed):
    assert not list(faults(table, Random(seed)))


def test_a_label_parts_seats_whose_tiles_have_commas():
    assert str(parse_table("Seat 1: 24, 33 Seat 2: 15, 06")) == TWO
