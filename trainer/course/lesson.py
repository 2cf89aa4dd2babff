"""A lesson once it is read and checked."""

import re
from pathlib import PurePath
from typing import NamedTuple

from trainer.engine.rulesets import Ruleset
from trainer.engine.tiles import Table, Tile
from trainer.language.translator import Translations
from trainer.questions.deal_spec import DealSpec
from trainer.questions.kinds import QuestionKind


class RandomDeals(NamedTuple):
    """Deals by outcome, unless they are traps for a named mistake or lone hands."""

    spec: DealSpec
    trap: str | None
    totals: range


class Part(NamedTuple):
    """Something to read, with at most one of: tiles, an example, twins, a table, random deals."""

    mark: str  # Tells it from the other parts, wherever it is moved.
    say: Translations
    tiles: tuple[Tile, ...]
    show: Table | None
    twins: tuple[Table, ...]
    ask: Table | None
    deal: RandomDeals | None
    questions: tuple[QuestionKind, ...]
    note: Translations
    guided: bool  # The steps before the deciding one are worked for the learner.
    documented: bool

    @property
    def has_page(self) -> bool:
        return bool(self.say or self.show or self.twins)

    @property
    def deals(self) -> int:
        return self.deal.spec.deals if self.deal else int(self.ask is not None)


class Lesson(NamedTuple):
    name: str  # What `aduq learn` calls it.
    key: str  # What its progress is stored under.
    title: Translations
    parts: tuple[Part, ...]
    rules: Ruleset
    steps: int  # How many of the steps have been taught by now.
    retries: int  # The fresh deals that one miss may bring.


def lesson_name(path: PurePath) -> str:
    """`03-doubles.toml` is the lesson `doubles`."""
    return re.sub(r"^\d+[-_ ](?=.)", "", path.stem)
