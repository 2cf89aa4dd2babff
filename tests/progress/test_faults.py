"""Nothing is lost: real processes and real files."""

import os
import resource
import sqlite3
from contextlib import closing, suppress
from random import Random

import pytest

from tests import support
from tests.support import FIXTURES, Player, aduq, attempt, grades_in, stats
from trainer import AduqError
from trainer.progress.store import Store

DRILL = ("drill", "--count", 3, "--players", 2)  # Twelve answers.


def test_kill_9_loses_no_answer_whose_feedback_was_shown(home):
    player = Player("drill", "--ask", "values")
    for number, (_, right) in enumerate(player.prompts()):
        if number == 7:
            player.process.kill()
            break
        player.say(right)
    player.finish()
    assert stats()["answers"] == len(grades_in(player.text)) == 7


def test_copies_running_at_once_all_keep_their_answers(home):
    players = [Player(*DRILL) for _ in range(3)]
    for prompts in zip(*(player.prompts() for player in players), strict=True):
        for player, (_, right) in zip(players, prompts, strict=True):
            player.say(right)
    assert [(player.finish(), player.errors) for player in players] == [(0, "")] * 3
    assert stats()["answers"] == 36


SOUND = (FIXTURES / "progress-1.db").read_bytes()


@pytest.mark.parametrize(
    "damaged",
    [b"not a database" * 100, SOUND[:5000], SOUND[:4096] + b"\xff" * (len(SOUND) - 4096)],
    ids=["garbage", "cut short", "overwritten"],
)
def test_a_damaged_database_is_moved_aside(home, damaged):
    home.mkdir()
    (home / "progress-damaged-1.db").write_bytes(b"an earlier one")
    (home / "progress.db").write_bytes(damaged)
    player = Player(*DRILL)
    player.play()
    assert "progress-damaged-2.db" in player.errors
    assert (home / "progress-damaged-1.db").read_bytes() == b"an earlier one"
    assert (home / "progress-damaged-2.db").read_bytes() == damaged
    assert stats()["answers"] == 12


def test_any_changed_bytes_leave_a_store_that_works(tmp_path):
    rng = Random(1)
    for trial in range(150):
        data = bytearray(SOUND)
        for _ in range(rng.choice((1, 30))):
            data[rng.randrange(rng.choice((100, 4096, len(data))))] = rng.randrange(256)
        (tmp_path / str(trial)).mkdir()
        (tmp_path / str(trial) / "progress.db").write_bytes(data)
        with closing(Store(tmp_path / str(trial))) as store:
            before = store.learner.answers
            store.add(attempt("2|4 3|3; 1|5 0|6"))
            assert store.learner.answers == before + 1 or store.notices
            with suppress(AduqError):
                assert store.everything()["attempts"] or store.notices


def test_a_newer_database_is_left_untouched(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "progress.db")) as db:
        db.executescript("PRAGMA user_version = 2; CREATE TABLE future (x)")
    before = (home / "progress.db").read_bytes()
    player = Player(*DRILL)
    assert "Score: 12 of 12" in player.play()
    assert "newer AduQ Trainer" in player.errors
    for command in (("reset", "--yes"), ("export", "x"), ("import", FIXTURES / "progress-1.json")):
        assert "newer AduQ Trainer" in aduq("progress", *command, status=1).stderr
    assert [path.read_bytes() for path in home.iterdir()] == [before]


def test_with_no_usable_folder_practice_goes_on(home):
    home.write_text("a file where the folder should be")
    player = Player("practice", "--count", 2)
    assert "Score:" in player.play()
    assert player.errors.count("not being saved") == 1


def test_in_a_read_only_folder_old_progress_still_shows(home, monkeypatch):
    home.mkdir()
    (home / "progress.db").write_bytes(SOUND)
    answers = stats()["answers"]
    (home / "progress.db").chmod(0o444)
    home.chmod(0o555)
    if os.geteuid() == 0:  # Root ignores permissions, unless it gives up that power.
        unprivileged = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
        monkeypatch.setattr("tests.support.COMMAND", unprivileged + support.COMMAND)
    player = Player(*DRILL)
    assert "Score: 12 of 12" in player.play()
    assert "not being saved" in player.errors
    assert stats()["answers"] == answers


def file_size_limit(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_when_the_disk_fills_practice_goes_on_and_says_so(home):
    Player(*DRILL).play()

    player = Player(*DRILL, preexec_fn=file_size_limit(80_000))
    assert "Score: 12 of 12" in player.play()
    assert player.errors.count("not being saved") == 1
    assert 12 < stats()["answers"] < 24


def test_a_reset_with_no_room_for_its_backup_does_nothing(home):
    home.mkdir()
    (home / "progress.db").write_bytes(SOUND)
    before = stats()
    player = Player("progress", "reset", "--yes", preexec_fn=file_size_limit(40_000))
    assert player.finish() == 1
    assert not list(home.glob("*backup*"))
    assert stats() == before


def test_an_answer_that_could_not_be_saved_goes_with_the_next(tmp_path, monkeypatch):
    monkeypatch.setattr("trainer.progress.database._WAIT", 0.01)
    with closing(Store(tmp_path)) as store:
        with closing(sqlite3.connect(tmp_path / "progress.db")) as other:
            other.execute("BEGIN IMMEDIATE")
            store.add(attempt("2|4 3|3; 1|5 0|6"))
            assert not store.saving
        store.add(attempt("2|4 3|3; 1|5 0|6"))
        assert store.saving
        assert len(store.everything()["attempts"]) == 2


def test_a_spoilt_snapshot_is_rebuilt_from_the_attempts(home):
    Player(*DRILL).play()
    before = stats()
    with closing(sqlite3.connect(home / "progress.db")) as db, db:
        assert (
            db.execute("UPDATE snapshots SET learner = replace(learner, '12', '13')").rowcount == 1
        )
    assert stats() == before


def test_reset_asks_first_and_keeps_a_backup(home):
    Player(*DRILL).play()
    for typed in ("", "n\n"):
        assert "Nothing was changed" in aduq("progress", "reset", typed=typed).stdout
    assert "progress-backup-1.db" in aduq("progress", "reset", typed="y\n").stdout
    assert stats()["answers"] == 0
    (home / "progress-backup-1.db").replace(home / "progress.db")
    assert stats()["answers"] == 12


def test_export_and_import_carry_everything_to_a_new_folder(home, monkeypatch):
    Player("learn", "tiles").play(lambda kind, right: right + 1)
    before = stats()
    aduq("progress", "export", "mine.json")
    aduq("progress", "export", "mine.json")
    monkeypatch.setenv("ADUQ_HOME", str(home / "other"))
    assert "3 new answers" in aduq("progress", "import", "mine.json").stdout
    assert "0 new answers" in aduq("progress", "import", "mine.json").stdout
    assert stats() == before


def test_export_overwrites_no_other_file(home):
    Player(*DRILL).play()
    assert "was kept" in aduq("progress", "export", home / "progress.db", status=1).stderr
    assert "Cannot write" in aduq("progress", "export", "no/such/folder", status=1).stderr
    assert stats()["answers"] == 12
    aduq("progress", "export", "fuller.json")
    aduq("progress", "reset", "--yes")
    assert "was kept" in aduq("progress", "export", "fuller.json", status=1).stderr
