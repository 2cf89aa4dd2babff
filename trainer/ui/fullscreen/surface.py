"""The control that frames are drawn on."""

from collections.abc import Callable

from prompt_toolkit.layout import UIContent, UIControl
from prompt_toolkit.mouse_events import MouseEvent

from trainer.ui.styles import fragments
from trainer.views.text import Line, Span


class Surface(UIControl):
    """Shows whole frames, which come laid out to the cell."""

    def __init__(
        self,
        frame: Callable[[int, int], list[Line]],
        on_mouse: Callable[[MouseEvent], object],
        *,
        ascii_only: bool,
    ) -> None:
        self._frame = frame
        self._on_mouse = on_mouse
        self._ascii_only = ascii_only

    def create_content(self, width: int, height: int) -> UIContent:
        # A window takes a click beyond the end of a line for one on its last character.
        lines = [
            fragments([*line, Span(" ")], ascii_only=self._ascii_only)
            for line in self._frame(width, height)
        ]
        return UIContent(lines.__getitem__, len(lines), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> object:
        return self._on_mouse(mouse_event)
