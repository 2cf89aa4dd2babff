"""Lessons, each from where it was left. One is done when its misses have been put right."""

from collections.abc import Generator, Iterator, Sequence
from itertools import chain

from trainer.course.bundled import AT_A_GLANCE, lesson_for
from trainer.course.lesson import Lesson, Part
from trainer.course.library import Listing
from trainer.course.tables import LessonTables
from trainer.game.attempts import Attempt
from trainer.game.questions import GRADED, QuestionKind, ValueQuestion, questions_about
from trainer.game.rulesets import Ruleset
from trainer.game.showdown import judge
from trainer.game.tiles import Hand, Table
from trainer.language.translator import Phrase, Translations
from trainer.learner.findings import advised_lessons
from trainer.learner.path import COUNTING_LESSON, speed_work, suggest_lesson
from trainer.notation.documented import example_name
from trainer.runs.app import App
from trainer.runs.items import Comparison, Deal, Exhibit, Item, Note, Page
from trainer.runs.mode import Mode
from trainer.store.facts import Place, Status, Topic

_MISCOUNTS_BEFORE_HELP = 3  # So many wrong values in a row bring a page on counting.


class Lessons(Mode):
    """One lesson or several, part by part, with fresh deals after a miss."""

    name = "lesson"
    shows_seed = False

    def __init__(self, app: App, listings: Sequence[Listing], *, resume: bool = True) -> None:
        super().__init__(app)
        self.starts = [(each, self._first_part(each) if resume else 0) for each in listings]
        parts = [part for each, first in self.starts for part in each.lesson.parts[first:]]
        self.planned = sum(part.deals for part in parts)
        self.length = self.planned + sum(part.has_page for part in parts)
        self.listing = listings[0]  # The one in hand.
        self.missed: set[str] = set()  # The skills with a miss that is not yet put right.
        self.to_try_again: list[Listing] = []
        self._is_over = False
        self._has_offered_help = False
        self._had_finished = not app.unplayed and len(listings) == 1

    @property
    def lesson(self) -> Lesson:
        return self.listing.lesson

    @property
    def title(self) -> Phrase:
        if self._is_over and len(self.starts) > 1:
            return Phrase("menu.mode.lessons")
        return Phrase("menu.lesson", title=self.listing.title)

    def _first_part(self, listing: Listing) -> int:
        """Return the part at which a lesson was left, wherever that now is, or else its first."""
        place, parts = self.app.place_in(listing), listing.lesson.parts
        if not place or not place.part:
            return 0
        found = [n for n, part in enumerate(parts) if place.checksum in (part.checksum, "")]
        if found:
            return place.part if place.part in found else found[0]
        # A part of the course that has changed was only reworded. One of the learner's may be gone.
        is_reworded = listing in self.app.library.course and place.part < len(parts)
        return place.part if is_reworded else 0

    def items(self) -> Iterator[Item]:
        for self.listing, first in self.starts:  # noqa: B020 (the mode tracks its place)
            lesson, place = self.lesson, self.app.place_in(self.listing)
            self.rules, self.tables = lesson.rules, LessonTables(lesson, self.dealer.rng)
            self.missed = set(place.missed.split()) if place and first else set()
            done = bool(place and place.done)
            opening = [Note(Phrase("quiz.resumed"), "note")] if first else []
            if lesson.rules != self.app.rules:
                opening.append(Note(Phrase("quiz.lesson-rules", name=lesson.rules.name), "note"))
            for index, part in enumerate(lesson.parts[first:], first):
                if index:
                    self._save(index, done, part.checksum)
                for item in chain(self._pages(part), self._deals(part, done)):
                    item.notes, opening = [*opening, *item.notes], []
                    yield item
                    yield from self._help_with_counting()
            self._save(0, done or not self.missed)
            if self.missed:
                self.to_try_again.append(self.listing)
            if lesson.key in advised_lessons(self.app.log, self.app.rules):
                self.app.conclude(Topic.LESSON, lesson.key, Status.CLOSED)

    def _save(self, part: int, done: bool, checksum: str = "") -> None:
        missed = " ".join(sorted(self.missed))
        self.app.store.add(Place(self.lesson.key, part, done, checksum, missed))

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
        """Show a table's result but not the reason, which is for the learner to find."""
        one, other = ({(s, t) for s, hand in each.hands.items() for t in hand} for each in twins)
        if not table.contested:
            (hand,) = table.hands.values()
            caption = Phrase("quiz.is-worth", total=hand.total, value=hand.value)
        elif winner := judge(table, self.rules).winner:
            caption = Phrase("quiz.seat-wins", seat=winner)
        else:
            caption = Phrase("quiz.is-draw")
        return Exhibit(table, caption, tiles={tile for _, tile in one ^ other})

    def _deals(self, part: Part, done: bool) -> Iterator[Deal]:
        opening = [] if part.has_page else _notes(part.say)
        for table in self.tables.of(part):
            deal = self._deal(table, part.questions)
            deal.notes, opening = opening, []
            deal.guided, deal.afterword = part.guided and table.contested, _notes(part.note)
            if table is part.ask:
                deal.replay = done
                deal.documented = example_name(table) if part.documented else None
            yield deal
            # With retries, only they put a miss right. Otherwise any later deal of its skill does.
            failed = set(self.missed)
            if not self.lesson.retries:
                self.missed -= {question.skills[0] for question in deal.questions}
            misses = {attempt.question.skills[0]: attempt for attempt in deal.misses}
            self.missed |= misses.keys()
            for skill, miss in misses.items():
                if (yield from self._retries(miss, part)) and skill not in failed:
                    self.missed.remove(skill)

    def _deal(self, table: Table, kinds: Sequence[QuestionKind]) -> Deal:
        questions = questions_about(table, self.rules, kinds)
        deal = Deal(self.rules, table=table, questions=questions, of=self.planned)
        deal.quick = self.lesson.key == AT_A_GLANCE
        deal.introduces_step = self._introduces_step(deal)
        if not table.contested or len(deal.verdict.steps) <= self.lesson.steps:
            deal.steps_offered = self.lesson.steps
        return deal

    def _introduces_step(self, deal: Deal) -> bool:
        """Whether a deal is the first to be decided by the step that this lesson teaches."""
        if not deal.table.contested:
            return False
        step = deal.verdict.outcome
        introduced = {each.verdict.outcome for each in self.deals if each.introduces_step}
        return lesson_for(step, self.rules) == self.lesson.key and step not in introduced

    def _help_with_counting(self) -> Iterator[Page]:
        """Count the latest hand slowly, once in a run, if several values in a row were wrong."""
        if self._has_offered_help:
            return
        values = [attempt for attempt in self.attempts if attempt.question.hand]
        latest = values[-_MISCOUNTS_BEFORE_HELP:]
        if len(latest) < _MISCOUNTS_BEFORE_HELP or any(attempt.correct for attempt in latest):
            return
        hand = latest[-1].question.hand
        assert hand
        self._has_offered_help = True
        self.length += 1
        yield counting_page(self.rules, hand)

    def _retries(self, miss: Attempt, part: Part) -> Generator[Deal, None, bool]:
        """Yield fresh deals that test the very thing that was missed, and say if one was right."""
        for nth in range(self.lesson.retries):
            kinds = [kind for kind in part.questions if kind is not ValueQuestion]
            table = self.tables.like(miss, part, nth)
            self.planned, self.length = self.planned + 1, self.length + 1
            deal = self._deal(table, kinds if table.contested else GRADED)
            deal.notes = [Note(Phrase("quiz.one-more"), "note")]
            yield deal
            if not deal.misses:
                return True
        return False

    def finish(self, *, complete: bool) -> list[Note]:
        own, self._is_over = self.listing not in self.app.library.course, True
        if own and (self.to_try_again or not complete):
            self.offered = suggest_lesson(self.listing, again=complete)
        elif self.lesson.key == AT_A_GLANCE:
            self.offered = speed_work(self.app.log, self.app.rules)
        elif self._has_offered_help:
            self.offered = COUNTING_LESSON
        if not complete:
            return []
        again = [each.title for each in self.to_try_again]
        last = not own and not self._had_finished and not self.app.unplayed
        notes = [Note(Phrase("report.lesson.try-again", titles=again), "wrong")] * bool(again)
        if last or not again:
            done = Phrase("report.lesson.course-done" if last else "report.lesson.done")
            notes.insert(0, Note(done, "correct"))
        return notes


def choose_lessons(app: App, name: str | None = None, *, everything: bool = False) -> Lessons:
    """Start the named lesson, or else the rest of the course. A finished course starts over."""
    if name:
        return Lessons(app, [app.library.find(name)])
    rest = [] if everything else app.unplayed or app.unfinished
    return Lessons(app, rest or app.library.course, resume=not everything)


def counting_page(rules: Ruleset, hand: Hand) -> Page:
    """Make a page that counts a hand an end at a time, and says where there is more help."""
    notes = [Note(Phrase("quiz.counting.how"))]
    for tile in hand:
        ends = Phrase("quiz.counting.tile", tile=tile, low=tile.low, high=tile.high, pips=tile.pips)
        notes.append(Note(ends))
    notes.append(Note(Phrase("quiz.counting.more"), "note"))
    return Page(rules, Phrase("quiz.counting.title"), notes, example=Table((hand,)))


def _notes(text: Translations) -> list[Note]:
    return [Note(text)] if text else []
