"""What holds for every command: errors, streams, languages and completion."""

import os
import re
import shlex
import subprocess
import sys

import pytest

from tests.support import COMMAND, ROOT, aduq, posix_only
from trainer.language.translator import messages

pytestmark = pytest.mark.usefixtures("home")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("judge '7|1 2|3'", 1, "0 to 6 pips"),
        ("judge '12 34' '12 56'", 1, "dealt twice"),
        ("judge '12 34 56'", 1, "two tiles"),
        ("judge '12 34' - - - - - - - -", 1, "at most 8 seats"),
        ("judge - -", 1, "Nobody is playing"),
        ("learn nothing", 1, "The lessons are: tiles"),
        ("learn missing.toml", 1, "no such file"),
        ("learn .", 1, "a folder"),
        pytest.param("learn /dev/zero", 1, "larger than the limit", marks=posix_only),
        (f"learn {shlex.quote(COMMAND[0])}", 1, "not a text file|larger than the limit"),
        ("learn '\x1b[2J.toml'", 1, r"\\x1b\[2J.toml"),
        pytest.param(f"learn {'x' * 5000}.toml", 1, "too long", marks=posix_only),
        ("progress import missing.json", 1, "no such file"),
        ("progress", 2, "export, import, reset"),
        ("learn tiles --all", 2, "not both"),
        ("drill --count 0", 2, "--count must be a whole number from 1 to 10000"),
        ("drill --players 9 --lang id", 2, "--players harus bilangan bulat dari 2 sampai 8"),
        ("drill --ask values,luck", 2, "values, winner, step"),
        ("sheet --decided-by luck", 2, "ties, chance"),
        ("exam --seed x", 2, "whole number"),
        ("drill --rules luck", 2, "standard, written, doubles-only, ends-first, no-doubles"),
        ("drill --rules value,luck", 2, '"luck" is not a step'),
        ("drill --rules value,value", 2, "listed twice"),
        ("drill --rules no-doubles --decided-by double", 2, "not in the rules in use"),
        ("sheet --rules value,higher-double,double --decided-by double", 2, "can never decide"),
        ("sheet --decided-by draw", 2, "never end in a draw"),
        ("sheet tiles --count 3", 2, "brings its own deals"),
        ("sheet --output no/such/folder.txt", 1, "Cannot write"),
        ("rules --list --find", 2, "only one of"),
        ("dril", 2, 'Did you mean "drill"'),
        ("drill --cuont 3 --lang id", 2, "Maksudmu --count"),
        ("dril --lang id", 2, "Maksudmu"),
        ("drill --cuont 3", 2, "Did you mean --count"),
        ("rules '\x1b[2J'", 2, r"\\x1b\[2J"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_bad_input_gets_its_cause_and_its_status(line, status, cause):
    done = aduq(*shlex.split(line), status=status)
    assert re.search(cause, done.stderr)
    assert not done.stdout
    assert "\x1b" not in done.stderr


def test_check_reports_every_file(tmp_path):
    assert aduq("check").stdout.count("no problems") == 9
    (tmp_path / "a.toml").write_text("format = 1")
    (tmp_path / "b.toml").write_text("format = ")
    done = aduq("check", ".", ROOT / "lessons" / "01-tiles.toml", status=1)
    assert re.findall(r"^\w\.toml", done.stderr, re.MULTILINE) == ["a.toml", "a.toml", "b.toml"]
    assert "no problems" in done.stdout


def test_check_expands_what_a_windows_shell_does_not(tmp_path):
    (tmp_path / "ours.toml").write_text('format = 1\nsteps = ["value", "double"]')
    assert aduq("check", ROOT / "lessons" / "0[12]*.toml").stdout.count("no problems") == 2
    folders = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    assert "ours.toml: no problems" in aduq("check", "~/o*.toml", **folders).stdout


def test_bare_check_covers_the_learners_own_lessons_and_names_each_fix(home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "a.toml").write_text('format = 1\ntitle = "A"\n[part]\nsay = "Hi"')
    (home / "lessons" / "b.toml.txt").write_text('format = 1\ntitle = "B"\n[[part]]\nsay = "Hi"')
    first, second = aduq("check", status=1).stderr.splitlines()
    assert "Start each part with the line [[part]]" in first
    assert "Rename it to b.toml" in second


def test_a_suggested_command_can_be_pasted(home):
    (home / "lessons").mkdir(parents=True)
    lesson = 'format = 1\ntitle = "Ours"\n[[part]]\nask = "1|2 3|4"'
    (home / "lessons" / "our table.toml").write_text(lesson)
    (command,) = re.findall(
        r"Extra: Ours \(aduq (.*)\)", aduq("learn", "our table", typed="quit").stdout
    )
    assert "== Ours ==" in aduq(*shlex.split(command)).stdout


@posix_only
@pytest.mark.parametrize("rest", ["sheet --count 2000 | head -1", "drill <&-", "rules >&-"])
def test_closed_streams_end_cleanly(rest):
    line = f"set -o pipefail; {shlex.join(COMMAND)} {rest}"
    done = subprocess.run(["bash", "-c", line], capture_output=True, text=True, check=False)
    assert done.returncode == 0
    assert done.stderr == ""


@posix_only
def test_a_full_output_is_an_error():
    line = f"{shlex.join(COMMAND)} sheet >/dev/full"
    done = subprocess.run(["bash", "-c", line], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr.count("\n") == 1


@pytest.mark.parametrize("command", ["drill", "judge", "referee"])
def test_input_from_the_null_device_is_no_input(command):
    done = subprocess.run(
        [*COMMAND, command], stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=False
    )
    assert done.returncode == 0
    assert done.stderr == b""


@pytest.mark.parametrize(
    ("env", "opening"),
    [
        ({"LANG": "id_ID.UTF-8"}, "Belajar"),
        ({"LANG": "id_ID.UTF-8", "LC_ALL": "fr_FR.UTF-8"}, "Learn"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "jv:id:en"}, "Belajar"),
        ({"LANG": "id_ID.UTF-8", "LANGUAGE": "en"}, "Learn"),
        ({"LANG": "id_ID.UTF-8", "LANGUAGE": "id", "LC_ALL": "C"}, "Learn"),
        ({"LANG": "POSIX", "LANGUAGE": "id"}, "Learn"),
    ],
)
def test_the_locale_picks_the_language(env, opening):
    assert f"{opening} AduQ" in aduq("--help", **env).stdout


def test_indonesian_help_and_usage_errors_have_no_english():
    commands = re.findall(r"^  ([a-z]+)  ", aduq("--help").stdout, re.M)
    lines = ["", *commands, "progress export", "progress import", "progress reset"]
    text = "".join(aduq(*line.split(), "--lang=id", "--help").stdout for line in lines)
    for line in ("x", "--x", "drill x", "drill --count", "drill --flash=1", "progress import"):
        text += aduq("--lang=id", *line.split(), status=2).stderr
    assert {"learn", "speed", "check"} <= set(commands)
    assert messages("id", "help")["help.usage"] in text
    english = r"usage|options?|commands?|error|show|the|and|default:|missing|such|try|args"
    assert not re.findall(rf"(?i)(?<![-|\w])(?:{english})(?![-|\w])", text)


def test_the_ascii_switch():
    command = ("speed", "--level", "tiles")  # Its heading has a middle dot.
    assert aduq(*command, "--ascii").stdout.isascii()
    assert aduq(*command, ADUQ_ASCII="1").stdout.isascii()
    assert not aduq(*command).stdout.isascii()


def test_version():
    assert re.fullmatch(r"aduq \d+\.\d+\.\d+\n", aduq("--version").stdout)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("aduq pr", ["practice", "progress"]),
        ("aduq learn h", ["higher-double", "heaviest-tile", "house-rule"]),
        (
            "aduq drill --decided-by hi",
            ["higher-double", "higher-end", "highest-end", "higher-total"],
        ),
        ("aduq judge --rules w", ["written"]),
    ],
)
def test_shell_completion(typed, offered):
    env = {
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.count(" ")),
        "_ADUQ_COMPLETE": "bash_complete",
    }
    done = subprocess.run(COMMAND, env=os.environ | env, capture_output=True, text=True, check=True)
    assert done.stdout.split() == [f"plain,{word}" for word in offered]


@pytest.mark.parametrize("page", ["commands.md", "tables.md"])
def test_a_pages_sample_is_what_the_command_prints(page):
    text = (ROOT / "docs" / page).read_text("utf-8")
    line, output = re.search(r"^\$ aduq (.*?)\n(.*?)```", text, re.M | re.S).groups()
    assert aduq(*shlex.split(line)).stdout == output


def test_the_manuals_lesson_is_sound(tmp_path):
    page = (ROOT / "docs" / "lessons.md").read_text("utf-8")
    (tmp_path / "my.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.S)[1], "utf-8")
    assert "no problems" in aduq("check", "my.toml").stdout


def test_check_knows_a_rules_file_with_a_mistyped_key(tmp_path):
    (tmp_path / "ours.toml").write_text('format = 1\ntitle = "Ours"\nstep = ["value"]')
    assert aduq("check", "ours.toml", status=1).stderr.splitlines() == [
        'ours.toml: Unknown key "step". Did you mean "steps"?'
    ]


def test_a_trap_under_rules_that_have_none(tmp_path):
    lesson = (
        'format = 2\ntitle = "A"\nrules = "double"\n[[part]]\ndeal = { trap = "doubles-ignored" }'
    )
    (tmp_path / "a.toml").write_text(lesson)
    assert "they have no traps" in aduq("check", "a.toml", status=1).stderr


def test_fish_completes_a_file_for_rules():
    env = {
        "COMP_WORDS": "aduq judge --rules ./ou",
        "COMP_CWORD": "./ou",
        "_ADUQ_COMPLETE": "fish_complete",
    }
    done = subprocess.run(COMMAND, env=os.environ | env, capture_output=True, text=True, check=True)
    assert re.match(r"file[,\n]", done.stdout)


@pytest.mark.parametrize("line", ["", "drill", "stats", "review", "judge --as-me 0445 1213"])
def test_only_the_tutored_modes_wait_for_numpy(line):
    aduq("practice", "--count", 20, typed="1\n2\n" * 40)
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *line.split()]
    done = subprocess.run(command, input=b"1\n", capture_output=True, check=False)
    assert b"trainer.game" in done.stderr
    assert b"numpy" not in done.stderr
