"""Lessons as a quiz, each from where it was left."""

from collections.abc import Iterator, Sequence
from random import Random

from trainer.course.lesson import Lesson, Part
from trainer.engine.dealing import Dealer
from trainer.engine.tiles import HANDS, Table
from trainer.progress.records import Place
from trainer.progress.store import Store
from trainer.quiz.mix import Mix
from trainer.quiz.questions import questions_about
from trainer.quiz.traps import trap
from trainer.session.plan import Deal, Item, Mode, Page, Plan


def lessons(chosen: Sequence[Lesson], store: Store, seed: int, *, resume: bool = True) -> Plan:
    def start(lesson: Lesson) -> int:
        place = store.places.get(lesson.key, Place(lesson.key))
        return place.part if resume and place.part < len(lesson.parts) else 0

    starts = [(lesson, start(lesson)) for lesson in chosen]
    parts = [part for lesson, first in starts for part in lesson.parts[first:]]
    deals = sum(part.deals for part in parts)
    dealer = Dealer(Random(seed))

    def items() -> Iterator[Item]:
        for lesson, first in starts:
            done = lesson.key in store.lessons_done
            for index, part in enumerate(lesson.parts[first:], first):
                store.add(Place(lesson.key, index, done))
                if part.has_page:
                    yield Page(lesson, part.say, part.tiles, part.show)
                for table in _tables(part, dealer):
                    questions = questions_about(table, part.questions)
                    seen = done and table is part.ask
                    yield Deal(table, questions, deals, retry=seen, lesson=lesson, note=part.note)
            store.add(Place(lesson.key, done=True))

    length = deals + sum(part.has_page for part in parts)
    return Plan(Mode.LESSON, items(), length, resumed=starts[0][1] > 0)


def _tables(part: Part, dealer: Dealer) -> Iterator[Table]:
    if part.ask:
        yield part.ask
    if not part.deal:
        return
    count, players, steps, mistake, totals = part.deal
    if players == 1:
        hands = [hand for hand in HANDS if hand.total in totals]
        yield from (dealer.lone(hands) for _ in range(count))
    elif mistake:
        yield from (trap(dealer, mistake, players or 2) for _ in range(count))
    else:
        yield from Mix(count, players, steps).tables(dealer)
