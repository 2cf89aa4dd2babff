"""The sprint: winners against the clock."""

from collections import defaultdict
from collections.abc import Iterator
from statistics import median

from trainer.game.attempts import Attempt, new_id
from trainer.game.questions import WinnerQuestion
from trainer.game.skills import skill_name
from trainer.game.tiles import MAX_SEATS
from trainer.language.translator import Phrase
from trainer.learner.path import suggest
from trainer.runs.app import App
from trainer.runs.items import Briefing, Deal, Item, Note
from trainer.runs.mode import Mode
from trainer.runs.registry import SPRINT_SECONDS
from trainer.store.records import Result

MISS_SECONDS = 3


class Sprint(Mode):
    """A run of winners to name before the clock runs out."""

    name = "sprint"
    gives_hints = shows_seed = False
    explains = False

    def __init__(self, app: App, seconds: int = SPRINT_SECONDS) -> None:
        super().__init__(app)
        self.seconds, self.offered = seconds, suggest("sprint")

    def items(self) -> Iterator[Item]:
        """Yield deals. Every two right answers open another step, and every three add a seat."""
        terms = Phrase("quiz.sprint-terms", seconds=self.seconds, cost=MISS_SECONDS)
        yield Briefing(self.rules, notes=[Note(terms)])
        right = 0
        while True:
            outcome = self.dealer.rng.choice(self.rules.outcomes[: 1 + right // 2])
            table = self.dealer.deal_at_most(min(2 + right // 3, MAX_SEATS), outcome)
            deal = Deal(self.rules, table=table, questions=(WinnerQuestion(table, self.rules),))
            yield deal
            right += not deal.misses

    @property
    def points(self) -> int:
        """A miss costs a point as well as time, so guessing loses even between two seats."""
        return max(0, sum(1 if attempt.correct else -1 for attempt in self.attempts))

    @property
    def status(self) -> Phrase:
        return Phrase("quiz.points", n=self.points)

    def answered(self, attempt: Attempt) -> list[Note]:
        if attempt.correct:
            return [Note(Phrase("quiz.correct"), "correct")]
        return [Note(Phrase("quiz.costs", cost=MISS_SECONDS), "wrong")]

    def penalty(self, attempt: Attempt) -> float:
        return 0 if attempt.correct else MISS_SECONDS

    def finish(self, *, complete: bool) -> list[Note]:
        if not complete:
            return [Note(Phrase("report.sprint.left"))]
        app, seconds = self.app, self.seconds
        best = app.progress.sprint_bests(self.rules).get(seconds, 0)
        notes = [Note(Phrase("report.sprint.time", points=self.status))]
        if self.points > best:
            notes.append(Note(Phrase("report.sprint.new-best", seconds=seconds), "correct"))
        elif best:
            notes.append(Note(Phrase("menu.best", seconds=seconds, n=best)))
        if self.attempts:
            now = app.clock.now()
            app.store.add(Result(new_id(), now, self.name, seconds, self.points, self.rules.code))
        return notes + self._times()

    def _times(self) -> list[Note]:
        """Say how long the right answers took, in all and for each seat at each step."""
        right = [attempt for attempt in self.attempts if attempt.correct and not attempt.had_break]
        if not right:
            return []
        per_seat = defaultdict(list)
        for attempt in right:
            question = attempt.question
            per_seat[question.skills[0]].append(attempt.milliseconds / question.table.players)
        seconds = [attempt.milliseconds / 1000 for attempt in right]
        by_step = [
            Phrase("report.sprint.at-step", step=self._label(outcome), seconds=median(times) / 1000)
            for outcome in self.rules.outcomes
            if (times := per_seat[outcome])
        ]
        return [
            Note(Phrase("report.sprint.times", usual=median(seconds), quickest=min(seconds))),
            Note(Phrase("report.sprint.per-seat", times=by_step)),
        ]

    def _label(self, outcome: str) -> Phrase:
        skill = skill_name(outcome, self.rules)
        return Phrase("game.step-number", **skill.facts) if skill.facts else Phrase("game.a-draw")
