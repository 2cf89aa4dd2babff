"""What goes on a worksheet, with the command that makes the same one again."""

from collections.abc import Mapping
from random import Random
from typing import NamedTuple

from trainer.command_line import command_line
from trainer.course.library import Listing
from trainer.course.tables import LessonTables
from trainer.errors import AduqError
from trainer.game.deal_spec import MAX_COUNT, DealSpec
from trainer.game.dealing import Dealer
from trainer.game.rulesets import Ruleset
from trainer.game.tiles import Table
from trainer.language.translator import Translations

SUFFIXES = {"text": ".txt", "html": ".html", "anki": ".anki.txt"}


class Problem(NamedTuple):
    """One table on a sheet."""

    table: Table
    names: Mapping[int, str] = {}


class Worksheet(NamedTuple):
    """The deals of a sheet, and what it takes to make them again."""

    form: str  # Its format, which is a key of `SUFFIXES`.
    rules: Ruleset
    seed: int
    problems: list[Problem]
    command: str
    title: Translations | None = None


def _command(form: str, seed: int, language: str, *arguments: object) -> str:
    return command_line("sheet", *arguments, "--format", form, "--seed", seed, "--lang", language)


def random_sheet(form: str, seed: int, language: str, spec: DealSpec, rules: Ruleset) -> Worksheet:
    """Make a sheet of the deals that a drill with this spec and seed would ask."""
    flags: list[object] = ["--count", spec.deals]
    if spec.players:
        flags += ["--players", spec.players]
    for decider in spec.decided_by:
        flags += ["--decided-by", decider]
    flags += ["--rules", rules.argument]
    dealer = Dealer(Random(seed), rules)
    problems = [Problem(table) for table in spec.tables(dealer)]
    command = _command(form, seed, language, *flags)
    return Worksheet(form, rules, seed, problems, command)


def lesson_sheet(form: str, seed: int, language: str, listing: Listing) -> Worksheet:
    """Make a sheet of the deals that a lesson asks."""
    lesson = listing.lesson
    deal_count = sum(part.deals for part in lesson.parts)
    if deal_count > MAX_COUNT:
        raise AduqError("long-sheet", n=deal_count, most=MAX_COUNT)
    source = LessonTables(lesson, Random(seed))
    problems = []
    for part in lesson.parts:
        problems += [Problem(table, part.names) for table in source.of(part)]
    if not problems:
        raise AduqError("nothing-to-ask")
    command = _command(form, seed, language, listing.name)
    return Worksheet(form, lesson.rules, seed, problems, command, listing.title)
