"""Whatever happens to the store, no acknowledged answer is lost, and there is one learner."""

import shutil
from datetime import timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from tests.simulation.learners import NOON
from tests.support import attempt, open_store
from trainer import PRESETS, Dealer
from trainer.questions.attempts import Attempt
from trainer.storage.progress import Progress
from trainer.storage.salvage import salvage
from trainer.storage.transfer import export_text, parse_export

copies = st.integers(0, 1)


def ids(records):
    return {record.id for record in records if isinstance(record, Attempt)}


class StoreMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.temporary = TemporaryDirectory()
        self.folder = Path(self.temporary.name, "home")
        self.stores = [open_store(self.folder), open_store(self.folder)]
        self.dealer, self.now = Dealer(Random(0)), NOON
        self.acknowledged, self.backups, self.exports = set(), [], []
        self.latest = None  # The copy that last touched the file.

    def teardown(self):
        self.temporary.cleanup()

    def an_attempt(self, right=True, rules="standard"):
        self.now += timedelta(seconds=1)
        made = attempt(self.dealer.deal(2, "double"), rules=PRESETS[rules], at=self.now)
        return made if right else made._replace(answer=3 - made.answer)

    @rule(copy=copies, right=st.booleans(), rules=st.sampled_from(["standard", "no-doubles"]))
    def answer(self, copy, right, rules):
        self.latest = self.stores[copy]
        self.acknowledged.add(self.latest.add(self.an_attempt(right, rules)).id)

    @rule(copy=copies, killed=st.booleans())
    def restart(self, copy, killed):
        if not killed:
            self.stores[copy].close(self.now.date())
        self.latest = self.stores[copy] = open_store(self.folder)

    @rule(days=st.sampled_from([-35, -1, 1, 2, 400]))
    def change_the_clock(self, days):
        self.now += timedelta(days=days)

    @precondition(lambda self: self.acknowledged)
    @rule(copy=copies)
    def sync_an_older_file_over_it(self, copy):
        older = shutil.copy(self.folder / "progress.db", self.temporary.name)
        assert ids(salvage(Path(older)).records) == self.acknowledged
        self.answer(copy, True, "standard")
        Path(older).replace(self.folder / "progress.db")
        self.answer(copy, False, "standard")

    @rule(copy=copies)
    def export(self, copy):
        self.exports.append(export_text(self.stores[copy].records(), "default"))

    @rule(copy=copies, data=st.data())
    def take_in(self, copy, data):
        foreign = [self.an_attempt()._replace(sequence=data.draw(st.sampled_from([1, 2**60])))]
        sources = [foreign, *(parse_export(text).records for text in self.exports), *self.backups]
        records = sources[data.draw(st.integers(0, len(sources) - 1))]
        self.latest = self.stores[copy]
        assert self.latest.merge(records) == len(ids(records) - self.acknowledged)
        self.acknowledged |= ids(records)

    @rule(copy=copies)
    def reset(self, copy):
        self.latest = self.stores[copy]
        self.backups.append(salvage(self.latest.reset()).records)
        assert ids(self.backups[-1]) == self.acknowledged
        self.acknowledged = set()

    @invariant()
    def nothing_is_lost_and_the_learners_agree(self):
        restarted = open_store(self.folder)
        records = restarted.records()
        assert ids(records) == self.acknowledged
        imported = Progress.of(parse_export(export_text(records, "default")).records)
        assert restarted.progress.learner == imported.learner
        assert not self.latest or self.latest.progress.learner == imported.learner
        assert not any(store.notices for store in (restarted, *self.stores))


TestStore = StoreMachine.TestCase
TestStore.settings = settings(max_examples=25, stateful_step_count=25)
