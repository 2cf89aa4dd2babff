"""Tables as guides, chats and spreadsheets write them give the same table, or an error."""

import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulation.intrusions import misreadings
from tests.simulation.tables import faults
from tests.support import aduq, tables
from trainer import AduqError, parse_table
from trainer.notation.parse import read_seating
from trainer.notation.pasted import read_one_table
from trainer.notation.stream import read_tables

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
        ("2-4 3-3,1-5 0-6,5000", "could be a number or tiles"),
        ("24 33,15 06,5000", "could be a number or tiles"),
        ("Kartu Ani,Kartu Budi\n2-4,1-5", "a row or a column"),
        ("Seat 1,Seat 2,Dealer\n2-4 3-3,1-5 0-6,4-5 0-0", "may be a hand"),
        ("1-5 2-6; 14 04; 0-0 0-1", "could be a number or tiles"),
        ("Ani: 2433; Budi: 1506; Bayar: 4500", "write 45 00"),
        ("2-4 3-x; 1-5 0-6", 'Cannot read "3-x"'),
        ("Seat 1,Seat 2,Note\n2-4 3-3,4-5 0-0,Budi folded", "does not play"),
        ("Ani: 2-4 3-3; Budi: 4-5 0-0; fold", "does not play"),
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
    assert "looks like a date" in error
    assert "2-5" not in error
    assert table == TWO
    assert remarks == []


def test_whatever_is_skipped_or_assumed_is_told():
    assert read("N/A; N/A\n24 33; 15 06") == (
        [TWO],
        ['Line 1 was read as a heading, and skipped: "N/A; N/A"'],
    )

    assert read("lewat; balak 1 balak 2") == (["-; [1|1] [2|2]"], [])


def test_named_hands_on_successive_lines_are_judged_alone_with_a_hint(home):
    done = aduq("judge", "--json", "--rules=written", typed="Ani: 24 33\nBudi: 15 06\nCici: 00 01")
    assert len(done.stdout.splitlines()) == 3
    assert done.stderr.endswith("use: aduq judge --one-table --rules written\n")


def test_a_seat_on_each_line():
    lines = [
        "Jumat malam",
        "---",
        "| Ani | 2\\|4 3\\|3 |",
        "2) Budi 1-5 0-6",
        "- Cici: lewat",
        GUIDE,
    ]
    seating = read_one_table(lines)
    assert str(seating.table) == f"{TWO}; -; [0|4] [4|5]"
    assert seating.names == {1: "Ani", 2: "Budi", 3: "Cici", 4: "88RAJA88"}
    assert "Line 1 was read as a heading" in str(*seating.remarks)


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
        ("Ani: 24 33\nBudi: 15 06\nTotal: 12 12", TWO),
        ("Turnamen 2026\nAni 24 33\nBudi 15 06", TWO),
        ("Ani: 2-4 3-3\nBudi: 1-5 0-6\nPot: 5000", TWO),
        ("Meja 1205\nAni: 2433\nBudi: 1506", TWO),
        ("Friday 23 April 2025\nAni: 2-4 3-3\nBudi: 1-5 0-6\nPemenang: Ani", TWO),
        ("Ani: 2-4 3-3\nBudi 21: 1-5 0-6", TWO),
        ("Ani: 2-4 3-3\nCici: 4-5 0-0 (fold)\nBudi: 1-5 0-6", "24 33; -; 15 06"),
        ("Ani 2-4 3-3\nCici fold\nDodi tidak ikut\nBudi 1-5 0-6", "24 33; -; -; 15 06"),
        ("Ani \u2014 Today at 21:35\n2-4 3-3\nBudi \u2014 Today at 2:06 PM\n1-5 0-6", TWO),
        ("Ani, [23/04/2025 21:35]\n24 33\n\nBudi, [23/04/2025 21:36]\n15 06", TWO),
        ("Wins,Name,Hand\n5,Ani,2-4 3-3\n3,Budi,1-5 0-6", TWO),
        ("Name,High card,Low card,Bet\nAni,24,33,5000\nBudi,15,06,20\nTotal,,,5020", TWO),
        ("Who,Hand,Folded\nAni,24 33,no\nCici,45 00,yes\nBudi,15 06,no", "24 33; -; 15 06"),
        ("Name   Town     Hand\nAni    Solo, W  2-4 3-3\nBudi            1-5 0-6", TWO),
        ("Name | Hand\n- | -\nAni | 2\\|4 3\\|3\nBudi | 1|5 0|6", TWO),
        ("|Tile 1|Tile 2|\n|-|:-:|\n|2-4|3-3|\n|-|-|\n|1-5|0-6|", "24 33; -; 15 06"),
        ("Tile 1|Tile 2\n-|-\n24|33\n15|06", TWO),
        ("Hand,Town\n2-4 3-3,Solo\n1-5 0-6,Bogor\nPot: 4016", TWO),
        ("Name,Hand,Total,Left\nAni,2-4 3-3,50,3000\nBudi,1-5 0-6,80,1200", TWO),
        ("Prize,Name,Hand\nPot,Ani,24 33\nMeja,Budi,15 06", TWO),
        ("Tile 1;Tile 2\npass;\n24;33\n15;06", "-; 24 33; 15 06"),
        ("Hand,Total\n24 33,12\n15 06,12", TWO),
        ("Ronde 12\nAni - 24 33\nBudi - 15 06", TWO),
        ("24\n33\n15\n06", TWO),
        ("Ani: 2-4\n3-3\nBudi: 1-5\n0-6", TWO),
        ("Ani:\n24 33\nBudi:\n15 06", TWO),
        ("Tanggal: 03/01/2027\n24 33\nvs\n15 06", TWO),
        ("Seat 1,Seat 2\n2|4,1|5\n3|3,0|6", TWO),
        ("Bandar: 2-4 3-3\nPemain 1: 1-5 0-6\nPemain 2: 6-6 0-1", "24 33; 15 06; 66 01"),
        ("Player 456: 2-4 3-3\nPlayer 67: 1-5 0-6", TWO),
        ("Seat 1: 2-4 3-3\nSeat 2: 1506", TWO),
        ("Seat 1 (Ani): 2433\nSeat 2 (Bet): 1-5 0-6", TWO),
        ("Ani: 2-4 / 3-3\nBudi [1|5]/[0|6]", TWO),
        ("12/5/26 11:59:59 PM: Ani: 2-4 3-3\n12/5/26 11:59:59 PM: Budi: 1-5 0-6", TWO),
        ("> | Name | Hand |\n> |---|---|\n> | Ani | 2-4 3-3 |\n> | Budi | 1-5 0-6 |", TWO),
        ("1,2\nAni,Budi\n2-4 3-3,1-5 4-4\n12,14", "24 33; 15 44"),
        ("Name,Ani,Budi\nKiri,2-4,1-5\nKanan,3-3,0-6", TWO),
        ("Reuni 2026\n2-4 3-3\n1-5 0-6\n12 Mei 2025", TWO),
        ("Tahun baru 2026\nAni 2433\nBudi 1506", TWO),
        ("Reuni 2026\nLeft: 2-4 3-3\nJoe King: 1-5 0-6\nPot: 5000", TWO),
        ("Ani: 2433\nBudi: 1506\nCici: 45 00", "24 33; 15 06; 45 00"),
        ("Ani: 2-4 3-3\nCici (fold): 4-5 0-0\nBudi: 1-5 0-6", "24 33; -; 15 06"),
        ("Ani 2-4 3-3 5000\nBudi 1-5 0-6 4500", TWO),
        ("Nama,Kartu,Keluar,Catatan\nAni,24 33,10000,kosong\nBudi,15 06,500,balak kosong", TWO),
        ("Night out at Budi's\nAni (all in, no limit): 2-4 3-3\nBudi: 1-5 0-6", TWO),
        ("Ani - 2-4 3-3, Spike - out, Budi - 1-5 0-6", "24 33; -; 15 06"),
        ("2-4 3-3; empty; 1-5 0-6", "24 33; -; 15 06"),
        ("Name,Hand\nAni,2-4 3-3\nCici,kosong\nBudi,1-5 0-6", "24 33; -; 15 06"),
        ("Ani: 2-4 3-3 $20\nBudi: 1-5 0-6 \u20ac12.50", TWO),
        ("Ani: 24 33 $2413\nBudi: 15 06 20$", TWO),
        ("Seat 1,Seat 2,Bet\nRound 1\n2433,1506,4500", TWO),
        ("Ani\n \u2014 \n12/05/2026 8:28 PM\n2-4 3-3\nBudi \u2014 8:29 PM\n1-5 0-6", TWO),
        ("Ani -\nMonday at 20:28\nKartu: 2-4 3-3\nBudi\n- 8:29 PM\n1-5 0-6", TWO),
        ("Ani\n-\n20.28\n24 33\nCici\n-\n20.29\n-\nBudi\n-\n20.30\n15 06", "24 33; -; 15 06"),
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
        ("24 33,15 06\n00 01,11 12", "more than one seat"),
        ("1,Ani,2|4,3|3,2\n2,Budi,1|5,0|6,3", "Seat 2: The stated 3"),
        ("Ani 14 33\nBudi 1506", "could be a number or tiles"),
        ("Ani: 2-4 3-3\nCici: 0-0 0-1\nBudi: 1506", 'Line 3, "Budi: 1506".*number or tiles'),
        ("Kartu Ani,Kartu Budi\n2-4,1-5\n3-3,0-6", "a row or a column"),
        ("Player A,Player B\n2-4,1-5\n3-3,0-6", "a row or a column"),
        ("Pak RT   Budi\n2-4      1-5\n3-3      0-6", "a row or a column"),
        ("5,Ani,2-4 3-3\n3,Budi,1-5 0-6", "a rank or a score"),
        ("Ani: 2-4 3-3\nBudi: 4-5 0-0\nFolded: Budi", "does not play"),
        ("Ani: 2-4 3-3\nBudi: 4-5 0-0 (did not fold)", "does not play"),
        ("Ani: 2-4 3-3\nBudi: 4-5 0-0\nBudi: fold", "has a seat already"),
        ("Ani\n2-4 3-3\nBudi (fold)\n4-5 0-0", "no name"),
        ("2-4 3-3\nAni\n1-5 0-6\nBudi", "is among|no name"),
        ("Ani: 2-4 3-3\nBudi: 7-1 0-6", "7|1 is not a tile"),
        ("\ufdfa" * 9000, "longer than"),
        ("Ani 24\nBudi 33", "Seat 1"),
        ("Ani\n-\n5m\n2-4 3-3\nBudi\n1-5 0-6", "Line 3"),
        ("Home\n2-4 3-3\nAway\n4-5 0-0", '"Away" may be a name'),
        ("Ani keluar 4-5 0-0\nBudi dapat 1-5 0-6", '"Ani keluar" may be'),
        ("Budi out\nAni 2-4 3-3\nCici 1-5 0-6", "Line 1"),
        ("Ani: 2-4 3-3\nCici: 4-5 0-0 (out this round)", "does not play"),
        ("Ani: 2-4 3-3\nCici (didn't play): 4-5 0-0", "does not play"),
        ("Name,Hand,Has folded\nAni,2-4 3-3,no\nCici,4-5 0-0,yes", '"Has folded: yes"'),
        ("Ani\n-\nYesterday\n2-4 3-3\nBudi\n1-5 0-6", 'Line 3, "Yesterday"'),
        ("who wins, 5-3 and 6-5 or 2-2 and 4-1?", '"2-2" comes after'),
        ("Ani: 2-4 3-\nBudi: 1-5 0-6", 'Cannot read "3-"'),
        ("Ani: 2-4 dan-3\nBudi: 1-5 0-6", 'Cannot read "dan-3"'),
        ("\n".join(["Ani: 2-4 3-3 " + "a " * 60] * 99), "at most 10000 characters"),
        ("Kartu Ani Kartu Budi\n2-4       1-5\n3-3       0-6", "a row or a column"),
        ("Budi van Dijk\tAni\n2-4 1-5\n3-3 0-6", "a row or a column"),
        ("Ani: 2-4 3-3\nBudi: 1-5 0-6\nSisa kartu: 6-6 1-2", "Line 3"),
        ("Ani: 2-4 3-3\nBudi: 4-5 0-0 (gak jadi ikut)", "does not play"),
        ("Ani: 2-4 3-3\n~Budi: 4-5 0-0~", "does not play"),
        ("Ani: 2-4 3-3\nBudi: 4-5 0-0 lewat WA", "does not play"),
        ("Ani: 2-4 3-3\nBudi Santoso: 4-5 0-0\nBudi fold", "does not play"),
        ("1-5 2-6; 14 04; 0-0 0-1", "number or tiles"),
        ("2-4 3-3; 1-5 4-4; 12 14", "number or tiles"),
        ("Ani 2-4 3-3\nBudi 1-5 0-6\nDewi 0 4 2 3", '"Dewi 0 4 2 3" may be a hand'),
        ("Ani: 2-4 3-3 Cici: 1404\nBudi: 1-5 0-6", "may be a hand"),
        ("Ani 2-4 3-3\nJoe Pass 4-5 0-0\nCici 1-5 0-4", '"Joe Pass" may be a name'),
        ("Name,Hand\nAni,2-4 3-3\nPass,4-5 0-0\nCici,1-5 0-4", "Line 3"),
        ("Ani Budi\nKartu ke-1: 2-4 1-4\nKartu ke-2: 3-3 0-4", "cannot be a player"),
        ("Ani Budi\nKiri: 2-4 1-4\nKanan: 3-3 0-4", "a row or a column"),
        ("Cici 2026\nAni 2-4 3-3\nBudi 1-5 0-6", "number or tiles"),
        ("Reuni 2026\nAni 2433\nBudi 1504", "write 20 26"),
        ("Ani: 2433\nBudi: 1506\nBayar: 4500", "write 45 00"),
        ("Ani: 2-4 3-3\n-\nBudi: 1-5 0-6", 'Line 2, "-"'),
        ("Seat 1: 2-4 3-3\nSeat 1: 1-5 0-6", "given twice"),
        ("Ani: 2-4 3-x\nBudi: 1-5 0-6", 'Cannot read "3-x"'),
        ("Ani: x-4 3-3\nBudi: 1-5 0-6", 'Cannot read "x-4"'),
        ("Ani 2-4\nBudi 1-5 0-6", "has one"),
        ("Meja 2, 29/12/2026\n5|5;1|6\n0|0;0|5", "a row or a column"),
        ("24 33" + "; -" * 3000, "at most 8 seats, but this one has 3001"),
        ("0306\n2|6 1|1", "could be a number or tiles"),
        ("Ani - - 20\nBudi 1|3 4|6 3055\nCici 6|5 2|4 50", "Line 1"),
        ("Ani - Solo\nBudi 1|3 4|6 Bogor\nCici 6|5 2|4 Solo", "Line 1"),
        ("Tile 1,Tile 2\n0/5,5/5\n1/2,5/4\n4651", "Line 4"),
        ("| 24 | 33 |\n| - | - |\n| 15 | 06 |", "divide a Markdown table"),
        ("Hands - 2-4 3-3 1-5 0-6", "A - here could be"),
        ("2-4 3-3 1-5 0-6 fold", "does not play"),
        ("Name,X,Y\nAni,2-4,3-3\nBudi,1-5,0-6", "a row or a column"),
        ("Ronde 1\nAni 24 33\nBudi 15 06\nRonde 2\nAni 66 12", '"Ronde 2": It is among'),
        ("Kartu pertama: 2-4 1-5\nKartu kedua: 3-3 0-6", "cannot be a player"),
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
        ("Arisan 29 Desember 2026,\nSeat 1,Seat 2\n2|4 3|3,1|5 0|6", TWO),
        ("Friday 23 April 2025\nSeat 1,Seat 2\n2|4 3|3,1|5 0|6", TWO),
        ("Left: 2-4 3-3; Bet: 1-5 0-6", TWO),
        ("2433\t1506\t12\t12", TWO),
        ("Seat 1,Seat 2,Bet\n2-4 3-3,1-5 0-6,5000", TWO),
        ("Seat 1 | Seat 2\n-|-\n2-4 3-3 | 1-5 0-6", TWO),
        ("Ani: 2-4 3-3, Cici: 4-5 0-0 fold, Budi: 1-5 0-6, pot 5000", "24 33; -; 15 06"),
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
@settings(max_examples=300)
def test_what_people_write_gives_the_same_table_or_a_refusal(table, seed):
    assert not list(faults(table, Random(seed)))


def test_every_line_column_and_remark_that_is_not_used_is_named():
    text = "Liga 2026\nName,Hand,Town\nAni,2-4 3-3 (wins),Solo\nBudi,1-5 0-6,Bogor\nPemenang: Ani"
    assert list(map(str, read_one_table(text.split("\n")).remarks)) == [
        'Line 1 was read as a heading, and skipped: "Liga 2026"',
        'Line 2 was read as a heading, and skipped: "Name,Hand,Town"',
        'A column was not used: "Town".',
        'Line 5 holds no seat, and was not used: "Pemenang: Ani"',
        'A remark was not used: "wins".',
    ]


@pytest.mark.parametrize("stamp", ["8:28 p.m. -", "12/5/26, 8:28\u202fp. m. -", "8:28:01 PM:"])
def test_a_time_stamp_is_no_part_of_a_name(stamp):
    lines = [f"{stamp} Ani: 24 33", f"{stamp} 88RAJA88: 15 06"]
    assert read_one_table(lines).names == {1: "Ani", 2: "88RAJA88"}


def test_in_a_lesson_a_name_that_ends_in_pass_plays():
    assert read_seating(["Joe Pass 2-4 3-3", "Budi 1-5 0-6"], in_lesson=True).names[1] == "Joe Pass"


def test_a_line_that_grows_when_normalised_does_not_end_the_run():
    (error, table), _ = read("\ufdfa" * 9000 + "\n24 33; 15 06")
    assert error.startswith("Line 1: The line is longer")
    assert table == TWO


@given(tables(), st.integers())
@settings(max_examples=600)
def test_a_good_table_with_something_added_or_turned_is_the_same_or_is_refused(table, seed):
    assert not list(misreadings(table, Random(seed)))


@pytest.mark.parametrize(("name", "least_right"), [("pastes.json", 81), ("more_pastes.json", 101)])
def test_no_paste_that_was_written_without_sight_of_the_reader_is_misread(name, least_right):
    """A model wrote these as people would, and said what each means."""
    pastes = json.loads(Path(__file__).with_name(name).read_text("utf-8"))
    right = 0
    for paste in pastes:
        with suppress(AduqError):
            table = read_one_table(paste["text"].splitlines()).table
            assert table.hands == parse_table(seat or "-" for seat in paste["seats"]).hands, paste
            right += 1
    assert right >= least_right


def test_a_label_parts_seats_whose_tiles_have_commas():
    assert str(parse_table("Seat 1: 24, 33 Seat 2: 15, 06")) == TWO


def test_a_dash_after_a_seats_number_is_no_seat():
    assert str(parse_table(["Seat 1 - 24 33", "Seat 2 - 15 06"])) == TWO


@pytest.mark.parametrize("heading", ["Seat 1,Seat 2,Bet", "Ani,Budi,Bet", "Seat 1,Seat 2,Bet 10"])
@pytest.mark.parametrize("above", ["Club: Melati", "Club 24", "66 55; 44 33", "A,B,C\n66 55,44 33"])
def test_a_heading_counts_whatever_stood_above_it(above, heading):
    assert read(f"{above}\n{heading}\n2433,1506,4500")[0][-1] == TWO


@pytest.mark.parametrize("between", ["Winner,Ani", "x,x,x", "Rained,No bet", "Misdeal,,Refunded"])
def test_a_note_or_a_spoilt_row_does_not_end_a_heading(between):
    assert read(f"Seat 1,Seat 2,Bet\n66 55,44 33,20\n{between}\n2433,1506,4500")[0][-1] == TWO


def test_a_list_or_a_run_of_seats_is_held_to_the_size_of_a_table_too():
    seats = [f"Seat {n}: 2-4 3-3 " + "a " * 3000 for n in (1, 2)]
    assert "at most 10000 characters" in read("\n".join(seats))[0][0]
    with pytest.raises(AduqError, match="at most 10000 characters"):
        parse_table(seats)
