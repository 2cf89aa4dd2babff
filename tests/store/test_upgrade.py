"""What each release stored opens whole. The fixtures were made by those releases."""

import json
import shutil
from zlib import crc32

import pytest

from tests.store.helpers import sql
from tests.support import FIXTURES, aduq, deals_in, referee, stats
from trainer import parse_table
from trainer.course.library import Library
from trainer.store import salvage, upgrade
from trainer.store.facts import FACTS

LATEST = FIXTURES / "release-2.1.0"


def is_right(row):
    hands = parse_table(row["tiles"].replace("[2|5] [2|6]", "[1|6] [2|6]")).hands  # The misprint.
    if row["ask"] == "values":
        return sum(map(sum, hands[row["seat"]])) % 10 == int(row["answer"])
    steps = row.get("rules", "value double higher-double heaviest-tile higher-end").split()
    return referee(hands, steps)[row["ask"] == "step"] == int(row["answer"])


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
    assert (new["format"], done.stderr) == (3, "")
    for was, now in zip(old["attempts"], new["answers"], strict=True):
        same = ("id", "mode", "tiles", "ask", "seat", "hinted", "milliseconds")
        assert [now[key] for key in same] == [was[key] for key in same]
        assert (now["answer"], now["timed"]) == (int(was["answer"]), was["mode"] == "sprint")
        assert was["ask"] == "rating" or now["correct"] == is_right(was)
    for table, key in (
        ("results", "id"),
        ("hints", "id"),
        ("settings", "value"),
        ("places", "lesson"),
    ):
        assert sorted(row[key] for row in new[table]) == sorted(r[key] for r in old.get(table, []))
    assert stats()["sprint_bests"] == ({"3": 3} if version == 1 else {})


@pytest.mark.parametrize("way", ["in place", "imported"])
def test_the_latest_release_keeps_its_figures_findings_places_and_waiting_answers(home, way):
    shutil.copytree(LATEST / "lessons", home / "lessons")
    if way == "in place":
        shutil.copytree(LATEST, home, dirs_exist_ok=True)
    else:
        aduq("progress", "import", LATEST / "export.json")
    before, after = json.loads((LATEST / "stats.json").read_text("utf-8")), stats()
    for key in before.keys() - {"skills", "due", "streak"}:
        assert after[key] == before[key], key
    untimed = [sum(each["answers"] for each in s["skills"].values()) for s in (before, after)]
    assert untimed[0] - untimed[1] == before["sprint_bests"]["20"]
    assert after["next_review"] == "2026-12-24"
    assert "Documented example 7 of 9" in aduq("learn", "doubles").stdout
    assert not list(home.glob("unsaved*"))
    lesson = home / "lessons" / "mine.toml"
    lesson.write_text(
        lesson.read_text().replace("[[part]]", '[[part]]\nask = "01 02"\n[[part]]', 1)
    )
    ((hand,),) = (deal.values() for deal in deals_in(aduq("learn", "mine").stdout))
    assert sum(map(sum, hand)) >= 14


def test_a_bad_row_is_left_in_the_backup_and_a_long_upgrade_shows_progress(home, monkeypatch):
    shutil.copytree(LATEST, home)
    sql(home / "progress.db", "UPDATE attempts SET tiles = '7|7' WHERE n = 5")
    monkeypatch.setattr(salvage, "_ANNOUNCED_ROWS", 40)
    told = aduq("stats").stderr
    assert all(
        part in told for part in ("40 of 95 answers", "80 of 95", "format-2-backup-1.db: 1.")
    )
    assert (aduq("stats").stderr, stats()["answers"]) == ("", 96)


def test_every_old_place_in_the_course_leads_to_a_part(tmp_path):
    parts = {each.key: len(each.lesson.parts) for each in Library(tmp_path).listings}
    assert {lesson: len(marks.split(";")) for lesson, marks in upgrade._OLD_PARTS.items()} == parts


def test_the_columns_of_format_3_do_not_change():
    columns = json.dumps({table: kind.__struct_fields__ for table, kind in FACTS.items()})
    assert crc32(columns.encode()) == 3079820353


def test_an_old_file_that_lacks_a_table_is_damaged_and_not_upgraded_to_nothing(home):
    shutil.copytree(LATEST, home)
    sql(home / "progress.db", "ALTER TABLE attempts RENAME TO other")
    assert "was damaged" in aduq("stats").stderr


def test_a_place_that_waits_is_later_than_those_in_the_file(home):
    shutil.copytree(LATEST, home)
    row = {"lesson": "lessons/mine.toml", "part": 0, "done": False, "mark": "", "owed": "value"}
    (home / "unsaved-1.jsonl").write_text(json.dumps(["places", row]))
    assert "try again" in aduq("learn", "--list").stdout
