"""What a learner sits down to: their progress, their lessons, and a way to start each mode."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from random import Random

from trainer.course.lesson import Lesson
from trainer.course.library import Library
from trainer.progress.records import Setting
from trainer.progress.store import Store
from trainer.session import PRACTICE_DEALS, SPRINT_SECONDS, drill, exam, lessons, practice, sprint
from trainer.session.plan import Plan
from trainer.session.quiz import Clock, Quiz
from trainer.words import Words


def new_seed(rng: Random) -> int:
    """Short enough to retype."""
    return rng.randrange(1_000_000)


@dataclass(eq=False, repr=False)
class Desk:
    """Both interfaces start their quizzes here."""

    store: Store
    library: Library
    words: Words
    clock: Clock
    rng: Random

    @property
    def today(self) -> date:
        return self.clock.now().date()

    @property
    def unfinished(self) -> list[Lesson]:
        """The rest of the course."""
        done = self.store.lessons_done
        return [lesson for lesson in self.library.course if lesson.key not in done]

    def speak(self, language: str) -> None:
        self.words = Words(language)
        self.store.add(Setting("language", language))

    def learn(self, chosen: Sequence[Lesson], *, resume: bool = True) -> Quiz:
        return self._start(lessons.lessons(chosen, self.store, self._seed(None), resume=resume))

    def drill(self, options: drill.Drill, seed: int | None = None) -> Quiz:
        return self._start(drill.drill(options, self.store.learner, self._seed(seed)))

    def practice(self, count: int = PRACTICE_DEALS, seed: int | None = None) -> Quiz:
        return self._start(practice.practice(count, self.store, self._seed(seed), self.today))

    def exam(self, seed: int | None = None) -> Quiz:
        return self._start(exam.exam(self._seed(seed)))

    def sprint(self, seconds: int = SPRINT_SECONDS) -> Quiz:
        return self._start(sprint.sprint(seconds, self._seed(None)))

    def _seed(self, seed: int | None) -> int:
        return new_seed(self.rng) if seed is None else seed

    def _start(self, plan: Plan) -> Quiz:
        return Quiz(plan, self.store, self.clock)
