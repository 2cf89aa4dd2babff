"""The space that a screen's body has, and the ways to fill it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from trainer.engine.tiles import Table
from trainer.views.cards import Marks, card_tables, numeral_table
from trainer.views.text import Line, centre, wrap
from trainer.words import Words


class Room(NamedTuple):
    words: Words
    cells: int
    rows: int
    numerals: bool = False

    @property
    def wide(self) -> bool:
        return self.cells >= 60

    def block(self, lines: Iterable[Line]) -> list[Line]:
        return centre(wrap(lines, self.cells), self.cells)

    def each_centred(self, lines: Iterable[Line]) -> list[Line]:
        return [centre([line], self.cells)[0] for line in wrap(lines, self.cells)]

    def first_fit(self, layouts: Iterable[list[Line]]) -> list[Line]:
        """Of layouts from richest to barest, the first that fits, or else the last."""
        lines: list[Line] = []
        for lines in layouts:
            if len(lines) <= self.rows:
                break
        return lines

    def cards(
        self, table: Table, marks: Marks, spare: int, seats: Sequence[int] = ()
    ) -> Iterator[list[Line]]:
        """Each drawing as cards that leaves `spare` rows for other things."""
        if not self.numerals:
            yield from card_tables(self.words, table, marks, self.cells, self.rows - spare, seats)

    def table(self, table: Table, marks: Marks, spare: int) -> list[Line]:
        """The richest drawing that leaves `spare` rows, in numerals if need be."""
        cards = next(self.cards(table, marks, spare), None)
        return cards or numeral_table(self.words, table, marks, self.cells, self.rows - spare)
