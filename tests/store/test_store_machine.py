"""Whatever happens to the store, no answer that was said to be saved is lost or doubled."""

import shutil
import sqlite3
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule
from msgspec import structs

from tests.simulation.learners import NOON
from tests.store.helpers import PROFILE, count, facts_in
from tests.support import answer, crash_mid_commit, open_store
from trainer import PRESETS, Dealer
from trainer.store.exports import export_text, parse_export
from trainer.store.facts import Answer
from trainer.store.importing import import_facts

resource = pytest.importorskip("resource", reason="needs POSIX limits")

copies = st.integers(0, 1)


def ids(records):
    return [record.id for record in records if isinstance(record, Answer)]


@contextmanager
def full_disk(*, room_beside):
    """The system refuses a journal's first page. Without `room_beside`, it refuses any byte."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (4096 if room_beside else 0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


class StoreMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary = TemporaryDirectory()
        self.folder = Path(self.temporary.name, "home")
        self.path = self.folder / "progress.db"
        self.stores = [open_store(self.folder), open_store(self.folder)]
        self.dealer = Dealer(Random(0))
        self.now = NOON
        self.saved = set()  # Said to be saved.
        self.given = set()  # Those, and the answers that were said not to be.
        self.backups = []
        self.exports = []
        self.answer(0, True, "standard")

    def teardown(self):
        self.temporary.cleanup()

    def an_attempt(self, right=True, rules="standard"):
        self.now += timedelta(seconds=1)
        table = self.dealer.deal(2, "double")
        made = answer(table, answer=1 + right, rules=PRESETS[rules], at=self.now)
        self.given.add(made.id)
        return made

    @rule(copy=copies, right=st.booleans(), rules=st.sampled_from(["standard", "no-doubles"]))
    def answer(self, copy, right, rules):
        store = self.stores[copy]
        self.saved.add(store.add(self.an_attempt(right, rules)).id)
        assert store.is_saving
        assert count(store) == len(ids(store.facts()))

    @rule(copy=copies, room_beside=st.booleans())
    def answer_on_a_full_disk(self, copy, room_beside):
        store = self.stores[copy]
        with full_disk(room_beside=room_beside):
            made = store.add(self.an_attempt())
        assert store.notices.pending[-1].code == ("saving-waits" if room_beside else "not-saving")
        if room_beside:
            self.saved.add(made.id)

    @rule(copy=copies, how=st.sampled_from(["left", "killed", "killed mid-commit"]))
    def restart(self, copy, how):
        if how == "left":
            self.stores[copy].close(self.now.date())
        elif how == "killed mid-commit":
            crash_mid_commit(self.path)
        self.stores[copy] = open_store(self.folder)

    @rule(days=st.sampled_from([-35, -1, 1, 2, 400]))
    def change_the_clock(self, days):
        self.now += timedelta(days=days)

    @rule(copy=copies)
    def sync_an_older_file_over_it(self, copy):
        older = shutil.copy(self.path, self.temporary.name)
        self.answer(copy, True, "standard")
        Path(older).replace(self.path)
        self.answer(copy, False, "standard")

    @rule(copy=copies)
    def back_up(self, copy):
        self.backups.append(self.stores[copy].back_up())
        self.exports.append(export_text(self.stores[copy].facts(), "default"))

    @precondition(lambda self: self.backups)
    @rule(crashed=st.booleans(), data=st.data())
    def restore(self, crashed, data):
        backup = self.backups[data.draw(st.integers(0, len(self.backups) - 1))]
        if crashed:
            crash_mid_commit(self.path)
        shutil.copyfile(backup, self.path)
        self.saved = set(ids(facts_in(backup)))
        self.stores = [open_store(self.folder), open_store(self.folder)]

    @rule(copy=copies, data=st.data())
    def import_answers(self, copy, data):
        foreign = [
            structs.replace(self.an_attempt(), sequence=data.draw(st.sampled_from([1, 2**60])))
        ]
        sources = [foreign, *(parse_export(text, PROFILE).facts for text in self.exports)]
        records = sources[data.draw(st.integers(0, len(sources) - 1))]
        before = set(ids(self.stores[copy].facts()))
        assert len(ids(import_facts(self.stores[copy], records))) == len(set(ids(records)) - before)
        self.saved |= set(ids(records))

    @rule(copy=copies)
    def reset(self, copy):
        self.backups.append(self.stores[copy].reset())
        assert set(ids(facts_in(self.backups[-1]))) >= self.saved
        self.saved = set()
        with closing(sqlite3.connect(self.path)) as db:
            assert db.execute("SELECT count(*) FROM answers").fetchone() == (0,)

    @invariant()
    def nothing_is_lost_or_doubled(self):
        restarted = open_store(self.folder)
        records = restarted.facts()
        stored = ids(records)
        assert self.saved <= set(stored)
        assert set(stored) <= self.given
        assert len(set(stored)) == len(stored)
        assert count(restarted) == len(stored)
        imported = parse_export(export_text(records, "default"), PROFILE).facts
        assert imported == records
        assert restarted.notices.pending == []


TestStore = StoreMachine.TestCase
TestStore.settings = settings(max_examples=12, stateful_step_count=25)
