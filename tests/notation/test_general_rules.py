"""In the plain form nearly any name will do, and no text that is accepted has lost a hand."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulation.mixtures import miscounts
from tests.support import tables
from trainer import AduqError, parse_table
from trainer.language.translator import LANGUAGES, messages
from trainer.notation.parse import read_seating
from trainer.notation.pasted import read_one_table
from trainer.notation.stream import read_tables

THREE = parse_table("24 33; 15 06; 45 00")
OUR_WORDS = sorted(
    {
        word
        for language in LANGUAGES
        for forms in messages(language, "typed").values()
        for word in forms.split("|")
    }
)
FOR_SITTING_OUT = {
    word
    for language in LANGUAGES
    for key in ("typed.sits-out", "typed.folds", "typed.out")
    for word in messages(language, "typed")[key].split("|")
}
EXCEPTIONS = FOR_SITTING_OUT | {
    *("winner", "wins", "pemenang", "menang", "score", "points", "skor", "poin"),
    *("boneyard", "stock", "leftover", "leftovers", "sisa"),
}


def renamed(place, name, form="{}: {}-{} {}-{}"):
    names = ["Ani", "Budi", "Cici"]
    names[place] = name
    return [
        form.format(each, *hand.first, *hand.second)
        for each, hand in zip(names, THREE.seats, strict=True)
    ]


@pytest.mark.parametrize("place", range(3))
def test_each_of_our_words_is_a_name_but_for_sitting_out_and_results(place):
    for word in OUR_WORDS:
        lines = renamed(place, word.title())
        if word in EXCEPTIONS:
            with pytest.raises(AduqError, match=r"cannot be a player|may be a name") as refusal:
                read_one_table(lines)
            assert "always" not in str(refusal.value)
        else:
            assert read_one_table(lines).table == THREE, word
            assert parse_table(lines) == THREE, word


WITH_OUR_WORDS = st.builds(
    str.format,
    st.sampled_from(["Joe {}", "{} Joe", "{}88", "Smith, {}"]),
    st.sampled_from(sorted(set(OUR_WORDS) - FOR_SITTING_OUT)).map(str.title),
)
NAMES = st.one_of(
    WITH_OUR_WORDS,
    st.sampled_from(["Domino99", "Domino's", "The Domino", "Passmore", "+44 20 7946 0958"]),
    st.sampled_from(["2026", "4500", "007", "Budi 21", "1404 Crew", "+62 812-3456-1234", "A|B"]),
    st.text(st.characters(categories=["L"], max_codepoint=0x2FFF), min_size=5, max_size=12),
)
FORMS = st.sampled_from(
    [
        "{}: {}-{} {}-{}",
        "{} : [{}|{}], [{}|{}]",
        "- {}:\t{}/{} dan {}/{}",
        "[10:32] {}: {}|{} / {}|{}",
    ]
)


@given(st.integers(0, 2), NAMES, FORMS, st.booleans())
@settings(max_examples=300)
def test_renaming_a_seat_in_the_plain_form_never_changes_the_table(place, name, form, has_margins):
    lines = renamed(place, name, form)
    if has_margins:
        lines = ["Friday night", *lines, "Pot: 5000"]
    assert read_one_table(lines).table == THREE


def test_a_table_on_one_line_takes_the_same_names():
    for word in sorted(set(OUR_WORDS) - EXCEPTIONS):
        (seating,) = read_tables(["; ".join(renamed(1, word.title()))], print)
        assert not isinstance(seating, AduqError), word
        assert seating.table == THREE, word


@given(tables(), st.integers())
@settings(max_examples=400)
def test_a_text_that_is_accepted_has_as_many_hands_as_were_written(table, seed):
    assert not list(miscounts(table, Random(seed)))


@pytest.mark.parametrize("label", ["Budi [fold]", "Budi - pass", "Budi Santoso (lewat)"])
def test_a_word_for_sitting_out_that_is_set_apart_in_a_label_is_obeyed(label):
    seats = ["Ani: 2-4 3-3", f"{label}: 4-5 0-0", "Cici: 1-5 0-6"]
    assert read_one_table(seats).table == parse_table("24 33; -; 15 06")
    assert parse_table(seats) == parse_table("; ".join(seats)) == parse_table("24 33; -; 15 06")
    assert read_seating(seats, in_lesson=True).table == parse_table("24 33; 45 00; 15 06")


def test_labels_in_a_sheet_that_cannot_be_seat_numbers_are_names():
    lines = ["Nama,Kartu", "Bandar,2-4 3-3", "Pemain 1,1-5 0-6", "Pemain 2,4-5 0-0"]
    assert read_one_table(lines).table == THREE


@pytest.mark.parametrize(
    "text",
    [
        "Pemain 1,Pemain 2,Ante\n2-4 3-3,1-5 0-6,4-5 0-0",
        "Pemain 1,Pemain 2,Bandar 1,Bandar 2\n2-4 3-3,1-5 0-6,4-5,0-0",
        "Name,Hand\nAni,2-4 3-3,Dewi,4-5 0-0\nBudi,1-5 0-6",
        ",Ani,Budi\nTile 1,2-4,1-5\nTile 2,3-3,0-6\nDewi,4-5,0-0",
        "Ani: 2-4 3-3\nBudi: 1-5 0-6\nDewi: 04 - 23",
        "Ani: 2-4 3-3\nBudi: 1-5 0-6\nDewi: 0 4 2 3.",
        "Ani 2-4 3-3\nBudi 1-5 0-6\nDewi (0 4 2 3)",
        "Ani: 2433\nBudi: 1506\nBayar: 4500\nCici: -",
        "Ani Budi\nKartu: 2-4 1-4\nKartu: 3-3 0-4",
        "Malam Jumat\n-\nAni: 2-4 3-3\nBudi: 1-5 0-4",
    ],
)
def test_a_text_that_would_lose_a_hand_or_gain_a_seat_is_refused(text):
    with pytest.raises(AduqError, match=r"^Line \d"):
        read_one_table(text.splitlines())
