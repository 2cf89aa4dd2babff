"""Restoring works, and no guard destroys anything."""

import json
import os
import re
import shlex
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta

import pytest

from tests.store.helpers import TODAY, answers, codes, facts_in, fill, sql
from tests.support import Player, aduq, answer, grades_in, open_store, posix_only, stats
from trainer.store import salvage
from trainer.store.facts import count_answers
from trainer.store.profiles import find_profile

NO_DOUBLES = ("value", "heaviest-tile", "higher-end")
PAGE = 4096


def play(*flags):
    return aduq("drill", "--ask", "values", *flags, typed="1\n2\n3\n")


def commands_in(text):
    """Each command that a text prints, as the arguments that a shell would make of it."""
    found = re.findall(r"\baduq ([^\n)]+)", text)
    return [shlex.split(command) for command in found]


def winner_of_a_tie(*flags):
    """Seat 1 wins by its double, and seat 2 if doubles are nothing special."""
    return json.loads(aduq("judge", "--json", "1|1 0|5", "0|6 0|1", *flags).stdout)["winner"]


@posix_only
@pytest.mark.parametrize("name", ["X", "Pak Budi's $HOME", "-x"])
def test_the_advice_after_a_loss_restores_that_profile_alone(home, name):
    profile = f"--profile={name}"
    play()
    aduq("rules", "--use", "no-doubles", profile)
    play(profile)
    find_profile(home, name).database.unlink()
    advice = aduq("stats", profile).stderr.splitlines()[-1]
    aduq(*shlex.split(advice.partition(": aduq ")[2]))
    assert stats(profile)["answers"] == 3
    assert winner_of_a_tie(profile) == 2
    assert stats()["answers"] == 3
    assert winner_of_a_tie() == 1


@posix_only
@pytest.mark.parametrize("language", ["en", "id"])
@pytest.mark.parametrize(("profile", "in_the_environment"), [("Ani", ""), ("default", "Budi")])
@pytest.mark.parametrize(
    ("command", "typed"),
    [
        ("stats", ""),
        ("drill --ask winner --count 9", "1\n2\n" * 9),
        ("learn tiles", "4\n7\n"),
        ("speed --count 1", "1\n"),
        ("sprint", ""),
        ("practice --count 1", "1\n2\n" * 9),
    ],
)
def test_every_printed_command_keeps_to_its_profile_and_rules(
    home, command, typed, profile, in_the_environment, language
):
    play("--profile", profile)
    flags = ["--profile", profile, "--rules", "written", "--lang", language]
    done = aduq(*command.split(), *flags, typed=typed, ADUQ_PROFILE=in_the_environment)
    printed = commands_in(done.stdout + done.stderr)
    assert printed
    for arguments in printed:
        pasted = aduq(*arguments, "--lang=en", ADUQ_PROFILE=in_the_environment)
        assert arguments[-4:] == ["--rules", "written", "--profile", profile]
        assert "written" in pasted.stdout or "teaches its own rules" in pasted.stdout


@posix_only
@pytest.mark.parametrize("mode", [["exam"], ["rules", "--find"]])
def test_rules_that_are_offered_are_taken_up_by_that_profile_alone(home, mode):
    player = Player(*mode, "--profile", "Ani", "--seed", 1, steps=NO_DOUBLES)
    transcript = player.play(lambda kind, right: "n" if kind == "offer" else right)
    (use,) = [arguments for arguments in commands_in(transcript) if "--use" in arguments]
    aduq(*use)
    assert winner_of_a_tie("--profile", "Ani") == 2
    assert winner_of_a_tie() == 1


def test_a_sheets_command_gives_the_same_sheet_under_any_profile(home):
    aduq("rules", "--use", "no-doubles", "--profile", "Ani")
    sheet = aduq("sheet", "--profile", "Ani").stdout
    assert aduq(*commands_in(sheet)[0]).stdout == sheet


@pytest.mark.parametrize("form", ["export", "database", "backup", "moved database"])
def test_another_profiles_progress_gets_a_warning_and_a_backup_and_sets_no_rules(home, form):
    play()
    aduq("rules", "--use", "no-doubles", "--profile", "X")
    play("--profile", "X")
    theirs = find_profile(home, "X")
    sql(theirs.database, "INSERT INTO settings VALUES ('language', 'id', 'a', 1)")
    aduq("progress", "export", "x.json", "--profile", "X")
    file = {
        "export": "x.json",
        "database": theirs.database,
        "backup": next(theirs.folder.glob("backups/*")),
        "moved database": shutil.copy(theirs.database, "moved.db"),
    }[form]
    said = aduq("progress", "import", file).stdout
    assert "the two will be mixed" in said
    assert "keeps its rules (standard)" in said
    assert count_answers(facts_in(home / "progress-backup-1.db")) == 3
    assert stats()["answers"] == 6
    assert winner_of_a_tie() == 1
    assert "Value of seat" in play().stdout


def test_ones_own_backup_gets_no_warning_wherever_it_lies(home):
    play()
    moved = shutil.copy(next(home.glob("backups/*")), "moved.db")
    assert aduq("progress", "import", moved).stdout == "Imported 0 new answers.\n"
    (home / "progress.db").unlink()
    play()
    assert aduq("progress", "import", *home.glob("backups/*")).stdout == "Imported 3 new answers.\n"


def play_days(folder, days):
    for day in days:
        store = open_store(folder)
        store.add(answer())
        store.close(TODAY + timedelta(days=day))


def answers_in_backups(folder):
    return [count_answers(facts_in(path)) for path in sorted(folder.glob("backups/*"))]


def test_the_last_backup_from_before_a_loss_stays_and_its_folder_is_named(tmp_path):
    fill(tmp_path, 50)
    play_days(tmp_path, [1])
    (tmp_path / "progress.db").unlink()
    play_days(tmp_path, range(2, 10))
    assert answers_in_backups(tmp_path) == [51, 4, 5, 6, 7, 8]
    advice = advice_after_deletion(tmp_path)
    day = TODAY + timedelta(days=9)
    assert (
        f"from {day}, and has 8 answers. To bring them back: aduq progress import {tmp_path}"
        in advice
    )
    assert f"progress-{day}.db The other backups are in {tmp_path / 'backups'}." in advice


def advice_after_deletion(folder):
    (folder / "progress.db").unlink()
    return " ".join(map(str, open_store(folder).notices.pending))


def test_a_backup_from_after_a_reset_is_newer_than_its_copy(tmp_path):
    os.utime(open_store(fill(tmp_path, 30).parent).reset(), (1e9, 1e9))
    play_days(tmp_path, [1, 2])
    advice = advice_after_deletion(tmp_path)
    assert f"from {TODAY + timedelta(days=2)}, and has 2 answers." in advice
    assert f"The other backups are in {tmp_path} and " in advice


def test_answers_after_a_reset_on_the_same_day_are_backed_up(tmp_path):
    open_store(fill(tmp_path, 30).parent).reset()
    play_days(tmp_path, [0])
    assert "has 1 answer." in advice_after_deletion(tmp_path)


def test_a_resets_copy_is_advised_if_it_is_the_newest(tmp_path):
    copy = open_store(fill(tmp_path, 30).parent).reset()
    shutil.copy(copy, tmp_path / "progress.db")
    assert (
        f"has 30 answers. To bring them back: aduq progress import {copy}"
        in advice_after_deletion(tmp_path)
    )


def test_a_backup_with_no_answers_is_passed_over(tmp_path):
    store = open_store(fill(tmp_path, 30).parent)
    store.reset()
    store.reset()
    assert "has 30 answers." in advice_after_deletion(tmp_path)


def test_a_reset_that_was_undone_has_cleared_nothing(home):
    play()
    aduq("progress", "reset", "--yes")
    aduq("progress", "import", home / "progress-backup-1.db")
    assert "has 3 answers." in advice_after_deletion(home)


def test_an_import_into_an_empty_folder_leaves_the_days_backup(home, tmp_path):
    aduq("progress", "import", fill(tmp_path / "other", 7))
    assert answers_in_backups(home) == [7]


def test_an_import_keeps_a_days_backup_that_has_other_answers(home, tmp_path):
    play()
    (home / "progress.db").unlink()
    aduq("progress", "import", fill(tmp_path / "other", 7))
    assert answers_in_backups(home) == [3]


def test_backups_whose_answers_a_reset_kept_rotate_away(tmp_path):
    open_store(fill(tmp_path, 50).parent).reset()
    play_days(tmp_path, range(1, 7))
    assert answers_in_backups(tmp_path) == [2, 3, 4, 5, 6]


def test_a_backup_that_cannot_be_read_is_kept_and_stands_in_for_no_other(tmp_path):
    fill(tmp_path, 50)
    play_days(tmp_path, [1])
    (tmp_path / "progress.db").unlink()
    first, second = sorted(tmp_path.glob("backups/*"))
    second.write_bytes(second.read_bytes()[: 20 * PAGE])
    play_days(tmp_path, range(2, 10))
    assert first.exists()
    assert second.exists()


_KILLED_MID_TRANSACTION = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.create_collation("mine", lambda one, other: (one > other) - (one < other))
db.execute(sys.argv[2])
db.execute("PRAGMA cache_size = 1")
db.execute("BEGIN")
db.execute("DELETE FROM answers")
db.executemany('INSERT INTO "my notes" VALUES (?, zeroblob(4000))', [[str(n)] for n in range(99)])
os._exit(0)
"""
_NOTES = 'CREATE TABLE "my notes" ("my key" TEXT {} PRIMARY KEY, body)'


@pytest.mark.parametrize("collation", ["", "COLLATE mine"])
def test_a_files_own_journal_is_applied_whatever_other_tables_it_has(tmp_path, collation):
    path = fill(tmp_path, 3)
    script = [sys.executable, "-c", _KILLED_MID_TRANSACTION]
    subprocess.run([*script, path, _NOTES.format(collation)], check=True)
    assert (tmp_path / "progress.db-journal").exists()
    store = open_store(tmp_path)
    assert count_answers(store.facts()) == 3
    assert codes(store) == []
    assert not list(tmp_path.glob("*journal*"))


_HOLDING_A_LOG = """
import sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.execute("PRAGMA journal_mode = WAL")
db.execute(sys.argv[2])
db.execute("DELETE FROM answers WHERE rowid = 1")
print(flush=True)
input()
"""


def test_a_live_write_ahead_log_is_left_alone(tmp_path):
    script = [sys.executable, "-c", _HOLDING_A_LOG, fill(tmp_path, 3), _NOTES.format("")]
    with subprocess.Popen(script, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as other:
        other.stdout.readline()
        open_store(tmp_path).add(answer())
        assert not list(tmp_path.glob("*left-over*"))
        other.communicate(b"\n")
    assert answers(tmp_path) == 3


@pytest.mark.parametrize(
    "change",
    [
        "ALTER TABLE answers ADD COLUMN note",
        "ALTER TABLE reviews ADD COLUMN note NOT NULL DEFAULT ''",
        "DROP INDEX misses",
        "CREATE VIEW mine AS SELECT * FROM missing",
    ],
)
def test_another_tools_change_to_the_file_stops_no_quiz(home, change):
    sql(fill(home, 5), change)
    done = play()
    assert len(grades_in(done.stdout)) == 3
    assert done.stderr == ""
    assert stats()["answers"] == 8


@pytest.mark.parametrize(
    "change",
    [
        "CREATE TRIGGER mine BEFORE INSERT ON answers BEGIN SELECT raise(ABORT, 'no'); END",
        "CREATE TRIGGER mine AFTER INSERT ON answers BEGIN DELETE FROM missing; END",
        "CREATE UNIQUE INDEX mine ON answers (mode) WHERE ask = 'values'",
    ],
)
def test_answers_that_the_file_refuses_wait_until_it_takes_them(home, change):
    path = fill(home, 5)
    sql(path, change)
    assert "Nothing is lost" in play().stderr
    assert stats()["answers"] == 8
    sql(path, "DROP INDEX mine" if "INDEX" in change else "DROP TRIGGER mine")
    assert aduq("stats").stderr == ""
    assert sql(path, "SELECT count(*) FROM answers") == [(8,)]


def test_a_damaged_or_numbered_backup_is_named_if_it_is_the_newest(tmp_path):
    store = open_store(fill(tmp_path, 200).parent)
    (dated,) = tmp_path.glob("backups/*")
    overwrite_page(dated, dated.read_bytes().rindex(b"drill") // PAGE + 1)
    (tmp_path / "backups" / "progress-2027-01-01.db").write_bytes(b"junk")
    numbered = store.back_up()
    store.profile.database.unlink()
    assert str(numbered) in str(open_store(tmp_path).notices.pending[1])
    numbered.unlink()
    assert str(dated) in str(open_store(tmp_path).notices.pending[1])
    dated.unlink()
    assert codes(open_store(tmp_path)) == ["deleted"]


def test_a_table_that_was_rebuilt_with_a_column_in_front_is_read_and_written(tmp_path):
    path = fill(tmp_path, 5)
    sql(path, "CREATE TABLE rebuilt AS SELECT 'mine' AS note, * FROM answers")
    sql(path, "DROP TABLE answers")
    sql(path, "ALTER TABLE rebuilt RENAME TO answers")
    store = open_store(tmp_path)
    store.add(answer())
    store.close(TODAY)
    assert count_answers(facts_in(path)) == 6
    assert codes(store) == []


def overwrite_page(path, number):
    with path.open("r+b") as file:
        file.seek((number - 1) * PAGE)
        file.write(b"\xff" * PAGE)


def readable_by_rowid(path, size):
    readable = set()
    with closing(sqlite3.connect(path)) as db:
        for rowid in range(1, size + 1):
            try:
                row = db.execute("SELECT id FROM answers WHERE rowid = ?", [rowid]).fetchone()
            except sqlite3.DatabaseError:
                continue
            readable.update(row or ())
    return readable


def test_a_bad_page_costs_only_its_own_rows_and_few_queries(tmp_path, monkeypatch):
    sound = fill(tmp_path / "sound", 200)
    queries = []
    scan = salvage._scan

    def scan_and_note_the_query(db, query):
        queries.append(query)
        return scan(db, query)

    monkeypatch.setattr(salvage, "_scan", scan_and_note_the_query)
    lost = []
    for page in range(2, sound.stat().st_size // PAGE + 1):
        path = shutil.copyfile(sound, tmp_path / "damaged.db")
        overwrite_page(path, page)
        queries.clear()
        readable = readable_by_rowid(path, 200)
        assert {fact.id for fact in facts_in(path)} >= readable
        assert len(queries) < 6000
        lost.append(200 - len(readable))
    assert any(0 < count < 200 for count in lost)


def test_a_query_that_meets_damage_changes_nothing_until_the_store_saves(tmp_path):
    store = open_store(fill(tmp_path, 200).parent)
    path = store.profile.database
    overwrite_page(path, path.read_bytes().rindex(b"drill") // PAGE + 1)
    damaged = path.read_bytes()
    assert 150 < count_answers(store.log.all_facts()) < 200
    assert path.read_bytes() == damaged
    store.close(TODAY)
    assert codes(store) == ["damaged", "try-backup"]
    assert (tmp_path / "progress-damaged-1.db").read_bytes() == damaged


@pytest.fixture(scope="module")
def large_database(tmp_path_factory):
    return fill(tmp_path_factory.mktemp("large"), 6000)


@pytest.mark.parametrize("command", [["stats"], ["progress", "export", "out.json"], []])
def test_a_long_repair_shows_its_progress_and_a_signal_loses_nothing(
    terminal, home, large_database, command
):
    home.mkdir()
    path = shutil.copyfile(large_database, home / "progress.db")
    ((root,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'in_order'")
    ((other_root,),) = sql(path, "SELECT rootpage FROM sqlite_master WHERE name = 'by_day'")
    for page in (root, other_root):
        overwrite_page(path, page)
    screen = terminal(*command)
    while b"Recovering progress" not in screen.raw:
        assert screen.read(60)
    screen.child.kill(signal.SIGTERM)
    assert screen.finish() in (0, 143)
    assert b"Traceback" not in screen.raw
    assert not list(home.glob(".*.part"))
    assert stats()["answers"] == 6000


@pytest.mark.parametrize(
    "line", ['["answers", {"id": "a", "new": 1}, 4]', '{"table": "answers", "format": 4}']
)
def test_waiting_answers_in_a_newer_format_are_left_and_reported(home, line):
    fill(home, 5)
    waiting = home / "unsaved-1.jsonl"
    waiting.write_text(line + "\n")
    assert "from a newer AduQ Trainer are waiting" in play().stderr
    assert waiting.read_text() == line + "\n"
    assert stats()["answers"] == 8


def test_a_waiting_file_with_a_bad_line_is_delivered_and_kept(home):
    fill(home, 5)
    good = json.dumps(["answers", answer().row, 3])
    text = f'{good}\n["answers"]\n["answers", {{"id": "a"}}, 3]\n["cut sho'
    (home / "unsaved-1.jsonl").write_text(text)
    assert "unreadable-answers-1.jsonl: 3." in aduq("stats").stderr
    assert (home / "unreadable-answers-1.jsonl").read_text() == text
    assert aduq("stats").stderr == ""
    assert stats()["answers"] == 6


def test_todays_rows_need_no_old_format(home):
    fill(home, 5)
    script = (
        "import sys; from trainer.__main__ import run;"
        "run(['progress', 'export', 'a.json']); run(['progress', 'import', 'a.json']);"
        "run(['progress', 'import', sys.argv[1]]);"
        "assert 'trainer.store.old_formats' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script, home / "progress.db"], check=True)
