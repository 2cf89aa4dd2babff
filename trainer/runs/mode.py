"""What the quiz and the screens ask of a mode, with the answers that suit most modes."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import ClassVar

from trainer.game.attempts import Attempt
from trainer.game.dealing import Dealer
from trainer.game.questions import RatingQuestion, ValueQuestion
from trainer.game.rulesets import Ruleset
from trainer.language.translator import Phrase
from trainer.learner.findings import open_mistakes
from trainer.learner.path import Suggestion, speed_work
from trainer.learner.speed import Level
from trainer.runs.app import App, new_seed
from trainer.runs.items import Deal, Item, Note
from trainer.store.facts import Result, RunOutcome


class Mode:
    """One kind of run, such as a drill or the exam.

    `items` is a generator. The quiz records answers on the `Deal` that it was given, so after
    `yield deal` a mode can see how that went and choose what comes next.
    """

    name: str  # Stored with each attempt, and the key of its title in `menu.toml`.
    gives_hints = True
    shows_rules: ClassVar[bool] = True
    explains: ClassVar[bool] = True  # Each deal before the next. Otherwise, the misses at the end.
    recaps: ClassVar[bool] = True  # Whether a deal that is left at once gets a line over the next.
    records: ClassVar[bool] = True  # Whether answers are stored.
    timed: ClassVar[bool] = False  # Whether they are given against the clock.
    takes_back: ClassVar[bool] = False  # Whether the latest answer can be taken back.
    trains_the_eye: ClassVar[bool] = False  # Whether tiles are in pips, whatever the setting.
    level: Level | None = None  # Its place on the ladder of speed.
    shows_seed = True
    seconds = 0  # A time limit.
    length = 1  # About how many items there will be, for the progress bar.

    def __init__(self, app: App, seed: int | None = None) -> None:
        self.app = app
        self.rules = app.rules
        self.seed = new_seed(app.rng) if seed is None else seed
        self.dealer = Dealer(Random(self.seed), self.rules)
        self.deals: list[Deal] = []  # Those that have been shown.
        self.offered: Suggestion | None = None  # An extra for the summary.
        self.own_next_step: Suggestion | None = None  # It takes the place of the path's step.
        self.again: Suggestion | None = None  # What Enter starts, for one who is not on the path.
        self.advises_break = False  # Whether the summary says to stop for today.
        self.found_rules: Ruleset | None = None  # Rules that the summary offers to take up.
        self.line_mode_notes: list[Note] = []  # For the summary, in place of a question.

    def items(self) -> Iterator[Item]:
        """Yield the pages and deals of the run, each once the one before it is done with."""
        raise NotImplementedError

    @property
    def title(self) -> Phrase:
        return Phrase(f"menu.mode.{self.name}")

    @property
    def attempts(self) -> list[Attempt]:
        return [attempt for deal in self.deals for attempt in deal.attempts]

    @property
    def hands_dealt(self) -> int:
        """How many hands have been dealt, which is the measure of the learner's effort."""
        return sum(deal.table.players for deal in self.deals)

    @property
    def missed_deals(self) -> list[Deal]:
        return [deal for deal in self.deals if deal.misses]

    @property
    def share_done(self) -> float | None:
        """How far along the run is, from 0 to 1, if `length` does not tell that."""
        return None

    @property
    def status(self) -> Phrase | None:
        """A few words for the corner of the screen."""
        streak = 0
        for deal in reversed(self.deals):
            if not deal.answered:
                continue
            if deal.misses:
                break
            streak += 1
        return Phrase("quiz.streak", n=streak) if self.explains and streak > 1 else None

    @property
    def leave_warning(self) -> Phrase | None:
        """What to ask before leaving, if leaving would lose something."""
        return None

    def remark(self, attempt: Attempt) -> Phrase | None:
        """Return the cause of a wrong answer, if it is known."""
        if not isinstance(attempt.question, ValueQuestion):
            return None
        from trainer.tutor.mistakes.value_mistakes import VALUE_MISTAKES  # Only a miss needs them.

        hand = attempt.question.hand
        open_ids = {finding.subject for finding in open_mistakes(self.app.log, self.rules)}
        for mistake in VALUE_MISTAKES.values():
            may_be_named = mistake.self_evident or mistake.id in open_ids
            if may_be_named and mistake.explains(hand, attempt.answer):
                return Phrase(f"tutor.fits.{mistake.id}", answer=attempt.answer, total=hand.total)
        return None

    def answered(self, attempt: Attempt) -> Sequence[Note]:
        """React to an answer, perhaps by adding questions to its deal, and return any notes."""
        return []

    def penalty(self, attempt: Attempt) -> float:
        """Return the seconds that an answer costs."""
        return 0

    def score(self) -> Phrase | None:
        """Return the summary's count of right answers, or None if the mode keeps no score."""
        attempts = self.attempts
        right = sum(attempt.correct for attempt in attempts)
        is_self_rated = bool(self.deals) and isinstance(self.deals[0].questions[0], RatingQuestion)
        key = "report.self-rated" if is_self_rated else "report.score"
        return Phrase(key, right=right, of=len(attempts))

    def finish(self, *, complete: bool) -> list[Note]:
        """Store any result, and say how the run went. `complete` is false if it was left."""
        return []

    def store_result(self, outcome: RunOutcome) -> None:
        now = self.app.clock.now()
        self.app.store.add(Result(now, self.name, self.rules.code, outcome, str(self.seed)))

    def extra(self, step: Suggestion | None) -> Suggestion | None:
        """Return something optional to offer in the summary, beside the path's next step."""
        if self.offered:
            is_next_anyway = step is not None and step.command == self.offered.command
            return None if is_next_anyway else self.offered
        is_done_for_today = step is None
        return speed_work(self.app.log, self.app.rules) if is_done_for_today else None
