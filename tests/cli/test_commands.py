import json
import re
import shlex
import subprocess
from collections import Counter
from itertools import combinations

import pytest

from tests.support import COMMAND, ROOT, aduq
from trainer.engine.tiles import HANDS

pytestmark = pytest.mark.usefixtures("home")


def test_judge_json(home):
    assert json.loads(aduq("judge", "--json", "4|5 5|5", "-", "0|3 3|3").stdout) == {
        "values": [9, None, 9],
        "winner": 1,
        "decided_by": "higher-double",
        "house_rule": False,
        "steps": [
            {"step": "value", "left": [1, 3], "out": []},
            {"step": "double", "left": [1, 3], "out": []},
            {"step": "higher-double", "left": [1], "out": [3]},
        ],
    }
    lone = json.loads(aduq("judge", "5|5 5|6", "--json").stdout)
    assert (lone["values"], lone["winner"], lone["decided_by"]) == ([1], None, None)
    assert not home.exists()


def test_judge_takes_every_two_player_deal_in_one_run():
    typed = "".join(f"{a};{b}\n" for a, b in combinations(HANDS, 2) if not a.tiles & b.tiles)
    verdicts = map(json.loads, aduq("judge", "--json", typed=typed).stdout.splitlines())
    counts = Counter(verdict["decided_by"] for verdict in verdicts)
    assert sorted(counts.values()) == [138, 1_115, 1_705, 3_298, 55_169]


def test_judge_goes_on_after_a_bad_line():
    typed = f"\ufeff12 34;56 00\r\n\n71 23\n{'1' * 99_999}\n12 34"
    rows = list(map(json.loads, aduq("judge", "--json", typed=typed, status=1).stdout.splitlines()))
    assert [row.get("winner", row.get("error", "")[:6]) for row in rows] == [
        2,
        "Line 3",
        "Line 4",
        None,
    ]
    assert "Line 3" in aduq("judge", typed=typed, status=1).stderr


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
        ("learn /dev/zero", 1, "larger than the limit"),
        (f"learn {COMMAND[0]}", 1, "not a text file|larger than the limit"),
        ("learn '\x1b[2J.toml'", 1, r"\\x1b\[2J.toml"),
        (f"learn {'x' * 5000}.toml", 1, "too long"),
        ("progress import missing.json", 1, "no such file"),
        ("progress", 2, "export, import, reset"),
        ("learn tiles --all", 2, "not both"),
        ("drill --count 0", 2, "--count must be a whole number from 1 to 10000"),
        ("drill --players 9 --lang id", 2, "--players harus bilangan bulat dari 2 sampai 8"),
        ("drill --ask values,luck", 2, "values, winner, step"),
        ("sheet --decided-by luck", 2, "ties, chance"),
        ("exam --seed x", 2, "whole number"),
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
    assert aduq("check").stdout.count("no problems") == 8
    (tmp_path / "a.toml").write_text("format = 1")
    (tmp_path / "b.toml").write_text("format = ")
    done = aduq("check", ".", ROOT / "lessons" / "01-tiles.toml", status=1)
    assert [line[:6] for line in done.stderr.splitlines()] == ["a.toml", "a.toml", "b.toml"]
    assert "no problems" in done.stdout


@pytest.mark.parametrize("rest", ["sheet --count 2000 | head -1", "drill <&-", "rules >&-"])
def test_closed_streams_end_cleanly(rest):
    line = f"set -o pipefail; {shlex.join(COMMAND)} {rest}"
    done = subprocess.run(["bash", "-c", line], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")


def test_a_full_output_is_an_error():
    line = f"{shlex.join(COMMAND)} sheet >/dev/full"
    done = subprocess.run(["bash", "-c", line], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_the_locale_picks_the_language():
    assert "Belajar AduQ" in aduq("--help", LANG="id_ID.UTF-8").stdout
    assert "Learn AduQ" in aduq("--help", LANG="id_ID.UTF-8", LC_ALL="fr_FR.UTF-8").stdout


def test_version():
    assert re.fullmatch(r"aduq \d+\.\d+\.\d+\n", aduq("--version").stdout)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("aduq pr", ["practice", "progress"]),
        ("aduq learn h", ["higher-double", "heaviest-tile", "house-rule"]),
        ("aduq drill --decided-by hi", ["higher-double", "higher-end"]),
    ],
)
def test_shell_completion(typed, offered):
    env = {
        "COMP_WORDS": typed,
        "COMP_CWORD": str(typed.count(" ")),
        "_ADUQ_COMPLETE": "bash_complete",
    }
    assert aduq(**env).stdout.split() == [f"plain,{word}" for word in offered]


@pytest.mark.parametrize("page", ["README.md", "docs/README.id.md", "docs/commands.md"])
def test_a_pages_sample_is_what_the_command_prints(page):
    text = (ROOT / page).read_text("utf-8")
    line, output = re.search(r"^\$ aduq (.*?)\n(.*?)```", text, re.M | re.S).groups()
    assert aduq(*shlex.split(line)).stdout == output


def test_the_manuals_lesson_is_sound(tmp_path):
    page = (ROOT / "docs" / "lessons.md").read_text("utf-8")
    (tmp_path / "my.toml").write_text(re.search(r"```toml\n(.*?)```", page, re.S)[1], "utf-8")
    assert "no problems" in aduq("check", "my.toml").stdout
