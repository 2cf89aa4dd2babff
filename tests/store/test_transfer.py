import json
import shutil
from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulation.learners import NOON
from tests.support import FIXTURES, STANDARD, aduq, attempt, open_store, referee, stats
from trainer import AduqError, parse_table
from trainer.game.attempts import Attempt
from trainer.store.progress import Progress
from trainer.store.records import LessonProgress, Setting
from trainer.store.rows import to_row
from trainer.store.transfer import export_text, parse_export, read_transfer

EXPORT = (FIXTURES / "progress-1.json").read_text("utf-8")
DOCUMENT = json.loads(EXPORT)


def with_first_attempt(**changes):
    return json.dumps(DOCUMENT | {"attempts": [DOCUMENT["attempts"][0] | changes]})


def is_right(row):
    hands = parse_table(row["tiles"].replace("[2|5] [2|6]", "[1|6] [2|6]")).hands  # The misprint.
    if row["ask"] == "values":
        return sum(map(sum, hands[row["seat"]])) % 10 == int(row["answer"])
    return referee(hands)[row["ask"] == "step"] == int(row["answer"])


@pytest.mark.parametrize("way", ["in place", "progress-1.db", "progress-1.json"])
def test_format_1_comes_through_whole_with_the_same_grades(home, way):
    home.mkdir()
    if way == "in place":
        shutil.copy(FIXTURES / "progress-1.db", home / "progress.db")
    else:
        aduq("progress", "import", FIXTURES / way)
    done = aduq("progress", "export", "-")
    exported = json.loads(done.stdout)
    assert (exported["format"], exported["profile"], done.stderr) == (2, "default", "")
    for table in DOCUMENT.keys() - {"format"}:
        rows = zip(DOCUMENT[table], exported[table], strict=True)
        assert all(old.items() <= new.items() for old, new in rows)
    assert {row["rules"] for row in exported["attempts"]} == {STANDARD.code}
    graded = [row for row in DOCUMENT["attempts"] if row["ask"] != "rating"]
    for rules in ("standard", "no-doubles"):
        found = stats("--rules", rules)
        assert (found["answers"], found["correct"]) == (len(graded), sum(map(is_right, graded)))
    assert (stats()["lessons_done"], stats()["sprint_bests"]) == (["table", "tiles"], {"3": 3})


@pytest.mark.parametrize("way", ["progress-2.db", "progress-2.json"])
def test_format_2_comes_through_whole(home, way):
    aduq("progress", "import", FIXTURES / way)
    assert aduq("progress", "export", "-").stdout == (FIXTURES / "progress-2.json").read_text(
        "utf-8"
    )


def test_attempts_at_one_instant_keep_their_order():
    rows = [DOCUMENT["attempts"][0] | {"id": name} for name in "cab"]
    records = parse_export(json.dumps(DOCUMENT | {"attempts": rows})).records
    assert Progress.of(records).latest[2] == "b"


def test_import_twice_adds_nothing_and_its_order_does_not_matter(tmp_path):
    records = parse_export(EXPORT).records
    whole, halves = open_store(tmp_path / "a"), open_store(tmp_path / "b")
    assert (whole.merge(records), whole.merge(records)) == (len(DOCUMENT["attempts"]), 0)
    halves.merge(records[60:])
    halves.close(NOON.date())
    halves.merge(records[:60])
    assert halves.progress.learner == whole.progress.learner


def test_an_import_keeps_the_further_place_and_the_choices_made_here(tmp_path):
    store = open_store(tmp_path)
    ours = [LessonProgress("a", 3), LessonProgress("b", 1), LessonProgress("c", 0, True)]
    store.merge([*ours, Setting("language", "id")])
    theirs = [LessonProgress("a", 2), LessonProgress("b", 2, checksum="x"), LessonProgress("c", 4)]
    store.merge([*theirs, Setting("language", "en")])
    assert store.progress.lessons == {"a": ours[0], "b": theirs[1], "c": ours[2]}
    assert store.progress.settings == {"language": "id"}


def test_a_clock_set_back_gives_the_same_learner_after_an_import(tmp_path):
    store = open_store(tmp_path)
    for days, table in (
        (0, "2|4 3|3; 1|5 0|6"),
        (-35, "0|0 1|6; 0|1 2|4"),
        (0, "1|1 0|5; 5|6 2|4"),
    ):
        store.add(attempt(table, at=NOON + timedelta(days=days)))
    imported = Progress.of(parse_export(export_text(store.records(), "default")).records)
    assert imported.learner == store.progress.learner
    assert imported.learner.memories["double after value"].interval == 2


@pytest.mark.parametrize(
    "saved",
    [
        EXPORT.encode("utf-8-sig"),
        EXPORT.replace("\n", "\r\n").encode("utf-16"),
        json.dumps(DOCUMENT, indent=4, sort_keys=True).encode(),
        EXPORT.replace('"seat": 1', '"seat": "1"').replace('"answer": "1"', '"answer": 1').encode(),
    ],
    ids=["byte-order mark", "UTF-16", "reformatted", "quoting"],
)
def test_an_export_saved_again_reads_the_same(tmp_path, saved):
    (tmp_path / "saved.json").write_bytes(saved)
    assert read_transfer(tmp_path / "saved.json") == parse_export(EXPORT)


FAULTS = {
    "code fence": f"```json\n{EXPORT}```",
    "format must be a whole number": EXPORT.replace('"format": 1', '"format": NaN'),
    '"value" holds the wrong kind': EXPORT.replace('"value": "en"', '"value": " "'),
    '"id" is given twice': EXPORT.replace("86630a8f20e78ba1", "2bd14eee7ee41ce2"),
    '"retry" is missing': EXPORT.replace('"retry": false, ', "", 1),
    '"profile" is missing': EXPORT.replace('"format": 1', '"format": 2'),
    "not valid JSON": EXPORT[:500],
    "curly quotes": EXPORT.replace('"format"', "\u201cformat\u201d"),
    "not a progress export": "[" * 100_000,
    "newer AduQ Trainer": EXPORT.replace('"format": 1', '"format": 3'),
    'Did you mean "attempts"': EXPORT.replace('"attempts"', '"Attempts"'),
    '"profile" holds the wrong kind': export_text([], "Ani").replace('"Ani"', "7"),
    "attempts.*record 1: .*not a progress export": json.dumps(DOCUMENT | {"attempts": [[]]}),
    '"attempts" is given twice': EXPORT.replace('"format": 1', '"format": 1, "attempts": []'),
    "record 1: .*its zone": with_first_attempt(at="2026-01-01T10:00:00"),
    "0 to 6 pips": with_first_attempt(tiles="7|1 2|3"),
    "do not fit those tiles": with_first_attempt(seat=5),
    "true, false": with_first_attempt(hinted="false"),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_export_is_refused_with_the_cause(message):
    with pytest.raises(AduqError, match=message):
        parse_export(FAULTS[message])


def test_format_1_attempts_at_one_instant_keep_their_order():
    rows = [DOCUMENT["attempts"][0] | {"id": digit * 16} for digit in "dcba"]
    records = parse_export(json.dumps(DOCUMENT | {"attempts": rows})).records
    sequences = [record.sequence for record in records if isinstance(record, Attempt)]
    assert sequences == list(range(sequences[0], sequences[0] + 4))


def test_a_file_that_cannot_be_opened_is_refused_with_the_reason(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "mine.json").touch()
    monkeypatch.setattr("pathlib.Path.open", refuse)
    with pytest.raises(AduqError, match=r"mine\.json.*Permission denied"):
        read_transfer(tmp_path / "mine.json")


_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)
_ONE_FIELD = st.builds(
    lambda key, value: with_first_attempt(**{key: value}),
    st.sampled_from(list(DOCUMENT["attempts"][0])),
    _JSON,
)


@given(st.text() | _JSON.map(json.dumps) | _ONE_FIELD)
def test_anything_is_refused_or_can_be_stored(text):
    with suppress(AduqError):
        records = parse_export(text).records
        assert parse_export(export_text(records, "default")).records == records
        assert all(to_row(r)[1]["sequence"] < 2**63 for r in records if isinstance(r, Attempt))
