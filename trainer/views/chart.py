"""A chart of one number by round, in plain characters."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from trainer.views.text import Line, Span, width

_WIDEST_PITCH = 3


class Mark(NamedTuple):
    """A line across a chart, such as the goal."""

    value: float
    name: str


class _Scale(NamedTuple):
    """The rows that values fall on, counted from 0 at the bottom."""

    top: float
    rows: int
    mark: float

    @property
    def marked_row(self) -> int:
        """The row of the line. It leaves a row below it, and one above if any value is higher."""
        highest = self.rows - 1 if self.mark == self.top else self.rows - 2
        return max(1, min(self._nearest_row(self.mark), highest))

    def row_of(self, value: float) -> int:
        """Return the row of a value, which is on the same side of the line as the value is."""
        if value > self.mark:
            return max(self._nearest_row(value), self.marked_row + 1)
        if value < self.mark:
            return min(self._nearest_row(value), self.marked_row - 1)
        return self.marked_row

    def _nearest_row(self, value: float) -> int:
        return round(value / self.top * (self.rows - 1))


def chart(
    values: Mapping[int, float],
    mark: Mark,
    axis: str,
    label: Callable[[float], str],
    size: tuple[int, int],
) -> list[Line]:
    """Plot as many of the latest values as fit, over a named line and from a floor of zero.

    `axis` names what the values are numbered by, and `label` writes a value with its unit.
    """
    cells, rows = size
    widest_label = width(label(max(mark.value, *values.values())))
    across = cells - widest_label - max(width(mark.name), width(axis)) - 3
    shown = dict(list(values.items())[-across:])
    pitch = min(across // len(shown), _WIDEST_PITCH)
    scale = _Scale(max(mark.value, *shown.values()), rows, mark.value)
    labels = {0: label(0), rows - 1: label(scale.top), scale.marked_row: label(mark.value)}
    margin = max(map(width, labels.values())) + 1
    lines = []
    for row in reversed(range(rows)):
        is_marked = row == scale.marked_row
        plot = [Span("─" if is_marked else " ", "faint")] * across
        for place, value in enumerate(shown.values()):
            if scale.row_of(value) == row:
                plot[place * pitch] = Span("●", "key")
        if is_marked:
            plot.append(Span(f" {mark.name}", "faint"))
        tick = f"{labels[row]} ┤" if row in labels else "│"
        lines.append([Span(" " * (margin + 1 - width(tick))), Span(tick, "faint"), *plot])
    foot = _foot(list(shown), pitch, across, axis)
    return lines + [[Span(" " * margin + text, "faint")] for text in foot]


def _foot(numbers: list[int], pitch: int, across: int, axis: str) -> list[str]:
    """Draw the bottom axis, and number its first and last values."""
    last_place = (len(numbers) - 1) * pitch
    ticks = "".join("┬" if place in (0, last_place) else "─" for place in range(across))
    numbering = str(numbers[0])
    last = str(numbers[-1])
    if last_place >= len(numbering) + len(last):
        numbering += last.rjust(last_place + 1 - len(numbering))
    return [f"└{ticks} {axis}", f" {numbering}"]
