import codecs
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer import PRESETS
from trainer.course.bundled import STAGES, lesson_for
from trainer.course.library import Library
from trainer.course.loader import load_lesson
from trainer.course.rules_file import find_rules, rules_text
from trainer.errors import AduqError, FileError
from trainer.game.skills import CROWDED, skills_of
from trainer.language.translator import LANGUAGES, Translator, escape_controls

HEAD = 'format = 1\ntitle = "Café 漢字"\n'
CLEAN = f'''{HEAD}
[[part]]
say = """
Two
lines.

- and
- a list
"""

[[part]]
ask = ["4|5 5|5", "-", "0|3 3|3"]
values = [9, "-", 9]
winner = 1
decided_by = "higher-double"

[[part]]
deal = {{ decided_by = "double", players = 2, count = 3 }}
'''


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("lessons") / "mine.toml"

    def load(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_lesson(path, "mine")

    return load


def problems(load, content):
    with pytest.raises(FileError) as caught:
        load(content)
    assert caught.value.explain(Translator("id")) != str(caught.value)
    return str(caught.value).splitlines()


def test_a_clean_lesson(load):
    lesson = load(CLEAN)
    assert Translator("id").pick(lesson.title) == "Café 漢字"
    assert lesson.parts[0].say == {"en": "Two lines.\n\n- and\n- a list"}
    assert [part.deals for part in lesson.parts] == [0, 1, 3]


FORMS = {
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "Notepad's Unicode": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
    "UTF-16 unmarked": CLEAN.encode("utf-16-le"),
    "UTF-32": CLEAN.encode("utf-32"),
    "blank lines": "\n\n" + CLEAN.replace("[[part]]", "\n \n[[part]]\n"),
    "decomposed accents": unicodedata.normalize("NFD", CLEAN),
    "tile spellings": CLEAN.replace("4|5 5|5", "54,5-5").replace("0|3 3|3", "[3/0][3:3]"),
    "quoted numbers": CLEAN.replace("= 1", '= "1"').replace("= 3", '= "3"'),
    "step by name": CLEAN.replace("higher-double", "Higher double"),
    "step in Indonesian": CLEAN.replace("higher-double", "balak tertinggi"),
    "the written rules' forms": CLEAN.replace("4|5 5|5", "[4+5] + [5+5]").replace(
        "0|3 3|3", "03 dan 33"
    ),
    "values of players alone": CLEAN.replace('9, "-", 9', "9, 9"),
}


@pytest.mark.parametrize("form", FORMS)
def test_forms_that_people_save_give_the_same_lesson(load, form):
    assert load(FORMS[form]) == load(CLEAN)


BROKEN = [
    (f"```toml\n{CLEAN}```", "Line 1 is a Markdown code fence"),
    (CLEAN.replace('"Café 漢字"', "\u201cCafé\u201d"), "Line 2 has curly quotes"),
    (CLEAN.replace('漢字"', "\u201d"), "Line 2 has curly quotes"),
    (CLEAN.replace("format =", "format\u00a0="), "Line 1 has a no-break"),
    (b"\x89PNG\r\n\x1a\n\0\0\0", "not a text file"),
    (CLEAN.replace("title", "Title"), 'Unknown key "Title". Did you mean "title"?'),
    (CLEAN.replace("winner", "WINNER"), 'part 2: Unknown key "WINNER". Did you mean "winner"?'),
    (CLEAN.replace("count", "zzz"), 'part 3: Unknown key "zzz". Remove it, or use one of: count'),
    (
        CLEAN.replace("winner = 1", "winner = 3"),
        "part 2: The rules give a different winner. Write winner = 1",
    ),
    (CLEAN.replace("9]", "8]"), "Write values = [9, 9]"),
    (CLEAN.replace('"higher-double"', '"value"'), 'Write decided_by = "higher-double"'),
    (CLEAN.replace("0|3 3|3", "4|5 3|3"), "part 2: [4|5] is dealt twice"),
    (CLEAN.replace('3|3"]', '5|5"]\nas_documented = true'), "part 2: [5|5] is dealt twice"),
    (CLEAN.replace("players = 2", "players = 9"), "players must be a whole number from 1 to 8"),
    (CLEAN.replace("players = 2", "players = 1"), "needs two players"),
    (CLEAN.replace("count = 3", "count = true"), "count must be a whole number"),
    (CLEAN.replace("count = 3", "totals = [1, 5]"), "totals is for lone hands"),
    (CLEAN.replace("format = 1", "format = 3\nnew = 1"), "needs a newer AduQ Trainer"),
    (CLEAN.replace("format = 1", ""), "Add the line format = 2"),
    (CLEAN + "winner = 1", 'part 3: "winner" does not go with "deal"'),
    (CLEAN + "[[part]]", "part 4: It needs one of say, show, twins, ask or deal"),
    (CLEAN + '[[part]]\nask = ["1|2 3|4"]\nquestions = ["winner"]', "needs two players"),
    (CLEAN + '[[part]]\nsay = { xx = "Oui" }', 'Unknown key "xx"'),
    (CLEAN + "[[part]]\nsay = 3", "say must be some text"),
    (HEAD + '[part]\nsay = "x"', "[part] needs double brackets"),
    (HEAD + '[part]\nsay = "x"\n' * 2, "[part] needs double brackets"),
    (HEAD + 'rules = "wirtten"\n[[part]]\nsay = "x"', "no preset or file"),
    (HEAD + '[[part]]\ndeal = { decided_by = "draw" }', "never end in a draw"),
    (HEAD + '[[part]]\ntwins = ["12 34; 56 00"]', "two tables of two hands"),
    (HEAD + '[[part]]\nsay = "x"\n' * 1001, "at most 1000 parts"),
    (HEAD + "x = " + "[" * 5000, "nested more than 16"),
    (HEAD + "a." * 50_000 + "a = 1", "nested more than 16"),
    (HEAD + "x = " + "9" * 5000, "far too long"),
    (HEAD + "#" * (1 << 20), "larger than the limit of 1 MiB"),
]


@pytest.mark.parametrize(("content", "advice"), BROKEN, ids=[advice for _, advice in BROKEN])
def test_a_fault_is_named_with_its_file_place_and_fix(load, content, advice):
    (problem,) = problems(load, content)
    assert "mine.toml: " in problem
    assert advice in problem


@pytest.mark.parametrize("content", ["", "\n", "# a comment"])
def test_an_empty_file_is_told_what_it_needs(load, content):
    assert len(problems(load, content)) == 3


def test_all_problems_come_at_once(load):
    content = CLEAN.replace("say", "sya")
    content = content.replace("winner = 1", "winner = 3")
    content = content.replace("= 3 }", "= 0 }")
    places = [problem.split(": ")[1] for problem in problems(load, content)]
    assert places == ["part 1", "part 2", "part 3"]


def test_dots_and_brackets_in_text_are_not_nesting(load):
    text = "[." * 50
    comment = "[" * 50
    lesson = load(HEAD + f"[[part]]\nsay = '{text}' # {comment}")
    assert lesson.parts[0].say["en"] == text


def toml_list(items):
    return "[" + ", ".join(items) + "]"


def toml_inline_table(fields):
    return "{" + ", ".join(f"{key} = {value}" for key, value in fields.items()) + "}"


def lesson_with_part(fields):
    return HEAD + "[[part]]\n" + "\n".join(f"{key} = {value}" for key, value in fields.items())


_KEYS = "twins guided say tiles show ask deal questions note values winner decided_by"
_KEYS += " count players trap totals en"
_VALUES = st.recursive(
    st.sampled_from(
        ['"1|2 3|4"', '"-"', '"ties"', '""', "0", "1", "-1", "nan", "true", "1979-05-27"]
    ),
    lambda inner: (
        st.lists(inner, max_size=3).map(toml_list)
        | st.dictionaries(st.sampled_from(_KEYS.split()), inner, max_size=3).map(toml_inline_table)
    ),
    max_leaves=6,
)
_PARTS = st.dictionaries(st.sampled_from(_KEYS.split()), _VALUES, max_size=3).map(lesson_with_part)


@given(st.binary() | st.text() | _PARTS | _PARTS.map(lambda text: text.replace("[[part]]", "")))
def test_anything_gives_a_lesson_or_harmless_problems(load, content):
    try:
        shown = [load(content).title["en"]]
    except FileError as error:
        shown = str(error).split("\n")
    assert shown == list(map(escape_controls, shown))


def test_the_course_is_complete_in_every_language(tmp_path):
    for listing in Library(tmp_path).listings:
        lesson = listing.lesson
        for part in lesson.parts:
            for text in (lesson.title, part.say, part.note):
                if text:
                    assert text.keys() == LANGUAGES.keys()


def test_the_stages_and_the_skills_name_the_lessons_of_the_course(tmp_path):
    names = [listing.lesson.name for listing in Library(tmp_path).listings]
    staged = [name for stage in STAGES.values() for name in stage]
    assert staged == names[:8]
    standard = PRESETS["standard"]
    for skill in skills_of(standard):
        if skill != CROWDED:
            assert lesson_for(skill, standard) in names
    assert lesson_for("heaviest-tile", PRESETS["no-doubles"]) is None


def test_own_lessons_join_the_list_despite_a_broken_one(tmp_path):
    files = {"1-a.toml": CLEAN, "b.toml": "?", "doubles.TOML": CLEAN, "._a.toml": "?"}
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    library = Library(tmp_path)
    assert [lesson.name for lesson in library.listings[8:]] == ["a", "doubles.TOML", "at-a-glance"]
    assert library.broken == [tmp_path / "b.toml"]
    assert library.find("doubles") in library.course
    with pytest.raises(FileError, match="Line 1"):
        library.find("b")


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("balak", "doubles"),
        ("Kartu Tertinggi", "heaviest-tile"),
        ("the table", "table"),
        ("2", "value"),
    ],
)
def test_a_lesson_is_found_by_any_of_its_names(tmp_path, typed, name):
    assert Library(tmp_path).find(typed).name == name


@pytest.mark.parametrize("rules", ['"written"', '["value", "double"]', '"ours.toml"'])
def test_a_lesson_may_name_other_rules(tmp_path, rules):
    (tmp_path / "ours.toml").write_text('format = 1\nsteps = ["value"]')
    part = '[[part]]\nask = "03 04; 12 13"\nwinner = "draw"\ndecided_by = "draw"'
    (tmp_path / "a.toml").write_text(f"{HEAD}rules = {rules}\n{part}", "utf-8")
    assert load_lesson(tmp_path / "a.toml", "a").rules.can_draw
    assert [listing.name for listing in Library(tmp_path).listings[8:-1]] == ["a"]


RULES = 'format = 1\ntitle = "Meja café"\nsteps = ["value", "heaviest-tile", "double"]\n'


@pytest.mark.parametrize(
    "saved",
    [
        RULES.encode("utf-8-sig"),
        RULES.replace("\n", "\r\n").encode("utf-16"),
        RULES.replace("heaviest-tile", "Kartu tertinggi").replace("value", " VALUE").encode(),
        RULES.replace(
            '["value", "heaviest-tile", "double"]', '"value, heaviest tile, balak"'
        ).encode(),
    ],
    ids=["byte-order mark", "UTF-16", "names", "one string"],
)
def test_a_rules_file_is_read_as_tolerantly_as_a_lesson(tmp_path, saved):
    (tmp_path / "ours.toml").write_bytes(saved)
    assert rules_text(find_rules("ours.toml", tmp_path)) == RULES


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"double"', '"luck"', '"luck" is not a step'),
        ('"heaviest-tile", "double"', '"luck", "size"', '"luck" and "size" are not steps'),
        ('"double"', '"nilai"', '"value" is listed twice'),
        ('"value", "heaviest-tile", "double"', "", "empty or missing"),
        ('"double"', "3", "each item in quotes"),
        ("steps", "step", 'Did you mean "steps"'),
        ("format = 1", "format = 2", "newer AduQ Trainer"),
        ("format = 1", "", "Add the line format = 1"),
    ],
)
def test_a_bad_rules_file_is_told_the_cause(tmp_path, old, new, cause):
    (tmp_path / "ours.toml").write_text(RULES.replace(old, new), "utf-8")
    with pytest.raises(AduqError, match=cause):
        find_rules("ours.toml", tmp_path)


ASK = 'ask = ["2|4 3|3", "1|5 0|6"]\n'


@pytest.mark.parametrize(
    ("part", "message"),
    [
        ('say = ""', "say is empty."),
        ('say = { en = "Hello", id = " " }', "say.id is empty."),
        ("ask = []", "ask is empty."),
        ('say = "Hello"\ntiles = [""]', "tiles is empty."),
        (ASK + 'note = ""', "note is empty."),
        (ASK + "values = [1, 2]", "The rules give different values. Write values = [2, 2]"),
        (ASK + "values = [2, 12]", "values must be a list of whole numbers from 0 to 9"),
        (ASK + 'decided_by = "value"', 'a different way. Write decided_by = "double"'),
        (ASK + 'decided_by = "ties"', "heaviest-tile, higher-end."),
        (ASK + 'winner = "Ani"', 'number from 1 to 8, or "draw".'),
        (ASK + 'questions = ["who"]', "questions takes one or more of: values, winner, step."),
        (ASK + 'show = "2|4 3|3"', "Start a new [[part]] for one of them."),
        ("twins = [1, 2]", "twins must be two lone hands"),
        ("deal = { players = 1, totals = [1, 99] }", "the highest total, from 0 to 23"),
        ('deal = { trap = "doubles-ignored", decided_by = "double" }', "and not both"),
    ],
)
def test_a_message_is_true_of_the_key_that_it_is_about(load, part, message):
    with pytest.raises(FileError) as refusal:
        load(f"{HEAD}[[part]]\n{part}")
    assert message in str(refusal.value)


def test_indonesian_names_that_stored_rules_may_hold_keep_their_steps():
    rules = find_rules("nilai, sisi terbesar, kartu tertinggi, sisi tertinggi")
    assert rules.ids == ("value", "highest-end", "heaviest-tile", "higher-end")
