"""Lessons, each from where it was left. One is done when its misses have been put right."""

from collections.abc import Generator, Iterator, Sequence
from itertools import chain

from trainer.course.bundled import AT_A_GLANCE, lesson_for
from trainer.course.lesson import Lesson, Part
from trainer.course.library import Listing
from trainer.course.tables import LessonTables
from trainer.game.attempts import Attempt, of_kind
from trainer.game.examples import example_name
from trainer.game.questions import GRADED, Question, QuestionKind, ValueQuestion, questions_about
from trainer.game.rulesets import Ruleset
from trainer.game.showdown import judge
from trainer.game.tiles import Hand, Table, Tile
from trainer.language.translator import Phrase, Translations
from trainer.learner.findings import advised_lessons
from trainer.learner.mistakes import known_mistakes
from trainer.learner.path import COUNTING_LESSON, speed_work, suggest_lesson
from trainer.runs import corrections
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
        self.starts: list[tuple[Listing, int]] = []  # Each lesson, and the part that it starts at.
        parts: list[Part] = []
        for listing in listings:
            first_part = self._first_part(listing) if resume else 0
            self.starts.append((listing, first_part))
            parts += listing.lesson.parts[first_part:]
        self.planned = sum(part.deals for part in parts)  # It grows with each retry.
        self.length = self.planned + sum(part.has_page for part in parts)
        self.listing = listings[0]  # The one that is being played.
        self.part = self.lesson.parts[0]  # Likewise.
        self.missed: set[str] = set()  # The skills with a miss that is not yet put right.
        self.to_try_again: list[Listing] = []
        self._is_over = False
        self._has_offered_help = False
        self._revisits_course = not app.unplayed and len(listings) == 1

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
        place = self.app.place_in(listing)
        if not place or not place.part:
            return 0
        parts = listing.lesson.parts
        # A place that was stored with no checksum matches any part.
        matches = [
            index
            for index, part in enumerate(parts)
            if not place.checksum or place.checksum == part.checksum
        ]
        if place.part in matches:
            return place.part
        if matches:
            return matches[0]
        # A part of ours that has changed was only reworded. One of the learner's may be gone.
        is_reworded = listing in self.app.library.bundled and place.part < len(parts)
        return place.part if is_reworded else 0

    def items(self) -> Iterator[Item]:
        for listing, first_part in self.starts:
            self.listing = listing
            yield from self._play_lesson(first_part)

    def _play_lesson(self, first_part: int) -> Iterator[Item]:
        """Yield the current lesson's items from one part on, and save the place at each part."""
        lesson = self.lesson
        place = self.app.place_in(self.listing)
        is_resumed = first_part > 0
        was_done = place is not None and place.done
        self.rules = lesson.rules
        self.tables = LessonTables(lesson, self.dealer.rng)
        self.missed = set(place.missed.split()) if place and is_resumed else set()

        if not is_resumed:
            yield from self._reminders()
        opening = self._opening_notes(is_resumed=is_resumed)
        for index, part in enumerate(lesson.parts[first_part:], first_part):
            self.part = part
            if index > 0:
                self._save_place(index, done=was_done, checksum=part.checksum)
            for item in chain(self._pages(part), self._deals(part, was_done=was_done)):
                item.notes = [*opening, *item.notes]
                opening = []
                yield item
                yield from self._help_with_counting()
        self._end_lesson(was_done=was_done)

    def _reminders(self) -> Iterator[Item]:
        """Correct afresh each open mistake that belongs to the current lesson."""
        app = self.app
        for known in known_mistakes(app.log, app.rules):
            if known.finding.is_open and known.lesson(app.rules) == self.lesson.key:
                for page in corrections.reminder(app.log, app.rules, known):
                    self.length += 1
                    yield page

    def _opening_notes(self, *, is_resumed: bool) -> list[Note]:
        notes = []
        if is_resumed:
            notes.append(Note(Phrase("quiz.resumed"), "note"))
        if self.lesson.rules != self.app.rules:
            notes.append(Note(Phrase("quiz.lesson-rules", name=self.lesson.rules.name), "note"))
        return notes

    def _end_lesson(self, *, was_done: bool) -> None:
        """Store that the current lesson was played to its end, and close any advice to take it."""
        checksums = " ".join(self.lesson.checksums)
        self._save_place(0, done=was_done or not self.missed, checksum=checksums)
        if self.missed:
            self.to_try_again.append(self.listing)
        if self.lesson.key in advised_lessons(self.app.log, self.app.rules):
            self.app.conclude(Topic.LESSON, self.lesson.key, Status.CLOSED)

    def _save_place(self, part: int, *, done: bool, checksum: str) -> None:
        missed = " ".join(sorted(self.missed))
        self.app.store.add(Place(self.lesson.key, part, done, checksum, missed))

    def _pages(self, part: Part) -> Iterator[Item]:
        """Yield the page that opens a part, if it has one."""
        notes = _notes(part.say)
        if part.twins:
            exhibits = [self._twin(table, part.twins) for table in part.twins]
            yield Comparison(self.rules, notes=notes, exhibits=exhibits, moral=_notes(part.note))
        elif part.has_page:
            page = Page(self.rules, notes=notes, tiles=part.tiles, example=part.show)
            if part.show and part.documented:
                page.documented = example_name(part.show)
            yield page

    def _twin(self, table: Table, twins: Sequence[Table]) -> Exhibit:
        """Show a table's result but not the reason, which is for the learner to find."""
        if not table.contested:
            (hand,) = table.hands.values()
            caption = Phrase("quiz.is-worth", n=hand.total, value=hand.value)
        elif winner := judge(table, self.rules).winner:
            caption = Phrase("quiz.seat-wins", seat=winner)
        else:
            caption = Phrase("quiz.is-draw")
        return Exhibit(table, caption, tiles=_differing_tiles(*twins))

    def _deals(self, part: Part, *, was_done: bool) -> Iterator[Deal]:
        """Yield the deals of a part, each followed by any retries."""
        opening = [] if part.has_page else _notes(part.say)
        for table in self.tables.of(part):
            deal = self._deal(table, part.questions)
            deal.notes = opening
            opening = []
            deal.guided = part.guided and table.contested
            deal.afterword = _notes(part.note)
            is_written_in_lesson = table is part.ask
            if is_written_in_lesson:
                deal.replay = was_done
                deal.documented = example_name(table) if part.documented else None
            yield deal
            yield from self._follow_up_misses(deal, part)

    def _follow_up_misses(self, deal: Deal, part: Part) -> Iterator[Deal]:
        """Bring `missed` up to date after a deal, and yield retries of what it missed.

        In a lesson with retries, only its own retries put a miss right. In one without, any later
        deal of the same skill does.
        """
        missed_earlier = set(self.missed)
        if not self.lesson.retries:
            self.missed -= {_main_skill(question) for question in deal.questions}
        # A pick that came of a miscount is put right by the retry of that value.
        misses = {
            _main_skill(miss.question): miss for miss in deal.misses if not deal.is_miscount(miss)
        }
        self.missed.update(misses)
        for skill, miss in misses.items():
            was_put_right = yield from self._retries(miss, part)
            if was_put_right and skill not in missed_earlier:
                self.missed.remove(skill)

    def _deal(self, table: Table, kinds: Sequence[QuestionKind]) -> Deal:
        questions = questions_about(table, self.rules, kinds)
        deal = Deal(self.rules, table=table, questions=questions, of=self.planned)
        deal.quick = self.lesson.key == AT_A_GLANCE
        deal.introduces_step = self._introduces_step(deal)
        needs_untaught_step = table.contested and len(deal.verdict.steps) > self.lesson.steps
        if not needs_untaught_step:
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
        values = of_kind(self.attempts, ValueQuestion)
        latest = values[-_MISCOUNTS_BEFORE_HELP:]
        if len(latest) < _MISCOUNTS_BEFORE_HELP or any(attempt.correct for attempt in latest):
            return
        question = latest[-1].question
        assert isinstance(question, ValueQuestion)
        self._has_offered_help = True
        self.length += 1
        yield counting_page(self.rules, question.hand)

    def _retries(self, miss: Attempt, part: Part) -> Generator[Deal, None, bool]:
        """Yield fresh deals that test the very thing that was missed, and say if one was right."""
        kinds_without_values = [kind for kind in part.questions if kind is not ValueQuestion]
        for retry in range(self.lesson.retries):
            table = self.tables.like(miss, part, retry)
            self.planned += 1
            self.length += 1
            deal = self._deal(table, kinds_without_values if table.contested else GRADED)
            deal.notes = [Note(Phrase("quiz.one-more"), "note")]
            yield deal
            if not deal.misses:
                return True
        return False

    def remark(self, attempt: Attempt) -> Phrase | None:
        """Ask whether a wrong pick came of the common mistake that gives it, if there is one."""
        if mistake := self.tables.likely_mistake(attempt, self.part):
            return corrections.remedy(mistake, attempt.question.table, self.rules)
        return super().remark(attempt)

    def finish(self, *, complete: bool) -> list[Note]:
        self._is_over = True
        is_own_lesson = self.listing not in self.app.library.course
        if is_own_lesson and (self.to_try_again or not complete):
            self.offered = suggest_lesson(self.listing, again=complete)
        elif self.lesson.key == AT_A_GLANCE:
            self.offered = speed_work(self.app.log, self.app.rules)
        elif self._has_offered_help:
            self.offered = COUNTING_LESSON
        if not complete:
            return []

        notes = []
        ends_course = not is_own_lesson and not self._revisits_course and not self.app.unplayed
        if ends_course:
            notes.append(Note(Phrase("report.lesson.course-done"), "correct"))
        elif not self.to_try_again:
            notes.append(Note(Phrase("report.lesson.done"), "correct"))
        if self.to_try_again:
            titles = [listing.title for listing in self.to_try_again]
            notes.append(Note(Phrase("report.lesson.try-again", titles=titles), "wrong"))
        return notes


def choose_lessons(app: App, name: str | None = None, *, everything: bool = False) -> Lessons:
    """Start the named lesson, or else the rest of the course. A finished course starts over."""
    if name:
        return Lessons(app, [app.library.find(name)])
    if everything:
        return Lessons(app, app.library.course, resume=False)
    return Lessons(app, app.unplayed or app.unfinished or app.library.course)


def counting_page(rules: Ruleset, hand: Hand) -> Page:
    """Make a page that counts a hand an end at a time, and says how to get a hint."""
    notes = [Note(Phrase("quiz.counting.how"))]
    for tile in hand:
        ends = Phrase("quiz.counting.tile", tile=tile, low=tile.low, high=tile.high, pips=tile.pips)
        notes.append(Note(ends))
    notes.append(Note(Phrase("quiz.counting.more"), "note"))
    return Page(rules, Phrase("quiz.counting.title"), notes, example=Table((hand,)))


def _differing_tiles(one: Table, other: Table) -> set[Tile]:
    """Return the tiles that are not in the same seat at both tables.

    >>> from trainer import parse_table
    >>> tiles = _differing_tiles(parse_table("24 33; 15 06"), parse_table("24 33; 15 16"))
    >>> sorted(map(str, tiles))
    ['[0|6]', '[1|6]']
    """

    def seated_tiles(table: Table) -> set[tuple[int, Tile]]:
        return {(seat, tile) for seat, hand in table.hands.items() for tile in hand}

    at_one_table_only = seated_tiles(one) ^ seated_tiles(other)
    return {tile for _, tile in at_one_table_only}


def _main_skill(question: Question) -> str:
    return question.skills[0]


def _notes(text: Translations) -> list[Note]:
    return [Note(text)] if text else []
