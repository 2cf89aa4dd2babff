import json
from contextlib import suppress
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulation.learners import NOON
from tests.store.helpers import PROFILE
from tests.support import FIXTURES, STANDARD, answer, open_store
from trainer import AduqError
from trainer.learner import history
from trainer.learner.reviews import next_review
from trainer.store.exports import export_text, parse_export
from trainer.store.facts import Answer, Place, Setting, count_answers
from trainer.store.importing import import_facts, read_source
from trainer.store.past_reviews import reviews_of
from trainer.store.store import MemoryStore

EXPORT = (FIXTURES / "progress-1.json").read_text("utf-8")
DOCUMENT = json.loads(EXPORT)


def with_first_attempt(**changes):
    return json.dumps(DOCUMENT | {"attempts": [DOCUMENT["attempts"][0] | changes]})


def read(text):
    return parse_export(text, PROFILE).facts


def answers_in(facts):
    return [fact for fact in facts if isinstance(fact, Answer)]


def test_import_twice_adds_nothing_and_its_order_does_not_matter(tmp_path):
    facts = read(EXPORT)
    whole = open_store(tmp_path / "a")
    halves = open_store(tmp_path / "b")
    assert count_answers(import_facts(whole, facts)) == len(DOCUMENT["attempts"])
    assert import_facts(whole, read(EXPORT)) == []
    import_facts(halves, facts[60:])
    import_facts(halves, facts[:60])
    assert answers_in(halves.facts()) == answers_in(whole.facts())


def test_an_import_keeps_the_further_place_and_the_choices_made_here(tmp_path):
    store = open_store(tmp_path)
    for fact in (Place("a", 3), Place("b", 1), Place("c", 0, True), Setting("language", "id")):
        store.add(fact)
    theirs = [Place("a", 2), Place("b", 2), Place("c", 4), Setting("language", "en")]
    import_facts(store, [store.stamped(fact) for fact in theirs])
    assert [place.part for place in history.places(store.log).values()] == [3, 2, 0]
    assert history.settings(store.log) == {"language": "id"}


def test_review_dates_follow_the_answers_of_both_sides(tmp_path):
    days = [NOON + timedelta(days=day) for day in (0, 3, 15, 60)]
    answers = [answer(at=at, sequence=n) for n, at in enumerate(days)]
    store = open_store(tmp_path)
    store.merge([answers[-1], *reviews_of(answers[-1:])])
    import_facts(store, answers[:-1])
    assert next_review(store.log, STANDARD, days[-1].date()) == list(reviews_of(answers))[-1].due


def test_an_export_is_graded_again_whatever_it_claims():
    wrong = answer(answer=2)
    assert read(export_text([wrong], "a").replace('"correct":false', '"correct":true')) == [wrong]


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
    assert answers_in(read_source(tmp_path / "saved.json", PROFILE).facts) == answers_in(
        read(EXPORT)
    )


FAULTS = {
    "code fence": f"```json\n{EXPORT}```",
    "format must be a whole number": EXPORT.replace('"format": 1', '"format": 1.5'),
    '"value" holds the wrong kind': EXPORT.replace('"value": "en"', '"value": " "'),
    '"id" is given twice': EXPORT.replace("86630a8f20e78ba1", "2bd14eee7ee41ce2"),
    '"retry" is missing': EXPORT.replace('"retry": false, ', "", 1),
    '"profile" is missing': EXPORT.replace('"format": 1', '"format": 2'),
    "not valid JSON": EXPORT[:500],
    "Line 1 is not valid JSON": f"My progress:\n{EXPORT}",
    "Line 1 has a comment": f"// Mine\n{EXPORT}",
    "Line 3 has a comment": '{\n"format": 1,\n/* Mine */\n"settings": []}',
    "Line 3 has NaN": '{"format": 1,\n"profile": "NaN",\n"settings": NaN}',
    "Line 1 has -Infinity": with_first_attempt(milliseconds=float("-inf")),
    "record 1: .*out of range": with_first_attempt(seat="big").replace('"big"', "1e999"),
    "curly quotes": EXPORT.replace('"format"', "\u201cformat\u201d"),
    "not a progress export": "[" * 100_000,
    "newer AduQ Trainer": EXPORT.replace('"format": 1', '"format": 4'),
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
        read(FAULTS[message])


def test_format_1_attempts_at_one_instant_keep_their_order():
    rows = [DOCUMENT["attempts"][0] | {"id": digit * 16} for digit in "dcba"]
    answers = answers_in(read(json.dumps(DOCUMENT | {"attempts": rows})))
    assert [each.id[0] for each in answers] == ["d", "c", "b", "a"]


def test_a_file_that_cannot_be_opened_is_refused_with_the_reason(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    (tmp_path / "mine.json").touch()
    monkeypatch.setattr("pathlib.Path.open", refuse)
    with pytest.raises(AduqError, match=r"mine\.json.*Permission denied"):
        read_source(tmp_path / "mine.json", PROFILE)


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
        facts = read(text)
        store = MemoryStore()
        for fact in answers_in(facts):
            store.add(fact)
        assert set(read(export_text(facts, "default"))) == set(facts)
        assert len(list(store.log.select(Answer))) == count_answers(facts)
