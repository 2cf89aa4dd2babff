"""The sprint: winners against the clock."""

from collections.abc import Iterator

from trainer.game.attempts import Attempt
from trainer.game.questions import WinnerQuestion
from trainer.game.tiles import MAX_SEATS
from trainer.language.translator import Phrase
from trainer.learner.history import sprint_bests
from trainer.learner.path import SPRINT_SECONDS, Suggestion
from trainer.runs.app import App
from trainer.runs.items import Briefing, Deal, Item, Note
from trainer.runs.mode import Mode
from trainer.store.facts import Result, RunOutcome

MISS_SECONDS = 3


class Sprint(Mode):
    """A run of winners to name before the clock runs out."""

    name = "sprint"
    gives_hints = shows_seed = False
    explains, timed = False, True

    def __init__(self, app: App, seconds: int = SPRINT_SECONDS) -> None:
        super().__init__(app)
        flags = ("--seconds", str(seconds)) * (seconds != SPRINT_SECONDS)
        self.seconds, self.offered = seconds, Suggestion(self.title, (self.name, *flags))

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
        best = sprint_bests(app.log, self.rules).get(str(seconds), 0)
        notes = [Note(Phrase("report.sprint.time", points=self.status))]
        if self.points > best:
            notes.append(Note(Phrase("report.sprint.new-best"), "correct"))
        if self.attempts:
            result = app.clock.now(), self.name, self.rules.code, RunOutcome.FINISHED
            app.store.add(Result(*result, level=str(seconds), points=self.points))
        return notes
