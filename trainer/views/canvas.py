"""The space that a screen's body has, and the ways to fill it."""

from collections.abc import Iterable
from typing import NamedTuple

from trainer.language.translator import Translator
from trainer.views.text import Line, centre, wrap

MEASURE = 78  # The widest that text is set, however wide the window.
_WIDE_CELLS = 60


class Canvas(NamedTuple):
    """The room that a view has, with the language and the style of tile to draw in."""

    tr: Translator
    cells: int
    rows: int
    numerals: bool = False
    spare_row: bool = True  # Whether to keep one for a message, so that the cards keep their size.

    @property
    def wide(self) -> bool:
        return self.cells >= _WIDE_CELLS

    @property
    def measure(self) -> int:
        """The width that text is wrapped to."""
        return min(self.cells, MEASURE)

    def less(self, *blocks: list[Line], gaps: int = 0) -> "Canvas":
        """Return the canvas that is left once these blocks, and `gaps` more, have their rows."""
        used_rows = sum(map(len, blocks)) + gaps
        return self._replace(rows=self.rows - used_rows)

    def block(self, lines: Iterable[Line]) -> list[Line]:
        """Wrap some lines, and centre them as one block with a straight left edge."""
        return centre(wrap(lines, self.measure), self.cells)

    def each_centred(self, lines: Iterable[Line]) -> list[Line]:
        """Wrap some lines, and centre each on its own."""
        centred = []
        for line in wrap(lines, self.measure):
            centred += centre([line], self.cells)
        return centred

    def first_fit(self, layouts: Iterable[list[Line]]) -> list[Line]:
        """Return the first layout that fits, or else the last. Give the most detailed first."""
        lines: list[Line] = []
        for lines in layouts:
            if len(lines) <= self.rows:
                break
        return lines
