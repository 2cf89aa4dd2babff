"""What each release stored opens whole. The fixtures were made by those releases."""

import json
import shutil

import pytest

from tests.store.helpers import DRILL, file_size_limit, sql
from tests.support import FIXTURES, Player, aduq, deals_in, posix_only, referee, stats
from trainer import parse_table
from trainer.course.library import Library, Listing
from trainer.course.loader import load_lesson
from trainer.store import old_formats
from trainer.store.schema import COLUMNS

FORMAT_2 = FIXTURES / "release-2.1.0"
FORMAT_3 = FIXTURES / "release-3.0.0"


def is_right(row):
    hands = parse_table(row["tiles"].replace("[2|5] [2|6]", "[1|6] [2|6]")).hands  # The misprint.
    if row["ask"] == "values":
        return sum(map(sum, hands[row["seat"]])) % 10 == int(row["answer"])
    steps = row.get("rules", "value double higher-double heaviest-tile higher-end").split()
    winner, step = referee(hands, steps)
    right_answer = step if row["ask"] == "step" else winner
    return right_answer == int(row["answer"])


@pytest.mark.parametrize("way", ["in place", "db", "json"])
@pytest.mark.parametrize("version", [1, 2])
def test_every_row_comes_through_with_the_same_grade(home, version, way):
    home.mkdir()
    if way == "in place":
        shutil.copy(FIXTURES / f"progress-{version}.db", home / "progress.db")
    else:
        aduq("progress", "import", FIXTURES / f"progress-{version}.{way}")
    old = json.loads((FIXTURES / f"progress-{version}.json").read_text("utf-8"))
    done = aduq("progress", "export", "-")
    new = json.loads(done.stdout)
    assert new["format"] == 3
    assert done.stderr == ""
    for was, now in zip(old["attempts"], new["answers"], strict=True):
        same = ("id", "mode", "tiles", "ask", "seat", "hinted", "milliseconds")
        assert [now[key] for key in same] == [was[key] for key in same]
        assert now["answer"] == int(was["answer"])
        assert now["timed"] == (was["mode"] == "sprint")
        if was["ask"] != "rating":
            assert now["correct"] == is_right(was)
    for table, key in (
        ("results", "id"),
        ("hints", "id"),
        ("settings", "value"),
        ("places", "lesson"),
    ):
        assert sorted(row[key] for row in new[table]) == sorted(r[key] for r in old.get(table, []))
    assert stats()["sprint_bests"] == ({"3": 3} if version == 1 else {})


@pytest.mark.parametrize("way", ["in place", "imported"])
def test_format_2_keeps_its_figures_findings_places_and_waiting_answers(home, way):
    shutil.copytree(FORMAT_2 / "lessons", home / "lessons")
    if way == "in place":
        shutil.copytree(FORMAT_2, home, dirs_exist_ok=True)
    else:
        aduq("progress", "import", FORMAT_2 / "export.json")
    before = json.loads((FORMAT_2 / "stats.json").read_text("utf-8"))
    after = stats()
    for key in before.keys() - {"skills", "due", "streak"}:
        assert after[key] == before[key], key
    counted_before = sum(skill["answers"] for skill in before["skills"].values())
    counted_after = sum(skill["answers"] for skill in after["skills"].values())
    # A sprint's answers are timed, and so count towards no skill.
    assert counted_before - counted_after == before["sprint_bests"]["20"]
    assert after["next_review"] == "2026-12-24"
    assert "Documented example 7 of 9" in aduq("learn", "doubles").stdout
    assert not list(home.glob("unsaved*"))
    lesson = home / "lessons" / "mine.toml"
    lesson.write_text(
        lesson.read_text().replace("[[part]]", '[[part]]\nask = "01 02"\n[[part]]', 1)
    )
    ((hand,),) = (deal.values() for deal in deals_in(aduq("learn", "mine").stdout))
    assert sum(map(sum, hand)) >= 14


def test_a_bad_row_is_left_in_the_backup(home):
    shutil.copytree(FORMAT_2, home)
    sql(home / "progress.db", "UPDATE attempts SET tiles = '7|7' WHERE n = 5")
    assert "format-2-backup-1.db: 1." in aduq("stats").stderr
    assert aduq("stats").stderr == ""
    assert stats()["answers"] == 96


@pytest.mark.parametrize("way", ["in place", "imported"])
def test_format_3_keeps_every_fact(home, way):
    if way == "in place":
        shutil.copytree(FORMAT_3, home)
    else:
        aduq("progress", "import", FORMAT_3 / "export.json")
    assert aduq("progress", "export", "-").stdout == (FORMAT_3 / "export.json").read_text("utf-8")
    assert not list(home.glob("unsaved*"))

    before = json.loads((FORMAT_3 / "stats.json").read_text("utf-8"))
    after = stats()
    for key in before.keys() - {"speed", "due", "streak"}:
        assert after[key] == before[key], key
    for level, figures in before["speed"].items():
        for key in ("goal", "seconds", "earned", "rounds"):
            assert after["speed"][level][key] == figures[key], (level, key)
    assert "Deal 1 of 1" in aduq("learn", "heaviest-tile").stdout  # It resumes at its last part.


def test_every_old_place_in_the_course_leads_to_a_part(tmp_path):
    for listing in Library(tmp_path).listings:
        checksums = {part.checksum for part in listing.lesson.parts}
        assert old_formats._BUNDLED_PARTS[listing.key].keys() <= checksums


def test_an_old_place_finds_its_part_after_another_is_added_before_it(home, monkeypatch):
    def with_a_new_part(listing):
        lesson = load_lesson(listing.path, listing.key)
        new_part = lesson.parts[0]._replace(checksum="new")
        return lesson._replace(parts=(new_part, *lesson.parts))

    monkeypatch.setattr(Listing, "lesson", property(with_a_new_part))
    shutil.copytree(FORMAT_2, home)
    transcript = aduq("learn", "doubles").stdout
    assert "Documented example 7 of 9" in transcript


def test_the_columns_of_format_3_do_not_change():
    released = json.loads((FORMAT_3 / "export.json").read_text("utf-8"))
    for table, columns in COLUMNS.items():
        in_the_file = sql(
            FORMAT_3 / "progress.db", f"SELECT name FROM pragma_table_info('{table}')"
        )
        assert columns == [name for (name,) in in_the_file]
        assert all(list(row) == columns for row in released[table])


def test_an_upgrade_leaves_another_tools_table_and_reads_past_its_column(home):
    shutil.copytree(FORMAT_2, home)
    sql(home / "progress.db", 'CREATE TABLE "my notes" AS SELECT 7 AS note')
    sql(home / "progress.db", "CREATE TABLE reviews (mine)")
    sql(home / "progress.db", "ALTER TABLE attempts ADD COLUMN note")
    assert stats()["answers"] == 97
    assert sql(home / "progress.db", 'SELECT note FROM "my notes"') == [(7,)]


@posix_only
def test_an_upgrade_with_no_room_is_tried_once_a_run_and_keeps_one_backup(home):
    shutil.copytree(FORMAT_2, home)
    room_for_a_backup = file_size_limit((home / "progress.db").stat().st_size)
    for _ in range(2):
        player = Player(*DRILL, preexec_fn=room_for_a_backup)
        player.play()
        assert "Nothing is lost" in player.errors
        assert [path.name for path in home.glob("*backup*")] == ["progress-format-2-backup-1.db"]
    assert stats()["answers"] == 97 + 2 * 12


def test_an_old_file_that_lacks_a_table_is_damaged_and_not_upgraded_to_nothing(home):
    shutil.copytree(FORMAT_2, home)
    sql(home / "progress.db", "ALTER TABLE attempts RENAME TO other")
    assert "was damaged" in aduq("stats").stderr


def test_a_place_that_waits_is_later_than_those_in_the_file(home):
    shutil.copytree(FORMAT_2, home)
    row = {"lesson": "lessons/mine.toml", "part": 0, "done": False, "mark": "", "owed": "value"}
    (home / "unsaved-1.jsonl").write_text(json.dumps(["places", row]))
    assert "try again" in aduq("learn", "--list").stdout
