"""What a full screen is, and the header and footer around it."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from trainer.game.rulesets import Ruleset
from trainer.language.translator import Translator
from trainer.runs.app import App
from trainer.ui.destinations import Destination, Entry
from trainer.views.canvas import Canvas
from trainer.views.text import Line, Span, choice, flow, length, plain, shorten, width, wrap

ONWARD = ("enter", " ", "right")
DIGITS = tuple("0123456789")
HABIT = 0.8  # Seconds after a right answer in which Enter is taken for habit, and does nothing.
MOVES = {"up": -1, "down": 1, "tab": 1}
_KEY_NAMES = {"enter": "Enter", "escape": "Esc", "backspace": "Bksp", "tab": "Tab"}


class Key(NamedTuple):
    """A key, what it does, and its label. One with no names takes any key that is left."""

    names: Sequence[str]  # The footer shows the first, and a click there stands for it.
    action: Callable[[str], "Outcome"]
    label: str = ""  # Without one, the footer leaves it out.
    shown: str = ""  # What the footer shows for several keys, such as `0-9`.
    optional: bool = False  # Left out of a footer that is short of room. It still works.


class View(NamedTuple):
    """What a screen has to show."""

    title: str
    body: list[Line]
    status: Line = []  # noqa: RUF012 (never changed)
    focus: int = 0  # The row to bring into sight when the body changes.
    rules: Ruleset | None = None  # If they may be other than those chosen.
    banner: Line = []  # noqa: RUF012 (never changed; it stays under the header)


class Move(Enum):
    """Where a key leads, when it opens nothing new."""

    CLOSE = auto()
    HOME = auto()


Outcome: TypeAlias = "Destination | Screen | Move"


def closing(label: str, *others: str) -> Key:
    """Return the key that closes a screen: Esc, and any others."""
    return Key(("escape", *others), lambda _: Move.CLOSE, label)


class Screen:
    """One screen of the stack. It takes named keys and gives views, and knows no terminal."""

    gives_way = False  # Whether it closes when it opens something.
    scrolls_by: Sequence[str] = ("up", "down", "enter", " ")  # As well as the usual keys.
    takes_text = False  # Whether letters reach it as they were typed.

    def __init__(self, app: App) -> None:
        self.app = app

    def keys(self) -> list[Key]:
        """Return the keys that work now. Of two with the same name, the first counts."""
        raise NotImplementedError

    def view(self, canvas: Canvas) -> View:
        raise NotImplementedError

    def press(self, key: str) -> Outcome:
        bound = (each for each in self.keys() if key in each.names or not each.names)
        return next((each.action(key) for each in bound), None)

    def painted(self) -> None:
        """Note that the latest view has reached the terminal."""

    def numbers(self) -> Iterable[str]:
        """Return the numbers that open something here, if one of them may begin another."""
        return ()

    def clock(self) -> Line:
        """Return a countdown that must stay in sight while another screen covers this one."""
        return []

    def paste(self, text: str) -> None:
        """Take a paste. Most screens ignore it, as a paste is not a run of answers."""

    def is_paste(self, text: str) -> bool:
        """Whether characters that came all at once are a paste that the terminal did not mark."""
        return False

    @property
    def deadline(self) -> float | None:
        """When, on the app's clock, it will change with no key pressed."""
        return None

    def tick(self) -> "Screen | Move | None":
        """Notice the time. Return what is to take its place, if anything."""
        return None


def header(title: str, status: Line, cells: int) -> Line:
    """Draw the top line. If a title in two parts does not fit, its first part is left out."""
    room = cells - length(status) - 1
    title = shorten(title if width(title) <= room else title.rpartition(" · ")[2], room)
    return [Span(title, "title"), Span(" " * (cells - width(title) - length(status))), *status]


def footer(tr: Translator, keys: Sequence[Key], cells: int) -> list[Line]:
    """Draw the keys, leaving out optional ones from the end until they fit on one line."""
    firsts = {key.names[0]: key for key in reversed(keys) if key.names}
    shown = [key for key in keys if key.label and firsts[key.names[0]] is key]
    while True:
        items = (
            [
                Span(several or _KEY_NAMES.get(name, name), "key", "" if several else name),
                Span(f" {tr(f'menu.key.{label}')}", "", "" if several else name),
            ]
            for (name, *_), _, label, several, _ in shown
        )
        lines, optional = flow(items, cells), [key for key in shown if key.optional]
        if len(lines) == 1 or not optional:
            return lines
        shown.remove(optional[-1])


def entry_lines(entry: Entry, cells: int, *, chosen: bool) -> list[Line]:
    """Draw an entry's key, its label on as many lines as that takes, and its state."""
    texts = list(map(plain, wrap([[Span(entry.label)]], cells - 5)))
    lines = [[Span("   "), choice(text, entry.key, chosen=chosen)] for text in texts]
    lines[0][0] = Span(f"{entry.key:>2} ", "key", entry.key)
    if width(texts[-1] + entry.state) + 6 > cells and entry.state:
        lines.append([Span("   ")])
    lines[-1].append(Span(f" {entry.state}" if entry.state else "", "faint"))
    return lines


def focus_of(body: list[Line]) -> int:
    """Return the row of whatever is chosen."""
    return next((n for n, line in enumerate(body) if any(s.style == "active" for s in line)), 0)
