"""Lessons, each from where it was left. One is done when its misses have been put right."""

from collections.abc import Iterator, Sequence
from itertools import chain

from trainer.course.lesson import Lesson, Part
from trainer.course.library import Listing
from trainer.course.tables import LessonTables
from trainer.engine.documented import example_name
from trainer.engine.showdown import judge
from trainer.engine.tiles import Table
from trainer.language.translator import Phrase, Translations
from trainer.questions.kinds import GRADED, QuestionKind, ValueQuestion, questions_about
from trainer.session.app import App
from trainer.session.items import Comparison, Deal, Exhibit, Item, Note, Page
from trainer.session.mode import Mode
from trainer.session.suggestions import Suggestion, suggest_lesson
from trainer.storage.records import LessonProgress

_RETRY_PLAYERS = 4  # At most.


class Lessons(Mode):
    name = "lesson"
    shows_seed = False

    def __init__(self, app: App, listings: Sequence[Listing], *, resume: bool = True) -> None:
        super().__init__(app)
        self.starts = [(each, self._first_part(each) if resume else 0) for each in listings]
        parts = [part for each, first in self.starts for part in each.lesson.parts[first:]]
        self.planned = sum(part.deals for part in parts)
        self.length = self.planned + sum(part.has_page for part in parts)
        self.listing = listings[0]  # The one in hand.
        self.owed: set[str] = set()  # The skills with a miss that is not yet put right.
        self.to_try_again: list[Listing] = []
        self.complete = False

    @property
    def lesson(self) -> Lesson:
        return self.listing.lesson

    @property
    def title(self) -> Phrase:
        return Phrase("menu.lesson", title=self.listing.title)

    def _first_part(self, listing: Listing) -> int:
        """The part at which it was left, wherever that now is. If it has gone, the first."""
        progress, parts = self.app.lesson_progress(listing), listing.lesson.parts
        if not progress or not progress.part:
            return 0
        if not progress.mark:  # Format 1 stored only the number.
            return progress.part if progress.part < len(parts) else 0
        found = [n for n, part in enumerate(parts) if part.mark == progress.mark]
        return progress.part if progress.part in found else min(found, default=0)

    def items(self) -> Iterator[Item]:
        for self.listing, first in self.starts:  # noqa: B020 (the mode tracks its place)
            lesson, progress = self.lesson, self.app.lesson_progress(self.listing)
            self.rules, self.tables = lesson.rules, LessonTables(lesson, self.dealer.rng)
            self.owed = set(progress.owed.split()) if progress and first else set()
            done = bool(progress and progress.done)
            opening = [Note(Phrase("quiz.resumed"), "note")] if first else []
            if lesson.rules != self.app.rules:
                opening.append(Note(Phrase("quiz.lesson-rules", name=lesson.rules.name), "note"))
            for index, part in enumerate(lesson.parts[first:], first):
                if index:
                    self._save(index, done, part.mark)
                for item in chain(self._pages(part), self._deals(part, done)):
                    item.notes, opening = [*opening, *item.notes], []
                    yield item
            self._save(0, done or not self.owed)
            if self.owed:
                self.to_try_again.append(self.listing)

    def _save(self, part: int, done: bool, mark: str = "") -> None:
        owed = " ".join(sorted(self.owed))
        self.app.store.add(LessonProgress(self.lesson.key, part, done, mark, owed))

    def _pages(self, part: Part) -> Iterator[Item]:
        if part.twins:
            exhibits = [self._twin(table, part.twins) for table in part.twins]
            yield Comparison(self.rules, None, _notes(part.say), exhibits, _notes(part.note))
        elif part.has_page:
            documented = example_name(part.show) if part.show and part.documented else None
            yield Page(
                self.rules, None, _notes(part.say), part.tiles, part.show, documented=documented
            )

    def _twin(self, table: Table, twins: Sequence[Table]) -> Exhibit:
        """Its caption gives the winner and not the reason, which is for the learner to find."""
        one, other = ({(s, t) for s, hand in each.hands.items() for t in hand} for each in twins)
        winner = judge(table, self.rules).winner
        caption = Phrase("quiz.seat-wins", seat=winner) if winner else Phrase("quiz.is-draw")
        return Exhibit(table, caption, tiles={tile for _, tile in one ^ other})

    def _deals(self, part: Part, done: bool) -> Iterator[Deal]:
        for table in self.tables.of(part):
            deal = self._deal(table, part.questions)
            deal.guided, deal.afterword = part.guided and table.contested, _notes(part.note)
            if table is part.ask:
                deal.replay = done
                deal.documented = example_name(table) if part.documented else None
            yield deal
            for skill in self._tally(deal):
                yield from self._retries(skill, part, table.players)

    def _deal(self, table: Table, kinds: Sequence[QuestionKind]) -> Deal:
        questions = questions_about(table, self.rules, kinds)
        deal = Deal(self.rules, table=table, questions=questions, of=self.planned)
        if not table.contested or len(deal.verdict.steps) <= self.lesson.steps:
            deal.steps_offered = self.lesson.steps
        return deal

    def _tally(self, deal: Deal) -> list[str]:
        """Note what a deal put right and what it missed, and return the latter."""
        missed = list(dict.fromkeys(attempt.question.skills[0] for attempt in deal.misses))
        self.owed -= {question.skills[0] for question in deal.questions}
        self.owed |= set(missed)
        return missed

    def _retries(self, skill: str, part: Part, players: int) -> Iterator[Deal]:
        """Fresh deals of the kind that was missed, until one is right."""
        for _ in range(self.lesson.retries):
            if skill not in self.owed:
                return
            kinds = [kind for kind in part.questions if kind is not ValueQuestion]
            table = self.tables.another(part, skill, min(players, _RETRY_PLAYERS))
            self.planned, self.length = self.planned + 1, self.length + 1
            deal = self._deal(table, kinds if table.contested else GRADED)
            deal.notes = [Note(Phrase("quiz.one-more"), "note")]
            yield deal
            self._tally(deal)

    def finish(self, *, complete: bool) -> list[Note]:
        self.complete = complete
        if not complete:
            return []
        if self.to_try_again:
            return [
                Note(Phrase("report.lesson.try-again", title=each.title), "wrong")
                for each in self.to_try_again
            ]
        last = not self.app.unfinished and self.listing in self.app.library.course
        return [
            Note(Phrase("report.lesson.course-done" if last else "report.lesson.done"), "correct")
        ]

    def suggestion(self) -> Suggestion:
        app, course = self.app, self.app.library.course
        if not self.complete or self.to_try_again:
            return suggest_lesson(app, self.to_try_again[0] if self.complete else self.listing)
        after = course[course.index(self.listing) :] if self.listing in course else []
        later = [listing for listing in after if listing in app.unfinished]
        return suggest_lesson(app, later[0]) if later else super().suggestion()


def _notes(text: Translations) -> list[Note]:
    return [Note(text)] if text else []
