"""A lesson once it is read and checked."""

import json
import re
from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple
from zlib import crc32

from trainer.game.deal_spec import DealSpec
from trainer.game.questions import QuestionKind
from trainer.game.rulesets import Ruleset
from trainer.game.tiles import Table, Tile
from trainer.language.translator import Translations, escape_controls

_LONGEST_TEXT_BESIDE_A_QUESTION = 160  # Characters.


class RandomDeals(NamedTuple):
    """A request for random deals: by outcome, as traps for a named mistake, or as lone hands."""

    spec: DealSpec
    trap: str | None  # The mistake that each table should catch.
    totals: range  # The totals that a lone hand may have.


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
        if self.show or self.twins:
            return True
        if not self.say:
            return False
        has_question = self.deals > 0
        is_long = any(
            len(text) > _LONGEST_TEXT_BESIDE_A_QUESTION or "\n" in text
            for text in self.say.values()
        )
        return is_long or not has_question

    @property
    def deals(self) -> int:
        """The number of tables that it asks about."""
        if self.deal:
            return self.deal.spec.deals
        return 0 if self.ask is None else 1


class Lesson(NamedTuple):
    """A title and some parts, which run in order."""

    name: str  # What `aduq learn` calls it.
    key: str  # What its progress is stored under.
    title: Translations
    parts: tuple[Part, ...]
    rules: Ruleset
    steps: int  # How many of the steps have been taught by now.
    retries: int  # The fresh deals that one miss may bring.

    @property
    def checksums(self) -> list[str]:
        """Those of its title and its parts. They are stored, and so must not change."""
        return [checksum_of(self.title), *(part.checksum for part in self.parts)]


def checksum_of(contents: object) -> str:
    """Return a checksum of anything that JSON can hold, whatever the order of its keys."""
    text = json.dumps(contents, sort_keys=True)
    return f"{crc32(text.encode()):08x}"


def lesson_name(path: PurePath) -> str:
    """Return the name of a file's lesson, which leaves out any number that puts it in order.

    >>> lesson_name(PurePath("03-doubles.toml")), lesson_name(PurePath("2024.toml"))
    ('doubles', '2024')
    """
    name = re.sub(r"^\d+[-_ ](?=.)", "", path.stem)
    return escape_controls(name)
