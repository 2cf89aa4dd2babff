"""The one exception that bad input raises."""

from collections.abc import Iterable
from pathlib import Path

from trainer.language.translator import Phrase, Translator


class AduqError(ValueError):
    """Input that cannot be used. `code` names the cause; `str()` explains it in English.

    The message is the one that `error.toml` has for the code, filled in with the facts.

    >>> print(AduqError("no-seat", seat=5))
    There is no seat 5 at this table.
    """

    def __init__(self, code: str, /, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    @property
    def phrase(self) -> Phrase:
        """The message. A fact that is itself an error is explained in its place."""
        facts = {
            name: fact.phrase if isinstance(fact, AduqError) else fact
            for name, fact in self.facts.items()
        }
        return Phrase(f"error.{self.code}", **facts)

    def explain(self, tr: Translator) -> str:
        """Return the message in a translator's language."""
        return tr(self.phrase)

    def __str__(self) -> str:
        return self.explain(Translator())


class FileError(AduqError):
    """Every problem of one file, a line each."""

    def __init__(self, path: Path, problems: Iterable[AduqError]) -> None:
        self.problems = [AduqError("in-file", file=path, cause=cause) for cause in problems]
        # Code that takes this for a single error sees the first problem.
        super().__init__("in-file", **self.problems[0].facts)

    def explain(self, tr: Translator) -> str:
        return "\n".join(problem.explain(tr) for problem in self.problems)
