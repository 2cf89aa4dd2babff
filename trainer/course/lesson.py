"""A lesson once it is read and checked."""

from typing import NamedTuple

from trainer.engine.tiles import Table, Tile
from trainer.quiz.questions import Ask
from trainer.words import Translations


class RandomDeals(NamedTuple):
    """Deals by deciding step, unless they are traps for a mistake or lone hands."""

    deals: int
    players: int | None
    steps: tuple[str | None, ...]
    trap: str | None
    totals: range


class Part(NamedTuple):
    """Something to read, with at most one of: loose tiles, an example, a table, random deals."""

    say: Translations
    tiles: tuple[Tile, ...]
    show: Table | None
    ask: Table | None
    deal: RandomDeals | None
    questions: tuple[Ask, ...]
    note: Translations

    @property
    def has_page(self) -> bool:
        return bool(self.say or self.show)

    @property
    def deals(self) -> int:
        return self.deal.deals if self.deal else int(self.ask is not None)


class Lesson(NamedTuple):
    name: str  # What `aduq learn` calls it.
    key: str  # What its progress is stored under.
    title: Translations
    parts: tuple[Part, ...]
