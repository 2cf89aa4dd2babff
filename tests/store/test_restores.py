"""Restores, links, full disks, odd names and other people's files."""

import os
import shutil
import sqlite3
import stat
from contextlib import closing

import pytest

from tests.store.helpers import DRILL, TODAY, answers, facts_in, file_size_limit, fill, sql
from tests.support import (
    Player,
    aduq,
    answer,
    crash_mid_commit,
    open_store,
    posix_only,
    stats,
)
from trainer.learner import history

LESSON = 'format = 1\ntitle = "Mine"\n[[part]]\nask = "1|2 3|4"\n'


@pytest.mark.parametrize(
    "made_by",
    [
        "PRAGMA application_id = 7",
        "CREATE TABLE answers (x)",
        "PRAGMA user_version = 9; CREATE TABLE a (x)",
    ],
)
def test_another_programs_database_is_left_alone(tmp_path, made_by):
    path = tmp_path / "progress.db"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(made_by)
    theirs = path.read_bytes()
    store = open_store(tmp_path)
    assert "another program's database" in str(store.notices.pending[0])
    store.add(answer())
    store.close(TODAY)
    assert path.read_bytes() == theirs
    assert list(tmp_path.glob("*damaged*")) == []
    path.unlink()
    assert answers(tmp_path) == 1


@pytest.mark.parametrize("first", [("stats",), ("judge", "0445"), ("progress", "export", "-")])
@pytest.mark.parametrize("before", [3, 400])
def test_a_restore_after_a_crash_keeps_the_restored_file(home, tmp_path, before, first):
    crash_mid_commit(fill(home, before))
    shutil.copyfile(fill(tmp_path / "other", 300), home / "progress.db")
    assert len(facts_in(home / "progress.db")) == 301
    assert aduq(*first).stderr == ""
    assert stats()["answers"] == 300


@pytest.mark.parametrize("change", ["DELETE FROM answers", "UPDATE answers SET answer = '9'"])
def test_a_true_crash_rolls_back(tmp_path, change):
    path = fill(tmp_path)
    whole = open_store(tmp_path).facts()
    data = path.read_bytes()
    crash_mid_commit(path, change)
    assert path.read_bytes() != data
    store = open_store(tmp_path)
    assert store.facts() == whole
    assert store.notices.pending == []
    assert list(tmp_path.glob("*journal*")) == []


def test_the_journal_of_a_process_that_is_writing_is_left_alone(tmp_path):
    with closing(sqlite3.connect(fill(tmp_path, 5))) as other:
        other.execute("DELETE FROM hints")
        other.execute("INSERT INTO settings VALUES ('language', 'id', 'a', 1)")
        assert (tmp_path / "progress.db-journal").exists()
        assert answers(tmp_path) == 5
        other.commit()
    assert history.settings(open_store(tmp_path).log) == {"language": "id"}


def test_a_sheet_replaces_other_content_only_by_force_and_progress_never(home, tmp_path):
    fill(home, 5)
    aduq("progress", "export", "mine.json")
    shutil.copy(home / "progress.db", "renamed")
    for target in ("mine.json", "renamed", home / "progress.db", *home.glob("backups/*")):
        before = (tmp_path / target).read_bytes()
        assert "was kept" in aduq("sheet", "--force", "--output", target, status=1).stderr
        assert (tmp_path / target).read_bytes() == before
    aduq("sheet", "--force", "--output", home / "progress.db-journal", status=1)
    command = ("sheet", "--seed", 1, "-o", "out")
    out = tmp_path / "out"
    for _ in range(2):
        aduq(*command)
    filled_in = out.read_text("utf-8").replace("__", "7", 1)
    out.write_text(filled_in, "utf-8")
    assert "--force" in aduq(*command, status=1).stderr
    assert out.read_text("utf-8") == filled_in
    aduq(*command, "--force")
    assert out.read_text("utf-8") != filled_in


@pytest.fixture
def linked(home, tmp_path):
    home.mkdir()
    (home / "progress.db").symlink_to(fill(tmp_path / "drive", 20))
    return home / "progress.db"


@posix_only
def test_saving_waits_while_a_links_target_is_away(linked, tmp_path):
    (tmp_path / "drive").rename(tmp_path / "away")
    (tmp_path / "drive").mkdir()  # A mount point stays.
    done = aduq("drill", "--ask", "values", typed="1\n2\n")
    assert "Saving waits" in done.stderr
    assert "which is not there" in done.stderr
    assert linked.is_symlink()
    assert not linked.exists()
    (tmp_path / "away").replace(tmp_path / "drive")
    assert stats()["answers"] == 22
    assert sql(linked, "SELECT count(*) FROM answers") == [(22,)]


@posix_only
def test_a_repair_leaves_the_link(linked):
    linked.write_bytes(linked.read_bytes().replace(b"corrects", b"correctx", 1))
    assert "damaged" in aduq("stats").stderr
    assert linked.is_symlink()
    assert stats()["answers"] == 20


@posix_only
@pytest.mark.parametrize(
    ("size", "last_word", "kept"), [(4096, "Nothing is lost", 12), (0, "are lost: 12", 0)]
)
def test_what_is_said_last_about_a_full_disk_is_true(home, size, last_word, kept):
    fill(home, 5)
    player = Player(*DRILL, preexec_fn=file_size_limit(size))
    assert "Score: 12 of 12" in player.play()
    first, last = player.errors.splitlines()
    assert ("kept beside it" in first) == bool(kept)
    assert last_word in last
    assert stats()["answers"] == 5 + kept


def test_a_lock_at_the_start_is_not_said_to_lose_answers(home):
    with closing(sqlite3.connect(fill(home, 5))) as other:
        other.execute("BEGIN EXCLUSIVE")
        told = aduq("drill", "--ask", "values", typed="1\n2\n").stderr
    assert "not being saved" not in told
    assert "can be written: 2." in told
    assert stats()["answers"] == 7


@posix_only
def test_a_file_name_that_is_not_utf_8(home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / os.fsdecode(b"caf\xe9.toml")).write_text(LESSON)
    assert "Wrong." in aduq("learn", os.fsdecode(b"caf\xe9"), typed="5\n").stdout
    assert "try again" in aduq("learn", "--list").stdout


@posix_only
def test_backups_and_waiting_answers_are_no_more_readable_than_the_database(tmp_path):
    store = open_store(tmp_path)
    store.add(answer())
    store.profile.database.chmod(0o600)
    store.close(TODAY)
    store.reset()
    store.profile.database.write_bytes(b"garbage" * 99)
    store = open_store(tmp_path)
    with closing(sqlite3.connect(store.profile.database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        store.add(answer())
    modes = [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.rglob("*.*")]
    assert modes == [0o600] * 5


def test_answers_that_arrive_together_are_saved_before_their_feedback(home, monkeypatch):
    saved_by_then = []

    def note_what_is_saved(_, text):
        grades = text.count("\nWrong.") + text.count("\nCorrect.")
        saved = answers(home)
        if grades:
            saved_by_then.append({"grades": grades, "saved": saved})

    monkeypatch.setattr("trainer.ui.line.console.write", note_what_is_saved)
    aduq("drill", "--ask", "values", typed="1\n" * 9)
    assert saved_by_then == [{"grades": 9, "saved": 9}]


def test_waiting_answers_of_2_0_0_are_delivered(home):
    home.mkdir()
    (home / "unsaved-0123456789abcdef.jsonl").write_text(
        '\n["places", {"lesson": "tiles", "part": 0, "done": true, "mark": "", "owed": ""}]\n["pla'
    )
    assert stats()["lessons_done"] == ["tiles"]
    assert list(home.glob("unsaved*")) == []
