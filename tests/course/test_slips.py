"""A teacher who is no programmer is shown the line at fault, and how to write it."""

import pytest

from tests.support import aduq
from trainer import AduqError
from trainer.course.forms import FORMS
from trainer.course.loader import load_lesson

HEAD = 'format = 2\ntitle = "Mine"\n[[part]]\n'
ASK = 'ask = ["2|4 3|3", "1|5 0|6"]\n'


def load(tmp_path, text):
    path = tmp_path / "my.toml"
    path.write_text(text)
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
    form = FORMS[key].facts["form"] + "\n"
    is_kind_of_part = form.startswith(("say", "show", "ask", "twins", "deal"))
    if key in ("rules", "steps_taught", "retries"):
        text = form + HEAD + ASK
    else:
        text = HEAD + form + ("" if is_kind_of_part else 'say = "x"' if key == "tiles" else ASK)
    assert len(load(tmp_path, text).parts) == 1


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
