"""What a learner can open, in either interface."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

from trainer.game.rulesets import Ruleset
from trainer.tools.referee.live_table import LiveTable
from trainer.views.canvas import Canvas
from trainer.views.text import Line

if TYPE_CHECKING:  # Home need not wait for the modes.
    from trainer.runs.mode import Mode

Destination: TypeAlias = "Mode | LiveTable | Document | Menu | Form | TextEntry | None"
"""None means that what was chosen has been done, and there is nothing to show."""


class Document(NamedTuple):
    """A text to read."""

    title: str
    lines: Callable[[int], list[Line]]  # For a given width.
    screen: Callable[[Canvas], list[Line]] | None = None  # If the full screen can do better.
    rules: Ruleset | None = None  # If it is about other rules than those chosen.
    widest: int | None = None  # If it can use more cells than other screens do.


class Entry(NamedTuple):
    """One line of a menu."""

    key: str
    label: str
    go: Callable[[], Destination]
    about: str = ""
    state: str = ""  # Such as "done".


class Menu(NamedTuple):
    """A list of entries to choose from."""

    title: str
    entries: list[Entry]
    at: int = 0  # The entry that is chosen at first.


class Field:
    """One choice on a form.

    >>> Field("Deals", {"few": 5, "many": 50}, at=1).shown
    'many'
    """

    def __init__(self, label: str, options: dict[str, Any], at: int = 0) -> None:
        self.label = label
        self.options = options  # Each value, by its label.
        self.at = at  # The index of the option that is chosen.

    @property
    def shown(self) -> str:
        return list(self.options)[self.at]


class Form(NamedTuple):
    """Some choices to make before something starts."""

    title: str
    fields: list[Field]
    button: str
    submit: Callable[..., Destination]  # Takes each field's value.
    links: Sequence[Entry] = ()  # Other things that it leads to.

    def go(self) -> Destination:
        values = [field.options[field.shown] for field in self.fields]
        return self.submit(*values)


class TextEntry(NamedTuple):
    """A question whose answer is a line of text."""

    title: str
    prompt: str
    submit: Callable[[str], Destination]
