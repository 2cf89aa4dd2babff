"""Rules as a value: steps in order, after the last of which the seats still in draw."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import combinations
from types import MappingProxyType

from trainer.errors import AduqError
from trainer.game.steps import KNOWN_STEPS, Step, find_step
from trainer.game.tiles import HANDS, Hand
from trainer.language.translator import Phrase, excerpt

DRAW = "draw"
"""The outcome of a table that no step decides. Every other outcome is a step's id."""


@dataclass(frozen=True, init=False, repr=False)
class Ruleset:
    """An ordered list of steps: the standard rules, or those of a particular table.

    >>> Ruleset(["value", "double"]).can_draw
    True
    """

    steps: tuple[Step, ...]
    title: str = field(compare=False)

    def __init__(self, steps: Iterable[str | Step], title: str = "") -> None:
        if isinstance(steps, str) or not isinstance(steps, Iterable):
            raise AduqError("want-strings", key="steps")
        if not isinstance(title, str):
            raise AduqError("type", given=excerpt(repr(title)), wanted="str")
        found: list[Step] = []
        for step in map(_as_step, steps):
            if step in found:
                raise AduqError("repeated-step", step=step.id)
            found.append(step)
        if not found:
            raise AduqError("no-steps")
        vars(self).update(steps=tuple(found), title=title)

    @cached_property
    def ids(self) -> tuple[str, ...]:
        return tuple(step.id for step in self.steps)

    @cached_property
    def code(self) -> str:
        """How stored records name these rules. `from_code` reads it."""
        return " ".join(self.ids)

    def number(self, step: str) -> int:
        """Return a step's place in these rules, counting from 1."""
        return self.ids.index(step) + 1

    @property
    def preset(self) -> str | None:
        return next((name for name, rules in PRESETS.items() if rules == self), None)

    @property
    def argument(self) -> str:
        """What to give `--rules` for these rules."""
        return self.preset or ",".join(self.ids)

    @property
    def name(self) -> Phrase | str:
        """What screens call these rules."""
        return self.title or self.preset or Phrase("game.untitled")

    @property
    def summary(self) -> Phrase:
        """The steps in a sentence."""
        text = self.steps[0].name
        for step in self.steps[1:]:
            text = Phrase("game.then", first=text, second=step.name)
        return (
            Phrase("game.then", first=text, second=Phrase("game.a-draw")) if self.can_draw else text
        )

    @cached_property
    def ranks(self) -> Sequence[int]:
        """By `Hand.index`, a number that is higher for the hand that wins, and equal in a draw."""
        return rank_hands(self.steps)

    def deciding_step(self, one: Hand, other: Hand) -> str:
        """Return the outcome of two hands alone, which is the first step that tells them apart."""
        for step in self.steps:
            if step.scores[one.index] != step.scores[other.index]:
                return step.id
        return DRAW

    @cached_property
    def outcomes(self) -> tuple[str, ...]:
        """The steps that can decide a table, and then `DRAW` if there can be one."""
        return tuple(each for each in (*self.ids, DRAW) if any(duels(self, each)))

    @property
    def can_draw(self) -> bool:
        return DRAW in self.outcomes

    def check_outcome(self, outcome: object, key: str = "decided_by") -> None:
        """Refuse what no table can end in, with the reason."""
        if outcome in self.outcomes:
            return
        if outcome == DRAW:
            raise AduqError("never-draws")
        if outcome in self.ids:
            raise AduqError("never-decides", step=outcome)
        if isinstance(outcome, str) and outcome in KNOWN_STEPS:
            raise AduqError("not-in-rules", step=outcome, known=", ".join(self.ids))
        raise AduqError("choice", key=key, known=", ".join(self.outcomes))

    def __repr__(self) -> str:
        return f"Ruleset({list(self.ids)}, title={self.title!r})"

    def __reduce__(self) -> tuple[object, ...]:
        """Copy and pickle by id, as steps hold functions."""
        return Ruleset, (self.ids, self.title)


def rank_hands(steps: Sequence[Step]) -> Sequence[int]:
    """Rank every hand by some steps. Hands that the steps leave level share a rank."""
    scores = list(zip(*(step.scores for step in steps), strict=True))
    rank = {score: place for place, score in enumerate(sorted(set(scores)))}
    return array("H", map(rank.__getitem__, scores))


def _as_step(given: object) -> Step:
    step = find_step(given) if isinstance(given, str) else given
    if not isinstance(step, Step):
        raise AduqError("unknown-step", step=excerpt(given), known=", ".join(KNOWN_STEPS))
    return step


@lru_cache(maxsize=32)
def level_groups(rules: Ruleset, outcome: str) -> list[list[Hand]]:
    """Group the hands so that those in a group tie until this outcome is reached."""
    earlier = rules.steps if outcome == DRAW else rules.steps[: rules.ids.index(outcome)]
    scores = zip(HANDS, *(step.scores for step in earlier), strict=True)
    groups = defaultdict(list)
    for hand, *level in scores:
        groups[tuple(level)].append(hand)
    return [group for group in groups.values() if len(group) > 1]


def duels(rules: Ruleset, outcome: str) -> Iterator[tuple[Hand, Hand]]:
    """Return every two-player table with this outcome."""
    for group in level_groups(rules, outcome):
        for one, other in combinations(group, 2):
            if one.tiles.isdisjoint(other.tiles) and rules.deciding_step(one, other) == outcome:
                yield one, other


@lru_cache(maxsize=32)
def from_code(code: str) -> Ruleset:
    return Ruleset(code.split())


def check_rules(rules: object) -> None:
    if not isinstance(rules, Ruleset):
        raise AduqError("type", given=excerpt(repr(rules)), wanted="Ruleset")


WRITTEN = Ruleset(["value", "double", "higher-double", "heaviest-tile"])
STANDARD = Ruleset([*WRITTEN.ids, "higher-end"])

PRESETS: Mapping[str, Ruleset] = MappingProxyType(
    {
        "standard": STANDARD,
        "written": WRITTEN,
        "doubles-only": Ruleset(WRITTEN.ids[:3]),
        "ends-first": Ruleset([*WRITTEN.ids[:3], "highest-end", "other-end"]),
        "no-doubles": Ruleset(["value", "heaviest-tile", "higher-end"]),
    }
)

STEPS = STANDARD.ids
