"""The one exception that bad input raises."""

from trainer.words import Words


class AduqError(ValueError):
    """Input that cannot be used. `code` names the cause; `str()` explains it in English."""

    def __init__(self, code: str, /, **facts: object) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts

    def explain(self, words: Words) -> str:
        """The message. A fact that is itself an error is explained in its place."""
        facts = {
            name: fact.explain(words) if isinstance(fact, AduqError) else fact
            for name, fact in self.facts.items()
        }
        return words(f"error.{self.code}", **facts)

    def __str__(self) -> str:
        return self.explain(Words())
