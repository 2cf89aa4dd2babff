"""What goes on a worksheet, with the command that makes the same one again."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import NamedTuple

from trainer.command_line import command_line
from trainer.course.lesson import Part
from trainer.course.library import Listing
from trainer.course.tables import LessonTables
from trainer.errors import AduqError
from trainer.game.deal_spec import MAX_COUNT, DealSpec
from trainer.game.dealing import Dealer
from trainer.game.questions import GRADED, QuestionKind, StepQuestion, ValueQuestion, WinnerQuestion
from trainer.game.rulesets import Ruleset
from trainer.game.showdown import judge
from trainer.game.tiles import Table
from trainer.language.translator import Translations
from trainer.learner.missed import MissedChoice
from trainer.runs.app import App

SUFFIXES = {"text": ".txt", "html": ".html", "anki": ".anki.txt"}


class Problem(NamedTuple):
    """One table on a sheet, and what is asked about it."""

    table: Table
    rules: Ruleset
    kinds: Collection[QuestionKind]
    only_seats: Collection[int] | None = None  # If not every value is asked.
    part: Part | None = None  # The lesson's part that asks it, whose words go with it.
    opens_part: bool = True  # On paper, a part's `say` stands only before its first deal.

    @property
    def names(self) -> Mapping[int, str]:
        return self.part.names if self.part else {}

    @property
    def seats_to_count(self) -> list[int]:
        """The seats whose value is asked."""
        if ValueQuestion not in self.kinds:
            return []
        seats = self.table.hands if self.only_seats is None else self.only_seats
        return list(seats)

    @property
    def blanks(self) -> list[QuestionKind]:
        """The kinds of answer that it has a blank for.

        A draw has no deciding step, but it has the blank, or that would give it away.
        """
        blanks: list[QuestionKind] = [ValueQuestion] if self.seats_to_count else []
        if self.table.contested:
            blanks += [kind for kind in (WinnerQuestion, StepQuestion) if kind in self.kinds]
        return blanks


class Worksheet(NamedTuple):
    """The deals of a sheet, and what it takes to make them again."""

    form: str  # Its format, which is a key of `SUFFIXES`.
    rules: Ruleset  # A missed deal may have others.
    seed: int
    problems: list[Problem]
    command: str
    title: Translations | None = None
    steps_offered: int | None = None  # How many steps are listed, if not all have been taught.


def _command(form: str, seed: int, language: str, *arguments: object) -> str:
    return command_line("sheet", *arguments, "--format", form, "--seed", seed, "--lang", language)


def _dealing_flags(spec: DealSpec, kinds: Sequence[QuestionKind], rules: Ruleset) -> list[object]:
    flags: list[object] = ["--count", spec.deals]
    if spec.players:
        flags += ["--players", spec.players]
    for decider in spec.decided_by:
        flags += ["--decided-by", decider]
    if set(kinds) != set(GRADED):
        flags += ["--ask", ",".join(kind.kind for kind in kinds)]
    return [*flags, "--rules", rules.argument]


def random_sheet(
    form: str,
    seed: int,
    language: str,
    spec: DealSpec,
    rules: Ruleset,
    kinds: Sequence[QuestionKind] = GRADED,
) -> Worksheet:
    """Make a sheet of the deals that a drill with this spec and seed would ask."""
    dealer = Dealer(Random(seed), rules)
    problems = [Problem(table, rules, kinds) for table in spec.tables(dealer)]
    command = _command(form, seed, language, *_dealing_flags(spec, kinds, rules))
    return Worksheet(form, rules, seed, problems, command)


def missed_sheet(
    form: str, seed: int, app: App, spec: DealSpec, kinds: tuple[QuestionKind, ...]
) -> Worksheet:
    """Make a sheet of the deals that `drill --missed` would ask, with this spec and seed."""
    choice = MissedChoice(spec, kinds)
    problems = []
    for questions in choice.deal(app.log, Dealer(Random(seed))):
        seats = [question.seat for question in questions if isinstance(question, ValueQuestion)]
        problems.append(Problem(questions[0].table, questions[0].rules, kinds, seats))
    if not problems:
        raise AduqError("no-sheet", cause=choice.why_none(app.log))
    flags = ["--missed", *_dealing_flags(spec, kinds, app.rules), *app.profile.flags]
    command = _command(form, seed, app.tr.language, *flags)
    return Worksheet(form, app.rules, seed, problems, command)


def lesson_sheet(form: str, seed: int, language: str, listing: Listing) -> Worksheet:
    """Make a sheet that asks what a lesson asks."""
    lesson = listing.lesson
    deal_count = sum(part.deals for part in lesson.parts)
    if deal_count > MAX_COUNT:
        raise AduqError("long-sheet", n=deal_count, most=MAX_COUNT)
    source = LessonTables(lesson, Random(seed))
    problems = []
    for part in lesson.parts:
        for index, table in enumerate(source.of(part)):
            problem = Problem(table, lesson.rules, part.questions, part=part, opens_part=index == 0)
            problems.append(problem)
    if not problems:
        raise AduqError("nothing-to-ask")
    command = _command(form, seed, language, listing.name)
    needs_untaught_step = any(
        len(judge(problem.table, lesson.rules).steps) > lesson.steps
        for problem in problems
        if StepQuestion in problem.blanks
    )
    steps_offered = None if needs_untaught_step else lesson.steps
    return Worksheet(form, lesson.rules, seed, problems, command, listing.title, steps_offered)
