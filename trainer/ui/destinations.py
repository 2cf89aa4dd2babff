"""What a learner can open in either interface: a quiz, a form or a document."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from trainer.session.desk import Desk
from trainer.session.quiz import Quiz
from trainer.views.rules import rules_page
from trainer.views.stats import stats_page
from trainer.views.text import Line


class Document(NamedTuple):
    title: str
    lines: Callable[[int], list[Line]]  # For a given width.


@dataclass(eq=False, repr=False)
class Field:
    """One choice on a form."""

    label: str
    options: dict[str, Any]  # Values by their labels.
    at: int = 0

    @property
    def shown(self) -> str:
        return list(self.options)[self.at]

    @property
    def value(self) -> Any:
        return self.options[self.shown]


class Form(NamedTuple):
    title: str
    fields: list[Field]
    button: str
    submit: Callable[..., "Destination"]  # Takes each field's value.

    def go(self) -> "Destination":
        return self.submit(*(field.value for field in self.fields))


Destination = Quiz | Form | Document | None


def rules(desk: Desk) -> Document:
    return Document(desk.words("rules.title"), partial(rules_page, desk.words))


def stats(desk: Desk) -> Document:
    return Document(desk.words("mode.stats"), partial(stats_page, desk))
