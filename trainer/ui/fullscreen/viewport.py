"""The rows between header and footer, through which a body of any length is seen."""

from collections.abc import Sequence

from trainer.language.translator import Translator
from trainer.views.text import Line, Span


class Viewport:
    """The part of a screen's body that is in sight.

    A body that is too long gives up its last row in sight to a cue, which says what is hidden:

    >>> body = [[Span(letter)] for letter in "abcde"]
    >>> viewport = Viewport()
    >>> [line[0].text for line in viewport.show(Translator(), body, focus=0, rows=3)]
    ['a', 'b', '↓ 3 more  ']
    >>> viewport.scroll("pagedown", also=())
    True
    >>> [line[0].text for line in viewport.show(Translator(), body, focus=0, rows=3)]
    ['c', 'd', '↑ 2 more  ']
    """

    def __init__(self) -> None:
        self._top = 0  # The first row in sight.
        self._max_top = 0  # Zero if the whole body is in sight.
        self._page_rows = 1
        self._was_scrolled = False  # Once the learner has scrolled, the focus is not followed.

    def show(self, tr: Translator, body: list[Line], focus: int, rows: int) -> list[Line]:
        """Return the rows in sight: a short body centred, or a long one with its focus showing."""
        self._page_rows = rows - 1
        fits = len(body) <= rows
        self._max_top = 0 if fits else len(body) - self._page_rows
        top_with_focus_last = focus - self._page_rows + 1
        self._go_to(self._top if self._was_scrolled else top_with_focus_last)
        if fits:
            above = (rows - len(body)) // 2
            below = rows - len(body) - above
            return [Line()] * above + body + [Line()] * below
        in_sight = body[self._top : self._top + self._page_rows]
        return [*in_sight, self._cue(tr)]

    def _cue(self, tr: Translator) -> Line:
        """Say how many rows are hidden above and below. A click on either count pages that way."""
        above = self._top
        below = self._max_top - self._top
        cue = []
        if above:
            cue.append(Span(f"↑ {tr('menu.more', n=above)}  ", "key", "pageup"))
        if below:
            cue.append(Span(f"↓ {tr('menu.more', n=below)}  ", "key", "pagedown"))
        return cue

    def scroll(self, key: str, also: Sequence[str]) -> bool:
        """Scroll if that is what a key does, and return whether it is.

        The page keys and the wheel always scroll. `also` names the others that may on this screen.
        """
        if not self._max_top:
            return False
        page = self._page_rows
        moves = {"pageup": -page, "pagedown": page, "wheelup": -1, "wheeldown": 1}
        if key in also:
            moves |= {"up": -1, "down": 1}
            if self._top < self._max_top:  # Enter pages to the end first, so nothing goes unread.
                moves |= {"enter": page, " ": page}
        if key not in moves:
            return False
        self._was_scrolled = True
        self._go_to(self._top + moves[key])
        return True

    def _go_to(self, row: int) -> None:
        self._top = max(0, min(row, self._max_top))
