"""Files of progress to try accidents on."""

import sqlite3
from contextlib import closing
from random import Random

from tests.simulation.learners import NOON
from tests.support import attempt, open_store
from trainer import Dealer
from trainer.store.records import LessonProgress

DRILL = ("drill", "--count", 3, "--players", 2)  # Twelve answers.
TODAY = NOON.date()


def fill(folder, count=400):
    dealer, store = Dealer(Random(1)), open_store(folder)
    store.merge([attempt(dealer.deal(4), sequence=n) for n in range(count)])
    store.add(LessonProgress("tiles", done=True))
    store.close(TODAY)
    return folder / "progress.db"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement).fetchall()


def answers(folder):
    return open_store(folder).progress.learner.answers


def codes(store):
    return [notice.code for notice in store.notices]


def file_size_limit(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
