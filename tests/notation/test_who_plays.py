"""A seat that is out never wins, however the table is set out."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer import AduqError, parse_table
from trainer.language.spelling import spellings
from trainer.notation.parse import read_seating
from trainer.notation.pasted import read_one_table
from trainer.notation.stream import read_tables

THREE = parse_table("24 33; 15 06; 46 01")
FOR_SITTING_OUT = sorted(spellings("sits-out") | spellings("folds") | spellings("out"))
PLACES = ["{label} {word}", "{word} {label}", "{label} ({word})", "{label} [{word}]"]
PLACES += ["{label} - {word}", "({word}) {label}", "{label} has {word}", "{label}_{word}"]


def a_line_each(form):
    return lambda seats: [form.format(*seat) for seat in seats]


def on_one_line(form, separator):
    return lambda seats: [separator.join(form.format(*seat) for seat in seats)]


def in_columns(*rows):
    return lambda seats: [
        opening + ",".join(form.format(*seat) for seat in seats) for opening, form in rows
    ]


LAYOUTS = {
    "plain": a_line_each("{0}: {1} {2}"),
    "no colon": a_line_each("{0} {1} {2}"),
    "arrow": a_line_each("{0} -> {1} dan {2}"),
    "dash": a_line_each("{0} - {1} {2}"),
    "chat": a_line_each("[10:32] {0}: {1} {2}"),
    "cells": a_line_each("{0},{1},{2}"),
    "name above": lambda seats: "\n".join(a_line_each("{0}\n{1} {2}")(seats)).split("\n"),
    "rows": lambda seats: ["Name,Hand", *a_line_each("{0},{1} {2}")(seats)],
    "one line": on_one_line("{0}: {1} {2}", "; "),
    "one cell": on_one_line("{0}: {1} {2}", " "),
    "one line, no colon": on_one_line("{0} {1} {2}", ", "),
    "one line, in cells": on_one_line("{0},{1} {2}", ","),
    "under a heading": in_columns(("", "{0}"), ("", "{1} {2}")),
    "a tile a column": in_columns(("", "{0} tile 1,{0} tile 2"), ("", "{1},{2}")),
    "columns": in_columns(("", "{0}"), ("", "{1}"), ("", "{2}")),
    "labelled rows": in_columns((",", "{0}"), ("Tile 1,", "{1}"), ("Tile 2,", "{2}")),
}
NAMES = [("Ani", "Budi", "Cici"), ("ani", "budi", "cici"), ("Seat 1", "Seat 2", "Seat 3")]
TILES = ["{}-{}", "[{}|{}]", "{}{}"]


def written(layout, labels, tile):
    hands = THREE.hands.values()
    seats = [
        (label, tile.format(*hand.first), tile.format(*hand.second))
        for label, hand in zip(labels, hands, strict=True)
    ]
    return LAYOUTS[layout](seats)


def readings(lines):
    """Yield the table of a paste and of arguments, and each table of standard input."""
    with suppress(AduqError):
        yield read_one_table(lines).table
    if all(re.search(r"\d\D?\d", line) for line in lines):  # Arguments have no headings.
        with suppress(AduqError):
            yield parse_table(lines)
    for each in read_tables(lines, lambda _: None):
        if not isinstance(each, AduqError) and each.table.contested:
            yield each.table


@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_layout_is_read_when_nobody_is_out(layout):
    assert read_one_table(written(layout, NAMES[0], TILES[0])).table == THREE


@pytest.mark.parametrize("layout", LAYOUTS)
@given(
    st.sampled_from(FOR_SITTING_OUT),
    st.sampled_from([str.lower, str.title, str.upper]),
    st.sampled_from(PLACES),
    st.sampled_from(NAMES),
    st.sampled_from(TILES),
    st.integers(0, 2),
)
@settings(max_examples=60)
def test_a_word_for_sitting_out_in_a_label_never_leaves_the_seat_in_play(
    layout, word, case, place, names, tile, seat
):
    labels = list(names)
    labels[seat] = place.format(label=labels[seat], word=case(word))
    lines = written(layout, labels, tile)
    others = {number: hand for number, hand in THREE.hands.items() if number != seat + 1}
    for table in readings(lines):
        assert table.hands == others, lines


@pytest.mark.parametrize("label", ["Cici folded", "Cici lewat", "Cici (out)", "cici - Pas"])
def test_a_label_that_can_only_mean_sitting_out_is_obeyed(label):
    seating = read_one_table(["Ani: 2-4 3-3", "Budi: 1-5 0-6", f"{label}: 4-5 0-0"])
    assert seating.table == parse_table("24 33; 15 06; -")
    assert seating.names[3].title() == "Cici"


@pytest.mark.parametrize(("label", "word"), [("Joe Pass", "Pass"), ("Folded hand", "Folded")])
def test_a_label_that_may_be_a_name_is_refused_with_both_ways_to_write_it(label, word):
    with pytest.raises(AduqError, match=f'name without "{word}". If it sits out, write - '):
        read_one_table(["Ani: 2-4 3-3", f"{label}: 4-5 0-0"])


@pytest.mark.parametrize("word", FOR_SITTING_OUT)
@pytest.mark.parametrize("form", ["Joe {}: 4-6 0-1", "{} 4-6 0-1", "Joe ({}), 4-6 0-1", "46 01 {}"])
def test_in_a_lesson_a_hand_always_plays(word, form):
    seats = ["Ani: 2-4 3-3", "Budi: 1-5 0-6", form.format(word)]
    assert read_seating(seats, in_lesson=True).table == THREE


@pytest.mark.parametrize(
    "seats",
    [
        "Friday night\nAni: 2-4 3-3\nAway: 1-5 0-6\nJoe Pass: 4-6 0-1\nNote: turns out Ani wins",
        "Home\n2-4 3-3\nAway\n1-5 0-6\nCici\n4-6 0-1",
        "Name,Hand,Note\nAni,2-4 3-3,paid out\nBudi,1-5 0-6,\nCici,4-6 0-1,",
        ["Ani: 2-4 3-3, nilai: kosong", "Kosong, 1-5 0-6", "4-6 0-1"],
    ],
)
def test_a_lesson_with_such_a_word_elsewhere_keeps_its_seats(seats):
    assert read_seating(seats, in_lesson=True).table == THREE


@pytest.mark.parametrize("note", ["Out: Cici", "Cici is out", "Cici - out", "Cici folded: 4-6 0-1"])
def test_a_note_that_takes_a_hand_out_of_play_is_refused(note):
    with pytest.raises(AduqError, match=r"^Line 4"):
        read_one_table([*written("plain", NAMES[0], TILES[0]), note])


@pytest.mark.parametrize(
    "line", ["Seat 2: empty", "kursi 2: kosong", "Pemain 2 = pas", "Spike - out", "Spike (Out)"]
)
def test_a_word_in_place_of_a_hand_sits_the_seat_out(line):
    lines = ["Ani: 2-4 3-3", line, "Budi: 1-5 0-6"]
    assert read_one_table(lines).table == parse_table(lines) == parse_table("24 33; -; 15 06")


@pytest.mark.parametrize("title", ["Night out", "Tutup buku", "Away game"])
def test_such_a_word_in_a_title_is_no_seat(title):
    assert read_one_table([title, *written("plain", NAMES[0], TILES[0])]).table == THREE


@pytest.mark.parametrize("line", ["Seat 2: vacant", "Cici: asleep", "Cici - asleep", "N/A"])
def test_any_other_word_in_place_of_a_hand_is_offered_a_dash(line):
    with pytest.raises(AduqError, match=r"(write|or) - "):
        read_one_table(["Ani: 2-4 3-3", line, "Budi: 1-5 0-6"])
