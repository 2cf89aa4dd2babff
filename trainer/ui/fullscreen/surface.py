"""The window that frames are drawn on."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING

from prompt_toolkit.layout import Window
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition

from trainer.ui.styles import fragments
from trainer.views.text import Line

if TYPE_CHECKING:
    from prompt_toolkit.layout.mouse_handlers import MouseHandler

_char = lru_cache(maxsize=2048)(Char)


class Surface(Window):
    """Frames come laid out to the cell, so this has nothing to wrap or scroll.

    A plain `Window` would also map every character to its place at each repaint, which takes a
    third of the time, and leaves the maps behind in reference cycles.
    """

    def __init__(self, frame: Callable[[int, int], list[Line]], on_mouse: "MouseHandler") -> None:
        super().__init__()
        self.frame, self.on_mouse = frame, on_mouse

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        width, height = write_position.width, write_position.height
        screen.height, screen.show_cursor = height, False
        mouse_handlers.set_mouse_handler_for_range(0, width, 0, height, self.on_mouse)
        for y, line in enumerate(self.frame(width, height)):
            _draw(screen.data_buffer[y], line)


def _draw(row: dict[int, Char], line: Line) -> None:
    x = last = 0
    for style, text, *_ in fragments(line):
        for character in text:
            cell = _char(character, style)
            if cell.width:
                row[x], last, x = cell, x, x + cell.width
            else:  # An accent joins the letter before it.
                row[last] = _char(row[last].char + character, row[last].style)
