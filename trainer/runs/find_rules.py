"""Finding the rules of the learner's own table. No answer is wrong, and none is stored."""

from collections.abc import Iterator
from contextlib import suppress

from trainer.course.rules_file import rules_text
from trainer.errors import AduqError
from trainer.files.atomic import first_free
from trainer.files.text import write_text
from trainer.game.questions import SurveyQuestion
from trainer.game.rulesets import STANDARD, Ruleset
from trainer.language.translator import Phrase
from trainer.learner.path import Suggestion
from trainer.runs.app import App
from trainer.runs.items import Deal, Note
from trainer.runs.mode import Mode
from trainer.tutor.inference.finder import Finder, Ruling

_MOST_LISTED = 3  # Of the deals that disagree.


class FindRules(Mode):
    """A survey that deals until the answers point to one order of steps."""

    name = "find"
    gives_hints = False
    shows_seed = False
    explains = False
    recaps = False
    records = False
    takes_back = True

    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app, seed)
        self.finder = Finder([])

    def items(self) -> Iterator[Deal]:
        while not self.finder.is_settled:
            table = self.finder.next_table(self.dealer.rng)
            notes = [] if self.deals else [Note(Phrase("quiz.find-terms"), "note")]
            question = SurveyQuestion(table, STANDARD)
            yield Deal(self.rules, notes=notes, table=table, questions=(question,))
            # The finder starts afresh, as an earlier answer may have been taken back.
            rulings = [Ruling(deal.table, deal.attempts[0].answer) for deal in self.deals]
            self.finder = Finder(rulings)

    @property
    def share_done(self) -> float:
        return self.finder.chance

    def score(self) -> None:
        return None

    def finish(self, *, complete: bool) -> list[Note]:
        if not complete:
            return [Note(Phrase("report.find.left"))]
        rules = self.finder.nearest
        if not self.finder.fits:
            heading = Phrase("report.find.nothing")
        elif rules.preset:
            heading = Phrase("report.find.preset", name=rules.preset)
        else:
            heading = Phrase("report.find.own")
        details = [Phrase("report.find.steps", steps=rules.summary)]
        details += self._disagreements()
        details += self._offer(rules)
        return [Note(heading, "strong"), *map(Note, details)]

    def _disagreements(self) -> Iterator[Phrase]:
        """Count the answers that the nearest rules do not give, and list the first few."""

        def outcome(seat: int) -> Phrase:
            return Phrase("game.seats", n=1, seats=seat) if seat else Phrase("game.a-draw")

        disagreements = self.finder.disagreements
        if disagreements:
            yield Phrase("report.find.disagree", n=len(disagreements), of=len(self.deals))
        for index, seat_by_rules in list(disagreements.items())[:_MOST_LISTED]:
            ruling = self.finder.answers[index]
            yield Phrase(
                "report.find.deal",
                number=index + 1,
                table=ruling.table,
                said=outcome(ruling.seat),
                ruled=outcome(seat_by_rules),
            )

    def _offer(self, rules: Ruleset) -> Iterator[Phrase]:
        """Offer to take the rules up. Rules that are no preset are written to a file."""
        argument = rules.argument
        if not rules.preset:
            rules = Ruleset(rules.steps, self.app.tr("report.find.title"))
            path = first_free(lambda number: self.app.home / f"our-table-{number}.toml")
            try:
                with suppress(OSError):  # The writing will name the fault.
                    path.parent.mkdir(parents=True, exist_ok=True)
                write_text(path, rules_text(rules))
                argument = str(path)
                yield Phrase("menu.saved", file=path)
            except AduqError as error:
                yield error.phrase
        self.found_rules = rules
        self.offered = Suggestion(Phrase("menu.use-rules"), ("rules", "--use", argument))
