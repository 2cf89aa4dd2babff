"""What goes on a worksheet, with the command that makes the same one again."""

from random import Random
from typing import NamedTuple

from trainer.course.library import Listing
from trainer.engine.dealing import Dealer
from trainer.engine.rulesets import Ruleset
from trainer.engine.tiles import Table
from trainer.errors import AduqError
from trainer.language.translator import Translations
from trainer.questions.deal_spec import DealSpec
from trainer.session.suggestions import command_line

SUFFIXES = {"text": ".txt", "html": ".html", "anki": ".anki.txt"}


class Worksheet(NamedTuple):
    form: str
    rules: Ruleset
    seed: int
    tables: list[Table]
    command: str
    title: Translations | None = None


def _command(form: str, seed: int, language: str, *arguments: object) -> str:
    return command_line("sheet", *arguments, "--format", form, "--seed", seed, "--lang", language)


def random_sheet(form: str, seed: int, language: str, spec: DealSpec, rules: Ruleset) -> Worksheet:
    """It holds the deals that a drill with this spec and seed would ask."""
    flags: list[object] = ["--count", spec.deals]
    if spec.players:
        flags += ["--players", spec.players]
    for decider in spec.decided_by:
        flags += ["--decided-by", decider]
    flags += ["--rules", rules.preset or ",".join(rules.ids)]
    tables = list(spec.tables(Dealer(Random(seed), rules)))
    return Worksheet(form, rules, seed, tables, _command(form, seed, language, *flags))


def lesson_sheet(form: str, seed: int, language: str, listing: Listing) -> Worksheet:
    from trainer.course.tables import LessonTables

    lesson = listing.lesson
    source = LessonTables(lesson, Random(seed))
    tables = [table for part in lesson.parts for table in source.of(part)]
    if not tables:
        raise AduqError("nothing-to-ask")
    command = _command(form, seed, language, listing.name)
    return Worksheet(form, lesson.rules, seed, tables, command, lesson.title)
