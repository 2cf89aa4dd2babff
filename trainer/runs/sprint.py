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
_FIRST_PLAYERS = 2
_RIGHT_ANSWERS_A_STEP = 2  # So many let one more step decide a deal.
_RIGHT_ANSWERS_A_SEAT = 3  # So many add a seat to the table.


class Sprint(Mode):
    """A run of winners to name before the clock runs out."""

    name = "sprint"
    gives_hints = False
    shows_seed = False
    explains = False
    timed = True

    def __init__(self, app: App, seconds: int = SPRINT_SECONDS) -> None:
        super().__init__(app)
        self.seconds = seconds
        command = [self.name]
        if seconds != SPRINT_SECONDS:
            command += ["--seconds", str(seconds)]
        self.offered = Suggestion(self.title, tuple(command))

    def items(self) -> Iterator[Item]:
        """Yield a briefing, and then deals that get harder as right answers add up."""
        terms = Phrase("quiz.sprint-terms", seconds=self.seconds, cost=MISS_SECONDS)
        yield Briefing(self.rules, notes=[Note(terms)])
        right = 0
        while True:
            open_steps = 1 + right // _RIGHT_ANSWERS_A_STEP
            players = min(_FIRST_PLAYERS + right // _RIGHT_ANSWERS_A_SEAT, MAX_SEATS)
            outcome = self.dealer.rng.choice(self.rules.outcomes[:open_steps])
            table = self.dealer.deal_at_most(players, outcome)
            deal = Deal(self.rules, table=table, questions=(WinnerQuestion(table, self.rules),))
            yield deal
            if not deal.misses:
                right += 1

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
        level = str(self.seconds)  # Only sprints of one length are compared.
        best = sprint_bests(self.app.log, self.rules).get(level, 0)
        notes = [Note(Phrase("report.sprint.time", points=self.status))]
        if self.points > best:
            notes.append(Note(Phrase("report.sprint.new-best"), "correct"))
        if self.attempts:
            result = Result(
                at=self.app.clock.now(),
                mode=self.name,
                rules=self.rules.code,
                outcome=RunOutcome.FINISHED,
                level=level,
                points=self.points,
            )
            self.app.store.add(result)
        return notes
