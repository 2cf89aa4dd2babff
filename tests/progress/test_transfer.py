import json
from contextlib import closing, suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import FIXTURES
from trainer import AduqError
from trainer.progress.store import Store
from trainer.progress.transfer import export_text, parse_export, read_export

EXPORT = (FIXTURES / "progress-1.json").read_text("utf-8")
DOCUMENT = json.loads(EXPORT)


def with_first_attempt(**changes):
    return json.dumps(DOCUMENT | {"attempts": [DOCUMENT["attempts"][0] | changes]})


def test_version_1_of_the_database_opens_whole(tmp_path):
    (tmp_path / "progress.db").write_bytes((FIXTURES / "progress-1.db").read_bytes())
    with closing(Store(tmp_path)) as store:
        assert not store.notices
        assert json.loads(export_text(store.everything())) == DOCUMENT
        assert store.learner.answers == sum(a["ask"] != "rating" for a in DOCUMENT["attempts"])
        assert "tiles" in store.lessons_done


def test_import_round_trips_and_twice_adds_nothing(tmp_path):
    with closing(Store(tmp_path)) as store:
        assert store.merge(parse_export(EXPORT)) == len(DOCUMENT["attempts"])
        learner = store.learner
        assert store.merge(parse_export(EXPORT)) == 0
        assert store.learner == learner
        assert export_text(store.everything()) == EXPORT


def test_the_order_of_imports_does_not_matter(tmp_path):
    records = parse_export(EXPORT)
    with closing(Store(tmp_path / "a")) as whole, closing(Store(tmp_path / "b")) as halves:
        whole.merge(records)
        halves.merge(records[60:])
        halves.merge(records[:60])
        assert halves.learner == whole.learner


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
    assert read_export(tmp_path / "saved.json") == parse_export(EXPORT)


FAULTS = {
    "code fence": f"```json\n{EXPORT}```",
    "format must be a whole number": EXPORT.replace('"format": 1', '"format": NaN'),
    "one of: exam, sprint": EXPORT.replace('"sprint", "seconds"', '"race", "seconds"'),
    "not valid JSON": EXPORT[:500],
    "curly quotes": EXPORT.replace('"format"', "\u201cformat\u201d"),
    "not a progress export": "[" * 100_000,
    "newer AduQ Trainer": EXPORT.replace('"format": 1', '"format": 2'),
    'Did you mean "attempts"': EXPORT.replace('"attempts"', '"Attempts"'),
    "given twice": EXPORT.replace('"format": 1', '"format": 1, "attempts": []'),
    "record 1: .*its zone": with_first_attempt(at="2026-01-01T10:00:00"),
    "0 to 6 pips": with_first_attempt(tiles="7|1 2|3"),
    "do not fit those tiles": with_first_attempt(seat=5),
    "true, false": with_first_attempt(hinted="false"),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_faulty_export_is_refused_with_the_cause(message):
    with pytest.raises(AduqError, match=message):
        parse_export(FAULTS[message])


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
    with closing(Store(None)) as store, suppress(AduqError):
        for record in parse_export(text):
            store.add(record)
        assert store.saving
