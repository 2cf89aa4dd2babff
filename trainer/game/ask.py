"""Reading a list of what to ask, as `--ask` and a lesson's `questions` give it."""

from collections.abc import Iterable

from trainer.errors import AduqError
from trainer.game.questions import GRADED, QuestionKind
from trainer.language.spelling import means


def read_kinds(key: str, names: Iterable[str]) -> tuple[QuestionKind, ...]:
    """Return the graded kinds of question that were named, by id or in any language.

    `key` is the flag or the field that an error names.

    >>> [kind.__name__ for kind in read_kinds("--ask", ["values", "Pemenang"])]
    ['ValueQuestion', 'WinnerQuestion']
    """
    return tuple(_read_kind(key, name) for name in names)


def _read_kind(key: str, name: str) -> QuestionKind:
    # The ids are tried first, as they need no language to be loaded.
    for kind in GRADED:
        if name == kind.kind:
            return kind
    for kind in GRADED:
        if means(name, f"kind.{kind.kind}"):
            return kind
    raise AduqError("choices", key=key, known=", ".join(kind.kind for kind in GRADED))
