"""What a full screen is, and the header and footer around it."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple, Protocol

from trainer.session.plan import Deal
from trainer.ui.destinations import Destination
from trainer.views.room import Room
from trainer.views.text import Line, Span, flow, length, shorten, width
from trainer.words import Words

_KEY_NAMES = {"enter": "Enter", "escape": "Esc", "backspace": "Bksp"}


class Key(NamedTuple):
    """A key as the footer shows it. Unless it stands for several, it can be clicked too."""

    key: str
    does: str


class View(NamedTuple):
    title: str
    body: list[Line]
    status: Line = []  # noqa: RUF012 (never changed)
    focus: int = 0  # The row to bring into sight when the body changes.


class Move(Enum):
    ANSWERED = auto()  # Stay, but an Enter that follows at once belongs to that answer.
    CLOSE = auto()
    HOME = auto()


class Misses(NamedTuple):
    deals: list[Deal]


Outcome = Destination | Misses | Move


class Screen(Protocol):
    def keys(self, room: Room) -> list[Key]: ...

    def view(self, room: Room) -> View: ...

    def press(self, key: str) -> Outcome: ...


def header(title: str, status: Line, cells: int) -> Line:
    title = shorten(title, cells - length(status) - 1)
    return [Span(title, "title"), Span(" " * (cells - width(title) - length(status))), *status]


def footer(words: Words, keys: Sequence[Key], cells: int) -> list[Line]:
    items = (
        [Span(_KEY_NAMES.get(key, key), "key", key), Span(f" {words(f'key.{does}')}", "", key)]
        for key, does in keys
    )
    return flow(items, cells)
