"""A round of speed training, which deals most what slows the learner most."""

from collections import defaultdict, deque
from collections.abc import Iterator
from math import ceil

from trainer.game.attempts import Attempt
from trainer.game.questions import Question, TileQuestion, ValueQuestion, WinnerQuestion
from trainer.game.tiles import HANDS, TILES, LoneTile, Table
from trainer.language.translator import Phrase
from trainer.learner.path import speed_work, suggest_level
from trainer.learner.speed import EARNING, LEVELS, ladder, next_level, usual_times
from trainer.runs.app import App
from trainer.runs.items import Briefing, Deal, Item, Note
from trainer.runs.mode import Mode
from trainer.store.facts import Outcome, Result

_GAP = 3  # So many others come before a miss returns, and before any pattern is dealt again.
_FOCUS = 3  # A pattern is dealt in proportion to this power of its usual time.


class Speed(Mode):
    """One round at one level of the ladder."""

    name = "speed"
    gives_hints = False
    recaps = False  # Nothing may draw the eye from the next tiles.
    timed = True

    def __init__(
        self, app: App, level: str | None = None, count: int | None = None, seed: int | None = None
    ) -> None:
        super().__init__(app, seed)
        levels = ladder(app.log, self.rules)
        self.level = LEVELS[level] if level else next_level(levels) or LEVELS["8"]
        self.length = count or self.level.length
        self._earlier = levels[self.level]
        self._times = usual_times(app.log, self.level)
        self._by_pattern: dict[str, list[Question]] = defaultdict(list)
        for question in self._with_patterns():
            self._by_pattern[question.pattern].append(question)

    @property
    def title(self) -> Phrase:
        return suggest_level(self.level).label

    def items(self) -> Iterator[Item]:
        if not self._earlier:
            yield self._tip()
        latest: deque[Deal] = deque(maxlen=_GAP + 1)
        for _ in range(self.length):
            returns = len(latest) > _GAP and latest[0].misses
            question = latest[0].questions[0] if returns else self._choose(latest)
            latest.append(Deal(self.rules, table=question.table, questions=(question,), quick=True))
            yield latest[-1]

    def _with_patterns(self) -> list[Question]:
        if self.level.players == 1:
            return [ValueQuestion(Table((hand,)), self.rules, seat=1) for hand in HANDS]
        return [TileQuestion(LoneTile(t), self.rules) for t in TILES if not self.level.players]

    def _choose(self, latest: deque[Deal]) -> Question:
        """Shuffle a table, or draw a pattern: an unseen one, or else most likely a slow one."""
        rng, players = self.dealer.rng, self.level.players
        if players > 1:
            return WinnerQuestion(self.dealer.deal(players), self.rules)
        recent = {deal.questions[0].pattern for deal in latest}
        patterns = [each for each in self.level.patterns if each not in recent]
        patterns = [each for each in patterns if each not in self._times] or patterns
        weights = [(self._times.get(each) or self.level.goal) ** _FOCUS for each in patterns]
        question = rng.choice(self._by_pattern[rng.choices(patterns, weights)[0]])
        if hand := question.hand:  # Either tile may lie on the left.
            return ValueQuestion(self.dealer.seat([hand]), self.rules, seat=1)
        return question

    def _tip(self) -> Briefing:
        """Return the page of the lesson on counting that suits this level, with the terms."""
        level, lesson = self.level, self.app.library.tips.lesson
        tip = [part for part in lesson.parts if part.say][min(level.players, 2)]
        keys = Phrase(f"quiz.speed-key.{min(level.players, 2)}")
        terms = Phrase(
            "quiz.speed-terms", keys=keys, goal=Phrase("report.speed.seconds", time=level.goal)
        )
        return Briefing(self.rules, notes=[Note(tip.say), Note(terms, "strong")], tiles=tip.tiles)

    def answered(self, attempt: Attempt) -> list[Note]:
        if pattern := attempt.question.pattern:
            self._times |= usual_times(self.app.log, self.level, [pattern])
        return []

    def finish(self, *, complete: bool) -> list[Note]:
        app, level, attempts = self.app, self.level, self.attempts
        self.offered = suggest_level(level)
        if not complete:
            return [Note(Phrase("report.speed.left"))]
        right, needed = level.in_time(attempts), ceil(round(EARNING * len(attempts), 6))
        if len(attempts) < level.length:
            outcome, verdict = Outcome.SHORT, "short"
        else:
            outcome = Outcome.PASSED if right >= needed else Outcome.FINISHED
            verdict = "earned" if right >= needed else "not-yet"
        time = round(1000 * (level.round_time(attempts) or 0))
        result = app.clock.now(), self.name, self.rules.code, outcome, str(self.seed), level.name
        app.store.add(Result(*result, points=right, milliseconds=time))
        if outcome is Outcome.PASSED and not self._earlier.earned:
            self.offered = speed_work(app.log, self.rules)
        key = "report.speed.again" if self._earlier.earned else f"report.speed.{verdict}"
        said = Phrase(key, right=right, of=len(attempts), needed=needed, length=level.length)
        return [Note(said, "correct" if outcome is Outcome.PASSED else "strong")]
