"""Rules as a value. They are steps in order, and seats that tie on every step draw."""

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
        # The class is frozen, so its fields cannot be assigned in the usual way.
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
        """The name of the preset that has the same steps, if there is one."""
        for name, rules in PRESETS.items():
            if rules == self:
                return name
        return None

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
        """The steps in a sentence, which ends with a draw if there can be one."""
        names = [step.name for step in self.steps]
        if self.can_draw:
            names.append(Phrase("game.a-draw"))
        sentence, *later_names = names
        for name in later_names:
            sentence = Phrase("game.then", first=sentence, second=name)
        return sentence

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
        """The steps that can decide a table, and then `DRAW` if there can be one.

        A step that the earlier ones leave nothing to decide is not among them:

        >>> Ruleset(["higher-double", "double"]).outcomes
        ('higher-double', 'draw')
        """
        candidates = (*self.ids, DRAW)
        return tuple(outcome for outcome in candidates if any(duels(self, outcome)))

    @property
    def can_draw(self) -> bool:
        return DRAW in self.outcomes

    def check_outcome(self, outcome: object, key: str = "decided_by") -> None:
        """Refuse an outcome that no table can have under these rules, with the reason."""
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
    """Return the rank of every hand by `Hand.index`. Hands that tie on all the steps share one.

    The weakest hands have rank 0, so by value alone a hand's rank is its value:

    >>> ranks = rank_hands([KNOWN_STEPS["value"]])
    >>> all(ranks[hand.index] == hand.value for hand in HANDS)
    True
    """
    # Each hand has a tuple of scores, one for each step. Tuples compare as a showdown does.
    scores_by_hand = list(zip(*(step.scores for step in steps), strict=True))
    weakest_first = sorted(set(scores_by_hand))
    rank_of = {scores: rank for rank, scores in enumerate(weakest_first)}
    return array("H", [rank_of[scores] for scores in scores_by_hand])


def _as_step(given: object) -> Step:
    """Return a step that was given as itself, by its id or by its name. Refuse anything else."""
    step = find_step(given) if isinstance(given, str) else given
    if not isinstance(step, Step):
        raise AduqError("unknown-step", step=excerpt(given), known=", ".join(KNOWN_STEPS))
    return step


@lru_cache(maxsize=32)
def tied_groups(rules: Ruleset, outcome: str) -> list[list[Hand]]:
    """Group the hands that tie on every step before an outcome, leaving out groups of one.

    Only the value comes before the double, so there is a group for each value:

    >>> len(tied_groups(STANDARD, "double"))
    10
    """
    earlier_steps = rules.steps
    if outcome != DRAW:
        earlier_steps = rules.steps[: rules.ids.index(outcome)]
    scores_by_step = [step.scores for step in earlier_steps]
    groups = defaultdict(list)
    for hand, *scores in zip(HANDS, *scores_by_step, strict=True):
        groups[tuple(scores)].append(hand)
    return [group for group in groups.values() if len(group) > 1]


def duels(rules: Ruleset, outcome: str) -> Iterator[tuple[Hand, Hand]]:
    """Yield every pair of hands that can be dealt together and that has this outcome."""
    for group in tied_groups(rules, outcome):
        for one, other in combinations(group, 2):
            if one.tiles.isdisjoint(other.tiles) and rules.deciding_step(one, other) == outcome:
                yield one, other


@lru_cache(maxsize=32)
def from_code(code: str) -> Ruleset:
    """Return the rules that a stored record names by their `Ruleset.code`."""
    return Ruleset(code.split())


def check_rules(rules: object) -> None:
    """Refuse anything that is not a `Ruleset`."""
    if not isinstance(rules, Ruleset):
        raise AduqError("type", given=excerpt(repr(rules)), wanted="Ruleset")


WRITTEN = Ruleset(["value", "double", "higher-double", "heaviest-tile"])
STANDARD = Ruleset([*WRITTEN.ids, "higher-end"])

PRESETS: Mapping[str, Ruleset] = MappingProxyType(
    {
        "standard": STANDARD,
        "written": WRITTEN,
        "doubles-only": Ruleset(["value", "double", "higher-double"]),
        "ends-first": Ruleset(["value", "double", "higher-double", "highest-end", "other-end"]),
        "no-doubles": Ruleset(["value", "heaviest-tile", "higher-end"]),
    }
)

STEPS = STANDARD.ids
