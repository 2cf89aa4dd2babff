"""Wrong rules: the rules in use with one edit or two, less those that behave alike."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

from trainer.engine.rulesets import Ruleset
from trainer.engine.showdown import Verdict, play
from trainer.engine.steps import Step
from trainer.engine.tiles import Table
from trainer.questions.kinds import NOBODY
from trainer.tutor.mistakes.edits import KINDS, OWN, Edit
from trainer.tutor.mistakes.named import named_edits
from trainer.tutor.tuning import ACCOUNTS

MOST_EDITS = 2


@dataclass(frozen=True, eq=False)
class WrongRule:
    """The true rules as a learner has edited them. With no edits, they are right."""

    truth: Ruleset
    edits: tuple[Edit, ...] = ()

    def before(self, step: Step) -> list[Step]:
        return [wrong for edit in self.edits for wrong in edit.before.get(step, ())]

    def instead(self, step: Step) -> Sequence[Step]:
        return next((edit.instead[step] for edit in self.edits if step in edit.instead), [step])

    @cached_property
    def steps(self) -> list[Step]:
        rows = ((*self.before(step), *self.instead(step)) for step in self.truth.steps)
        return list(dict.fromkeys(step for row in rows for step in row))

    @cached_property
    def rules(self) -> Ruleset:
        return Ruleset(self.steps) if self.edits else self.truth

    @cached_property
    def minds_seats(self) -> bool:
        """Whether it is more than a ranking of the hands."""
        return any(step.entrants for step in self.steps)

    def plus(self, edit: Edit) -> "WrongRule | None":
        """With one more edit, unless the two clash."""
        for held in self.edits:
            if held is edit or held.instead.keys() & edit.instead.keys():
                return None
        rule = WrongRule(self.truth, (*self.edits, edit))
        return rule if rule.steps else None

    def without(self, edit: Edit) -> "WrongRule":
        return WrongRule(self.truth, tuple(held for held in self.edits if held is not edit))

    def verdict(self, table: Table) -> Verdict:
        """Its holder's trace. A step of their own has the id of any that it replaces."""
        ids = {wrong: step.id for step in self.truth.steps for wrong in self.instead(step)}
        cuts = zip(self.steps, play(table.hands, self.rules).steps, strict=False)
        true = self.truth.steps
        return Verdict(
            tuple(
                cut if step in true else cut._replace(step=ids.get(step, OWN)) for step, cut in cuts
            )
        )

    def picks(self, table: Table) -> tuple[int, ...]:
        """Its holder's answer to "Which seat wins?". Several mean a guess among them."""
        winners = play(table.hands, self.rules).winners
        return (NOBODY,) if len(winners) > 1 and self.truth.can_draw else winners


@lru_cache(maxsize=2)
def sound_rule(rules: Ruleset) -> WrongRule:
    return WrongRule(rules)


@lru_cache(maxsize=2)
def named_rules(rules: Ruleset) -> dict[str, WrongRule]:
    """By id, the named mistakes that can be made under these rules."""
    wrong = {edit.mistake: WrongRule(rules, (edit,)) for edit in named_edits(rules)}
    return {name: rule for name, rule in wrong.items() if rule.rules.ranks != rules.ranks}


@lru_cache(maxsize=2)
def edits_of(rules: Ruleset) -> list[tuple[Edit, float]]:
    """Every edit with its prior, the named ones first."""
    edits = [(edit, ACCOUNTS.named * edit.salience) for edit in named_edits(rules)]
    shares = sum(share for _, share in KINDS.values())
    for make, share in KINDS.values():
        made = list(make(rules))
        salience = sum(edit.salience for edit in made)
        edits += [
            (edit, ACCOUNTS.generated * share / shares * edit.salience / salience) for edit in made
        ]
    return edits


def generate(base: WrongRule) -> dict[WrongRule, float]:
    """The distinct rules that go wrong in one more way than `base`, with their priors.

    Where there is room for two more edits, pairs of named mistakes are among them. Other pairs are
    reached an edit at a time.
    """
    edits = edits_of(base.truth)
    candidates = [(base.plus(edit), prior) for edit, prior in edits]
    if not base.edits:
        pairs = list(_pairs(base, (edit for edit, _ in edits if edit.mistake)))
        candidates += [(pair, ACCOUNTS.named_pairs / len(pairs)) for pair in pairs]
    right = (_behaviour(base), _behaviour(WrongRule(base.truth)))
    first: dict[object, WrongRule] = {}
    priors: dict[WrongRule, float] = {}
    for rule, prior in candidates:
        if rule and (behaviour := _behaviour(rule)) not in right:
            rule = first.setdefault(behaviour, rule)
            priors[rule] = priors.get(rule, 0) + prior
    return priors


def _pairs(sound: WrongRule, edits: Iterable[Edit]) -> Iterator[WrongRule | None]:
    for one, other in combinations(edits, 2):
        yield WrongRule(sound.truth, (one,)).plus(other)


def _behaviour(rule: WrongRule) -> object:
    """Equal for rules that judge every table alike."""
    if rule.minds_seats:
        return tuple((step.entrants, bytes(step.scores)) for step in rule.steps)
    return bytes(rule.rules.ranks)
