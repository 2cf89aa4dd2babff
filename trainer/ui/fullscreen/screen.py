"""What a full screen is, and the header and footer around it."""

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from trainer.game.rulesets import Ruleset
from trainer.language.translator import Translator
from trainer.runs.app import App
from trainer.ui.destinations import Destination, Entry
from trainer.ui.fullscreen.guard import Effect, Press
from trainer.views.canvas import Canvas
from trainer.views.text import Line, Span, choice, flow, length, plain, shorten, width, wrap

ONWARD = ("enter", " ", "right")
DIGITS = tuple("0123456789")
MOVES = {"up": -1, "down": 1, "tab": 1}
_KEY_NAMES = {"enter": "Enter", "escape": "Esc", "backspace": "Backspace", "tab": "Tab"}
_ENTRY_MARGINS = 5  # The cells around an entry's label: its key, its pointer and two spaces.


class Key(NamedTuple):
    """A key, what it does, and its label. One with no names takes any key that is left."""

    names: Sequence[str]  # The footer shows the first, and a click there stands for it.
    action: Callable[[str], "KeyResult"]
    label: str = ""  # Without one, the footer leaves it out.
    shown: str = ""  # What the footer shows for several keys, such as `0-9`.
    optional: bool = False  # Left out of a footer that is short of room. It still works.
    effect: Effect = Effect.LOOKS


class View(NamedTuple):
    """What a screen has to show."""

    title: str
    body: list[Line]
    status: Line = []  # noqa: RUF012 (never changed)
    focus: int = 0  # The row to bring into sight when the body changes.
    rules: Ruleset | None = None  # If they may be other than those chosen.
    banner: Sequence[Line] = ()  # It stays under the header, however the body is scrolled.


class Move(Enum):
    """Where a key leads, when it opens nothing new."""

    CLOSE = auto()
    HOME = auto()


KeyResult: TypeAlias = "Destination | Screen | Move"


def closing(label: str, *others: str) -> Key:
    """Return the key that closes a screen: Esc, and any others."""
    return Key(("escape", *others), lambda _: Move.CLOSE, label)


class Screen:
    """One screen of the stack. It takes named keys and gives views, and knows no terminal."""

    widest = 110  # The most cells that it takes, however wide the window.
    closes_on_opening = False  # Whether a destination that it opens takes its place.
    scrolls_by: Sequence[str] = ("up", "down", "enter", " ")  # As well as the usual keys.
    takes_text = False  # Whether letters reach it as they were typed.

    def __init__(self, app: App) -> None:
        self.app = app
        self.unfinished_number: Press | None = None  # Digits that wait to see if another follows.

    @property
    def subject(self) -> object:
        """What there is to read. When this changes, the learner needs time to read it anew."""
        return self

    def keys(self) -> list[Key]:
        """Return the keys that work now. Of two with the same name, the first counts."""
        raise NotImplementedError

    def view(self, canvas: Canvas) -> View:
        raise NotImplementedError

    def binding(self, name: str) -> Key | None:
        """Return what a key does now, if anything."""
        for key in self.keys():
            if name in key.names or not key.names:
                return key
        return None

    def press(self, press: Press) -> KeyResult:
        """Do what a key is bound to. The navigator has already found that it counts."""
        binding = self.binding(press.key)
        return binding.action(press.key) if binding else None

    def painted(self) -> None:
        """Note that the latest view has reached the terminal."""

    def may_begin_number(self, digits: str) -> bool:
        """Whether some digits could be the start of a longer number that means something here."""
        return False

    def is_one_number(self, digits: str) -> bool:
        """Whether digits that were typed together are one number, and not keys of their own."""
        return True

    def numerals_key(self, label: str = "") -> Key:
        """Return the key that switches between pips and numerals, for a screen that has tiles."""
        return Key(["v"], lambda _: self.app.toggle_numerals(), label, optional=True)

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
    """Draw the top line. If a title in two parts does not fit, its first part is left out.

    >>> plain(header("Drill · Deal 2", [Span("9 s")], cells=20))
    'Drill · Deal 2   9 s'
    >>> plain(header("Drill · Deal 2", [Span("9 s")], cells=12))
    'Deal 2   9 s'
    """
    room = cells - length(status) - 1
    if width(title) > room:
        _, _, title = title.rpartition(" · ")
    title = shorten(title, room)
    gap = " " * (cells - width(title) - length(status))
    return [Span(title, "title"), Span(gap), *status]


def footer(tr: Translator, keys: Sequence[Key], cells: int) -> list[Line]:
    """Draw the keys, leaving out optional ones from the end until they fit on one line."""
    shown = _labelled_keys(keys)
    while True:
        lines = flow((_footer_item(tr, key) for key in shown), cells)
        optional = [key for key in shown if key.optional]
        if len(lines) == 1 or not optional:
            return lines
        shown.remove(optional[-1])


def _labelled_keys(keys: Sequence[Key]) -> list[Key]:
    """Return the keys that have a label, but for any whose name an earlier key has taken."""
    labelled = []
    taken_names = set()
    for key in keys:
        if not key.names:
            continue
        name = key.names[0]
        if key.label and name not in taken_names:
            labelled.append(key)
        taken_names.add(name)
    return labelled


def key_name(name: str) -> str:
    """Return what the screen calls a key."""
    return _KEY_NAMES.get(name, name)


def _footer_item(tr: Translator, key: Key) -> Line:
    """Draw one key and its label. A click on it presses the key, unless it stands for several."""
    name = key.names[0]
    shown = key.shown or key_name(name)
    key_on_click = "" if key.shown else name
    label = tr(f"menu.key.{key.label}")
    return [Span(shown, "key", key_on_click), Span(f" {label}", "", key_on_click)]


def begins_another_key(digits: str, entries: Iterable[Entry]) -> bool:
    """Whether some digits begin the key of an entry, as 1 does in a list that reaches 10."""
    return any(entry.key != digits and entry.key.startswith(digits) for entry in entries)


def entry_lines(entry: Entry, cells: int, *, chosen: bool) -> list[Line]:
    """Draw an entry's key, its label on as many lines as that takes, and its state.

    >>> entry = Entry("1", "Tiles and doubles", lambda: None, state="done")
    >>> [plain(line) for line in entry_lines(entry, 18, chosen=False)]
    [' 1  Tiles and ', '    doubles  done']
    """
    texts = [plain(line) for line in wrap([[Span(entry.label)]], cells - _ENTRY_MARGINS)]
    key = Span(f"{entry.key:>2} ", "key", entry.key)
    under_key = Span("   ")
    lines = []
    for row, text in enumerate(texts):
        margin = key if row == 0 else under_key
        lines.append([margin, choice(text, entry.key, chosen=chosen)])
    state = f" {entry.state}" if entry.state else ""
    state_fits = _ENTRY_MARGINS + width(texts[-1]) + width(state) <= cells
    if state and not state_fits:
        lines.append([under_key])
    lines[-1].append(Span(state, "faint"))
    return lines


def focus_of(body: list[Line]) -> int:
    """Return the row of whatever is chosen, or the first row if nothing is."""
    for row, line in enumerate(body):
        if any(span.style == "active" for span in line):
            return row
    return 0
