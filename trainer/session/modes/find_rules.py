"""Finding the rules of the learner's own table. No answer is wrong, and none is stored."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from trainer.course.rules_file import rules_text
from trainer.engine.rulesets import STANDARD, Ruleset
from trainer.errors import AduqError
from trainer.files.text import write_text
from trainer.language.translator import Phrase
from trainer.questions.kinds import SurveyQuestion
from trainer.session.app import App
from trainer.session.items import Deal, Note
from trainer.session.mode import Mode
from trainer.session.suggestions import Suggestion
from trainer.tutor.finder import PRESET_DEALS, Finder


class FindRules(Mode):
    name = "find"
    gives_hints = shows_seed = False
    explains = records = False
    length = PRESET_DEALS

    def __init__(self, app: App, seed: int | None = None) -> None:
        super().__init__(app, seed)
        self.finder = Finder(self.dealer.rng)
        self.found: Ruleset | None = None
        self.file: Path | None = None

    def items(self) -> Iterator[Deal]:
        notes = [Note(Phrase("quiz.find-terms"), "note")]
        while not self.finder.settled:
            table = self.finder.next_table()
            questions = (SurveyQuestion(table, STANDARD),)
            deal = Deal(self.rules, notes=notes, table=table, questions=questions)
            yield deal
            self.finder.hear(table, deal.attempts[0].answer)
            notes = []

    def score(self) -> None:
        return None

    def finish(self, *, complete: bool) -> list[Note]:
        if not complete:
            return [Note(Phrase("report.find.left"))]
        if not (rules := self.finder.rules):
            return [
                Note(Phrase("report.find.nothing"), "strong"),
                Note(Phrase("report.find.retry")),
            ]
        steps = Phrase("report.find.steps", steps=rules.summary)
        if rules.preset:
            self.found = rules
            return [Note(Phrase("report.find.preset", name=rules.preset), "strong"), Note(steps)]
        self.found = Ruleset(rules.steps, self.app.tr("report.find.title"))
        return [
            Note(Phrase("report.find.own"), "strong"),
            Note(steps),
            Note(self._write(self.found)),
        ]

    def _write(self, rules: Ruleset) -> Phrase:
        paths = (self.app.home / f"our-table-{n}.toml" for n in count(1))
        path = next(path for path in paths if not path.exists())
        try:
            with suppress(OSError):  # The writing will name the fault.
                path.parent.mkdir(parents=True, exist_ok=True)
            write_text(path, rules_text(rules))
        except AduqError as error:
            return error.phrase
        self.file = path
        return Phrase("menu.saved", file=path)

    def suggestion(self) -> Suggestion:
        if not (rules := self.found):
            return super().suggestion()
        return Suggestion(
            Phrase("menu.use-rules"),
            ("rules", "--use", rules.preset or str(self.file)),
            lambda: self.app.set_rules(rules),
            question=Phrase("menu.confirm-rules"),
        )
