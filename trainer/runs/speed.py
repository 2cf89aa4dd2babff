"""A round of speed training, which deals most what slows the learner most."""

from collections import defaultdict, deque
from collections.abc import Iterator

from trainer.game.attempts import Attempt
from trainer.game.questions import Question, TileQuestion, ValueQuestion, WinnerQuestion
from trainer.game.tiles import HANDS, TILES, LoneTile, Table
from trainer.language.translator import Phrase
from trainer.learner import speed
from trainer.learner.missed import reseated
from trainer.learner.path import speed_work, suggest_level
from trainer.runs.app import App
from trainer.runs.items import Briefing, Deal, Item, Note
from trainer.runs.mode import Mode
from trainer.runs.speed_report import RoundReport, warnings_on_tens
from trainer.store.facts import Result, RunOutcome

_GAP = 3  # So many others come before a miss returns, and before any pattern is dealt again.
_FOCUS = 3  # A pattern is dealt in proportion to this power of its usual time.
_MISS_PACES = 1.5  # One that was missed lately is dealt as if it took so many times the pace.
_MOST_PACES = 3  # None is dealt as if it took longer, or it would crowd out the rest.


class Speed(Mode):
    """One round at one level of the ladder."""

    name = speed.ROUND
    gives_hints = False
    recaps = False  # Nothing may draw the eye from the next tiles.
    timed = True
    trains_the_eye = True
    level: speed.Level

    def __init__(
        self, app: App, level: str | None = None, count: int | None = None, seed: int | None = None
    ) -> None:
        super().__init__(app, seed)
        ladder = speed.ladder(app.log, self.rules)
        self.level = speed.LEVELS[level] if level else speed.fewest_stars(ladder)
        self.length = count or self.level.length
        self._earlier = ladder[self.level]
        self._is_repeat = speed.has_played(app.log, self.level, self.seed)
        self._records = speed.pattern_records(app.log, self.level)
        self._by_pattern: dict[str, list[Question]] = defaultdict(list)
        for question in self._questions_with_patterns():
            self._by_pattern[question.pattern].append(question)

    @property
    def title(self) -> Phrase:
        return suggest_level(self.level).label

    @property
    def share_done(self) -> float:
        return len(self.attempts) / self.length

    def items(self) -> Iterator[Item]:
        yield self._briefing()
        latest: deque[Deal] = deque(maxlen=_GAP + 1)
        for _ in range(self.length):
            miss_is_due = len(latest) > _GAP and bool(latest[0].misses)
            if miss_is_due:
                (question,) = reseated(latest[0].questions, self.dealer)
            else:
                question = self._choose(latest)
            deal = Deal(self.rules, table=question.table, questions=(question,), quick=True)
            latest.append(deal)
            yield deal

    def _questions_with_patterns(self) -> list[Question]:
        """Return every question of a level of tiles or of hands. Tables have no patterns."""
        if self.level.players == 0:
            return [TileQuestion(LoneTile(tile), self.rules) for tile in TILES]
        if self.level.players == 1:
            return [ValueQuestion(Table((hand,)), self.rules, seat=1) for hand in HANDS]
        return []

    def _choose(self, latest: deque[Deal]) -> Question:
        """Shuffle a table, or draw a pattern: an unseen one, or else most likely a slow one."""
        rng = self.dealer.rng
        players = self.level.players
        if players > 1:
            return WinnerQuestion(self.dealer.deal(players), self.rules)
        recent = {deal.questions[0].pattern for deal in latest}
        not_recent = [each for each in self.level.patterns if each not in recent]
        unseen = [each for each in not_recent if each not in self._records]
        candidates = unseen or not_recent
        weights = [self._weight(each) for each in candidates]
        (pattern,) = rng.choices(candidates, weights)
        question = rng.choice(self._by_pattern[pattern])
        if isinstance(question, ValueQuestion):  # Either tile may lie on the left.
            return ValueQuestion(self.dealer.seat([question.hand]), self.rules, seat=1)
        return question

    def _weight(self, pattern: str) -> float:
        """Return how often to deal a pattern, compared with one that just keeps the pace."""
        seconds, was_missed = self._records.get(pattern, (None, False))
        paces = seconds / self._earlier.pace if seconds else 1
        if was_missed:
            paces = max(paces, _MISS_PACES)
        return min(paces, _MOST_PACES) ** _FOCUS

    def _briefing(self) -> Briefing:
        """Say what the round asks. Until the level is earned, its tip comes first."""
        level = self.level
        terms = [
            Note(Phrase(f"quiz.speed-key.{min(level.players, 2)}"), "strong"),
            Note(self._aim()),
        ]
        if self._earlier.earned:
            return Briefing(self.rules, notes=terms)
        if level.players > 1:
            table_tip = Note(Phrase(f"quiz.speed-tip.{level.name}"))
            return Briefing(self.rules, notes=[table_tip, *terms])
        # The lesson on counting opens with the tip for a tile, and then with that for a hand.
        tile_tip, hand_tip, *_ = (part for part in self.app.library.tips.lesson.parts if part.tiles)
        tip = hand_tip if level.players == 1 else tile_tip
        warning = map(Note, warnings_on_tens(self.rules))
        return Briefing(self.rules, notes=[Note(tip.say), *warning, *terms], tiles=tip.tiles)

    def _aim(self) -> Phrase:
        """Say what pace to keep, and what the round can earn."""
        pace = Phrase("report.speed.seconds", time=self._earlier.pace)
        if self._is_repeat:
            return Phrase("report.speed.repeat")
        aim = speed.near_aim(self._earlier.usual, self._earlier.pace)
        time = Phrase("report.speed.seconds", time=aim) if aim else pace
        is_short = self.length < self.level.length
        has_every_star = self._earlier.stars == speed.MOST_STARS
        if is_short or has_every_star:
            return Phrase("quiz.speed-pace", pace=time)
        if aim:
            return Phrase("quiz.speed-near", time=time, pace=pace)
        return Phrase("quiz.speed-star", n=speed.needed(self.length), of=self.length, pace=pace)

    def answered(self, attempt: Attempt) -> list[Note]:
        if len(self.attempts) == 1:
            self._store(speed.ROUND, RunOutcome.BEGUN)  # From now on, this seed has been played.
        if pattern := attempt.question.pattern:
            self._records |= speed.pattern_records(self.app.log, self.level, [pattern])
        return []

    def finish(self, *, complete: bool) -> list[Note]:
        self.offered = suggest_level(self.level)
        if not complete:
            return [Note(Phrase("report.speed.left"))]
        report = RoundReport(self._earlier, self.deals, self._is_repeat)
        self._store_round(report)
        if report.has_new_star:
            self._store(speed.STAR, RunOutcome.PASSED, points=report.stars)
            self.offered = speed_work(self.app.log, self.rules)
        return report.notes()

    def _store_round(self, report: RoundReport) -> None:
        if not report.may_earn:
            outcome = RunOutcome.SHORT
        elif report.stars >= speed.EARNING_STARS:
            outcome = RunOutcome.PASSED
        else:
            outcome = RunOutcome.FINISHED
        milliseconds = 0  # This stands for a round with no time to go by.
        if report.usual and not self._is_repeat:
            milliseconds = round(1000 * report.usual)
        in_time = speed.count_within(self.attempts, self.level.goal)
        self._store(speed.ROUND, outcome, points=in_time, milliseconds=milliseconds)

    def _store(
        self, mode: str, outcome: RunOutcome, points: int = 0, milliseconds: int = 0
    ) -> None:
        result = Result(
            at=self.app.clock.now(),
            mode=mode,
            rules=self.rules.code,
            outcome=outcome,
            seed=str(self.seed),
            level=self.level.name,
            points=points,
            milliseconds=milliseconds,
        )
        self.app.store.add(result)
