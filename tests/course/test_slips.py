"""A teacher who is no programmer is shown the line at fault, and how to write it."""

import re

import pytest

from tests.support import aduq
from trainer import AduqError
from trainer.course.forms import FORMS
from trainer.course.loader import load_lesson
from trainer.language.translator import Translator

HEAD = 'format = 2\ntitle = "Mine"\n[[part]]\n'
ASK = 'ask = ["2|4 3|3", "1|5 0|6"]\n'


def load(tmp_path, text):
    path = tmp_path / "my.toml"
    path.write_text(text, "utf-8")
    return load_lesson(path, "")


def refusal(tmp_path, text):
    with pytest.raises(AduqError) as caught:
        load(tmp_path, text)
    return str(caught.value)


@pytest.mark.parametrize(
    ("part", "quoted", "advice"),
    [
        (ASK + "guided = True", "Line 5: guided = True", "like this: guided = true"),
        (ASK + "Guided: Yes", "Line 5: Guided: Yes", "like this: guided = true"),
        (ASK + 'guided = "true"', 'part 1: guided = "true"', "like this: guided = true"),
        (ASK + "winner = Seat 1", "Line 5: winner = Seat 1", "like this: winner = 1"),
        (ASK + 'ask=[\n"24 33"]', "Line 5: ask=[", "ask is already given above."),
        (ASK + ASK, f"Line 5: {ASK.strip()}", "start a new part with the line [[part]]"),
        ('say = "Two\nlines"', 'Line 4: say = "Two', 'put """ before it'),
        ('say = "Two"\nlines', "Line 5: lines", 'put """ before it'),
        ('say = """Open\n' + ASK, 'Line 4: say = """Open', 'put """ before it'),
        ('say = { en = A, id = "B" }', 'Line 4: say = { en = A, id = "B" }', '{ en = "..."'),
        ("deal = { totals = 10-19 }", "Line 4: deal = { totals = 10-19 }", "totals = [10, 19]"),
        ("deal = {\n  totals = 10-19\n}", "Line 5: totals = 10-19", "totals = [10, 19]"),
        ('ask = ["24 33"\nwinner = 1', 'Line 4: ask = ["24 33"', ASK.strip()),
        ('[[part]] say = "x"', 'Line 4: [[part]] say = "x"', "like this: [[part]]"),
        ("deal.count = 1\ndeal.count = 2", "Line 5: deal.count = 2", "Remove one of them"),
        (ASK + "guided = No", "Line 5: guided = No", "Or like this: guided = false"),
        (ASK + "winner = draw", "Line 5: winner = draw", 'this: winner = "draw"'),
        (ASK + 'decided by = "double"', 'Line 5: decided by = "double"', "this: decided_by ="),
        (ASK + "Next question", "Line 5: Next question", "quotes, commas and brackets"),
        ('deal = { count = 2,\nquestions = ["step"]\n[[part]]', "{ count = 2,", "this: deal = {"),
        ('deal = { decided_by = "double"\nguided = true', '"double"', "this: deal = {"),
        ('say = "It\u2019s two\nlines"', 'Line 4: say = "It\u2019s two', 'put """ before it'),
        ('say = """Open\nnote = """\nx\n"""', 'Line 4: say = """Open', 'put """ before it'),
        ('say = "Win\\lose"', 'Line 4: say = "Win\\lose"', "Write it twice"),
        ('say = "C:\\Users"', 'Line 4: say = "C:\\Users"', "Write it twice"),
        ("say.en = Hello", "Line 4: say.en = Hello", 'say.en = "..."'),
        ('say = "a"\nsay.id = "b"', 'Line 5: say.id = "b"', 'write say.en = "..." and say.id'),
        (ASK + "\n// \x1b[2J", "Line 6: // \\x1b[2J", "quotes, commas and brackets"),
    ],
)
def test_a_slip_is_quoted_beside_the_right_form(tmp_path, part, quoted, advice):
    first_line, rest = refusal(tmp_path, HEAD + part).split("\n", 1)
    assert first_line.endswith(quoted)
    assert advice in rest


@pytest.mark.parametrize(
    "key", sorted(FORMS.keys() - {"format", "steps", "part", "title", "en", "id"})
)
def test_each_form_that_is_shown_can_be_used(tmp_path, key):
    form = re.search(r"this: (.*)", Translator()(FORMS[key]))[1] + "\n"
    is_kind_of_part = form.startswith(("say", "show", "ask", "twins", "deal"))
    if key in ("rules", "steps_taught", "retries"):
        text = form + HEAD + ASK
    else:
        text = HEAD + form + ("" if is_kind_of_part else 'say = "x"' if key == "tiles" else ASK)
    assert len(load(tmp_path, text).parts) == 1


def test_a_second_title_is_not_sent_to_a_new_part(tmp_path):
    assert refusal(tmp_path, 'title = "Old"\n' + HEAD + ASK).endswith("Remove one of them.")


def test_rules_at_the_end_are_sent_to_the_top_and_no_winner_is_blamed(tmp_path):
    said = refusal(tmp_path, HEAD + 'ask = ["24 33", "01 56"]\nwinner = 2\nrules = "no-doubles"')
    (line,) = said.splitlines()
    assert line.endswith("Move its line above the first [[part]].")


def test_a_deal_may_run_over_several_lines(tmp_path):
    lesson = load(tmp_path, HEAD + "deal = {\n  count = 3,\n  players = 2,\n}")
    assert lesson.parts[0].deals == 3


@pytest.mark.parametrize("line", ['rules = "ours.toml"', 'rules = "no-dubles"', 'rule = "written"'])
def test_winners_are_not_checked_against_rules_that_were_not_meant(tmp_path, line):
    parts = ASK + 'winner = 2\ndecided_by = "draw"\n[[part]]\ndeal = { decided_by = "draw" }'
    assert len(refusal(tmp_path, f"{line}\n{HEAD}{parts}").splitlines()) == 1


@pytest.mark.parametrize("command", [("learn", "--list"), ("check",)])
def test_a_lesson_that_is_left_out_is_named_with_the_reason(home, command):
    folder = home / "lessons"
    (folder / "week").mkdir(parents=True)
    for name in ("mine.txt", "week/quiz.toml", ".hidden", "fine.toml", "fine.toml~"):
        (folder / name).write_text(HEAD + ASK)
    (folder / "week" / "ours.toml").write_text('format = 1\nsteps = ["value"]')
    done = aduq(*command)
    first, second = done.stderr.splitlines()
    assert first == "mine.txt was left out, as a lesson's name must end in .toml."
    assert "quiz.toml was left out, as it is in a subfolder." in second
