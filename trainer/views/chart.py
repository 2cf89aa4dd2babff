"""A chart of one number by round, in plain characters."""

from collections.abc import Callable, Mapping

from trainer.views.text import Line, Span, width

_WIDEST_PITCH = 3


def chart(
    values: Mapping[int, float],
    mark: tuple[float, str],
    axis: str,
    label: Callable[[float], str],
    size: tuple[int, int],
) -> list[Line]:
    """Plot as many of the latest values as fit, over a named line and from a floor of zero.

    `axis` names what the values are numbered by, and `label` writes a value with its unit.
    """
    (level, name), (cells, rows) = mark, size
    across = cells - width(label(max(level, *values.values()))) - max(width(name), width(axis)) - 3
    shown = dict(list(values.items())[-across:])
    top, pitch = max(level, *shown.values()), min(across // len(shown), _WIDEST_PITCH)

    def row_of(value: float) -> int:
        return round(value / top * (rows - 1))

    labels = {0: label(0), rows - 1: label(top), row_of(level): label(level)}
    margin, lines = max(map(width, labels.values())) + 1, []
    for row in reversed(range(rows)):
        marked = row == row_of(level)
        plot = [Span("─" if marked else " ", "faint")] * across
        for place, value in enumerate(shown.values()):
            if row_of(value) == row:
                plot[place * pitch] = Span("●", "key")
        scale = Span(f"{labels[row]} ┤" if row in labels else "│", "faint")
        lines.append([Span(" " * (margin + 1 - width(scale.text))), scale, *plot])
        lines[-1] += [Span(f" {name}", "faint")] * marked
    last = (len(shown) - 1) * pitch
    ticks = "".join("┬" if place in (0, last) else "─" for place in range(across))
    first = str(min(shown))
    numbers = first + (str(max(shown)).rjust(last + 1 - len(first)) if last > len(first) else "")
    foot = (f"└{ticks} {axis}", f" {numbers}")
    return lines + [[Span(" " * margin + text, "faint")] for text in foot]
