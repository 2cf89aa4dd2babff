"""Review dates worked out afterwards, for answers that were upgraded or imported."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import groupby
from operator import attrgetter

from trainer.store.facts import Answer, Review
from trainer.tutor.spacing import RECENT, Memory, remember


def reviews_of(answers: Iterable[Answer]) -> Iterator[Review]:
    """Yield what FSRS would have said of each skill at the end of each day, skill by skill."""
    by_subject = defaultdict(list)
    for answer in answers:
        if answer.hinted or answer.timed:  # Neither shows what the learner remembers.
            continue
        for subject in (answer.subject, answer.second_subject):
            if subject:
                by_subject[subject].append(answer)
    for subject, of_subject in by_subject.items():
        yield from _reviews_of_subject(subject, of_subject)


def _reviews_of_subject(subject: str, answers: list[Answer]) -> Iterator[Review]:
    memory: Memory | None = None
    recent_results = deque[bool](maxlen=RECENT)
    day_of = attrgetter("day")
    for day, group in groupby(sorted(answers, key=day_of), day_of):
        of_day = list(group)
        results = [answer.correct for answer in of_day]
        recent_results += results
        memory = remember(memory, date.fromisoformat(day), results, recent_results)
        # The id comes from the answers, so that importing them twice adds nothing.
        last = of_day[-1]
        yield Review(subject, *memory, id=f"{last.id} {subject}", sequence=last.sequence)
