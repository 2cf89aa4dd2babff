"""Nothing is lost: real files and, where it matters, real processes."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta
from random import Random

import pytest

from tests import support
from tests.store.helpers import (
    DRILL,
    TODAY,
    answers,
    codes,
    count,
    facts_in,
    file_size_limit,
    fill,
    sql,
)
from tests.support import (
    FIXTURES,
    Player,
    aduq,
    answer,
    grades_in,
    open_store,
    posix_only,
    stats,
)
from trainer import AduqError
from trainer.learner import history
from trainer.store.facts import Answer, Place, Setting, count_answers


def test_kill_9_loses_no_answer_whose_feedback_was_shown(home):
    player = Player("drill", "--ask", "values")
    for number, (_, right) in enumerate(player.prompts()):
        if number == 7:
            player.process.kill()
            break
        player.say(right)
    player.finish()
    assert len(grades_in(player.text)) == 7
    assert stats()["answers"] == 7


def test_copies_running_at_once_all_keep_their_answers(home):
    players = [Player(*DRILL) for _ in range(3)]
    for prompts in zip(*(player.prompts() for player in players), strict=True):
        for player, (_, right) in zip(players, prompts, strict=True):
            player.say(right)
    assert [player.finish() for player in players] == [0] * 3
    assert stats()["answers"] == 36


def test_between_answers_the_one_file_is_everything(tmp_path):
    store = open_store(tmp_path / "live")
    for given in (1, 2, 3):
        store.add(answer())
        assert [path.name for path in store.profile.database.parent.iterdir()] == ["progress.db"]
        shutil.copy(store.profile.database, tmp_path)
        assert answers(tmp_path) == given


@pytest.mark.parametrize("accident", ["replaced", "overwritten", "deleted"])
def test_a_file_that_is_swapped_during_a_run_gets_that_runs_answers(tmp_path, accident):
    theirs = fill(tmp_path / "theirs", 10)
    store = open_store(tmp_path)
    store.add(answer())
    if accident == "replaced":
        theirs.replace(store.profile.database)
    elif accident == "overwritten":
        shutil.copy(theirs, store.profile.database)
    else:
        store.profile.database.unlink()
    store.add(answer())
    expected = 2 if accident == "deleted" else 12
    assert count(store) == expected
    assert answers(tmp_path) == expected


def test_a_file_that_is_deleted_during_a_run_is_reported_with_its_backup(tmp_path):
    store = open_store(fill(tmp_path, 5).parent)
    store.profile.database.unlink()
    store.add(answer())
    assert codes(store) == ["deleted", "try-backup"]


def test_a_stranger_whose_tables_are_in_its_write_ahead_log_is_left_alone(tmp_path):
    script = _KILLED_WITH_A_LOG.replace("DELETE FROM attempts WHERE n > 10", "CREATE TABLE t (x)")
    subprocess.run([sys.executable, "-c", script, tmp_path / "progress.db"], check=True)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "another program's" in str(*open_store(tmp_path).notices.pending)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_renamed_backup_is_not_overwritten_by_what_came_after_the_reset(tmp_path):
    fill(tmp_path, 220)
    store = open_store(tmp_path)
    backup = store.reset()
    store.add(answer())  # And the terminal is closed.
    backup.replace(store.profile.database)
    assert backup.name == "progress-backup-1.db"
    assert answers(tmp_path) == 220
    assert count_answers(open_store(tmp_path).facts()) == 220


def test_a_reset_by_another_copy_is_not_undone(tmp_path):
    first = open_store(tmp_path)
    for record in (answer(), Setting("language", "id")):
        first.add(record)
    open_store(tmp_path).reset()
    first.add(answer())
    assert answers(tmp_path) == 1
    assert history.settings(first.log)["language"] == "id"


@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE answers SET tiles = '7|7' WHERE rowid = 5",
        "UPDATE answers SET rules = 'luck' WHERE rowid = 5",
        "UPDATE answers SET at = x'ff00' WHERE rowid = 5",
        "UPDATE answers SET sequence = 'soon' WHERE rowid = 5",
        "INSERT INTO settings VALUES ('language', ' ', 'a', 1)",
    ],
)
def test_a_bad_row_is_skipped_reported_and_kept(home, spoil):
    path = fill(home, 382)
    sql(path, spoil)
    done = aduq("progress", "export", "mine.json")
    assert f"Exported {381 if 'UPDATE' in spoil else 382} answers" in done.stdout
    assert "skipped, and are kept in its file: 1." in done.stderr
    assert sql(path, "SELECT count(*) FROM answers") == [(382,)]
    assert not list(home.glob("*damaged*"))


def test_a_backup_mends_a_bad_row(home):
    sql(fill(home, 20), "UPDATE answers SET tiles = '7|7' WHERE rowid = 5")
    assert "1 new answer" in aduq("progress", "import", *home.glob("backups/*")).stdout
    assert stats()["answers"] == 20


@pytest.mark.parametrize("bug", [KeyError, ValueError, sqlite3.ProgrammingError])
def test_a_bug_of_ours_raises_and_harms_no_file(tmp_path, monkeypatch, bug):
    path = fill(tmp_path, 5)

    before = path.read_bytes()

    def observe(*_):
        raise bug

    monkeypatch.setattr(Answer, "checked", observe)
    with pytest.raises(bug):
        open_store(tmp_path).facts()
    assert path.read_bytes() == before
    assert list(tmp_path.glob("*damaged*")) == []


DAMAGE = {
    "cut short": (lambda data: data[: len(data) * 3 // 4], 250),
    "a page overwritten": (lambda data: data[:61440] + b"\xff" * 4096 + data[65536:], 350),
    "a column renamed": (lambda data: data.replace(b"corrects", b"correctx", 1), 400),
    "garbage": (lambda _: b"not a database" * 100, 0),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_file_is_salvaged_and_kept(home, damage):
    spoil, least = DAMAGE[damage]
    path = fill(home)
    damaged = spoil(path.read_bytes())
    path.write_bytes(damaged)
    (home / "progress-damaged-1.db").write_bytes(b"an earlier one")
    done = aduq("stats")
    saved = stats()["answers"]
    assert saved >= least
    assert f"saved from it: {saved}. " in done.stderr
    assert "backups" in done.stderr
    assert (home / "progress-damaged-1.db").read_bytes() == b"an earlier one"
    assert (home / "progress-damaged-2.db").read_bytes() == damaged
    assert (
        f"Imported {400 - saved} new" in aduq("progress", "import", *home.glob("backups/*")).stdout
    )


def test_import_takes_a_damaged_file_and_leaves_it_as_it_was(home, tmp_path):
    path = fill(tmp_path / "theirs")
    cut = path.read_bytes()[: path.stat().st_size * 3 // 4]
    path.write_bytes(cut)
    assert "is damaged" in aduq("progress", "import", path).stdout
    assert 100 < stats()["answers"] < 400
    assert path.read_bytes() == cut
    path.write_bytes(b"")
    assert "No progress can be read" in aduq("progress", "import", path, status=1).stderr


def test_a_file_cut_to_nothing_gets_a_notice(home):
    fill(home, 5).write_bytes(b"")
    assert "0 bytes" in aduq("stats").stderr
    assert aduq("stats").stderr == ""


def test_any_changed_bytes_leave_a_store_that_works(tmp_path):
    rng = Random(1)
    sound = fill(tmp_path, 30).read_bytes()
    for trial in range(30):
        data = bytearray(sound if trial % 3 else (FIXTURES / "progress-1.db").read_bytes())
        for _ in range(rng.choice((1, 30))):
            data[rng.randrange(rng.choice((100, 4096, len(data))))] = rng.randrange(256)
        (tmp_path / str(trial)).mkdir()
        (tmp_path / str(trial) / "progress.db").write_bytes(data)
        store = open_store(tmp_path / str(trial))
        added = store.add(answer())
        store.close(TODAY)
        again = open_store(tmp_path / str(trial))
        assert not store.is_saving or added in again.log.select(Answer)


def test_a_few_dated_backups_are_kept(tmp_path):
    for day in (*range(1, 8), 0, 0):  # The clock is set back at the end.
        store = open_store(tmp_path)
        store.add(answer())
        store.close(TODAY + timedelta(days=day))
    kept = {path.stem[-2:]: count_answers(facts_in(path)) for path in tmp_path.glob("backups/*")}
    assert kept == {"02": 8, "06": 4, "07": 5, "08": 6, "09": 7}


def test_looking_creates_nothing(home):
    aduq("stats")
    aduq("progress", "export", "-")
    assert not home.exists()


def test_a_second_copy_cannot_unfinish_a_lesson(tmp_path):
    first = open_store(tmp_path)
    second = open_store(tmp_path)
    first.add(Place("tiles", part=1, done=True))
    second.add(Place("tiles", part=2, done=False))
    for store in (first, second, open_store(tmp_path)):
        place = history.places(store.log)["tiles"]
        assert place.part == 2
        assert place.done


def test_a_newer_database_is_left_untouched(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "progress.db")) as db:
        db.executescript(
            "PRAGMA user_version = 4; PRAGMA application_id = 1097102673; CREATE TABLE future (x)"
        )
    before = (home / "progress.db").read_bytes()
    done = aduq("drill", "--ask", "values", typed="1\n2\n")
    assert len(grades_in(done.stdout)) == 2
    assert done.stderr.count("are lost: 2") == 1
    for command in (("reset", "--yes"), ("export", "x"), ("import", FIXTURES / "progress-1.json")):
        assert "newer AduQ Trainer" in aduq("progress", *command, status=1).stderr
    assert [path.read_bytes() for path in home.iterdir()] == [before]


def test_with_no_usable_folder_a_quiz_goes_on(home):
    home.write_text("a file where the folder should be")
    done = aduq("drill", "--ask", "values", typed="1\n2\n")
    assert len(grades_in(done.stdout)) == 2
    assert done.stderr.count("not being saved") == 2
    assert "nothing was done" in aduq("rules", "--use", "written", status=1).stderr


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_lock_is_not_waited_for_and_loses_nothing(tmp_path, monkeypatch, lock):
    store = open_store(fill(tmp_path, 5).parent)
    waits = []
    connect = sqlite3.connect

    def connect_and_note_the_wait(*arguments, **keywords):
        waits.append(keywords.get("timeout", 0))
        return connect(*arguments, **keywords)

    with closing(connect(store.profile.database)) as other:
        other.execute(f"BEGIN {lock}")
        with monkeypatch.context() as patch:
            patch.setattr("sqlite3.connect", connect_and_note_the_wait)
            for _ in range(3):
                store.add(answer())
        assert sum(waits) <= 0.2
        assert codes(store) == ["saving-waits"]
        assert store.is_saving
        assert answers(tmp_path) == 8  # As if the first had been killed.
    store.add(answer())
    assert sql(store.profile.database, "SELECT count(*) FROM answers") == [(9,)]
    assert list(tmp_path.glob("unsaved*")) == []


@pytest.fixture
def unprivileged(monkeypatch):
    if os.geteuid() == 0:  # Root ignores permissions, unless it gives up that power.
        setpriv = [
            "setpriv",
            "--bounding-set=-dac_override,-dac_read_search",
            "--inh-caps=-dac_override,-dac_read_search",
        ]
        monkeypatch.setattr("tests.support.COMMAND", setpriv + support.COMMAND)


@posix_only
@pytest.mark.usefixtures("unprivileged")
def test_a_read_only_file_is_written_as_soon_as_it_can_be(home):
    path = fill(home, 5)
    path.chmod(0o444)
    home.chmod(0o555)
    player = Player(*DRILL)
    for number, (_, right) in enumerate(player.prompts()):
        if number == 3:
            home.chmod(0o755)
            path.chmod(0o644)
        if number == 4:
            assert sql(path, "SELECT count(*) FROM answers") == [(9,)]
        player.say(right)
    assert player.finish() == 0
    assert player.errors.count("not being saved") == 1
    assert stats()["answers"] == 17
    assert "every answer is now saved" in player.errors.splitlines()[-1]


@posix_only
def test_a_reset_with_no_room_for_its_backup_does_nothing(home):
    fill(home)
    player = Player("progress", "reset", "--yes", preexec_fn=file_size_limit(40_000))
    assert player.finish() == 1
    assert list(home.glob("progress-*")) == []
    assert stats()["answers"] == 400


def test_reset_asks_first_and_its_backup_can_be_imported(home):
    fill(home, 12)
    for typed in ("", "n\n"):
        assert "Nothing was changed" in aduq("progress", "reset", typed=typed).stdout
    assert "progress-backup-1.db" in aduq("progress", "reset", typed="iya\n").stdout
    assert stats()["answers"] == 0
    assert stats()["lessons_done"] == []
    aduq("progress", "import", home / "progress-backup-1.db")
    assert stats()["answers"] == 12
    assert stats()["lessons_done"] == ["tiles"]


def test_export_overwrites_no_other_file(home):
    fill(home, 12)
    assert "was kept" in aduq("progress", "export", home / "progress.db", status=1).stderr
    assert "Cannot write" in aduq("progress", "export", "no/such/folder", status=1).stderr
    aduq("progress", "export", "fuller.json")
    aduq("progress", "export", "fuller.json")
    aduq("progress", "reset", "--yes")
    assert "was kept" in aduq("progress", "export", "fuller.json", status=1).stderr


_KILLED_WITH_A_LOG = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA journal_mode = WAL")
db.execute("DELETE FROM attempts WHERE n > 10")
db.commit()
os._exit(0)
"""


@pytest.mark.parametrize("replaced", [False, True])
def test_a_log_left_by_format_1_is_applied_to_its_own_file_only(tmp_path, replaced):
    path = shutil.copy(FIXTURES / "progress-1.db", tmp_path / "progress.db")
    subprocess.run([sys.executable, "-c", _KILLED_WITH_A_LOG, path], check=True)
    if replaced:
        fill(tmp_path / "other", 50).replace(path)
    store = open_store(tmp_path)
    assert count(store) == (50 if replaced else 10)
    assert store.notices.pending == []


_KILLED_IN_MIGRATION = """
import os, sys
from trainer.__main__ import run
from trainer.store import rebuild
rebuild.create_tables = lambda *_: os._exit(9)
run(["stats"])
"""


def test_a_kill_midway_through_the_migration_loses_nothing(home):
    home.mkdir()
    path = shutil.copy(FIXTURES / "progress-1.db", home / "progress.db")
    whole = count_answers(facts_in(path))
    assert subprocess.run([sys.executable, "-c", _KILLED_IN_MIGRATION], check=False).returncode == 9
    assert count_answers(facts_in(home / "progress-format-1-backup-1.db")) == whole
    store = open_store(home)
    assert count_answers(store.facts()) == whole
    assert store.notices.pending == []


@pytest.mark.parametrize(
    "spoil", [b"not a database" * 100, b"", None], ids=["garbage", "empty", "deleted"]
)
def test_an_export_of_nothing_readable_is_an_error_that_names_the_backup(home, tmp_path, spoil):
    path = fill(home, 5)
    if spoil is None:
        path.unlink()
    else:
        path.write_bytes(spoil)
    done = aduq("progress", "export", "mine.json", status=1)
    assert str(*home.glob("backups/*")) in done.stderr
    assert done.stdout == ""
    assert not (tmp_path / "mine.json").exists()


@posix_only
@pytest.mark.usefixtures("unprivileged")
def test_an_export_of_a_file_that_may_not_be_read_is_an_error(home, tmp_path):
    fill(home, 5).chmod(0)
    assert Player("progress", "export", "mine.json").finish() == 1
    assert not (tmp_path / "mine.json").exists()


@posix_only
def test_a_small_import_needs_little_memory(home):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 28, 1 << 28))

    assert (
        "Imported 9"
        in Player("progress", "import", FIXTURES / "progress-2.json", preexec_fn=limit).play()
    )


def test_a_file_left_in_write_ahead_mode_is_whole_again(tmp_path):
    path = fill(tmp_path / "live", 5)
    with closing(sqlite3.connect(path)) as other:
        other.execute("PRAGMA journal_mode = WAL")
        other.execute("SELECT * FROM answers").fetchall()
        open_store(path.parent).add(answer())
        subprocess.run([sys.executable, "-c", _COPY, path, tmp_path], check=True)
        assert answers(tmp_path) == 6
    open_store(path.parent)
    assert sql(path, "PRAGMA journal_mode") == [("delete",)]


# Another process makes the copy, as to close the file in this one would drop its locks.
_COPY = "import shutil, sys; shutil.copy(*sys.argv[1:])"


def test_moving_progress_stops_at_a_fault(tmp_path):
    (tmp_path / "file").write_text("")
    with pytest.raises(AduqError, match="nothing was done"):
        open_store(tmp_path / "file").merge([answer()])
