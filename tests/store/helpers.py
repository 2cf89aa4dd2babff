"""Files of progress to try accidents on."""

import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

from tests.simulation.learners import NOON
from tests.support import answer, open_store
from trainer import Dealer
from trainer.learner.tally import totals
from trainer.store.facts import Place
from trainer.store.profiles import Profile
from trainer.store.salvage import salvage

DRILL = ("drill", "--count", 3, "--players", 2)  # Twelve answers.
TODAY = NOON.date()
PROFILE = Profile("default", Path("nowhere"))


def fill(folder, size=400):
    dealer = Dealer(Random(1))
    store = open_store(folder)
    store.merge([answer(dealer.deal(4), sequence=n) for n in range(size)])
    store.add(Place("tiles", done=True))
    store.close(TODAY)
    return folder / "progress.db"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def count(store):
    return totals(store.log).graded.of


def answers(folder):
    return count(open_store(folder))


def facts_in(path):
    return salvage(path, PROFILE).facts


def codes(store):
    return [notice.code for notice in store.notices.pending]


def file_size_limit(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
