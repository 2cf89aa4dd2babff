"""Drills: random deals or missed ones, graded by the engine or as flash cards."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import islice
from random import Random
from typing import NamedTuple

from trainer.engine.dealing import Dealer
from trainer.engine.notation import parse_table
from trainer.progress.learner import Learner
from trainer.quiz.mix import Mix
from trainer.quiz.questions import GRADED, Ask, Question, questions_about
from trainer.session.plan import Deal, Mode, Plan

_RETURNS = 3  # How often one deal comes back in a run. Still missed, it waits for the next run.
_SPACING = 3  # How many other deals come before it does.


class Drill(NamedTuple):
    mix: Mix = Mix()
    asks: tuple[Ask, ...] = GRADED
    missed: bool = False
    flash: bool = False


def drill(options: Drill, learner: Learner, seed: int) -> Plan:
    mix, asks, missed, flash = options
    asked: Iterable[tuple[Question, ...]]
    if missed:
        asked = list(islice(_still_missed(options, learner), mix.deals))
        count = len(asked)
    else:
        asked = (questions_about(table, asks) for table in mix.tables(Dealer(Random(seed))))
        count = mix.deals
    if flash:
        asked = ((Question(questions[0].table, Ask.RATING),) for questions in asked)
    deals = (Deal(questions[0].table, questions, count, retry=missed) for questions in asked)
    return Plan(
        Mode.FLASH if flash else Mode.MISSED if missed else Mode.DRILL,
        _until_right(deals, count) if missed or flash else deals,
        length=count,
        seed=None if missed else seed,
    )


def _still_missed(options: Drill, learner: Learner) -> Iterator[tuple[Question, ...]]:
    """For each missed deal, oldest first: the values that were wrong, the winner and the step."""
    for text, marks in learner.missed.items():
        table = parse_table(text)
        seats = [int(mark) for mark in marks if mark.isdigit()]
        questions = questions_about(table, options.asks, seats)
        if options.mix.admits(table) and any(question.mark in marks for question in questions):
            yield questions


def _until_right(fresh: Iterator[Deal], count: int) -> Iterator[Deal]:
    """Bring back, a little later, each deal that was missed or needed a hint."""
    queue: deque[tuple[Deal, int]] = deque()
    while True:
        queue += ((deal, _RETURNS) for deal in islice(fresh, _SPACING + 1 - len(queue)))
        if not queue:
            return
        deal, returns = queue.popleft()
        deal.of = count
        yield deal
        if returns and (deal.missed or any(attempt.hinted for attempt in deal.attempts)):
            queue.append((Deal(deal.table, deal.questions, retry=True), returns - 1))
            count += 1
