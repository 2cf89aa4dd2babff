"""A chart of one number by round, in plain characters."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from trainer.views.text import Line, Span, width

_WIDEST_PITCH = 3  # The most cells from one point to the next.
_FRAME_CELLS = 3  # The upright axis, a space before it, and a space after the plot.


class ReferenceLine(NamedTuple):
    """A line across a chart, such as the goal."""

    value: float
    name: str


class _Scale(NamedTuple):
    """The rows that values fall on, counted from 0 at the bottom."""

    top: float
    rows: int
    reference: float

    @property
    def reference_row(self) -> int:
        """The row of the line. It leaves a row below it, and one above if any value is higher."""
        top_row = self.rows - 1
        highest_allowed = top_row if self.reference == self.top else top_row - 1
        return max(1, min(self._nearest_row(self.reference), highest_allowed))

    def row_of(self, value: float) -> int:
        """Return the row of a value, which is on the same side of the line as the value is.

        >>> scale = _Scale(top=20, rows=5, reference=10)
        >>> scale.row_of(9.9), scale.row_of(10), scale.row_of(10.1)
        (1, 2, 3)
        """
        if value > self.reference:
            return max(self._nearest_row(value), self.reference_row + 1)
        if value < self.reference:
            return min(self._nearest_row(value), self.reference_row - 1)
        return self.reference_row

    def _nearest_row(self, value: float) -> int:
        return round(value / self.top * (self.rows - 1))


def chart(
    values: Mapping[int, float],
    reference: ReferenceLine,
    axis: str,
    label: Callable[[float], str],
    size: tuple[int, int],
) -> list[Line]:
    """Plot as many of the latest values as fit, over a named line and from a floor of zero.

    `axis` names what the values are numbered by, and `label` writes a value with its unit.

    >>> from trainer.views.text import plain
    >>> times = {1: 6, 2: 4, 3: 1}
    >>> for line in chart(times, ReferenceLine(2, "goal"), "round", "{} s".format, (20, 4)):
    ...     print(plain(line).rstrip())
    6 s ┤●
        │   ●
    2 s ┤───────── goal
    0 s ┤      ●
        └┬─────┬── round
         1     3
    """
    cells, rows = size
    label_cells = width(label(max(reference.value, *values.values())))
    name_cells = max(width(reference.name), width(axis))
    plot_cells = cells - label_cells - name_cells - _FRAME_CELLS
    shown = dict(list(values.items())[-plot_cells:])
    pitch = min(plot_cells // len(shown), _WIDEST_PITCH)
    scale = _Scale(max(reference.value, *shown.values()), rows, reference.value)

    # The line's label comes last, so that it wins if the line is on the top row.
    labels = {0: label(0), rows - 1: label(scale.top), scale.reference_row: label(reference.value)}
    margin = max(map(width, labels.values())) + 1
    lines = []
    for row in reversed(range(rows)):
        is_reference = row == scale.reference_row
        plot = [Span("─" if is_reference else " ", "faint")] * plot_cells
        for place, value in enumerate(shown.values()):
            if scale.row_of(value) == row:
                plot[place * pitch] = Span("●", "key")
        if is_reference:
            plot.append(Span(f" {reference.name}", "faint"))
        tick = f"{labels[row]} ┤" if row in labels else "│"
        padding = " " * (margin + 1 - width(tick))
        lines.append([Span(padding), Span(tick, "faint"), *plot])
    for text in _bottom_axis(list(shown), pitch, plot_cells, axis):
        lines.append([Span(" " * margin + text, "faint")])
    return lines


def _bottom_axis(numbers: list[int], pitch: int, plot_cells: int, axis: str) -> list[str]:
    """Draw the bottom axis, and number its first value and, if there is room, its last."""
    last_place = (len(numbers) - 1) * pitch
    ticks = "".join("┬" if place in (0, last_place) else "─" for place in range(plot_cells))
    first = str(numbers[0])
    last = str(numbers[-1])
    numbering = first
    if last_place >= len(first) + len(last):
        numbering += last.rjust(last_place + 1 - len(first))
    return [f"└{ticks} {axis}", f" {numbering}"]
