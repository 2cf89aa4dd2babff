"""A lesson once it is read and checked."""

import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

from trainer.game.deal_spec import DealSpec
from trainer.game.questions import QuestionKind
from trainer.game.rulesets import Ruleset
from trainer.game.tiles import Table, Tile
from trainer.language.translator import Translations, escape_controls

_BESIDE_A_QUESTION = 160  # Characters.


class RandomDeals(NamedTuple):
    """An order for random deals: by outcome, as traps for a named mistake, or as lone hands."""

    spec: DealSpec
    trap: str | None
    totals: range


class Part(NamedTuple):
    """Something to read, with at most one of: tiles, an example, twins, a table, random deals."""

    checksum: str  # Tells it from the other parts, wherever it is moved.
    say: Translations
    tiles: tuple[Tile, ...]
    show: Table | None
    twins: tuple[Table, ...]
    ask: Table | None
    names: Mapping[int, str]  # Of the seats in `ask`.
    deal: RandomDeals | None
    questions: tuple[QuestionKind, ...]
    note: Translations
    guided: bool  # The steps before the deciding one are worked for the learner.
    documented: bool

    @property
    def has_page(self) -> bool:
        """Whether it has a screen of its own. A short text shares the screen of its question."""
        long = any(len(text) > _BESIDE_A_QUESTION or "\n" in text for text in self.say.values())
        return bool(self.show or self.twins or (self.say and (long or not self.deals)))

    @property
    def deals(self) -> int:
        return self.deal.spec.deals if self.deal else int(self.ask is not None)


class Lesson(NamedTuple):
    """A title and some parts, which run in order."""

    name: str  # What `aduq learn` calls it.
    key: str  # What its progress is stored under.
    title: Translations
    parts: tuple[Part, ...]
    rules: Ruleset
    steps: int  # How many of the steps have been taught by now.
    retries: int  # The fresh deals that one miss may bring.


def lesson_name(path: PurePath) -> str:
    """Return the name of a file's lesson: `doubles` for `03-doubles.toml`."""
    return escape_controls(re.sub(r"^\d+[-_ ](?=.)", "", path.stem))
