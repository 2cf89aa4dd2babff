"""How long work tells an interface how far it has got."""

from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from typing import Protocol, TypeVar

from trainer.language.translator import Phrase

T = TypeVar("T")


class ProgressBar(Protocol):
    """A function that wraps some rows, and shows how many of them have been gone through."""

    def __call__(
        self, rows: Iterable[T], total: int, label: Phrase
    ) -> AbstractContextManager[Iterable[T]]: ...


def no_bar(rows: Iterable[T], total: int, label: Phrase) -> AbstractContextManager[Iterable[T]]:
    """Show nothing."""
    return nullcontext(rows)
